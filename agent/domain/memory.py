"""What a conversation keeps. It holds keys, not results: each turn is worked out anew, under that day's permissions."""

from datetime import UTC, date, datetime, timedelta
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from agent.domain.amounts import Interval
from agent.domain.answers import ASK_A_HUMAN, Outcome
from agent.domain.released_formats import with_scopes

KEPT_FOR = timedelta(days=7)
EXCHANGES_KEPT = 8
# For so long, a statement is more likely a reply than a new matter.
_FRESH_FOR = timedelta(minutes=30)

YES, NO, UNKNOWN, OTHER, TAKE_BACK, WHY = "yes", "no", "unknown", "other", "take_back", "why"

QuestionKind = Literal["may", "must", "how_much", "approval", "who_may", "what_may", "lookup", "fault", "text"]
Asks = Literal["may", "must", "how_much", "approval"]
AdditionKind = Literal["another_person", "circumstance", "detail"]


class _Remembered(BaseModel):
    model_config = ConfigDict(frozen=True, serialize_by_alias=True)
    _released = model_validator(mode="before")(with_scopes)

    def but(self, **changes: object) -> Self:
        return self.model_copy(update=changes)


class Intent(_Remembered):
    """What a chat model has read in a question, beyond the action, roles and conditions that any inquiry has."""

    kind: QuestionKind
    confidence: float
    # The model's words: the question so that it stands alone, and what to search for.
    restated: str | None = None
    queries: tuple[str, ...] = ()
    # The entities that those words name. The words are used only while all of these are visible.
    mentions: tuple[str, ...] = ()
    entities: tuple[str, ...] = ()
    # As JSON.
    plan: str | None = None
    # Those that the asker must choose from. For "what may I do?", those that it is limited to.
    actions: tuple[str, ...] = ()
    # The name of a colleague who is asked about.
    person: str | None = None
    is_about_others: bool = False
    # The asker's words for the inquiry's day.
    day_words: str | None = None
    faults: tuple[str, ...] = ()
    # In the message, whether or not the restated question has them.
    unknown_codes: tuple[str, ...] = ()
    # By the asker's words.
    additions: dict[str, AdditionKind] = {}
    yes_means_allowed: bool = True


class Inquiry(_Remembered):
    """A question with all that the asker has said about it since, which outranks its text."""

    # The asker's own words, and nothing from a document.
    text: str
    text_language: str
    # Of the reply.
    language: str
    action: str | None = None
    # The id of a plan.
    reading: str | None = None
    # That plan itself as JSON, if it is a chat model's and so cannot be found again.
    plan: str | None = None
    # Empty for a role that is not known.
    roles: tuple[str, ...] | Literal["own"] | None = None
    # Whether the asker has called themselves by those roles, rather than asked about others who hold them.
    speaks_as: bool = False
    # None for one that was mentioned, but not clearly.
    conditions: dict[str, bool | None] = {}
    # Likewise. They take the place of all that the text says in their dimensions.
    scopes: dict[str, bool | None] = {}
    # By quantity. None for one that is taken back. `foreign` has the words for one in another currency.
    amounts: dict[str, Interval | None] = {}
    foreign: dict[str, str] = {}
    day: date | None = None
    # The words of a follow-up that sets a circumstance which no rule has: "on Sundays".
    added: str | None = None
    # If a follow-up has asked something else about the same action.
    asks: Asks | None = None
    # The open points that the asker cannot settle.
    skipped: tuple[str, ...] = ()
    # The keys that earlier answers to it have shown, which the next need not repeat.
    told: tuple[str, ...] = ()
    # With this, the local reader is not asked.
    intent: Intent | None = None

    @property
    def has_assumptions(self) -> bool:
        """Whether a verdict rests on what a chat model took the asker to have said."""
        said = {*self.conditions.values(), *self.scopes.values(), *self.amounts.values(), self.day} - {None}
        return self.intent is not None and any((said, self.speaks_as, self.intent.faults))

    def asks_the_same_as(self, other: "Inquiry") -> bool:
        """Whatever conditions are settled, and however a chat model has worded it."""

        def gist(each: Inquiry) -> object:
            read = each.intent
            added = read and (read.kind, read.person, read.faults, read.plan, sorted(read.additions.values()))
            return each.text, each.action, each.reading, each.roles, each.speaks_as, each.asks, added

        return gist(self) == gist(other)

    def taken_back(self) -> Self:
        intent, roles = (
            self.intent and self.intent.but(faults=(), day_words=None),
            None if self.speaks_as else self.roles,
        )
        opened = self.but(conditions={}, scopes={}, amounts={}, foreign={}, day=None, skipped=())
        return opened.but(intent=intent, roles=roles, speaks_as=False)

    def with_amount(self, quantity: str, amount: Interval | str | None) -> Self:
        """A string is the asker's words for an amount in another currency."""
        foreign = {key: said for key, said in self.foreign.items() if key != quantity}
        if isinstance(amount, str):
            return self.but(amounts=self.amounts | {quantity: None}, foreign=foreign | {quantity: amount})
        return self.but(amounts=self.amounts | {quantity: amount}, foreign=foreign)

    def bare(self) -> "Inquiry":
        """The question alone, without the keys that were settled since."""
        return Inquiry(text=self.text, text_language=self.text_language, language=self.language)


