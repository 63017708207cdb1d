// One search, from a new image of memory to its answer.

import { startKernel } from "./kernel.js";

const ENDLESS = 2n ** 62n;
const PROOFS = [null, "win", "loss", "exact"];

/** The game's `moves`, or with secrets only a player's `clues`. A `seed` of null breaks no ties. */
export async function search({ code, image, stage, level, player, moves, clues, steps, seed }) {
  const { call, words, setWord, takeFault, bytes, roots } = await startKernel(code, image);
  const { thinker, search } = roots;
  const { game } = thinker;
  if (clues) {
    Object.assign(search.belief, { player, steps });
    bytes.set(clues, search.belief.clues);
  } else {
    call["hosting.go_back"](game, search.w, 0);
    for (const move of moves) call["hosting.play"](game, search.w, move);
  }
  if (stage.weights) {
    [search.best_first.cost_weight, search.best_first.estimate_weight] = stage.weights;
  }
  const nodes = (stage.samples && level.simulations) || ENDLESS;
  Object.assign(thinker, { player, depth: level.depth, nodes, keeps_order: seed === null });
  setWord(thinker.seeds, seed ?? 0);

  // Nothing can interrupt a call, so each is given the nodes that the time left should allow.
  const [started, allowed] = [performance.now(), 1000 * level.seconds * stage.share];
  call[`${stage.search}.begin`](thinker, search);
  let more = 1;
  while (more > 0 && call[`${stage.search}.go_on`](thinker, search, more)) {
    const spent = Math.max(performance.now() - started, 0.05);
    const likely = Math.ceil(((Number(thinker.spent) + 1) * (allowed - spent)) / spent);
    more = Math.min(likely, Number.MAX_SAFE_INTEGER);
  }
  return {
    search: stage.search,
    samples: Boolean(stage.samples),
    line: words(thinker.line, thinker.length),
    proof: PROOFS[thinker.proof],
    value: thinker.value,
    depth: thinker.reached,
    nodes: thinker.spent,
    seconds: (performance.now() - started) / 1000,
    fault: takeFault(search.w),
  };
}
