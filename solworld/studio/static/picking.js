// Turns clicks on squares and objects into moves.

import { ranked } from "./heat.js";
import { cancel, isAgentsTurn, play } from "./play.js";
import { startsWith, state, update } from "./store.js";

function matching(picks) {
  return state.position.moves.flatMap((move) =>
    move.gestures
      .filter((gesture) => startsWith(gesture, picks))
      .map((gesture) => ({ move, gesture })),
  );
}

/** The moves that these picks spell in full. With none, those that no click makes. */
export function completed(picks = state.picks) {
  if (!picks.length) return state.position.moves.filter((move) => !move.gestures.length);
  return matching(picks)
    .filter(({ gesture }) => gesture.length === picks.length)
    .map(({ move }) => move);
}

/** A Map from each thing that may be picked next to the best score of the moves through it. */
export function targets() {
  const found = new Map();
  if (state.preview || isAgentsTurn()) return found;
  const scores = state.heat ? ranked() : new Map();
  const order = new Map([...scores.keys()].map((name, at) => [name, at]));
  const rank = ({ move }) => order.get(move.name) ?? order.size;
  for (const { move, gesture } of matching(state.picks).sort((a, b) => rank(a) - rank(b))) {
    const next = gesture[state.picks.length];
    if (next === undefined || found.has(next)) continue;
    const isLane = gesture !== move.gestures[0];
    const isLast = gesture.length === state.picks.length + 1;
    found.set(next, { move, isLane, isLast, score: scores.get(move.name) });
  }
  return found;
}

export function pick(thing) {
  if (state.preview) return cancel();
  if (isAgentsTurn()) return; // or a double click would move for it
  if (thing === state.picks.at(-1) && !matching([...state.picks, thing]).length) {
    return update({ picks: state.picks.slice(0, -1) });
  }
  const picks = [[...state.picks, thing], [thing]].find((each) => matching(each).length) ?? [];
  const done = picks.length ? completed(picks) : [];
  if (done.length === 1 && matching(picks).length === 1) play(done[0].name);
  else update({ picks });
}
