// Who is to act, and whether the page may act or look for them.

import { CHANCE, HUMAN, state } from "./store.js";

export const hasAgent = () => state.seats.some((seat) => seat !== HUMAN);
export const isChanceDue = () => state.position.actor === CHANCE;

export function isRunning() {
  return hasAgent() && !state.isPaused && !state.isReviewing && !state.position.outcome;
}

export function isAgentsSeat() {
  const { outcome, actor } = state.position;
  return !outcome && !isChanceDue() && state.seats[actor] !== HUMAN;
}

export const isAgentsTurn = () => isRunning() && isAgentsSeat();

/** The person who should have the screen, in a world with secrets. */
export function rightfulViewer(seats, actor, viewer) {
  const people = [actor, viewer, ...seats.keys()].filter((player) => seats[player] === HUMAN);
  return people[0] ?? viewer;
}

export const isVeiled = () => state.world.hasSecrets && !state.position.outcome;

/** The person to whom the screen must be handed before play goes on, or null. */
export function awaited() {
  const next = rightfulViewer(state.seats, state.position.actor, state.viewer);
  return isVeiled() && next !== state.viewer ? next : null;
}

/** Whether the page knows all that the player to act does. */
export function seesActor() {
  const { position, viewer } = state;
  return !isVeiled() || (awaited() === null && [null, position.actor].includes(viewer));
}

/** A click moves for the computer only after Pause. */
export const mayMove = () => seesActor() && (!isAgentsSeat() || state.isPaused);
