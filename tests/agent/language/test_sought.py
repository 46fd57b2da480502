import pytest

from agent.language.compounds import compound_parts
from agent.language.morphology import is_no_german_noun
from agent.language.sought import extremes, gives, groups_in, kind_sought
from agent.language.words import COMPOUND, likeness, words


def said(text):
    return " ".join(words(text))


@pytest.mark.parametrize(
    ("language", "question", "kind", "has_it", "lacks_it"),
    [
        ("en", "How long is the loan?", "time", "Loans last a fortnight.", "Loans cost 5 francs."),
        ("en", "What does the key cost?", "money", "A key is CHF 20.", "Keys take 3 days."),
        ("en", "How many seats are there?", "number", "It seats twelve.", "2. One of the seats is red."),
        ("de", "Wie viele Tage habe ich?", "time", "Es sind zehn Werktage.", "Das regelt § 4 Absatz 2."),
        ("de", "Wann öffnet die Halle?", "moment", "Sie öffnet am Montag.", "Die Halle ist gross."),
        ("de", "Wie hoch ist der Beitrag?", "number", "Er beträgt die Hälfte.", "(2) Ein Beitrag nach § 7 ist fällig."),
        ("fr", "Combien coûte le badge ?", "money", "Le badge coûte 15 francs.", "Le badge est bleu."),
        ("it", "Ogni quanto si pulisce?", "time", "Si pulisce due volte al mese.", "Si pulisce con cura."),
    ],
)
def test_a_sentence_has_the_kind_of_answer_that_is_sought_or_not(language, question, kind, has_it, lacks_it):
    assert kind_sought(said(question), language) == kind
    assert gives(kind, has_it, language) and not gives(kind, lacks_it, language)


def test_a_when_that_sets_a_condition_seeks_no_moment():
    assert kind_sought(said("When I leave, who gets the key?"), "en") is None


@pytest.mark.parametrize(
    ("language", "least", "most"),
    [
        ("en", "at least 8 letters", "the maximum length"),
        ("de", "die Mindestdauer", "längstens drei Tage"),
        ("fr", "la durée minimale", "au plus dix heures"),
        ("it", "almeno due ore", "il peso massimo"),
    ],
)
def test_a_minimum_is_told_from_a_maximum(language, least, most):
    assert (extremes(said(least), language), extremes(said(most), language)) == ({"least"}, {"most"})


def test_a_group_is_known_by_its_name_or_by_the_askers_age():
    assert groups_in("Jugendliche", "de") == groups_in("I'm 16.", "en") == {"young"}
    assert groups_in("Ich bin 36 und habe eine Ausbildung.", "de") == set()


def test_a_compound_is_cut_into_words_of_the_dictionary():
    assert compound_parts("gartenschlauch", "de") == ("garten", "schlauch")
    assert compound_parts("heizungskeller", "de")[1] == "keller"
    assert compound_parts("verlangert", "de") == compound_parts("gartenschlauch", "en") == ()


def test_one_letter_more_makes_another_word():
    assert likeness("sketchy", "sketch", "en") == likeness("plant", "plan", "en") == 0
    assert likeness("doorbells", "door", "en") == COMPOUND


def test_a_german_word_in_lower_case_is_no_noun_if_the_dictionary_says_so():
    assert all(map(is_no_german_noun, ["dauert", "lauft", "kostet"]))
    assert not any(map(is_no_german_noun, ["tage", "gebuhr", "xqzvertrag"]))
