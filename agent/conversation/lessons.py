"""What a turn teaches: the asker's own words for the action or role that they have confirmed or corrected."""

from collections.abc import Sequence
from datetime import date
from itertools import dropwhile, takewhile
from typing import NamedTuple

from agent.conversation.replies import Message
from agent.domain.memory import NO, Inquiry, Memory
from agent.language.grammar import telling_words
from agent.language.morphology import lemmas
from agent.language.words import words
from agent.understanding.anchors import find_anchors
from agent.understanding.case import Permission
from agent.understanding.kinds import framings
from agent.understanding.lexicon import Lexicon
from agent.understanding.parsing import ParsedQuestion
from agent.understanding.request import ParsedRequest
from agent.understanding.subject import SubjectReader
from graph_schema import service_desk as desk

_MOST_WORDS, _LONGEST_WORD, _SHORTEST_MEMBER = 6, 40, 4


class Lesson(NamedTuple):
    key: str
    phrase: str


def lesson_of(
    said: str, inquiry: Inquiry, permission: Permission, before: Memory, lexicon: Lexicon, today: date
) -> Lesson | None:
    """For a turn that goes on with the question in `before`, and has come to this permission."""
    if (earlier := before.inquiry) is None:
        return None
    asked, action, offer = ParsedQuestion(earlier.text, earlier.text_language), permission.action.key, before.offer
    kind, offered = (offer.kind, offer.keys) if offer else ("nothing", ())
    if kind == "role" and (roles := [key for key in offered if inquiry.roles == (key,)]):
        return _lesson(roles[0], role_words(asked, action, lexicon))
    denies = bool(said) and Message(said, earlier.language, lexicon, today).opening_reply[0] == NO
    was_misread = kind in ("action", "nothing") and (before.topic.action != action if before.topic else bool(offered))
    if not ((kind == "action" and action in offered) or (denies and was_misread)):
        return None
    if permission.asks == "how_much":
        return _lesson(action, quantity_words(asked, lexicon))
    way = next((each for each in framings(asked) if each.asks == permission.asks), None)
    return _lesson(action, action_words(way.reworded if way else asked, lexicon))


def role_words(question: ParsedQuestion, action: str, lexicon: Lexicon) -> str:
    """What the question calls a role that is not known. Without an article or an "as", that is somebody's name."""
    subject = SubjectReader(question, find_anchors(question, lexicon), action, (), lexicon).find()
    if not (subject.may_be_other and subject.words and _is_led(question, subject.words[0])):
        return ""
    return _phrase(question, subject.words, desk.ROLE, lexicon)


def action_words(question: ParsedQuestion, lexicon: Lexicon) -> str:
    """The verb and its object, without who asks and the circumstances."""
    anchors = find_anchors(question, lexicon)
    who = {i for each in anchors if each.type == desk.ROLE for i in each.span}
    who.update(SubjectReader(question, anchors, None, (), lexicon).find().words[:1])
    request = ParsedRequest(question, set(), who)
    aside = who.union(request.harmless, request.times, question.positions(question.grammar.may))
    asked = [i for i in question.request if i not in aside and (question.modal is None or i > question.modal)]
    phrases = [(each.form, own) for each in request.phrases if (own := [i for i in each.span if i in asked])]
    core = [i for form, own in phrases if form == "core" for i in own]
    if len(question.content(core)) < 2 and not question.grammar.verb_comes_last:
        # In "sign off the report", the object seems to stand in a phrase.
        core += next((own for form, own in phrases if form == "phrase" and core and own[0] == core[-1] + 1), [])
    phrase = _phrase(question, core, desk.ACTION, lexicon)
    # A verb that has lost its object would name every action with that verb.
    is_whole = len(telling_words(phrase)) >= min(2, len(question.content(asked)))
    return phrase if is_whole else ""


def quantity_words(question: ParsedQuestion, lexicon: Lexicon) -> str:
    """What follows the "how many", up to the verb or the asker."""
    grammar, asking = question.grammar, question.positions(question.grammar.amount)
    rest = [i for i in sorted(question.asking) if i not in asking]
    rest = list(dropwhile(lambda i: not question.content([i]), rest))
    run = list(takewhile(lambda i: question.content([i]) or question.has([i], grammar.queries.of), rest))
    # "Wie viele Tage bekomme ich" has its verb before the asker.
    ends_in_verb = grammar.verb_comes_last and len(run) > 1 and question.as_written[run[-1]].islower()
    return _phrase(question, run[:-1] if ends_in_verb else run, desk.QUANTITY, lexicon)


