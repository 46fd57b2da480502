"""What a question asks for, whichever reader has read it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from agent.understanding.actions import ActionMatch
from agent.understanding.additions import Addition
from agent.understanding.anchors import Anchor
from agent.understanding.circumstances import Stated
from agent.understanding.parsing import ParsedQuestion
from agent.understanding.schema_words import SchemaWords
from agent.understanding.subject import Subject


@dataclass(frozen=True)
class Permission:
    action: Anchor
    subject: Subject
    stated: Stated
    faults: frozenset[str]
    # False if a condition is mentioned but left open: a "yes" might then seem to approve what was mentioned.
    is_clear: bool
    # The question's words that were taken to mean a word of the action's name. The answer points them out, while an
    # addition of the kind `other_action` is a verb that is no synonym either, and can prevent the verdict.
    substitutes: tuple[str, ...] = ()
    # The amounts, as written, that meet a bound in one reading and miss it in another.
    ambiguous: tuple[str, ...] = ()
    additions: tuple[Addition, ...] = ()

    @property
    def unweighed(self) -> list[Addition]:
        """Those that count whatever the documents say."""
        return [each for each in self.additions if each.kind in ("another_person", "circumstance")]


@dataclass(frozen=True)
class Case:
    question: ParsedQuestion
    anchors: Sequence[Anchor] = ()
    unknown_codes: Sequence[str] = ()
    schema: SchemaWords = field(default_factory=lambda: SchemaWords({}, None))
    actions: Sequence[ActionMatch] = ()
    permission: Permission | None = None
    # Actions that the question might mean, when none is sure enough.
    suggestions: tuple[str, ...] = ()

    @property
    def language(self) -> str:
        return self.question.language
