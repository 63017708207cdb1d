// One state as one viewer sees it. All that is drawn is read through this.

import { Fault } from "./game.js";

export const HIDDEN = Symbol("hidden");

/** Of an object or a set, as far as it is seen. */
export const members = (value) => (value === null || value === HIDDEN ? [] : [value].flat());

export const isSame = (one, other) =>
  Array.isArray(one) && Array.isArray(other) ? one.join() === other.join() : one === other;

export class Sight {
  #read = new Map();

  /** A `viewer` of null sees everything. */
  constructor(game, scenery, state, viewer, repetitions = 1) {
    Object.assign(this, { game, scenery, state, viewer, repetitions });
  }

  /** Another state, as the same viewer sees it. */
  of(state, viewer = this.viewer) {
    return new Sight(this.game, this.scenery, state, viewer);
  }

  readout(name, ...objects) {
    return this.game.ask(name, this.state, this.repetitions, ...objects);
  }

  /** For a sentence that need make sense only when the rules come to it. */
  tryReadout(name, ...objects) {
    try {
      return this.readout(name, ...objects);
    } catch (error) {
      if (error instanceof Fault) return null;
      throw error;
    }
  }

  /** A state's value for each subject, or its one value. A set is a list of its members. */
  values(index) {
    if (!this.#read.has(index)) {
      const state = this.scenery.states[index];
      const subjects = this.game.rules.kinds[state.subject]?.map((_, at) => [at]) ?? [[]];
      const values = subjects.map((subject) => this.#value(state, subject));
      this.#read.set(index, values);
    }
    return this.#read.get(index);
  }

  #value({ kind, isSet, isTruth, value, isSeen }, subject) {
    const { viewer } = this;
    if (isSeen && viewer !== null && !this.readout(isSeen, viewer, ...subject)) return HIDDEN;
    if (isSet) {
      const all = [...this.game.rules.kinds[kind].keys()];
      return all.filter((member) => this.readout(value, ...subject, member));
    }
    const found = this.readout(value, ...subject);
    return isTruth ? Boolean(found) : kind && found < 0 ? null : found;
  }
}
