"""No text makes reading or linking fail. Nothing here contains a fault, so each one fails a test."""

import random

import pytest

from agent.documents.quotes import find_quote
from agent.documents.report import IngestReport
from agent.domain.candidates import Known
from agent.domain.readers import EVERYONE
from agent.evaluation.extraction import read_reviewed
from agent.extraction.linking.known_rules import known_rules
from agent.extraction.pipeline import Extraction
from agent.language.words import LANGUAGES
from connectors.sources.folder import list_folder
from graph_schema.facts import Entity, Relation
from tests.support import sentences
from tests.support.folders import RULES, library
from tests.support.readings import passages


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return read_reviewed(list_folder(library().write(tmp_path_factory.mktemp("library"))), IngestReport())


@pytest.mark.parametrize("language", LANGUAGES)
def test_generated_pages_give_only_proposals_that_quote_them(folder, language):
    chance, kinds = random.Random(language), set()
    for facts in ([], folder.vocabulary, folder.facts):
        extraction = Extraction(folder.ontology)
        pages = {f"docs/{n}.md": passages(sentences.page(chance, language), f"docs/{n}.md") for n in range(10)}
        every = [passage for page in pages.values() for passage in page]
        for each in extraction.extract(every, Known(facts, folder.readers | dict.fromkeys(pages, EVERYONE))).candidates:
            assert any(find_quote(each.quote, passage.folded) for passage in pages[each.source])
            kinds.add(each.kind)
    assert {"rule", "entity"} <= kinds


def test_a_document_draws_only_on_those_that_all_its_readers_may_read(folder):
    board = (("group:board",),)
    readers = {"docs/a-board.md": board, "docs/names.md": board, "docs/public.md": EVERYONE}
    role = Entity(key="role.secret", type="Role", name="Night porters", source="docs/names.md")
    said = "Night porters may lend rare books."
    for document, may_know in (("docs/a-board.md", True), ("docs/public.md", False)):
        found = Extraction(folder.ontology).extract(passages(said, document), Known([role], readers)).candidates
        assert (role.key in {relation.target for relation in found[-1].relations}) == may_know


def test_exceptions_that_each_override_all_before_them_are_followed_once():
    keys = [f"exc.{number}" for number in range(60)]
    facts = [Entity(key=key, type="Exception", name=key, source=RULES, properties={"effect": "permit"}) for key in keys]
    links = [(keys[0], "GOVERNS", "act.lend"), (keys[0], "APPLIES_TO", "role.staff")]
    links += [(key, "OVERRIDES", earlier) for at, key in enumerate(keys) for earlier in keys[:at]]
    facts += [Relation(origin=origin, type=kind, target=target, source=RULES) for origin, kind, target in links]
    last = known_rules(facts)[-1]
    assert (last.governs, last.addressed) == ({"act.lend"}, {"role.staff"})
