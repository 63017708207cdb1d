// Turns clicks on cells and objects into moves. `picks` are the clicks made so far.

export const startsWith = (line, start) => start.every((move, at) => line[at] === move);

function matching(moves, picks) {
  return moves.flatMap((move) =>
    move.gestures
      .filter((gesture) => startsWith(gesture, picks))
      .map((gesture) => ({ move, gesture })),
  );
}

/** The moves that these picks spell in full. With none, those that no click makes. */
export function completed(moves, picks) {
  if (!picks.length) return moves.filter((move) => !move.gestures.length);
  return matching(moves, picks)
    .filter(({ gesture }) => gesture.length === picks.length)
    .map(({ move }) => move);
}

/**
 * A Map from each thing that may be picked next to the best move through it.
 * `scores` is a Map from a move's name to its `{colour, warmth, text, shortText}`, best first.
 */
export function targetsOf(moves, picks, scores = new Map()) {
  const found = new Map();
  const order = new Map([...scores.keys()].map((name, at) => [name, at]));
  const rank = ({ move }) => order.get(move.name) ?? order.size;
  for (const { move, gesture } of matching(moves, picks).sort((a, b) => rank(a) - rank(b))) {
    const next = gesture[picks.length];
    if (next === undefined || found.has(next)) continue;
    const isLane = gesture !== move.gestures[0];
    const isLast = gesture.length === picks.length + 1;
    found.set(next, { move, isLane, isLast, score: scores.get(move.name) });
  }
  return found;
}

/** What a click on `thing` leads to: `{move}` once one is settled, else the new `{picks}`. */
export function picked(moves, before, thing) {
  const leadsOn = (picks) => matching(moves, picks).length > 0;
  if (thing === before.at(-1) && !leadsOn([...before, thing])) {
    return { picks: before.slice(0, -1) };
  }
  const picks = [[...before, thing], [thing]].find(leadsOn) ?? [];
  const done = picks.length ? completed(moves, picks) : [];
  return done.length === 1 && matching(moves, picks).length === 1 ? { move: done[0] } : { picks };
}
