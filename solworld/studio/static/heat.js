// Ranks the moves' scores, and gives each a colour.

import { scoreText } from "./format.js";
import { bestMove, isPuzzle, state } from "./store.js";

const FAR = 1e6; // more than any number of moves

/** An estimate may favour another move than the plan's, which a best plan shows to be no better. */
function heldToPlan(entries) {
  const planned = isPuzzle() && state.scores?.moves[bestMove()];
  if (!planned || state.plan.optimal === "no") return entries;
  const held = (each) =>
    each.score > planned.score ? { ...each, score: planned.score, isBound: true } : each;
  return entries.map(([name, each]) => [name, held(each)]);
}

/** A Map from move to its score, as `targetsOf` takes it. The chosen move is first, and greenest. */
export function ranked() {
  const entries = heldToPlan(Object.entries(state.scores?.moves ?? {}));
  const valueOf = ({ score, result }) => Number((result ? 0 : (score ?? 0)).toPrecision(10));
  const open = entries.filter(([, each]) => !sideOf(each)).map(([, each]) => valueOf(each));
  const levels = [...new Set(open)].sort((a, b) => a - b);
  const sides = new Set(entries.map(([, each]) => sideOf(each)));
  const [low, high] = [sides.has(-1) ? 0.3 : 0, sides.has(1) ? 0.7 : 1];

  // Half by size and half by rank, so that one blunder does not make all the rest look alike.
  const warmth = (each) => {
    if (sideOf(each)) return (sideOf(each) + 1) / 2;
    if (levels.length < 2) return sides.has(-1) && !sides.has(1) ? 0.8 : 0.5;
    const bySize = (valueOf(each) - levels[0]) / (levels.at(-1) - levels[0]);
    const byRank = levels.indexOf(valueOf(each)) / (levels.length - 1);
    return low + ((high - low) * (bySize + byRank)) / 2;
  };
  const order = (each) => warmth(each) + sideOf(each) * (FAR - (each.plies ?? 0));
  const best = bestMove();
  entries.sort(([one, a], [other, b]) => (other === best) - (one === best) || order(b) - order(a));
  const top = entries.reduce((most, [, each]) => Math.max(most, warmth(each)), 0);
  const isOutdone = entries.length > 0 && warmth(entries[0][1]) < top;
  const shade = (each, at) => (!isOutdone ? warmth(each) : at ? 0.75 * warmth(each) : 1);
  const coloured = (each, warmth) => ({
    warmth,
    colour: heatColour(warmth),
    text: scoreText(each),
    shortText: scoreText(each, true),
  });
  return new Map(entries.map(([name, each], at) => [name, coloured(each, shade(each, at))]));
}

const sideOf = ({ result }) => ({ win: 1, loss: -1 })[result] ?? 0;

const heatColour = (warmth) =>
  `oklch(${0.74 + 0.4 * warmth * (1 - warmth)} 0.15 ${22 + 140 * warmth})`;
