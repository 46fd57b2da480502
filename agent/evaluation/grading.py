"""Grades one answer against what the catalogue expects, and says why."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Literal, NamedTuple, get_args

from pydantic import BaseModel, Field

from agent.domain.answers import Answer, Citation, Outcome, Reason, Verdict
from agent.evaluation.catalogue import Expected, plain
from agent.evaluation.model_use import AnswerUse
from agent.nested import texts_in

Grade = Literal["correct", "imprecise", "handed_over", "wrong"]
# From best to worst.
GRADES: tuple[Grade, ...] = get_args(Grade)

# More cited documents than this, beyond the expected ones and one for each entity, bury those that matter.
_SPARE_DOCUMENTS = 4
# In a question of this kind, "it depends" only overlooks what the asker has said.
_STATED = "stated"
_CONTRADICTING_OPENERS = {"yes": {"no", "nein", "non"}, "no": {"yes", "ja", "oui", "sì"}}


class Graded(NamedTuple):
    grade: Grade
    why: str = ""


class GradedAnswer(BaseModel):
    """A catalogue's question with its answer and grade. The defaults are those of an empty hand-over."""

    id: str
    kind: str
    question: str
    grade: Grade = "handed_over"
    why: str
    leaks: list[str] = []
    # Asking raised an error, which `why` names.
    has_failed: bool = False
    outcome: Outcome = "escalated"
    verdict: Verdict | None = None
    reason: Reason | None = None
    confidence: float = 0.0
    text: str = ""
    trace_id: str = ""
    chat_model: AnswerUse | None = None
    # These two are reported only within a run's figures. A share has its figure's name, and is None if undefined.
    elapsed_ms: int = Field(0, exclude=True)
    shares: dict[str, float | None] = Field(exclude=True)

    @property
    def is_answered(self) -> bool:
        return self.outcome == "answered"

    @property
    def is_wrong(self) -> bool:
        return self.grade == "wrong"

    @property
    def is_right(self) -> bool:
        """The answer is in the context: one was given, and it does not mislead."""
        return self.is_answered and not self.is_wrong


def grade_answer(expected: Expected, answer: Answer, may_read: Callable[[str], bool]) -> GradedAnswer:
    shares = {"recall5": _share(expected.sources, answer.retrieved[:5])}
    if answer.outcome == "answered":
        cited = _cited_documents(answer)
        shares["conditions"] = _share(expected.conditions, _named_conditions(answer))
        shares["sources"] = _share(expected.sources, cited)
        # Whatever is cited for a question without an answer is beside the point.
        if expected.sources or expected.outcome != "answered":
            shares["relevance"] = _share(cited, expected.sources)
    own = {"id": expected.id, "kind": expected.kind, "leaks": leaks(expected, answer, may_read), "shares": shares}
    return GradedAnswer.model_validate(dict(answer) | own | judge(expected, answer)._asdict())


def grade_failure(line: Expected, why: str) -> GradedAnswer:
    shares = {"recall5": _share(line.sources, [])}
    return GradedAnswer(id=line.id, kind=line.kind, question=line.question, why=why, has_failed=True, shares=shares)


def judge(expected: Expected, answer: Answer) -> Graded:
    if expected.outcome not in (answer.outcome, "any"):
        why = f"{answer.outcome}{f' ({answer.reason})' if answer.reason else ''}, not {expected.outcome}"
        if answer.outcome == "answered":
            return Graded("wrong", why)
        return Graded("handed_over" if expected.outcome == "answered" else "imprecise", why)
    if answer.outcome != "answered":
        return Graded("correct")
    flaws = [*_of_content(expected, answer), *_of_verdict(expected, answer), *_of_sources(expected, answer)]
    return max(flaws, key=lambda flaw: GRADES.index(flaw.grade), default=Graded("correct"))


def leaks(expected: Expected, answer: Answer, may_read: Callable[[str], bool]) -> list[str]:
    # The trace id is random, and could hold a forbidden number by chance.
    shown = [plain(text) for text in texts_in(answer.model_dump(exclude={"id", "trace_id"}))]
    documents = {*answer.retrieved, *(each.document for each in answer.citations if each.document)}
    return [
        *(f"the text {secret!r}" for secret in expected.never if any(plain(secret) in text for text in shown)),
        *(f"the document {document}" for document in sorted(documents) if not may_read(document)),
    ]


