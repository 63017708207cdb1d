"""The states that are on no board: as cards, dice, piles and counters, or else as rows of text."""

from collections.abc import Iterator
from typing import Any

from solworld.analysis.scenes.decks import decks_of
from solworld.analysis.scenes.looks import members, values_of
from solworld.analysis.scenes.moments import Moment
from solworld.analysis.scenes.painting import Painter
from solworld.core.drawing import Sight, declared_states, state_table
from solworld.dsl.model.effects import Assign, Bind
from solworld.dsl.model.expressions import Name, StateVariable
from solworld.dsl.model.names import NumberedNames
from solworld.dsl.model.types import Kind, ObjectOf, Scalar, SetOf
from solworld.dsl.model.walking import variables_in, walk
from solworld.dsl.model.world import Chance, World
from solworld.interpreter.values import HIDDEN

Figure = dict[str, Any]

_MOST_DRAWN = 32  # objects of a kind


class Figures:
    def __init__(self, world: World, painter: Painter | None) -> None:
        self._world = world
        states = [s for s in declared_states(world) if not (painter and painter.shows(s))]
        self.decks = decks_of(world)
        small = [s for s in states if s.subject is None or s.subject.size <= _MOST_DRAWN]
        self.hands = [state for state in small if _value_kind(state) in self.decks]
        rolls = [chance for chance in world.chances if _is_a_roll(chance)]
        kept = {chance: _states_keeping(chance) for chance in rolls}
        self.dice = [state for state in small if any(state in each for each in kept.values())]
        self.unkept_rolls = {chance.name for chance in rolls if not kept[chance]}
        rest = [state for state in small if state not in (*self.hands, *self.dice)]
        has_room = painter is None and not self.hands
        self.piles = [state for state in rest if has_room and _fits(state)]
        self.counters = [s for s in rest if painter is None and _is_countable(s)]
        pictured = (*self.hands, *self.dice, *self.counters)
        self.listed = [state for state in states if state not in pictured]

    @property
    def pickable_kinds(self) -> set[Kind]:
        """Those whose objects can be clicked."""
        kinds = {state.subject for state in (*self.piles, *self.counters)}
        kinds |= {_value_kind(state) for state in (*self.piles, *self.hands)}
        return {kind for kind in kinds if kind is not None}

    def rows(self, moment: Moment) -> list[tuple[str, str]]:
        states, rows = declared_states(self._world), state_table(Sight(self._world, moment.state))
        return [row for state, row in zip(states, rows, strict=True) if state in self.listed]

    def of(self, moment: Moment) -> list[Figure]:
        hands = [hand for state in self.hands for hand in self._cards(state, moment)]
        dice = [each for state in self.dice for each in self._kept_dice(state, moment)]
        counters = [_counters(state, moment.state) for state in self.counters]
        past = [*self._just_played(moment, hands), *self._last_roll(moment)]
        return [*hands, *dice, *past, *self._pile_figures(moment.state), *counters]

    def _placed(self, state: StateVariable, at: int | None) -> Figure:
        if state.subject is self._world.players or state.subject is None or at is None:
            return {"of": state.name, "owner": at}
        return {"of": f"{state.subject.objects[at]} {state.name}", "owner": None}

    def _cards(self, state: StateVariable, moment: Moment) -> Iterator[Figure]:
        """A hidden hand has as many backs as every world that is thought possible gives it."""
        deck = self.decks[state.type.kind]  # type: ignore[union-attr]
        for at, value in values_of(state, moment.state):
            figure = {"shape": "cards", **self._placed(state, at)}
            if value is not HIDDEN:
                yield figure | {"cards": [deck[card] for card in sorted(members(value))]}
                continue
            guesses = (dict(values_of(state, node.state))[at] for node in moment.possible)
            sizes = {len(members(guess)) for guess in guesses}
            is_counted = len(sizes) == 1
            yield figure | {
                "cards": [None] * max(sizes) * is_counted,
                "isUncounted": not is_counted,
            }

    def _just_played(self, moment: Moment, hands: list[Figure]) -> Iterator[Figure]:
        """The cards that the last round's moves named, and that lie nowhere to be seen."""
        shown = {card["name"] for hand in hands for card in hand["cards"] if card}
        cards = {card["name"]: card for deck in self.decks.values() for card in deck}
        count = self._world.players.size
        words = (word for move in moment.history[-count:] for word in move.split()[1:])
        gone = [cards[word] for word in words if word in cards and word not in shown]
        if gone:
            yield {
                "shape": "cards",
                "of": "just played",
                "owner": None,
                "isPast": True,
                "cards": gone,
            }

    def _kept_dice(self, state: StateVariable, moment: Moment) -> Iterator[Figure]:
        """A die at 0 has not been rolled, or is spent."""
        faces = [(at, None if v is HIDDEN else v) for at, v in values_of(state, moment.state) if v]
        if state.subject is self._world.players:
            for at, face in faces:
                yield {"shape": "dice", **self._placed(state, at), "values": [face]}
        elif faces:
            yield {"shape": "dice", **self._placed(state, None), "values": [f for _, f in faces]}

    def _last_roll(self, moment: Moment) -> Iterator[Figure]:
        """For dice that no state keeps."""
        for move in reversed(moment.history) if self.unkept_rolls else ():
            name, *faces = move.split() or [""]
            if name in self.unkept_rolls:
                values = [int(face) if face.lstrip("-").isdigit() else None for face in faces]
                yield {
                    "shape": "dice",
                    "of": f"last {name}",
                    "owner": None,
                    "values": values or [None],
                }
                return

    def _pile_figures(self, whole: Any) -> list[Figure]:
        """States whose values are of one kind share a figure, which has a pile for each value."""
        piles: dict[Kind, Figure] = {}
        for state in self.piles:
            kind = _value_kind(state)
            assert kind is not None
            places = [{"name": name, "things": []} for name in kind.objects]
            figure = piles.setdefault(kind, {"shape": "piles", "of": kind.name, "places": places})
            for at, value in values_of(state, whole):
                for place in members(value):
                    figure["places"][place]["things"].append(self._thing(state, at))
        return list(piles.values())

    def _thing(self, state: StateVariable, at: int | None) -> dict[str, Any]:
        """Numbered objects are drawn in sizes."""
        subject = state.subject
        if subject is None or at is None:
            return {"name": state.name, "size": None, "player": None}
        return {
            "name": subject.objects[at],
            "size": (at + 1) / subject.size if isinstance(subject.objects, NumberedNames) else None,
            "player": at if subject is self._world.players else None,
        }


