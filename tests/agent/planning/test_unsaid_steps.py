"""An unsaid step must not change whom a said relation is about."""

import pytest

from connectors.cli.asking import explanation
from tests.support.folders import Folder

REGISTER = "docs/register.md"
ONTOLOGY = """
classes: {Horse: {}, Groom: {}, Stable: {}, Rider: {}, Village: {}}
relations:
  BRUSHED_BY: {from: Horse, to: Groom}
  STABLED_AT: {from: Horse, to: Stable}
  HEADED_BY: {from: Stable, to: Groom, phrases: [headed by, head]}
  RIDDEN_BY: {from: Horse, to: Rider}
  LIVES_IN: {from: Rider, to: Village}
"""
NAMES = {"Comet": "Horse", "Ola Fern": "Groom", "Pia Moss": "Groom", "Larkhill": "Stable", "Rui Thorn": "Rider"}
FACTS = "comet BRUSHED_BY ola, comet STABLED_AT larkhill, larkhill HEADED_BY pia, comet RIDDEN_BY rui, rui LIVES_IN elm"


@pytest.fixture(scope="module")
def yard(module_site):
    folder = Folder({"ontology.yaml": ONTOLOGY})
    folder.state(REGISTER, "This is the register of the yard.")
    for name, kind in (NAMES | {"Elm Green": "Village"}).items():
        folder.entity(name.split()[0].lower(), kind, name, source=REGISTER)
    for origin, relation, target in map(str.split, FACTS.split(",")):
        folder.relate(origin, relation, target, REGISTER)
    return module_site(folder)


def test_a_loose_word_takes_no_detour_past_a_direct_relation(yard):
    answer = yard.ask("Which groom looks after Comet?", opens_ticket=False)
    keys = [each.key for each in answer.entities]
    assert answer.outcome != "answered" or keys == ["ola"], explanation(yard.audit(answer))


@pytest.mark.parametrize("question", ["Which village does Ola Fern live in?", "Which grooms live in Elm Green?"])
def test_a_relation_is_not_answered_for_somebody_else(yard, question):
    answer = yard.ask(question, opens_ticket=False)
    assert answer.outcome != "answered", explanation(yard.audit(answer))


def test_the_way_is_taken_where_the_question_says_it(yard):
    answer = yard.ask("Which village does the rider of Comet live in?", opens_ticket=False)
    assert [each.key for each in answer.entities] == ["elm"], explanation(yard.audit(answer))
