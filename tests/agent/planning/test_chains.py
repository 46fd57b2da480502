"""Long names in lower case, verbs as phrases, and numbers that are entities."""

import pytest

from connectors.cli.asking import explanation
from tests.support.chat_models import ScriptedModel
from tests.support.folders import Folder

CREW = "docs/crew.md"
ONTOLOGY = """
classes:
  Sailor: {phrases: [who], properties: {age: {type: integer}, wage: {type: integer}}}
  Language: {}
  Year: {}
relations:
  COMMANDS: {from: Sailor, to: Sailor}
  MENTOR: {from: Sailor, to: Sailor}
  SPEAKS: {from: Sailor, to: Language, phrases: [language]}
  ENLISTED: {from: Sailor, to: Year, phrases: [enlisted in]}
"""
SAILORS = {"ida": ("ida von und zu der tann", 61), "luis": ("luis de la cerda", 38), "tom": ("tom reed jr", 24)}
FACTS = """ida COMMANDS luis, luis COMMANDS tom, tom MENTOR luis, luis MENTOR ida, ida SPEAKS German,
    luis SPEAKS French, ida ENLISTED 1990, luis ENLISTED 2012, tom ENLISTED 2021"""


@pytest.fixture(scope="module")
def crew(module_site):
    folder = Folder({"ontology.yaml": ONTOLOGY})
    for key, (name, age) in SAILORS.items():
        folder.entity(key, "Sailor", name, age=age, wage=100 * age, source=CREW)
    for name in ("German", "French", "1990", "2012", "2021"):
        folder.entity(name, "Year" if name.isdigit() else "Language", name)
    for origin, relation, target in map(str.split, FACTS.split(",")):
        folder.relate(origin, relation, target, CREW)
    folder.state(CREW, "luis de la cerda has a mentor. His language is French, and his height is 180 cm.")
    return module_site(folder)


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("luis de la cerda's mentor's language?", "German"),
        ("the language of the mentor of the mentor of tom reed jr", "German"),
        ("who is luis de la cerda's commander?", "ida"),
        ("who does ida von und zu der tann command?", "luis"),
        ("who is tom reed jr's grandmentor?", "ida"),
        ("who is the mentor of the youngest sailor?", "luis"),
        ("who is the youngest mentor?", "luis"),
        ("who is older than tom reed jr's mentor?", "ida"),
        ("which sailors enlisted after 2000?", "luis tom"),
        ("which sailors speak neither French nor German?", "tom"),
    ],
)
def test_the_answer_set(crew, question, expected):
    answer = crew.ask(question, opens_ticket=False)
    assert sorted(each.key for each in answer.entities) == expected.split(), explanation(crew.audit(answer))
    assert answer.language == "en"


@pytest.mark.parametrize(
    "question",
    [
        "who is the mentor of the oldest sailor?",  # Not that of the oldest who has one.
        "what is the language of luis de la cerda's friend?",  # Not the passage on him.
    ],
)
def test_a_shorter_way_is_no_answer(crew, question):
    assert crew.ask(question, opens_ticket=False).outcome == "escalated"


def test_how_high_asks_for_the_property_that_is_named(crew):
    assert crew.ask("how high is the wage of tom reed jr's mentor?").text.startswith("“luis de la cerda”: wage 3800")


def test_a_currency_that_the_ontology_does_not_name_is_confirmed(crew):
    assert crew.ask("which sailors have a wage above CHF 3000?").outcome == "clarify"


def test_a_denial_is_planned_where_a_chat_model_has_no_plan_for_it(crew):
    with ScriptedModel() as model, model.serving(crew):
        assert [each.key for each in crew.ask("Which sailors have no mentor?").entities] == ["ida"]
    assert len(model.requests) == 1
