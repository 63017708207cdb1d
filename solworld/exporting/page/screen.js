// Shows a sitting, and hands it what is clicked and typed.

import { $, fill, h } from "./drawing/dom.js";
import { completed, picked, targetsOf } from "./drawing/picking.js";
import { drawLook, swatch } from "./drawing/pieces.js";
import { Tabletop } from "./drawing/tabletop.js";
import { counted, number, signed } from "./hints.js";

const WALKS = { ArrowUp: "North", ArrowRight: "East", ArrowDown: "South", ArrowLeft: "West" };
const MOST_STEPS_SHOWN = 200;

export class Screen {
  #lookingAt = null;
  #shown = null;

  constructor(sitting) {
    const { rules } = sitting.cargo;
    Object.assign(this, { sitting, rules, players: rules.players });
    this.tabletop = new Tabletop($("#view"), {
      onPick: (thing) => this.#pick(thing),
      onLook: (cell) => {
        this.#lookingAt = cell;
        this.draw();
      },
    });
    $("h1").textContent = rules.name;
    $("#restart").onclick = () => sitting.restart();
    $("#undo").onclick = () => sitting.undo();
    $("#ask").onclick = () => sitting.askHint();
    $("#solve").onclick = () => sitting.toggleSolving();
    $("#solve").hidden = !rules.isPuzzle;
    $("#seats").hidden = rules.isPuzzle;
    fill(
      $("#seats"),
      rules.players.map((_, player) => this.#seat(player)),
    );
    addEventListener("keydown", (event) => this.#takesKey(event) && event.preventDefault());
  }

  get #moves() {
    return this.sitting.mayMove ? this.sitting.position.moves : [];
  }

  #pick(thing) {
    const { move, picks } = picked(this.#moves, this.sitting.picks, thing);
    if (move) this.sitting.play(move);
    else this.sitting.pick(picks);
  }

  #takesKey({ key, target, ctrlKey, metaKey, altKey }) {
    const { sitting } = this;
    if (ctrlKey || metaKey || altKey || target.matches("select")) return false;
    const act = {
      u: () => sitting.undo(),
      h: () => sitting.askHint(),
      Escape: () => sitting.pick([]),
    }[key];
    const isWalking = this.#moves.every((move) => move.direction || !move.gestures.length);
    const step = isWalking && this.#moves.find(({ direction }) => direction === WALKS[key]);
    if (act) act();
    else if (step) sitting.play(step);
    else return isWalking ? key in WALKS : this.tabletop.board.moveFocus(key);
    return true;
  }

