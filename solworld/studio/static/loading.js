// Asks whether the world has been saved, and carries play over into the new one.

import { answer } from "./api.js";
import { counted } from "./format.js";
import { inTurn } from "./play.js";
import { HUMAN, state, update, watchPlay } from "./store.js";

const POLL_MILLISECONDS = 300;
const GAME_SECONDS = 1;
const PUZZLE_SECONDS = 10;
const KEPT = ["line", "cursor", "seats", "weights", "analyst", "seconds", "depth", "hints", "heat"];

export async function keepLoading() {
  for (;;) {
    const news = await answer("world", { revision: state.revision });
    update({ isOffline: Boolean(news.stale) });
    if (news.revision) await inTurn(() => take(news));
    else if (news.problems) update({ problems: news.problems });
    await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
  }
}

async function take({ revision, version, world, faults, sources }) {
  if (!world) return update({ revision, faults, sources });
  const isSame =
    state.world?.name === world.name && `${state.world.players}` === `${world.players}`;
  const settings = isSame ? carriedOver(world) : { ...defaults(world), ...remembered(version) };
  const wanted = settings.line.slice(0, settings.cursor);
  let position = await answer("position", { version, moves: wanted });
  const problems = position.problems ?? [];
  if (position.problems) position = await answer("position", { version, moves: [] });
  if (position.stale || position.problems) return; // saved again already
  const lost = wanted.length - position.plies;
  update({
    ...settings,
    revision,
    version,
    world,
    faults,
    sources,
    position,
    problems,
    line: lost ? wanted.slice(0, position.plies) : settings.line,
    cursor: position.plies,
    notice: lost ? `The new rules took back ${counted(lost, "move")}.` : null,
    picks: [],
    preview: null,
    thought: null,
    scores: null,
    plan: null,
    depths: [],
  });
}

function defaults(world) {
  const { players, opening, seats } = world;
  const isPuzzle = players.length === 1;
  const given = players.map((name) => (Object.hasOwn(seats, name) ? seats[name] : null));
  const free = given[world.firstToAct] === null ? world.firstToAct : given.indexOf(null);
  const person = given.includes(HUMAN) ? -1 : free;
  const search = searchDefaults(world);
  return {
    ...search,
    analyst: isPuzzle && given[0] && given[0] !== HUMAN ? given[0] : search.analyst,
    line: opening,
    cursor: opening.length,
    seats: given.map((seat, at) => seat ?? (at === person ? HUMAN : world.agents[0])),
    weights: world.heuristics.map((heuristic) => heuristic.weight),
    treeDepth: isPuzzle ? Math.min(world.budget.max_time_ahead ?? 3, 6) : 2,
    tab: isPuzzle ? "plan" : "moves",
  };
}

function searchDefaults({ players, budget, strategy, agents }) {
  if (players.length === 1) {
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
  return { line: state.line, cursor: state.cursor, weights, ...Object.fromEntries(options) };
}

// Play outlives a reloading of the tab, where the browser allows storage.

function remembered(version) {
  try {
    const kept = JSON.parse(sessionStorage.getItem("play"));
    return kept?.version === version ? kept : {};
  } catch {
    return {};
  }
}

watchPlay(KEPT.join(" "), () => {
  const kept = Object.fromEntries(["version", ...KEPT].map((key) => [key, state[key]]));
  try {
    sessionStorage.setItem("play", JSON.stringify(kept));
  } catch {
    // then it is only lost with the tab
  }
});
