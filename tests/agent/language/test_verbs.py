import pytest

from agent.language.staff import names_all_staff
from agent.language.text import ParsedText
from agent.language.verbs import are_opposite, listed_verbs, senses_of, senses_of_any_form


@pytest.mark.parametrize(
    ("word", "language", "sense"),
    [
        ("kaufen", "de", "buy"),
        ("loeschen", "de", "delete"),
        ("abzuschicken", "de", "send"),
        ("acheter", "fr", "buy"),
        ("mandarglielo", "it", "send"),
        ("tenerla", "it", "keep"),
    ],
)
def test_the_sense_of_an_infinitive(word, language, sense):
    assert sense in senses_of(word, language)


def test_a_particle_changes_the_sense():
    assert senses_of("throw", "en", ["it", "away"]) == {"discard"}
    assert senses_of("hand", "en", ["in"]) == {"submit"}
    assert senses_of("hand", "en") == {"give"}


def test_an_inflected_verb_has_the_senses_of_its_infinitive():
    assert "buy" in senses_of_any_form("bought", "en")


def test_opposites():
    assert are_opposite({"sell"}, {"buy", "request"})
    assert not are_opposite({"sell"}, {"print"})


@pytest.mark.parametrize(
    ("text", "language", "verbs"),
    [
        ("may I cancel the order", "en", "cancel"),
        ("may I print and sign file copies", "en", "print sign"),
        ("do I need a short note", "en", "do"),
        ("darf ich das Essen bestellen", "de", "bestellen"),
    ],
)
def test_a_noun_that_is_spelt_like_a_verb_is_none(text, language, verbs):
    parsed = ParsedText(text, language)
    assert parsed.joined(listed_verbs(parsed, parsed.whole)) == verbs


def test_names_for_all_staff():
    assert all(map(names_all_staff, ["Employees", "Alle Mitarbeitenden", "Tout le personnel", "Tutto il personale"]))
    assert not any(map(names_all_staff, ["Kitchen staff", "All", ""]))
