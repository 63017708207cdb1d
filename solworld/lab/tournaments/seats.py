"""An agent that passes each position to a file's function in another process."""

import os
import pickle
import subprocess
import sys
import threading
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from solworld.agents.base import Agent, Setup, Thought
from solworld.agents.scripts import Script
from solworld.agents.table import AgentLike, script_of
from solworld.core.knowledge import Knowledge
from solworld.core.node import Node
from solworld.core.position import Position, View, inside
from solworld.core.rules import Rules
from solworld.dsl.diagnostics import InputError
from solworld.interpreter.search.budget import Budget
from solworld.lab.entrants import Entrant, enter
from solworld.lab.tournaments.messages import Foul, Seating, without_rules

USUAL_SECONDS = 10.0
USUAL_MEMORY_MB = 1000

_SECONDS_TO_LEAVE = 2.0
# With `-P` and our own path, no file of the current folder stands in for a library.
_START = (
    "import sys; sys.path[:] = sys.argv[1:]\n"
    "from solworld.lab.tournaments.keeper import main; main()"
)


class Fouled(Exception):
    def __init__(self, foul: Foul) -> None:
        self.foul = foul
        self.node: Node | None = None  # the play so far


def entrants_for(position: Position, agents: Sequence[AgentLike]) -> list[Entrant]:
    """A file goes by its own name, or by its path where another file has that name."""
    scripts = [script_of(agent) for agent in agents]
    stems = Counter(Path(path).stem for path in {script.path for script in scripts if script})

    def seat(script: Script) -> Entrant:
        path = Path(script.path)
        name = (path.stem if stems[path.stem] == 1 else script.path) + script.suffix
        make = partial(Contestant, script, str(path.absolute().parent))
        return Entrant(Setup(name, name), make, position)

    pairs = zip(agents, scripts, strict=True)
    return [seat(script) if script else enter(position, agent) for agent, script in pairs]


def script_in(entrant: Entrant) -> Script | None:
    make = entrant.make
    return make.args[0] if isinstance(make, partial) and make.func is Contestant else None


class Contestant(Agent):
    """For one game. Its process starts at its first move, and a mistake raises `Fouled`."""

    def __init__(self, script: Script, folder: str, setup: Setup) -> None:
        super().__init__(setup)
        self._script, self._folder = script, folder
        self._keeper: _Keeper | None = None

    def choose(self, position: Position | View, budget: Budget | None = None) -> Thought:
        try:
            return super().choose(position, budget)
        except Fouled as fouled:
            fouled.node = inside(position) if isinstance(position, Position) else None
            raise

    def think(self, node: Node, budget: Budget) -> Thought:
        text = self._ask(Position(node), node.rules, budget)
        try:
            return Thought(node.spell(node.read_move(text)))
        except InputError as error:
            raise _illegal(error) from None

    def think_in_secret(self, view: Knowledge, budget: Budget) -> Thought:
        text = self._ask(View(view), view.rules, budget)
        try:
            return Thought(view.read_move(text))
        except InputError as error:
            raise _illegal(error) from None

    def _ask(self, shown: Position | View, rules: Rules, budget: Budget) -> str:
        if self._keeper is None:
            self._keeper = _idle.take(rules)
            seconds = USUAL_SECONDS if budget.seconds is None else budget.seconds
            memory = budget.memory_mb or USUAL_MEMORY_MB
            self._keeper.ask(Seating(self._script, self._folder, self.setup.seed, seconds, memory))
        return str(self._keeper.ask(without_rules(shown)))

    def close(self) -> None:
        if keeper := self._keeper:
            self._keeper = None
            if keeper.end_game():
                _idle.add(keeper)


def _illegal(error: InputError) -> Fouled:
    return Fouled(Foul("illegal", f"played no legal move: {error.diagnostics[0].message}"))


class _Keeper:
    """Our end of a process of `keeper`. That leaves by itself when this process dies."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self._is_busy = rules, False
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _START, *map(os.path.abspath, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONHASHSEED": "0"},  # so a set of moves has one order
            start_new_session=True,  # Ctrl-C is for the match
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._send(rules)

    def _send(self, request: object) -> None:
        assert self._process.stdin
        with suppress(OSError):  # a death is found when the answer is read
            pickle.dump(request, self._process.stdin)
            self._process.stdin.flush()

    def ask(self, request: object) -> Any:
        assert self._process.stdout
        self._is_busy = True
        self._send(request)
        try:
            answer = pickle.load(self._process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            raise Fouled(Foul("exit", "lost the process that kept its time")) from None
        self._is_busy = False
        if isinstance(answer, Foul):
            raise Fouled(answer)
        return answer

    def end_game(self) -> bool:
        """Whether it is fit for another."""
        if not self._is_busy:
            with suppress(Fouled):
                self.ask(None)
                return True
        self.close()
        return False

    def close(self) -> None:
        import psutil

        from solworld.lab.tournaments.keeper import end_descendants

        if self._is_busy and self._process.poll() is None:
            end_descendants(psutil.Process(self._process.pid))
        try:
            self._process.communicate(timeout=_SECONDS_TO_LEAVE)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.communicate()


class _Idle:
    """The keepers between games. A Dask worker plays on several threads."""

    def __init__(self) -> None:
        self._keepers: list[_Keeper] = []
        self._lock = threading.Lock()

    def take(self, rules: Rules) -> _Keeper:
        with self._lock:
            keeper = self._keepers.pop() if self._keepers else None
        if keeper and keeper.rules is not rules:  # of an earlier match
            keeper.close()
            return self.take(rules)
        return keeper or _Keeper(rules)

    def add(self, keeper: _Keeper) -> None:
        with self._lock:
            self._keepers.append(keeper)

    def dismiss(self) -> None:
        with self._lock:
            keepers, self._keepers = self._keepers, []
        for keeper in keepers:
            keeper.close()


_idle = _Idle()
dismiss_keepers = _idle.dismiss
