"""Rounds of self-play and fitting, and then a test of each sentence."""

from collections.abc import Callable, Sequence
from itertools import count
from statistics import fmean

from solworld.core.position import inside
from solworld.dsl.diagnostics import PlayError
from solworld.lab.learning.clock import Clock
from solworld.lab.learning.crew import Crew
from solworld.lab.learning.fitting import Feature
from solworld.lab.learning.model import Model
from solworld.lab.learning.practice import Harvest, Job, Side, is_solitaire
from solworld.lab.learning.proposing import Proposer
from solworld.lab.learning.samples import Plays
from solworld.lab.payoffs import Estimate, Moments

# The shares of the time by which the rounds end, and the tests of sentences.
ROUNDS_END = 0.55
TESTS_END = 0.75

_FEWEST_ROUNDS = 3
_ROUND_SHARES = (0.01, 0.015, 0.02, 0.025)
_GAMES_IN_A_ROUND = 2000  # which sets how hard each move is thought about
_FEWEST_PAIRS = 40
_FEWEST_LONG_PAIRS = 4
_LONG_GAME = 200  # moves
_WHIMS_IN_A_GAME = 3
_MOST_WHIMSY = 0.1
_THRIFTS = (0.08, 0.04, 0.16)  # in turn; play tells which was right
_ROWS = (15_000, 40_000)  # to choose features by, in a short run and a long one
_ROWS_A_SECOND = 150
_MOST_WHOLE_ROWS = 250_000
_ROUNDS_BETWEEN_CHOICES = 4  # in solitaire, where the weights need many rounds
_REMEMBERED = 12  # harvests
_TIMING_NODES = 1000
_LEAST_EFFORT = 5  # times the nodes of a search to depth 1


