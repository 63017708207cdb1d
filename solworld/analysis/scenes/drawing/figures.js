// What is on no board: piles, counters, cards and dice.

import { fill, h } from "./dom.js";
import { cardFace, dieFace } from "./faces.js";
import { colours, swatch } from "./pieces.js";

const MOST_PIPS = 24;

export function drawFigures(box, scene, onPick) {
  const { figures } = scene.position;
  const draw = (figure) => SHAPES[figure.shape](figure, scene, clickable.bind(null, scene, onPick));
  const onFelt = figures.filter(({ shape }) => shape === "cards" || shape === "dice");
  const rows = Map.groupBy(onFelt, ({ owner }) => owner);
  // The cards of whoever looks lie nearest, and what nobody owns lies between.
  const near = scene.viewer ?? 0;
  const order = (owner) => (owner === near ? 2 : owner === null ? 1 : 0);
  const owners = [...rows.keys()].sort((a, b) => order(a) - order(b));
  box.hidden = !figures.length;
  box.classList.toggle("felted", onFelt.length > 0);
  fill(
    box,
    onFelt.length > 0 &&
      h(
        "div.figure.felt",
        { style: { "--rows": rows.size } },
        owners.map((owner) => h("div.side", {}, rows.get(owner).map(draw))),
      ),
    h("div.others", {}, figures.filter((figure) => !onFelt.includes(figure)).map(draw)),
  );
}

/** A thing that is not itself a pick passes its clicks to the place that it lies in. */
function clickable({ targets, picks, advised }, onPick, kind, name, properties, ...children) {
  const target = targets.get(name);
  const isPicked = picks.includes(name);
  const isLive = Boolean(target) || isPicked;
  const act = (event) => {
    event.stopPropagation();
    event.preventDefault();
    onPick(name);
  };
  const isAdvised = target && target.move === advised;
  const flags = [target && "target", isPicked && "picked", target?.score && "heated"];
  return h(
    [`div.${kind}`, ...flags, isAdvised && "advised"].filter(Boolean).join("."),
    {
      "data-key": name,
      role: isLive && "button",
      tabindex: isLive && 0,
      title: target?.score && `${target.move.name}: ${target.score.text}`,
      onclick: (isLive || kind === "place") && act,
      onkeydown: isLive && ((event) => ["Enter", " "].includes(event.key) && act(event)),
      style: { ...properties, "--heat": target?.score?.colour },
    },
    children,
    target?.score && h("span.label", {}, target.score.shortText),
  );
}

function piles({ of, places }, { players }, button) {
  const tallest = places.reduce((sum, { things }) => sum + things.length, 0);
  const thing = ({ name, size, player }) => {
    const kind = size === null ? "thing" : "thing.sized";
    return button(kind, name, { "--size": size, ...colours(players, player) }, name);
  };
  const isStacked = places.some(({ things }) => things.some(({ size }) => size !== null));
  const place = ({ name, things }) =>
    button("place", name, {}, h("div.pile", {}, things.map(thing)), h("div.name", {}, name));
  return h(
    `div.figure.piles.${isStacked ? "stacked" : ""}`,
    { title: of, style: { "--tallest": tallest } },
    places.map(place),
  );
}

function counters({ of, most, places }, _, button) {
  const place = ({ name, value }) => {
    const length = most > MOST_PIPS || typeof value !== "number" ? 0 : Math.max(0, value);
    const text = typeof value === "boolean" ? (value ? "yes" : "no") : String(value ?? "?");
    const pips = Array.from({ length }, () => h("i"));
    return button(
      "place",
      name,
      {},
      most <= MOST_PIPS && h("div.pips", {}, pips),
      h("div.count", {}, text),
      h("div.name", {}, name === of ? name : [name, " ", h("small", {}, of)]),
    );
  };
  const across =
    places.length > 8 ? Math.ceil(places.length / Math.ceil(places.length / 8)) : places.length;
  return h("div.figure.counters", { title: of, style: { "--across": across } }, places.map(place));
}

function captioned(kind, { of, owner }, players, contents) {
  const whose = owner !== null && [swatch(players, owner), players[owner], " "];
  return h(`div.group.${kind}`, {}, contents, h("div.caption", {}, whose, h("small", {}, of)));
}

function cards(figure, { players }, button) {
  const card = (each) =>
    each
      ? button("playing", each.name, {}, cardFace(each.words))
      : h("div.playing", {}, cardFace());
  const drawn = figure.cards.map(card);
  if (figure.isUncounted) drawn.push(h("div.playing.uncounted", {}, cardFace()));
  if (!drawn.length) drawn.push(h("div.playing", {}, h("span.face.none")));
  const hand = h("div.hand", { style: { "--count": drawn.length } }, drawn);
  return captioned(figure.isPast ? "past" : "", figure, players, hand);
}

const dice = (figure, { players }) =>
  captioned("", figure, players, h("div.dice", {}, figure.values.map(dieFace)));

const SHAPES = { piles, counters, cards, dice };
