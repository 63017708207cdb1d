// What is under the board: whose turn it is, how play ended, and the choices that clicks leave.

import { $, fill, h } from "./drawing/dom.js";
import { completed } from "./drawing/picking.js";
import { drawLook } from "./drawing/pieces.js";
import { counted, number, oddsText, swatchOf, withCode } from "./format.js";
import { cancel, goTo, handOver, play, toggleRunning } from "./play.js";
import { TURN, isPuzzle, shown, state, update, watchPlay } from "./store.js";
import * as turns from "./turns.js";

function ending() {
  const { position, world } = state;
  const { outcome, plies, cost } = position;
  if (isPuzzle()) {
    const paid = cost === null ? "" : `, at a cost of ${number(cost)}`;
    return outcome.length ? `Solved in ${counted(plies, "move")}${paid}` : "A dead end";
  }
  if (world.players.length === 1 && (world.hasPayoffs || !outcome.length)) return "Play is over";
  const names = outcome.map((player) => world.players[player]).join(" and ");
  return names ? `${names} win${outcome.length > 1 ? "" : "s"}` : "A draw";
}

function goingOn() {
  const { position, world } = state;
  if (turns.isChanceDue()) return "A chance is due";
  const doing = turns.isAgentsTurn() && !isPuzzle() ? "is thinking…" : "to move";
  const isHalted =
    turns.hasAgent() && (state.isPaused || (state.isReviewing && turns.isAgentsSeat()));
  return [
    isHalted && "Paused.",
    position.check !== null && "Check.",
    world.players[position.turn],
    doing,
  ]
    .filter(Boolean)
    .join(" ");
}

function status() {
  const { position, preview, notice, cursor } = state;
  if (preview)
    return preview.label ?? `Looking ${counted(preview.moves.length - cursor, "move")} ahead`;
  const text = position.outcome ? ending() : goingOn();
  return notice ? `${notice} ${text}` : text;
}

/** A puzzle that a person solved is held against the plan from its start. */
function why() {
  const { position, wholePlan: plan, preview } = state;
  if (preview || !isPuzzle() || !position.outcome?.length) return withCode(shown().why ?? "");
  if (!plan) return "This is your way; a better one may exist.";
  const paid = position.cost ?? position.plies;
  const best = plan.paid + plan.cost;
  const bar = position.cost === null ? `takes ${counted(best, "move")}` : `costs ${number(best)}`;
  return paid > best + 1e-9 ? `The plan that ${plan.strategy} found ${bar}.` : "";
}

/** Each move is named by the words in which it differs from the others. */
function choices() {
  const { position, picks, world } = state;
  const moves = completed(position.moves, picks);
  const spellings = moves.map(({ name }) => name.split(" "));
  const isShared = (spellings[0] ?? []).map(
    (word, at) =>
      picks.length && moves.length > 1 && spellings.every((words) => words[at] === word),
  );
  const looks = new Set(moves.map(({ arrival }) => arrival?.text));
  return moves.map((move, at) =>
    h(
      "button.choice",
      { "data-key": move.name, title: move.name, onclick: () => play(move.name, position) },
      looks.size > 1 && move.arrival && h("span.sample", {}, drawLook(world.players, move.arrival)),
      spellings[at].filter((_, place) => !isShared[place]).join(" ") || move.name,
      move.odds !== null && h("small", {}, oddsText(move.odds)),
    ),
  );
}

function buttons() {
  const { preview, position, world } = state;
  const button = (text, onclick) => h("button", { onclick }, text);
  if (preview) {
    return [
      button("Go there", () => goTo(preview.moves, preview.moves.length)),
      button("Back", cancel),
    ];
  }
  if (turns.isChanceDue()) return [button("Leave it to chance", toggleRunning), choices()];
  if (turns.mayMove()) return choices();
  const mayStandIn = turns.seesActor() && !turns.isRunning();
  return (
    mayStandIn &&
    button(`Move for ${world.players[position.turn]}`, () => update({ isPaused: true }))
  );
}

watchPlay(`${TURN} preview picks notice wholePlan`, () => {
  const { preview, position, picks } = state;
  $("#status").textContent = status();
  fill($("#why"), why());
  $("#prompt").className = preview ? "previewing" : position.outcome ? "over" : "";
  $("#view").classList.toggle("previewing", Boolean(preview));
  fill($("#choices"), buttons());
  if (picks.length && !$("#view .target")) $("#choices button")?.focus();
});

watchPlay("position preview", () => {
  const { table } = shown();
  $("#states").hidden = !table.length;
  fill(
    $("#states"),
    table.map(([name, value]) => h("tr", {}, h("th", {}, name), h("td", {}, value))),
  );
});

watchPlay(TURN, () => {
  const next = turns.awaited();
  const name = state.world.players[next];
  $("main").classList.toggle("curtained", next !== null);
  fill(
    $("#curtain"),
    next !== null && [
      h("h2", {}, swatchOf(next), `Hand the screen to ${name}`),
      h("p.note", {}, `Nobody else should see what ${name} is shown.`),
      h("button.primary", { "data-key": "ready", onclick: handOver }, `I am ${name}`),
    ],
  );
});
