"""A few of the cases that capped.py runs in full."""

import pytest

pytest.importorskip("resource")

from capped import FITTING, REFUSED, is_right, run  # noqa: E402

CASES = [*REFUSED[:4], FITTING[0]]


@pytest.mark.parametrize("case", CASES, ids=[case.title for case in CASES])
def test_under_a_cap_on_memory_and_time(case):
    result = run(case)
    assert is_right(case, result), result
