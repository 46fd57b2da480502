"""Messages that lean on the question before: "and as a clerk?", "I have the permit", "and on Sundays?"."""

from collections.abc import Sequence

from agent.conversation.memory import Case, Insurance, Memory, Topic
from agent.understanding.anchors import Anchor, find_anchors
from agent.understanding.circumstances import read_insurance
from agent.understanding.lexicon import Lexicon
from agent.understanding.parsing import ParsedQuestion
from agent.understanding.statements import Statements
from graph_schema.service_desk import ACTION, CONDITION, INSURANCE_TYPE, ROLE

_LONGEST_TEXT = 1000
# After "as", a clipped word may stand for the one role whose name begins with it.
_SHORTEST_CLIPPING = 4


def follow_up(message: ParsedQuestion, memory: Memory, lexicon: Lexicon) -> Case | None:
    """The last case as the message changes it, or None if the message stands alone."""
    if memory.case is None or not (fragment := _Fragment.of(message, lexicon)):
        return None
    case, topic = memory.case, memory.topic
    if topic and lexicon.knows(topic.action) and (changed := fragment.settle(case, topic)):
        return changed.but(language=fragment.language_or(case.language))
    return fragment.rephrase(case, is_permission=topic is not None)


def is_fragment(message: ParsedQuestion, lexicon: Lexicon) -> bool:
    """Whether it can only be a follow-up."""
    fragment = _Fragment.of(message, lexicon)
    return (
        fragment is not None and fragment.is_led and not fragment.unexplained(fragment.of_class(ROLE, INSURANCE_TYPE))
    )


def carry_subject(case: Case, message: ParsedQuestion, memory: Memory, lexicon: Lexicon) -> Case:
    """After a question about a role, "and shredding?" and "may she shred?" are about that role too."""
    grammar, said = message.grammar, message.joined(message.whole)
    if memory.topic is None or not memory.topic.roles or message.has(message.whole, grammar.first_person):
        return case
    names_one = any(anchor.type == ROLE for anchor in find_anchors(message, lexicon)) or any(
        grammar.as_role.search(message.joined(message.before(i))) for i in message.content(message.whole)
    )
    if message.modal is None:
        leans = grammar.dialogue.lead.match(said) is not None
    else:
        beside_modal = [i for i in message.request if abs(i - message.modal) == 1]
        leans = message.has(beside_modal, grammar.dialogue.that_person)
    return case.but(roles=memory.topic.roles) if leans and not names_one else case


