import pytest

from agent.domain.findings import Connection, EntityMention
from tests.support.wording import findings, rules


def table(*rows):
    return "\n".join([f"| {rows[0]} |", "|---" * (rows[0].count("|") + 1) + "|", *(f"| {row} |" for row in rows[1:])])


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (
            ["Task | Baker | Apprentice", "Light the oven | yes | no", "Order flour | yes, if the owner agrees | yes*"],
            [
                "permit Baker: Light the oven",
                "forbid Apprentice: Light the oven",
                "permit Baker: Order flour | the owner agrees",
            ],
        ),
        (
            ["Aufgabe | Koch | Kellner", "Wein bestellen | ✓ | x"],
            ["permit Koch: Wein bestellen", "forbid Kellner: Wein bestellen"],
        ),
        (["Aufgabe | Koch | Kellner", "Wein bestellen | bedingt | x"], ["permit Kellner: Wein bestellen"]),
        (
            ["Rôle | Ouvrir la cave | Signer un bon", "Caviste | oui | non"],
            ["permit Caviste: Ouvrir la cave", "forbid Caviste: Signer un bon"],
        ),
        (
            ["Operazione | Cuoco | Tutti gli altri", "Ordinare il vino | sì, fino a CHF 200 | no"],
            ["permit Cuoco: Ordinare il vino | fino a CHF 200", "forbid Personale: Ordinare il vino"],
        ),
        (["Task | Baker | All others", "Light the oven | see below | no"], []),
        (["Task | Baker | Remarks", "Light the oven | yes | not at night"], []),
        (
            ["Role | Action | Allowed | Condition", "Baker | Order flour | yes | Stock is low"],
            ["permit Baker: Order flour | Stock is low"],
        ),
        (["Role | Action | Approval needed", "Baker | Order flour | no"], []),
        (
            ["Role | May | May not", "Baker | light the oven; order flour | sign cheques"],
            ["permit Baker: light the oven", "permit Baker: order flour", "forbid Baker: sign cheques"],
        ),
        (
            ["Action | Allowed | Forbidden", "Light the oven | Bakers | Apprentices"],
            ["permit Bakers: Light the oven", "forbid Apprentices: Light the oven"],
        ),
        (["Vehicle | Tail lift | Cooling", "City van | no | yes"], []),
        (["Name | Driver | Manager", "Ada Brook | no | yes"], []),
        (["Role | Laptop | Company car", "Driver | no | yes"], []),
    ],
)
def test_a_matrix_gives_a_rule_for_each_cell_that_is_plain(rows, expected):
    assert rules(table(*rows)) == expected


def test_a_matrix_of_duties_forbids_nothing():
    assert rules("# Mandatory checks\n\n" + table("Task | Baker | Apprentice", "Check the oven | yes | no")) == []


def test_a_heading_that_may_narrow_a_matrix_is_a_doubt():
    (rule,) = findings("# Bakery\n\n## At night\n\n" + table("Task | Baker", "Light the oven | no"))
    assert '"At night"' in rule.doubt


@pytest.mark.parametrize(
    "rows",
    [
        ["Cooks may order wine as follows:", "Value | Approval", "up to €90 | none", "over €90 | Chef and Finance"],
        [
            "Köche dürfen Wein wie folgt bestellen:",
            "Wert | Freigabe",
            "bis 90 Euro | keine",
            "über 90 Euro | Chef und Finance",
        ],
        [
            "Les guides peuvent louer un bateau comme suit :",
            "Prix | Accord",
            "jusqu'à 90 € | aucun",
            "plus de 90 € | Chef et Finance",
        ],
        [
            "I cuochi possono ordinare vino come segue:",
            "Valore | Approvazione",
            "fino a 90 € | nessuna",
            "oltre 90 € | Capo e Finance",
        ],
    ],
)
def test_approval_tiers(rows):
    low, high = findings(f"{rows[0]}\n\n{table(*rows[1:])}")
    assert (low.effect, low.governs) == (high.effect, high.governs) and low.effect == "permit"
    assert [each.thing.properties for each in low.conditions] == [{"at_most": 90}]
    assert [each.thing.properties for each in high.conditions] == [{"more_than": 90}, {}, {}]
    assert [each.type for condition in high.conditions for each in condition.approvers] == ["Role", "Team"]
    assert high.conditions[0].measures.properties == {"unit": "EUR"}


@pytest.mark.parametrize(
    ("opening", "last"),
    [
        ("Ask first.", "over €90 | Chef"),
        ("Cooks may order wine:", "large orders | Chef"),
        ("Cooks may order wine:", "over €90 | Chef or Owner"),
    ],
)
def test_tiers_are_read_whole_or_not_at_all(opening, last):
    assert rules(f"{opening}\n\n{table('Value | Approval', 'up to €90 | none', last)}") == []


def test_an_entitlement_by_years_of_service():
    found = findings(
        "# Ferien\n\n" + table("Dienstjahre | Tage pro Jahr", "weniger als 5 | 22", "5 bis 9 | 24", "10 und mehr | 29")
    )
    assert [(each.conditions[0].thing.properties, each.properties["value"]) for each in found] == [
        ({"less_than": 5}, 22),
        ({"at_least": 5, "at_most": 9}, 24),
        ({"at_least": 10}, 29),
    ]
    units = {
        (each.effect, each.governs.properties["unit"], each.conditions[0].measures.properties["unit"]) for each in found
    }
    assert units == {("set", "days", "years")}


@pytest.mark.parametrize(
    ("heading", "values"), [("Meals", [("Drivers", 20), ("Pilots", 35)]), ("Meals abroad\n\n## In Spain", [])]
)
def test_an_entitlement_by_role_unless_the_heading_narrows_it(heading, values):
    found = findings(f"# {heading}\n\n" + table("Who | Allowance", "Drivers | £20", "Pilots | £35"))
    assert [(each.roles[0].name, each.properties["value"]) for each in found] == values


@pytest.mark.parametrize(
    "headings",
    ["Code | Meaning | Fix", "Fehler | Beschreibung | Lösung", "Code | Cause | Solution", "Codice | Causa | Rimedio"],
)
def test_an_error_table_links_code_state_and_remedy(headings):
    found = findings(table(headings, "E-204 | Door open | Close door"), Connection)
    assert [(each.origin.type, each.origin.name, each.target.type, each.target.name) for each in found] == [
        ("ErrorCode", "E-204", "SystemState", "Door open"),
        ("SystemState", "Door open", "Procedure", "Close door"),
    ]


@pytest.mark.parametrize(
    ("sentence", "names"),
    [
        ("Die Europäische Zentralbank (EZB) tagt heute.", [("", "Europäische Zentralbank", "EZB")]),
        ("L'Office fédéral des routes (OFROU) est compétent.", [("", "Office fédéral des routes", "OFROU")]),
        ("Lo decide la Banca centrale europea (BCE).", [("", "Banca centrale europea", "BCE")]),
        ("Ask for Marine Cargo Insurance (MCI).", [("InsuranceType", "Marine Cargo Insurance", "MCI")]),
        ("Ask Quality Assurance (QA).", [("", "Quality Assurance", "QA")]),
        ("The parcel goes to the depot (NB).", []),
        ("The oven shows the error code E-204 in room B-12.", [("ErrorCode", "E-204")]),
    ],
)
def test_abbreviations_and_codes(sentence, names):
    found = (each.thing for each in findings(sentence, EntityMention))
    assert [(each.type, each.name, *each.aliases) for each in found] == names
