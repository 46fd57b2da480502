"""An ontology with hardly any phrases, asked as people talk."""

import pytest

from connectors.cli.asking import explanation
from tests.support.folders import Folder

REGISTER = "docs/register.md"
ONTOLOGY = """
classes:
  Gardener: {}
  Squad: {}
  Park: {}
  Mower: {properties: {price: {type: integer}, weight: {type: integer}}}
  Dealer: {}
  Vehicle: {}
  Design: {}
relations:
  MEMBER_OF: {from: Gardener, to: Squad}
  LED_BY: {from: Squad, to: Gardener, phrases: [head gardener]}
  REPORTS_TO: {from: Gardener, to: Gardener}
  MAINTAINS: {from: Squad, to: Park}
  STORED_IN: {from: Mower, to: Park}
  SUPPLIED_BY: {from: Mower, to: Dealer}
  PARKED_AT: {from: Vehicle, to: Park}
  HAS_TYPE: {from: Vehicle, to: Design}
  BUILT_BY: {from: Design, to: Dealer}
"""
NAMES = {
    "Gardener": ["Ola Fern", "Pia Moss", "Rui Thorn"],
    "Squad": ["Larks", "Wrens"],
    "Park": ["Elm Green", "Mill Meadow"],
    "Dealer": ["Brandock", "Corvex"],
    "Design": ["Burro"],
}
MOWERS = {"Goliath": (9000, 400), "Pixie": (700, 30)}
FACTS = """ola MEMBER_OF larks, pia MEMBER_OF larks, rui MEMBER_OF wrens, larks LED_BY ola, wrens LED_BY rui,
    pia REPORTS_TO ola, ola REPORTS_TO rui, larks MAINTAINS elm, wrens MAINTAINS mill, goliath STORED_IN elm,
    pixie STORED_IN mill, goliath SUPPLIED_BY brandock, pixie SUPPLIED_BY corvex, van1 PARKED_AT elm,
    van2 PARKED_AT mill, tractor1 PARKED_AT elm, van2 HAS_TYPE burro, burro BUILT_BY corvex"""


@pytest.fixture(scope="module")
def parks(module_site):
    folder = Folder({"ontology.yaml": ONTOLOGY})
    for kind, names in NAMES.items():
        for name in names:
            folder.entity(name.split()[0].lower(), kind, name, source=REGISTER)
    for name in ("Van 1", "Van 2", "Tractor 1"):
        folder.entity(name.replace(" ", "").lower(), "Vehicle", name, source=REGISTER)
    for name, (price, weight) in MOWERS.items():
        folder.state(REGISTER, f"The mower {name} costs {price:,} euros and weighs {weight} kg.")
        folder.entity(name.lower(), "Mower", name, source=REGISTER, price=price, weight=weight)
    for origin, relation, target in map(str.split, FACTS.split(",")):
        folder.relate(origin, relation, target, REGISTER)
    folder.state("docs/blades.md", "The blacksmith sharpens Pixie every spring.")
    return module_site(folder)


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Who runs the Larks?", "ola"),
        ("Who's in the Larks?", "ola pia"),
        ("I'd like a list of everyone in the Larks", "ola pia"),
        ("Who is Pia Moss's boss?", "ola"),
        ("Which squads look after Elm Green?", "larks"),
        ("Where do we get Pixie from?", "corvex"),
        ("Which company delivered Goliath?", "brandock"),
        ("Where is Goliath kept?", "elm"),
        ("Wer liefert Pixie?", "corvex"),
        ("Which parks are affected if Corvex closes?", "mill"),
        ("Goliath broke down this morning. Who supplied it?", "brandock"),
        ("I have flowers for Pia Moss. Which park does her squad maintain?", "elm"),
        ("Ola Fern is on leave. Who reports to her?", "pia"),
        ("Ola Fern told me to ask here. Who supplies Pixie? I have an invoice to send.", "corvex"),
        ("Money is tight. Which mowers cost over 1,000 euros?", "goliath"),
        ("Which mowers weigh less than 100 kg?", "pixie"),
        ("Wen betreut Ola Fern?", "pia"),
        ("Von wem wird Ola Fern betreut?", "rui"),
        ("Wer wird von Ola Fern betreut?", "pia"),
        ("Wer ist der Vorgesetzte des Gardeners, der die Larks leitet?", "rui"),
        ("Of the mowers stored in Elm Green, which has the lowest price?", "goliath"),
        ("Ola Fern rang today, who reports to her?", "pia"),
        ("Which vans are parked at Elm Green?", "van1"),
        ("Which squads maintain the parks where the tractors are parked?", "larks"),
        ("Van 2 has a flat tyre. Where is that van parked?", "mill"),
        ("Who built Van 2?", "corvex"),
    ],
)
def test_the_answer_set(parks, question, expected):
    answer = parks.ask(question, opens_ticket=False)
    assert sorted(each.key for each in answer.entities) == expected.split(), explanation(parks.audit(answer))


@pytest.mark.parametrize(
    "question",
    [
        "Who inspected Goliath?",
        "Who sold the Larks?",
        "Wer verklagt Corvex?",
        "Wem gehört Elm Green?",
        "Which dealer repaired Pixie?",
        "Which mowers cost over 1,000 dollars?",
        "Which mowers weigh less than 100 pounds?",
        "Pia Moss has an apprentice. Which squad is he in?",
        "Pia Moss's brother called. Which squad is he in?",
        "Who is in the Larks? Only the new ones.",
        "Leave out Ola Fern. Who is in the Larks?",
        "Ola Fern is ill. Who else is in the Larks?",
        "Think back to 2015. Who led the Larks?",
        "A customer wrote to Pia Moss. Which squad is he in?",
        "We are looking at Mill Meadow. Which mower has the highest price?",
        "Corvex: which mowers are stored in Elm Green?",
        "Which parks have no tractors?",
        "Where is the van parked?",
    ],
)
def test_no_other_question_is_answered_instead(parks, question):
    answer = parks.ask(question, opens_ticket=False)
    assert answer.outcome != "answered", explanation(parks.audit(answer))


def test_a_passage_with_the_words_that_the_graph_lacks_still_answers(parks):
    assert "blacksmith" in parks.ask("Who sharpens Pixie?").text
