"""What a question asks for, whichever reader has read it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date

from agent.domain.memory import Asks, QuestionKind
from agent.understanding.actions import ActionMatch
from agent.understanding.additions import Addition
from agent.understanding.anchors import Anchor
from agent.understanding.circumstances import Stated
from agent.understanding.parsing import ParsedQuestion
from agent.understanding.schema_words import SchemaWords
from agent.understanding.subject import Subject
from graph_schema.plans import Pattern
from graph_schema.service_desk import RuleKind


@dataclass(frozen=True)
class Permission:
    """A question that rules answer: may I, must I, how much, or whose approval it takes."""

    # For "how much?", the quantity.
    action: Anchor
    subject: Subject
    stated: Stated
    faults: frozenset[str]
    # False where a bare "yes" could mislead: after "is it forbidden?", or if a condition is mentioned but left open.
    is_clear: bool
    asks_who: bool = False
    # The question's words that were taken to mean a word of the action's name. The answer points them out, while an
    # addition of the kind `other_action` is a verb that is no synonym either, and can prevent the verdict.
    substitutes: tuple[str, ...] = ()
    # The amounts, as written, that meet a bound in one reading and miss it in another.
    ambiguous: tuple[str, ...] = ()
    additions: tuple[Addition, ...] = ()
    asks: Asks = "may"
    # If it is not today.
    day: date | None = None
    # By quantity: the asker's words for an amount in another currency, which is never converted.
    foreign: Mapping[str, str] = field(default_factory=dict)
    # The quantities for which the question seems to give an amount that the reader is not sure of.
    unread: frozenset[str] = frozenset()
    # The scopes and quantities in `stated` that the asker's profile has given.
    from_profile: frozenset[str] = frozenset()
    # About a colleague, named or not, and not about the asker or a role.
    is_about_others: bool = False

    @property
    def kind(self) -> RuleKind:
        return "may" if self.asks == "approval" else self.asks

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
    # A reader that leaves the kind open leaves it to the planner, and the searches to the question's own words.
    kind: QuestionKind | None = None
    confidence: float = 1.0
    queries: tuple[str, ...] = ()
    # For a lookup: one, or one for each namesake.
    patterns: tuple[Pattern, ...] = ()
    # For "what may I do?": whom it is about, and the actions that it is limited to, if any.
    subject: Subject | None = None
    area: tuple[str, ...] = ()
    # The day that it is about, if that is not today.
    day: date | None = None
    # It is about another time, and the answer depends on the very day.
    is_day_open: bool = False
    # The scopes that it names as the case's own. In their dimensions, they take the place of the profile's.
    scopes: frozenset[str] = frozenset()

    @property
    def asks_permission(self) -> bool:
        return self.kind in ("may", "who_may", "what_may", "approval") if self.kind else self.question.modal is not None

    @property
    def language(self) -> str:
        return self.question.language
