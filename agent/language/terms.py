"""The terms that BM25 indexes and looks up."""

import re

from agent.language.grammar import grammar
from agent.language.morphology import stem
from agent.language.words import LANGUAGES, fold

_MAX_TERM_LENGTH = 60
_CODE = re.compile(r"\b[a-z]+(?:[-_]?\d+)+\b")


def index_terms(text: str, language: str, stemmed_as: tuple[str, ...] = ()) -> list[str]:
    stems = [stem(word, each) for word in grammar(language).content_words(text) for each in stemmed_as or [language]]
    # AB-12 and ab12 are one term.
    codes = [re.sub("[-_]", "", code) for code in _CODE.findall(fold(text))]
    return [term[:_MAX_TERM_LENGTH] for term in stems + codes]


def query_terms(text: str, language: str) -> list[str]:
    """Each word's stem in every language, since a name or a loan word can stand in a document of any."""
    return sorted(set(index_terms(text, language, LANGUAGES)))
