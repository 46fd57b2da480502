import re

import pytest

from agent.documents.references.reference_words import ReferenceWords
from agent.language.calendar import CalendarWords
from agent.language.cues import Cues, cues
from agent.language.grammar import Grammar, any_language, grammar
from agent.language.markup import OrderWords
from agent.language.morphology import Affixes
from agent.language.numbers import AmountWords
from agent.language.sought import SoughtWords
from agent.language.wording import RuleWording
from agent.language.words import LANGUAGES


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    "lists", [Grammar, Cues, RuleWording, CalendarWords, OrderWords, ReferenceWords, AmountWords, Affixes, SoughtWords]
)
def test_each_language_has_all_entries_with_their_classes_written_out(lists, language):
    def texts(entry):
        if isinstance(entry, dict):
            return [text for each in entry.values() for text in texts(each)]
        return [getattr(entry, "pattern", str(entry))]

    entries = texts(lists.load(language).model_dump())
    assert entries and not [each for each in entries if re.search(r"<\w+>", each)]


def test_a_class_serves_in_sets_of_words_and_in_patterns():
    assert "niemals" in grammar("de").negations
    assert cues("de").negation.search("das ist niemals erlaubt")
    assert not cues("de").negation.search("niemalsland")


def test_a_class_of_phrases_keeps_its_spaces():
    over = grammar("en").queries.comparisons[">"]
    assert over.search("a score of more than") and not over.search("a score of more")


def test_without_a_language_all_are_read_at_once():
    assert any_language().negations == frozenset().union(*(grammar(each).negations for each in LANGUAGES))
    assert all(cues().forbids.fullmatch(word) for word in ("verboten", "interdit", "vietato", "forbidden"))
