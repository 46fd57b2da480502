"""The editor's form holds every rule of the samples, and reads numbers as people type them."""

import pytest

from agent.console.editor.editing import Editing, Editor
from agent.console.editor.typed_amounts import typed_number, typed_unit
from agent.domain.candidates import Candidate
from agent.domain.people import Person
from agent.domain.written_facts import is_rule
from agent.review.changes import ReviewChange
from agent.review.reviewing import Review
from graph_schema import service_desk as desk
from tests.support.folders import MACHINERY
from tests.support.reviews import propose

READS_ALL = Person(email="owner@example.org", groups=("hr", "finance", "security", "purchasing"))


def proposed_again(known):
    """Every rule and all its vocabulary, under other keys and the same names."""
    source = next(each.document for each in known.rules)
    for key, (entity, *_) in known.reviewed.items():
        kinds = (*desk.RULE_RELATIONS, desk.MEASURES, desk.APPROVED_BY)
        own = {"source": entity.source or source}
        relations = [
            each.model_copy(update=own | {"origin": f"{key}.again", "target": f"{each.target}.again"})
            for kind in kinds
            for each in known.relations(key, kind)
        ]
        properties = entity.properties | ({"concealed": True} if entity.type == desk.EXCEPTION else {})
        entity = entity.model_copy(update=own | {"key": f"{key}.again", "properties": properties})
        kind, origin = entity.type.lower() if is_rule(entity) else "entity", {"extractor": "test", "version": "1"}
        yield Candidate(key=key, kind=kind, quote="", entity=entity, relations=relations, confidence=1, **own | origin)


@pytest.mark.parametrize(("sample", "count"), [("clinic", 53), ("machinery", 71)])
def test_saving_an_untouched_form_loses_nothing(without_extraction, new_clinic, new_site, sample, count):
    site = new_clinic() if sample == "clinic" else new_site(MACHINERY)
    review = Review(site.runtime, READS_ALL)
    site.sql("DELETE FROM proposals")
    with review.view() as view:
        propose(site, *proposed_again(Editor(view).known))
    with review.view() as view:
        editor = Editor(view)
        assert len(editor.known.rules) == 2 * count
        for rule in editor.known.rules:
            editing = Editing(editor, editor.form_of(rule))
            assert (editing.draft.problems, editing.draft.facts) == ({}, rule.facts)
            editing.save(change := ReviewChange(view))
            made = [(each.state, each.facts) for each in change.made[:1]]
            assert made == ([("approved", rule.facts)] if rule.proposal else [])


@pytest.mark.parametrize(
    ("text", "unit", "number"),
    [
        *((text, "CHF", 5000) for text in ("5000", "5'000", "5,000", "5.000", "5 000", "CHF 5'000.-", "5k")),
        *(("7,5", "hours", 7.5), ("three", "days", 3), ("25 days", "days", 25), ("$75", "USD", 75), ("0", "km", 0)),
    ],
)
def test_a_number_is_read_as_people_type_it(text, unit, number):
    assert typed_number(text, unit) == number


@pytest.mark.parametrize(
    ("text", "reason"),
    [("1,234", "two ways"), ("EUR 50", "not in CHF"), ("about 50", "not a number"), ("9" * 400, "not a number")],
)
def test_a_number_with_another_reading_is_refused(text, reason):
    with pytest.raises(ValueError, match=reason):
        typed_number(text, "CHF")


def test_a_unit_is_read_from_its_word_or_sign():
    assert list(map(typed_unit, ("sek", "€", "Tage", "%", "boxes"))) == ["SEK", "EUR", "days", "percent", None]
