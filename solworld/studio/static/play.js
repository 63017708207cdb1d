// Making, undoing and looking ahead at moves.

import { answer, channel } from "./api.js";
import { startsWith } from "./drawing/picking.js";
import { CHANCE, HUMAN, bestMove, isPuzzle, played, state, update } from "./store.js";
import { awaited, hasAgent, isRunning, mayMove } from "./turns.js";

const MOST_EARLIER = 50;
export const UNTHOUGHT = { thought: null, depths: [], scores: null };

let queue = Promise.resolve();
const nextPreview = channel();

/** Steps run one at a time, so that quick keys each see the position that the last one left. */
export function inTurn(step) {
  const done = queue.then(step);
  queue = done.catch(reportError);
  return queue;
}

/** The earlier plays once `line` has replaced `old`, which joins them unless it is part of it. */
export function shelved(old, line) {
  const isElsewhere = (play) => !startsWith(line, play.line);
  const { earlier, deal } = old;
  const kept = old.line.length > old.opening.length ? [{ line: old.line, deal }] : [];
  return [...kept, ...earlier].filter(isElsewhere).slice(0, MOST_EARLIER);
}

/** The line with the outcomes that the server drew on the way to a position. */
export function withLuck(line, { drawn, plies }) {
  return drawn.length ? [...line.slice(0, plies - drawn.length), ...drawn] : line;
}

async function go(
  wanted,
  cursor,
  { isReviewing = cursor < wanted.length, deal = state.deal } = {},
) {
  nextPreview();
  const position = await answer("position", { moves: wanted, cursor, deal, draws: !isReviewing });
  if (position.stale) return;
  const problems = position.problems ?? position.fault;
  if (problems && !(position.plies >= cursor)) {
    return update({ problems, isPaused: hasAgent(), picks: [] });
  }
  const line = withLuck(wanted, position);
  update({
    ...{ picks: [], preview: null, notice: null, scores: null, heldCursor: null },
    ...{ line, deal, isReviewing, position, cursor: position.plies },
    ...((isReviewing || position.outcome) && seatReturned()),
    earlier: shelved(state, line),
    problems: problems ?? [],
  });
}

/** The moves that were undone stay, for as long as play repeats them. */
function append(steps) {
  const line = [...played(), ...steps];
  return go(startsWith(state.line, line) ? state.line : line, line.length, { isReviewing: false });
}

/** Resolves to whether the text spelled legal moves. */
async function appendText(text) {
  const found = await answer("move", { moves: played(), text });
  if (found.problems) update({ problems: found.problems });
  if (found.moves) await append(found.moves);
  return Boolean(found.moves);
}

function appendOwn(move) {
  if (move && mayMove()) return state.world.hasSecrets ? appendText(move) : append([move]);
}

/** A person's move, chosen in the position `from`, unless play has left that by then. */
export function play(move, from = state.position) {
  return inTurn(() => state.position === from && appendOwn(move));
}

export function playForAgent(step, from) {
  return inTurn(() => state.position === from && isRunning() && append([step]));
}

export function step(direction) {
  return inTurn(() => appendOwn(state.position.moves.find((m) => m.direction === direction)?.name));
}

export const playBest = () => inTurn(() => appendOwn(bestMove()));
export const playTyped = (text) => inTurn(() => mayMove() && appendText(text));
export const goTo = (line, cursor) => inTurn(() => go(line, cursor));
export const takeUp = ({ line, deal }) => inTurn(() => go(line, line.length, { deal }));

/** Redo brings the play back; after a new deal it is among the earlier plays. */
export function restart() {
  return inTurn(() => {
    const { world, opening, line, earlier, deal } = state;
    const fresh = Math.max(deal, ...earlier.map((play) => play.deal)) + 1;
    const isKept = !world.hasChance && startsWith(line, opening);
    update(seatReturned());
    return go(isKept ? line : opening, opening.length, {
      isReviewing: false,
      deal: world.hasChance ? fresh : deal,
    });
  });
}

/** Where Undo (-1) or Redo (1) leads: past chance, and past the computer if a person has a seat. */
export function destination(by) {
  const { cursor, seats, position } = state;
  const hasPerson = seats.includes(HUMAN);
  let furthest = null;
  for (let at = cursor + by; at >= 0 && at <= position.steps.length; at += by) {
    const mover = position.steps[at]?.mover;
    if (mover === CHANCE) continue;
    if (!hasPerson || seats[mover] === HUMAN) return at;
    furthest = at;
  }
  return furthest;
}

const travel = (by) => inTurn(() => destination(by) !== null && go(state.line, destination(by)));
export const undo = () => travel(-1);
export const redo = () => travel(1);

export function seatReturned() {
  const player = isPuzzle() ? 0 : state.lentSeat;
  const isAway = player !== null && state.seats[player] !== HUMAN;
  return isAway && { seats: state.seats.with(player, HUMAN), lentSeat: null };
}

export function seat(player, agent) {
  const strategy = isPuzzle() && agent !== HUMAN && { analyst: agent, isAnalystChosen: true };
  update({ seats: state.seats.with(player, agent), lentSeat: null, ...strategy });
  if (agent !== HUMAN && !state.isReviewing) update({ isPaused: false });
}

/** A puzzle has one strategy, for its seat and its hints. */
export function analyse(analyst, isAnalystChosen = true) {
  const seats = isPuzzle() && hasAgent() ? [analyst] : state.seats;
  update({ analyst, isAnalystChosen, seats, problems: [] });
}

export function toggleRunning() {
  if (isRunning()) return update(seatReturned() || { isPaused: true });
  if (state.position.outcome) return;
  if (!hasAgent() && state.position.actor !== CHANCE) {
    const lentSeat = state.position.actor;
    update({ seats: state.seats.with(lentSeat, state.analyst), lentSeat });
  }
  update({ isPaused: false, problems: [] });
  return inTurn(() => (state.isReviewing || state.position.actor === CHANCE) && append([]));
}

/** Shows the secrets of the person to whom the screen has been handed. */
export function handOver() {
  return inTurn(async () => {
    const viewer = awaited();
    if (viewer === null || !(await answer("sit", { viewer, moves: [] })).table) return;
    const position = await answer("position", { moves: state.line, cursor: state.cursor });
    if (position.steps) update({ ...UNTHOUGHT, viewer, position, picks: [] });
  });
}

/** Shows the position after `moves`, from the very start, without making them. */
export async function preview(moves, extras = {}) {
  const position = await answer("position", { moves, cursor: moves.length }, nextPreview());
  const problems = position.problems ?? position.fault;
  if (problems) update({ problems });
  else if (!position.stale) update({ preview: { moves, position, ...extras }, picks: [] });
}

export function cancel() {
  nextPreview();
  update({ picks: [], preview: null, problems: [] });
}
