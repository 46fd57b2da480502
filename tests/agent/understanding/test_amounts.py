"""An amount settles a bound only if it lies clearly on one side, however it is read."""

import random

import pytest

from agent.language.quantities import quantities
from agent.language.words import LANGUAGES
from agent.understanding.amounts import interval_in, worded_spans
from agent.understanding.other_sums import is_another_sum
from agent.understanding.parsing import ParsedQuestion


@pytest.mark.parametrize(
    ("language", "value", "spellings"),
    [
        ("en", 12_000, "CHF 12'000|CHF 12’000|CHF 12,000|CHF 12 000|CHF 12\u202f000|CHF 12k|twelve thousand francs"),
        ("de", 12_000, "12.000 Franken|Fr. 12'000.-|12 Tsd. Franken|TCHF 12|zwölftausend Franken|CHF 12\xa0000"),
        ("fr", 12_000, "12 000 francs|12.000 CHF|douze mille francs suisses|12k€"),
        ("it", 12_000, "12 mila franchi|12mila euro|dodicimila franchi|CHF 12.000"),
        ("de", 1_500_000, "1,5 Mio. Franken|CHF 1.5 Mio.|1.500.000 Euro|CHF 1,500,000"),
        ("en", 2_000_000, "2 million francs|CHF 2m|two million euros"),
        ("fr", 2_000_000, "2 millions de francs|deux millions d'euros"),
        ("en", 1234.5, "CHF 1.234,50|$1,234.50|1 234,50 €|CHF 1'234.50"),
        ("de", 80, "Fr. 80.-|80.–|80 Franken|€80|80€|CHF80|achtzig Franken|80,- Euro"),
    ],
)
def test_the_spellings_of_an_amount(language, value, spellings):
    for text in spellings.split("|"):
        assert [each.readings for each in quantities(text, language)] == [((value, value),)], text


@pytest.mark.parametrize(
    ("language", "amount", "bound", "holds"),
    [
        ("en", "CHF 150", "at most CHF 200", True),
        ("de", "200 Franken", "höchstens CHF 200", True),
        ("fr", "200 francs", "moins de 200 francs", False),
        ("it", "CHF 1'200", "fino a 200 franchi", False),
        ("de", "199,50 €", "unter 200 Euro", True),
        ("en", "about CHF 195", "at most CHF 200", None),
        ("en", "more than CHF 100", "at most CHF 200", None),
        ("en", "over CHF 300", "at most CHF 200", False),
        ("en", "three days", "within two weeks", True),
        ("en", "30 days", "within 1 month", None),
        ("fr", "cinq ans", "3 ans au moins", True),
        ("en", "CHF 2.000", "at most CHF 500", None),
        ("en", "CHF 2.000", "at most CHF 5,000", True),
        ("de", "CHF 2,000", "höchstens CHF 500", None),
        ("de", "CHF 900,000", "höchstens CHF 500", False),
        ("de", "CHF 1500", "max. Fr. 2.000.-", True),
        ("de", "1.500 kg", "bis 100 kg", None),
        ("de", "CHF 800", "über CHF 500 bis CHF 5'000", True),
        ("de", "CHF 500", "über CHF 500 bis CHF 5'000", False),
        ("en", "CHF 950", "between CHF 500 and CHF 900", False),
        ("fr", "de 200 à 400 francs", "≤ CHF 500", True),
        ("it", "tra 200 e 800 franchi", "fino a 500 franchi", None),
        ("en", "CHF 200-800", "at most CHF 500", None),
        ("en", "3 x 100 CHF", "at most CHF 500", True),
        ("en", "3 x 400 CHF", "at most CHF 500", None),
        ("fr", "3 chaises à 400 francs", "au plus 500 francs", None),
        ("en", "CHF 400 + 300", "at most CHF 500", None),
        ("en", "CHF 400 each", "at most CHF 500", None),
        ("de", "CHF 600 pro Monat", "höchstens CHF 500", False),
        ("en", "CHF 100 a night", "at most CHF 150 per night", True),
        ("en", "E-4012 CHF 300", "at most CHF 500", True),
    ],
)
def test_an_amount_against_a_bound(language, amount, bound, holds):
    [given], [limit] = quantities(amount, language), quantities(bound)
    assert limit.is_bound and given.is_like(limit) and given.meets(limit) is holds


