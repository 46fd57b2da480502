import pytest

from tests.support.readings import read

MATRIX = """
| Task | Baker | Apprentice |
|---|---|---|
| Light the oven | yes | no |
| Order flour | yes, if the owner agrees | yes* |
"""


def grants(text):
    return [(*n.parses[0].subjects, n.parses[0].action, n.effect, *(t.text for t in n.terms)) for n in read(text).norms]


def test_a_matrix_gives_a_rule_for_each_cell_but_none_for_a_footnote():
    assert grants(MATRIX) == [
        ("Baker", "Light the oven", "permit"),
        ("Apprentice", "Light the oven", "forbid"),
        ("Baker", "Order flour", "permit", "the owner agrees"),
    ]


@pytest.mark.parametrize(("other", "effect"), [("✓", "forbid"), ("nein", "permit")])
def test_an_x_means_no_only_beside_ticks(other, effect):
    table = f"| Aufgabe | Koch | Kellner |\n|---|---|---|\n| Wein bestellen | {other} | x |"
    assert grants(table)[-1] == ("Kellner", "Wein bestellen", effect)


@pytest.mark.parametrize(
    "headings",
    ["Code | Meaning | Fix", "Fehler | Ursache | Lösung", "Code | Cause | Solution", "Codice | Causa | Rimedio"],
)
def test_an_error_table_links_code_state_and_remedy(headings):
    found = read(f"| {headings} |\n|---|---|---|\n| E-204 | Door open | Close door |").connections
    assert [(each.origin.type, each.origin.name, each.target.type, each.target.name) for each in found] == [
        ("ErrorCode", "E-204", "SystemState", "Door open"),
        ("SystemState", "Door open", "Procedure", "Close door"),
    ]


@pytest.mark.parametrize(
    ("sentence", "names"),
    [
        ("Die Europäische Zentralbank (EZB) tagt heute.", [("Europäische Zentralbank", "EZB")]),
        ("The Civil Aviation Authority (CAA) is in charge.", [("Civil Aviation Authority", "CAA")]),
        ("L'Office fédéral des routes (OFROU) est compétent.", [("Office fédéral des routes", "OFROU")]),
        ("Lo decide la Banca centrale europea (BCE).", [("Banca centrale europea", "BCE")]),
        ("The parcel goes to the depot (NB).", []),
        ("The oven shows the error code E-204 in room B-12.", [("E-204",)]),
    ],
)
def test_abbreviations_and_codes(sentence, names):
    assert [(each.thing.name, *each.thing.aliases) for each in read(sentence).mentions] == names
