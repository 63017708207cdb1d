"""The sentences that can go unused, and which of them mattered in a position."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import PurePath
from typing import Literal, TypeAlias

from attrs import field, frozen

from solworld.core.node import Node
from solworld.dsl.diagnostics import PlayError
from solworld.dsl.loading import Checked
from solworld.dsl.model.expressions import Expr, Or
from solworld.dsl.model.world import Action
from solworld.dsl.source import Span
from solworld.dsl.syntax import nodes
from solworld.dsl.syntax.parser import parse_file
from solworld.interpreter.reference.endings import value_for
from solworld.interpreter.reference.expressions import Scope, evaluate
from solworld.interpreter.reference.scene import Scene

Sort: TypeAlias = Literal["action", "chance", "rule", "goal", "draw", "end"]

_SORTS: dict[type, Sort] = {
    nodes.Action: "action",
    nodes.Chance: "chance",
    nodes.Requirement: "rule",
    nodes.Draw: "draw",
    nodes.End: "end",
}


@frozen
class Sentence:
    source: str
    line: int
    file: str
    sort: Sort
    _span: Span = field(eq=False, repr=False)

    def covers(self, span: Span) -> bool:
        own = self._span
        return own.source is span.source and own.start <= span.start < own.end


class Sentences:
    """The checker folds rules into actions and goals into one another. Places tell them apart.

    A sentence goes by its number in `all`.
    """

    def __init__(self, checked: Checked) -> None:
        world = self._world = checked.world
        ranked = {ranking.span for ranking in world.rankings}
        self.all: list[Sentence] = []
        for source in checked.sources:
            for parsed in parse_file(source).sentences:
                span, sort = parsed.span, _SORTS.get(type(parsed))
                if isinstance(parsed, nodes.Goal) and (parsed.aim == "if" or span in ranked):
                    sort = "goal"
                if sort:
                    text, file = " ".join(span.text.split()), PurePath(source.name).name
                    self.all.append(Sentence(text, span.line, file, sort, span))
        self.of_step = {step: self._at(step.span) for step in world.steps}
        self._goals = [
            (self._at(part.span), goal.subject, part)
            for goal in world.goals
            for part in _alternatives(goal.body)
        ]
        self._stops = [(self._at(stop.span), stop) for stop in (*world.draws, *world.ends)]
        self._rules = [
            (number, action, place)
            for action in world.actions
            for place, condition in enumerate(action.conditions)
            if (number := self._at(condition.span)) is not None and self.all[number].sort == "rule"
        ]

    def _at(self, span: Span) -> int | None:
        return next((at for at, sentence in enumerate(self.all) if sentence.covers(span)), None)

    def used_at(self, node: Node, known: set[int | None]) -> None:
        """Adds the actions that are legal where a player acts, and the rules that forbid a move."""
        own = {action for action in self._world.actions if action.player in (None, node.turn)}
        if any(self.of_step[action] not in known for action in own):
            known.update(self.of_step[node.describe(move).action] for move in node.moves)
        if rules := [rule for rule in self._rules if rule[0] not in known and rule[1] in own]:
            scene = Scene(self._world, node.state)
            known.update(number for number, action, at in rules if _forbids(scene, action, at))

    def held_at(self, node: Node) -> tuple[int | None, list[int | None]]:
        """Where play has ended: the sentence that ended it, if one did, and all that counted."""
        scene = Scene(self._world, node.state, node.repetitions)
        players = range(self._world.players.size)
        held = [
            number
            for number, subject, part in self._goals
            if any(_holds(part, scene, {subject: p} if subject else {}) for p in players)
        ]
        held += [number for number, stop in self._stops if _holds(stop, scene, {})]
        ending = held[0] if held else None
        if ending is None or self.all[ending].sort == "end":
            held += self._deciding(scene, players)
        return ending, held

    def _deciding(self, scene: Scene, leaders: Sequence[int]) -> Iterator[int | None]:
        """The `by most` sentences that part the players who are still level."""
        for ranking in self._world.rankings:
            values = {player: value_for(player, ranking, scene) for player in leaders}
            leaders = [player for player in leaders if values[player] == max(values.values())]
            if len(leaders) < len(values):
                yield self._at(ranking.span)


@lru_cache(maxsize=4)
def sentences_of(checked: Checked) -> Sentences:
    return Sentences(checked)


def _alternatives(condition: Expr) -> Iterator[Expr]:
    if isinstance(condition, Or):
        yield from _alternatives(condition.left)
        yield from _alternatives(condition.right)
    else:
        yield condition


def _holds(condition: Expr, scene: Scene, scope: Scope) -> bool:
    with suppress(PlayError):  # in a test that play itself had no need of
        return bool(evaluate(condition, scene, scope))
    return False


def _forbids(scene: Scene, action: Action, place: int) -> bool:
    """Whether a condition is the first that some choice of parameters fails."""
    rule, earlier = action.conditions[place], action.conditions[:place]
    for move, scope in scene.choices(action):
        here = scene.considering(move)
        if all(_holds(each, here, scope) for each in earlier) and not _holds(rule, here, scope):
            return True
    return False
