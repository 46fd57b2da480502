"""The senses of everyday nouns."""

import pytest

from agent.language.nouns import at_work, of_like_sense
from agent.language.text import ParsedText


@pytest.mark.parametrize(
    ("text", "language", "known", "found"),
    [
        ("les bicyclettes", "fr", "Lend a bike", "bicyclettes"),
        ("i guanti", "it", "Handschuhe tragen", "guanti"),
        ("my vacation", "en", "Ferienanspruch", "vacation"),
        ("a hard hat", "en", "porter un casque", "hard hat"),
        ("a bank holiday", "en", "Ferienanspruch", ""),
        ("my dinner", "en", "Mittagessen", ""),
        ("may I book it", "en", "Buch ausleihen", ""),
        ("un livre", "fr", "Book a room", ""),
        ("ein Hotelzimmer", "de", "a room near the hotel", ""),
    ],
)
def test_nouns_of_like_sense(text, language, known, found):
    parsed = ParsedText(text, language)
    assert parsed.joined(sorted(of_like_sense(parsed, [known]))) == found


@pytest.mark.parametrize(
    ("text", "language", "goes_without_saying"),
    [("fumer au travail", "fr", True), ("bei der Arbeit", "de", True), ("un contrat de travail", "fr", False)],
)
def test_work_goes_without_saying_unless_it_tells_the_kind(text, language, goes_without_saying):
    assert bool(at_work(ParsedText(text, language))) == goes_without_saying
