// Making, undoing and looking ahead at moves.

import { answer, channel } from "./api.js";
import { HUMAN, bestMove, isPuzzle, played, state, update } from "./store.js";

let queue = Promise.resolve();
const nextPreview = channel();

/** Steps run one at a time, so that quick keys each see the position that the last one left. */
export function inTurn(step) {
  const done = queue.then(step);
  queue = done.catch(reportError);
  return queue;
}

async function go(line, cursor) {
  nextPreview();
  const position = await answer("position", { moves: line.slice(0, cursor) });
  if (position.stale) return;
  if (position.problems) return update({ problems: position.problems, isPaused: true, picks: [] });
  const cleared = { picks: [], preview: null, problems: [], notice: null, scores: null };
  update({ ...cleared, line, cursor: position.plies, position });
}

function append(moves) {
  const line = [...played(), ...moves];
  return go(line, line.length);
}

/** Makes moves that were chosen in the position now shown, unless play has left it by then. */
export function play(...moves) {
  const from = state.position;
  return inTurn(() => state.position === from && append(moves));
}

export function step(direction) {
  return inTurn(() => {
    const move = state.position.moves.find((each) => each.direction === direction);
    return move && append([move.name]);
  });
}

export function playBest() {
  return inTurn(() => bestMove() && append([bestMove()]));
}

/** Resolves to whether the text spelled legal moves. */
export function playTyped(text) {
  return inTurn(async () => {
    const found = await answer("move", { moves: played(), text });
    if (found.problems) update({ problems: found.problems });
    if (found.moves) await append(found.moves);
    return Boolean(found.moves);
  });
}

export const goTo = (line, cursor) => inTurn(() => go(line, cursor));

export function restart() {
  return inTurn(() => go(state.world.opening, state.world.opening.length));
}

/** Goes on past the computer's turns, if a person has a seat. */
function travel(by) {
  return inTurn(async () => {
    const hasPerson = state.seats.includes(HUMAN);
    let cursor = state.cursor;
    while (cursor + by >= 0 && cursor + by <= state.line.length) {
      cursor += by;
      const { turn } = await answer("position", { moves: state.line.slice(0, cursor) });
      if (!hasPerson || state.seats[turn ?? 0] === HUMAN) break;
    }
    if (cursor !== state.cursor) await go(state.line, cursor);
  });
}

export const undo = () => travel(-1);
export const redo = () => travel(1);

export function isRunning() {
  const { position, seats, isPaused, cursor, line } = state;
  const hasAgent = seats.some((seat) => seat !== HUMAN);
  return hasAgent && !isPaused && cursor === line.length && !position.outcome;
}

export const isAgentsTurn = () => isRunning() && state.seats[state.position.turn] !== HUMAN;

export function seat(player, agent) {
  const analyst = isPuzzle() && agent !== HUMAN ? agent : state.analyst;
  const resumed = agent === HUMAN ? {} : { isPaused: false, line: played() };
  update({ seats: state.seats.with(player, agent), analyst, ...resumed });
}

export function toggleRunning() {
  if (isRunning()) return isPuzzle() ? seat(0, HUMAN) : update({ isPaused: true });
  if (state.seats.every((each) => each === HUMAN)) return seat(state.position.turn, state.analyst);
  update({ isPaused: false, line: played(), problems: [] });
}

/** Shows the position after `moves`, from the very start, without making them. */
export async function preview(moves, extras = {}) {
  const position = await answer("position", { moves }, nextPreview());
  if (position.problems) update({ problems: position.problems });
  else if (!position.stale) update({ preview: { moves, position, ...extras }, picks: [] });
}

export function cancel() {
  nextPreview();
  update({ picks: [], preview: null, problems: [] });
}
