// The possible-worlds tree, to unfold. Its edge is grown further when it is opened.

import { answer, channel } from "./api.js";
import { $, fill, h } from "./drawing/dom.js";
import { brief, swatchOf } from "./format.js";
import { preview } from "./play.js";
import { isPuzzle, played, state, update, watchPlay } from "./store.js";
import { isVeiled, seesActor } from "./turns.js";

const nextTree = channel();
let signal;

async function grow(moves) {
  const details = { moves, treeDepth: state.treeDepth, player: state.position.turn };
  const { tree, notes, problems } = await answer("tree", details, signal);
  const message = problems?.map((each) => each.message).join("; ");
  return { tree, notes, failure: message && h("p.note.failure", {}, `Not drawn: ${message}.`) };
}

/** The field's names for the moves from a position, if it has any. */
async function labelsAfter(moves) {
  if (!state.position.moves[0]?.label) return new Map();
  const position = await answer("position", { moves, cursor: moves.length }, signal);
  return new Map(position.moves?.map(({ name, label }) => [name, label]));
}

async function branches(node, moves) {
  const [mover, labels] = [state.world.players.indexOf(node.player), await labelsAfter(moves)];
  return node.children.map((child) =>
    branch({ ...child, label: labels.get(child.move) }, [...moves, child.move], mover),
  );
}

function branch(node, moves, mover) {
  const below = h("ul", { hidden: true });
  // What a player only thinks possible is no position to look at, or to grow from.
  const isReal = !state.world.hasSecrets;
  const fold =
    (isReal ? node.goesOn : node.children.length > 0) &&
    h("button.fold", { "aria-label": "Unfold", "aria-expanded": "false", onclick: toggle });
  async function toggle() {
    below.hidden = !below.hidden;
    fold.setAttribute("aria-expanded", String(!below.hidden));
    if (below.hasChildNodes()) return;
    if (node.children.length) return fill(below, await branches(node, moves));
    fill(below, h("li.note", {}, "Growing…"));
    const { tree, failure } = await grow(moves);
    const afresh = h("li.note", {}, "searched afresh");
    fill(below, failure ? h("li", {}, failure) : tree && [afresh, await branches(tree, moves)]);
  }
  const isOutcome = node.move && mover < 0; // all of those are picked
  if (node.picked && node.children.length && !isOutcome) toggle();
  const label = h(
    "button.node",
    {
      title: node.cut ? `${node.move}: pruned by ${node.cut}` : node.move,
      onclick: () => isReal && preview(moves),
    },
    node.move && !isPuzzle() && mover >= 0 && swatchOf(mover),
    h("span.what", {}, node.move ? (node.label ?? brief(node.move)) : "now"),
    node.way && h("span.odds", {}, node.way),
    node.value && h("b", {}, node.value.replaceAll("-", "−")),
    node.cut && h("em", {}, "pruned"),
  );
  const kind = node.cut ? "cut" : node.picked ? "picked" : "";
  return h(`li.${kind}`, {}, h("div.twig", {}, label, fold), below);
}

function withheld() {
  if (!state.hints) return "Switch on Hints to see the tree.";
  if (!seesActor()) return "The tree is drawn on your own turn.";
  if (state.world.hasSecrets && !isVeiled()) return "Play is over.";
}

function note() {
  const { world, position } = state;
  const name = world.players[position.turn];
  if (isPuzzle()) return "As prune grows it; a round drops the branches marked pruned.";
  const whose = `Every score is ${name}'s.`;
  return world.hasSecrets || world.hasChance
    ? whose
    : `${whose} What is pruned is never looked at.`;
}

watchPlay("position weights depth treeDepth tab hints viewer seats", async () => {
  signal = nextTree();
  $("#tree-depth").value = state.treeDepth;
  if (state.tab !== "tree") return;
  $("#tree-note").textContent = withheld() ?? note();
  $("#tree").setAttribute("aria-busy", !withheld());
  if (withheld()) return fill($("#branches"));
  const [moves, mine] = [played(), signal];
  const { tree, notes = [], failure } = await grow(moves);
  if (mine.aborted) return;
  $("#tree-note").textContent = [note(), ...notes].join(" ");
  $("#tree").setAttribute("aria-busy", false);
  fill($("#branches"), failure || (tree && h("ul", {}, branch(tree, moves))));
});

$("#tree-depth").addEventListener("change", ({ target }) => {
  if (target.reportValidity()) update({ treeDepth: target.valueAsNumber });
});
