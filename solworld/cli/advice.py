"""What the computer says of its thinking, and its help to a person who plays."""

from collections.abc import Callable
from contextlib import closing

from attrs import evolve

from solworld.agents.base import Agent, Thought
from solworld.agents.human import Here, public
from solworld.agents.table import DEFAULT_AGENT, make_agent
from solworld.cli import output
from solworld.core.node import Node, imagine
from solworld.core.position import Position
from solworld.dsl.hints import counted
from solworld.interpreter.search.budget import Budget
from solworld.support.text import plain_number

_SECONDS_FOR_A_PLAN = 5.0  # unless a flag bounds it: someone is waiting at the prompt


def thought_text(thought: Thought) -> str:
    """As in `depth 6, score 12`. Empty for an agent that knows neither."""
    parts = [f"depth {thought.depth}"] if thought.depth else []
    if thought.result == "draw":
        parts.append("draws")
    elif thought.result:
        verb = "wins" if thought.result == "win" else "loses"
        parts.append(f"{verb} in {thought.plies}" if thought.plies else verb)
    elif thought.value is not None and thought.score is None:
        parts.append(f"value {plain_number(round(thought.value, 3))}")
    elif thought.score is not None:
        parts.append(f"score {plain_number(round(thought.score, 3))}")
    return ", ".join(parts)


def thinking_text(thought: Thought) -> str:
    return f"thinking: {thought_text(thought)}: {', '.join(thought.line or (thought.move,))}"


def give_hint(here: Here, budget: Budget, seed: int | None) -> None:
    if isinstance(here, Node) and here.world.traits.is_puzzle:
        if moves := _plan(here, budget):
            output.say(f"Try {moves[0]}  (a plan of {counted(len(moves), 'move')})")
        return
    with output.status_line() as draw, closing(_adviser(seed, draw)) as agent:
        thought = agent.choose(public(here), budget)
    facts = thought_text(thought)
    output.say(f"Try {thought.move}" + (facts and f"  ({facts})"))


def give_reasons(here: Here, budget: Budget, seed: int | None) -> None:
    from solworld.analysis.games.explaining import explain
    from solworld.cli.explanation import show_best

    # An explanation rests on the mover's view, which every world that they think possible gives.
    node = here if isinstance(here, Node) else imagine(here, 0)
    if node.world.traits.is_puzzle:
        _show_estimates(node)
        if moves := _plan(node, budget):
            output.say(f"A plan from here: {', '.join(moves)}")
        return
    with output.status_line() as draw, closing(_adviser(seed, draw)) as agent:
        found = explain(Position(node), agent, budget)
    show_best(node, found)


def _adviser(seed: int | None, draw: Callable[[str], None]) -> Agent:
    return make_agent(DEFAULT_AGENT, seed, lambda thought: draw(thinking_text(thought)))


def _plan(node: Node, budget: Budget) -> tuple[str, ...]:
    """If it finds none, it says so."""
    from solworld.analysis.puzzles.plans import solve_puzzle

    if budget.seconds is None and budget.nodes is None:
        budget = evolve(budget, seconds=_SECONDS_FOR_A_PLAN)
    plan = solve_puzzle(Position(node), "astar", budget)
    if plan.status == "unsolvable":
        output.say("No plan reaches the goal from here." + " Try `undo`." * bool(node.parent))
    elif plan.status != "solved":
        output.say("No plan was found within the budget.")
    return plan.moves


def _show_estimates(node: Node) -> None:
    """The heuristics' guess at the cost still to pay, after each move."""
    rows = []
    for move in node.moves:
        child = node.child(move)
        with child.locating_faults():
            estimate = plain_number(round(max(0.0, -child.machine.score(child.packed, 0)), 3))
        ending = estimate if child.outcome is None else "goal" if child.outcome else "dead end"
        cost = plain_number(node.machine.cost(node.packed, move))
        rows.append([f"  {node.spell(move)}", cost, ending])
    output.say_table(["  move", "cost", "estimate after it"], rows, align="lrr")
