"""What `proviso calibrate` finds: a threshold, its grounds, and how far to trust it."""

from collections.abc import Iterator, Sequence
from typing import Literal

from pydantic import BaseModel

from agent.errors import ProvisoError
from agent.evaluation.catalogue import abridged
from agent.evaluation.running import Result
from agent.evaluation.thresholds import (
    ENOUGH_WRONG,
    FOLDS,
    LEAVE_ONE_OUT_UP_TO,
    Estimates,
    Sample,
    choose,
    estimate,
    held_out_thresholds,
)
from agent.stores.calibrations import SHIPPED_THRESHOLD

ENOUGH_QUESTIONS = 100


class Calibration(BaseModel):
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


def samples_of(unheld: Sequence[Result]) -> list[Sample]:
    """From a run with no threshold. A leak ends it here, as no threshold is a remedy for one."""
    if leaked := [f"{each.expected.id} leaks {', '.join(each.leaks)}" for each in unheld if each.leaks]:
        raise ProvisoError("\n".join([*abridged(leaked), "Correct the access rules or the catalogue first."]))
    return [Sample(each.is_answered, each.grade == "wrong", each.answer.confidence) for each in unheld]


def calibrate(samples: Sequence[Sample], max_wrong: float | None) -> Calibration:
    """Raises ProvisoError if no threshold will do."""
    right = sum(each.is_right for each in samples)
    threshold = choose(samples, max_wrong) if right else None
    if threshold is None:
        raise ProvisoError(f"{_why_none(samples, max_wrong)} The threshold is unchanged; `proviso eval` shows why.")
    held_out = held_out_thresholds(samples, max_wrong)
    found = Calibration(
        threshold=threshold,
        objective="f1" if max_wrong is None else "max_wrong",
        max_wrong=max_wrong,
        questions=len(samples),
        right_answers=right,
        wrong_answers=sum(each.is_wrong for each in samples),
        method="leave-one-out" if len(samples) <= LEAVE_ONE_OUT_UP_TO else f"{FOLDS}-fold",
        fold_thresholds=(min(held_out), max(held_out)),
        out_of_sample=estimate(samples, held_out),
        shipped=estimate(samples, [SHIPPED_THRESHOLD] * len(samples)),
    )
    return found.model_copy(update={"warnings": list(_doubts(found))})


def _why_none(samples: Sequence[Sample], max_wrong: float | None) -> str:
    surest = max((each.confidence for each in samples if each.is_right), default=None)
    if surest is None:
        return "No question gets a right answer at any threshold."
    wrong = sum(each.is_wrong and each.confidence >= surest for each in samples)
    if max_wrong is not None and wrong > max_wrong * len(samples):
        return (
            f"No threshold gives a right answer and keeps the wrong ones within {max_wrong:g}: {wrong} of "
            f"{len(samples)} questions ({wrong / len(samples):.3f}) get a wrong answer that is as confident as the "
            "surest right one."
        )
    return (
        f"The surest right answer has a confidence of {surest:g}, and the catalogue cannot justify so low a threshold."
    )


def _doubts(found: Calibration) -> Iterator[str]:
    if found.questions < ENOUGH_QUESTIONS:
        yield f"Too few questions to rely on: {found.questions}, where it takes about {ENOUGH_QUESTIONS}."
    if found.wrong_answers < ENOUGH_WRONG:
        yield (
            f"Too few wrong answers to tell where they begin: {found.wrong_answers}, where it takes {ENOUGH_WRONG}. "
            f"So the threshold does not go below the shipped {SHIPPED_THRESHOLD:g}. Add questions that the documents "
            "do not answer."
        )
    wrong = found.out_of_sample.wrong
    if found.max_wrong is not None and wrong and wrong.high > found.max_wrong:
        yield (
            f"Out of sample the wrong share is {wrong.value:.3f} and may be up to {wrong.high:.3f}, so these questions "
            f"do not show that it stays within {found.max_wrong:g}."
        )
