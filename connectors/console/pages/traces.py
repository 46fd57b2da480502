"""Traces: search the audit trail, read a record, export and verify."""

import re
from dataclasses import asdict, dataclass
from datetime import UTC, date, datetime, timedelta
from typing import Annotated

from fastapi import APIRouter, Depends, Form, Query, Response
from fastapi.responses import StreamingResponse

from agent.audit.records import subgraph_of
from agent.audit.trail import Format, RecordPage, Trail
from agent.domain.answers import Citation
from agent.errors import Refusal
from agent.stores.audit.index import QUESTIONS
from agent.stores.audit.search import RecordFilter
from agent.stores.audit.verification import verify
from connectors.console.pictures.charts import draw_waterfall
from connectors.console.pictures.graph import draw_graph
from connectors.console.rendering import redirect
from connectors.console.visits import Field, Visit, Visiting, Word

_TRACE_ID = re.compile(r"[0-9a-fA-F]{32}")
_MEDIA_TYPES = {"csv": "text/csv", "jsonl": "application/jsonl"}

router = APIRouter()


@dataclass(frozen=True)
class Search:
    """The form, as it was filled in."""

    text: Word = ""
    person: Word = ""
    document: Word = ""
    # Without it: every question. `all` adds the other records.
    outcome: Word = ""
    since: Word = ""
    until: Word = ""

    def filter(self) -> RecordFilter:
        since, until = _midnight(self.since), _midnight(self.until, days_later=1)
        if since and until and since >= until:
            raise Refusal("The first day is after the last.")
        outcomes = {"": QUESTIONS, "all": ()}.get(self.outcome, (self.outcome,))
        return RecordFilter(self.person, since, until, outcomes, document=self.document, text=self.text)


Searching = Annotated[Search, Depends()]


@router.get("")
def search(visit: Visiting, form: Searching, before: Annotated[int | None, Query(ge=1, lt=2**63)] = None) -> Response:
    if _TRACE_ID.fullmatch(form.text):
        return redirect("traces/trace", id=form.text.lower())
    shown = {"form": asdict(form), "is_first": before is None}
    try:
        return visit.page("traces", found=visit.trail().search(form.filter(), before), **shown)
    except Refusal as refusal:
        return visit.page("traces", refusal, found=RecordPage([], None), **shown)


@router.post("/export")
def export(visit: Visiting, form: Searching, format: Annotated[Format, Form()]) -> Response:
    saved = {"content-disposition": f'attachment; filename="proviso-audit-{datetime.now(UTC):%Y%m%d-%H%M%S}.{format}"'}
    lines = visit.trail().export(form.filter(), format)
    return StreamingResponse(lines, headers=saved, media_type=f"{_MEDIA_TYPES[format]}; charset=utf-8")


@router.post("/verify")
def verify_chain(visit: Visiting) -> Response:
    return visit.page("verification", result=verify(visit.database, visit.actor))


@router.get("/trace")
def trace(visit: Visiting, id: Word = "") -> Response:
    return _trace(visit, visit.trail(), id, is_revealed=False)


@router.post("/reveal")
def reveal(visit: Visiting, id: Field = "", reason: Field = "") -> Response:
    trail = visit.trail(reason_to_reveal=reason)
    if not reason:
        raise Refusal("Say why you need the restricted content. The reason is recorded.")
    return _trace(visit, trail, id, is_revealed=True)


def _trace(visit: Visit, trail: Trail, trace_id: str, is_revealed: bool) -> Response:
    conversation = trail.conversation(trace_id)
    (record,) = (each for each in conversation if each.entry.trace_id == trace_id.lower())
    values = {"record": record, "conversation": conversation, "is_revealed": is_revealed}
    # A changed record may have any shape, so it is shown as it is.
    if record.entry.outcome not in QUESTIONS or record.entry.is_erased or not record.is_intact:
        return visit.page("event", **values)
    content = record.content
    entities, relations = subgraph_of(content)
    steps, total_ms = draw_waterfall(content.get("spans", []))
    return visit.page(
        "trace",
        citations=[Citation.model_validate(each) for each in content.get("answer", {}).get("citations", [])],
        names={each.key: each.name for each in entities},
        picture=draw_graph(entities, relations, marked=[each["key"] for each in content.get("anchors", [])]),
        steps=steps,
        total_ms=total_ms,
        **values,
    )


def _midnight(day: str, days_later: int = 0) -> datetime | None:
    try:
        return datetime.fromordinal(date.fromisoformat(day).toordinal()) + timedelta(days_later) if day else None
    except (ValueError, OverflowError):
        raise Refusal(f"{day[:40]!r} is not a day such as 2030-01-31.") from None
