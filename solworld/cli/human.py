"""A person at `solworld play`, who can also ask for help, take moves back and save."""

import shlex
from collections.abc import Callable
from os.path import expanduser
from pathlib import Path
from typing import ClassVar

from solworld.agents.base import Setup
from solworld.agents.human import Here, Human
from solworld.cli import advice, output
from solworld.cli.board import show
from solworld.core.node import Node
from solworld.core.position import sight_of
from solworld.dsl.diagnostics import InputError, SolError
from solworld.dsl.hints import fail
from solworld.interpreter.search.budget import Budget


class TakenBack(SolError):
    """The person wants to go on from before their last move."""

    def __init__(self, plies: int) -> None:
        self.plies = plies


class Sitter(Human):
    commands: ClassVar[dict[str, str]] = {
        **{name: Human.commands[name] for name in ("moves", "board")},
        "hint": "ask the computer for a move",
        "why": "see how the heuristics judge the computer's choice here",
        "undo": "take back your last move, and the replies to it",
        "save": "write the play to a file: save FILE",
        **{name: Human.commands[name] for name in ("help", "quit")},
    }

    def __init__(self, setup: Setup, save: Callable[[Path], None]) -> None:
        super().__init__(setup)
        self._save = save

    def say(self, text: str = "") -> None:
        output.say(text)

    def complain(self, error: InputError) -> None:
        output.report(error)

    def show(self, here: Here) -> None:
        show(here if isinstance(here, Node) else sight_of(here))

    def greet(self, here: Here) -> None:
        """The play has shown the board already."""

    def obey(self, command: str, argument: str, here: Here, budget: Budget) -> None:
        match command:
            case "hint":
                advice.give_hint(here, budget, self.setup.seed)
            case "why":
                advice.give_reasons(here, budget, self.setup.seed)
            case "undo":
                raise TakenBack(_last_turn(here))
            case "save":
                path = _named_file(argument)
                self._save(path)
                self.say(f"Saved. Go on with: solworld play --resume {shlex.quote(str(path))}")
            case _:
                super().obey(command, argument, here, budget)


def _last_turn(here: Here) -> int:
    if isinstance(here, Node):
        actors = [node.actor for node in here.lineage()]
    else:
        actors = [step.actor for step in here.observations]
    turns = [plies for plies, actor in enumerate(actors[:-1]) if actor == here.turn]
    if not turns:
        fail("you have made no move to take back", None, "type a move, or `help`")
    return turns[-1]


def _named_file(argument: str) -> Path:
    name = argument.strip("\"'")
    if not name:
        fail("`save` needs a file's name", None, "as in `save game.txt`")
    return Path(expanduser(name))
