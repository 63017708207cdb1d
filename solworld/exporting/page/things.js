// Fills in the cards, dice, piles, counters and rows that `scenery.figures` calls for.

import { HIDDEN, members } from "./sights.js";

const MOST_LISTED = 64;

/** `possible` are sights of whole worlds that the viewer thinks possible. */
export function figuresOf(sight, history, possible) {
  const { figures } = sight.scenery;
  const hands = figures.hands.flatMap((index) => cards(sight, index, possible));
  return [
    ...hands,
    ...figures.dice.flatMap((index) => keptDice(sight, index)),
    ...justPlayed(sight, history, hands),
    ...lastRoll(figures.unkeptRolls, history),
    ...piles(sight),
    ...figures.counters.map((index) => counters(sight, index)),
  ];
}

const subjectsOf = ({ game }, state) => game.rules.kinds[state.subject] ?? [state.name];

function placed(sight, state, at) {
  if (state.isPlayers || !state.subject)
    return { of: state.name, owner: state.isPlayers ? at : null };
  return { of: `${subjectsOf(sight, state)[at]} ${state.name}`, owner: null };
}

function cards(sight, index, possible) {
  const state = sight.scenery.states[index];
  const deck = sight.scenery.figures.decks[state.kind];
  return sight.values(index).map((value, at) => {
    const figure = { shape: "cards", ...placed(sight, state, at) };
    if (value !== HIDDEN) return { ...figure, cards: members(value).map((card) => deck[card]) };
    const sizes = new Set(possible.map((guess) => members(guess.values(index)[at]).length));
    const isUncounted = sizes.size !== 1;
    return { ...figure, cards: Array(isUncounted ? 0 : [...sizes][0]).fill(null), isUncounted };
  });
}

function justPlayed({ game, scenery }, history, hands) {
  const shown = new Set(hands.flatMap((hand) => hand.cards.map((card) => card?.name)));
  const all = Object.values(scenery.figures.decks).flat();
  const words = history
    .slice(-game.rules.players.length)
    .flatMap((move) => move.split(" ").slice(1));
  const cards = words.flatMap(
    (word) => all.find(({ name }) => name === word && !shown.has(name)) ?? [],
  );
  return cards.length
    ? [{ shape: "cards", of: "just played", owner: null, isPast: true, cards }]
    : [];
}

function keptDice(sight, index) {
  const state = sight.scenery.states[index];
  const faces = sight.values(index).map((face) => (face ? [face === HIDDEN ? null : face] : []));
  const groups = state.isPlayers ? faces : [faces.flat()];
  return groups
    .map((values, at) => ({
      shape: "dice",
      of: state.name,
      owner: state.isPlayers ? at : null,
      values,
    }))
    .filter(({ values }) => values.length);
}

function lastRoll(rolls, history) {
  const roll = history.findLast((move) => rolls.includes(move.split(" ")[0]));
  if (!roll) return [];
  const [name, ...faces] = roll.split(" ");
  const values = faces.map((face) => (face === "?" ? null : Number(face)));
  return [{ shape: "dice", of: `last ${name}`, owner: null, values }];
}

function piles(sight) {
  const { states, figures } = sight.scenery;
  return [...Map.groupBy(figures.piles, (index) => states[index].kind)].map(([of, indices]) => {
    const places = sight.game.rules.kinds[of].map((name) => ({ name, things: [] }));
    for (const index of indices) {
      const { isSized, isPlayers } = states[index];
      subjectsOf(sight, states[index]).forEach((name, at, all) => {
        const thing = {
          name,
          size: isSized ? (at + 1) / all.length : null,
          player: isPlayers ? at : null,
        };
        for (const place of members(sight.values(index)[at])) places[place].things.push(thing);
      });
    }
    return { shape: "piles", of, places };
  });
}

function counters(sight, index) {
  const state = sight.scenery.states[index];
  const values = sight.values(index).map((value) => (value === HIDDEN ? null : value));
  const places = subjectsOf(sight, state).map((name, at) => ({ name, value: values[at] }));
  return { shape: "counters", of: state.name, most: state.most, places };
}

/** A name and a text for each state that nothing pictures. */
export function rowsOf(sight) {
  return sight.scenery.figures.listed.map((index) => {
    const state = sight.scenery.states[index];
    const [values, subjects] = [sight.values(index), subjectsOf(sight, state)];
    const text = (value) => valueText(state, sight.game.rules.kinds[state.kind], value);
    if (!state.subject) return [state.name, text(values[0])];
    const isSet = (value) => (state.kind ? value === HIDDEN || members(value).length : value);
    const pairs = values.flatMap((value, at) =>
      values.length > MOST_LISTED && !isSet(value) ? [] : `${subjects[at]} ${text(value)}`,
    );
    return [state.name, listed(pairs) || "none set"];
  });
}

function valueText({ isSet, isTruth }, names, value) {
  if (value === HIDDEN) return "?";
  if (isSet) return `{${listed(value.map((member) => names[member]))}}`;
  if (isTruth) return value ? "yes" : "no";
  return names ? (names[value] ?? "nothing") : String(value);
}

function listed(texts) {
  const more = texts.length - MOST_LISTED;
  return texts.slice(0, MOST_LISTED).join(", ") + (more > 0 ? ` and ${more} more` : "");
}
