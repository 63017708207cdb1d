// The seats, the level and the buttons.

import { answer } from "./api.js";
import { $, fill, h } from "./drawing/dom.js";
import { number, signed, swatchOf } from "./format.js";
import * as play from "./play.js";
import {
  HUMAN,
  TURN,
  bestMove,
  isPuzzle,
  shown,
  state,
  update,
  watch,
  watchPlay,
} from "./store.js";
import { isRunning, mayMove } from "./turns.js";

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
        swatchOf(player),
        h("b", {}, name),
        h("span.tally"),
        h(
          "select",
          { "data-key": name, onchange: ({ target }) => play.seat(player, target.value) },
          options([HUMAN, ...agents], state.seats[player]),
        ),
      ),
    ),
  );
});

watchPlay("position preview seats", () => {
  const { outcome, turn, counts } = shown();
  const text = state.world.hasPayoffs && state.seats.length > 1 ? signed : number;
  [...$("#seats").children].forEach((seat, player) => {
    seat.classList.toggle("active", outcome ? outcome.includes(player) : player === turn);
    fill(seat.querySelector(".tally"), counts && text(counts.values[player])).title =
      counts?.of ?? "";
  });
});

watchPlay(`${TURN} thought plan hints`, () => {
  const { world, position, hints } = state;
  $("#undo").disabled = play.destination(-1) === null;
  $("#redo").disabled = play.destination(1) === null;
  $("#best").disabled = !(hints && bestMove() && mayMove());
  $("#best").textContent = isPuzzle() ? "Next step" : "Best move";
  $("#restart").textContent = world.hasChance ? "New game" : "Restart";
  $("#run").disabled = Boolean(position.outcome);
  $("#run").textContent = isRunning() ? "Pause" : "Play";
  $("#run").classList.toggle("primary", !isRunning());
  $("#flip").hidden = !world.board || world.players.length === 1;
});

watchPlay("world", () => {
  const { levels, level } = state.world;
  const option = (title, at) =>
    h(
      "option",
      { value: at + 1, selected: at + 1 === level },
      `Level ${at + 1}`,
      title && `: ${title}`,
    );
  $("#level").hidden = levels.length < 2;
  fill($("#level"), levels.map(option));
});

$("#level").addEventListener("change", ({ target }) =>
  answer("level", { level: Number(target.value) }),
);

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