class _Fragment:
    """A message without its "thanks, and what about"."""

    def __init__(self, question: ParsedQuestion, is_led: bool, lexicon: Lexicon) -> None:
        self.is_led = is_led
        self._question, self._grammar, self._lexicon = question, question.grammar, lexicon
        self._anchors = find_anchors(question, lexicon)
        self._anchors += self._clipped_roles()

    @classmethod
    def of(cls, message: ParsedQuestion, lexicon: Lexicon) -> "_Fragment | None":
        grammar, talk = message.grammar, message.grammar.dialogue
        start = talk.opening_courtesies(message.joined(message.whole))
        lead = talk.lead.match(message.joined(message.whole[start:]))
        rest = message.whole[start + (len(lead[0].split()) if lead else 0) :]
        if not rest:
            return None
        text = message.text[message.spans[rest[0]][0] :]
        # "And with a permit?" supposes it; "do I have a permit?" does not.
        if lead or message.has(rest[:1], grammar.with_ | grammar.without | grammar.conjunctions):
            text = text.rstrip("?! ")
        return cls(ParsedQuestion(text, message.language), lead is not None, lexicon)

    def of_class(self, *classes: str) -> list[Anchor]:
        return [anchor for anchor in self._anchors if anchor.type in classes]

    def unexplained(self, anchors: Sequence[Anchor], conditions: Sequence[str] = ()) -> set[int]:
        question, grammar = self._question, self._grammar
        named = {i for anchor in anchors for i in anchor.span}
        named = named.union(*(self._lexicon.words_of(key, question) for key in conditions))
        harmless = grammar.lapsed | grammar.dialogue.echoes
        return {i for i in question.content(question.whole) if i not in named and not question.has([i], harmless)}

    def language_or(self, fallback: str) -> str:
        question = self._question
        return (
            question.language
            if self.is_led or len(question.content(question.whole)) < len(question.words)
            else fallback
        )

    def settle(self, case: Case, topic: Topic) -> Case | None:
        """Reads a new subject, insurance type or condition, if the message holds nothing else."""
        question, lexicon = self._question, self._lexicon
        if self._asks_openly():
            return None
        if self.is_led and not self._anchors and self._is_introduced(question.whole[-1]) and self._is_one_word():
            return case.but(roles=())
        conditions = Statements(question, self._anchors, topic.action, lexicon).settle(
            lexicon.conditions_for(topic.action)
        )
        if self.unexplained(self.of_class(ROLE, INSURANCE_TYPE), list(conditions)):
            return None
        if not self._states_something():
            conditions = dict.fromkeys(conditions)
        if question.modal is not None and None in conditions.values():
            return None  # "May I get a permit?" asks about the permit.

        changes: dict[str, object] = {"conditions": case.conditions | conditions} if conditions else {}
        if self.of_class(INSURANCE_TYPE):
            changes["insurance"] = self._insurance(topic)
        in_conditions = set[int]().union(*(lexicon.words_of(key, question) for key in conditions))
        roles = [role for role in self.of_class(ROLE) if role.span.start not in in_conditions]
        if subject := [role for role in roles if self._is_subject(role)]:
            is_denied = any(question.has(question.before(role.span.start), self._grammar.negations) for role in subject)
            changes["roles"] = () if is_denied else tuple(dict.fromkeys(role.key for role in subject))
        elif roles and not conditions:
            return None  # "And with a manager?" is about a bystander.
        elif self._asks_for_oneself():
            changes["roles"] = "own"
        return case.but(**changes) if changes else None

    def rephrase(self, case: Case, is_permission: bool) -> Case | None:
        """Works the message into the text of the last question."""
        question, grammar = self._question, self._grammar
        if not self.is_led or self._asks_openly() or question.modal is not None or len(case.text) > _LONGEST_TEXT:
            return None
        earlier = ParsedQuestion(case.text, case.text_language)
        text = self._with_name_swapped(earlier, is_permission)
        adds_circumstance = question.has([0], grammar.prepositions | grammar.conjunctions | grammar.without)
        if text is None and (adds_circumstance or self._is_introduced(question.whole[-1])):
            comma = "," if question.has([0], grammar.conjunctions) else ""
            text = f"{earlier.text[: earlier.spans[-1][1]]}{comma} {question.text}?"
        if text is None or (is_permission and self.of_class(ACTION)):
            return None
        # The new words may take back what was settled, in a way that cannot be read.
        return case.but(
            text=text,
            conditions={},
            insurance=Insurance() if self.of_class(INSURANCE_TYPE) else case.insurance,
            roles=() if self._introduces_a_role() else case.roles,
        )

    def _with_name_swapped(self, earlier: ParsedQuestion, is_permission: bool) -> str | None:
        if is_permission or len(self._anchors) != 1 or self.unexplained(self._anchors):
            return None
        (new,) = self._anchors
        peers = [anchor for anchor in find_anchors(earlier, self._lexicon) if anchor.type == new.type]
        if len(peers) != 1:
            return None
        start, end = earlier.spans[peers[0].span[0]][0], earlier.spans[peers[0].span[-1]][1]
        return earlier.text[:start] + self._question.written(new.span) + earlier.text[end:]

    def _insurance(self, topic: Topic) -> Insurance:
        stated, denied = read_insurance(self._question, self._anchors)
        earlier = topic.not_types if denied else ()
        return Insurance(type=stated) if stated else Insurance(not_types=tuple(sorted({*denied, *earlier})))

    def _clipped_roles(self) -> list[Anchor]:
        question, lexicon = self._question, self._lexicon
        found = []
        for i in self.unexplained(self.of_class(ROLE, INSURANCE_TYPE, CONDITION, ACTION)):
            if len(question.words[i]) >= _SHORTEST_CLIPPING and self._is_introduced(i):
                keys = {
                    name.key for name in lexicon.names_beginning(question.words[i]) if lexicon.type(name.key) == ROLE
                }
                found += [Anchor(keys.pop(), ROLE, "fuzzy", 1.0, range(i, i + 1))] if len(keys) == 1 else []
        return found

    def _asks_openly(self) -> bool:
        question, grammar = self._question, self._grammar
        asking = [i for i in question.whole if question.has([i], grammar.question_words - grammar.conjunctions)]
        # The Italian "come" is both "how" and "as".
        as_role = [i for i in asking if grammar.as_role.fullmatch(question.words[i]) and self.of_class(ROLE)]
        return asking != as_role

    def _states_something(self) -> bool:
        """A bare name does not: "and the permit?"."""
        grammar = self._grammar
        marks = grammar.affirmations | grammar.with_ | grammar.negations | grammar.lapsed
        return self._question.has(self._question.whole, marks)

    def _asks_for_oneself(self) -> bool:
        question, grammar = self._question, self._grammar
        is_bare = self.is_led and not question.content(question.whole) and len(question.words) <= 2
        speaks = question.has(
            question.whole, grammar.first_person | grammar.for_me if is_bare else grammar.first_person
        )
        return speaks and (is_bare or question.modal is not None)

    def _is_one_word(self) -> bool:
        return self._question.content(self._question.whole) == [self._question.whole[-1]]

    def _introduces_a_role(self) -> bool:
        return any(map(self._is_introduced, self._question.content(self._question.whole)))

    def _is_introduced(self, position: int) -> bool:
        return self._grammar.as_role.search(self._question.joined(self._question.before(position))) is not None

    def _is_subject(self, role: Anchor) -> bool:
        question = self._question
        before = question.before(role.span.start)
        if question.has(question.after(role.span)[:1], frozenset({"s"})):
            return False
        is_for = self._grammar.for_role.search(question.joined(before)) is not None
        is_object = question.has(before, self._grammar.first_person) or question.is_adjunct(role.span.start)
        return self._is_introduced(role.span.start) or (is_for and not question.content(before)) or not is_object
