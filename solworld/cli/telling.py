"""What the people at the screen are told of a play, which is never more than they may know."""

import sys
from collections.abc import Sequence

from solworld.agents.base import Thought
from solworld.agents.human import Resigned
from solworld.cli import output
from solworld.cli.advice import thought_text
from solworld.cli.board import show
from solworld.core.node import Node
from solworld.core.position import sight_of
from solworld.dsl.hints import counted
from solworld.support.text import joined, plain_number

_CLEAR_SCREEN_AND_SCROLLBACK = "\x1b[H\x1b[2J\x1b[3J"


class Teller:
    """In a world with secrets it speaks to one of the `people` at a time; else to everyone."""

    def __init__(self, start: Node, people: Sequence[int], is_quiet: bool) -> None:
        self._is_quiet = is_quiet
        self._people = people if start.world.traits.secrets else ()
        self._viewer = self._people[0] if len(self._people) == 1 else None
        self._told: dict[int | None, int] = dict.fromkeys([None, *self._people], start.plies)
        self._picks: dict[int, str | None] = {}

    @property
    def keeps_secrets(self) -> bool:
        return bool(self._people)

    def say(self, text: str, style: str | None = None) -> None:
        if not self._is_quiet:
            output.say(text, style)

    def catch_up(self, node: Node, thought: Thought | None = None) -> None:
        """Tells the steps that are news, of which the first action came of `thought`."""
        if self._is_quiet or (self.keeps_secrets and self._viewer is None):
            return
        view = None if self._viewer is None else node.view(self._viewer)
        steps, known = [node], self._told[self._viewer]
        while steps[-1].parent and steps[-1].plies > known:
            steps.append(steps[-1].parent)
        outcomes: list[str] = []
        for before, after in zip(steps[:0:-1], steps[-2::-1], strict=True):
            text = view.history[before.plies] if view else after.last_move or ""
            if before.is_chance:
                outcomes.append(text)
                continue
            self._tell_outcomes(outcomes)
            self._tell_action(before, after, text, None if view else thought)
        self._tell_outcomes(outcomes)
        self._told[self._viewer] = node.plies
        output.say()
        show(sight_of(view) if view else node)
        output.say()

    def take_back(self, node: Node) -> None:
        self._told = {viewer: min(told, node.plies) for viewer, told in self._told.items()}

    def turn_to(self, node: Node) -> None:
        """Before a person acts, has the screen handed over to them if another has it."""
        if node.turn not in self._people or node.turn == self._viewer:
            return
        name = node.world.players.objects[node.turn]
        if self._viewer is not None:
            _wait(f"Press Enter to hide the screen, and hand it over to {name}.")
            if output.is_terminal():
                print(_CLEAR_SCREEN_AND_SCROLLBACK, end="")
        _wait(f"{name}: press Enter when no other player can see the screen.")
        self._viewer = node.turn
        self.catch_up(node)

    def _tell_outcomes(self, outcomes: list[str]) -> None:
        if outcomes:
            output.say(f"   by chance: {', '.join(outcomes)}")
            outcomes.clear()

    def _tell_action(self, before: Node, after: Node, text: str, thought: Thought | None) -> None:
        player = before.world.players.objects[before.turn]
        facts = ""
        if thought:
            if thought.agent and self._picks.get(before.turn) != thought.agent:
                self._picks[before.turn] = thought.agent
                output.say(f"For {player}, auto picked {thought.agent}: {thought.reason}.", "dim")
            familiar = before.rules.notation.spell(before, after.move)
            facts = ", ".join(filter(None, [familiar, thought_text(thought)]))
        output.say(f"{after.actions}. {player}: {text}" + (facts and f"  ({facts})"))


def _wait(words: str) -> None:
    """Piped input holds only moves."""
    output.say(words, "bold")
    if sys.stdin.isatty() and not sys.stdin.readline():
        raise Resigned("input ended before the play did")


def ending_text(node: Node) -> str:
    names, traits = node.world.players.objects, node.world.traits
    winners = [names[player] for player in node.outcome or ()]
    moves = counted(node.actions, "move")
    if traits.is_puzzle:
        return f"Solved in {moves}." if winners else f"A dead end, after {moves}."
    payoffs = [plain_number(payoff) for payoff in node.payoffs or ()]
    if traits.players == 1 and traits.payoffs:
        return f"{names[0]} ends with {payoffs[0]}, after {moves}."
    if winners:
        result = f"{joined(winners)} {'wins' if len(winners) == 1 else 'win'}"
    else:
        result = "A draw" if traits.players > 1 else "No win"
    each = ", ".join(f"{name} {payoff}" for name, payoff in zip(names, payoffs, strict=True))
    return f"{result}, after {moves}." + f" Payoffs: {each}." * traits.payoffs