def _counters(state: StateVariable, whole: Any) -> Figure:
    names = state.subject.objects if state.subject else [state.name]
    places = [
        {"name": names[at or 0], "value": None if value is HIDDEN else value}
        for at, value in values_of(state, whole)
    ]
    most = state.bounds.high if state.bounds else 1
    return {"shape": "counters", "of": state.name, "most": most, "places": places}


def _value_kind(state: StateVariable) -> Kind | None:
    return state.type.kind if isinstance(state.type, ObjectOf | SetOf) else None


def _fits(state: StateVariable) -> bool:
    kind = _value_kind(state)
    return kind is not None and kind.size <= _MOST_DRAWN


def _is_countable(state: StateVariable) -> bool:
    return state.type in (Scalar.WHOLE, Scalar.TRUTH) and not state.is_clock


def _is_a_roll(chance: Chance) -> bool:
    types = {parameter.variable.type for parameter in chance.parameters}
    return types == {Scalar.WHOLE}


def _states_keeping(chance: Chance) -> set[StateVariable]:
    """Those to which it gives one of its numbers as it fell."""
    numbers = {parameter.variable for parameter in chance.parameters}
    keeping = set()
    for part in walk(chance.effect):
        if isinstance(part, Bind) and variables_in(part.value) & numbers:  # a named effect's
            numbers.add(part.variable)
        elif isinstance(part, Assign) and isinstance(part.value, Name):
            keeping |= {part.state} if part.value.variable in numbers else set()
    return keeping
