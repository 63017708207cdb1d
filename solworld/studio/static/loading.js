// Asks whether the world has been saved, and carries play over into the new one.

import { answer } from "./api.js";
import { counted } from "./format.js";
import { kept, playKey } from "./keeping.js";
import { UNTHOUGHT, inTurn, shelved, withLuck } from "./play.js";
import { HUMAN, state, update } from "./store.js";
import { rightfulViewer } from "./turns.js";

const POLL_MILLISECONDS = 300;
const GAME_SECONDS = 1;
const PUZZLE_SECONDS = 10;

export async function keepLoading() {
  for (;;) {
    // A page in view has the server wait for a save. Others must not hold the few connections.
    const waits = !document.hidden;
    const news = await answer("world", { revision: state.revision, waits });
    update({ isOffline: Boolean(news.stale) });
    if (news.revision) await inTurn(() => take(news));
    else if (news.problems) update({ problems: news.problems });
    const hasWaited = waits && !news.stale && !news.problems;
    if (hasWaited && (news.revision ?? state.revision) === state.revision) continue;
    await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
  }
}

async function take({ revision, version, world, faults, sources }) {
  if (!world) return update({ revision, faults, sources });
  const settings = settingsFor(world, version);
  const play = await seated(world, version, settings, playFor(world));
  if (!play) return; // saved again already
  const { table, line, deal, heldCursor } = play;
  const cursor = heldCursor ?? play.cursor;
  const details = { version, table, moves: line, cursor, deal, draws: !play.isReviewing };
  const position = await answer("position", details);
  if (position.problems) update({ problems: position.problems });
  if (!position.steps) return;
  const lost = Math.max(0, cursor - position.plies);
  update({
    ...{ ...settings, ...play, ...UNTHOUGHT },
    ...{ revision, version, world, faults, sources, position },
    ...{ picks: [], preview: null, plan: null, wholePlan: null },
    line: withLuck(line, position),
    cursor: position.plies,
    heldCursor: lost ? cursor : null,
    isReviewing: lost > 0 || (play.isReviewing && position.plies < line.length),
    problems: position.fault ?? [],
    notice: lost ? `The new rules took back ${counted(lost, "move")}.` : null,
  });
}

/** Of the same game, at whatever level. */
const isLike = (key, world) => key && playKey({ ...world, level: JSON.parse(key)[2] }) === key;

function settingsFor(world, version) {
  if (
    state.world &&
    isLike(playKey(state.world), world) &&
    state.world.isPuzzle === world.isPuzzle
  ) {
    return { ...kept.settings, ...carriedOver(world) };
  }
  if (state.world || kept.run !== world.run || !isLike(kept.key, world)) return defaults(world);
  const weights = kept.version === version && { weights: kept.weights };
  return { ...defaults(world), ...kept.settings, ...weights };
}

/** A studio that was started afresh opens as its flags say, with the last play among the earlier. */
function playFor(world) {
  const { opening } = world;
  const fresh = { opening, line: opening, cursor: opening.length, heldCursor: null, deal: 0 };
  const { run, ...old } = kept.plays[playKey(world)] ?? {};
  if (run && (state.world || run === world.run)) return { ...old, opening };
  return { ...fresh, isReviewing: false, earlier: run ? shelved(old, opening) : [] };
}

/** Where there are secrets, the server keeps the steps, and the page has tokens for them. */
async function seated(world, version, { seats, table, viewer }, play) {
  if (!world.hasSecrets && !table) return { ...play, table: null, viewer: null };
  viewer ??= rightfulViewer(seats, world.firstToAct, null);
  const told = await answer("sit", { version, table, viewer, moves: play.line });
  if (!told.line) return null;
  const isCarried = told.line.length === play.line.length && play.line.length > 0;
  const fresh = !isCarried && { cursor: told.line.length, heldCursor: null, isReviewing: false };
  return { ...play, ...told, ...fresh, earlier: told.table === table ? play.earlier : [] };
}

function defaults(world) {
  const { players, seats, isPuzzle } = world;
  const given = players.map((name) => (Object.hasOwn(seats, name) ? seats[name] : null));
  const free = given[world.firstToAct] === null ? world.firstToAct : given.indexOf(null);
  const person = given.includes(HUMAN) ? -1 : free;
  const search = searchDefaults(world);
  const isAnalystChosen = isPuzzle && ![null, HUMAN].includes(given[0]);
  return {
    ...search,
    ...{ isAnalystChosen, lentSeat: null, isPaused: false, table: null, viewer: null },
    analyst: isAnalystChosen ? given[0] : search.analyst,
    seats: given.map((seat, at) => seat ?? (at === person ? HUMAN : world.agents[0])),
    weights: world.heuristics.map((heuristic) => heuristic.weight),
    treeDepth: isPuzzle ? Math.min(world.budget.max_time_ahead ?? 3, 6) : world.hasSecrets ? 1 : 2,
    tab: isPuzzle ? "plan" : "moves",
  };
}

function searchDefaults({ isPuzzle, budget, strategy, agents }) {
  if (isPuzzle) {
    const depth = budget.max_time_ahead;
    const analyst = strategy ?? (depth ? "prune" : "astar");
    return { analyst, depth, seconds: budget.seconds ?? PUZZLE_SECONDS };
  }
  const depth = budget.depth ?? budget.max_time_ahead;
  const isBounded = depth !== null || budget.nodes !== null;
  return {
    analyst: agents[0],
    depth,
    seconds: budget.seconds ?? (isBounded ? null : GAME_SECONDS),
  };
}

/** What was set on the page stays, unless the file's own word for it has changed. */
function carriedOver(world) {
  const sentence = ({ before, weight, after }) => `${before} ${weight} ${after}`;
  const former = state.world.heuristics.map(sentence);
  const weights = world.heuristics.map((heuristic) => {
    const at = former.indexOf(sentence(heuristic));
    former[at] = null;
    return state.weights[at] ?? heuristic.weight;
  });
  const old = searchDefaults(state.world);
  const options = Object.entries(searchDefaults(world)).filter(
    ([key, value]) => old[key] !== value,
  );
  return { weights, ...Object.fromEntries(options) };
}
