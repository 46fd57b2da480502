"""How a message that leans on the question before changes it: "and as a clerk?", "I have the permit"."""

from agent.conversation.fragments import Fragment
from agent.conversation.replies import Message
from agent.domain.memory import Inquiry, Memory, Topic
from agent.language.days import named_days
from agent.language.following import FollowingWords
from agent.understanding.anchors import find_anchors
from agent.understanding.kinds import framings
from agent.understanding.lexicon import Lexicon
from agent.understanding.parsing import ParsedQuestion
from agent.understanding.scopes import scope_mentions
from agent.understanding.stated_amounts import AmountReader
from graph_schema.service_desk import ERROR_CODE, ROLE, SCOPE_CLASSES, SYSTEM_STATE

LONGEST_TEXT = 1000


def follow_up(message: Message, memory: Memory) -> Inquiry | None:
    """The last inquiry as the message changes it, or None unless every word of the message is understood."""
    inquiry, topic = memory.inquiry, memory.topic
    if inquiry is None or (fragment := Fragment.of(message)) is None:
        return None
    if (changed := _measured(fragment, inquiry, topic)) is not None:
        # To "do you have the permit?", "tomorrow" does not name the day that is asked about.
        is_a_reply = memory.offer and memory.offer.kind == "condition" and not fragment.is_led
        return None if is_a_reply and changed.day != inquiry.day else changed
    if fragment.asks_openly or (topic and fragment.asks_another_kind(topic)):
        return None
    if topic and (changed := fragment.settle(inquiry, topic)):
        has_own_language = fragment.is_led or len(message.content(message.whole)) < len(message.words)
        return changed.but(language=message.language) if has_own_language else changed
    if not fragment.is_led or fragment.modal is not None or len(inquiry.text) > LONGEST_TEXT:
        return None
    # A chat model's reading of the old text would not fit a changed one.
    if inquiry.intent:
        return fragment.swap_action(topic) if topic else None
    if topic is None:
        return None
    is_fault = (faults := fragment.of_class(ERROR_CODE, SYSTEM_STATE)) and not fragment.unexplained(faults)
    return fragment.add_circumstance(inquiry) if is_fault else fragment.swap_action(topic)


def _measured(fragment: Fragment, inquiry: Inquiry, topic: Topic | None) -> Inquiry | None:
    """With the kind, day or amounts that the fragment gives, if all else in it is understood too."""
    lexicon, changed, rest = fragment.lexicon, inquiry, fragment
    way = next(iter(framings(fragment)), None)
    if topic and way and (way.asks != topic.asks or way.words):
        if not lexicon.answers(topic.action, way.asks):
            return None
        changed, rest = changed.but(asks=way.asks) if way.asks != topic.asks else changed, rest.reading(way.reworded)
    if days := named_days(rest, rest.today, is_past=bool(topic and topic.day and topic.day < rest.today)):
        if (day := rest.day_among(days, inquiry, topic)) is None:
            return None
        changed, rest = changed.but(day=day), rest.reading(rest.edited({rest.characters(d.span): "" for d in days}))
    if topic and (said := AmountReader(rest, rest.anchors, topic.action, lexicon, rest.today).read()).used:
        for key, amount in (said.amounts | said.foreign).items():
            changed = changed.with_amount(key, amount)
        rest = rest.reading(rest.edited(dict.fromkeys(said.used, "")))
    if rest is fragment:
        return None
    if rest.beside(topic):
        return rest.settle(changed, topic) if topic else None
    if way and topic and fragment.has(fragment.whole, fragment.grammar.first_person):
        changed = _as_own(changed)
    return None if rest.has(rest.whole, rest.grammar.negations | rest.grammar.prohibitions) else changed


def reopened(message: Message, memory: Memory) -> Inquiry | None:
    """For a message that is not understood: whatever it mentions is open again, and so is asked about."""
    inquiry, topic, fragment = memory.inquiry, memory.topic, Fragment.of(message)
    if inquiry is None or topic is None or fragment is None:
        return None
    conditions = dict.fromkeys(fragment.conditions(topic.action))
    named = dict.fromkeys(anchor.key for anchor in scope_mentions(fragment, fragment.anchors, message.lexicon))
    scopes = message.lexicon.terms.updated(inquiry.scopes, named)
    return inquiry.but(conditions=inquiry.conditions | conditions, scopes=scopes) if conditions or named else None


def with_addition(message: Message, memory: Memory) -> Inquiry | None:
    """For "also on Sundays?" after a question on a rule. No verdict has weighed that, whatever its words are."""
    inquiry, topic, fragment = memory.inquiry, memory.topic, Fragment.of(message)
    if inquiry is None or topic is None or fragment is None:
        return None
    again = fragment.matching(FollowingWords.load(fragment.language).again, fragment.whole)
    if again and again.start == 0 and topic.asks == "may" and len(again) < len(fragment.words):
        inquiry = _as_own(inquiry) if fragment.has(again, fragment.grammar.first_person) else inquiry
        # In German, the "allowed" comes last.
        rest = [i for i in fragment.whole[again.stop :] if i != fragment.modal] or [again.stop]
        fragment = Fragment(fragment.written(range(rest[0], rest[-1] + 1)), message, is_led=True)
    is_more = fragment.is_circumstance or (fragment.widens and fragment.is_verbless)
    if not (fragment.is_led and is_more and fragment.content(fragment.whole)):
        return None
    if fragment.changes_the_case(topic):
        return None
    return inquiry.but(added=fragment.text, language=message.language)


def _as_own(inquiry: Inquiry) -> Inquiry:
    asked = ParsedQuestion(inquiry.text, inquiry.text_language)
    was_own = inquiry.roles is None and asked.has(asked.whole, asked.grammar.first_person)
    return inquiry if was_own or inquiry.speaks_as else inquiry.but(roles="own")


def carry_subject(inquiry: Inquiry, message: ParsedQuestion, topic: Topic | None, lexicon: Lexicon) -> Inquiry:
    """After a question about a role, "may she shred?" is about that role too."""
    if topic is None or not topic.roles or not message.has(message.beside_modal, message.grammar.third_person):
        return inquiry
    names_one = any(anchor.type == ROLE for anchor in find_anchors(message, lexicon))
    return inquiry if names_one else inquiry.but(roles=topic.roles)


def as_the_same_asker(inquiry: Inquiry, earlier: Inquiry, topic: Topic | None, lexicon: Lexicon) -> Inquiry:
    """Within one message, the role and the scopes that the asker has given hold for the next question too."""
    if topic is None:
        return inquiry
    asked, before = (ParsedQuestion(each.text, each.text_language) for each in (inquiry, earlier))
    named, grammar = {anchor.type for anchor in find_anchors(asked, lexicon)}, asked.grammar
    has_role = earlier.speaks_as or any(anchor.type == ROLE for anchor in find_anchors(before, lexicon))
    is_own = all(each.has(each.whole, grammar.first_person) for each in (asked, before))
    if has_role and is_own and topic.roles and ROLE not in named:
        inquiry = inquiry.but(roles=topic.roles, speaks_as=True)
    return inquiry.but(scopes=topic.scopes) if named.isdisjoint(SCOPE_CLASSES) else inquiry
