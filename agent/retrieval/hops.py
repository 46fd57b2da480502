"""Tells a question that only starts at the best passage from one that it answers.

A title in the question makes its document win by a wide margin, whatever is asked about it.
"""

from collections.abc import Sequence

from agent.documents.passages import Passage
from agent.language.grammar import detect_language
from agent.language.words import closest, words
from agent.retrieval.coverage import words_of
from agent.retrieval.links import Link, Links, place_of
from agent.stores import links as stored
from agent.understanding.parsing import ParsedQuestion

_LEAD_CHARACTERS, _LEAD_WORDS = 60, 2
_FOLLOWED = 20
_SURE = 0.5


def leads_on(question: ParsedQuestion, best: Passage, named: Sequence[Passage], links: Links) -> bool:
    """`named` holds a passage of each document that the question names."""
    if all(each.document != best.document for each in named):
        return False
    present = words_of(best)
    asked = question.grammar.content_words(question.text)
    missing = {word for word in asked if not closest(word, present, question.language)}
    if any(missing.intersection(words(each.title)) for each in named):
        return True
    # Words cannot be compared across languages.
    if not missing or detect_language(best.text, question.language) != question.language:
        return False

    # A document's opening says what it is about, so its links count too.
    (opening,) = stored.openings(links.snapshot, [(best.document, 0)])
    sources = {place_of(each): each for each in (best, opening.passage)}
    leaving = (link for link in links.leaving(sources) if link.certainty >= _SURE)
    onward = [link for link in leaving if link.stance == "refers" and link.document != best.document][:_FOLLOWED]
    if not onward:
        return False
    beyond_title = set(asked) - set(words(best.title))
    if 2 * len(missing) > len(beyond_title) or any(is_asked(link, sources[link.source], question) for link in onward):
        return True
    targets = stored.openings(links.snapshot, ((link.document, (*link.passages, 0)[0]) for link in onward))
    return any(closest(word, words_of(each.passage), question.language) for each in targets for word in missing)


def is_asked(link: Link, source: Passage, question: ParsedQuestion) -> bool:
    """Whether the words that lead up to the link are among the question's."""
    content = question.grammar.content_words
    lead = content(source.text[max(0, link.start - _LEAD_CHARACTERS) : link.start])[-_LEAD_WORDS:]
    asked = set(content(question.text)) - set(words(source.title))
    return any(closest(word, asked, question.language) for word in lead)
