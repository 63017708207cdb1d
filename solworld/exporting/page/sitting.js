// Who sits where, and what happens next. It knows nothing of the screen.

import { newSeed, think } from "./computer.js";
import { Fault } from "./game.js";
import { explain } from "./hints.js";
import { positionOf } from "./position.js";

const LEAST_PAUSE = 450; // milliseconds, so that each of the computer's moves can be seen
const STEP_PAUSE = 160;
const LONGEST_SHOW = 20_000;

export class Sitting {
  picks = [];
  hint = null;
  error = null;
  isThinking = false;
  isSolving = false;
  #round = 0; // work that began in an earlier one is dropped
  #plan = { line: [], first: 0 };

  /** A seat holds a level, or null for a person. `options` may fix the `seed` and the `depth`. */
  constructor(cargo, game, workers, options, onChange) {
    Object.assign(this, { cargo, game, workers, options, onChange });
    const { levels, usualLevel, hintLevel, stages } = cargo.opponents;
    const { depth } = options;
    const exact = depth &&
      !stages[0].samples &&
      !cargo.rules.isPuzzle && { name: `Depth ${depth}`, depth, seconds: Infinity, isExact: true };
    this.levels = exact ? [...levels, exact] : levels;
    this.hintLevel = exact || levels[hintLevel];
    const first = game.call.turn(game.state);
    this.seats = cargo.rules.players.map((_, at) =>
      at === first ? null : exact || levels[usualLevel],
    );
  }

  get people() {
    return [...this.seats.keys()].filter((at) => !this.seats[at]);
  }

  /** Another person is to act, and must not be shown this one's secrets, nor this one theirs. */
  get isCurtained() {
    const { actor, rules } = this.game;
    if (!rules.hasSecrets || actor === null) return false;
    return this.viewer === undefined || (this.people.includes(actor) && actor !== this.viewer);
  }

  get mayMove() {
    return this.people.includes(this.game.actor) && !this.isCurtained && !this.isSolving;
  }

  /** The last ply at which a person acted, or null. */
  get #lastChoice() {
    const { game, people } = this;
    for (let ply = game.ply - 1; ply >= game.rules.opening.length; ply--) {
      if (people.includes(game.actorAt(ply))) return ply;
    }
    return null;
  }

  get mayUndo() {
    return this.#lastChoice !== null;
  }

  restart() {
    this.seed = this.options.seed ?? newSeed();
    this.#chooseViewer();
    this.#change(() => this.game.goBack(this.game.rules.opening.length));
  }

  seat(player, level) {
    this.seats[player] = level;
    this.#chooseViewer();
    this.#change();
  }

  /** Among several people, each lifts the curtain for themselves. */
  #chooseViewer() {
    const { people } = this;
    this.viewer = people.length > 1 ? undefined : (people[0] ?? null);
  }

  liftCurtain() {
    this.viewer = this.game.actor;
    this.#change();
  }

  undo() {
    if (this.mayUndo) this.#change(() => this.game.goBack(this.#lastChoice));
  }

  /** By its lasting number, since with secrets a move is listed in an imagined world. */
  play({ number }) {
    const { game } = this;
    this.#change(() =>
      game.play(game.movesIn(game.state).find((move) => move.number === number).code),
    );
  }

  pick(picks) {
    this.picks = picks;
    this.onChange();
  }

  askHint() {
    if (!this.mayMove || this.isThinking) return;
    this.#think(this.hintLevel, 0, (thought) => {
      this.hint = { move: thought.move, ...explain(this.game, thought) };
      this.onChange();
    });
  }

  toggleSolving() {
    this.#change(undefined, !this.isSolving);
  }

  #change(act, isSolving = false) {
    this.#round++;
    this.workers.stop();
    Object.assign(this, { picks: [], hint: null, error: null, isThinking: false });
    try {
      act?.();
      this.game.playChances(this.seed);
      this.isSolving = isSolving && this.game.actor !== null;
      this.position = positionOf(
        this.game,
        this.cargo.scenery,
        this.viewer ?? this.people[0] ?? null,
      );
    } catch (error) {
      return this.#fail(error);
    }
    const level = this.seats[this.game.actor];
    if (this.isSolving) this.#solveOn();
    else if (level) this.#think(level, LEAST_PAUSE, ({ move }) => this.play(move));
    else this.onChange();
  }

  #solveOn() {
    const pause = Math.min(STEP_PAUSE, LONGEST_SHOW / (this.#plan.line.length || 1));
    this.#think(this.hintLevel, pause, (thought) => {
      if (thought.move) return this.#change(() => this.game.play(thought.move.code), true);
      Object.assign(this, { isSolving: false, hint: explain(this.game, thought) });
      this.onChange();
    });
  }

  async #think(level, pause, onThought) {
    const round = this.#round;
    this.isThinking = true;
    this.onChange();
    try {
      const rest = new Promise((resolve) => setTimeout(resolve, this.options.pause ?? pause));
      const [thought] = await Promise.all([this.#planned() ?? this.#search(level), rest]);
      if (round !== this.#round) return;
      this.isThinking = false;
      onThought(thought);
    } catch (error) {
      if (round === this.#round) this.#fail(error);
    }
  }

  async #search(level) {
    const { cargo, game, workers } = this;
    const moves = game.movesIn(game.state, 2);
    if (moves.length === 1 && this.seats[game.actor]) return { move: moves[0] };
    const seed = level.isExact ? null : this.seed + game.ply;
    const thought = await think(cargo, game, level, seed, workers.run);
    if (cargo.rules.isPuzzle && thought.move) {
      this.#plan = { line: [...game.line, ...thought.line], first: game.ply };
    }
    return thought;
  }

  /** The rest of the last plan, for as long as play keeps to it. */
  #planned() {
    const [{ game }, { line, first }] = [this, this.#plan];
    const keepsToIt = game.ply >= first && game.line.every((move, ply) => line[ply] === move);
    if (!keepsToIt || game.ply >= line.length) return null;
    return {
      move: game.describe(game.state, line[game.ply]),
      line: line.slice(game.ply),
      proof: "win",
    };
  }

  #fail(error) {
    const cause = error instanceof Fault ? "The world's rules failed" : "The page could not go on";
    Object.assign(this, {
      error: `${cause}: ${error.message}`,
      isThinking: false,
      isSolving: false,
    });
    this.onChange();
  }
}
