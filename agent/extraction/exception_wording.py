"""Whether a passage reads like an exception to some rule."""

from agent.knowledge.passages import Passage
from agent.language.grammar import detect_language, grammar
from agent.language.sentences import qualifies_previous
from agent.language.words import words


def exception_sentences(passage: Passage) -> list[str]:
    """The sentences, verbatim, that allow or forbid something by way of exception. It uses no model."""
    language = detect_language(passage.text)
    return [
        piece.text
        for piece in passage.pieces
        if grammar(language).may.search(" ".join(words(piece.text))) and qualifies_previous(piece.text, language)
    ]
