"""The agent that seats an outside chess engine."""

import re
import time
from collections.abc import Iterator, Mapping
from itertools import takewhile

from attrs import evolve

from solworld.agents.base import Agent, Setup, Thought
from solworld.agents.process import Process
from solworld.core.node import Node
from solworld.dsl.hints import fail, listing, quoted, suggest
from solworld.formats.chess.boards import fen_of
from solworld.formats.chess.fen import STANDARD_START
from solworld.formats.chess.men import chess_set
from solworld.formats.chess.notation import NULL_MOVE, from_uci, uci_960_of, uci_of
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.games.searcher import DEFAULT_SECONDS

PATIENCE_SECONDS = 20.0  # for an answer that should come at once

_POLL_SECONDS = 0.02
_MOST_MILLISECONDS = 2**31 - 1
_OPTION = re.compile(r"option\s+name\s+(.+?)\s+type\s+(\w+)(.*)")
_NUMBER = r"\s+(-?[0-9]{1,18})\b"


class UciAgent(Agent):
    """`command` names the program, and other keys are its options. Scores are in centipawns."""

    keys = None

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        if setup.heuristics is not None:
            fail("an outside engine cannot use `heuristics`", None, "remove that key")
        options = dict(setup.options)
        self._engine = Process(options.pop("command", "stockfish"))
        self._told: tuple[Node, str] | None = None  # the last position, and its command
        is_960 = ("ucichess960", "true") in {(_folded(k), v.lower()) for k, v in options.items()}
        self._spell = uci_960_of if is_960 else uci_of
        try:
            self._engine.send("uci")
            self._set_options(options, [*self._lines_up_to("uciok")])
            self._synchronise()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._engine.close()

    def think(self, node: Node, budget: Budget) -> Thought:
        chess_set(node.rules, "an outside engine")
        position = self._position_command(node)
        started = time.monotonic()
        seconds, go = _go_command(budget)
        self._engine.send(position, go)
        try:
            answer, info = self._await_move(node, budget, seconds)
        except BaseException:
            self._told = None  # so that any late answer is passed over
            self._engine.send("stop")
            raise
        move = from_uci(node, answer)
        if move is None:
            message = f"{self._engine.name} played {quoted(answer)}, which is not legal here"
            if answer in (NULL_MOVE, "(none)"):
                message = f"{self._engine.name} says that it has no move here"
            hint = f"the position is {fen_of(node)}; a variant needs an engine that knows its rules"
            fail(message, None, hint)
        thought, spelled = _thought(node, info), node.spell(move)
        if thought is None or thought.move != spelled:  # a weakened engine plays another move
            depth, nodes = _number("depth", info), _number("nodes", info)
            thought = Thought(spelled, depth, nodes=nodes, line=(spelled,))
        return evolve(thought, seconds=time.monotonic() - started)

    def _position_command(self, node: Node) -> str:
        lineage = node.lineage()
        known, command = self._told or (None, "")
        if known is None or known.plies > node.plies or lineage[known.plies] is not known:
            self._engine.send("ucinewgame")
            self._synchronise()
            known, fen = lineage[0], fen_of(lineage[0])
            command = f"position {'startpos' if fen == STANDARD_START else f'fen {fen}'} moves"
        for before, after in zip(lineage[known.plies :], lineage[known.plies + 1 :], strict=False):
            command += f" {self._spell(before, after.move)}"
        self._told = node, command
        return command.removesuffix(" moves")

    def _await_move(self, node: Node, budget: Budget, seconds: float | None) -> tuple[str, str]:
        """The move, and the last `info` line that had a best line."""
        info, is_stopped = "", False
        due = None if seconds is None else time.monotonic() + seconds
        while True:
            # Whatever follows `string` is free text.
            words = [
                *takewhile("string".__ne__, (self._engine.receive(_POLL_SECONDS) or "").split())
            ]
            line = " ".join(words)
            if words[:1] == ["bestmove"]:
                return " ".join(words[1:2]), info
            if words[:1] == ["info"] and "pv" in words and _number("multipv", line) in (None, 1):
                info = line
                if self.setup.progress and (thought := _thought(node, info)):
                    self.setup.progress(thought)
            if not is_stopped and budget.cancel is not None and budget.cancel.is_set():
                due = time.monotonic()
            if due is not None and time.monotonic() >= due:
                if not is_stopped:
                    self._engine.send("stop")
                    is_stopped = True
                if time.monotonic() > due + PATIENCE_SECONDS:
                    message = f"{self._engine.name} gave no move when its time was up"
                    fail(message, None, "check that it plays in another chess program")

    def _synchronise(self) -> None:
        self._engine.send("isready")
        for _ in self._lines_up_to("readyok"):
            pass

    def _lines_up_to(self, answer: str) -> Iterator[str]:
        """Only lines that declare options are worth keeping."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while (line := self._engine.receive(_POLL_SECONDS)) != answer:
            if time.monotonic() > deadline:
                message = f"{self._engine.name} did not say `{answer}` in {PATIENCE_SECONDS:g} s"
                fail(message, None, "name an engine that speaks UCI; XBoard's protocol will not do")
            if line and line.startswith("option"):
                yield line

    def _set_options(self, options: Mapping[str, str], lines: list[str]) -> None:
        declared = {_folded(found[1]): found for found in map(_OPTION.fullmatch, lines) if found}
        for key, value in options.items():
            if _folded(key) not in declared:
                names = [found[1] for found in declared.values()]
                hint = suggest(key, names, f"its options are {listing(names)}")
                fail(f"{self._engine.name} has no option {quoted(key)}", None, hint)
            name, sort, details = declared[_folded(key)].groups()
            setting = f" value {_checked_value(name, sort, details, value)}" * (sort != "button")
            self._engine.send(f"setoption name {name}{setting}")


def _folded(name: str) -> str:
    """`skill-level` names `Skill Level`, and needs no quotes in a shell."""
    return re.sub(r"[\s_-]", "", name).lower()


def _checked_value(name: str, sort: str, details: str, value: str) -> str:
    """Engines pass over a bad value in silence."""
    hint = None if value.isprintable() else "give it on one line"
    least, most = _number("min", details), _number("max", details)
    if sort == "spin" and least is not None and most is not None:
        if not (re.fullmatch("-?[0-9]{1,18}", value) and least <= int(value) <= most):
            hint = f"give a whole number from {least} to {most}"
    elif sort in ("check", "combo"):
        choices = ["true", "false"] if sort == "check" else re.split(r"\s+var\s+", details)[1:]
        spelled = {choice.lower(): choice for choice in choices}
        if value.lower() in spelled:
            return spelled[value.lower()]
        hint = suggest(value, choices, f"give {listing(choices, 'or')}")
    if hint:
        fail(f"the option {quoted(name)} cannot be {quoted(value)}", None, hint)
    return value


def _go_command(budget: Budget) -> tuple[float | None, str]:
    """Also the seconds that it allows. To an engine, a limit of 0 means none."""
    depths = [depth for depth in (budget.depth, budget.max_time_ahead) if depth is not None]
    seconds = budget.seconds
    if seconds is None and budget.nodes is None and not depths:
        seconds = DEFAULT_SECONDS
    limits = {
        "depth": min(depths, default=None),
        "nodes": budget.nodes,
        "movetime": None if seconds is None else round(min(1000 * seconds, _MOST_MILLISECONDS)),
    }
    words = [f"{key} {max(1, limit)}" for key, limit in limits.items() if limit is not None]
    return seconds, " ".join(["go", *words])


def _number(key: str, line: str) -> int | None:
    found = re.search(rf"\b{key}{_NUMBER}", line)
    return int(found[1]) if found else None


def _thought(node: Node, info: str) -> Thought | None:
    """What an `info` line says. Its best line is followed as far as it is legal."""
    line: list[str] = []
    for text in info.partition(" pv ")[2].split():
        move = from_uci(node, text)
        if move is None or node.outcome is not None:
            break
        line.append(node.spell(move))
        node = node.child(move)
    if not line:
        return None
    depth, nodes, mate = (_number(key, info) for key in ("depth", "nodes", "mate"))
    thought = Thought(line[0], depth, _number("cp", info), nodes=nodes, line=tuple(line))
    if mate:
        result, plies = ("win", 2 * mate - 1) if mate > 0 else ("loss", -2 * mate)
        return evolve(thought, result=result, plies=plies)
    return thought
