"""A heuristic with one weight: a phrase, shaped, and set against the opponent's."""

from collections.abc import Iterator

import numpy as np
from attrs import frozen

from solworld.dsl.model.world import Traits
from solworld.lab.learning.phrases import Need, Phrase
from solworld.lab.learning.samples import TIME, Array, Sample

# How each form reads, given the player's value and the opponent's.
_FORMS = {
    "own": "{own}",
    "rival": "{rival}",
    "lead": "{own} - {rival}",
    "mover": "if turn = it then {own} else -{rival}",
    "waiter": "if turn = it then -{rival} else {own}",
    "seat": "if it = {player} then {own} else -{rival}",
    "own-seat": "{own} when it = {player}",
    "early": "({own} - {rival}) * {{{length} - time, 0}} max",
    "late": "({own} - {rival}) * {{time, {length}}} min",
}
_SHAPES = {"plain": "{}", "root": "{} sqrt", "above": "({} > {})", "odd": "({} mod 2)"}
_EXTRA_COSTS = {"root": 4.0, "early": 1.5, "late": 1.5}


@frozen
class Term:
    phrase: Phrase
    form: str
    detail: int = 0  # the seat, or how long a game usually is
    shape: str = "plain"
    level: int = 0

    @property
    def phrases(self) -> tuple[Phrase, ...]:
        return (self.phrase,)

    @property
    def needs(self) -> tuple[Need, ...]:
        cost = 1.0 + _EXTRA_COSTS.get(self.form, 0.0) + _EXTRA_COSTS.get(self.shape, 0.0)
        return (*self.phrase.needs, Need(self.expression(("",) * (self.detail + 1)), "", cost))

    def expression(self, players: tuple[str, ...]) -> str:
        own, rival = (
            _SHAPES[self.shape].format(text, self.level)
            for text in (self.phrase.own, self.phrase.rival)
        )
        player = players[self.detail] if self.form.endswith("seat") else ""
        return _FORMS[self.form].format(own=own, rival=rival, player=player, length=self.detail)

    def columns(self, sample: Sample) -> Array:
        values = sample.values[self.phrase]
        own, rival = (self._shaped(sample.seen(values, seats_on)) for seats_on in (0, 1))
        time, is_seated = sample.values[TIME][:, 0], sample.viewers == self.detail
        match self.form:
            case "own" | "rival":
                column = own if self.form == "own" else rival
            case "mover" | "waiter":
                column = np.where(sample.is_turn == (self.form == "mover"), own, -rival)
            case "seat" | "own-seat":
                column = np.where(is_seated, own, -rival if self.form == "seat" else 0)
            case "early":
                column = (own - rival) * np.maximum(self.detail - time, 0)
            case "late":
                column = (own - rival) * np.minimum(time, self.detail)
            case _:
                column = own - rival
        return column[:, None]

    def _shaped(self, values: Array) -> Array:
        shaped: Array = values
        if self.shape == "root":
            shaped = np.sqrt(np.abs(values))
        elif self.shape != "plain":
            shaped = 1.0 * (values > self.level) if self.shape == "above" else values % 2
        return shaped


def plain_terms(phrase: Phrase, traits: Traits) -> Iterator[Term]:
    """The few forms by which a phrase is first judged."""
    if traits.players > 1:
        yield from [Term(phrase, "lead")] * phrase.is_own
        yield Term(phrase, "mover")
    if not traits.zero_sum:
        yield Term(phrase, "own")


def all_terms(phrase: Phrase, traits: Traits, sample: Sample, length: int) -> Iterator[Term]:
    plain, values = [*plain_terms(phrase, traits)], sample.values[phrase]
    yield from plain
    if traits.players > 1:
        form = "seat" if traits.zero_sum else "own-seat"
        seats = range(traits.players if phrase.is_own else 1)
        yield from (Term(phrase, form, seat) for seat in seats)
    if traits.players > 1 and phrase.is_own:
        yield Term(phrase, "waiter" if traits.zero_sum else "rival")
        yield from (Term(phrase, form, length) for form in ("early", "late"))
    if np.ptp(values) <= 1 or (values != np.round(values)).any():
        return
    shapes = [("above", level) for level in sorted({int(values.min()), int(np.median(values))})]
    # No other chain is sure to stay at 0 or above.
    shapes += [("root", 0)] * phrase.chain.endswith((" size", "mobility"))
    shapes += [("odd", 0)] * (traits.zero_sum and not phrase.is_own)
    for term in plain:
        yield from (Term(phrase, term.form, 0, *shape) for shape in shapes)
