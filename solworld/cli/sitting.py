"""One play from start to end, told as it goes."""

import shlex
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from pathlib import Path

from attrs import define, field

from solworld.agents.base import Agent, Thought
from solworld.agents.human import Human, Resigned
from solworld.agents.table import make_agent
from solworld.agents.turns import seed_of_seat
from solworld.cli import output
from solworld.cli.advice import thinking_text, thought_text
from solworld.cli.board import show_position
from solworld.cli.human import Sitter, TakenBack
from solworld.cli.saving import Scribe
from solworld.cli.seating import has_person
from solworld.core.node import Node
from solworld.core.position import Position
from solworld.dsl.diagnostics import InputError
from solworld.dsl.hints import counted
from solworld.interpreter.search.budget import Budget
from solworld.support.text import joined

MOST_VISITS = 10  # of searching agents to one position, before they count as going round for ever


@define
class Sitting:
    node: Node
    seats: Mapping[str, str]
    budget: Budget
    scribe: Scribe
    record: Path | None
    seed: int | None
    max_moves: int | None
    is_quiet: bool
    _agents: list[Agent] = field(factory=list, init=False)
    _visits: Counter[bytes] = field(factory=Counter, init=False)
    _draw_status: Callable[[str], None] = field(default=lambda text: None, init=False)

    def run(self) -> str:
        """Plays, and gives how that ended: `finished`, `quit` or `limit`."""
        with ExitStack() as stack:
            self._seat(stack)
            if self.record:
                self.scribe.save(self.node, self.record)
            self._introduce()
            try:
                status, words = self._play()
            except Resigned as reason:
                status, words = "quit", f"Stopped after {self._length()}: {reason}."
            except KeyboardInterrupt:
                self._say("")
                self._say_how_to_go_on()
                raise
        self._say(words, "bold")
        if status != "finished":
            self._say_how_to_go_on()
        return status

    def _say_how_to_go_on(self) -> None:
        """A person's game is not lost for want of a `save`."""
        if self.record:
            path = shlex.quote(str(self.record))
            self._say(f"Go on with: solworld play --resume {path} --record {path}")
        elif self.node.parent and has_person(self.seats):
            self._say(f'To go on from here, use: --moves "{", ".join(self.node.line)}"')

    def _seat(self, stack: ExitStack) -> None:
        for seat, spec in enumerate(self.seats.values()):
            agent = make_agent(spec, seed_of_seat(self.seed, seat, len(self.seats)), self._progress)
            if isinstance(agent, Human):
                agent = Sitter(agent.setup, lambda path: self.scribe.save(self.node, path))
            stack.callback(agent.close)
            self._agents.append(agent)

    def _introduce(self) -> None:
        seats = ", ".join(f"{player}: {spec}" for player, spec in self.seats.items())
        self._say(f"{self.node.rules.name} ({seats})", "bold")
        if self.node.moves and has_person(self.seats):
            self._say(f"Type a move, such as `{self.node.spell(self.node.moves[0])}`, or `help`.")
        self._show()

    def _play(self) -> tuple[str, str]:
        first = self.node.plies
        while self.node.outcome is None:
            if self.max_moves is not None and self.node.plies - first >= self.max_moves:
                return "limit", f"Stopped after {self._length()}, at --max-moves, with no result."
            if self._visits[self._exact_key()] >= MOST_VISITS:
                words = f"this position has stood {MOST_VISITS} times, and nothing ends the play"
                return "limit", f"Stopped after {self._length()}: {words}."
            self._take_turn()
            self._keep_record()
            self._show()
        return "finished", ending_text(self.node)

    def _take_turn(self) -> None:
        node, agent = self.node, self._agents[self.node.turn]
        try:
            with output.status_line() as self._draw_status:
                thought = agent.choose(Position(node), self.budget)
        except TakenBack as back:
            self._say(f"Took back {counted(node.plies - back.plies, 'move')}.")
            self.node = node.lineage()[back.plies]
            return
        move = node.read_move(thought.move)
        self.node = node.child(move)
        if thought.nodes is None:  # chance or a person may yet leave a cycle
            self._visits.clear()
        elif not node.rules.may_read_repetitions:
            self._visits[self._exact_key()] += 1
        if self.is_quiet:
            return
        familiar = node.rules.notation.spell(node, move)
        facts = ", ".join(filter(None, [familiar, thought_text(thought)]))
        player = node.world.players.objects[node.turn]
        self._say(f"{self.node.plies}. {player}: {thought.move}" + (facts and f"  ({facts})"))

    def _exact_key(self) -> bytes:
        return self.node.packed[: 8 * self.node.machine.exact_words]

    def _keep_record(self) -> None:
        """A disk that fills must not end the game."""
        try:
            if self.record:
                self.scribe.save(self.node, self.record)
        except InputError as error:
            output.report(error)

    def _progress(self, thought: Thought) -> None:
        self._draw_status(thinking_text(thought))

    def _length(self) -> str:
        return counted(self.node.plies, "move")

    def _say(self, text: str, style: str | None = None) -> None:
        if not self.is_quiet:
            output.say(text, style)

    def _show(self) -> None:
        if not self.is_quiet:
            output.say()
            show_position(Position(self.node))
            output.say()


def ending_text(node: Node) -> str:
    winners = [node.world.players.objects[player] for player in node.outcome or ()]
    moves = counted(node.plies, "move")
    if node.world.is_puzzle:
        return f"Solved in {moves}." if winners else f"A dead end, after {moves}."
    if not winners:
        return f"A draw, after {moves}."
    return f"{joined(winners)} {'wins' if len(winners) == 1 else 'win'}, after {moves}."
