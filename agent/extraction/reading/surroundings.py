"""Whether the headings or the sentences around a statement may say more of when it holds than it does itself."""

from collections.abc import Iterable

from agent.documents.passages import Passage
from agent.language.cues import cues
from agent.language.force import Force, forces
from agent.language.grammar import any_language, grammar, share_in
from agent.language.spans import TokenSpan
from agent.language.splitting import qualifies_previous
from agent.language.wording import wording

_OPENING_WORDS = 3
_AFTERTHOUGHT_WORDS = 8


def narrowing_heading(passage: Passage, said: str, language: str) -> str:
    """One that names people, a place or a case of which `said` says nothing. Empty if there is none."""
    own = wording(language)
    for heading in filter(None, (passage.title, *passage.section.split(" › "))):
        span = TokenSpan.of(heading)
        # A title's "at" and "for" mostly name the organisation or the subject.
        openers = [own.sets_case] if heading == passage.title else [own.sets_case, own.places]
        limits = [span[found.stop :] for cue in openers for found in span.find_all(cue)]
        limits += [span[found.start : found.stop] for found in span.find_all(wording().sites)]
        # With the word before, which may make "staff" some of them.
        limits += [span[max(found.start - 1, 0) : found.stop + 2] for found in span.find_all(wording().people)]
        for limit in limits:
            telling = [word for word in grammar(language).content_words(limit.text) if word not in any_language().staff]
            if (telling and share_in(" ".join(telling), said) < 1) or limit.has(own.first_person):
                return heading
    return ""


def unnamed_topic(passage: Passage, said: str, language: str) -> str:
    """The nearest heading, unless it is a general one or `said` takes it up. Then it may be the case that is meant."""
    heading = passage.heading.rpartition(" › ")[2]
    is_general = grammar(language).additions.general_headings.search(TokenSpan.of(heading).folded)
    return "" if is_general or share_in(heading, said) > 0 else heading


def sets_case(earlier: Iterable[tuple[TokenSpan, str]]) -> bool:
    """Whether one of these sentences opens with a case or with some people, which the next may go on with."""
    for sentence, language in earlier:
        own, opening = wording(language), sentence[:_OPENING_WORDS]
        named = {opening.words[found.start] for found in opening.find_all(own.people)}
        is_phrase = sentence.opens_with(own.places) and ("," in sentence.words or language == "de")
        if named - any_language().staff or is_phrase or sentence.opens_with(own.sets_case):
            return True
    return False


def is_for_all_others(sentence: TokenSpan, language: str) -> bool:
    """As "Other staff may not" is, which takes nothing from those who were named."""
    opening = sentence[: _OPENING_WORDS + 1]
    return not cues(language).others.isdisjoint(opening.words) and opening.has(wording(language).people)


def permits_more(sentence: TokenSpan, language: str) -> bool:
    """As "You can also use up to …" does. Its limit is its own."""
    own = wording(language)
    modal = sentence.find(own.modals["permit"], own.modals["can"])
    if not modal or not sentence[modal.stop :].opens_with(own.further) or sentence.has(own.excepting):
        return False
    return not sentence.find(own.refers_back, own.approval_word) and not sentence.has(cues(language).only)


def may_qualify(other: TokenSpan, language: str, is_permission: bool, is_next: bool) -> bool:
    """Whether a sentence that was not understood may narrow a statement near it, or set it aside."""
    own = wording(language)
    if is_next and qualifies_previous(other.text, language) and not other.opens_with(own.explains):
        return True
    # As "Not on Sundays" and "Cash does not count" are.
    if is_next and is_permission and len(other) <= _AFTERTHOUGHT_WORDS and Force.DENIES in forces([other.text])[0]:
        return True
    return other.has(own.excepting) or (is_permission and other.has(own.qualifying))
