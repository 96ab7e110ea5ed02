import numpy as np
import pytest

from wordswap.evaluation.scoring import Scoresheet
from wordswap.evaluation.statistics import differences, intervals


def sheet(hits):
    earned = np.array(hits, float)[:, None]
    return Scoresheet(("p@1",), earned, np.ones_like(earned), cut=False)


def test_the_interval_of_a_share_is_the_binomial_one():
    margin = 196 * (0.3 * 0.7 / 1000) ** 0.5
    assert intervals(sheet([1] * 300 + [0] * 700))["p@1"] == pytest.approx(
        (30 - margin, 30 + margin), abs=0.4
    )


def test_the_paired_test_is_the_sign_test_on_items_that_differ():
    shared = [1, 0] * 95
    gap = differences(sheet([0] * 8 + [1] * 2 + shared), sheet([1] * 8 + [0] * 2 + shared))["p@1"]
    assert gap.points == pytest.approx(3)
    assert gap.p_value == pytest.approx(2 * (1 + 10 + 45) / 1024, abs=0.03)
    assert gap.interval == pytest.approx((0, 6), abs=0.6)


def test_a_system_does_not_differ_from_itself():
    same = sheet([1, 0, 0, 1])
    gap = differences(same, same)["p@1"]
    assert (gap.points, gap.interval, gap.p_value) == (0, (0, 0), 1)
