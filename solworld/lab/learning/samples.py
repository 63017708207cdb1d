"""Labelled positions, and the values of phrases in them."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from attrs import astuple, frozen
from numpy.typing import NDArray

from solworld.lab.learning.phrases import Phrase

Array: TypeAlias = NDArray[Any]

TIME = Phrase("time", "time", False, ())
ONE = Phrase("1", "one", False, ())


@frozen(eq=False)
class Plays:
    """A row for each position. The last two mean something only where games are kept whole."""

    states: Array
    labels: Array  # by player: the expected result, from -1 to 1, or the payoff still to come
    gains: Array  # the first player's payoff on the way to the next row
    sequels: Array  # 1 if the next row follows on, 0 if play ended, and -1 if it was cut off

    def __len__(self) -> int:
        return len(self.states)

    def __getitem__(self, rows: Array | slice) -> "Plays":
        return Plays(*(column[rows] for column in astuple(self)))

    @staticmethod
    def joined(parts: Sequence["Plays"]) -> "Plays":
        return Plays(*map(np.concatenate, zip(*map(astuple, parts), strict=True)))


class Sample:
    """Each row is seen by one player, its viewer. The players take the rows in turn."""

    def __init__(
        self, plays: Plays, values: Mapping[Phrase, Array], turns: Array, kept: Array
    ) -> None:
        """The arrays are by row and player. `kept` is the score of the heuristics that stay."""
        self.plays, self.values, self.players = plays, values, plays.labels.shape[1]
        self._rows = np.arange(len(plays))
        self.viewers = np.random.default_rng(0).integers(self.players, size=len(plays))
        self.labels, self.kept = self.seen(plays.labels), self.seen(kept)
        self.is_turn = self.seen(turns) > 0

    def __len__(self) -> int:
        return len(self.plays)

    def seen(self, by_player: Array, seats_on: int = 0) -> Array:
        """The viewer's value, or that of the player so many seats on."""
        chosen: Array = by_player[self._rows, (self.viewers + seats_on) % self.players]
        return chosen
