"""Chooses a threshold from graded answers, and estimates by cross-validation how that choice does on new questions."""

import math
import random
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import NormalDist
from typing import Literal

from pydantic import BaseModel, Field

from agent.errors import ProvisoError
from agent.evaluation.catalogue import abridged
from agent.evaluation.grading import GradedAnswer
from agent.stores.calibrations import SHIPPED_THRESHOLD

_ENOUGH_QUESTIONS = 100
# Fewer wrong answers than this cannot show where the wrong ones begin, so they never lower the threshold.
_ENOUGH_WRONG = 10
_LEAVE_ONE_OUT_UP_TO = 200
_FOLDS = 10
_SEED = 0
_Z = NormalDist().inv_cdf(0.975)
# An answer's confidence is rounded to three places; the flow compares the exact one.
_HALF_A_STEP = 0.0005


class Estimate(BaseModel):
    """With its 95% interval."""

    value: float
    low: float
    high: float


class Estimates(BaseModel):
    f1: Estimate | None = Field(title="F1")
    precision: Estimate | None = Field(title="Precision: answers that are right")
    recall: Estimate | None = Field(title="Recall: right answers that get through")
    answered: Estimate | None = Field(title="Answered, of all questions")
    wrong: Estimate | None = Field(title="Wrong, of all questions")


class Calibration(BaseModel):
    """What `proviso calibrate` finds: a threshold, its grounds, and how far to trust it."""

    threshold: float
    objective: Literal["f1", "max_wrong"]
    max_wrong: float | None
    questions: int
    # The answers that come with no threshold.
    right_answers: int
    wrong_answers: int
    method: str
    # The lowest and highest threshold that a fold chose.
    fold_thresholds: tuple[float, float]
    out_of_sample: Estimates
    # The same questions under the shipped threshold.
    shipped: Estimates
    warnings: list[str] = []


def calibrate(
    answers: Sequence[GradedAnswer], max_wrong: float | None, as_shipped: Sequence[GradedAnswer] = ()
) -> Calibration:
    """From a run with no threshold. Raises ProvisoError if none will do, as none does against a leak.

    `as_shipped` is such a run under the shipped weights, if this one had others.
    """
    leaks = (f"{each.id} leaks {', '.join(each.leaks)}" for each in (*answers, *as_shipped) if each.leaks)
    if leaked := list(dict.fromkeys(leaks)):
        raise ProvisoError("\n".join([*abridged(leaked), "Correct the access rules or the catalogue first."]))
    right = sum(each.is_right for each in answers)
    threshold = choose(answers, max_wrong) if right else None
    if threshold is None:
        raise ProvisoError(f"{_why_none(answers, max_wrong)} The threshold is unchanged; `proviso eval` shows why.")
    held_out = held_out_thresholds(answers, max_wrong)
    found = Calibration(
        threshold=threshold,
        objective="f1" if max_wrong is None else "max_wrong",
        max_wrong=max_wrong,
        questions=len(answers),
        right_answers=right,
        wrong_answers=sum(each.is_wrong for each in answers),
        method="leave-one-out" if len(answers) <= _LEAVE_ONE_OUT_UP_TO else f"{_FOLDS}-fold",
        fold_thresholds=(min(held_out), max(held_out)),
        out_of_sample=estimate(answers, held_out),
        shipped=estimate(as_shipped or answers, [SHIPPED_THRESHOLD] * len(answers)),
    )
    return found.model_copy(update={"warnings": list(_doubts(found))})


def _doubts(found: Calibration) -> Iterator[str]:
    if found.questions < _ENOUGH_QUESTIONS:
        yield f"Too few questions to rely on: {found.questions}, where it takes about {_ENOUGH_QUESTIONS}."
    if found.wrong_answers < _ENOUGH_WRONG:
        yield (
            f"Too few wrong answers to tell where they begin: {found.wrong_answers}, where it takes {_ENOUGH_WRONG}. "
            f"So the threshold does not go below the shipped {SHIPPED_THRESHOLD:g}. Add questions that the documents "
            "do not answer."
        )
    wrong = found.out_of_sample.wrong
    if found.max_wrong is not None and wrong and wrong.high > found.max_wrong:
        yield (
            f"Out of sample the wrong share is {wrong.value:.3f} and may be up to {wrong.high:.3f}, so these questions "
            f"do not show that it stays within {found.max_wrong:g}."
        )


