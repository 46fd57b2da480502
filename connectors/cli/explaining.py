"""`proviso ask --explain`: how an answer came about, from its audit record."""

from collections.abc import Iterator, Mapping
from typing import Any

Record = Mapping[str, Any]


def explain(record: Record) -> str:
    sections = {
        "Anchors": _anchors(record),
        "Candidate plans": _candidates(record),
        "Cypher": (line for query in record["cypher"] for line in (query["text"], f"  {query['parameters']}")),
        "Ranks": _ranks(record),
    }
    return "\n\n".join("\n  ".join([title, *(list(lines) or ["none"])]) for title, lines in sections.items())


def _anchors(record: Record) -> Iterator[str]:
    yield from (
        f"{each['confidence']:.2f}  {each['key']} ({each['type']}, by {each['method']})" for each in record["anchors"]
    )
    yield from (f"      {code} is not known" for code in record["unknown_identifiers"])


def _candidates(record: Record) -> Iterator[str]:
    for each in record["candidates"]:
        score = "" if each["score"] is None else f"score {each['score']:.2f}, "
        left_out = f", leaves out {' '.join(each['unexplained'])}" if each["unexplained"] else ""
        yield f"{each['reading']}\n      {score}confidence {each['confidence']:.2f}{left_out}: {each['fate']}"


def _ranks(record: Record) -> Iterator[str]:
    for each in (passage for passage in record["passages"] if "fused" in passage):
        ranks = [f"{name} {rank}" for name, rank in each["ranks"].items()]
        ranks += [] if each["reranker"] is None else [f"reranker {each['reranker']:.1f}"]
        yield f"{each['fused']:.5f}  {each['document']} {each['section']}  ({', '.join(ranks)})"
