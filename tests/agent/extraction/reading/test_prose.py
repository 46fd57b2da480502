import random

import pytest

from agent.documents.quotes import find_quote
from agent.extraction.reading.starting_points import rule_like_sentences
from agent.language.words import LANGUAGES
from tests.support import sentences
from tests.support.wording import findings, rules, sections

READ = {
    "Employees may join video calls of partners.": "permit Employees: join video calls of partners",
    "You can use sick leave for a funeral.": "permit Employees: use sick leave for a funeral",
    "Managers do not have to record their working hours.": "waive Managers: record their working hours",
    "You're welcome to bring a guest to lunch.": "permit Employees: bring a guest to lunch",
    "Interns are no longer allowed to drive vans.": "forbid Interns: drive vans",
    "Gardeners need not wear ties.": "waive Gardeners: wear ties",
    "Clerks may shred old files.": "permit Clerks: shred old files",
    "Pilots are not allowed to sign the load sheet.": "forbid Pilots: sign the load sheet",
    "Note: All staff must wear a badge.": "require Employees: wear a badge",
    "Cooks and waiters can't accept tips (see the house rules).": "forbid Cooks, waiters: accept tips",
    "Personal laptops cannot be connected to the office network.": (
        "forbid Employees: connect personal laptops to the office network"
    ),
    "The kiln must not be opened by students.": "forbid students: open the kiln",
    "Smoking in the barn is prohibited.": "forbid Employees: smoke in the barn",
    "If the harbour master agrees, captains may moor at the east quay.": (
        "permit captains: moor at the east quay | the harbour master agrees"
    ),
    "Bakers who hold a diploma may light the oven.": "permit Bakers: light the oven | hold a diploma",
    "Pilots may fly only if the sky is clear and the runway is dry.": (
        "permit Pilots: fly | the sky is clear | the runway is dry"
    ),
    "Pilots may fly if the sky is clear or a tower guides the approach.": (
        "permit Pilots: fly | the sky is clear or a tower guides the approach"
    ),
    "You may use your travel card to get a cash advance, but only if your trip has been approved, and only for "
    "expenses that you wouldn't expect to be able to pay by card.": (
        "permit Employees: use your travel card to get a cash advance | your trip has been approved"
        " | for expenses that you wouldn't expect to be able to pay by card"
    ),
    "Gärtner dürfen die alten Eichen schneiden.": "permit Gärtner: die alten Eichen schneiden",
    "Lehrlinge dürfen auf keinen Fall den Kran bedienen.": "forbid Lehrlinge: den Kran bedienen",
    "Köche müssen keine Krawatte tragen.": "waive Köche: Krawatte tragen",
    "Alle Mitarbeitenden müssen einen Helm tragen.": "require Mitarbeitende: einen Helm tragen",
    "Werkzeuge dürfen nicht verliehen werden.": "forbid Mitarbeitende: Werkzeuge verleihen",
    "Das Füttern der Pferde ist verboten.": "forbid Mitarbeitende: Füttern der Pferde",
    "Wenn die See ruhig ist, dürfen Piloten das Boot nehmen.": "permit Piloten: das Boot nehmen | die See ruhig ist",
    "Bäcker dürfen nur mit Genehmigung der Betriebsleitung fremdes Mehl kaufen.": (
        "permit Bäcker: fremdes Mehl kaufen | Genehmigung der Betriebsleitung"
    ),
    "Les jardiniers peuvent tailler les vieux chênes.": "permit jardiniers: tailler les vieux chênes",
    "Les apprentis ne doivent pas conduire la grue.": "forbid apprentis: conduire la grue",
    "Les cadres ne sont pas tenus de noter leurs heures.": "waive cadres: noter leurs heures",
    "Il est interdit de nourrir les chevaux.": "forbid Personnel: nourrir les chevaux",
    "Les guides ne peuvent entrer dans la grotte que si le niveau est bas.": (
        "permit guides: entrer dans la grotte | le niveau est bas"
    ),
    "I giardinieri possono potare le vecchie querce.": "permit giardinieri: potare le vecchie querce",
    "Gli apprendisti non possono manovrare la gru.": "forbid apprendisti: manovrare la gru",
    "I dirigenti non sono tenuti a timbrare il cartellino.": "waive dirigenti: timbrare il cartellino",
    "È vietato nutrire i cavalli.": "forbid Personale: nutrire i cavalli",
    "I cuochi possono servire funghi solo se un ispettore dà il via.": (
        "permit cuochi: servire funghi | un ispettore dà il via"
    ),
}
SILENT = [
    "May gardeners prune the oaks?",
    "The system can approve small orders.",
    "Printers must not be shared, except on Fridays.",
    "Routers may drop old packets.",
    "You can find more on the intranet.",
    "You may notice a delay.",
    "You may not need to bring a passport.",
    "Employees may be asked to work late.",
    "Employees are entitled to paid leave.",
    "Some employees may work from home.",
    "No employee may accept cash.",
    "They may borrow the van.",
    "Drivers may borrow it overnight.",
    "Drivers may borrow the van.*",
    "Drivers may borrow the van (weekdays only).",
    "Drivers may borrow the van (see the exceptions).",
    "Drivers may only borrow small vans.",
    "Drivers must only refuel the van if the tank is empty.",
    "Drivers may borrow the van until the depot closes.",
    "Drivers may borrow the van if the depot agrees and must refuel.",
    "Drivers may borrow the van, but not on Sundays.",
    "Drivers cannot be made to work on Sundays.",
    "In Leeds, drivers may borrow the van.",
    "Clerks may carry over 5 days of leave.",
    "If you want to save time, you can book a taxi.",
    "Drivers may borrow the van. However, the depot decides.",
    "Drivers may borrow the van. Fuel is free. Approval comes from the depot.",
    "Drivers may borrow the van. Not on Sundays, though.",
    "You can buy a monitor. Just ask your manager first.",
    "Köche dürfen Geschenke annehmen. Bargeld gehört nicht dazu.",
    "Les guides peuvent tomber malades en hiver.",
    "I cuochi possono subire ritardi nei pagamenti.",
    "Drivers may borrow the van. Drivers may also borrow it only on Sundays.",
    "Drivers must not tow trailers. This does not apply to the yard.",
    "Drivers may borrow the van; only weekdays count.",
    "Small orders up to $50 are routine. Buyers may order tools over $50 with the approval of Finance.",
    "You can use Bookwell to reserve a desk.",
    "If a strike is called, stay at home. You may not use your laptop.",
    "# Vans\n\n## For apprentices\n\nYou may not drive vans.",
    "# Vans\n\n## During a strike\n\nDrivers may not drive vans.",
    "# Vans\n\n## Germany\n\nDrivers may borrow vans.",
    "# Sabbaticals\n\nYou must return your laptop.",
    "In a storm:\n\n- Pilots must not fly.",
    "Kassierer dürfen nicht bezahlte Rechnungen mahnen.",
    "Köche dürfen Pilze kaufen und Beeren nicht sammeln.",
    "Köche dürfen nicht nur Pilze kaufen.",
    "Köche dürfen niemandem Pilze verkaufen.",
    "Die Anlage darf den Druck selbst regeln.",
    "Köche dürfen Pilze kaufen. Dies gilt nur im Herbst.",
    "Les guides ne peuvent entrer dans la grotte si le niveau est haut.",
    "Les guides ne peuvent plus entrer dans la grotte.",
    "Le moteur peut chauffer la cabine.",
    "I cuochi non devono portare la cravatta.",
    "Nessun dipendente può accettare contanti.",
]
CARVED_OUT = {
    "Apprentices must not operate the crane unless the foreman is present.": "forbid permit the foreman is present",
    "Pilots may fly at night unless the runway is icy.": "permit forbid the runway is icy",
    "Cooks may not buy truffles without the approval of the chef.": "forbid permit approval of the chef",
    "Köche dürfen keine Pilze sammeln, ausser wenn ein Prüfer mitkommt.": "forbid permit ein Prüfer mitkommt",
    "Les chefs ne doivent pas servir de cèpes, sauf si un expert est là.": "forbid permit un expert est là",
    "I cuochi non possono servire funghi, a meno che non lo chieda un medico.": "forbid permit lo chieda un medico",
}


