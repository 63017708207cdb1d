// Starts a search whenever its question changes, drops the one before, and makes agents' moves.

import { answers, channel } from "./api.js";
import { isAgentsTurn, play } from "./play.js";
import { TURN, bestMove, isPuzzle, planStep, played, state, update, watchPlay } from "./store.js";

const LEAST_MOVE_MILLISECONDS = 350; // so that the eye can follow
const LEAST_STEP_MILLISECONDS = 200;

const nextThought = channel();
const nextPlan = channel();
let thinkingOf = [];
let planningOf = [];
let timer;

const differ = (one, other) => one.some((value, at) => value !== other[at]);

async function listen(ask, details, signal, hear) {
  try {
    for await (const told of answers(ask, details, signal)) {
      if (told.problems)
        update({ problems: told.problems, isPaused: state.isPaused || isAgentsTurn() });
      else hear(told);
    }
  } catch (error) {
    if (!signal.aborted && !(error instanceof TypeError)) throw error; // else the server has gone
  }
}

async function think() {
  const { position, weights, seconds, depth } = state;
  const isMoving = !isPuzzle() && isAgentsTurn();
  const agent = isMoving ? state.seats[position.turn] : state.analyst;
  const isWanted = isPuzzle() || (!position.outcome && (isMoving || state.hints));
  const question = [position, weights, seconds, depth, agent, isMoving, isWanted];
  if (!differ(question, thinkingOf)) return;
  thinkingOf = question;
  const signal = nextThought();
  if (!isWanted) return update({ isThinking: false, scores: null });
  const started = performance.now();
  let depths = [];
  update({ isThinking: true });
  await listen("think", { moves: played(), agent, scores: !isMoving }, signal, (told) => {
    if (told.scores) update({ scores: told.scores });
    if (!told.thought) return;
    const thought = { ...told.thought, position, agent, from: played() };
    depths = [...depths.filter((each) => each.depth !== thought.depth), thought];
    update({ thought, depths });
    if (told.chosen && isMoving) {
      const wait = LEAST_MOVE_MILLISECONDS - (performance.now() - started);
      setTimeout(() => signal.aborted || play(thought.move), wait);
    }
  });
  if (!signal.aborted) update({ isThinking: false });
}

/** A plan is kept for as long as play follows it. */
async function plan() {
  const { world, weights, seconds, depth, analyst, position } = state;
  const isWanted = isPuzzle() && (state.hints || isAgentsTurn());
  const question = [world, weights, seconds, depth, analyst, isWanted];
  const isAnswered = state.plan ? planStep() !== null : planningOf.at(-1) === position;
  if (isAnswered && !differ(question, planningOf)) return;
  planningOf = [...question, position];
  const signal = nextPlan();
  if (!isWanted || position.outcome) return update({ plan: null, progress: null });
  const from = played();
  update({ plan: null, progress: { expanded: 0, seconds: 0, reached: null } });
  await listen("plan", { moves: from, agent: analyst }, signal, (told) => {
    if (told.progress) update({ progress: told.progress });
    if (told.plan) update({ plan: { ...told.plan, from }, progress: null });
  });
  if (!signal.aborted) update({ progress: null });
}

function followPlan() {
  clearTimeout(timer);
  if (isPuzzle() && isAgentsTurn() && bestMove()) {
    timer = setTimeout(play, LEAST_STEP_MILLISECONDS, bestMove());
  }
}

watchPlay(`${TURN} weights seconds depth analyst hints`, () => {
  think();
  plan();
});
watchPlay(`${TURN} plan`, followPlan);