class Offer(_Remembered):
    """What the last answer asked."""

    kind: Literal["action", "reading", "role", "condition", "scope", "amount", "desk", "nothing"]
    keys: tuple[str, ...]
    plan: str | None = None
    can_take_back: bool = False
    can_explain: bool = False

    @property
    def choices(self) -> tuple[str, ...]:
        return (*self._answers, *[TAKE_BACK] * self.can_take_back, *[WHY] * self.can_explain)

    @property
    def _answers(self) -> tuple[str, ...]:
        if self.kind == "desk":
            return (ASK_A_HUMAN,)
        if self.kind == "condition":
            return YES, NO, UNKNOWN
        if self.kind == "amount":
            return (UNKNOWN,)
        return (*self.keys, OTHER, UNKNOWN) if self.kind == "scope" else self.keys


class Topic(_Remembered):
    """How the last question was read, if rules answer it."""

    action: str
    roles: tuple[str, ...]
    asks: Asks = "may"
    # Without what the profile has given.
    conditions: dict[str, bool] = {}
    scopes: dict[str, bool] = {}
    amounts: dict[str, Interval] = {}
    day: date | None = None
    told: tuple[str, ...] = ()
    faults: tuple[str, ...] = ()


class Exchange(_Remembered):
    trace_id: str
    said: str
    choice: str | None
    inquiry: Inquiry = Field(alias="case")
    reply: str
    outcome: Outcome = "answered"
    # The same message's other questions.
    others: tuple[Inquiry, ...] = ()
    # The chat model's, by the digests of their prompts. Whoever comes to the same prompt again needs no call.
    model_replies: dict[str, str] = {}

    @property
    def question(self) -> str:
        """With the same message's other questions."""
        return " ".join(dict.fromkeys(each.text for each in (self.inquiry, *self.others)))


class Memory(_Remembered):
    thread: str = ""
    exchanges: tuple[Exchange, ...] = ()
    offer: Offer | None = None
    topic: Topic | None = None
    at: datetime = Field(default_factory=lambda: datetime.now(UTC))

    @property
    def is_fresh(self) -> bool:
        return datetime.now(UTC) - self.at < _FRESH_FOR

    @property
    def inquiry_before_last_reply(self) -> Inquiry | None:
        last = [exchange.inquiry for exchange in self.exchanges[-2:]]
        return last[0] if len(last) == 2 and last[0].text == last[1].text else None

    @property
    def inquiry(self) -> Inquiry | None:
        return self.exchanges[-1].inquiry if self.exchanges else None
