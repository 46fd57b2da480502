"""Finds the state of a system that a question describes in a sentence: "my signature card is locked"."""

from agent.language.grammar import telling_words
from agent.language.words import TYPO, closest
from agent.understanding.anchors import Anchor
from agent.understanding.lexicon import Lexicon
from agent.understanding.parsing import ParsedQuestion
from graph_schema.service_desk import SYSTEM_STATE

_IN_A_SENTENCE = 0.95


def described_state(question: ParsedQuestion, lexicon: Lexicon) -> Anchor | None:
    """The only one whose name has all its words in one clause that denies nothing."""
    found: dict[str, range] = {}
    for clause in (each for each in question.clauses if not question.has(each, question.grammar.negations)):
        for key in lexicon.keys(SYSTEM_STATE):
            for own in (each for each in map(telling_words, lexicon.names(key)) if len(each) > 1):
                said = [
                    [
                        i
                        for i in question.content(clause)
                        if closest(question.words[i], [word], question.language) >= TYPO
                    ]
                    for word in own
                ]
                if all(said):
                    span = range(min(map(min, said)), max(map(max, said)) + 1)
                    # A word in between may say that it is over, or of something else.
                    if len(question.content(span)) <= len(own):
                        found[key] = span
    anchors = [Anchor(key, SYSTEM_STATE, "fuzzy", _IN_A_SENTENCE, span) for key, span in found.items()]
    return anchors[0] if len(anchors) == 1 else None
