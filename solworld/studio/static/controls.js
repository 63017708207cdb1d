// The seats, the buttons and the list of moves so far.

import { $, fill, h, reveal } from "./dom.js";
import { brief } from "./format.js";
import { swatch } from "./pieces.js";
import * as play from "./play.js";
import { HUMAN, TURN, bestMove, isPuzzle, state, update, watch, watchPlay } from "./store.js";

const MOST_LISTED = 400; // moves on each side of the present

export function options(names, chosen) {
  return [...new Set([...names, chosen])].map((name) =>
    h("option", { selected: name === chosen }, name),
  );
}

watchPlay("seats", () => {
  const { players, agents } = state.world;
  fill(
    $("#seats"),
    players.map((name, player) =>
      h(
        "label.seat",
        {},
        swatch(player),
        h("b", {}, name),
        h(
          "select",
          { "data-key": name, onchange: ({ target }) => play.seat(player, target.value) },
          options([HUMAN, ...agents], state.seats[player]),
        ),
      ),
    ),
  );
});

watchPlay("position seats", () => {
  const { outcome, turn } = state.position;
  [...$("#seats").children].forEach((seat, player) => {
    seat.classList.toggle("active", outcome ? outcome.includes(player) : player === turn);
  });
});

watchPlay(`${TURN} thought plan`, () => {
  $("#undo").disabled = state.cursor === 0;
  $("#redo").disabled = state.cursor === state.line.length;
  $("#best").disabled = !bestMove();
  $("#best").textContent = isPuzzle() ? "Next step" : "Best move";
  $("#run").disabled = Boolean(state.position.outcome);
  $("#run").textContent = play.isRunning() ? "Pause" : "Play";
  $("#run").classList.toggle("primary", !play.isRunning());
  $("#flip").hidden = !state.world.grid || isPuzzle();
});

watchPlay("line cursor", () => {
  const { line, cursor } = state;
  const first = Math.max(0, cursor - MOST_LISTED);
  fill(
    $("#history"),
    line.slice(first, cursor + MOST_LISTED).map((move, offset) => {
      const count = first + offset + 1;
      const when = count === cursor ? "now" : count > cursor ? "later" : "";
      const properties = { "data-key": count, title: move, onclick: () => play.goTo(line, count) };
      return h("li", {}, h(`button.chip.${when}`, properties, h("small", {}, count), brief(move)));
    }),
  );
  reveal($("#history"), $("#history .now"));
});

export const flip = () => $("#flip").hidden || update({ isFlipped: !state.isFlipped });

const { restart, undo, redo, playBest: best, toggleRunning: run } = play;
for (const [id, act] of Object.entries({ restart, undo, redo, best, run, flip })) {
  $(`#${id}`).addEventListener("click", () => act());
}

for (const key of ["hints", "heat"]) {
  $(`#${key}`).addEventListener("change", ({ target }) => update({ [key]: target.checked }));
  watch(`world ${key}`, () => ($(`#${key}`).checked = state[key]));
}

$("#typed").addEventListener("submit", async (event) => {
  event.preventDefault();
  const input = $("#typed input");
  const text = input.value;
  if (text.trim() && (await play.playTyped(text)) && input.value === text) input.value = "";
});