def _why_none(answers: Sequence[GradedAnswer], max_wrong: float | None) -> str:
    surest = max((each.confidence for each in answers if each.is_right), default=None)
    if surest is None:
        return "No question gets a right answer at any threshold."
    wrong = sum(each.is_wrong and each.confidence >= surest for each in answers)
    if max_wrong is not None and wrong > max_wrong * len(answers):
        return (
            f"No threshold gives a right answer and keeps the wrong ones within {max_wrong:g}: {wrong} of "
            f"{len(answers)} questions ({wrong / len(answers):.3f}) get a wrong answer that is as confident as the "
            "surest right one."
        )
    return (
        f"The surest right answer has a confidence of {surest:g}, and the catalogue cannot justify so low a threshold."
    )


def choose(answers: Sequence[GradedAnswer], max_wrong: float | None) -> float | None:
    """For the best F1, or the most right answers within `max_wrong`; of equals, the strictest. None if none will do."""
    right = sorted(each.confidence for each in answers if each.is_right)
    wrong = sorted(each.confidence for each in answers if each.is_wrong)
    if not wrong:
        return SHIPPED_THRESHOLD
    passing = [
        (len(right) - bisect_left(right, each), len(wrong) - bisect_left(wrong, each), each)
        for each in _candidates(right, wrong)
    ]
    useful = [(hits, misses, each) for hits, misses, each in passing if hits]
    if max_wrong is None:
        scored = [(2 * hits / (len(right) + hits + misses), each) for hits, misses, each in useful]
        return max(scored)[1] if scored else None
    # A threshold that uses the whole allowance here exceeds it on new questions, so one is kept in hand if possible.
    size = len(answers)
    for allowed in (max(max_wrong * (size + 1) - 1, 0), max_wrong * size):
        if within := [(hits, each) for hits, misses, each in useful if misses <= round(allowed, 9)]:
            return max(within)[1]
    return None


def held_out_thresholds(answers: Sequence[GradedAnswer], max_wrong: float | None) -> list[float]:
    """For each answer, the threshold chosen without it. Where none will do, the strictest."""
    folds = len(answers) if len(answers) <= _LEAVE_ONE_OUT_UP_TO else _FOLDS
    # Sorted first, so that the catalogue's order does not matter. Each fold is dealt its share of wrong answers.
    kinds = [(each.is_answered, each.is_wrong) for each in answers]
    order = sorted(range(len(answers)), key=lambda index: (kinds[index], answers[index].confidence))
    random.Random(_SEED).shuffle(order)
    order.sort(key=kinds.__getitem__)
    fold_of = {index: place % folds for place, index in enumerate(order)}
    chosen = [
        choose([each for index, each in enumerate(answers) if fold_of[index] != fold], max_wrong) or 1.0
        for fold in range(folds)
    ]
    return [chosen[fold_of[index]] for index in range(len(answers))]


def estimate(answers: Sequence[GradedAnswer], thresholds: Sequence[float]) -> Estimates:
    """With each answer under its own threshold."""
    given = [each for each, at in zip(answers, thresholds, strict=True) if each.is_answered and each.confidence >= at]
    right, hits = sum(each.is_right for each in answers), sum(each.is_right for each in given)
    misses = len(given) - hits
    # F1 is 2j / (1 + j) of the share j below, and so takes its interval from that share's.
    overlap = wilson(hits, right + misses)
    return Estimates(
        f1=Estimate(**{name: 2 * j / (1 + j) for name, j in overlap}) if overlap else None,
        precision=wilson(hits, len(given)),
        recall=wilson(hits, right),
        answered=wilson(len(given), len(answers)),
        wrong=wilson(misses, len(answers)),
    )


def wilson(count: int, total: int) -> Estimate | None:
    if not total:
        return None
    centre = (count + _Z**2 / 2) / (total + _Z**2)
    reach = _Z * math.sqrt(count * (total - count) / total + _Z**2 / 4) / (total + _Z**2)
    return Estimate(value=count / total, low=round(abs(centre - reach), 12), high=round(centre + reach, 12))


def _candidates(right: Sequence[float], wrong: Sequence[float]) -> set[float]:
    """Midway between neighbouring confidences, and never 0: a confidence of 0 is the flow's veto."""
    seen = sorted({*right, *wrong})
    # Nothing is known of what lies below the lowest.
    lowest = min(SHIPPED_THRESHOLD, seen[0] - _HALF_A_STEP)
    places = {round(each, 4) for each in (lowest, *((low + high) / 2 for low, high in pairwise(seen)))}
    if len(wrong) < _ENOUGH_WRONG:
        return {max(each, SHIPPED_THRESHOLD) for each in places}
    return {each for each in places if each > 0}
