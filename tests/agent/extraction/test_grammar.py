"""Sentences from trades that no sample is about."""

import pytest

from tests.support.readings import read

PLAIN = [
    ("Gardeners may prune the old oaks.", "permit", "Gardeners", "prune the old oaks"),
    ("Pilots are not allowed to sign the load sheet.", "forbid", "Pilots", "sign the load sheet"),
    ("The kiln must not be opened by students.", "forbid", "students", "opened"),
    ("Gärtner dürfen die alten Eichen schneiden.", "permit", "Gärtner", "die alten Eichen schneiden"),
    ("Den Lehrlingen ist das Bedienen des Krans untersagt.", "forbid", "Den Lehrlingen", "Bedienen des Krans"),
    ("Der Ofen darf von Schülern nicht geöffnet werden.", "forbid", "Schülern", "geöffnet"),
    ("Les jardiniers peuvent tailler les vieux chênes.", "permit", "Les jardiniers", "tailler les vieux chênes"),
    ("Il est interdit aux apprentis de conduire la grue.", "forbid", "apprentis", "conduire la grue"),
    ("Il est interdit aux chefs de chantier de vendre le sable.", "forbid", "chefs de chantier", "vendre le sable"),
    ("I giardinieri possono potare le vecchie querce.", "permit", "I giardinieri", "potare le vecchie querce"),
    ("Agli apprendisti è vietato manovrare la gru.", "forbid", "apprendisti", "manovrare la gru"),
]
CONDITIONAL = [
    ("If the harbour master agrees, skippers may moor at the east quay.", ["the harbour master agrees"]),
    ("Divers may enter the wreck if:\n\n- the sea is calm\n- a boat waits", ["the sea is calm", "a boat waits"]),
    ("Liegt eine Genehmigung vor, dürfen Taucher das Wrack betreten.", ["Liegt eine Genehmigung vor"]),
    ("Taucher dürfen das Wrack nur betreten, wenn die See ruhig ist.", ["die See ruhig ist"]),
    ("Les guides ne peuvent entrer dans la grotte que si le niveau est bas.", ["le niveau est bas"]),
    (
        "Les guides ne peuvent mener un groupe au fond de la grande grotte qu'à condition que le niveau soit bas.",
        ["le niveau soit bas"],
    ),
    ("Le guide possono entrare nella grotta purché il livello sia basso.", ["il livello sia basso"]),
    ("Divers may enter if, after the storm, the sea is calm.", ["after the storm, the sea is calm"]),
    ("If, after the storm, the sea is calm, divers may enter.", ["after the storm, the sea is calm"]),
    ("Taucher dürfen tauchen, wenn, nach dem Sturm, ein Boot wartet.", ["nach dem Sturm, ein Boot wartet"]),
    ("Les guides peuvent entrer si, après la pluie, le niveau est bas.", ["après la pluie, le niveau est bas"]),
    ("Le guide possono entrare se, dopo la pioggia, il livello è basso.", ["dopo la pioggia, il livello è basso"]),
]
CARVED_OUT = [
    ("Pilots must not land unless, in fog, the tower agrees.", "forbid", "in fog, the tower agrees"),
    ("Köche dürfen keine Pilze sammeln, ausser, wenn ein Prüfer mitkommt.", "forbid", "ein Prüfer mitkommt"),
    ("Apprentices must not operate the crane unless the foreman is present.", "forbid", "the foreman is present"),
    ("Pilots may fly at night. This does not apply if the runway is icy.", "permit", "the runway is icy"),
    ("Köche dürfen keine Pilze sammeln, es sei denn, ein Prüfer kommt mit.", "forbid", "ein Prüfer kommt mit"),
    ("Les chefs ne doivent pas servir de cèpes, sauf si un expert les a vus.", "forbid", "un expert les a vus"),
    ("I cuochi non possono servire funghi, salvo se un ispettore li ha visti.", "forbid", "un ispettore li ha visti"),
]
EXCLUSIVE = [
    "Only curators may open the display cases.",
    "Nur Kuratorinnen dürfen die Vitrinen öffnen.",
    "Seuls les conservateurs peuvent ouvrir les vitrines.",
    "Solo i curatori possono aprire le vetrine.",
]


@pytest.mark.parametrize(("sentence", "effect", "subject", "action"), PLAIN)
def test_who_may_do_what(sentence, effect, subject, action):
    (norm,) = read(sentence).norms
    assert (norm.effect, norm.quote, norm.terms, norm.is_exclusive) == (effect, sentence, (), False)
    assert any(parse.subjects == (subject,) and parse.action.endswith(action) for parse in norm.parses)


@pytest.mark.parametrize(("text", "conditions"), CONDITIONAL)
def test_a_permission_keeps_its_conditions(text, conditions):
    (norm,) = read(text).norms
    assert (norm.effect, [term.text for term in norm.terms], norm.is_exclusive) == ("permit", conditions, False)


@pytest.mark.parametrize(("text", "effect", "unless"), CARVED_OUT)
def test_what_a_rule_takes_back_is_no_condition_of_it(text, effect, unless):
    (norm,) = read(text).norms
    assert (norm.effect, norm.terms, [term.text for term in norm.unless]) == (effect, (), [unless])


@pytest.mark.parametrize("sentence", EXCLUSIVE)
def test_only_before_the_subject_excludes_all_others(sentence):
    (norm,) = read(sentence).norms
    assert (norm.effect, norm.is_exclusive) == ("permit", True)


def test_two_statements_share_their_subject():
    norms = read("Bakers may shape the loaves but must not light the oven.").norms
    found = [(norm.effect, norm.parses[0].subjects, norm.parses[0].action) for norm in norms]
    assert found == [("permit", ("Bakers",), "shape the loaves"), ("forbid", ("Bakers",), "light the oven")]


def test_even_if_marks_an_exception_and_sets_no_condition():
    (norm,) = read("Guides may not enter the cave, even if the water is low.").norms
    assert (norm.effect, norm.terms, norm.despite, norm.is_exceptional) == ("forbid", (), ("the water is low",), True)


@pytest.mark.parametrize(
    ("sentence", "is_conditional"),
    [
        ("Gärtner dürfen die Beete bei Frost abdecken.", True),
        ("Gärtner dürfen Dünger bei den Händlern abholen.", False),
        ("Ein Gast kann mehrere Zimmer buchen, zum Beispiel eines nach dem Umbau.", False),
    ],
)
def test_a_place_or_an_example_is_no_condition(sentence, is_conditional):
    (norm,) = read(sentence).norms
    assert any(term.is_sure for term in (*norm.terms, *norm.parses[0].terms)) == is_conditional


@pytest.mark.parametrize("text", ["May gardeners prune the oaks?", "The fair is in May.", "The soup may contain nuts."])
def test_not_every_may_is_a_rule(text):
    assert read(text).norms == ()
