"""The labels of the machinery sample, through the graph, from cases that no reader has had a hand in."""

import json
from datetime import date
from pathlib import Path

import yaml

from agent.domain.amounts import Interval
from agent.grouping import grouped
from agent.retrieval.traversal import Traversal
from agent.stores.snapshot import open_snapshot
from agent.understanding.anchors import Anchor
from agent.understanding.case import Permission
from agent.understanding.circumstances import Stated
from agent.understanding.lexicon import Lexicon
from agent.understanding.profiles import with_profile
from agent.understanding.subject import Subject
from agent.verdicts.ruling import rule_on
from graph_schema.plans import RuleClosure
from tests.support.folders import MACHINERY

CASES = yaml.safe_load((Path(__file__).parents[2] / "data/machinery-cases.yaml").read_text(encoding="utf-8"))
LINES = (MACHINERY / "questions.jsonl").read_text(encoding="utf-8").splitlines()
LABELS = {label["id"]: label for label in map(json.loads, LINES)}
# The labels count years of service.
TODAY = date(2026, 10, 1)


def answer(case, snapshot, lexicon, graph):
    roles = (case["role"],) if "role" in case else snapshot.person.roles
    stated = Stated(
        case.get("conditions", {}),
        {case["scope"]: True} if "scope" in case else {},
        {key: Interval.exactly(value) for key, value in case.get("amounts", {}).items()},
    )
    about = Anchor(case["about"], lexicon.type(case["about"]), "name", 1.0)
    permission = Permission(about, Subject(roles), stated, frozenset(), True, asks=case["asks"], day=case.get("day"))
    permission = with_profile(permission, snapshot.person, lexicon.terms, TODAY)
    closure = Traversal(graph, snapshot).run(RuleClosure(about.key, roles))
    decision = rule_on(permission, closure, lexicon, TODAY).decision
    approvals = [each for key in decision.open_points for each in lexicon.terms.approvals(key)]
    return {
        "verdict": decision.verdict_on(permission),
        "value": next(iter(decision.values)) if decision.result == "value" else None,
        "conditions": sorted(decision.open_points),
        "entities": sorted(each.target for each in approvals if case["asks"] == "approval"),
        "sources": {unit.source for unit in decision.units},
    }


def differences(found, label):
    label = {"verdict": None, "value": None, "conditions": [], "entities": []} | label
    found["sources"] = [each for each in label["sources"] if each in found["sources"]]
    return {name: (value, label[name]) for name, value in found.items() if value != label[name]}


def test_every_label_that_rules_decide(without_extraction, new_site, engine):
    site, found = new_site(MACHINERY, **engine), {}
    for asker, keys in grouped((LABELS[key]["as"], key) for key in CASES).items():
        with open_snapshot(site.runtime.database, asker) as snapshot:
            lexicon = Lexicon(snapshot)
            found |= {key: answer(CASES[key], snapshot, lexicon, site.runtime.graph) for key in keys}
    assert found.keys() == {key for key, label in LABELS.items() if label.keys() & {"verdict", "value", "entities"}}
    assert {key: wrong for key in found if (wrong := differences(found[key], LABELS[key]))} == {}
