// The computer's choice of a move: from a solved strategy, or from searches tried in turn.

const random32 = () => crypto.getRandomValues(new Uint32Array(1))[0];
export const newSeed = random32;

/** `run` takes one search's task, and gives a promise of its answer. */
export async function think(cargo, game, level, seed, run) {
  const { code, images, opponents, rules } = cargo;
  const [player, moves] = [game.actor, game.movesIn(game.state)];
  const policy =
    !level.simulations && opponents.strategy?.[game.ask("imagining.knowledge", game.host, player)];
  if (policy) return mixed(moves.map((move) => ({ ...move, odds: policy[move.number] })));
  const known = rules.hasSecrets
    ? { clues: game.clues(player), steps: game.ply }
    : { moves: game.line };
  let answer;
  for (const stage of level.isExact ? opponents.stages.slice(0, 1) : opponents.stages) {
    answer = await run({ code, image: images[stage.search], stage, level, player, seed, ...known });
    if (answer.fault) throw game.fault(answer.fault);
    if (answer.proof) break;
  }
  const move = moves.find(
    (each) => (rules.hasSecrets ? each.number : each.code) === answer.line[0],
  );
  // Where no possible world was found, any move is as good as can be told.
  return { ...answer, move: move ?? (rules.isPuzzle ? null : moves[random32() % moves.length]) };
}

function mixed(policy) {
  let share = random32() / 2 ** 32;
  const likely = policy.filter(({ odds }) => odds > 0);
  return { move: likely.find(({ odds }) => (share -= odds) < 0) ?? likely.at(-1), policy };
}

/** Runs each search in a worker of its own, whose end gives the search's memory back. */
export class Workers {
  #url;
  #worker = null;

  constructor(script) {
    this.#url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  }

  /** A search that is stopped never answers. */
  run = (task) =>
    new Promise((resolve, reject) => {
      this.stop();
      this.#worker = new Worker(this.#url);
      this.#worker.onerror = ({ message }) => reject(new Error(message));
      this.#worker.onmessage = ({ data }) => {
        this.stop();
        if (data.error) reject(new Error(data.error));
        else resolve(data);
      };
      this.#worker.postMessage(task);
    });

  stop() {
    if (this.#worker) Object.assign(this.#worker, { onmessage: null }).terminate();
    this.#worker = null;
  }
}
