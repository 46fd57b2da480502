import random
from statistics import fmean

import pytest

from agent.errors import ProvisoError
from agent.evaluation.calibration import calibrate, choose, estimate, held_out_thresholds, wilson
from agent.evaluation.grading import GradedAnswer
from agent.stores.calibrations import SHIPPED_THRESHOLD


def graded(is_answered, is_wrong=False, confidence=0.0):
    given = {"outcome": "answered", "grade": "wrong" if is_wrong else "correct"} if is_answered else {}
    return GradedAnswer(id="q", kind="other", question="May I?", why="", confidence=confidence, shares={}, **given)


def samples(right=(), wrong=(), withheld=0):
    given = [graded(True, False, each) for each in right] + [graded(True, True, each) for each in wrong]
    return given + [graded(False)] * withheld


def drawn(generator, size):
    """Each confidence is the true chance of being right."""
    confidences = [round(generator.random(), 3) for _ in range(size)]
    return [graded(True, generator.random() > each, each) for each in confidences]


def at(threshold, questions):
    return estimate(questions, [threshold] * len(questions))


def test_the_threshold_lies_midway_between_wrong_and_right():
    assert choose(samples([0.3, 0.8], [0.1] * 10), None) == 0.2


@pytest.mark.parametrize("seed", range(5))
def test_no_other_threshold_has_a_better_f1(seed):
    questions = drawn(random.Random(seed), 80)
    best = max(at(each.confidence, questions).f1.value for each in questions if each.confidence)
    assert at(choose(questions, None), questions).f1.value == pytest.approx(best)


@pytest.mark.parametrize("max_wrong", [None, 0.2])
@pytest.mark.parametrize("wrong", [[], [0.001], [0.001] * 9])
def test_few_wrong_answers_or_none_do_not_lower_the_threshold(wrong, max_wrong):
    found = calibrate(samples([0.01, 0.05, 0.2, 0.9] * 30, wrong), max_wrong)
    assert SHIPPED_THRESHOLD <= found.threshold < 0.9
    assert "Too few wrong answers" in found.warnings[0]


def test_a_few_wrong_answers_may_raise_it():
    assert choose(samples([0.9] * 5, [0.7]), None) == 0.8


def test_a_confidence_of_zero_never_passes():
    assert choose(samples([0.0] * 50 + [0.9], [0.0] * 10), None) == 0.45


def test_max_wrong_keeps_one_in_hand_and_takes_no_wrong_answer_for_nothing():
    questions = samples([0.95, 0.85, 0.75, 0.65], [0.9, 0.8, 0.7] + [0.1] * 10, withheld=83)
    assert [choose(questions, share) for share in (0, 0.02, 0.03, 0.04, 0.5)] == [0.925, 0.825, 0.725, 0.375, 0.375]


def test_max_wrong_is_met_exactly_where_nothing_can_be_kept_in_hand():
    assert choose(samples([0.8] * 99, [1.0]), 0.01) == SHIPPED_THRESHOLD


def test_max_wrong_holds_on_new_questions_on_average():
    generator = random.Random(1)
    new = drawn(generator, 4000)
    shares = [at(choose(drawn(generator, 100), 0.05), new).wrong.value for _ in range(100)]
    assert 0.03 < fmean(shares) < 0.055


@pytest.mark.parametrize(
    ("questions", "max_wrong", "reason"),
    [
        (samples([0.9] * 8, [1.0] * 2), 0.1, r"within 0.1: 2 of 10 questions \(0.200\)"),
        (samples(wrong=[0.4], withheld=3), None, "No question gets a right answer"),
        (samples(withheld=3), None, "No question gets a right answer"),
        (samples([0.3], [0.1]), None, "cannot justify so low a threshold"),
    ],
)
def test_it_says_why_no_threshold_will_do(questions, max_wrong, reason):
    with pytest.raises(ProvisoError, match=reason):
        calibrate(questions, max_wrong)


def test_the_figures_are_out_of_sample():
    """In sample the threshold parts these perfectly. Without the outlier in sight, it lets the outlier through."""
    questions = samples([0.9] * 20, [0.1] * 19 + [0.8])
    found = calibrate(questions, None)
    assert at(found.threshold, questions).wrong.value == 0
    assert (found.method, found.fold_thresholds) == ("leave-one-out", (0.5, 0.85))
    assert (found.out_of_sample.wrong.value, found.out_of_sample.f1.value) == pytest.approx((1 / 40, 40 / 41))
    assert found.warnings == ["Too few questions to rely on: 40, where it takes about 100."]


def test_a_large_catalogue_gets_the_same_folds_in_any_order():
    questions = drawn(random.Random(2), 600)
    found = calibrate(questions, None)
    assert (found.method, found.warnings) == ("10-fold", [])
    assert found == calibrate(questions[::-1], None)
    assert 1 < len(set(held_out_thresholds(questions, None))) <= 10
    assert found.out_of_sample.f1.low < found.out_of_sample.f1.value < found.out_of_sample.f1.high


def test_it_warns_where_the_interval_reaches_past_max_wrong():
    assert "may be up to 0.037" in calibrate(samples([0.9] * 80, [0.1] * 20), 0.03).warnings[0]
    assert calibrate(samples([0.9] * 160, [0.1] * 40), 0.03).warnings == []


@pytest.mark.parametrize(("count", "total", "low", "high"), [(0, 10, 0, 0.2775), (5, 10, 0.2366, 0.7634)])
def test_wilson_intervals(count, total, low, high):
    assert (wilson(count, total).low, wilson(count, total).high) == pytest.approx((low, high), abs=1e-4)
