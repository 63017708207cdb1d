// All that the page knows. Views redraw when the keys that they name change.

import { startsWith } from "./drawing/picking.js";

export const HUMAN = "human";
export const CHANCE = -1; // as the mover of a step
export const TURN = "position seats isPaused isReviewing viewer"; // the keys that say who is to act

export const state = {
  // From the server, at each saving of the world.
  revision: null,
  version: null,
  world: null,
  faults: [],
  sources: [],
  isOffline: false,
  // Play: `position` follows the first `cursor` steps of `line`. A step is a move or an outcome;
  // in a world with secrets it is a token, whose meaning only the server's `table` has.
  opening: [],
  line: [],
  cursor: 0,
  deal: 0, // which run of luck
  earlier: [], // the plays that `line` has replaced
  heldCursor: null, // where play stood before a saving of the world took moves back
  position: null,
  picks: [],
  preview: null,
  seats: [],
  lentSeat: null, // a person's, which Play gave to the computer
  isPaused: false,
  isReviewing: false, // play has gone back, and the computer waits
  table: null,
  viewer: null, // whose secrets the page is shown
  // What searches are asked.
  analyst: null,
  isAnalystChosen: false,
  seconds: null,
  depth: null,
  weights: [],
  treeDepth: 2,
  // What they answer.
  thought: null,
  depths: [],
  scores: null,
  isThinking: false,
  plan: null,
  wholePlan: null, // the last that was found from the opening
  progress: null,
  // The page's own.
  hints: true,
  heat: true,
  isFlipped: false,
  lookingAt: null,
  tab: "moves",
  problems: [],
  notice: null,
};

const views = [];
let held = null;

export function watch(keys, draw) {
  views.push({ keys: keys.split(" "), draw });
}

function redraw(changed) {
  for (const { keys, draw } of views) {
    if (keys.some((key) => changed.includes(key))) draw();
  }
}

export function update(changes) {
  const changed = Object.keys(changes).filter((key) => state[key] !== changes[key]);
  Object.assign(state, changes);
  if (held) held.push(...changed);
  else redraw(changed);
}

/** Nothing is redrawn from now until `releaseViews`. */
export function holdViews() {
  held ??= [];
}

export function releaseViews() {
  const changed = held ?? [];
  held = null;
  redraw(changed);
}

/** As `watch`, for a view that needs a world and a position. */
export function watchPlay(keys, draw) {
  watch(`world ${keys}`, () => state.position && draw());
}

export const isPuzzle = () => state.world.isPuzzle;
export const played = () => state.line.slice(0, state.cursor);
export const shown = () => state.preview?.position ?? state.position;

/** How many of the plan's moves have been made, or null if play has left it. */
export function planStep() {
  const { plan, cursor } = state;
  if (!plan || cursor < plan.from.length) return null;
  return startsWith([...plan.from, ...plan.moves], played()) ? cursor - plan.from.length : null;
}

/** The move that the computer would make here, as far as it knows yet. */
export function bestMove() {
  if (isPuzzle()) return planStep() === null ? undefined : state.plan.moves[planStep()];
  return state.thought?.position === state.position ? state.thought.move : undefined;
}