  #seat(player) {
    const { sitting, players } = this;
    const choices = [null, ...sitting.levels];
    const option = (level) =>
      h(
        "option",
        { selected: level === sitting.seats[player] },
        level ? `Computer: ${level.name}` : "Person",
      );
    const onchange = ({ target }) => sitting.seat(player, choices[target.selectedIndex]);
    return h(
      "label.seat",
      {},
      swatch(players, player),
      h("span.who", {}, players[player]),
      h("b.count"),
      h("select", { onchange, "aria-label": `Who plays ${players[player]}` }, choices.map(option)),
    );
  }

  draw() {
    const { sitting } = this;
    const { position, isCurtained, error } = sitting;
    fill($("#error"), error);
    if (!position) return;
    if (this.#shown !== position) [this.#shown, this.#lookingAt] = [position, null];
    Object.assign(document.body.dataset, { ply: position.plies, mayMove: sitting.mayMove });
    $("#undo").disabled = !sitting.mayUndo;
    $("#ask").disabled = !sitting.mayMove || sitting.isThinking;
    $("#solve").disabled = position.actor === null;
    $("#solve").textContent = sitting.isSolving ? "Stop" : "Solve";
    fill($("#status"), this.#status());
    this.#drawCurtain();
    if (isCurtained) return;
    this.#drawTable();
    this.#drawChoices();
    this.#drawHint();
    this.#drawNotes();
  }

  #drawCurtain() {
    const { sitting, players } = this;
    const name = players[sitting.game.actor];
    document.body.classList.toggle("curtained", sitting.isCurtained);
    fill(
      $("#curtain"),
      sitting.isCurtained &&
        sitting.people.includes(sitting.game.actor) && [
          h("p", {}, `Hand the screen to ${name}.`),
          h("button.primary", { onclick: () => sitting.liftCurtain() }, `I am ${name}`),
        ],
    );
  }

  #status() {
    const { game, position, isThinking, people } = this.sitting;
    const { actor, outcome, why, check } = position;
    const named = (player) => [swatch(this.players, player), ` ${this.players[player]}`];
    if (outcome) return [this.#result(outcome, named), why && h("small", {}, " ", why)];
    if (actor === null) return "This play is as long as the page can hold.";
    if (this.rules.isPuzzle)
      return isThinking && !this.sitting.isSolving
        ? "Thinking…"
        : `${counted(game.ply, "move")}${this.#cost()}`;
    const doing = isThinking
      ? " is thinking…"
      : people.length === 1 && people[0] === actor
        ? ", your move"
        : " to move";
    return [named(actor), doing, check !== null && h("small", {}, " Check.")];
  }

  #cost() {
    const { game } = this.sitting;
    if (!this.rules.hasCosts) return "";
    const total = game.line.reduce(
      (sum, move, ply) => sum + game.ask("cost", game.stateAt(ply), move),
      0,
    );
    return `, at a cost of ${number(total)}`;
  }

  #result(winners, named) {
    const [{ game }, { isPuzzle, hasPayoffs }] = [this.sitting, this.rules];
    if (isPuzzle)
      return winners.length
        ? `Solved in ${counted(game.ply, "move")}${this.#cost()}.`
        : "A dead end.";
    if (hasPayoffs) {
      const pays = (at) => signed(game.ask("payoff", game.state, game.record.ending, at));
      return [
        "Over:",
        this.players.map((_, at) => [at ? ", " : " ", named(at), ` ${pays(at)}`]),
        ".",
      ];
    }
    if (!winners.length) return this.players.length > 1 ? "A draw." : "Lost.";
    return [
      winners.map((at, place) => [place > 0 && " and ", named(at)]),
      winners.length > 1 ? " win." : " wins.",
    ];
  }

  #drawTable() {
    const { position, picks, hint, viewer, people, cargo } = this.sitting;
    const { board } = cargo.scenery;
    this.tabletop.draw({
      ...{ board, position, picks, viewer, players: this.players, lookingAt: this.#lookingAt },
      isFlipped: Boolean(board?.chequered) && people.length === 1 && people[0] === 1,
      targets: targetsOf(this.#moves, picks),
      advised: this.#moves.find((move) => move.number === hint?.move?.number),
    });
  }

  #drawChoices() {
    const { sitting } = this;
    const moves = completed(this.#moves, sitting.picks);
    // After clicks, only the words in which the moves differ are left to choose.
    const differing = ({ name }) =>
      name.split(" ").filter((word) => !moves.every((move) => move.name.split(" ").includes(word)));
    const button = (move) =>
      h(
        `button.${move.number === sitting.hint?.move?.number ? "primary" : ""}`,
        { "data-key": move.name, onclick: () => sitting.play(move) },
        sitting.picks.length > 0 &&
          move.arrival &&
          h("span.sample", {}, drawLook(this.players, move.arrival)),
        (sitting.picks.length > 0 && differing(move).join(" ")) || move.name,
      );
    fill($("#choices"), moves.map(button));
  }

  #drawHint() {
    const { hint } = this.sitting;
    const row = ({ source, points, change }) =>
      h(
        "li",
        {},
        h("code", {}, source),
        h("b", {}, signed(points)),
        h("small", {}, change ? `${signed(change)} from now` : ""),
      );
    fill(
      $("#hint"),
      hint && [
        hint.move &&
          h("button.primary", { onclick: () => this.sitting.play(hint.move) }, hint.move.name),
        h("p", {}, hint.verdict),
        hint.line.length > 0 && h("p.note", {}, `Expecting: ${hint.line.join(", ")}`),
        hint.sentences.length > 0 && h("ul", {}, hint.sentences.map(row)),
      ],
    );
  }

  #drawNotes() {
    const { game, position } = this.sitting;
    const { counts, table, history } = position;
    document.querySelectorAll(".seat .count").forEach((element, player) => {
      Object.assign(element, {
        title: counts?.of ?? "",
        textContent: counts ? number(counts.values[player]) : "",
      });
    });
    fill(
      $("#rows"),
      table.map(([name, text]) => [h("dt", {}, name), h("dd", {}, text)]),
    );
    const first = Math.max(0, history.length - MOST_STEPS_SHOWN);
    const step = (text, at) => {
      const mover = game.actorAt(first + at);
      return h("li", {}, mover >= 0 && [swatch(this.players, mover), " "], text);
    };
    fill($("#history"), history.slice(first).map(step)).scrollTop = 1e9;
  }
}