@pytest.mark.parametrize(("sentence", "rule"), READ.items())
def test_plain_wording_gives_its_rule(sentence, rule):
    assert rules(sentence) == [rule]
    assert [(each.quote, each.doubt) for each in findings(sentence)] == [(sentence, "")]


@pytest.mark.parametrize("text", SILENT)
def test_what_cannot_be_read_with_certainty_gives_none(text):
    assert rules(text) == []


def test_the_limit_of_a_further_permission_is_its_own():
    text = "Drivers may borrow the van. Drivers may also claim up to three meals a day."
    assert rules(text) == ["permit Drivers: borrow the van"]


@pytest.mark.parametrize(("sentence", "expected"), CARVED_OUT.items())
def test_unless_gives_an_exception_to_the_rule(sentence, expected):
    rule, exception = findings(sentence)
    assert f"{rule.effect} {exception.effect} {exception.conditions[0].thing.name}" == expected
    assert (rule.conditions, exception.overrides, exception.governs) == ((), (rule.label,), rule.governs)


@pytest.mark.parametrize(
    ("sentence", "role", "others"),
    [
        ("Only curators may open the display cases.", "curators", "Employees"),
        ("Nur Kuratorinnen dürfen die Vitrinen öffnen.", "Kuratorinnen", "Mitarbeitende"),
        ("Seuls les conservateurs peuvent ouvrir les vitrines.", "conservateurs", "Personnel"),
        ("Solo i curatori possono aprire le vetrine.", "curatori", "Personale"),
    ],
)
def test_only_before_the_subject_forbids_it_to_all_others(sentence, role, others):
    assert [(each.effect, each.roles[0].name) for each in findings(sentence)] == [("permit", role), ("forbid", others)]


