"""What the kernel interface promises beyond agreeing with the reference."""

import pytest
from native_support import ENGINES, machine_for

from solworld.interpreter.kernel import steps
from solworld.interpreter.kernel.memory import allocate_floats, allocate_words, words_of
from solworld.interpreter.kernel.world import FAULT, FAULT_VALUE

WIDE = """
    players A. state n: 0 to 9.
    action A leap X in {{n, 2, {far}}}, Y in {{1, {far}}}
      if X != n and (X > 2 or n = 0) then n becomes 2.
"""


def numbers_by_spelling(machine, packed):
    moves = machine.moves(packed)
    return {str(machine.describe(packed, m)): machine.move_number(packed, m) for m in moves}


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(("far", "is_dense"), [(2**25, True), (2**40, False)])
def test_a_wide_move_keeps_its_number_when_its_place_changes(far, is_dense, engine):
    machine = machine_for(WIDE.format(far=far), engine)
    later = machine.play(machine.start, machine.moves(machine.start)[0])
    before, after = numbers_by_spelling(machine, machine.start), numbers_by_spelling(machine, later)
    assert len(set(before.values())) == 4
    assert list(after) == list(before)[2:]
    assert after.items() <= before.items()
    assert (max(before.values()) < machine.move_numbers) == is_dense


def test_numbers_leave_no_gaps_where_every_choice_is_a_move():
    machine = machine_for("tictactoe")
    assert sorted(numbers_by_spelling(machine, machine.start).values()) == list(range(9))
    assert machine.action_numbers == machine.move_numbers == 9


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("earlier", [(0, 0), (7, 8)])
def test_a_tried_move_leaves_the_error_word_as_it_was(earlier, engine):
    machine = machine_for(
        "players A. state n: 0 to 1. action A add N in 1 to 2 then n grows by N.", engine
    )
    kernel, w = machine.load(steps), machine.workspace()
    s, t = words_of(machine.start), allocate_words(machine.words)
    w[FAULT], w[FAULT_VALUE] = earlier
    assert [kernel.try_move(w, s, move, t) for move in machine.moves(machine.start)] == [
        True,
        False,
    ]
    assert (w[FAULT], w[FAULT_VALUE]) == earlier


@pytest.mark.parametrize("engine", ENGINES)
def test_outcomes_come_with_their_probabilities(engine):
    machine = machine_for(
        "players A. state n: 0 to 3. action A go."
        " chance die N in {0, 1, 1, 3} if n = 0 weighted by N then n becomes N.",
        engine,
    )
    moves, shares = allocate_words(machine.max_moves), allocate_floats(machine.max_moves)
    count = machine.load(steps).outcomes(
        machine.workspace(), words_of(machine.start), moves, shares
    )
    assert shares[:count].tolist() == [2 / 5, 3 / 5]
