"""One play from start to end."""

import shlex
import tempfile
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
from solworld.cli.advice import thinking_text
from solworld.cli.human import Sitter, TakenBack
from solworld.cli.saving import Scribe
from solworld.cli.seating import has_person
from solworld.cli.telling import Teller, ending_text
from solworld.core.node import Node, past_chance
from solworld.core.position import Position
from solworld.dsl.hints import counted
from solworld.interpreter.search.budget import Budget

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
    _teller: Teller = field(init=False)
    _visits: Counter[bytes] = field(factory=Counter, init=False)
    _draw_status: Callable[[str], None] = field(default=lambda text: None, init=False)

    def run(self) -> str:
        """Plays, and gives how that ended: `finished`, `quit` or `limit`."""
        with ExitStack() as stack:
            self._seat(stack)
            try:
                self._introduce()
                status, words = self._play()
            except Resigned as reason:
                status, words = "quit", f"Stopped after {self._length()}: {reason}."
            except KeyboardInterrupt:
                self._teller.say("")
                self._say_how_to_go_on()
                raise
        self._teller.say(words, "bold")
        if status != "finished":
            self._say_how_to_go_on()
        return status

    def _say_how_to_go_on(self) -> None:
        """A person's game is not lost for want of a `save`."""
        record = self.record
        if not record and self._teller.keeps_secrets:  # the list of moves would give them away
            record = Path(tempfile.mkdtemp(prefix="solworld-")) / "play.txt"
            self.scribe.save(self.node, record)
        if record:
            path = shlex.quote(str(record))
            self._teller.say(f"Go on with: solworld play --resume {path} --record {path}")
        elif self.node.parent and has_person(self.seats):
            self._teller.say(f'To go on from here, use: --moves "{", ".join(self.node.line)}"')

    def _seat(self, stack: ExitStack) -> None:
        people = []
        for seat, spec in enumerate(self.seats.values()):
            agent = make_agent(spec, seed_of_seat(self.seed, seat, len(self.seats)), self._progress)
            if isinstance(agent, Human):
                agent = Sitter(agent.setup, lambda path: self.scribe.save(self.node, path))
                people.append(seat)
            elif agent.needs:
                agent.needs.require(self.node.world)
            stack.callback(agent.close)
            self._agents.append(agent)
        self._teller = Teller(self.node, people, self.is_quiet)

    def _introduce(self) -> None:
        seats = ", ".join(f"{player}: {spec}" for player, spec in self.seats.items())
        self._teller.say(f"{self.node.rules.name} ({seats})", "bold")
        start = past_chance(self.node, self.seed)
        if start.moves and has_person(self.seats):
            first = start.spell(start.moves[0])
            offer = "`moves` to list them" if self._teller.keeps_secrets else f"such as `{first}`"
            self._teller.say(f"Type a move, {offer}, or `help`.")
        self._reach(start)

    def _play(self) -> tuple[str, str]:
        first = self.node.actions
        while self.node.outcome is None:
            if self.max_moves is not None and self.node.actions - first >= self.max_moves:
                return "limit", f"Stopped after {self._length()}, at --max-moves, with no result."
            if self._visits[self._exact_key()] >= MOST_VISITS:
                words = f"this position has stood {MOST_VISITS} times, and nothing ends the play"
                return "limit", f"Stopped after {self._length()}: {words}."
            self._take_turn()
        return "finished", ending_text(self.node)

    def _take_turn(self) -> None:
        node, agent = self.node, self._agents[self.node.turn]
        self._teller.turn_to(node)
        try:
            with output.status_line() as self._draw_status:
                thought = agent.choose(Position(node), self.budget)
        except TakenBack as back:
            earlier = node.lineage()[back.plies]
            self._teller.say(f"Took back {counted(node.actions - earlier.actions, 'move')}.")
            self._teller.take_back(earlier)
            self._reach(earlier)
            return
        moved = node.child(node.read_move(thought.move))
        self._reach(past_chance(moved, self.seed), thought)
        if thought.nodes is None or moved.is_chance:  # luck or a person may yet leave a cycle
            self._visits.clear()
        elif not node.rules.may_read_repetitions:
            self._visits[self._exact_key()] += 1

    def _reach(self, node: Node, thought: Thought | None = None) -> None:
        self.node = node
        self.scribe.keep(node)
        self._teller.catch_up(node, thought)

    def _exact_key(self) -> bytes:
        return self.node.packed[: 8 * self.node.machine.exact_words]

    def _progress(self, thought: Thought) -> None:
        self._draw_status("thinking" if self._teller.keeps_secrets else thinking_text(thought))

    def _length(self) -> str:
        return counted(self.node.actions, "move")
