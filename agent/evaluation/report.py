"""All that `proviso eval` finds. The table and the page show it, and `--json` prints it as it is."""

from collections.abc import Sequence
from dataclasses import replace

from pydantic import BaseModel, computed_field

from agent.domain.answers import Outcome, Reason, Strategy, Verdict
from agent.evaluation.figures import Figures, Point, by_kind, figures, risk_coverage
from agent.evaluation.grading import Grade
from agent.evaluation.running import Result
from agent.evaluation.saved_runs import Comparison
from agent.stores.calibrations import InForce


class GradedAnswer(BaseModel):
    id: str
    kind: str
    question: str
    grade: Grade
    why: str
    leaks: list[str]
    has_failed: bool
    outcome: Outcome
    verdict: Verdict | None
    reason: Reason | None
    confidence: float
    text: str
    trace_id: str


class Run(BaseModel):
    total: Figures
    kinds: dict[str, Figures]
    curve: list[Point]
    answers: list[GradedAnswer]


class EvaluationReport(BaseModel):
    catalogue: str
    generation: int
    versions: dict[str, str]
    in_force: InForce
    strategies: dict[Strategy, Run]
    comparison: Comparison | None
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


def summarise(results: Sequence[Result], unheld: Sequence[Result]) -> Run:
    """`unheld` is the same run with no threshold, or empty if no curve is wanted."""
    # A leak that only the threshold holds back is still one.
    latent = {each.expected.id: [f"{leak}, with no threshold" for leak in each.leaks] for each in unheld}
    results = [replace(each, leaks=each.leaks or latent.get(each.expected.id, [])) for each in results]
    answers = [
        GradedAnswer(
            id=each.expected.id,
            kind=each.expected.kind,
            grade=each.grade,
            why=each.why,
            leaks=each.leaks,
            has_failed=each.has_failed,
            **each.answer.model_dump(include=set(GradedAnswer.model_fields) - {"id"}),
        )
        for each in results
    ]
    return Run(total=figures(results), kinds=by_kind(results), curve=risk_coverage(unheld), answers=answers)
