// The possible-worlds tree, to unfold. Its edge is grown further when it is opened.

import { answer, channel } from "./api.js";
import { $, fill, h } from "./dom.js";
import { brief } from "./format.js";
import { swatch } from "./pieces.js";
import { preview } from "./play.js";
import { isPuzzle, played, state, update, watchPlay } from "./store.js";

const nextTree = channel();
let signal;

async function grow(moves) {
  const { tree, problems } = await answer("tree", { moves, treeDepth: state.treeDepth }, signal);
  const message = problems?.map((each) => each.message).join("; ");
  return { tree, failure: message && h("p.note.failure", {}, `Not drawn: ${message}.`) };
}

function branches(node, moves) {
  const mover = state.world.players.indexOf(node.player);
  return node.children.map((child) => branch(child, [...moves, child.move], mover));
}

function branch(node, moves, mover) {
  const below = h("ul", { hidden: true });
  const fold =
    node.player !== null &&
    h("button.fold", { "aria-label": "Unfold", "aria-expanded": "false", onclick: toggle });
  async function toggle() {
    below.hidden = !below.hidden;
    fold.setAttribute("aria-expanded", String(!below.hidden));
    if (below.hasChildNodes()) return;
    if (node.children.length) return fill(below, branches(node, moves));
    fill(below, h("li.note", {}, "Growing…"));
    const { tree, failure } = await grow(moves);
    const whose = tree && !isPuzzle() && h("li.note", {}, `searched afresh, for ${tree.player}`);
    fill(below, failure ? h("li", {}, failure) : tree && [whose, branches(tree, moves)]);
  }
  if (node.picked && node.children.length) toggle();
  const label = h(
    "button.node",
    {
      title: node.cut ? `${node.move}: pruned by ${node.cut}` : node.move,
      onclick: () => preview(moves),
    },
    node.move && !isPuzzle() && swatch(mover),
    h("span.what", {}, node.move ? brief(node.move) : "now"),
    node.value && h("b", {}, node.value.replace("-", "−")),
    node.cut && h("em", {}, "pruned"),
  );
  const kind = node.cut ? "cut" : node.picked ? "picked" : "";
  return h(`li.${kind}`, {}, h("div.twig", {}, label, fold), below);
}

watchPlay("position weights depth treeDepth tab", async () => {
  signal = nextTree();
  $("#tree-depth").value = state.treeDepth;
  if (state.tab !== "tree") return;
  const [moves, mine] = [played(), signal];
  $("#tree").setAttribute("aria-busy", true);
  const { tree, failure } = await grow(moves);
  if (mine.aborted) return;
  $("#tree").setAttribute("aria-busy", false);
  const mover = state.world.players[state.position.turn];
  $("#tree-note").textContent = isPuzzle()
    ? "As prune grows it; a round drops the branches marked pruned."
    : `As alpha-beta searches it, with ${mover}'s scores. It never looks at what is pruned.`;
  fill($("#branches"), failure || (tree && h("ul", {}, branch(tree, moves))));
});

$("#tree-depth").addEventListener("change", ({ target }) => {
  if (target.reportValidity()) update({ treeDepth: target.valueAsNumber });
});