class Course:
    """`best` is always the model to keep, should the run be cut short."""

    def __init__(self, crew: Crew, clock: Clock, kept: str, unread: set[str], most: int) -> None:
        self._crew, self._clock, self._kept, self._most = crew, clock, kept, most
        self._unread, self._machine = unread, inside(crew.practice.start).machine
        self._is_solitaire = is_solitaire(self._machine.world.traits)
        self.best = Model()
        self.worths: dict[Feature, Estimate] = {}
        self.games = self.rounds = 0
        self._harvests: list[Plays] = []  # the latest first
        self._record = -float("inf")  # of `best`, in solitaire
        self.length, self._seconds_a_node, self._least_nodes = 1.0, 1.0, 1.0

    def survey(self, known: Model) -> None:
        """Plays with no new heuristics, to learn how long a game is and what a node costs."""
        self._clock.report("playing by the rules alone")
        sides = (self._side(self.best),)
        timed = self._crew.do(Job(sides, 0, 0.0, 1, _TIMING_NODES, 0.0))
        self._seconds_a_node = _pace(timed)
        self.length = sum(h.moves for h in timed) / sum(h.games for h in timed)
        first = self._take(self._crew.do(Job(sides, 0, self._share(0), self._fewest, 1, 0.0)))
        self._least_nodes = sum(h.nodes for h in first) / max(1, sum(h.moves for h in first))
        plays = self._plays(_ROWS[0])
        start, cost = self._crew.practice.start, 1e9 * self._seconds_a_node
        self._proposer = Proposer(
            start, self._kept, self._unread, cost, self._least_nodes, round(self.length)
        )
        self._proposer.begin(plays, first[0].finished, known)

    def go_round(self, latest: Model, on_round: Callable[[], None]) -> None:
        """`latest` is where an earlier run left off, if it has any features."""
        for number in count():
            if number >= _FEWEST_ROUNDS and not self._clock.until(ROUNDS_END):
                return
            self.rounds += 1
            if number or not latest.features:
                self._clock.report(f"round {self.rounds}: fitting")
                latest = self._fitted(latest, number)
            self._clock.report(
                f"round {self.rounds}: playing with {len(latest.features)} sentences"
            )
            try:
                self._challenge(latest, self._share(number + 1))
            except PlayError as error:
                self._proposer.prober.blame([*latest.phrases, *self.best.phrases], error)
                latest = Model()
                if self._proposer.prober.banned & {*self.best.phrases}:
                    self.best, self._record = latest, -float("inf")
            on_round()

    def _fitted(self, latest: Model, number: int) -> Model:
        proposer, crew = self._proposer, self._crew
        rows = int(min(max(_ROWS_A_SECOND * self._clock.seconds, _ROWS[0]), _ROWS[1]))
        if self._is_solitaire:
            features, plays = [*latest.features], self._plays(_MOST_WHOLE_ROWS)
            if number % _ROUNDS_BETWEEN_CHOICES == 0 or not features:
                features = proposer.propose(plays[:: -(-len(plays) // rows)], latest, self._most, 0)
            return proposer.weigh(features, proposer.sample(features, plays), latest)
        # Fitting takes one core, so the others play on.
        job = self._job([self.best], self._share(number) / 2)
        meanwhile = crew.begin(job, crew.hands - 1 if self.best.features else 0)
        plays, thrift = self._plays(rows), _THRIFTS[number % len(_THRIFTS)]
        features = proposer.propose(plays, self.best, self._most, thrift)
        model = proposer.weigh(features, proposer.sample(features, plays), latest)
        self._take(crew.gather(meanwhile))
        return model

    def _challenge(self, model: Model, seconds: float) -> None:
        """The games that settle which is better are also the next to be learnt from."""
        if self._is_solitaire:
            harvests = self._take(self._crew.do(self._job([model], seconds)))
            record = fmean(fmean(pair) for harvest in harvests for pair in harvest.results)
            if record > self._record:
                self.best, self._record = model, record
            return
        harvests = self._take(self._crew.do(self._job([model, self.best], seconds)))
        if _lead(harvests).mean > 0:
            self.best = model

    def test_sentences(self) -> None:
        """From the least telling on, each must beat what the others can do in its place."""
        if not (features := self.best.features):
            return
        proposer = self._proposer
        sample = proposer.sample(
            features, self._plays(_MOST_WHOLE_ROWS if self._is_solitaire else _ROWS[1])
        )
        if not self._is_solitaire:  # or the others would have the edge of later games
            self.best = proposer.weigh(features, sample, self.best)
        for left, feature in reversed([*enumerate(self.best.features, 1)]):
            self._clock.report(f"testing sentence {left}")
            others = [other for other in self.best.features if other != feature]
            lacking = proposer.weigh(others, sample, self.best)
            job = self._job([self.best, lacking], self._clock.until(TESTS_END) / left, whims=0)
            harvests = self._crew.do(job)
            self.games += sum(harvest.games for harvest in harvests)
            self.worths[feature] = _lead(harvests)
            if self.worths[feature].mean <= 0:
                self.best = lacking

    def _job(
        self,
        models: Sequence[Model],
        seconds: float,
        whims: int = _WHIMS_IN_A_GAME,
    ) -> Job:
        moves = _GAMES_IN_A_ROUND * self.length
        nodes = self._share(len(_ROUND_SHARES)) * self._crew.hands / moves / self._seconds_a_node
        nodes, whimsy = (
            max(nodes, _LEAST_EFFORT * self._least_nodes),
            min(whims / self.length, _MOST_WHIMSY),
        )
        if self._is_solitaire:  # its own luck varies it, and one move ahead gives the most games
            nodes, whimsy = 1, 0.0
        sides = tuple(map(self._side, models))
        return Job(sides, 0, seconds, self._fewest, nodes, whimsy)

    @property
    def _fewest(self) -> int:
        return _FEWEST_PAIRS if self.length < _LONG_GAME else _FEWEST_LONG_PAIRS

    def _share(self, number: int) -> float:
        share = _ROUND_SHARES[0 if self._is_solitaire else min(number, len(_ROUND_SHARES) - 1)]
        return self._clock.seconds * share

    def _side(self, model: Model) -> Side:
        return Side(f"{self._kept}\n{model.text(self._machine.world)}", model.scale)

    def _take(self, harvests: list[Harvest]) -> list[Harvest]:
        played = [harvest for harvest in harvests if harvest.games]
        if played:
            games = sum(harvest.games for harvest in played)
            self.games += games
            self.length = max(1.0, sum(harvest.moves for harvest in played) / games)
            earlier = (
                []
                if self._is_solitaire
                else [plays[: _ROWS[1]] for plays in self._harvests[:_REMEMBERED]]
            )
            self._harvests = [*(harvest.plays for harvest in played), *earlier]
        return played

    def _plays(self, most: int) -> Plays:
        plays = Plays.joined(self._harvests)[:most]
        plays.sequels[-1:] = -1
        return plays


def _pace(harvests: Sequence[Harvest]) -> float:
    return sum(h.seconds for h in harvests) / max(1, sum(h.nodes for h in harvests)) or 1e-7


def _lead(harvests: Sequence[Harvest]) -> Estimate:
    """Of the first side's payoff over the second's."""
    return Moments(first - second for h in harvests for first, second in h.results).estimate()
