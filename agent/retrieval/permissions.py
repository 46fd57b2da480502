"""Whether a passage says in so many words that what a question asks about may or may not be done."""

from agent.documents.passages import Window
from agent.documents.references.reference_words import reference_words
from agent.language.words import closest, words
from agent.understanding.parsing import ParsedQuestion

_FEWEST_WORDS = 2


def states_permission(window: Window, question: ParsedQuestion) -> bool:
    """One sentence must hold a word that permits or forbids, and every content word of the question."""
    asked = question.grammar.content_words(question.text)
    if question.modal is None or len(asked) < _FEWEST_WORDS:
        return False
    return any(
        reference_words().permits.search(" ".join(sentence))
        and all(closest(word, sentence, question.language) for word in asked)
        for sentence in (words(piece.shown) for piece in window.pieces)
    )
