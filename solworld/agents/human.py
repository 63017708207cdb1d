"""The agent that asks a person."""

import sys
from contextlib import suppress
from textwrap import fill
from typing import ClassVar, TypeAlias

from solworld.agents.base import Agent, Setup, Thought
from solworld.core.knowledge import Knowledge
from solworld.core.node import Node
from solworld.core.position import Position, View
from solworld.dsl.decoding import tidy
from solworld.dsl.diagnostics import InputError, SolError
from solworld.dsl.hints import fail, nearest
from solworld.interpreter.search.budget import Budget
from solworld.support.text import printable_lines

Here: TypeAlias = Node | Knowledge  # the second where there are secrets


class Resigned(SolError):
    """The person has quit, or input has ended."""


class Human(Agent):
    """A plain prompt. `solworld play` seats one with more commands."""

    commands: ClassVar[dict[str, str]] = {
        "moves": "list the legal moves",
        "board": "show the position again",
        "help": "show this list",
        "quit": "stop playing",
    }

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        if sys.stdin.isatty() and sys.stdout.isatty():
            with suppress(ImportError):
                import readline  # noqa: F401  (importing it gives `input` editing and history)

    def think(self, here: Here, budget: Budget) -> Thought:
        self.greet(here)
        while True:
            text = self._read(f"{here.world.players.objects[here.turn]}> ")
            try:
                move = self._answer(text, here, budget) if text else None
            except InputError as error:
                self.complain(error)
            else:
                if move is not None:
                    return Thought(move)

    def think_in_secret(self, view: Knowledge, budget: Budget) -> Thought:
        return self.think(view, budget)

    def say(self, text: str = "") -> None:
        print(printable_lines(text), flush=True)

    def complain(self, error: InputError) -> None:
        for found in error.diagnostics:
            hint = f"\n  hint: {found.hint}" if found.hint else ""
            print(printable_lines(f"error: {found.message}{hint}"), file=sys.stderr)

    def show(self, here: Here) -> None:
        self.say(public(here).picture)

    def greet(self, here: Here) -> None:
        self.show(here)

    def obey(self, command: str, argument: str, here: Here, budget: Budget) -> None:
        match command:
            case "moves":
                moves = ", ".join(move.replace(" ", "\0") for move in public(here).moves)
                self.say(fill(moves, 80, break_on_hyphens=False).replace("\0", " "))
            case "board":
                self.show(here)
            case "help":
                self.say(f"Type a move, such as `{public(here).moves[0]}`.")
                self.say("Letter case, spaces and the action's name may be left out. Or type:")
                for name, does in self.commands.items():
                    self.say(f"  {name:7}{does}")
            case "quit":
                raise Resigned("the player quit")

    def _read(self, prompt: str) -> str:
        try:
            text = input(prompt)
        except EOFError:
            self.say()
            raise Resigned("input ended before the play did") from None
        if not sys.stdin.isatty():
            self.say(text)  # a terminal would have echoed it
        return tidy(text).strip()

    def _answer(self, text: str, here: Here, budget: Budget) -> str | None:
        """A move, or None after a command. `/` marks a command that is also a move."""
        word, *rest = text.removeprefix("/").split(None, 1) or [""]
        word = {"?": "help", "exit": "quit"}.get(word.lower(), word.lower())
        if word in self.commands and not _is_a_move(text, here):
            self.obey(word, "".join(rest), here, budget)
            return None
        try:
            if isinstance(here, Knowledge):
                return here.read_move(text)
            return here.spell(here.read_move(text))
        except InputError as error:
            if command := nearest(word, self.commands) if word.isalpha() and not rest else None:
                fail(error.diagnostics[0].message, None, f"did you mean the command `{command}`?")
            raise


def public(here: Here) -> Position | View:
    return View(here) if isinstance(here, Knowledge) else Position(here)


def _is_a_move(text: str, here: Here) -> bool:
    """In full spelling, so that a world may name an action `save` or `board`."""
    words = text.casefold().split()
    return any(move.casefold().split() == words for move in public(here).moves)
