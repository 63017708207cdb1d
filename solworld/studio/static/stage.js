// Hands the tabletop what the store holds, and makes the moves that are clicked on it.

import { $ } from "./drawing/dom.js";
import { picked, targetsOf } from "./drawing/picking.js";
import { Tabletop } from "./drawing/tabletop.js";
import { ranked } from "./heat.js";
import { cancel, play } from "./play.js";
import { TURN, bestMove, planStep, shown, state, update, watchPlay } from "./store.js";
import { mayMove } from "./turns.js";

function onPick(thing) {
  if (state.preview) return cancel();
  if (!mayMove()) return;
  const { move, picks } = picked(state.position.moves, state.picks, thing);
  if (move) play(move.name);
  else update({ picks });
}

export const tabletop = new Tabletop($("#view"), {
  onPick,
  onLook: (lookingAt) => update({ lookingAt }),
});

/** A path says little once it crosses itself, so it ends there. */
function untangled(trail) {
  const seen = new Set();
  const end = trail.findIndex((square) => seen.size === seen.add(square).size);
  return end < 0 ? trail : trail.slice(0, end);
}

function draw() {
  const { world, position, preview, picks, plan, heat, hints } = state;
  const { isFlipped, lookingAt, viewer } = state;
  const moves = preview || !mayMove() ? [] : position.moves;
  const planned = hints && planStep() !== null && untangled(plan.trail.slice(planStep()));
  tabletop.draw({
    ...{ picks, isFlipped, lookingAt, viewer },
    board: world.board,
    players: world.players,
    position: shown(),
    targets: targetsOf(moves, picks, heat ? ranked() : undefined),
    advised: hints && !preview && position.moves.find(({ name }) => name === bestMove()),
    trail: preview ? preview.trail : planned,
    possible: preview?.possible,
  });
}

watchPlay("position preview", () => update({ lookingAt: null }));
watchPlay(`${TURN} preview picks scores thought plan heat hints isFlipped lookingAt`, draw);