@pytest.mark.parametrize(
    "text",
    [
        *("CHF 1,23,4", "CHF 12 00", "CHF 5OO", "CHF 1e6", "CHF -80", "-5 francs", "minus 5 francs", "room 200"),
        *("several hundred francs", "half a million francs", "1/2 franc", "CAD 80", "80 euros", "80 km"),
    ],
)
def test_what_is_unreadable_or_in_another_unit_settles_nothing(text):
    [limit] = quantities("at most CHF 500")
    assert not [each for each in quantities(text, "en") if each.is_like(limit) and each.meets(limit) is not None]


@pytest.mark.parametrize("amount", ["Fr. 80.-", "ca. 1,5 Mio. Franken", "80 Fr.", "zwischen 20 und 40 Franken"])
def test_an_amount_ends_no_clause(amount):
    question = ParsedQuestion(f"Darf ich {amount} ausgeben?", "de")
    assert question.clauses == question.sentences == [question.whole]
    assert list(question.amounts) == [question.whole[2:-1]]


@pytest.mark.parametrize(
    ("language", "text", "unit", "ends"),
    [
        ("en", "I was away for a week", "weeks", {"at_least": 1, "at_most": 1}),
        ("de", "Ich war mehr als eine Woche weg", "weeks", {"more_than": 1}),
        ("fr", "depuis moins d'un mois", "months", {"less_than": 1}),
        ("en", "May I carry over 7 study days?", "days", {"at_least": 7, "at_most": 7}),
        ("en", "more than 7 study days", "days", {"more_than": 7}),
        ("de", "höchstens 8 Studientage", "days", {"at_most": 8}),
        ("en", "It takes 90 minutes", "hours", {"at_least": 1.5, "at_most": 1.5}),
        ("it", "da 18 mesi", "years", {"at_least": 1.5, "at_most": 1.5}),
        ("en", "It takes 3 days", "hours", None),
        ("fr", "3 grands écrans", "years", None),
        ("en", "twice a week", "weeks", None),
    ],
)
def test_a_span_of_time_in_a_quantitys_unit(language, text, unit, ends):
    question = ParsedQuestion(text, language)
    amounts = (question.amounts | dict(worded_spans(question))).values()
    found = filter(None, (interval_in(each, unit, text) for each in amounts))
    assert [each.model_dump(exclude_none=True) for each in found] == ([ends] if ends else [])


@pytest.mark.parametrize(
    ("language", "text", "is_another"),
    [
        ("en", "May I order paint for CHF 200 a tin?", True),
        ("en", "May I order paint? The first instalment is CHF 200.", True),
        ("en", "May I order paint? Delivery costs CHF 200.", True),
        ("en", "May I order paint? My colleague ordered some for CHF 200.", True),
        ("en", "May I order brushes? They cost CHF 200. I need ten of them.", True),
        ("en", "May I order paint? The price went up by CHF 200.", True),
        ("de", "Darf ich Farbe bestellen? Die erste Rate beträgt 200 Franken.", True),
        ("fr", "Puis-je commander des pinceaux ? Ils coûtent 200 francs. Il m'en faut 10.", True),
        ("it", "Posso ordinare dei pennelli? La consegna costa 200 franchi.", True),
        ("en", "May I order paint? It costs CHF 200 including delivery.", False),
        ("en", "May I book a delivery? The delivery costs CHF 200.", False),
        ("en", "My colleague needs paint for CHF 200. May I order it?", False),
        ("en", "I have a CHF 200 order. May I place it?", False),
        ("de", "Die Farbe kostet 200 Franken. Darf ich sie bestellen?", False),
    ],
)
def test_a_sum_need_not_be_the_one_at_stake(language, text, is_another):
    question = ParsedQuestion(text, language)
    assert [is_another_sum(question, span, ["order"]) for span in question.amounts] == [is_another]


def test_any_jumble_is_read_into_amounts_that_have_words():
    chance = random.Random(1)
    parts = "CHF Fr. € 1 0 12 000 500 . , ' - .- x k Mio. and bis à two cent mille at most über per % ½ ß / + ?"
    for _ in range(2000):
        text = "".join(chance.choice(parts.split()) + chance.choice(["", " "]) for _ in range(chance.randint(1, 9)))
        question = ParsedQuestion(text, chance.choice(LANGUAGES))
        assert all(span and amount.readings for span, amount in question.amounts.items()), text
