// Starts a search whenever its question changes, drops the one before, and makes agents' moves.

import { answers, channel } from "./api.js";
import { UNTHOUGHT, analyse, playForAgent, seatReturned } from "./play.js";
import { TURN, bestMove, isPuzzle, planStep, played, state, update, watchPlay } from "./store.js";
import { isAgentsTurn, isChanceDue, seesActor } from "./turns.js";

const LEAST_MOVE_MILLISECONDS = 350; // so that the eye can follow
const LEAST_LUCKY_MILLISECONDS = 800; // where dice or cards are to be read as well
const LEAST_STEP_MILLISECONDS = 200;
const SURE_STRATEGY = "astar";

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
  const { world, position, weights, seconds, depth, hints } = state;
  const isMoving = !isPuzzle() && isAgentsTurn();
  const agent = isMoving ? state.seats[position.turn] : state.analyst;
  const isHinted = hints && (isPuzzle() || (!position.outcome && !isChanceDue() && seesActor()));
  if (!hints || !seesActor()) update(UNTHOUGHT);
  const question = [position, weights, seconds, depth, agent, isMoving, isMoving || isHinted];
  if (!differ(question, thinkingOf)) return;
  thinkingOf = question;
  const signal = nextThought();
  if (!isMoving && !isHinted) return update({ isThinking: false, scores: null });
  const [started, from] = [performance.now(), played()];
  const least =
    world.hasChance && position.figures.length ? LEAST_LUCKY_MILLISECONDS : LEAST_MOVE_MILLISECONDS;
  let depths = [];
  update({ isThinking: true, scores: null });
  await listen("think", { moves: from, agent, isHint: !isMoving }, signal, (told) => {
    if (told.step) {
      const wait = least - (performance.now() - started);
      setTimeout(() => signal.aborted || playForAgent(told.step, position), wait);
    }
    if (!state.hints) return; // an agent's expected line holds the best reply to it
    if (told.scores) update({ scores: told.scores });
    if (!told.thought) return;
    const thought = { ...told.thought, position, from, spec: agent };
    depths = [...depths.filter((each) => each.depth < thought.depth), thought];
    update({ thought, depths });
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
    if (told.plan) takePlan({ ...told.plan, from, paid: position.cost ?? position.plies });
  });
  if (!signal.aborted) update({ progress: null });
}

/** A strategy that nobody chose, and that drops branches, gives way to one that does not. */
function takePlan(plan) {
  const isSolved = plan.status === "solved";
  if (!isSolved && plan.status !== "unsolvable" && plan.isInRounds && !state.isAnalystChosen) {
    update({ notice: `${plan.strategy} found no plan, so ${SURE_STRATEGY} is used.` });
    return analyse(SURE_STRATEGY, false);
  }
  const isWhole = isSolved && plan.from.length === state.opening.length;
  update({
    plan,
    progress: null,
    ...(isWhole && { wholePlan: plan }),
    ...(!isSolved && seatReturned()),
  });
}

function followPlan() {
  clearTimeout(timer);
  if (isPuzzle() && isAgentsTurn() && bestMove()) {
    timer = setTimeout(playForAgent, LEAST_STEP_MILLISECONDS, bestMove(), state.position);
  }
}

watchPlay(`${TURN} weights seconds depth analyst hints`, () => {
  think();
  plan();
});
watchPlay(`${TURN} plan`, followPlan);
