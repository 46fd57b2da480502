"""Keeps the documents that do not hold for a case out of its answer, and says where a quoted one holds only in part."""

from dataclasses import replace
from datetime import date

from agent.drafting.standing_text import standing_lines
from agent.flow.results import Drafted
from agent.flow.tools import Tools
from agent.understanding.case import Case


def day_of(case: Case, tools: Tools) -> date:
    return case.day or tools.today


def out_of_force(case: Case, tools: Tools) -> dict[str, str]:
    """The visible documents that give no answer to the case, each with the reason: `day` or `scope`."""
    day, scopes, found = day_of(case, tools), _scopes_of(case, tools), {}
    for document, standing in tools.snapshot.standings().items():
        if not standing.holds_on(day):
            found[document] = "day"
        elif standing.scopes and tools.lexicon.terms.excludes(standing.scopes, scopes):
            found[document] = "scope"
    return found


def keep_to_force(case: Case, tools: Tools) -> None:
    """Holds until it is called for another case."""
    tools.snapshot.leave_out(out_of_force(case, tools))


def with_standings(case: Case, drafted: Drafted, language: str, tools: Tools, is_verdict: bool = False) -> Drafted:
    """A verdict has weighed its documents' scopes, and opens its answer. Else the notes come before the quotes."""
    # A hand-over after a timeout cites nothing, and must read nothing.
    draft, standings = drafted.draft, tools.snapshot.standings() if drafted.draft.citations else {}
    if not (cited := [each for each in draft.citations if each.document in standings]):
        return drafted
    writer, scopes = tools.writer(language), None if is_verdict else _scopes_of(case, tools)
    notes = standing_lines(writer, cited, standings, tools.today, scopes)
    draft = draft.with_text([draft.text, *notes] if is_verdict else [*notes, draft.text])
    return replace(drafted, draft=replace(draft, given=[*draft.given, *writer.given]))


def _scopes_of(case: Case, tools: Tools) -> frozenset[str]:
    if case.permission:
        return case.permission.stated.inside
    return tools.lexicon.terms.scopes_of(tools.snapshot.person.scopes, case.scopes)
