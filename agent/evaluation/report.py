"""All that `proviso eval` finds. The table and the page show it, and `--json` prints it as it is."""

from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter
from statistics import fmean

from pydantic import BaseModel, Field, computed_field

from agent.domain.answers import Strategy
from agent.evaluation.grading import GRADES, GradedAnswer
from agent.evaluation.model_use import RunUse, use_per_answer
from agent.evaluation.saved_runs import RunComparison
from agent.stores.calibrations import ThresholdInForce
from agent.stores.exams import ExamResult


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


class CurvePoint(BaseModel):
    """What the answers with at least this confidence come to."""

    threshold: float
    # Answers among all questions, and wrong ones among those answers.
    coverage: float
    risk: float


class StrategyRun(BaseModel):
    total: Figures
    kinds: dict[str, Figures]
    curve: list[CurvePoint]
    chat_model: RunUse | None
    # The cause of each, with those of the calls for the curve.
    failed_calls: list[str]
    answers: list[GradedAnswer]


class EvaluationReport(BaseModel):
    catalogue: str
    generation: int
    versions: dict[str, str]
    in_force: ThresholdInForce
    # None without a chat model, or if it could not take the exam.
    exam: ExamResult | None
    strategies: dict[Strategy, StrategyRun]
    comparison: RunComparison | None
    warnings: list[str]

    @property
    def leaking(self) -> list[tuple[Strategy, GradedAnswer]]:
        return [(strategy, each) for strategy, run in self.strategies.items() for each in run.answers if each.leaks]

    @property
    def failed(self) -> list[tuple[Strategy, GradedAnswer]]:
        return [(name, each) for name, run in self.strategies.items() for each in run.answers if each.has_failed]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def passed(self) -> bool:
        return not (self.leaking or self.failed or (self.comparison and self.comparison.is_regression))


def summarise(answers: Sequence[GradedAnswer], without_threshold: Sequence[GradedAnswer]) -> StrategyRun:
    """`without_threshold` is the same run at a threshold of 0, or empty if no curve is wanted."""
    # A leak that only the threshold holds back is still one.
    latent = {each.id: [f"{leak}, with no threshold" for leak in each.leaks] for each in without_threshold}
    answers = [each.model_copy(update={"leaks": each.leaks or latent.get(each.id, [])}) for each in answers]
    kind_of = attrgetter("kind")
    by_kind = {kind: figures(list(own)) for kind, own in groupby(sorted(answers, key=kind_of), key=kind_of)}
    asked = {each.trace_id: each.chat_model for each in (*answers, *without_threshold) if each.chat_model}
    return StrategyRun(
        total=figures(answers),
        kinds=by_kind,
        curve=_risk_coverage(without_threshold),
        chat_model=use_per_answer([each.chat_model for each in answers if each.chat_model]),
        failed_calls=[cause for each in asked.values() for cause in each.failures],
        answers=answers,
    )


def figures(answers: Sequence[GradedAnswer]) -> Figures:
    times = sorted(each.elapsed_ms for each in answers)
    return Figures(
        questions=len(answers),
        **{grade: fmean(each.grade == grade for each in answers) for grade in GRADES},
        leaks=sum(bool(each.leaks) for each in answers),
        answered=fmean(each.is_answered for each in answers),
        **{name: _mean_share(name, answers) for name in ("conditions", "sources", "relevance", "recall5")},
        p50_ms=times[len(times) // 2],
        p95_ms=times[len(times) * 95 // 100],
    )


def _mean_share(name: str, answers: Sequence[GradedAnswer]) -> float | None:
    shares = [share for each in answers if (share := each.shares.get(name)) is not None]
    return fmean(shares) if shares else None


def _risk_coverage(without_threshold: Sequence[GradedAnswer]) -> list[CurvePoint]:
    """From the strictest threshold down."""
    given = sorted((each for each in without_threshold if each.is_answered), key=lambda each: -each.confidence)
    points, wrong = {}, 0
    for count, each in enumerate(given, start=1):
        wrong += each.is_wrong
        coverage = count / len(without_threshold)
        points[each.confidence] = CurvePoint(threshold=each.confidence, coverage=coverage, risk=wrong / count)
    return list(points.values())
