"""The agent that asks a person."""

import shlex
import sys
from collections.abc import Callable
from contextlib import suppress
from os.path import expanduser
from pathlib import Path
from textwrap import fill

from solworld.agents.base import Agent, Setup, Thought
from solworld.cli import advice, output
from solworld.cli.board import show_position
from solworld.core.node import Node
from solworld.core.position import Position
from solworld.dsl.decoding import tidy
from solworld.dsl.diagnostics import InputError, SolError
from solworld.dsl.hints import fail, nearest
from solworld.interpreter.search.budget import Budget

_COMMANDS = {
    "moves": "list the legal moves",
    "board": "show the position again",
    "hint": "ask the computer for a move",
    "why": "see how the heuristics judge the computer's choice here",
    "undo": "take back your last move, and the replies to it",
    "save": "write the play to a file: save FILE",
    "help": "show this list",
    "quit": "stop playing",
}


class Resigned(SolError):
    """The person has quit, or input has ended."""


class TakenBack(SolError):
    """The person wants to go on from an earlier position."""

    def __init__(self, node: Node) -> None:
        self.node = node


class Human(Agent):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        # Set by a game that can be saved and taken back.
        self.save: Callable[[Path], None] | None = None
        if sys.stdin.isatty() and output.is_terminal():
            with suppress(ImportError):
                import readline  # noqa: F401  (importing it gives `input` editing and history)

    def think(self, node: Node, budget: Budget) -> Thought:
        if self.save is None:  # `solworld play` draws the board itself
            show_position(Position(node))
        while True:
            text = self._read(f"{node.world.players.objects[node.turn]}> ")
            try:
                move = self._answer(text, node, budget) if text else None
            except InputError as error:
                output.report(error)
            else:
                if move is not None:
                    return Thought(move)

    def _read(self, prompt: str) -> str:
        try:
            text = input(prompt)
        except EOFError:
            output.say()
            raise Resigned("input ended before the play did") from None
        if not sys.stdin.isatty():
            output.say(text)  # a terminal would have echoed it
        return tidy(text).strip()

    def _answer(self, text: str, node: Node, budget: Budget) -> str | None:
        """A move, or None after a command. `/` marks a command that is also a move."""
        word, *rest = text.removeprefix("/").split(None, 1) or [""]
        word = {"?": "help", "exit": "quit"}.get(word.lower(), word.lower())
        if word in _COMMANDS and not _is_a_move(text, node):
            self._obey(word, "".join(rest), node, budget)
            return None
        try:
            return node.spell(node.read_move(text))
        except InputError as error:
            if command := nearest(word, _COMMANDS) if word.isalpha() and not rest else None:
                fail(error.diagnostics[0].message, None, f"did you mean the command `{command}`?")
            raise

    def _obey(self, command: str, argument: str, node: Node, budget: Budget) -> None:
        match command:
            case "moves":
                moves = ", ".join(node.spell(move).replace(" ", "\0") for move in node.moves)
                output.say(fill(moves, 80, break_on_hyphens=False).replace("\0", " "))
            case "board":
                show_position(Position(node))
            case "hint":
                advice.give_hint(node, budget, self.setup.seed)
            case "why":
                advice.give_reasons(node, budget, self.setup.seed)
            case "undo" if self.save:
                raise TakenBack(_last_turn(node))
            case "save" if self.save:
                path = _named_file(argument)
                self.save(path)
                output.say(f"Saved. Go on with: solworld play --resume {shlex.quote(str(path))}")
            case "help":
                output.say(f"Type a move, such as `{node.spell(node.moves[0])}`.")
                output.say("Letter case, spaces and the action's name may be left out. Or type:")
                output.say_table(None, [(f"  {name}", does) for name, does in _COMMANDS.items()])
            case "quit":
                raise Resigned("the player quit")
            case _:
                fail(f"`{command}` works only in `solworld play`", None, "type a move")


def _is_a_move(text: str, node: Node) -> bool:
    """In full spelling, so that a world may name an action `save` or `board`."""
    words = text.casefold().split()
    return any(node.spell(move).casefold().split() == words for move in node.moves)


def _last_turn(node: Node) -> Node:
    earlier = node.parent
    while earlier and earlier.turn != node.turn:
        earlier = earlier.parent
    if earlier is None:
        fail("you have made no move to take back", None, "type a move, or `help`")
    return earlier


def _named_file(argument: str) -> Path:
    name = argument.strip("\"'")
    if not name:
        fail("`save` needs a file's name", None, "as in `save game.txt`")
    return Path(expanduser(name))
