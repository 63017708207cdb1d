"""A seeded sample of what mutation.py runs in full."""

import random
from collections import Counter

import pytest
from mutation import fate, mutants

from solworld.dsl.loading import shipped_worlds

SAMPLE = 12


@pytest.mark.parametrize("name", shipped_worlds())
def test_mutants_are_refused_helpfully_or_play(name):
    sample = random.Random(name).sample(list(mutants([shipped_worlds()[name]])), SAMPLE)
    fates = Counter(fate(mutant.source, ["python"], positions=4) for mutant in sample)
    assert fates["refused"] > SAMPLE // 2


def test_mutants_that_check_play_on_the_native_engine():
    everyone = list(mutants([shipped_worlds()["maze"], shipped_worlds()["connect4"]]))
    random.Random(0).shuffle(everyone)
    passing = (mutant for mutant in everyone if fate(mutant.source, []) != "refused")
    fates = [fate(next(passing).source, ["native"], positions=4) for _ in range(3)]
    assert "played" in fates


@pytest.mark.long
@pytest.mark.parametrize("name", shipped_worlds())
def test_no_mutant_gives_a_traceback(name):
    """Each is checked, and a sample of those that pass is played."""
    everyone = list(mutants([shipped_worlds()[name]]))
    passing = [mutant for mutant in everyone if fate(mutant.source, []) != "refused"]
    assert len(passing) < len(everyone) / 2
    for mutant in random.Random(name).sample(passing, min(len(passing), SAMPLE)):
        fate(mutant.source, ["python"], positions=4)
