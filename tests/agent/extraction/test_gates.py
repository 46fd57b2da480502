"""What a chat model claims is checked against the ontology and the text."""

import json

import pytest

from tests.support.chat_models import ScriptedModel
from tests.support.chat_providers import KEY, MODEL, Status
from tests.support.folders import Folder
from tests.support.site import run_command

ONTOLOGY = """
classes:
  Person: {}
  Film: {properties: {stars: {type: integer, min: 1, max: 5}}}
relations:
  DIRECTED_BY: {from: [Film], to: [Person]}
"""
CREDITS, SENTENCE = "docs/credits.md", "Harbour Lights, four stars, is the work of Ida Marsh."


def film(name="Harbour Lights", stars="4", kind="Film"):
    properties = [{"name": "stars", "value": stars}]
    return {"type": kind, "name": name, "aliases": [], "properties": properties, "quote": SENTENCE, "confidence": 1}


def directed(kind="DIRECTED_BY", quote=SENTENCE, to_type="Person"):
    ends = {"from_type": "Film", "from_name": "Harbour Lights", "to_type": to_type, "to_name": "Ida Marsh"}
    return ends | {"type": kind, "properties": [], "quote": quote, "confidence": 1}


@pytest.fixture
def score(tmp_path):
    folder = Folder({"ontology.yaml": ONTOLOGY})
    folder.state(CREDITS, SENTENCE)
    folder.entity("film.lights", "Film", "Harbour Lights")
    folder.entity("person.ida", "Person", "Ida Marsh")
    folder.relate("film.lights", "DIRECTED_BY", "person.ida", CREDITS)
    path = folder.write(tmp_path / "films")
    with ScriptedModel() as model:
        chat = {"chat_model": f"openai:{MODEL}", "chat_url": f"{model.url}/v1", "chat_api_key": KEY}

        def run(reply):
            model.script(reply)
            return run_command("eval", "--extraction", path, "--documents-only", "--json", home=tmp_path, **chat)

        yield run
        model.shutdown()


def test_sound_claims_pass(score):
    result = score({"entities": [film()], "relations": [directed()]})
    figures = json.loads(result.stdout)
    assert (figures["relations"]["precision"], figures["relations"]["recall"], figures["entities"]["recall"]) == (
        1,
    ) * 3
    assert result.returncode == 0 and "Rejected" not in result.stderr


def test_each_faulty_claim_is_rejected_and_counted(score):
    entities = [film(stars="9"), film(kind="Opera"), film(name="Desert Wind")]
    relations = [directed("PRODUCED_BY"), directed(quote="Ida Marsh directed it."), directed(to_type="Film")]
    result = score({"entities": entities, "relations": relations})
    assert "Rejected by the gates: class 1, ends 1, name 1, property 1, quote 1, relation type 1." in result.stderr
    assert all(each["right"] == each["wrong"] == [] for each in json.loads(result.stdout).values())


def test_a_failing_model_gives_no_figures(score):
    result = score(Status(400))
    assert (result.returncode, result.stdout) == (1, "") and CREDITS in result.stderr
