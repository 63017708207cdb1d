// A thought in words, with the heuristics that speak for its move.

import { Fault } from "./game.js";

const MOST_SENTENCES = 5;
const MOST_MOVES_SHOWN = 6;

export const number = (value) => value.toLocaleString("en", { maximumFractionDigits: 2 });
export const signed = (value) => (value > 0 ? "+" : "") + number(value + 0);
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const percent = (share) => `${Math.round(100 * share)}%`;

/** With secrets, the sentences are weighed in a world that the player only thinks possible. */
export function explain(game, thought) {
  const { isPuzzle, hasSecrets } = game.rules;
  const [player, line, sentences] = [game.actor, [], []];
  const [here] = hasSecrets ? game.imagine(player) : [game.state];
  const move = here && game.movesIn(here).find(({ number }) => number === thought.move?.number);
  try {
    if (move) sentences.push(...ofMove(game, here, move, player));
    if (move && !hasSecrets) {
      let end = here;
      // A plan's end says nothing of its first step.
      for (const code of isPuzzle ? [move.code] : thought.line) {
        line.push(game.describe(end, code).name);
        end = game.after(end, code);
      }
      if (isPuzzle || !thought.proof) sentences.push(...changes(game, here, end, player));
    }
  } catch (error) {
    if (!(error instanceof Fault)) throw error; // A finished world need have no score.
  }
  const weight = ({ change, points }) => Math.abs(change ?? points);
  return {
    verdict: verdict(game, thought),
    line: line.length > 1 ? line.slice(0, MOST_MOVES_SHOWN) : [],
    sentences: sentences.sort((a, b) => weight(b) - weight(a)).slice(0, MOST_SENTENCES),
  };
}

function changes(game, here, end, player) {
  const now = ofState(game, here, player);
  return ofState(game, end, player)
    .map((share, at) => ({ ...share, change: share.points - now[at].points }))
    .filter(({ points, change }) => points || change);
}

function shares(game, player, counts) {
  return game.rules.heuristics.flatMap((heuristic, index) =>
    (heuristic.player ?? player) === player && counts(heuristic, index)
      ? { source: heuristic.source, points: game.ask("hosting.points", player, index) }
      : [],
  );
}

function ofState(game, state, player) {
  game.ask("score", state, player);
  return shares(game, player, ({ scoresMoves }) => !scoresMoves);
}

function ofMove(game, state, { code, step }, player) {
  game.ask("utility", state, code);
  return shares(game, player, (_, at) => step.heuristics.includes(at)).filter(
    ({ points }) => points,
  );
}

function verdict({ rules }, { policy, proof, line, samples, value, depth, nodes }) {
  if (policy) {
    const shown = policy.filter(({ odds }) => odds >= 0.005);
    const odds = shown.map(({ name, odds }) => `${name} ${percent(odds)}`).join(", ");
    return shown.length > 1 ? `The best play here mixes: ${odds}.` : "It is the best play here.";
  }
  if (rules.isPuzzle) {
    if (proof === "win") return `It starts a plan of ${counted(line.length, "move")}.`;
    if (proof === "loss") return "There is no way to the goal from here. Undo some moves.";
    return `No plan was found among ${counted(nodes, "position")}. There may still be one.`;
  }
  if (!line.length) return "It is only a guess: no way that play could have gone was found.";
  if (proof === "win") return "It wins by force.";
  if (proof === "loss") return "Every move loses to best play.";
  if (samples) {
    const games = counted(nodes, "trial game");
    return `It ${rules.hasPayoffs ? `pays ${signed(value)} on average` : `scores ${percent(value)}`}, in a search of ${games}.`;
  }
  if (proof)
    return value === 0 && !rules.hasPayoffs
      ? "Best play is even."
      : `Best play is worth ${signed(value)}.`;
  return `It scores ${signed(value)}, ${counted(depth, "move")} ahead, after ${counted(nodes, "position")}.`;
}
