import pytest

from agent.extraction.phrasing.gates import Rivals, keeps_the_meaning
from graph_schema.facts import Entity


def entity(kind, name):
    return Entity(key=name, type=kind, name=name)


@pytest.mark.parametrize(
    ("kind", "name", "language", "kept", "dropped"),
    [
        ("Condition", "Form signed", "en", "signature on the sheet", "unsigned sheet"),
        ("Condition", "Leseausweis", "fr", "carte de lecteur", "sans carte de lecteur"),
        ("Condition", "No deposit paid", "de", "keine Kaution bezahlt", "Kaution bezahlt"),
        ("Condition", "Valid licence", "it", "patente valida", "patente scaduta"),
        ("Condition", "Accompanied by a porter", "en", "escorted by a doorman", "doorman absent"),
        ("Condition", "Outside opening hours", "de", "ausserhalb der Öffnungszeit", "während der Öffnungszeit"),
        ("Condition", "Written consent", "en", "agreed in writing", "consent"),
        ("Condition", "Kept for 90 days", "en", "stored 90 days", "stored 30 days"),
        ("Condition", "Guest under 18", "de", "Gast unter 18", "Gast über 18"),
        ("Condition", "Booked before departure", "en", "arranged before leaving", "arranged after leaving"),
        ("Condition", "Approval of the chief", "en", "go-ahead from the chief", "chief refused"),
        ("Action", "Lock the vault", "en", "shut the strongroom", "unlock the strongroom"),
        ("Action", "Lend rare books", "en", "loan old volumes", "loan"),
        ("Action", "Lend rare books", "en", "loan old volumes", "loan old volumes to a friend"),
        ("Action", "Lend rare books", "en", "loan old volumes", "[loan old volumes](https://example.org)"),
        ("Action", "Lend rare books", "en", "loan old volumes", "<!channel> loan old volumes"),
        ("Action", "Den Bus privat benutzen", "en", "drive the van privately", "drive the van"),
    ],
)
def test_a_phrasing_says_no_more_no_less_and_not_the_opposite(kind, name, language, kept, dropped):
    assert [keeps_the_meaning(each, language, entity(kind, name), ()) for each in (kept, dropped)] == [True, False]


def test_a_phrasing_is_no_other_entitys():
    lend, sell = entity("Action", "Lend rare books"), entity("Action", "Sell old volumes")
    rivals = Rivals([lend, sell, entity("Condition", "Deposit")], {sell.key: ["hand over books"]})
    claimed = ["old volumes", "handing over books", "sell or loan old volumes", "loan books on deposit"]
    assert [rivals.claim(each, lend.key) for each in (*claimed, "loan old volumes")] == [True] * 4 + [False]
