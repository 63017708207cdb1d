// The moves so far, and the plays that they replaced.

import { $, fill, h, reveal } from "./drawing/dom.js";
import { brief, counted } from "./format.js";
import { goTo, takeUp } from "./play.js";
import { CHANCE, state, watchPlay } from "./store.js";

const MOST_LISTED = 400; // steps on each side of the present
const LONGEST_RUN = 3; // of outcomes that each get a chip

/** A chip for each step, but one for a whole deal. `count` is of the steps up to its end. */
function chips() {
  const { line, cursor, position, world } = state;
  const found = [];
  for (
    let at = Math.max(0, cursor - MOST_LISTED);
    at < Math.min(line.length, cursor + MOST_LISTED);
  ) {
    const { mover, label } = position.steps[at] ?? {};
    let run = 0;
    while (position.steps[at + run]?.mover === CHANCE) run++;
    const isDeal = run > LONGEST_RUN;
    const title = world.hasSecrets ? (label ?? "…") : line[at];
    at += isDeal ? run : 1;
    const text = isDeal
      ? `${title.split(" ")[0]} ×${run}`
      : world.hasSecrets
        ? brief(title)
        : (label ?? brief(title));
    found.push({ count: at, text, title, mover, first: at - (isDeal ? run : 1) });
  }
  return found;
}

watchPlay("position", () => {
  const { line, cursor, position } = state;
  const chip = ({ count, first, text, title, mover }) => {
    const when = first >= cursor ? "later" : count >= cursor ? "now" : "";
    const disabled = count > position.steps.length;
    const properties = {
      "data-key": count,
      title: disabled ? `${title}: the rules as they stand do not lead here` : title,
      disabled,
      onclick: () => goTo(line, count),
    };
    const kind = `button.chip.${when}.${mover === CHANCE ? "luck" : ""}`;
    return h("li", {}, h(kind, properties, mover !== CHANCE && h("small", {}, count), text));
  };
  fill($("#history"), chips().map(chip));
  reveal($("#history"), $("#history .now"));
});

watchPlay("earlier", () => {
  const { earlier, world } = state;
  const name = ({ line, deal }) =>
    world.hasChance || world.hasSecrets
      ? `Deal ${deal + 1}, ${counted(line.length, "step")}`
      : `${counted(line.length, "move")}, to ${brief(line.at(-1))}`;
  $("#earlier").hidden = !earlier.length;
  fill(
    $("#earlier"),
    h("option", { value: "", hidden: true }, "Earlier plays"),
    earlier.map((play, value) => h("option", { value }, name(play))),
  );
  $("#earlier").value = "";
});

$("#earlier").addEventListener("change", ({ target }) => takeUp(state.earlier[target.value]));
