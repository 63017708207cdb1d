// Ranks the moves' scores, and gives each a colour.

import { state } from "./store.js";

const FAR = 1e6; // more than any number of moves

/** A Map from move to its score with `warmth`, from 0 for the worst to 1; best first. */
export function ranked() {
  const entries = Object.entries(state.scores?.moves ?? {});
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
  entries.sort(([, a], [, b]) => order(b) - order(a));
  return new Map(entries.map(([name, each]) => [name, { ...each, warmth: warmth(each) }]));
}

const sideOf = ({ result }) => ({ win: 1, loss: -1 })[result] ?? 0;

export const heatColour = (warmth) =>
  `oklch(${0.74 + 0.4 * warmth * (1 - warmth)} 0.15 ${22 + 140 * warmth})`;
