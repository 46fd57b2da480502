"""Texts as extraction reads them, with no store and no model."""

from agent.documents.document import Original, read_document
from agent.extraction.pipeline import Extraction
from graph_schema.service_desk import default_ontology


def passages(text, document="docs/page.md"):
    return read_document(Original(document, text.encode())).passages


def read(text, ontology=None):
    (passage,) = passages(text)
    return Extraction(ontology or default_ontology()).read(passage)
