"""Chooses a threshold from graded answers, and estimates by cross-validation how that choice does on new questions."""

import math
import random
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import NormalDist

from pydantic import BaseModel

from agent.stores.calibrations import SHIPPED_THRESHOLD

# Fewer wrong answers than this cannot show where the wrong ones begin, so they never lower the threshold.
ENOUGH_WRONG = 10
LEAVE_ONE_OUT_UP_TO = 200
FOLDS = 10
_SEED = 0
_Z = NormalDist().inv_cdf(0.975)
# An answer's confidence is rounded to three places; the flow compares the exact one.
_HALF_A_STEP = 0.0005


@dataclass(frozen=True, order=True)
class Sample:
    """A question as it fares with no threshold."""

    is_answered: bool
    is_wrong: bool = False
    confidence: float = 0.0

    @property
    def is_right(self) -> bool:
        """The answer is in the context: one was given, and it does not mislead."""
        return self.is_answered and not self.is_wrong


class Estimate(BaseModel):
    """With its 95% interval."""

    value: float
    low: float
    high: float


class Estimates(BaseModel):
    f1: Estimate | None
    precision: Estimate | None
    recall: Estimate | None
    # Shares of all questions.
    answered: Estimate | None
    wrong: Estimate | None


def choose(samples: Sequence[Sample], max_wrong: float | None) -> float | None:
    """For the best F1, or the most right answers within `max_wrong`; of equals, the strictest. None if none will do."""
    right = sorted(each.confidence for each in samples if each.is_right)
    wrong = sorted(each.confidence for each in samples if each.is_wrong)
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
    size = len(samples)
    for allowed in (max(max_wrong * (size + 1) - 1, 0), max_wrong * size):
        if within := [(hits, each) for hits, misses, each in useful if misses <= round(allowed, 9)]:
            return max(within)[1]
    return None


def held_out_thresholds(samples: Sequence[Sample], max_wrong: float | None) -> list[float]:
    """For each sample, the threshold chosen without it. Where none will do, the strictest."""
    folds = len(samples) if len(samples) <= LEAVE_ONE_OUT_UP_TO else FOLDS
    # Sorted first, so that the catalogue's order does not matter. Each fold is dealt its share of wrong answers.
    order = sorted(range(len(samples)), key=samples.__getitem__)
    random.Random(_SEED).shuffle(order)
    order.sort(key=lambda index: (samples[index].is_answered, samples[index].is_wrong))
    fold_of = {index: place % folds for place, index in enumerate(order)}
    chosen = [
        choose([each for index, each in enumerate(samples) if fold_of[index] != fold], max_wrong) or 1.0
        for fold in range(folds)
    ]
    return [chosen[fold_of[index]] for index in range(len(samples))]


def estimate(samples: Sequence[Sample], thresholds: Sequence[float]) -> Estimates:
    """With each sample under its own threshold."""
    given = [each for each, at in zip(samples, thresholds, strict=True) if each.is_answered and each.confidence >= at]
    right, hits = sum(each.is_right for each in samples), sum(each.is_right for each in given)
    misses = len(given) - hits
    # F1 is 2j / (1 + j) of the share j below, and so takes its interval from that share's.
    overlap = wilson(hits, right + misses)
    return Estimates(
        f1=Estimate(**{name: 2 * j / (1 + j) for name, j in overlap}) if overlap else None,
        precision=wilson(hits, len(given)),
        recall=wilson(hits, right),
        answered=wilson(len(given), len(samples)),
        wrong=wilson(misses, len(samples)),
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
    if len(wrong) < ENOUGH_WRONG:
        return {max(each, SHIPPED_THRESHOLD) for each in places}
    return {each for each in places if each > 0}
