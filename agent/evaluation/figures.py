"""Sums graded answers up: the figures of a run, and its risk–coverage curve."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import groupby
from statistics import fmean

from pydantic import BaseModel, Field

from agent.evaluation.grading import GRADES, cited_documents, named_conditions
from agent.evaluation.running import Result


class Figures(BaseModel):
    """A share is None where no question has what it measures."""

    questions: int = Field(title="Questions", description="How many were asked")
    correct: float = Field(title="Correct", description="All is as the catalogue expects")
    imprecise: float = Field(title="Imprecise", description="Not misleading, but not all as expected")
    handed_over: float = Field(title="Handed over", description="Answerable, but escalated or asked back")
    wrong: float = Field(title="Wrong", description="Answered, and a reader would be misled")
    leaks: int = Field(title="Leaks", description="Answers with a text or document that the asker may not read")
    answered: float = Field(title="Answered", description="Neither escalated nor asked back, rightly or not")
    conditions: float | None = Field(
        title="Conditions", description="Of the expected conditions, those an answer names"
    )
    sources: float | None = Field(title="Sources", description="Of the expected sources, those an answer cites")
    relevance: float | None = Field(title="Relevance", description="Of an answer's cited documents, the expected ones")
    recall5: float | None = Field(
        title="Recall@5", description="Of the expected sources, those in the top five retrieved"
    )
    p50_ms: int = Field(title="Median ms", description="Latency, from the question to its audit record")
    p95_ms: int = Field(title="95% ms", description="The latency that 95% of the questions stay within")


class Point(BaseModel):
    """What the answers with at least this confidence come to."""

    threshold: float
    # Answers among all questions, and wrong ones among those answers.
    coverage: float
    risk: float


def figures(results: Sequence[Result]) -> Figures:
    grades = Counter(each.grade for each in results)
    given = [(each.expected, each.answer) for each in results if each.is_answered]
    times = sorted(each.answer.elapsed_ms for each in results)
    return Figures(
        questions=len(results),
        **{name: grades[name] / len(results) for name in GRADES},
        leaks=sum(bool(each.leaks) for each in results),
        answered=len(given) / len(results),
        conditions=_mean_share((expected.conditions, named_conditions(answer)) for expected, answer in given),
        sources=_mean_share((expected.sources, cited_documents(answer)) for expected, answer in given),
        relevance=_mean_share(
            (cited_documents(answer), expected.sources)
            for expected, answer in given
            # Whatever is cited for a question without an answer is beside the point.
            if expected.sources or expected.outcome != "answered"
        ),
        recall5=_mean_share((each.expected.sources, each.answer.retrieved[:5]) for each in results),
        p50_ms=times[len(times) // 2],
        p95_ms=times[len(times) * 95 // 100],
    )


def by_kind(results: Sequence[Result]) -> dict[str, Figures]:
    ordered = sorted(results, key=lambda each: each.expected.kind)
    return {kind: figures(list(own)) for kind, own in groupby(ordered, key=lambda each: each.expected.kind)}


def risk_coverage(unheld: Sequence[Result]) -> list[Point]:
    """From the strictest threshold down. `unheld` is a run with no threshold."""
    given = sorted((each for each in unheld if each.is_answered), key=lambda each: -each.answer.confidence)
    points, wrong = {}, 0
    for count, each in enumerate(given, start=1):
        wrong += each.grade == "wrong"
        confidence = each.answer.confidence
        points[confidence] = Point(threshold=confidence, coverage=count / len(unheld), risk=wrong / count)
    return list(points.values())


def _mean_share(pairs: Iterable[tuple[Collection[str], Collection[str]]]) -> float | None:
    """How much of each first collection is in the second."""
    shares = [len(set(whole) & set(found)) / len(set(whole)) for whole, found in pairs if whole]
    return fmean(shares) if shares else None
