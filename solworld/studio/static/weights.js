// Each heuristic sentence, with a slider for its weight and a bar for its share of the score.

import { answer } from "./api.js";
import { $, fill, h, style } from "./drawing/dom.js";
import { brief, counted, number, signed } from "./format.js";
import { highlighted } from "./highlight.js";
import { state, update, watchPlay } from "./store.js";

// A slider is cubic, so that it is fine near 0 and still reaches many times the written weight.
const WRITTEN_AT = 40;
const [LOWEST, HIGHEST] = [-60, 100];
let rows = [];

const unit = ({ weight }) => weight || 1;
const notchOf = (weight, heuristic) => WRITTEN_AT * Math.cbrt(weight / unit(heuristic));

function weightAt(notch, heuristic) {
  const weight = unit(heuristic) * (notch / WRITTEN_AT) ** 3;
  return notch === WRITTEN_AT ? weight : Number(weight.toPrecision(2));
}

function makeRow(heuristic, index) {
  const set = (weight) =>
    Number.isFinite(weight) && update({ weights: state.weights.with(index, weight) });
  const label = `Weight of: ${heuristic.after}`;
  const field = h("input.weight", {
    type: "number",
    step: "any",
    "aria-label": label,
    onchange: () => (field.value === "" ? drawWeights() : set(field.valueAsNumber)),
  });
  const slider = h("input", {
    type: "range",
    min: LOWEST,
    max: HIGHEST,
    "aria-label": label,
    oninput: () => set(weightAt(slider.valueAsNumber, heuristic)),
  });
  const [bar, points] = [h("i"), h("span.points")];
  const element = h(
    "div.heuristic",
    {},
    h(
      "code",
      { title: heuristic.place },
      highlighted(heuristic.before),
      " ",
      field,
      " ",
      highlighted(heuristic.after),
    ),
    slider,
    h("span.bar", {}, bar),
    points,
  );
  return { heuristic, index, element, field, slider, bar, points };
}

watchPlay("world", () => {
  rows = state.world.heuristics.map(makeRow);
  const group = (scoresMoves) => {
    const members = rows.filter(({ heuristic }) => heuristic.scoresMoves === scoresMoves);
    const heading = h("h3", { id: scoresMoves ? "of-move" : "of-world" });
    return members.length > 0 && [heading, members.map(({ element }) => element)];
  };
  const none = h(
    "p.note",
    {},
    "This world has no heuristic sentences yet. Add one to the file and save it.",
  );
  fill($("#weights"), rows.length ? [group(false), group(true)] : none);
  $("#download").disabled = !rows.length;
});

function drawWeights() {
  for (const { heuristic, index, element, field, slider } of rows) {
    const weight = state.weights[index];
    field.value = weight;
    style(field, { "--length": field.value.length });
    if (weightAt(slider.valueAsNumber, heuristic) !== weight)
      slider.value = notchOf(weight, heuristic);
    slider.setAttribute("aria-valuetext", weight);
    element.classList.toggle("moved", weight !== heuristic.weight);
  }
  $("#reset").disabled = !$("#weights .moved");
}

function drawBars() {
  const { shares = {}, ahead, worlds, move, labels, position } = state.thought ?? {};
  const largest = (scoresMoves) =>
    Math.max(
      ...rows
        .filter(({ heuristic }) => heuristic.scoresMoves === scoresMoves)
        .map(({ index }) => Math.abs(shares[index]?.points ?? 0)),
    ) || 1;
  const scales = new Map([false, true].map((scoresMoves) => [scoresMoves, largest(scoresMoves)]));
  for (const { heuristic, index, bar, points } of rows) {
    const share = shares[index];
    const length = (share?.points ?? 0) / scales.get(heuristic.scoresMoves);
    bar.className = length < 0 ? "down" : "up";
    style(bar, { "--length": Math.abs(length) });
    fill(points, share ? [h("small", {}, `${number(share.value)} →`), signed(share.points)] : "–");
  }
  const whose =
    position && state.world.players.length > 1 ? `, for ${state.world.players[position.turn]}` : "";
  const where = worlds
    ? `in ${counted(worlds, "possible world")}`
    : ahead
      ? `${counted(ahead, "move")} on`
      : "here";
  $("#of-world")?.replaceChildren(position ? `The position ${where}${whose}` : "Of positions");
  $("#of-move")?.replaceChildren(move ? `The move ${labels?.[0] ?? brief(move)}` : "Of moves");
}

watchPlay("weights", drawWeights);
watchPlay("thought", drawBars);

$("#reset").addEventListener("click", () => {
  update({ weights: state.world.heuristics.map(({ weight }) => weight), problems: [] });
});

$("#download").addEventListener("click", async () => {
  const { text, problems } = await answer("heuristics");
  if (problems) update({ problems });
  if (!text) return;
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  h("a", { href, download: `${state.world.name}-heuristics.sol` }).click();
});
