// The state table, and for a world with no grid its piles and counters.

import { $, fill, h } from "./dom.js";
import { scoreText } from "./format.js";
import { heatColour } from "./heat.js";
import { pick, targets } from "./picking.js";
import { colours } from "./pieces.js";
import { TURN, shown, state, watchPlay } from "./store.js";

const MOST_PIPS = 48;

/** A thing that is not itself a pick passes its clicks to the place that it lies in. */
function clickable(kind, name, open, properties, ...children) {
  const target = open.get(name);
  const isPicked = state.picks.includes(name);
  const isLive = Boolean(target) || isPicked;
  const act = (event) => {
    event.stopPropagation();
    event.preventDefault();
    pick(name);
  };
  const flags = [target && "target", isPicked && "picked", target?.score && "heated"];
  return h(
    [`div.${kind}`, ...flags.filter(Boolean)].join("."),
    {
      "data-key": name,
      role: isLive && "button",
      tabindex: isLive && 0,
      onclick: (isLive || kind === "place") && act,
      onkeydown: isLive && ((event) => ["Enter", " "].includes(event.key) && act(event)),
      style: { ...properties, "--heat": target?.score && heatColour(target.score.warmth) },
    },
    children,
    target?.score && h("span.label", {}, scoreText(target.score, true)),
  );
}

function piles({ places }, open) {
  const tallest = places.reduce((sum, { things }) => sum + things.length, 0);
  const thing = ({ name, size, player }) => {
    const kind = size === null ? "thing" : "thing.sized";
    return clickable(kind, name, open, { "--size": size, ...colours(player) }, name);
  };
  const isStacked = places.some(({ things }) => things.some(({ size }) => size !== null));
  const place = ({ name, things }) =>
    clickable(
      "place",
      name,
      open,
      {},
      h("div.pile", {}, things.map(thing)),
      h("div.name", {}, name),
    );
  return h(
    `div.figure.${isStacked ? "stacked" : ""}`,
    { style: { "--tallest": tallest } },
    places.map(place),
  );
}

function counters({ of, most, places }, open) {
  const place = ({ name, value }) => {
    const count = most > MOST_PIPS ? 0 : Math.max(0, Number(value));
    const text = typeof value === "boolean" ? (value ? "yes" : "no") : String(value);
    const pips = h(
      "div.pips",
      {},
      Array.from({ length: count }, () => h("i")),
    );
    const parts = [pips, h("div.count", {}, text), h("div.name", {}, name)];
    return clickable("place", name, open, {}, parts);
  };
  const across =
    places.length > 8 ? Math.ceil(places.length / Math.ceil(places.length / 8)) : places.length;
  return h("div.figure.counters", { title: of, style: { "--across": across } }, places.map(place));
}

watchPlay(`${TURN} preview picks scores heat`, () => {
  const { figures = [], table } = shown();
  const open = targets();
  $("#figures").hidden = !figures.length;
  fill(
    $("#figures"),
    figures.map((figure) => ({ piles, counters })[figure.shape](figure, open)),
  );
  $("#states").hidden = !table.length;
  fill(
    $("#states"),
    table.map(([name, value]) => h("tr", {}, h("th", {}, name), h("td", {}, value))),
  );
});
