"""A collection goes through the chat model's passes, over HTTP, and comes out as typed proposals."""

import json
from contextlib import closing

import pytest

from agent.documents.report import IngestReport
from agent.domain.candidates import Known
from agent.domain.written_facts import targets
from agent.evaluation.extraction import read_reviewed
from agent.extraction.model.calls import ExtractionFailed
from agent.extraction.model.meanings import Meanings
from agent.extraction.model.parts import parts_of
from agent.extraction.model.passes import Passes
from agent.extraction.pipeline import Extraction
from agent.faults import Faults
from agent.models.chat.client import ChatModel
from agent.models.search_models import shared_models
from agent.models.settings import ModelSettings
from agent.settings import Settings
from connectors.sources.folder import list_folder
from tests.support.chat_providers import Status
from tests.support.extracting_model import ExtractingModel, Stated, approval, limit, pass_of, term
from tests.support.folders import BOARD, Folder, library
from tests.support.readings import passages

STAFF, MITARBEITENDE = term("Role", "Employee"), term("Role", "Belegschaft", "Employee")
VAN, BUS = term("Action", "borrow the van"), term("Action", "den Bus ausleihen", "borrow the van")
RENT = term("Quantity", "rent per day", unit="EUR")
BAN, MOVE = "The van is off limits.", "Wer umzieht, bekommt den Bus trotzdem."
BANNED = {BAN: [Stated("forbid", STAFF, VAN)]}
EXCEPTED = BANNED | {MOVE: [Stated("permit", MITARBEITENDE, BUS, [term("Condition", "Umzug")], overrides=BAN)]}


@pytest.fixture(scope="module")
def model():
    with ExtractingModel() as server, closing(ChatModel(server.settings())) as client:
        server.client = client
        yield server
        server.shutdown()


@pytest.fixture
def extract(model, tmp_path):
    def run(documents, rules, folder=None, faults=None, **script):
        folder = folder or Folder()
        for document, text in documents.items():
            folder.state(document, text)
        read = read_reviewed(list_folder(folder.write(tmp_path)), IngestReport())
        known = Known(read.facts, read.readers, limited=frozenset(read.scopes))
        model.script(rules, **script)
        passes = Passes("openai:model", read.ontology, read.passages, known)
        models = shared_models(ModelSettings(), Settings.from_environment().model_cache)
        assert passes.run(model.client, Meanings(models), own := faults or Faults())
        assert faults or (own.found, passes.calls_left) == ([], 0)
        return Extraction(read.ontology).extract(read.passages, known, parts=passes.readings)

    return run


def rules(proposals):
    return {each.quote: each for each in proposals.candidates if each.kind in ("rule", "exception")}


def entities(proposals, kind):
    return [each.entity for each in proposals.candidates if each.entity and each.entity.type == kind]


def test_an_exception_in_another_language_and_document_shares_the_vocabulary_and_finds_its_rule(extract):
    found = extract({"docs/a.md": BAN, "docs/b.md": MOVE}, EXCEPTED)
    ban, move = rules(found)[BAN], rules(found)[MOVE]
    assert (move.kind, targets(move.facts, "OVERRIDES"), move.doubts) == ("exception", [ban.title], ())
    assert targets(move.facts, "APPLIES_TO") == targets(move.facts, "GOVERNS") == [] and ban.key in move.needs
    assert [each.name for kind in ("Role", "Action") for each in entities(found, kind)] == [
        "Employee",
        "Borrow the van",
    ]


def test_an_exception_on_a_special_case_of_its_rule_s_action_keeps_that_as_a_condition(extract):
    special = [Stated("permit", STAFF, term("Action", "borrow the van for a move"), overrides=BAN, is_narrower=True)]
    found = extract({"docs/a.md": BAN, "docs/b.md": MOVE}, BANNED | {MOVE: special})
    (condition,) = entities(found, "Condition")
    assert (condition.name, targets(rules(found)[MOVE].facts, "REQUIRES")) == (
        "Borrow the van for a move",
        [condition.key],
    )


def test_each_document_asserts_the_terms_that_it_uses_with_its_own_words(extract):
    duty = "Den Bus muss die Belegschaft nehmen."
    found = extract({"docs/a.md": BAN, "docs/b.md": duty}, BANNED | {duty: [Stated("require", MITARBEITENDE, BUS)]})
    ours, theirs = entities(found, "Action")
    assert (ours.key, ours.aliases, ours.source) == (theirs.key, (), "docs/a.md")
    assert (theirs.name, theirs.aliases, theirs.source) == ("Borrow the van", ("den Bus ausleihen",), "docs/b.md")


