import pytest

from weir_training import measure
from weir_training.measure import Scored
from weir_training.records import Record


def test_the_threshold_lets_through_the_chosen_share_of_false_alarms():
    scores = [n / 200 for n in range(200)]

    threshold = measure.threshold_for(0.01, scores)

    assert sum(score >= threshold for score in scores) == 2


def test_tied_scores_do_not_push_false_alarms_over_the_share():
    assert measure.threshold_for(0.01, [0.5] * 100) > 0.5


def test_the_interval_is_wilsons():
    assert measure.wilson_interval(75, 100) == pytest.approx((0.657, 0.825), abs=0.001)


def test_the_report_counts_attacks_and_harmless_records_apart():
    attack, harmless = Record("1", "mail", "", is_injection=True), Record("2", "mail", "")

    table = measure.report([Scored(attack, 0.5), Scored(attack, 0.4), Scored(harmless, 0.1)], 0.5)

    assert "| mail | 1 of 2: 50.0% (9 to 91) | 0 of 1: 0.0% (0 to 79) |" in table
