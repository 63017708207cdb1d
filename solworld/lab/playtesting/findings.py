"""What a playtest finds. The fields that show in a `repr` are its JSON."""

from typing import Any, Literal

from attrs import asdict, field, frozen

from solworld.core.position import Position
from solworld.lab.playtesting.estimates import Interval, Spread
from solworld.lab.playtesting.sentences import Sentence
from solworld.storage.games import Game


@frozen
class Seat:
    player: str
    share: float  # of the games, won alone or with others
    interval: Interval
    payoff: float
    payoff_interval: Interval


@frozen
class Ending:
    source: str
    line: int | None  # None where no move was left
    file: str | None
    share: float
    interval: Interval


@frozen
class Step:
    """One budget against a smaller one. With one player there is no Elo."""

    agent: str
    against: str
    games: int
    score: float | None  # 1 for a win, and a half for a draw
    elo: float | None
    elo_interval: Interval | None
    lead: float | None  # in payoff, on the same luck
    lead_interval: Interval | None


@frozen
class Opening:
    move: str
    player: str
    games: int
    share: float  # won by that player
    interval: Interval
    draws: int
    payoff: float
    payoff_interval: Interval
    chosen: float  # the share of the self-play games that began so


@frozen
class Proof:
    """The result of perfect play."""

    winner: str | None
    plies: int | None
    move: str | None


@frozen
class Route:
    """A puzzle's plan. Of the moves that leave it, some are dead ends and some were undecided."""

    status: str
    moves: tuple[str, ...]
    cost: float | None
    optimal: str
    choices: Spread | None
    turnings: int
    dead_ends: int
    undecided: int
    first_dead_end: tuple[str, ...] | None


@frozen
class Claim:
    topic: str
    # "no" and "yes" answer the topic: is there a bias, skill, a better opening, a dead sentence?
    finding: Literal["yes", "no", "unknown"] | None
    text: str


@frozen
class Playtest:
    """The figures are those of self-play, and the first variant's where there are several."""

    name: str
    agent: str
    games: int
    draws: int  # ended with no winner
    cut_off: int
    draw_interval: Interval
    seats: tuple[Seat, ...]
    length: Spread | None
    choices: Spread | None
    endings: tuple[Ending, ...]
    unused: tuple[Sentence, ...]
    skill: tuple[Step, ...]  # the ladder's steps upward, then its top against its foot
    openings: tuple[Opening, ...]
    lead_changes: Spread | None
    proof: Proof | None
    plan: Route | None
    all_games: int  # with those of the ladder and the openings, which `unused` draws on too
    opening: int
    seed: int
    start: Position = field(repr=False)
    played: tuple[Game, ...] = field(repr=False)  # the self-play games
    verdict: tuple[Claim, ...] = ()
    variants: tuple["Playtest", ...] = ()
    comparison: tuple[Claim, ...] = ()  # of each later variant with the first
    seconds: float = field(default=0.0, eq=False)


def as_json(found: Playtest) -> dict[str, Any]:
    return asdict(found, filter=lambda field, _: bool(field.repr))
