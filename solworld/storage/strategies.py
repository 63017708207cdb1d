"""A strategy for a world with secrets: what to play, by all that its player has learned."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import count
from typing import TYPE_CHECKING, Any, TypeAlias

from attrs import define, field, frozen

from solworld.core.drawing import value_text
from solworld.dsl.model.types import SetOf, Type
from solworld.dsl.model.world import World
from solworld.interpreter.values import CHANCE, HIDDEN, Observation

if TYPE_CHECKING:
    from solworld.core.knowledge import Knowledge

Policy: TypeAlias = Mapping[str, float]  # from move to probability
Facts: TypeAlias = tuple[tuple[str, str], ...]  # names and values, as in `First card` and `King`

_CHOICES = "legal moves"  # two words in lower case, as no state's name is


@frozen
class Step:
    """A move as one player was told it, and things that the player then saw."""

    told: str
    facts: Facts = ()


@frozen
class Row:
    player: str
    steps: tuple[Step, ...]
    policy: Policy


@define
class _Branch:
    """One player's rows that start alike."""

    policy: Policy | None = None
    place: int = 0  # of its row
    onward: dict[str, dict[Facts, "_Branch"]] = field(factory=dict)

    def grow(self, steps: Iterable[Step]) -> "_Branch":
        branch = self
        for step in steps:
            branch = branch.onward.setdefault(step.told, {}).setdefault(step.facts, _Branch())
        return branch


class Strategy:
    def __init__(self) -> None:
        self._roots = defaultdict[str, _Branch](_Branch)
        self._places = count()

    def add(self, row: Row) -> bool:
        """Says whether it had no such row yet."""
        branch = self._roots[row.player].grow(row.steps)
        is_new = branch.policy is None
        branch.policy, branch.place = row.policy, next(self._places)
        return is_new

    def policy_at(self, view: "Knowledge") -> Policy | None:
        """Of the first row that has the moves as they were told, and only facts that held."""
        branches = [self._roots[view.world.players.objects[view.player]]]
        for observation in view.observations[1:]:
            step = _step_of(view.world, observation)
            seen = set(step.facts)
            branches = [
                onward
                for branch in branches
                for facts, onward in branch.onward.get(step.told, {}).items()
                if seen.issuperset(facts)
            ]
        branches.sort(key=lambda branch: branch.place)
        return next((branch.policy for branch in branches if branch.policy), None)


def rows_of(
    world: World, policies: Iterable[tuple[int, Sequence[Observation], Policy]]
) -> list[Row]:
    """From each information state's player, steps since the start, and policy.

    A row names only the facts that tell it from the others.
    """
    roots = [_Branch() for _ in world.players.objects]
    step_of = cache(partial(_step_of, world))
    for player, observations, policy in policies:
        roots[player].grow(map(step_of, observations)).policy = policy
    players = zip(world.players.objects, roots, strict=True)
    return [row for player, root in players for row in _rows_under(player, root)]


def _rows_under(player: str, root: _Branch) -> Iterator[Row]:
    waiting: list[tuple[tuple[Step, ...], _Branch]] = [((), root)]
    while waiting:
        steps, branch = waiting.pop()
        if branch.policy:
            yield Row(player, steps, branch.policy)
        waiting += [
            ((*steps, Step(told, facts)), onward)
            for told, alike in branch.onward.items()
            for facts, onward in zip(_differences([*alike]), alike.values(), strict=True)
        ][::-1]


def _differences(sights: Sequence[Facts]) -> list[Facts]:
    """Legal moves mostly follow from the states, and then need no mention."""
    places = [at for at, column in enumerate(zip(*sights, strict=True)) if len(set(column)) > 1]
    full = [tuple(facts[at] for at in places) for facts in sights]
    short = [tuple(fact for fact in facts if fact[0] != _CHOICES) for facts in full]
    return short if len(set(short)) == len(short) else full


def _step_of(world: World, seen: Observation) -> Step:
    mover = [] if seen.mover in (None, CHANCE) else [world.players.objects[seen.mover or 0]]
    told = " ".join([*mover, *seen.words, *([] if seen.is_told else ["?"])])
    choices = _CHOICES, "{" + " / ".join(sorted(seen.moves)) + "}"
    return Step(told, (*_states_in(world, seen.state), choices))


def _states_in(world: World, sight: Sequence[Any]) -> Iterator[tuple[str, str]]:
    for state, entry in zip(world.states, sight, strict=True):
        if state.subject is None:
            yield state.name, _value_text(state.type, entry)
        else:
            for subject, value in zip(state.subject.objects, entry, strict=True):
                yield f"{subject} {state.name}", _value_text(state.type, value)


def _value_text(type_: Type, value: Any) -> str:
    """A set is given whole, and with no commas, which stand between facts."""
    if value is HIDDEN:
        return "?"
    if isinstance(type_, SetOf):
        return "{" + " ".join(type_.kind.objects[member] for member in sorted(value)) + "}"
    return value_text(type_, value)
