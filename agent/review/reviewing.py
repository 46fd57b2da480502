"""`Review`: all that a reviewer can do. The command line and the console both call it."""

import logging
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager

from agent.domain.people import Person
from agent.domain.review_items import Detail, Item, Kind, ReviewOutcome, State
from agent.domain.sources import RESOLUTIONS
from agent.domain.written_facts import is_rule
from agent.errors import ProvisoError, Refusal
from agent.ingest.sync.publishing import Update, publish_decisions
from agent.language.words import clean
from agent.review.backfill import backfill
from agent.review.changes import ReviewChange
from agent.review.checks import check_length
from agent.review.demand import Demand
from agent.review.details import detail
from agent.review.differences import confirmable
from agent.review.ordering import in_order
from agent.review.preview import Preview, Questions, preview
from agent.review.queue import Queue
from agent.review.view import ReviewerView
from agent.runtime import Runtime
from agent.stores.audit import chain
from agent.stores.audit.recent import recent_questions
from agent.stores.database import Connection, Lock
from agent.stores.decisions import ReviewDecision, write_decisions
from agent.stores.ledger import Ledger
from agent.stores.proposals import add_proposals, remove_proposals
from agent.stores.record import KnowledgeStore
from agent.stores.snapshot import pin_snapshot
from agent.stores.sources import begin_scan
from graph_schema.validation import as_record

MAX_REASON_CHARACTERS = 2000
# A worker, or the next command, finishes what takes longer.
_RELINKING_SECONDS = 10

_log = logging.getLogger(__name__)


