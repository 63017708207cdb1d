"""The final match of a player who is alone."""

import solworld
from solworld.lab.learning.clock import Clock
from solworld.lab.learning.trial import try_out

# Sowing and then reaping pays 10. Eating the seed pays 1, but a move sooner.
FARM = """
    players Farmer. state purse: 0 to 10. state sown: truth.
    action Farmer eat if time = 0 then purse becomes 1.
    action Farmer sow if time = 0 then sown becomes yes.
    action Farmer reap if time = 1 then purse becomes 10 when sown.
    goal Farmer prosper maximize purse.
"""


def trial_of(heuristic):
    conditions = {"time": 0.02, "seed": 1, "opening": 0, "workers": 1}
    return try_out(solworld.load(text=FARM), heuristic, conditions, Clock(0, None))


def test_what_a_timed_match_leaves_open_is_settled_one_move_ahead():
    trial = trial_of("heuristic Farmer prosper 10 maximize sown.")
    assert (trial.timed.lead, trial.lead, trial.is_passed) == (0, 10 - 1, True)


def test_what_helps_in_neither_match_fails():
    assert not trial_of("heuristic Farmer prosper 1 maximize purse.").is_passed
