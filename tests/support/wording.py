"""What the readers that need no model find in a text, with each rule as one line."""

from agent.documents.document import Original, read_document
from agent.domain.findings import RuleStatement
from agent.extraction.gates import Gates
from agent.extraction.reading.ontology_words import OntologyLabels
from agent.extraction.reading.section import read_section
from agent.faults import RAISED
from graph_schema.service_desk import default_ontology

_SCHEMA = OntologyLabels(default_ontology())


def sections(text):
    return read_document(Original("docs/page.md", text.encode())).passages


def findings(text, kind=RuleStatement):
    found = [(each, part) for part in sections(text) for each in read_section(part, _SCHEMA, RAISED)]
    assert all(Gates([part], _SCHEMA.ontology).admit(each) for each, part in found if isinstance(each, RuleStatement))
    return [each for each, _ in found if isinstance(each, kind)]


def rules(text):
    """Such as "permit Pilots: land | the tower agrees"."""
    return [
        " | ".join(
            [
                f"{rule.effect} {', '.join(role.name for role in rule.roles)}: {rule.governs.name}",
                *(condition.thing.name for condition in rule.conditions),
            ]
        )
        for rule in findings(text)
    ]