def _lesson(key: str, phrase: str) -> Lesson | None:
    return Lesson(key, phrase) if phrase else None


def _phrase(question: ParsedQuestion, positions: Sequence[int], entity_class: str, lexicon: Lexicon) -> str:
    """Empty if the words hold a known name of that class: then they named it with more, or named another too."""
    named = (each.span for each in find_anchors(question, lexicon) if each.type == entity_class)
    grammar = question.grammar
    plain = grammar.articles | grammar.first_person | grammar.third_person | grammar.impersonal | grammar.for_me
    plain |= grammar.affirmations
    start = next((i for i in positions if not question.has([i], plain | grammar.infinitive_marks)), 0)
    personal = {i for i in positions if _is_personal(question, i, start, lexicon)}
    if any(set(span) <= set(positions) for span in named) or question.has(positions, grammar.negations):
        return ""
    kept = [i for i in positions if i not in personal and not question.has([i], plain)]
    # A preposition goes with the word that it leads to.
    leading = grammar.prepositions | grammar.queries.of | grammar.infinitive_marks
    kept = [i for i in kept if not question.has([i], leading) or (kept[0] < i < kept[-1] and i + 1 not in personal)]
    if not question.content(kept) or len(kept) > _MOST_WORDS:
        return ""
    gaps = ("-" if i - 1 in kept and question.gap_before(i) == "-" else " " for i in kept)
    return "".join(gap + question.as_written[i] for gap, i in zip(gaps, kept, strict=True)).strip()


def _is_personal(question: ParsedQuestion, position: int, first: int, lexicon: Lexicon) -> bool:
    """Whether it is a number, a part of an address, or may be somebody's name. The phrase begins at `first`."""
    word, span = question.words[position], range(position, position + 1)
    gaps = {question.gap_before(each) for each in (position, position + 1) if each in question.whole}
    if not word.isalpha() or len(word) > _LONGEST_WORD or gaps & set("@./_") or "s" in question.words[position:][:2]:
        return True
    if any(position in each for each in question.amounts) or any(
        _is_title(question, i) for i in (position - 1, position)
    ):
        return True
    if not question.content(span):
        return False
    is_listed = any(word in words(each.name) for each in lexicon.people_named(word))
    return is_listed or not _is_word(word, question) or _stands_like_a_name(question, position, first)


def _is_title(question: ParsedQuestion, position: int) -> bool:
    """As "Mr" is, or "patient" before a name."""
    following = question.as_written[position + 1 : position + 2]
    if position < 0 or not (following and question.grammar.additions.served.fullmatch(question.words[position])):
        return False
    is_short = len(question.words[position]) <= _SHORTEST_MEMBER
    return not _is_led(question, position) and (following[0].istitle() or is_short)


def _is_led(question: ParsedQuestion, position: int) -> bool:
    grammar = question.grammar
    return question.follows(position, grammar.articles) or question.says(question.before(position), grammar.as_role)


def _stands_like_a_name(question: ParsedQuestion, position: int, first: int) -> bool:
    """German nouns have capitals too, and not everyone types any. A name has no article, and may precede an object."""
    grammar, is_capital = question.grammar, position > 0 and question.as_written[position].istitle()
    following = question.after(range(position, position + 1))[:1]
    is_before_object = question.has(following, grammar.articles | grammar.third_person)
    if not grammar.verb_comes_last:
        return is_capital or (is_before_object and position > first and not _is_led(question, position))
    is_before_object |= any(question.as_written[i].istitle() for i in following)
    return (
        is_capital
        and not _is_led(question, position)
        and (is_before_object or question.follows(position, grammar.queries.of))
    )


def _is_word(word: str, question: ParsedQuestion) -> bool:
    """Whether a dictionary has it, or in German both parts of a compound."""
    language = question.language
    if lemmas(word, language) or lemmas(word, "en"):
        return True
    cuts = range(_SHORTEST_MEMBER, len(word) - _SHORTEST_MEMBER + 1) if question.grammar.verb_comes_last else ()
    heads = (word[:cut] for cut in cuts if lemmas(word[cut:], language))
    return any(lemmas(head, language) or lemmas(head.removesuffix("s"), language) for head in heads)
