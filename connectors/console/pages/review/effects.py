"""What approving an item would change, in the verdicts and in the catalogue's answers."""

import logging
from collections.abc import Sequence

from agent.console.keeping import with_kept
from agent.domain.review_items import Item
from agent.errors import Refusal
from agent.evaluation.catalogue import Catalogue, read_catalogue
from agent.review.changes import ReviewChange
from agent.review.preview import preview
from agent.review.view import ReviewerView
from agent.stores.snapshot import Snapshot
from connectors.console.visits import Visit
from connectors.jsonl import numbered_lines

log = logging.getLogger("proviso.console")


def effects(items: Sequence[Item], view: ReviewerView, visit: Visit, is_compared: bool) -> dict[str, object]:
    """The catalogue is compared only on request, since each of its questions has to be understood first."""
    catalogue, is_broken = None, False
    try:
        if file := visit.settings.console_catalogue:
            catalogue = _readable_part(read_catalogue(file.name, numbered_lines(file)), view.snapshot)
    except Refusal as refusal:
        # Its message names the server's files and quotes the catalogue.
        log.warning("PROVISO_CONSOLE_CATALOGUE cannot be used: %s", refusal)
        is_broken = True
    catalogue = with_kept(catalogue, view.snapshot)
    try:
        change = ReviewChange(view)
        change.approve(each.id for each in items)
        change.check()
        questions = catalogue.for_preview() if catalogue and is_compared else ()
        found = preview(change, view.snapshot, questions, view.models)
    except Refusal as refusal:
        return {"obstacle": str(refusal)}
    return {"preview": found, "catalogue": catalogue, "is_broken": is_broken, "is_compared": is_compared}


def _readable_part(catalogue: Catalogue, snapshot: Snapshot) -> Catalogue:
    """A question and its expected verdict can give away what its sources say."""
    readable = snapshot.readable({source for each in catalogue.lines.values() for source in each.sources})
    lines = {number: each for number, each in catalogue.lines.items() if readable.issuperset(each.sources)}
    return Catalogue(catalogue.name, lines)
