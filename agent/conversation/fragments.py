"""What a message that is no whole question says of the subject, scopes and conditions. A doubt settles nothing."""

import re
from calendar import SATURDAY
from collections.abc import Collection, Iterable, Sequence
from datetime import date
from functools import cached_property
from typing import Literal, Self

from agent.conversation.replies import Message
from agent.domain.memory import Inquiry, Topic
from agent.language.asking import StatingWords
from agent.language.days import NamedDay, named_days
from agent.language.following import FollowingWords
from agent.language.notions import ConditionWords
from agent.language.words import fold
from agent.understanding.anchors import Anchor, find_anchors
from agent.understanding.circumstances import Weighing, weigh_amounts
from agent.understanding.dates import AskedPeriod, changes_in
from agent.understanding.kinds import framings
from agent.understanding.parsing import ParsedQuestion
from agent.understanding.scopes import read_scopes, scope_mentions
from agent.understanding.statements import Statements
from agent.understanding.values import valued_quantities
from graph_schema.service_desk import ACTION, ROLE, SCOPE, SCOPE_CLASSES

# Of the words of a follow-up that has no "and": "on Sundays?".
_LONGEST_PHRASE = 4
# After "as", a clipped word may stand for the one role whose name begins with it.
_SHORTEST_CLIPPING = 4


