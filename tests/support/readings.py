"""Texts as extraction reads them, with no store and no model."""

from types import SimpleNamespace

from agent.documents.document import Original, read_document
from agent.extraction.linking.meanings import Meanings
from agent.extraction.pipeline import Extraction
from graph_schema.service_desk import default_ontology


def _no_model(*_):
    raise AssertionError("Reading a section needs no embedder and no reranker.")


def passages(text, document="docs/page.md"):
    return read_document(Original(document, text.encode())).passages


def read(text, ontology=None, chat_model=None):
    (passage,) = passages(text)
    meanings = Meanings(SimpleNamespace(embed=_no_model, rerank=_no_model))
    return Extraction(ontology or default_ontology(), meanings, chat_model).read(passage)