def test_tiers_values_and_scopes_are_typed(extract):
    tier, rate = "Above EUR 80 the fleet desk signs.", "In Basel you get twelve euros."
    conditions = [limit("rent over 80", RENT, more_than=80), approval("fleet approval", term("Team", "fleet desk"))]
    basel = [term("Scope", "Basel", dimension="site")]
    stated = {
        tier: [Stated("permit", STAFF, VAN, conditions)],
        rate: [Stated("set", STAFF, RENT, scopes=basel, claims={"value": 12})],
    }
    found = extract({"docs/a.md": f"{tier} {rate}"}, stated)
    assert rules(found)[rate].entity.properties == {"effect": "set", "value": 12}
    assert [each.properties for each in entities(found, "Scope")] == [{"dimension": "site"}]
    defined = {
        r.type: each.entity.properties for each in found.candidates if each.kind == "entity" for r in each.relations
    }
    assert defined == {"MEASURES": {"more_than": 80}, "APPROVED_BY": {}}
    assert len(targets(rules(found)[tier].facts, "REQUIRES")) == 2


def test_no_prompt_and_no_proposal_for_wider_readers_holds_a_restricted_word(extract, model):
    secret = "Pilots of Nightjar may take the van."
    stated = BANNED | {secret: [Stated("permit", term("Role", "Nightjar pilot"), BUS, overrides=BAN)]}
    with_secret = extract({"docs/a.md": BAN, "docs/z.md": MOVE, BOARD: secret}, stated | EXCEPTED)
    prompts = {json.dumps(each.sent) for each in model.requests}
    assert targets(rules(with_secret)[secret].facts, "OVERRIDES") == [rules(with_secret)[BAN].title]
    without = extract({"docs/a.md": BAN, "docs/z.md": MOVE, BOARD: "Nothing."}, EXCEPTED)
    assert {each for each in map(json.dumps, (r.sent for r in model.requests)) if BOARD not in each} <= prompts
    assert [each for each in with_secret.candidates if each.source != BOARD] == without.candidates


def test_an_exception_is_not_linked_to_a_rule_that_some_of_its_readers_cannot_see(extract):
    move = rules(extract({BOARD: BAN, "docs/b.md": MOVE}, EXCEPTED))[MOVE]
    assert move.kind == "rule" and "was not found" in move.doubts[0]


@pytest.mark.parametrize(
    ("standing", "is_proposed"), [("[]", False), ("[{match: docs/a.md, valid_until: 2031-01-01}]", True)]
)
def test_a_summary_is_left_out_unless_the_full_rule_may_end_without_it(extract, standing, is_proposed):
    folder, summary = Folder(), "No van, in short."
    folder.files["documents.yaml"] = standing
    stated = BANNED | {summary: [Stated("forbid", STAFF, VAN, repeats=BAN)]}
    assert (summary in rules(extract({"docs/a.md": BAN, "docs/b.md": summary}, stated, folder))) == is_proposed


def test_a_rule_with_a_further_condition_is_no_summary(extract):
    stated = BANNED | {MOVE: [Stated("forbid", STAFF, VAN, [term("Condition", "Umzug")], repeats=BAN)]}
    assert MOVE in rules(extract({"docs/a.md": BAN, "docs/b.md": MOVE}, stated))


def test_reviewed_facts_are_built_on_and_not_proposed_again(extract):
    lend, ban, audit = term("Action", "Lend rare books"), "Staff must not lend rare books.", "Auditors get them anyway."
    stated = {
        ban: [Stated("forbid", STAFF, lend)],
        audit: [Stated("permit", term("Role", "Auditor"), None, overrides=ban)],
    }
    found = rules(extract({"docs/audits.md": audit}, stated, library()))
    assert list(found) == [audit] and targets(found[audit].facts, "OVERRIDES") == ["rule.ban"]


def test_exceptions_to_each_other_form_no_circle(extract):
    stated = EXCEPTED | {BAN: [Stated("forbid", STAFF, VAN, overrides=MOVE)]}
    found = rules(extract({"docs/a.md": BAN, "docs/b.md": MOVE}, stated)).values()
    assert sorted((each.kind, bool(each.doubts)) for each in found) == [("exception", False), ("rule", True)]


