// Which clicks make each move: its cell parameters, or else what it is seen to change.

import { Fault } from "./game.js";
import { isAlike, lookAt, pointerChanges, touched } from "./painting.js";

const originOf = ([gesture]) => (gesture?.length > 1 ? gesture[0] : null);

export function offers(sight) {
  const { boards, gestures } = sight.scenery;
  const open = sight.of(sight.state, null);
  const found = sight.game.movesIn(sight.state, gestures.mostOffers).map((move) => {
    const offer = { ...move, gestures: [], origin: null, arrival: null };
    return boards.length ? onBoard(open, offer) : offer;
  });
  leaveSweepsToButtons(found, gestures.sweeping);
  yieldToParameters(found);
  widenToLanes(found, gestures.lanes);
  for (const offer of found) {
    const { given } = offer;
    const names = given.filter(({ kind }) => gestures.pickable.includes(kind)).map((g) => g.word);
    const cells = offer.gestures.length ? offer.gestures : [[]];
    if (names.length) offer.gestures = cells.map((gesture) => [...names, ...gesture]);
    if (sight.viewer !== null) offer.arrival = null; // it would be a guess
    offer.direction = given.length === 1 && given[0].isDirection ? given[0].word : null;
  }
  return found;
}

function onBoard(before, offer) {
  const { game, scenery } = before;
  const picks = offer.given.flatMap(({ kind, value }) =>
    scenery.boards.filter((board) => board.kind === kind).map(({ first }) => first + value),
  );
  if (picks.length)
    Object.assign(offer, { gestures: [picks], origin: originOf([picks]), namesCells: true });
  if (picks.length && picks.length === offer.given.length) return offer;
  try {
    const after = before.of(game.after(before.state, offer.code));
    readChange(offer, picks, before, after);
    if (offer.gestures.length) offer.arrival = lookAt(after, offer.gestures[0].at(-1)) ?? null;
  } catch (error) {
    if (!(error instanceof Fault)) throw error; // which is reported if the move is made
  }
  return offer;
}

function readChange(offer, picks, before, after) {
  const strides = pointerChanges(before, after).filter(({ old, now }) =>
    [old, now].every(Number.isInteger),
  );
  const stride = strides.find(({ state }) => state.isPlayers) ?? strides[0];
  if (stride && !picks.length) {
    offer.gestures = [[stride.first + stride.now]];
    offer.origin = stride.state.isPlayers ? stride.first + stride.old : null;
  } else if (picks.length < 2) {
    const changes = touched(before, after, picks)
      .map((cell) => ({ cell, old: lookAt(before, cell), now: lookAt(after, cell) }))
      .filter(({ old, now }) => !isAlike(old, now));
    const gestures = implied(picks, changes);
    const isSweeping = changes.length > before.scenery.gestures.mostChanged;
    if (gestures.length)
      Object.assign(offer, { gestures, origin: originOf(gestures), isImplied: true, isSweeping });
  }
}

/** From each cell that a piece left to where it went; or the one cell that was filled. */
function implied(picks, changes) {
  const left = changes.filter(({ cell, old }) => old && (!picks.length || picks.includes(cell)));
  const filled = changes.filter(({ cell, now }) => now && !picks.includes(cell));
  const journeys = left.flatMap((start) =>
    filled.filter(({ now }) => isAlike(now, start.old)).map((end) => [start.cell, end.cell]),
  );
  if (journeys.length || filled.length !== 1) return journeys;
  return left.length || !picks.length ? [[...picks, filled[0].cell]] : [];
}

function leaveSweepsToButtons(found, looping) {
  const sweeping = new Set(looping);
  for (const { isSweeping, step } of found) if (isSweeping) sweeping.add(step.name);
  for (const offer of found) {
    if (offer.isImplied && sweeping.has(offer.step.name) && !offer.namesCells) {
      Object.assign(offer, { gestures: [], isImplied: false, origin: null, arrival: null });
    }
  }
}

/** A move of two pieces is not offered by the one whose journey is a move in its own right. */
function yieldToParameters(found) {
  const taken = new Set(found.flatMap((each) => (each.isImplied ? [] : each.gestures.map(String))));
  for (const offer of found) {
    const free = offer.isImplied ? offer.gestures.filter((each) => !taken.has(String(each))) : [];
    if (free.length) Object.assign(offer, { gestures: free, origin: originOf(free) });
  }
}

/** Where an action's number is the column (or row) that it fills, all of that lane is a pick. */
function widenToLanes(found, lanes) {
  const fills = ({ isImplied, given, origin }) =>
    isImplied && given.length === 1 && !given[0].kind && origin === null;
  for (const group of Map.groupBy(found.filter(fills), ({ step }) => step).values()) {
    const laneOf = (way, { given }) => way[given[0].value - 1] ?? [];
    const way = lanes.find((each) =>
      group.every((o) => laneOf(each, o).includes(o.gestures[0][0])),
    );
    for (const offer of way ? group : []) {
      const others = laneOf(way, offer).filter((cell) => cell !== offer.gestures[0][0]);
      offer.gestures.push(...others.map((cell) => [cell]));
    }
  }
}
