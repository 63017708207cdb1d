// The game's last position as one viewer has it, in the form that the tabletop draws.

import { offers } from "./offers.js";
import { painted } from "./painting.js";
import { Sight } from "./sights.js";
import { figuresOf, rowsOf } from "./things.js";

/** With secrets it is drawn from a world that the viewer only thinks possible, until play ends. */
export function positionOf(game, scenery, watcher) {
  const { ply, actor, outcome, rules } = game;
  const viewer = rules.hasSecrets && !outcome ? watcher : null;
  const imagined = viewer === null ? [] : game.imagine(viewer);
  const repetitions = game.call["hosting.repetitions"](game.record);
  const sight = new Sight(game, scenery, imagined[0] ?? game.state, viewer, repetitions);
  const [turn, history] = [game.call.turn(sight.state), game.history(viewer)];
  const drawn = painted(sight, ply > 0 && sight.of(game.stateAt(ply - 1)), turn);
  const mayAct = actor !== null && (viewer === null || viewer === actor);
  const possible = imagined.map((state) => sight.of(state, null));
  const check = checkedKing(sight, drawn, turn);
  return {
    ...{ ...drawn, plies: ply, turn, actor, outcome, history, check },
    decisive: outcome ? winningCells(sight, outcome) : [],
    figures: figuresOf(sight, history, possible),
    table: rowsOf(sight),
    counts: countsOf(sight),
    moves: mayAct ? offers(sight) : [],
    why: outcome && why(sight, turn, check !== null),
  };
}

function checkedKing({ game, scenery, state, viewer }, { looks, pieces }, turn) {
  if (!scenery.king || viewer !== null || !game.ask("threatened", state)) return null;
  const isKing = ({ player, title }) => player === turn && title.split(" ").includes(scenery.king);
  const cell = Object.keys(pieces).find((each) => isKing(looks[pieces[each]]));
  return cell === undefined ? null : Number(cell);
}

function winningCells(sight, winners) {
  const { winningCells, boards } = sight.scenery;
  const cells = Array.from({ length: boards[0]?.size ?? 0 }, (_, at) => at);
  return cells.filter((cell) =>
    winningCells.some((holds) => winners.some((player) => sight.tryReadout(holds, player, cell))),
  );
}

function countsOf(sight) {
  const { counts } = sight.scenery;
  if (!counts || (counts.isSecret && sight.viewer !== null)) return null;
  const values = sight.game.rules.players.map((_, at) => sight.tryReadout(counts.value, at));
  return values.includes(null) ? null : { of: counts.of, values };
}

function why(sight, turn, isCheck) {
  const { game, scenery } = sight;
  const isStuck = !game.movesIn(sight.state, 1).length;
  if (game.outcome.length) return isCheck && isStuck ? "Checkmate." : null;
  const reason = scenery.reasons.find(({ holds }) => sight.tryReadout(holds));
  return reason?.text ?? (isStuck ? `${game.rules.players[turn]} has no move.` : null);
}