@pytest.mark.parametrize(
    ("sentence", "action", "bounds", "unit"),
    [
        ("Cashiers may refund tickets up to $75.", "refund tickets", {"at_most": 75}, "USD"),
        ("You can carry over up to 5 days of leave.", "carry over leave", {"at_most": 5}, "days"),
        (
            "Clerks may carry forward a maximum of 8 vacation days from one year to the next.",
            "carry forward vacation",
            {"at_most": 8},
            "days",
        ),
        (
            "Köche dürfen keine Geschenke im Wert von über CHF 50 annehmen.",
            "Geschenke annehmen",
            {"more_than": 50},
            "CHF",
        ),
        ("Les chefs peuvent acheter du vin pour moins de 90 euros.", "acheter du vin", {"less_than": 90}, "EUR"),
        ("I cuochi possono ordinare vino fino a 200 franchi.", "ordinare vino", {"at_most": 200}, "CHF"),
    ],
)
def test_a_limit_is_a_bound_on_a_quantity(sentence, action, bounds, unit):
    (rule,) = findings(sentence)
    (limit,) = rule.conditions
    assert (rule.governs.name, limit.thing.properties, limit.measures.properties) == (action, bounds, {"unit": unit})


@pytest.mark.parametrize(
    ("sentence", "approver"),
    [
        ("You may rent a car with your supervisor's approval.", "Role supervisor"),
        ("Cooks may buy truffles only with the approval of Finance.", "Team Finance"),
        ("Les guides peuvent louer un bateau avec l'accord du responsable.", "Role responsable"),
        ("I cuochi possono ordinare vino previa autorizzazione del direttore.", "Role direttore"),
    ],
)
def test_an_approval_names_who_gives_it(sentence, approver):
    (rule,) = findings(sentence)
    assert [f"{each.type} {each.name}" for each in rule.conditions[0].approvers] == [approver]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Pilots may fly if:\n\n- the sky is clear, and\n- a tower is open",
            ["fly | the sky is clear | a tower is open"],
        ),
        (
            "Pilots may fly if one of the following applies:\n\n- the sky is clear\n- a tower is open",
            ["fly | the sky is clear", "fly | a tower is open"],
        ),
        ("Pilots may:\n\n- Sign the log\n- Order fuel", ["sign the log", "order fuel"]),
        ("Pilots may fly if:\n\n- the sky is clear\n- a tower is open, unless it rains", []),
    ],
)
def test_a_list_gives_conditions_or_actions(text, expected):
    assert rules(text) == [f"permit Pilots: {each}" for each in expected]


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("Pilots may fly if:\n\n- the sky is clear\n- a tower is open", "whether all its conditions must hold"),
        ("# Sabbaticals\n\nYou can keep your laptop.", 'only for "Sabbaticals"'),
    ],
)
def test_a_doubt_says_what_to_check(text, doubt):
    assert [doubt in each.doubt for each in findings(text)] == [True]


def test_a_rule_for_other_people_takes_nothing_from_the_one_before():
    text = "Bakers may light the oven. Apprentices must not light the oven. Other staff may not, of course."
    assert rules(text) == ["permit Bakers: light the oven", "forbid Apprentices: light the oven"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_text_makes_a_reader_fail(language):
    chance = random.Random(language)
    for page in (sentences.page(chance, language) for _ in range(8)):
        parts = sections(page)
        assert all(any(find_quote(each.quote, part.folded) for part in parts) for each in findings(page))
        assert all(window.pieces for part in parts for window in rule_like_sentences(part))
