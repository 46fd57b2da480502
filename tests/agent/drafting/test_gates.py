import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest
import yaml

import agent
from agent.domain.answers import Typed
from agent.drafting.gates import run_gates
from agent.drafting.wording import messages
from agent.flow.steps import drafting
from tests.support.folders import MAY_LEND


@pytest.fixture
def judged(shared_library, monkeypatch):
    """The draft, context and lexicon of a real answer."""
    calls = []
    monkeypatch.setattr(drafting, "run_gates", lambda *arguments: calls.append(arguments) or run_gates(*arguments))
    assert shared_library.ask(MAY_LEND, "clerk").outcome == "answered"
    return calls[0]


def reworded(old, new):
    return lambda draft: replace(draft, text=re.sub(old, new, draft.text))


def with_entity(key, kind, name):
    return lambda draft: replace(draft, entities=[Typed(key=key, type=kind, name=name)])


def misquoted(draft):
    return replace(draft, citations=[c.model_copy(update={"quote": "Staff may lend."}) for c in draft.citations])


@pytest.mark.parametrize(
    ("spoil", "gate"),
    [
        (reworded(r"\[S2\]", "[S7]"), "tags_resolve"),
        (reworded(r"\[[GS]\d\]", ""), "something_cited"),
        (misquoted, "quotes_verbatim"),
        (reworded("can leave", "can for 14 days leave"), "numbers_in_context"),
        (reworded("Vault locked", "LIB-102"), "numbers_in_context"),
        (with_entity("team.porters", "Team", "Porters"), "entities_in_context"),
        (with_entity("role.clerk", "Wizard", "Clerk"), "classes_in_ontology"),
        (reworded("Yes, but only if", "Yes, that is allowed with"), "verdict_stated"),
        (reworded("Yes, but", "No, but"), "verdict_stated"),
        (lambda draft: replace(draft, verdict="yes"), "verdict_stated"),
        (reworded(" and “Deposit”", ""), "conditions_stated"),
    ],
)
def test_each_gate_rejects_its_case_and_no_other_does(judged, spoil, gate):
    draft, context, lexicon = judged
    assert [result.gate for result in run_gates(spoil(draft), context, lexicon) if not result.passed] == [gate]


@pytest.mark.parametrize("language", ["de", "fr", "it"])
def test_every_language_has_every_message_with_the_same_fields(language):
    def fields(templates):
        return {name: set(re.findall(r"\{\w+\}", text)) for name, text in templates.items()}

    assert fields(messages(language)) == fields(messages("en"))


def test_no_two_topics_have_a_message_of_one_name():
    files = Path(agent.__file__).parent.glob("*/messages/**/en.yaml")
    names = Counter(name for file in files for name in yaml.safe_load(file.read_bytes()))
    assert len(names) > 100 and [name for name, count in names.items() if count > 1] == []
