"""Answers a question for a set with all the rows of a table that match it."""

from agent.drafting.draft import Writer
from agent.drafting.passage_text import rules_in
from agent.drafting.table_text import describe_rows
from agent.flow.results import Drafted, Findings, Turn
from agent.flow.tools import Tools
from agent.retrieval.links import Links
from agent.retrieval.provisos import linked_exceptions
from agent.retrieval.row_selection import select_among
from agent.retrieval.tables import tables_in
from agent.retrieval.versions import other_versions
from agent.understanding.sets import SetQuestion

# The rows are computed, and the answer says by what. What is left to doubt is whether this is the table meant.
_CONFIDENCE = 0.95
_MOST_ROWS = 50
# A longer document is not read whole for a question.
_MOST_PASSAGES = 300


def from_table(turn: Turn, found: Findings, writer: Writer, tools: Tools) -> Drafted | None:
    """None unless exactly one table settles the question, and that is in the document of the best passage."""
    case, hits, links = turn.case, found.evidence.hits, Links(tools.snapshot)
    rows = (hit.window for hit in hits if hit.reranker is not None and hit.window.pieces[0].kind == "row")
    documents = {each.passage.document for each in rows}
    if not documents or turn.question.strategy != "graph" or case.question.modal is not None:
        return None
    asked = SetQuestion(case.question)
    if (
        not (asked.lead and (asked.noun is not None or asked.compares))
        or hits[0].window.passage.document not in documents
    ):
        return None
    if any(len(links.store.sections(each)) > _MOST_PASSAGES for each in documents):
        return None
    selection = select_among(asked, tables_in(tools.snapshot.passages(documents)))
    if selection is None or selection.table.passage.document != hits[0].window.passage.document:
        return None
    shown = [row.window for row in selection.rows]
    if (
        not 0 < len(shown) <= _MOST_ROWS
        # A quoted rule would read as a verdict, and an exception or another version may change the set.
        or any(rules_in(each, tools.lexicon) for each in shown)
        or linked_exceptions({each.passage: each for each in shown}.values(), links)
        or other_versions(shown, case.question.text, tools.snapshot)
    ):
        return None
    return Drafted(describe_rows(writer, selection), _CONFIDENCE)
