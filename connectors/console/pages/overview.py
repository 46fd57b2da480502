"""Overview: how Proviso is doing, and what the documents lack. It names no asker."""

from collections import Counter
from datetime import UTC, datetime, time, timedelta
from typing import Annotated

from fastapi import APIRouter, Query, Response

from agent.console.topics import topics
from agent.stores.audit.index import QUESTIONS
from agent.stores.audit.search import RecordFilter
from agent.stores.reports import counts_by_day
from connectors.console.pictures.charts import draw_chart
from connectors.console.visits import Visiting

_PERIODS = {7: "7 days", 30: "30 days", 90: "90 days", 364: "52 weeks"}
_QUESTIONS_GROUPED = 300
# No document would have prevented these hand-overs.
_NO_GAP = ("requested", "graph_down", "timed_out")
_RATINGS_READ, _COMMENTS_SHOWN = 200, 10

router = APIRouter()


@router.get("")
def overview(visit: Visiting, days: Annotated[int, Query(ge=1, le=max(_PERIODS))] = 30) -> Response:
    today = datetime.now(UTC).date()
    first = today - timedelta(days - 1)
    since, trail = datetime.combine(first, time(), UTC), visit.trail()
    counts = counts_by_day(visit.database, first)
    handed_over = RecordFilter(since=since, outcomes=("escalated",), only_asked=True)
    escalated = trail.search(handed_over, limit=_QUESTIONS_GROUPED, only_shown=True).entries
    unanswered = [each for each in escalated if each.reason not in _NO_GAP]
    rated = trail.search(RecordFilter(since=since, outcomes=("feedback",)), limit=_RATINGS_READ).entries
    return visit.page(
        "overview",
        periods=_PERIODS,
        days=days,
        totals=sum(map(Counter, counts.values()), Counter[str]()),
        chart=draw_chart(counts, QUESTIONS, first, today),
        topics=topics(unanswered, visit.runtime.models),
        grouped=len(unanswered),
        is_cut=len(escalated) == _QUESTIONS_GROUPED,
        comments=[each for each in rated if each.summary][:_COMMENTS_SHOWN],
    )
