// All that the page knows. Views redraw when the keys that they name change.

export const HUMAN = "human";
export const TURN = "position line seats isPaused"; // the keys that say who is to act

export const state = {
  // From the server, at each saving of the world.
  revision: null,
  version: null,
  world: null,
  faults: [],
  sources: [],
  isOffline: false,
  // Play: `position` follows the first `cursor` moves of `line`.
  line: [],
  cursor: 0,
  position: null,
  picks: [],
  preview: null,
  seats: [],
  isPaused: false,
  // What searches are asked.
  analyst: null,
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

export function watch(keys, draw) {
  views.push({ keys: keys.split(" "), draw });
}

export function update(changes) {
  const changed = Object.keys(changes).filter((key) => state[key] !== changes[key]);
  Object.assign(state, changes);
  for (const { keys, draw } of views) {
    if (keys.some((key) => changed.includes(key))) draw();
  }
}

/** As `watch`, for a view that needs a world and a position. */
export function watchPlay(keys, draw) {
  watch(`world ${keys}`, () => state.position && draw());
}

export const isPuzzle = () => state.world.players.length === 1;
export const played = () => state.line.slice(0, state.cursor);
export const shown = () => state.preview?.position ?? state.position;
export const startsWith = (line, start) => start.every((move, at) => line[at] === move);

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
