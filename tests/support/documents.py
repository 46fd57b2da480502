"""Reads a document as ingest does, without any store."""

from agent.documents.document import Original, read_document


def read(name, content, **more):
    return read_document(Original(name, content.encode() if isinstance(content, str) else content, **more))


def pieces(document):
    return [piece for passage in document.passages for piece in passage.pieces]


def shown(name, content, **more):
    return [piece.shown for piece in pieces(read(name, content, **more))]


def outlined(document):
    return [(passage.section, piece.kind, piece.shown) for passage in document.passages for piece in passage.pieces]
