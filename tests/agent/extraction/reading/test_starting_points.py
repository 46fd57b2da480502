import pytest

from agent.extraction.reading.starting_points import rule_like_sentences
from tests.support.wording import sections


def listed(text):
    return [[piece.text for piece in window.pieces] for part in sections(text) for window in rule_like_sentences(part)]


@pytest.mark.parametrize(
    "sentence",
    [
        "In Leeds, the van may be borrowed on weekdays.",
        "You don't have to keep small receipts.",
        "Larger orders need the owner's approval.",
        "You can take the van home in winter.",
        "Bakers receive 27 days a year.",
        "Never prop the fire door open.",
        "Do not lend your badge.",
        "Belege sind bis Monatsende einzureichen.",
        "Die Pauschale beträgt CHF 18.",
        "Une dérogation est nécessaire pour les dimanches.",
        "Le plafond est de 40 euros par repas.",
        "I cuochi non devono portare la cravatta.",
        "Le ricevute vanno consegnate in ufficio.",
    ],
)
def test_what_permits_forbids_requires_waives_or_limits_is_listed(sentence):
    assert listed(f"{sentence}") == [[sentence]]


@pytest.mark.parametrize(
    "sentence",
    [
        "You can find more on the intranet.",
        "You may want to bring a coat.",
        "The lift can be slow.",
        "May I borrow the van?",
        "The fair is in May.",
        "If you need to reach the depot, call after lunch.",
        "Die Kantine liegt im Hof.",
        "Les horaires peuvent varier.",
        "Può capitare di sbagliare.",
    ],
)
def test_pointers_and_chatter_are_not(sentence):
    assert listed(sentence) == []


def test_an_opening_comes_with_its_items():
    text = "Pilots must bring:\n\n- a licence\n- a map, which must be new\n\nThe hangar is cold."
    assert listed(text) == [["Pilots must bring:", "a licence", "a map, which must be new"]]


@pytest.mark.parametrize(
    ("headings", "row", "is_listed"),
    [
        ("Task | Baker", "Order flour | yes*", True),
        ("Value | Approval", "over €90 | Owner", True),
        ("Years | Days of leave", "5 | 27", True),
        ("Vehicle | Tail lift", "City van | no", False),
    ],
)
def test_rows(headings, row, is_listed):
    assert listed(f"| {headings} |\n|---|---|\n| {row} |") == [[row]] * is_listed
