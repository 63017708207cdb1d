"""The workers that practise."""

import random
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor, wait

from attrs import evolve

from solworld.dsl.hints import fail
from solworld.lab.learning.clock import Clock
from solworld.lab.learning.practice import Harvest, Job, Practice
from solworld.lab.pools import Pending
from solworld.lab.running import Conditions, open_pool

_SECONDS_BETWEEN_REPORTS = 0.5
_MOST_DEATHS = 3


class Crew:
    def __init__(self, practice: Practice, conditions: Conditions, clock: Clock, seed: int) -> None:
        self.practice, self._clock, self._dice = practice, clock, random.Random(seed)
        self._pool = open_pool(practice, conditions)
        self._deaths = 0
        self.close = self._pool.close

    @property
    def hands(self) -> int:
        return max(1, self._pool.room() // 2)

    def begin(self, job: Job, hands: int) -> list[Pending]:
        """Each of so many workers does the job, on openings of its own."""
        share = evolve(job, fewest_pairs=-(-job.fewest_pairs // max(1, hands)))
        seeds = (self._dice.getrandbits(62) for _ in range(hands))
        return [self._pool.submit(evolve(share, seed=seed)) for seed in seeds]

    def gather(self, under_way: Sequence[Pending]) -> list[Harvest]:
        """Without the harvests of workers that died."""
        while wait(under_way, _SECONDS_BETWEEN_REPORTS).not_done:
            self._pool.room()  # which raises if a cluster is lost
            self._clock.report()
        done = [job for job in under_way if not isinstance(job.exception(), BrokenExecutor)]
        self._deaths = self._deaths + 1 if len(done) < len(under_way) else 0
        if self._deaths == _MOST_DEATHS:
            hint = "if memory ran out, lower `--workers`"
            fail(f"workers died {_MOST_DEATHS} times in a row", None, hint)
        for job in done:
            if isinstance(job.result(), Exception):
                raise job.result()
        return [job.result() for job in done]

    def do(self, job: Job) -> list[Harvest]:
        return self.gather(self.begin(job, self.hands)) or self.do(job)
