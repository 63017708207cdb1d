// One play of the compiled world. The rules are all in the kernel; this gives its numbers names.

import { WORD_BYTES, startKernel } from "./kernel.js";

export const CHANCE = -1;
const NOBODY = -2;

/** A run-time error of the world's own. */
export class Fault extends Error {}

export async function startGame(cargo) {
  return new Game(cargo.rules, await startKernel(cargo.code, cargo.images.host));
}

class Game {
  constructor(rules, kernel) {
    Object.assign(this, kernel, { rules, host: kernel.roots.host });
    Object.assign(this, { record: this.host.game, w: this.host.w });
    this.goBack(0);
    for (const move of rules.opening) this.play(move);
  }

  get ply() {
    return this.record.length;
  }

  /** A player or CHANCE; null once play has ended, or the page has no room for more. */
  get actor() {
    return this.actorAt(this.ply);
  }

  /** The winners; null while play goes on. */
  get outcome() {
    const { ending } = this.record;
    const players = [...this.rules.players.keys()];
    return ending === 0
      ? null
      : players.filter((at) => ending > 0 && (BigInt(ending) >> BigInt(at)) & 1n);
  }

  get state() {
    return this.stateAt(this.ply);
  }

  /** The moves so far. */
  get line() {
    return this.words(this.record.moves, this.ply);
  }

  actorAt(ply) {
    const actor = this.word(this.record.actors, ply);
    return actor === NOBODY ? null : actor;
  }

  stateAt(ply, states = this.record.states) {
    return states + WORD_BYTES * this.rules.words * ply;
  }

  /** Calls a function that takes the workspace first, and throws any error that it meets. */
  ask(name, ...values) {
    const answer = this.call[name](this.w, ...values);
    this.#check();
    return answer;
  }

  #check() {
    const found = this.takeFault(this.w);
    if (found) throw this.fault(found);
  }

  fault([number, value]) {
    return new Fault(this.rules.faults[number].replace("{value}", value));
  }

  goBack(ply) {
    this.call["hosting.go_back"](this.record, this.w, ply);
    this.#check();
  }

  /** A move that fails is not made. */
  play(move) {
    const { ply } = this;
    this.call["hosting.play"](this.record, this.w, move);
    try {
      this.#check();
    } catch (error) {
      this.goBack(ply);
      throw error;
    }
  }

  playChances(seed) {
    while (this.actor === CHANCE) this.play(this.ask("hosting.lucky_outcome", this.record, seed));
  }

  /** The legal moves in a state, each with its `code` there and its lasting `number`. */
  movesIn(state, most = Infinity) {
    const { moves } = this.host;
    return this.words(moves, this.ask("candidates", state, moves))
      .filter((code) => this.ask("is_legal", state, code))
      .slice(0, most)
      .map((code) => this.describe(state, code));
  }

  describe(state, code) {
    const { scratch } = this.host;
    const step = this.rules.steps[this.ask("describe", state, code, scratch)];
    const given = step.parameters.flatMap((parameter, at) => {
      const [isPresent, value] = this.words(scratch + 2 * WORD_BYTES * at, 2);
      const word = parameter.kind ? this.rules.kinds[parameter.kind][value] : String(value);
      return isPresent ? [{ ...parameter, value, word }] : [];
    });
    const name = [step.name, ...given.map(({ word }) => word)].join(" ");
    return { code, number: this.ask("move_number", state, code), step, given, name };
  }

  /** The state after a move, in one of two spare places. */
  after(state, code) {
    const { spare } = this.host;
    const next = state === spare ? this.stateAt(1, spare) : spare;
    this.ask("make", state, code, next);
    return next;
  }

  /** Each step as a viewer was told it. A viewer of null is told everything. */
  history(viewer) {
    return this.line.map((code, ply) => {
      const state = this.stateAt(ply);
      const { name, step } = this.describe(state, code);
      if (viewer === null || this.ask("told", state, code, viewer) >= 0) return name;
      return step.isChance ? `${step.name} ?` : "?";
    });
  }

  /** All that a player knows, as the sampler of possible worlds reads it. */
  clues(player) {
    const { belief } = this.host;
    const count = this.ask("imagining.note_clues", this.record, player, belief);
    return this.bytes.slice(belief.clues, belief.clues + WORD_BYTES * count);
  }

  /** Some states that the player thinks possible; none, if none is found quickly. */
  imagine(player) {
    this.clues(player);
    const length = this.call["imagining.imagine"](this.host);
    return Array.from({ length }, (_, at) => this.stateAt(at, this.host.imagined));
  }
}