class Fragment(ParsedQuestion):
    """A message without its "thanks, and what about"."""

    def __init__(self, text: str, whole: Message, is_led: bool, widens: bool = False) -> None:
        """`widens` if it came with an "also"."""
        super().__init__(text, whole.language)
        self.widens, self._weighings = widens, dict[str, Weighing]()
        self.is_led, self.lexicon, self.today, self._message = is_led, whole.lexicon, whole.today, whole

    @classmethod
    def of(cls, message: Message) -> Self | None:
        words, grammar, said = FollowingWords.load(message.language), message.grammar, message.after_courtesies

        def after(pattern: re.Pattern[str], span: range) -> range:
            found = pattern.match(message.joined(span))
            return span[len(found[0].split()) :] if found else span

        led = after(message.dialogue.lead, said)
        rest = after(words.also, led)
        closing = message.matching(words.also_last, rest)
        if not (rest := rest[: len(rest) - len(closing)]):
            return None
        text = message.written(rest) if closing else message.text[message.spans[rest[0]][0] :]
        # "And with a permit?" supposes it; "do I have a permit?" does not.
        supposes = rest.start != said.start or message.has(rest[:1], grammar.circumstantial)
        is_phrase = message.has(rest[:1], grammar.prepositions | grammar.without) and len(rest) <= _LONGEST_PHRASE
        is_phrase &= "?" in message.text and not message.has(rest, grammar.question_words | grammar.first_person)
        text = text.rstrip("?! ") if supposes else text
        return cls(text, message, rest != said or is_phrase, widens=rest != led)

    def reading(self, edited: ParsedQuestion) -> "Fragment":
        return Fragment(edited.text, self._message, self.is_led, self.widens)

    def day_among(self, days: Sequence[NamedDay], inquiry: Inquiry, topic: Topic | None) -> date | None:
        """None unless one day stands for all that may be meant, and the words say no more than that."""
        lexicon, period = self.lexicon, AskedPeriod.of(days)
        if topic:
            changes = changes_in(lexicon, lexicon.rules_of(topic.action))
        elif lexicon.standings and not named_days(
            ParsedQuestion(inquiry.text, inquiry.text_language), self.today, False
        ):
            changes = changes_in(lexicon, documents=lexicon.standings)
        else:
            return None
        # A rule may speak of Sundays, or of December.
        is_workday = period.first == period.last and period.first.weekday() < SATURDAY
        is_plain = all(each.form != "recurring" for each in days) or (
            is_workday and not (topic and self.conditions(topic.action))
        )
        return period.day(self.today, changes) or self.today if is_plain and not period.is_split_by(changes) else None

    def asks_another_kind(self, topic: Topic) -> bool:
        asks = next((each.asks for each in framings(self)), topic.asks)
        # "Do I need the permit?" asks about a condition, and not for a duty.
        return asks != topic.asks and not (asks == "must" and None in self.conditions(topic.action).values())

    @property
    def asks_only_the_kind(self) -> bool:
        """As "and must I?" does."""
        is_bare = any(not self.reading(each.reworded).beside(None) for each in framings(self)[:1])
        return is_bare and not self.asks_who_may

    def beside(self, topic: Topic | None) -> set[int]:
        """The words that say more than "and it is …" or the names of what the topic measures."""
        # With its own modal and its own action, it is a new question.
        own = [topic.action, *self.lexicon.quantities_for(topic.action)] if topic and self.modal is None else []
        plain = self.grammar.sums | self.grammar.dialogue.echoes | StatingWords.load(self.language).exactly
        said = set(self.skip(self.content(self.whole), plain)) - self.fillers - self._words_of(own)
        if topic and self.lexicon.terms.columns.keys() & own:
            said -= self.positions(*(each["said"] for each in StatingWords.load(self.language).spans.values()))
        return said - {self.modal}

    @cached_property
    def anchors(self) -> list[Anchor]:
        lexicon, found = self.lexicon, find_anchors(self, self.lexicon)
        for i in sorted(self.unexplained(found)):
            if len(self.words[i]) >= _SHORTEST_CLIPPING and self._is_introduced(i):
                names = ((key, fold(name)) for key in lexicon.keys(ROLE) for name in lexicon.names(key))
                if len(roles := {key for key, name in names if name.isalnum() and name.startswith(self.words[i])}) == 1:
                    found.append(Anchor(roles.pop(), ROLE, "fuzzy", 1.0, range(i, i + 1)))
        return found

    def of_class(self, *classes: str) -> list[Anchor]:
        return [anchor for anchor in self.anchors if anchor.type in classes]

    def unexplained(self, anchors: Sequence[Anchor], conditions: Collection[str] = ()) -> set[int]:
        content = set(self.skip(self.content(self.whole), self.grammar.lapsed | self.grammar.dialogue.echoes))
        amounts = weigh_amounts(self, conditions, set(), self.lexicon).weighed
        return content.difference(amounts, self._words_of(conditions), *(anchor.span for anchor in anchors))

    @property
    def asks_openly(self) -> bool:
        asking = self.select(self.whole, self.grammar.question_words - self.grammar.conjunctions)
        # The Italian "come" is both "how" and "as".
        return not all(self.grammar.as_role.fullmatch(self.words[i]) and self.of_class(ROLE) for i in asking)

    @property
    def is_verbless(self) -> bool:
        grammar, auxiliaries = self.grammar, FollowingWords.load(self.language).auxiliaries
        verbal = grammar.first_person | grammar.impersonal | grammar.denials | auxiliaries
        has_verb = self.modal is not None or self.has(self.whole, verbal | grammar.affirmations - grammar.prepositions)
        return not (has_verb or self.asks_openly) and len(self.words) <= 2 * _LONGEST_PHRASE

    @property
    def is_circumstance(self) -> bool:
        if self.asks_openly or self.modal is not None:
            return False
        rest = self.unexplained(self.of_class(ROLE, *SCOPE_CLASSES))
        rest = rest.difference(*self.amounts, *(each.span for each in named_days(self, self.today, False)))
        is_as = self.is_verbless and any(self._is_introduced(role.span.start) for role in self.of_class(ROLE))
        return not rest or is_as or self.has([0], self.grammar.circumstantial)

    def changes_the_case(self, topic: Topic) -> bool:
        """Whether it gives another day, amount or subject, for which the verdict on the earlier one must not stand."""
        has_date = any(each.form != "recurring" for each in named_days(self, self.today, False))
        has_amount = bool(topic.amounts) and any(word.isdigit() for word in self.words)
        return has_date or has_amount or self._subject(self.of_class(ROLE)) is not None

    def conditions(self, action: str) -> dict[str, bool | None]:
        """Those that are mentioned. A bare name states nothing: "and the permit?"."""
        grammar, lexicon = self.grammar, self.lexicon
        said = self._stated(action).holds
        states = self.has(self.whole, grammar.affirmations | grammar.with_ | grammar.negations | grammar.lapsed)
        states |= bool(weigh_amounts(self, said, set(), lexicon).weighed)
        return said if (states or self._tells_of_an_event) and not self._is_hedged else dict.fromkeys(said)

    @property
    def _tells_of_an_event(self) -> bool:
        """Without an "is" or "has": "my boss agreed", "signed two days ago"."""
        known = ConditionWords.load(self.language)
        decisions = known.notions["approval"], known.notions["refusal"]
        verbs = (span.start for each in decisions for span in self.matches(each))
        has_decided = any(self.content(self.before(i)) and known.participle.fullmatch(self.words[i]) for i in verbs)
        return has_decided or self.says(self.whole, known.ago)

    def _stated(self, action: str) -> Weighing:
        if action not in self._weighings:
            statements = Statements(self, self.anchors, action, self.lexicon)
            self._weighings[action] = statements.settle(self.lexicon.conditions_for(action))
        return self._weighings[action]

    def settle(self, inquiry: Inquiry, topic: Topic) -> Inquiry | None:
        """With what this says of the subject, the scopes and the conditions, if it says nothing else."""
        last = self.whole[-1]
        if self.is_led and self.content(self.whole) == [last] and not self.anchors and self._is_introduced(last):
            return inquiry.but(roles=())  # A role that the graph lacks.
        conditions = self.conditions(topic.action)
        # "May I get a permit?" asks about the permit.
        is_new_question = self.modal is not None and None in conditions.values()
        mentions = scope_mentions(self, self.anchors, self.lexicon)
        belonging = self.positions(StatingWords.load(self.language).belonging) if mentions else set()
        rest = self.unexplained([*self.of_class(ROLE), *mentions], conditions) - belonging
        # "My boss said yes" has no word of the condition's name.
        if conditions and None not in conditions.values():
            known = ConditionWords.load(self.language)
            rest -= self._stated(topic.action).weighed | self.positions(known.idle)
        if is_new_question or rest:
            return None
        stating = self._words_of(conditions) | self._stated(topic.action).weighed
        roles = [role for role in self.of_class(ROLE) if role.span.start not in stating]
        changes: dict[str, object] = {"conditions": inquiry.conditions | conditions} if conditions else {}
        if (subject := self._subject(roles)) is not None:
            changes |= {"roles": subject, "speaks_as": any(self._is_introduced(role.span.start) for role in roles)}
        elif roles and not conditions:
            return None
        if said := read_scopes(self, mentions, self.lexicon.terms):
            said = dict.fromkeys(said) if self._is_hedged else said
            changes["scopes"] = self.lexicon.terms.updated(inquiry.scopes, said)
        return inquiry.but(**changes) if changes else None

    def swap_action(self, topic: Topic) -> Inquiry | None:
        grammar, lexicon = self.grammar, self.lexicon
        if self.has(self.whole, grammar.first_person | grammar.denials) or self.has([0], grammar.circumstantial):
            return None
        peers = valued_quantities(lexicon) if topic.asks == "how_much" else lexicon.keys(ACTION)
        if not self._words_of(key for key in peers if key != topic.action):
            return None
        roles = None if self.of_class(ROLE) or any(map(self._is_introduced, self.whole)) else topic.roles
        talk = grammar.dialogue
        forms = {"may": talk.may_i, "must": talk.must_i, "how_much": talk.how_much, "approval": talk.who_approves}
        scopes = {
            key: holds for key, holds in topic.scopes.items() if lexicon.knows(key) and lexicon.type(key) == SCOPE
        }
        asked = Inquiry(text=forms[topic.asks].format(self.text), text_language=self.language, language=self.language)
        return asked.but(roles=roles, day=topic.day, scopes={} if self.of_class(SCOPE) else scopes)

    def add_circumstance(self, inquiry: Inquiry) -> Inquiry | None:
        if not self.has([0], self.grammar.circumstantial) or not self.content(self.whole):
            return None
        end = ParsedQuestion(inquiry.text, inquiry.text_language).spans[-1][1]
        comma = "," if self.has([0], self.grammar.conjunctions) else ""
        return inquiry.but(text=f"{inquiry.text[:end]}{comma} {self.text}?")

    @property
    def _is_hedged(self) -> bool:
        """A guess or a question, with or without its mark."""
        if self.modal is not None:
            return self.has(self.whole, self.grammar.doubts)
        verb_first = self.has([0], self.grammar.affirmations - self.grammar.prepositions)
        return verb_first or "?" in self.text or self.has(self.whole, self.grammar.uncertain)

    def _subject(self, roles: Sequence[Anchor]) -> tuple[str, ...] | Literal["own"] | None:
        """Only on positive evidence: in "the manager is not here", a role is named but nobody is asked about."""
        grammar = self.grammar
        if named := [role for role in roles if self._is_subject(role.span)]:
            is_denied = any(self.has(self.clause_of(role.span.start), grammar.denials) for role in named)
            return () if is_denied else tuple(dict.fromkeys(role.key for role in named))
        if self.modal is not None:
            return "own" if not roles and self.has(self.whole, grammar.first_person) else None
        is_bare = self.is_led and not roles and not self.content(self.whole) and len(self.words) <= 2
        return "own" if is_bare and self.has(self.whole, grammar.first_person | grammar.for_me) else None

    def _is_subject(self, span: range) -> bool:
        grammar, after = self.grammar, self.after(span)
        has_own_verb = self.modal is None and self.has(after, grammar.affirmations - grammar.prepositions)
        if has_own_verb or self.joined(after[:1]) == "s":
            return False
        if self._is_introduced(span.start) or self.says(self.before(span.start), grammar.for_role):
            return True
        if self.modal is not None:
            return not self.has(self.whole, grammar.first_person) and not self.is_adjunct(span.start)
        return self.is_led and not self.skip(range(span.start), grammar.articles)

    def _is_introduced(self, position: int) -> bool:
        """By "I am a" or "as", unlike the role in "and a clerk?"."""
        return self.says(self.before(position), self.grammar.as_role)

    def _words_of(self, keys: Iterable[str]) -> set[int]:
        return set[int]().union(*(self.lexicon.words_of(key, self) for key in keys))
