// Draws a position, and reports clicks on it. This folder imports nothing from outside it, and
// knows no server: all that it draws is in the scene that it is handed.

import { Board } from "./board.js";
import { fill, h } from "./dom.js";
import { drawFigures } from "./figures.js";
import { Overview } from "./overview.js";

export class Tabletop {
  #box;
  #onPick;
  #overview;
  #figures = h("div", { id: "figures" });

  /** `onPick` is given a cell's number or an object's name, and `onLook` a cell of a large map. */
  constructor(box, { onPick, onLook }) {
    [this.#box, this.#onPick] = [box, onPick];
    this.board = new Board(onPick);
    this.#overview = new Overview(onLook);
    fill(box, this.#overview.element, this.board.element, this.#figures);
  }

  /**
   * A scene has the world's `players` and `board`, a `position`, the `picks` so far, and their
   * `targets` (see picking.js). It may have `viewer`, `isFlipped`, `lookingAt`, an `advised` move,
   * a `trail` of cells, and a round's `possible` worlds.
   */
  draw(scene) {
    this.#overview.draw(scene);
    this.board.draw(scene);
    drawFigures(this.#figures, scene, this.#onPick);
    this.#box.classList.toggle("large", !this.#overview.element.hidden);
    this.#box.classList.toggle("shared", Boolean(scene.board) && !this.#figures.hidden);
  }
}