@pytest.mark.parametrize(
    ("changed", "cause"),
    [
        ({"claims": {"first": 9, "last": 9}}, "quote"),
        ({"claims": {"roles": ["nobody"]}}, "ends"),
        ({"claims": {"value": 3}}, "property"),
        ({"claims": {"valid_until": "2031-01-01"}}, "number"),
        ({"effect": "set", "claims": {"value": 1}}, "ends"),
        ({"effect": "set", "governs": RENT, "claims": {"value": 90}}, "number"),
        ({"conditions": [limit("cheap", RENT, at_most=75)]}, "number"),
        ({"conditions": [term("Condition", "cheap", at_most=1)]}, "incomplete"),
        ({"governs": None}, "incomplete"),
    ],
)
def test_a_faulty_rule_is_rejected_and_counted(extract, changed, cause):
    found = extract({"docs/a.md": BAN}, {BAN: [Stated(**vars(BANNED[BAN][0]) | changed)]})
    assert (found.candidates, found.rejected) == ([], {cause: 1})


def test_a_rule_whose_exception_was_rejected_is_in_doubt(extract):
    stated = BANNED | {MOVE: [Stated("permit", STAFF, VAN, [limit("cheap", RENT, at_most=75)], overrides=BAN)]}
    (ban,) = rules(extract({"docs/a.md": f"{BAN} {MOVE}"}, stated)).values()
    assert "could not be read" in ban.doubts[0]


def test_a_refused_prompt_costs_only_its_part_and_an_outage_ends_the_run(extract):
    documents = {f"docs/{n}.md": "Nothing." for n in range(4)} | {"docs/a.md": BAN}
    found = extract(
        documents, BANNED, faults=(faults := Faults()), instead=lambda s: "Nothing" in str(s) and Status(400)
    )
    assert (list(rules(found)), len(faults.found)) == ([BAN], 4)
    with pytest.raises(ExtractionFailed, match="HTTP 401"):
        extract(documents, BANNED, instead=lambda _: Status(401))


FILMS = """
classes:
  Person: {}
  Film: {properties: {stars: {type: integer, min: 1, max: 5}}}
  Reel: {identifier: 'R-\\d+'}
relations:
  DIRECTED_BY: {from: [Film], to: [Person]}
"""
CREDITS = "Harbour Lights, four stars, on R-1 and R-2, is the work of Ida Marsh."


def films(terms, relations):
    def reply(sent):
        if pass_of(sent) == "name":
            return {"terms": [each | {"sentence": 1} for each in terms], "states_facts": True}
        if pass_of(sent) == "settle":
            return {"groups": [[each["number"] for each in sent["new"]]]}
        ids = {each["name"]: key for key, each in sent["vocabulary"].items()}
        ends = (
            {"origin": ids[a], "type": kind, "target": ids[b], "first": n, "last": n} for a, kind, b, n in relations
        )
        return {"new_terms": [], "relations": [each | {"properties": []} for each in ends]}

    return {"folder": Folder({"ontology.yaml": FILMS}), "instead": reply}


def test_another_ontology_gets_entities_and_relations_through_the_same_gates(extract):
    film, ida = "Harbour Lights", "Ida Marsh"
    sound = [term("Film", film, stars=4), term("Person", ida), term("Reel", "R-1"), term("Reel", "R-2")]
    faulty = [term("Film", film, stars=9), term("Opera", film), term("Film", "Desert Wind"), term("Reel", ida)]
    relations = [(film, "DIRECTED_BY", ida, 1), (film, "MADE_BY", ida, 1), (ida, "DIRECTED_BY", film, 1)]
    found = extract(
        {"docs/credits.md": CREDITS}, {}, **films(sound + faulty, [*relations, (film, "DIRECTED_BY", ida, 5)])
    )
    *things, relation = found.candidates
    assert [(each.entity.name, each.entity.properties) for each in things][:2] == [(film, {"stars": 4}), (ida, {})]
    assert [each.title for each in things[2:]] == ["R-1", "R-2"]
    assert (relation.title, relation.quote) == (f"{things[0].title} DIRECTED_BY {things[1].title}", CREDITS)
    causes = ("property", "class", "name", "identifier", "relation type", "ends", "quote")
    assert found.rejected == dict.fromkeys(causes, 1)


def test_a_part_comes_with_the_opening_the_section_above_and_its_footnotes():
    filler = "Filler words stand here. " * 130
    text = f"# Vans\n\nFor drivers.\n\n## Hire\n\nWeekdays only.\n\n{filler}\n\n### Long\n\n{filler} Go ahead.[^1]\n\n"
    parts = parts_of(passages(f"{text}## End\n\n{filler}\n\n[^1]: Not in winter."))
    (marked,) = (each for each in parts if "Go ahead" in each.passages[-1].text or "Go ahead" in each.passages[0].text)
    context = " ".join(each["text"] for each in marked.material["context"])
    assert all(words in context for words in ("For drivers.", "Weekdays only.", "Not in winter."))
