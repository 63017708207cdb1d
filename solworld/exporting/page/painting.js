// What stands on each cell. The looks themselves come ready made, in `scenery.boards`.

import { HIDDEN, isSame, members } from "./sights.js";

const UNSEEN_SYMBOL = -2;
const PLAIN = "●";

export const isAlike = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export function lookAt(sight, cell) {
  const board = sight.scenery.boards.findLast(({ first }) => first <= cell);
  return (board.symbol ? bySymbol : byMarks)(sight, board, cell - board.first);
}

function bySymbol(sight, { symbol, seenSymbol, owner, looks }, cell) {
  const { viewer } = sight;
  const isVeiled = viewer !== null && seenSymbol;
  const place = isVeiled ? sight.readout(seenSymbol, cell, viewer) : sight.readout(symbol, cell);
  if (place === UNSEEN_SYMBOL) return sight.scenery.unseenLook;
  const [player = -1] = owner === null ? [] : members(sight.values(owner)[cell]);
  return looks[place]?.[player + 1];
}

/** With no symbols, each state that says something of the cell leaves its mark. */
function byMarks(sight, { columns, pointers, marks }, cell) {
  const looks = [];
  for (const index of columns) {
    const value = sight.values(index)[cell];
    const [pattern] = marks[index];
    const filled = (text) => text.replace("{}", value);
    if (value === HIDDEN) return sight.scenery.unseenLook;
    if (sight.scenery.states[index].kind)
      looks.push(...members(value).map((at) => marks[index][at]));
    else if (value)
      looks.push({ ...pattern, text: filled(pattern.text), title: filled(pattern.title) });
  }
  for (const index of pointers) {
    const isHere = (at) => members(sight.values(index)[at]).includes(cell);
    looks.push(...marks[index].filter((_, at) => isHere(at)));
  }
  if (looks.length < 2) return looks[0];
  const owned = looks.find(({ player }) => player !== null);
  const letters = (look) =>
    look.text.replace(PLAIN, "") +
    (look === owned ? "" : (sight.game.rules.players[look.player]?.[0] ?? ""));
  const title = looks.map((look) => look.title).join(", ");
  return { ...(owned ?? looks[0]), text: looks.map(letters).join("") || PLAIN, title, shape: null };
}

/** Each value that differs, of the states that say where something is. */
export function pointerChanges(before, after) {
  return after.scenery.boards.flatMap(({ first, pointers }) =>
    pointers.flatMap((index) =>
      after
        .values(index)
        .map((now, at) => ({
          state: after.scenery.states[index],
          first,
          old: before.values(index)[at],
          now,
        }))
        .filter(({ old, now }) => !isSame(old, now)),
    ),
  );
}

/** The cells of which some state says something new, and those of `more`; in order. */
export function touched(before, after, more = []) {
  const cells = new Set(more);
  for (const { first, columns } of after.scenery.boards) {
    for (const index of columns) {
      const old = before.values(index);
      after.values(index).forEach((now, at) => isSame(old[at], now) || cells.add(first + at));
    }
  }
  for (const { first, old, now } of pointerChanges(before, after)) {
    const [left, reached] = [new Set(members(old)), new Set(members(now))];
    for (const at of [...left, ...reached])
      if (left.has(at) !== reached.has(at)) cells.add(first + at);
  }
  return [...cells].sort((a, b) => a - b);
}

/** The part of a position that the board draws. */
export function painted(sight, before, turn) {
  const { boards } = sight.scenery;
  const [looks, pieces] = [[], {}];
  for (const { first, size } of boards) {
    for (let cell = first; cell < first + size; cell++) {
      const look = lookAt(sight, cell);
      if (look) pieces[cell] = looks.push(look) - 1;
    }
  }
  const differs = (cell) => !isAlike(lookAt(before, cell), looks[pieces[cell]]);
  const home = boards.find(({ placeOfPlayer }) => placeOfPlayer !== null);
  const [place] = home ? members(sight.values(home.placeOfPlayer)[turn]) : [];
  return {
    looks,
    pieces,
    changed: before ? touched(before, sight).filter(differs) : [],
    standing: place === undefined ? null : home.first + place,
  };
}
