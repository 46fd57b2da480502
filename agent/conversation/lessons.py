"""What a turn teaches: the asker's own words for the action or role that they have confirmed or corrected."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from agent.conversation.replies import Message
from agent.domain.memory import NO, Inquiry, Memory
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
        subject = SubjectReader(asked, find_anchors(asked, lexicon), action, (), lexicon).find()
        return _lesson(roles[0], asked, subject.words if subject.may_be_other else (), lexicon)
    denies = bool(said) and Message(said, earlier.language, lexicon, today).opening_reply[0] == NO
    was_misread = kind in ("action", "nothing") and (before.topic.action != action if before.topic else bool(offered))
    if not ((kind == "action" and action in offered) or (denies and was_misread)):
        return None
    way = next((each for each in framings(asked) if each.asks == permission.asks), None)
    question = way.reworded if way else asked
    return _lesson(action, question, _naming_the_action(question, lexicon), lexicon)


def _naming_the_action(question: ParsedQuestion, lexicon: Lexicon) -> list[int]:
    """The verb and its object, without who asks and the circumstances."""
    anchors = find_anchors(question, lexicon)
    subject = SubjectReader(question, anchors, None, (), lexicon).find().words
    others = {*subject, *(i for each in anchors if each.type == desk.ROLE for i in each.span)}
    request = ParsedRequest(question, set(), others)
    core = [i for each in request.phrases if each.form == "core" for i in each.span if i in question.request]
    core = [i for i in core if question.modal is None or i > question.modal] or core
    aside = others.union(request.harmless, request.times, [question.modal or 0][: question.modal is not None])
    telling = [i for i in question.content(core) if i not in aside and not question.has([i], question.grammar.may)]
    return [i for i in core if telling and telling[0] <= i <= telling[-1] and i not in aside]


def _lesson(key: str, question: ParsedQuestion, positions: Sequence[int], lexicon: Lexicon) -> Lesson | None:
    """None if the words hold a known name of that class: then they named it with more, or named another too."""
    named = (each.span for each in find_anchors(question, lexicon) if each.type == lexicon.type(key))
    if any(set(span) <= set(positions) for span in named):
        return None
    grammar, personal = question.grammar, _personal(question, positions, lexicon)
    plain = grammar.articles | grammar.first_person | grammar.third_person | grammar.for_me
    kept = [i for i in positions if i not in personal and not question.has([i], plain)]
    telling = question.content(kept)
    kept = [i for i in kept if telling and telling[0] <= i <= telling[-1]]
    # A verb that has lost its object would name every action with that verb.
    if not 0 < len(kept) <= _MOST_WORDS or (personal and len(telling) < 2) or question.has(kept, grammar.negations):
        return None
    gaps = (question.gap_before(i) if i - 1 in kept and question.gap_before(i) in "-'’" else " " for i in kept)
    return Lesson(key, "".join(gap + question.as_written[i] for gap, i in zip(gaps, kept, strict=True)).strip())


def _personal(question: ParsedQuestion, positions: Sequence[int], lexicon: Lexicon) -> set[int]:
    """Numbers, addresses, and whatever may be somebody's name."""
    found = set[int]().union(*question.amounts) & set(positions)
    titles = question.grammar.additions.served
    for i in positions:
        word, written = question.words[i], question.as_written[i]
        is_address = any(
            question.gap_before(each) in ("@", ".", "/", "_") for each in (i, i + 1) if each in question.whole
        )
        is_owner = word == "s" or "s" in question.words[i + 1 : i + 2]
        is_titled = i > 0 and titles.fullmatch(question.words[i - 1]) and _is_title(question, i - 1)
        is_listed = (
            any(word in words(each.name) for each in lexicon.people_named(word)) if question.content([i]) else False
        )
        is_odd = (
            not word.isalpha() or len(word) > _LONGEST_WORD or (question.content([i]) and not _is_word(word, question))
        )
        is_capital = i > 0 and written.istitle() and _stands_like_a_name(question, i)
        if is_address or is_owner or is_titled or is_listed or is_odd or is_capital or _is_title(question, i):
            found.add(i)
    return found


def _is_title(question: ParsedQuestion, position: int) -> bool:
    """As "Mr" is, or "patient" before a name."""
    word, following = question.words[position], question.as_written[position + 1 : position + 2]
    if not (following and question.grammar.additions.served.fullmatch(word)):
        return False
    is_noun = question.follows(position, question.grammar.articles)
    return not is_noun and (following[0].istitle() or len(word) <= _SHORTEST_MEMBER)


def _stands_like_a_name(question: ParsedQuestion, position: int) -> bool:
    """German nouns have capitals too. There a name stands without an article, and before a further object."""
    if not question.grammar.verb_comes_last:
        return True
    following = question.after(range(position, position + 1))[:1]
    is_before_object = question.has(following, question.grammar.articles) or any(
        question.as_written[i].istitle() for i in following
    )
    is_led = question.follows(position, question.grammar.articles)
    return (is_before_object and not is_led) or question.follows(
        position, question.grammar.queries.of - question.grammar.articles
    )


def _is_word(word: str, question: ParsedQuestion) -> bool:
    """Whether a dictionary has it, or in German both parts of a compound."""
    language = question.language
    if lemmas(word, language) or lemmas(word, "en"):
        return True
    cuts = range(_SHORTEST_MEMBER, len(word) - _SHORTEST_MEMBER + 1) if question.grammar.verb_comes_last else ()
    heads = (word[:cut] for cut in cuts if lemmas(word[cut:], language))
    return any(lemmas(head, language) or lemmas(head.removesuffix("s"), language) for head in heads)
