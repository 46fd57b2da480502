"""A catalogue: questions, each with the answer that is expected."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal
from uuid import UUID

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, FiniteFloat, ValidationError

from agent.documents.listing import document_id
from agent.domain.answers import Outcome, Question, Verdict, checked
from agent.errors import Refusal
from agent.language.words import clean
from agent.review.preview import CatalogueQuestion
from graph_schema.validation import explain

MAX_QUESTIONS = 10_000
NO_ACTION = "none"
_NOTES_SHOWN = 20
_WITHOUT_MARKUP = str.maketrans("", "", "*_`\\")


def plain(text: str) -> str:
    """As a catalogue's texts are compared with an answer's: without letter case, spacing and inline markup."""
    return " ".join(unicodedata.normalize("NFC", text).translate(_WITHOUT_MARKUP).casefold().split())


def conversation_in(run: UUID, name: int | str | None) -> str | None:
    """The lines of one name are a conversation's turns. Each run starts it anew."""
    return None if name in (None, "") else f"run {run} {name}"


def _listed(raw: object) -> object:
    return () if raw is None else raw if isinstance(raw, list | tuple) else [raw]


def _filled(text: str) -> str:
    if not plain(clean(text)):
        raise ValueError("must not be empty")
    return clean(text)


def _lowered(raw: object) -> object:
    return (clean(raw).lower() or None) if isinstance(raw, str) else raw


def _amount(raw: object) -> object:
    """A number, or an answer's `value`."""
    return raw.get("amount", raw) if isinstance(raw, dict) else raw


Text = Annotated[str, AfterValidator(_filled)]
Texts = Annotated[tuple[Text, ...], BeforeValidator(_listed)]


class Expected(BaseModel):
    model_config = ConfigDict(frozen=True, extra="allow", coerce_numbers_to_str=True)

    id: Text
    question: str
    outcome: Annotated[Literal[Outcome, "any"], BeforeValidator(_lowered)]
    kind: Annotated[str, BeforeValidator(lambda raw: clean(str(raw or "")) or "other")] = "other"
    asker: Annotated[str | None, AfterValidator(lambda email: clean(email or "") or None)] = Field(None, alias="as")
    conversation: str | None = None
    verdict: Annotated[Verdict | None, BeforeValidator(_lowered)] = None
    not_verdicts: Annotated[tuple[Verdict, ...], BeforeValidator(_listed)] = ()
    value: Annotated[FiniteFloat | None, BeforeValidator(_amount)] = None
    conditions: Texts = ()
    entities: Texts = ()
    sources: Annotated[Texts, AfterValidator(lambda paths: tuple(map(document_id, paths)))] = ()
    contains: Texts = ()
    lacks: Texts = ()
    never: Texts = ()
    # These two serve only to fit weights: the sentences that answer, and the key of the action that is meant.
    evidence: Texts = ()
    action: Text | None = None


@dataclass(frozen=True)
class Catalogue:
    name: str
    # By line number.
    lines: dict[int, Expected]

    def for_preview(self) -> list[CatalogueQuestion]:
        lines = self.lines.values()
        return [CatalogueQuestion(id=e.id, question=e.question, asker=e.asker, expected=e.verdict) for e in lines]

    def at(self, number: int, note: object) -> str:
        return f"{self.name}: line {number}: {note}"

    def unknown_fields(self) -> list[str]:
        """A mistyped `never` would switch a check off unnoticed."""
        first = {name: number for number, each in reversed(self.lines.items()) for name in each.model_extra or ()}
        in_order = sorted(first, key=first.__getitem__)
        return [self.at(first[name], f"the field {name!r} is ignored, here and further on") for name in in_order]


def read_catalogue(name: str, numbered: Sequence[tuple[int, str]]) -> Catalogue:
    """Raises a Refusal that names the bad lines: figures on a part of a catalogue would mislead."""
    if not numbered:
        raise Refusal(f"{name} holds no questions.")
    if len(numbered) > MAX_QUESTIONS:
        raise Refusal(f"{name} has {len(numbered):,} lines; the limit is {MAX_QUESTIONS:,} questions.")
    lines, faults = {}, []
    first_with_id: dict[str, int] = {}
    for number, text in numbered:
        try:
            lines[number] = expected = _read_line(text)
            if (first := first_with_id.setdefault(expected.id, number)) != number:
                raise Refusal(f"the id {expected.id!r} is also that of line {first}")
        except Refusal as error:
            faults.append(f"{name}: line {number}: {error}")
    refuse_any(faults)
    return Catalogue(name, lines)


def explain_line(error: ValidationError) -> str:
    first = error.errors()[0]
    if first["type"] == "json_invalid":
        return f"{first['msg'].replace('line 1 column', 'column')}. Each line must be one whole JSON object"
    return explain(error)


def abridged(notes: Iterable[str]) -> list[str]:
    listed = [clean(note)[:1000] for note in notes]
    more = len(listed) - _NOTES_SHOWN
    return [*listed[:_NOTES_SHOWN], f"… and {more:,} more"] if more > 0 else listed


def refuse_any(faults: Sequence[str]) -> None:
    if faults:
        raise Refusal("\n".join([*abridged(faults), "No question was asked."]))


def _read_line(text: str) -> Expected:
    try:
        expected = Expected.model_validate_json(text)
    except ValidationError as error:
        raise Refusal(explain_line(error)) from None
    question = checked(Question(expected.question, id=expected.id, conversation=expected.conversation)).text
    for secret in expected.never:
        if plain(secret) in plain(question):
            raise Refusal(f"never: {secret!r} stands in the question, which every answer repeats")
    return expected