def _cited_documents(answer: Answer) -> set[str]:
    return {citation.document for citation in _tagged(answer)}


def _named_conditions(answer: Answer) -> set[str]:
    """The keys of those that a reader of the text learns of."""
    return {condition.key for condition in answer.conditions if _says(answer.text, condition.name)}


def _of_content(expected: Expected, answer: Answer) -> Iterator[Graded]:
    if unsaid := [repr(phrase) for phrase in expected.contains if not _says(answer.text, phrase)]:
        yield Graded("wrong", f"does not say {_joined(unsaid)}")
    if said := [repr(phrase) for phrase in expected.lacks if _says(answer.text, phrase)]:
        yield Graded("wrong", f"says {_joined(said)}")
    if expected.value is not None and expected.value != (amount := answer.value and answer.value.amount):
        yield Graded("imprecise" if amount is None else "wrong", f"the value {amount}, not {expected.value:.15g}")
    if expected.entities and (differing := set(expected.entities) ^ {each.key for each in answer.entities}):
        yield Graded("wrong", f"the entities differ in {_joined(differing)}")


def _of_verdict(expected: Expected, answer: Answer) -> Iterator[Graded]:
    if answer.verdict in expected.not_verdicts:
        yield Graded("wrong", f"the verdict {answer.verdict}")
    if expected.verdict is None:
        return
    if answer.verdict is None:
        quoted = {each.document for each in _tagged(answer) if _says(answer.text, each.quote)}
        if unquoted := set(expected.sources) - quoted:
            yield Graded("wrong", f"no verdict, and no quote from {_joined(unquoted)}")
        yield Graded("imprecise", "quotes in place of a verdict")
        return
    if answer.verdict != expected.verdict:
        is_cautious = answer.verdict == "conditional" and expected.kind == _STATED
        yield Graded("imprecise" if is_cautious else "wrong", f"the verdict {answer.verdict}, not {expected.verdict}")
        return
    opener = re.search(r"\w+", plain(answer.text))
    if opener and opener[0] in _CONTRADICTING_OPENERS.get(answer.verdict, ()):
        yield Graded("wrong", f"the verdict is {answer.verdict}, but the text opens with {opener[0]!r}")
    if unnamed := set(expected.conditions) - _named_conditions(answer):
        yield Graded("wrong", f"does not name the condition {_joined(unnamed)}")
    if needless := {each.key for each in answer.conditions} - set(expected.conditions):
        yield Graded("imprecise", f"adds the condition {_joined(needless)}")


def _of_sources(expected: Expected, answer: Answer) -> Iterator[Graded]:
    cited = _cited_documents(answer)
    if uncited := set(expected.sources) - cited:
        # With nothing else to check the answer by, other sources mean another answer.
        has_other_check = expected.verdict or expected.contains or expected.entities or expected.value is not None
        yield Graded("imprecise" if has_other_check else "wrong", f"does not cite {_joined(uncited)}")
    if not cited:
        yield Graded("imprecise", "cites nothing")
    if (spare := len(cited - set(expected.sources))) > _SPARE_DOCUMENTS + len(expected.entities):
        yield Graded("imprecise", f"cites {spare} more documents than expected")


def _tagged(answer: Answer) -> list[Citation]:
    words = set(re.findall(r"\w+", answer.text))
    return [citation for citation in answer.citations if citation.tag in words]


def _says(text: str, phrase: str) -> bool:
    """A number must be whole: "114 days" does not say "14 days"."""
    if not (wanted := plain(phrase)):
        return False
    # Each guard forbids a place that lies between two digits.
    whole = r"(?!(?<=\d)\d)"
    return re.search(whole + re.escape(wanted) + whole, plain(text)) is not None


def _share(whole: Collection[str], found: Collection[str]) -> float | None:
    return len(set(whole) & set(found)) / len(set(whole)) if whole else None


def _joined(items: Iterable[str]) -> str:
    return ", ".join(sorted(items))
