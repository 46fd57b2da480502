"""Tells the language of each sentence of a passage, by function words alone, so that no classifier is loaded."""

from collections import Counter

from agent.documents.passages import Passage
from agent.language.cues import cues
from agent.language.grammar import grammar
from agent.language.spans import TokenSpan
from agent.language.words import LANGUAGES

# For how many of a sentence's own words the rest of its passage counts.
_WORDS_AROUND = 4


def spoken_pieces(passage: Passage) -> list[tuple[TokenSpan, str]]:
    """Each piece's words and its language."""
    small = {
        each: grammar(each).function_words | cues(each).everyone | cues(each).others | cues(each).reader
        for each in LANGUAGES
    }
    spans = [TokenSpan.of(text) for text in (passage.heading, *(piece.text for piece in passage.pieces))]
    votes = [Counter({each: sum(word in small[each] for word in span.words) for each in LANGUAGES}) for span in spans]
    around = sum(votes, Counter[str]())
    weight = _WORDS_AROUND / (around.total() or 1)
    languages = (max(LANGUAGES, key=lambda each: own[each] + around[each] * weight) for own in votes)
    return list(zip(spans, languages, strict=True))[1:]
