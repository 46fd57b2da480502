"""A saved run, with each question's grades on one line, and what has changed since."""

import json
from collections.abc import Collection, Mapping, Sequence

from pydantic import BaseModel, ConfigDict, ValidationError, computed_field

from agent.domain.answers import Strategy
from agent.errors import Refusal
from agent.evaluation.catalogue import Catalogue, explain_line
from agent.evaluation.grading import GRADES, Grade, GradedAnswer

# By strategy and question id.
SavedRun = dict[tuple[str, str], Grade]


class _SavedGrades(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    id: str
    graph: Grade | None = None
    hybrid: Grade | None = None
    vector: Grade | None = None


class GradeChange(BaseModel):
    strategy: Strategy
    id: str
    question: str
    before: Grade
    now: Grade
    why: str


class RunComparison(BaseModel):
    compared: int
    # How many answers may get worse.
    tolerance: int
    worse: list[GradeChange]
    better: list[GradeChange]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def is_regression(self) -> bool:
        """A gain on one question does not make up for a loss on another."""
        return len(self.worse) > self.tolerance

    @property
    def summary(self) -> str:
        return (
            f"{'Regression' if self.is_regression else 'No regression'}: of {self.compared} answers, {len(self.worse)} "
            f"got worse and {len(self.better)} better than in the saved run. The tolerance is {self.tolerance}."
        )


def write_run(runs: Mapping[Strategy, Sequence[GradedAnswer]]) -> str:
    lines: dict[str, dict[str, str]] = {}
    for strategy, answers in runs.items():
        for each in answers:
            lines.setdefault(each.id, {"id": each.id})[strategy] = each.grade
    return "".join(f"{json.dumps(line, ensure_ascii=False)}\n" for line in lines.values())


def read_run(name: str, numbered: Sequence[tuple[int, str]]) -> SavedRun:
    saved: SavedRun = {}
    for number, text in numbered:
        try:
            line = _SavedGrades.model_validate_json(text)
        except ValidationError as error:
            raise Refusal(f"{name} is not a run that --save wrote: line {number}: {explain_line(error)}.") from None
        for strategy, grade in line.model_dump(exclude={"id"}, exclude_none=True).items():
            if saved.setdefault((strategy, line.id), grade) != grade:
                raise Refusal(f"{name}: line {number}: the id {line.id!r} has another grade further up.")
    return saved


def gaps(saved: SavedRun, catalogue: Catalogue, strategies: Collection[Strategy]) -> list[str]:
    """What cannot be compared. Raises Refusal if that is everything, which must not pass for no regression."""
    ids = {each.id for each in catalogue.lines.values()}
    before = {strategy: {key for its, key in saved if its == strategy} for strategy in strategies}
    if not any(ids & each for each in before.values()):
        raise Refusal(f"The saved run has no grade for any question of {catalogue.name} under {' or '.join(before)}.")
    return [
        f"{strategy}: not compared, as only in {where}: {', '.join(sorted(apart)[:10])} ({len(apart)} in all)"
        for strategy, saved_ids in before.items()
        for where, apart in (("the catalogue", ids - saved_ids), ("the saved run", saved_ids - ids))
        if apart
    ]


def compare(saved: SavedRun, runs: Mapping[Strategy, Sequence[GradedAnswer]], tolerance: int) -> RunComparison:
    pairs = [
        GradeChange(strategy=strategy, id=each.id, question=each.question, before=before, now=each.grade, why=each.why)
        for strategy, answers in runs.items()
        for each in answers
        if (before := saved.get((strategy, each.id)))
    ]
    worse = [each for each in pairs if GRADES.index(each.now) > GRADES.index(each.before)]
    better = [each for each in pairs if GRADES.index(each.now) < GRADES.index(each.before)]
    return RunComparison(compared=len(pairs), tolerance=tolerance, worse=worse, better=better)
