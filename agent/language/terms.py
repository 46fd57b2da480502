"""The terms that BM25 indexes and looks up."""

import re

from agent.language.grammar import grammar
from agent.language.morphology import stem
from agent.language.words import LANGUAGES, fold

_MAX_TERM_LENGTH = 60
_CODE = re.compile(r"\b[a-z]+(?:[-_]?\d+)+\b")


def index_terms(text: str, language: str) -> list[str]:
    stems = [stem(word, language) for word in grammar(language).content_words(text)]
    return [term[:_MAX_TERM_LENGTH] for term in stems + _codes(text)]


def query_terms(text: str, language: str) -> list[str]:
    """Each word's stem in every language, since a name or a loan word can stand in a document of any."""
    stems = [stem(word, other) for word in grammar(language).content_words(text) for other in LANGUAGES]
    return sorted({term[:_MAX_TERM_LENGTH] for term in stems + _codes(text)})


def _codes(text: str) -> list[str]:
    """AB-12 and ab12 as one term."""
    return [re.sub("[-_]", "", code) for code in _CODE.findall(fold(text))]