class Review:
    """What the reviewer may not read is absent. Each decision is stored, published and audited, or none of these.

    The methods raise NotFound for an unknown id, and Refusal with the reason for what cannot be done.
    """

    def __init__(self, runtime: Runtime, reviewer: str | Person | None, signed: str = "") -> None:
        """Without a person it reads what everyone may, and `signed` says who decides."""
        self._runtime, self._reviewer, self._signed = runtime, reviewer, signed

    def items(
        self, state: State = "proposed", kinds: Collection[Kind] = (), document: str = "", min_confidence: float = 0
    ) -> list[Item]:
        """`document` is the beginning of an id. Asked for by kind, entities, names and relations come singly."""
        with self.queue() as (queue, demand):
            if state != "proposed":
                found = list(queue.decided.values())
            else:
                found = in_order(queue, demand(), with_restrictions="restriction" in (kinds or ["restriction"]))
            if not {"entity", "alias", "relation"}.isdisjoint(kinds):
                found = queue.singly(found)
        return [
            item
            for item in found
            if item.state == state and item.kind in (kinds or [item.kind])
            if not document or any(each.startswith(document) for each in item.documents)
            if item.confidence is None or item.confidence >= min_confidence
        ]

    def get(self, item_id: str) -> Detail:
        with self.view() as view:
            return detail(Queue(view).item(item_id), view.snapshot)

    def approve(self, ids: Iterable[str], reason: str = "") -> ReviewOutcome:
        """For feedback: the answer was wrong indeed. For a stale fact: it holds, with its `new_quote` if any."""
        return self.decide(lambda change: change.approve(ids), reason)

    def confirm(self, seen: str, document: str = "", reason: str = "") -> ReviewOutcome:
        """Keeps all of `confirmable`. `seen` is the `code_of` those that the reviewer was shown."""
        return self.decide(lambda change: change.confirm(seen, document), reason)

    def confirmable(self, document: str = "") -> list[Item]:
        """The stale facts whose quotes stand. `document` is an id, or the beginning of some."""
        with self.view() as view:
            return confirmable(view.open.values(), document)

    def approvable(self, ids: Iterable[str]) -> tuple[list[str], dict[str, str]]:
        """For a decision in bulk: those that can be approved together, and for each of the others why not."""
        with self.view() as view:
            return ReviewChange(view).approvable(ids)

    def reject(self, ids: Iterable[str], reason: str) -> ReviewOutcome:
        """Also what is approved or stale, which is then taken out. A restriction is dismissed, and needs no reason."""

        def work_out(change: ReviewChange) -> None:
            change.reject(ids)
            if any(each.kind != "restriction" for each in change.made):
                _required(reason)

        return self.decide(work_out, reason)

    def dismiss(self, ids: Iterable[str], reason: str = "") -> ReviewOutcome:
        """These sentences do not restrict their rules."""
        return self.decide(lambda change: change.dismiss(ids), reason)

    def edit(self, item_id: str, text: str, reason: str = "") -> ReviewOutcome:
        """Approves `text`, which has the form of `Detail.editable`, in the item's place."""
        return self.decide(lambda change: change.edit(item_id, text), reason)

    def merge(self, item_id: str, into: str, reason: str = "") -> ReviewOutcome:
        """Makes a proposed entity or name a further name of the reviewed entity with the key `into`."""
        return self.decide(lambda change: change.merge(item_id, clean(into)), reason)

    def delete(self, title: str, reason: str, source: str | None = None) -> ReviewOutcome:
        """A reviewed fact: an entity by its key, or a relation as "FROM TYPE TO"."""
        return self.decide(lambda change: change.delete(clean(title), source), _required(reason))

    def publish(self, item_id: str, readers: Iterable[str], text: str | None = None, reason: str = "") -> ReviewOutcome:
        """Makes a resolution a document. `readers` are as in access.yaml."""
        return self.decide(lambda change: change.publish(item_id, readers, text), reason)

    def undo(self, ids: Iterable[str], reason: str = "") -> ReviewOutcome:
        return self.decide(lambda change: change.undo(ids), reason)

    def preview(self, ids: Sequence[str], rejecting: bool = False, questions: Questions = ()) -> Preview:
        """The verdicts that would change by an approval or a rejection."""
        with self.view() as view:
            change = ReviewChange(view)
            (change.reject if rejecting else change.approve)(ids)
            change.check()
            return preview(change, view.snapshot, questions, self._runtime.models)

    @contextmanager
    def view(self) -> Iterator[ReviewerView]:
        with self.queue() as (queue, _):
            yield queue.view

    @contextmanager
    def queue(self) -> Iterator[tuple[Queue, Callable[[], Demand]]]:
        """With a function that finds out what employees have asked."""
        runtime = self._runtime
        with runtime.database.transaction() as connection:
            snapshot = pin_snapshot(connection, runtime.models, self._reviewer)
            view = ReviewerView(snapshot, runtime.settings.desk_groups, runtime.models)
            yield Queue(view), lambda: Demand(recent_questions(connection, snapshot.person))

    def decide(self, work_out: Callable[[ReviewChange], None], reason: str) -> ReviewOutcome:
        check_length("reason", reason, MAX_REASON_CHARACTERS)
        with self._runtime.database.exclusively(Lock.INGEST) as connection:
            with self.view() as view:
                if not (name := view.snapshot.person.email or clean(self._signed)):
                    raise Refusal("A decision needs a reviewer.")
                work_out(change := ReviewChange(view, name, clean(reason)))
                change.check()
            generation = self._commit(connection, change)
        decisions = [*change.made, *change.undone]
        if any(each.kind not in ("feedback", "restriction") for each in decisions):
            try:
                backfill(self._runtime, _RELINKING_SECONDS, reads=False)
            except ProvisoError as error:
                _log.warning("The decision stands, but the proposals could not be linked anew: %s", error)
        rules = [fact.title for each in change.made for fact in (*each.facts, *each.confirmed) if is_rule(fact)]
        return ReviewOutcome(ids=[each.id for each in decisions], generation=generation, rules=rules)

    def _commit(self, connection: Connection, change: ReviewChange) -> int:
        update, signature = Update(), change.signature
        update.gone = {d.documents[0] for d in change.undone if d.kind == "resolution" and d.state != "rejected"}
        update.documents.deleted |= update.gone
        audience = Ledger(connection).audience(change.document[1]) if change.document else None
        with connection.transaction():
            write_decisions(connection, change.made, (each.id for each in change.undone))
            remove_proposals(connection, (each.id for each in change.made))
            add_proposals(connection, (each.candidate for each in change.undone if each.candidate))
            if change.document and audience:
                document, _ = change.document
                begin_scan(connection, RESOLUTIONS)
                Ledger(connection).note_readers(RESOLUTIONS, {document.id: audience}, {})
                update.documents.written[document.id], update.listed = document, {document.id}
            # A rejected proposal was in no generation, but what it bars may stand in a facts file.
            if change.document or update.gone or any(each.all_facts for each in (*change.made, *change.undone)):
                publish_decisions(update, self._runtime, connection)
            generation = KnowledgeStore(connection).published().generation
            for decision in (*change.made, *change.undone):
                state = decision.state if decision.signature is signature else "undone"
                content = _audited(decision, change) | {"reason": signature.reason, "generation": generation}
                chain.append_event(
                    connection, f"review_{state}", content, actor=signature.reviewer, documents=decision.documents
                )
        return generation


def _required(reason: str) -> str:
    if not clean(reason):
        raise Refusal("Give a reason: it tells the next reviewer why this must stay out.")
    return reason


def _audited(decision: ReviewDecision, change: ReviewChange) -> dict[str, object]:
    candidate = decision.candidate
    content: dict[str, object] = {
        "item": decision.id,
        "kind": decision.kind,
        "summary": decision.summary,
        "approved": list(map(as_record, decision.facts)),
        "tombstones": list(map(as_record, decision.tombstones)),
        "confirmed": list(map(as_record, decision.confirmed)),
        "proposed_by": candidate and candidate.model_dump(include={"extractor", "version", "confidence"}),
    }
    if change.document:
        content |= {"text": change.document[0].folded_text, "readers": change.document[1][0]}
    return content
