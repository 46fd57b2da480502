"""Reads a document as ingest does, without any store."""

from agent.knowledge.documents import Original, read_document


def read(name, content, **more):
    return read_document(Original(name, content.encode() if isinstance(content, str) else content, **more))
