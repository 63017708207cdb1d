"""Runs the positions of an EPD file, and judges each by its own operations."""

import re
from collections.abc import Mapping
from typing import Literal, TypeAlias

from attrs import evolve, frozen

from solworld.agents.base import Agent
from solworld.analysis.counting import MAX_DEPTH, count
from solworld.core.node import Node
from solworld.core.position import Position
from solworld.dsl.hints import fail, quoted
from solworld.formats.chess.epd import Entry, whole_operand
from solworld.formats.chess.notation import read_san, san_of
from solworld.interpreter.search.budget import Budget

Status: TypeAlias = Literal["passed", "failed", "limit", "unjudged", "error"]


@frozen
class Verdict:
    level: int
    id: str | None
    status: Status
    expected: str
    found: str


@frozen
class Problem:
    """An entry, read and checked."""

    level: int
    name: str | None
    node: Node
    best_moves: tuple[int, ...]
    bad_moves: tuple[int, ...]
    mate: int | None  # in so many of the mover's moves
    counts: Mapping[int, int]  # by depth

    @property
    def asks_for_a_move(self) -> bool:
        return bool(self.best_moves or self.bad_moves or self.mate)


def problem_of(level: int, entry: Entry, start: Node) -> Problem:
    node, operations = entry.node_in(start), dict(entry.operations)
    mate = whole_operand(operations["dm"], 3) if "dm" in operations else None
    opcode, *operands = operations.get("bm") or [entry.fen]
    if mates := [word for word in operands if re.fullmatch("[#M]-?[0-9]+", word.text)]:
        if not re.fullmatch("[#M][1-9][0-9]{0,2}", mates[0].text):
            hint = "`bm #2` asks the side to move for a mate in 2"
            fail(f"{quoted(mates[0].text)} is not a mate for the mover", mates[0], hint)
        mate = int(mates[0].text[1:])
        operations["bm"] = [opcode, *(word for word in operands if word not in mates)]
        if len(operations["bm"]) == 1:
            del operations["bm"]

    def moves(opcode: str) -> tuple[int, ...]:
        if len(operations.get(opcode, ())) == 1:
            fail(f"`{opcode}` has no move", operations[opcode][0], f"write `{opcode} Nf3;`")
        return tuple(read_san(node, word.text, word) for word in operations.get(opcode, ())[1:])

    counts = {
        int(opcode[1:]): whole_operand(words, 30)
        for opcode, words in operations.items()
        if re.fullmatch("[Dd][1-9][0-9]{0,2}", opcode)
    }
    return Problem(level, entry.name, node, moves("bm"), moves("am"), mate, counts)


def judge(problem: Problem, agent: Agent, budget: Budget, bounds: Budget) -> Verdict:
    """`bounds` are the user's own, for counting; `budget` has the world's options under them."""
    if not problem.counts:
        return _judge_move(problem, agent, budget)
    counted = _judge_counts(problem, bounds)
    if problem.asks_for_a_move and counted.status in ("passed", "unjudged"):
        return _judge_move(problem, agent, budget)
    return counted


def _judge_counts(problem: Problem, bounds: Budget) -> Verdict:
    """Perft ignores draws."""
    deepest = MAX_DEPTH if bounds.depth is None else bounds.depth
    depths = sorted(depth for depth in problem.counts if depth <= deepest)
    verdict = Verdict(problem.level, problem.name, "unjudged", "", "")
    if not depths:
        return verdict
    found = count(
        Position(problem.node),
        depths[-1],
        ignore_draws=True,
        time=bounds.seconds,
        nodes=bounds.nodes,
        memory=bounds.memory_mb,
    )
    counts = [*found.counts, *[None if found.limit else 0] * depths[-1]]
    for depth in depths:
        expected, actual = problem.counts[depth], counts[depth - 1]
        verdict = evolve(verdict, expected=f"D{depth} {expected}", found=f"D{depth} {actual}")
        if actual is None:
            return evolve(verdict, status="limit", found=f"stopped by --{found.limit}")
        if actual != expected:
            return evolve(verdict, status="failed")
    return evolve(verdict, status="passed")


def _judge_move(problem: Problem, agent: Agent, budget: Budget) -> Verdict:
    node = problem.node
    wishes = [
        " ".join([opcode, *(san_of(node, move) for move in moves)])
        for opcode, moves in [("bm", problem.best_moves), ("am", problem.bad_moves)]
        if moves
    ]
    expected = "; ".join(wishes + ([f"dm {problem.mate}"] if problem.mate else []))
    is_right, found = False, "play is over"
    if node.outcome is None:
        thought = agent.choose(Position(node), budget)
        move = node.read_move(thought.move)
        mate = (thought.plies + 1) // 2 if thought.result == "win" and thought.plies else None
        found = san_of(node, move) + (f", mate in {mate}" if mate else "")
        is_right = (
            move in (problem.best_moves or [move])
            and move not in problem.bad_moves
            and (not problem.mate or (mate is not None and mate <= problem.mate))
        )
    status: Status = "passed" if is_right else "failed"
    return Verdict(problem.level, problem.name, status if expected else "unjudged", expected, found)
