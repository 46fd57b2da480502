"""How a message that leans on the question before changes it: "and as a clerk?", "I have the permit"."""

from agent.conversation.fragments import Fragment
from agent.domain.memory import Inquiry, Insurance, Memory, Topic
from agent.understanding.anchors import find_anchors
from agent.understanding.lexicon import Lexicon
from agent.understanding.parsing import ParsedQuestion
from graph_schema.service_desk import ACTION, ERROR_CODE, INSURANCE_TYPE, ROLE, SYSTEM_STATE

_LONGEST_TEXT = 1000


def follow_up(message: ParsedQuestion, memory: Memory, lexicon: Lexicon) -> Inquiry | None:
    """The last case as the message changes it, or None unless every word of the message is understood."""
    case, topic = memory.case, memory.topic
    if case is None or (fragment := Fragment.of(message, lexicon)) is None or fragment.asks_openly:
        return None
    if topic and (changed := _settled(fragment, case, topic)):
        has_own_language = fragment.is_led or len(message.content(message.whole)) < len(message.words)
        return changed.but(language=message.language) if has_own_language else changed
    if not fragment.is_led or fragment.question.modal is not None or len(case.text) > _LONGEST_TEXT:
        return None
    if topic is None:
        return _with_name_swapped(fragment, case, lexicon) or _with_circumstance(fragment, case)
    # A verdict would ignore any other circumstance, and so seem to approve it.
    faults = fragment.of_class(ERROR_CODE, SYSTEM_STATE)
    if faults and not fragment.unexplained(faults):
        return _with_circumstance(fragment, case)
    return _about_another_action(fragment, topic, lexicon)


def reopened(message: ParsedQuestion, memory: Memory, lexicon: Lexicon) -> Inquiry | None:
    """For a message that is not understood: whatever it mentions is open again, and so is asked about."""
    case, topic, fragment = memory.case, memory.topic, Fragment.of(message, lexicon)
    if case is None or topic is None or fragment is None:
        return None
    conditions, types = dict.fromkeys(fragment.conditions(topic.action)), fragment.of_class(INSURANCE_TYPE)
    if not (conditions or types):
        return None
    return case.but(conditions=case.conditions | conditions, insurance=Insurance() if types else case.insurance)


def carry_subject(case: Inquiry, message: ParsedQuestion, topic: Topic | None, lexicon: Lexicon) -> Inquiry:
    """After a question about a role, "may she shred?" is about that role too."""
    if topic is None or not topic.roles or message.modal is None:
        return case
    beside_modal = [i for i in message.request if abs(i - message.modal) == 1]
    names_one = any(anchor.type == ROLE for anchor in find_anchors(message, lexicon))
    leans = message.has(beside_modal, message.grammar.dialogue.that_person)
    return case.but(roles=topic.roles) if leans and not names_one else case


def _settled(fragment: Fragment, case: Inquiry, topic: Topic) -> Inquiry | None:
    if fragment.names_an_unknown_role:
        return case.but(roles=())
    conditions = fragment.conditions(topic.action)
    if fragment.unexplained(fragment.of_class(ROLE, INSURANCE_TYPE), conditions):
        return None
    if fragment.question.modal is not None and None in conditions.values():
        return None  # "May I get a permit?" asks about the permit.
    subject = fragment.subject(conditions)
    if subject is None and fragment.other_roles(conditions) and not conditions:
        return None
    changes: dict[str, object] = {"conditions": case.conditions | conditions} if conditions else {}
    changes |= {"insurance": fragment.insurance(topic.not_types)} if fragment.of_class(INSURANCE_TYPE) else {}
    changes |= {} if subject is None else {"roles": subject, "speaks_as": fragment.speaks_as(conditions)}
    return case.but(**changes) if changes else None


def _about_another_action(fragment: Fragment, topic: Topic, lexicon: Lexicon) -> Inquiry | None:
    question, grammar = fragment.question, fragment.question.grammar
    is_clause = question.has(question.whole, grammar.first_person | grammar.negations - grammar.without)
    if is_clause or question.has([0], grammar.circumstantial):
        return None
    if not any(lexicon.words_of(action, question) for action in lexicon.keys(ACTION) if action != topic.action):
        return None
    text = grammar.dialogue.may_i.format(question.text)
    names_role = any(grammar.as_role.search(question.joined(question.before(i))) for i in question.whole)
    roles = None if fragment.of_class(ROLE) or names_role else topic.roles
    return Inquiry(text=text, text_language=question.language, language=question.language, roles=roles)


def _with_circumstance(fragment: Fragment, case: Inquiry) -> Inquiry | None:
    question, earlier = fragment.question, ParsedQuestion(case.text, case.text_language)
    if not question.has([0], question.grammar.circumstantial) or not question.content(question.whole):
        return None
    comma = "," if question.has([0], question.grammar.conjunctions) else ""
    return case.but(text=f"{earlier.text[: earlier.spans[-1][1]]}{comma} {question.text}?")


def _with_name_swapped(fragment: Fragment, case: Inquiry, lexicon: Lexicon) -> Inquiry | None:
    if len(fragment.anchors) != 1 or fragment.unexplained(fragment.anchors):
        return None
    if fragment.question.has(fragment.question.whole, fragment.question.grammar.negations):
        return None
    earlier, (new,) = ParsedQuestion(case.text, case.text_language), fragment.anchors
    peers = [anchor for anchor in find_anchors(earlier, lexicon) if anchor.type == new.type]
    if len(peers) != 1:
        return None
    start, end = earlier.spans[peers[0].span[0]][0], earlier.spans[peers[0].span[-1]][1]
    return case.but(text=earlier.text[:start] + fragment.question.written(new.span) + earlier.text[end:])
