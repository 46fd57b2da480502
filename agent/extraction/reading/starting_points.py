"""Sentences that read like a rule. A reviewer starts from them in the editor."""

from collections.abc import Iterator

from agent.documents.passages import Passage, Window
from agent.extraction.reading.languages import spoken_pieces
from agent.language.cues import cues


def rule_like_sentences(passage: Passage) -> Iterator[Window]:
    for at, (sentence, language) in enumerate(spoken_pieces(passage)):
        own = cues(language)
        if sentence.find(own.permits, own.forbids, own.enables, own.obliges):
            yield Window(passage, at, at)
