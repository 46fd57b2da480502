"""Works out the decisions that a reviewer asks for, or why they cannot be made. Nothing is written here."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from itertools import filterfalse

from agent.documents.document import Document
from agent.domain.assertions import Assertion
from agent.domain.readers import Readers, all_of
from agent.domain.review_items import Item, Signature, State
from agent.domain.written_facts import ends_of, entities_in, statement
from agent.errors import NotFound, Refusal
from agent.review.checks import check_dependants, check_facts, read_edited, read_readers, read_resolution
from agent.review.details import editable
from agent.review.differences import code_of, confirmable
from agent.review.view import ReviewerView
from agent.stores.decisions import ReviewDecision
from graph_schema.facts import Entity, Fact

Facts = Sequence[Fact]


class ReviewChange:
    """Collects the decisions of one request. Call one of its actions, then `check`."""

    def __init__(self, view: ReviewerView, reviewer: str = "", reason: str = "") -> None:
        self.view, self.signature = view, Signature(reviewer=reviewer, at=datetime.now(UTC), reason=reason)
        self.made, self.undone = list[ReviewDecision](), list[ReviewDecision]()
        # How the reviewed facts change with that.
        self.added, self.removed = list[Fact](), list[Fact]()
        self.document: tuple[Document, Readers] | None = None

    def check(self) -> None:
        check_facts([each.facts for each in self.made if each.facts], self.removed, self.view)
        check_dependants(self.added, self.removed, self.view)

    def approve(self, ids: Iterable[str]) -> None:
        for item in self._with_needs([self._open(each) for each in ids]):
            if item.kind == "resolution":
                raise Refusal(f"{item.id} is a resolution, which needs readers: publish it instead.")
            if item.kind == "lost":
                raise Refusal(f"The document of {item.id} is gone. Bring that back, or reject the fact.")
            if item.is_confirmable:
                self.add(item, "approved", confirmed=item.facts)
            elif item.kind == "stale":
                self.add(item, "approved", _requoted(item), item.facts)
            else:
                self.add(item, "approved", item.facts)

    def confirm(self, seen: str, document: str) -> None:
        items = confirmable(self.view.open.values(), document)
        if code_of(items) != seen:
            raise Refusal("The changes are no longer those that you saw, so nothing was confirmed. Look at them again.")
        self.approve(item.id for item in items)

    def approvable(self, ids: Iterable[str]) -> tuple[list[str], dict[str, str]]:
        chosen, left = {item.id: item for item in map(self._open, ids)}, dict[str, str]()
        while True:
            faults = {}
            rules = [item for item in chosen.values() if item.kind in ("rule", "exception")]
            for item in chosen.values():
                try:
                    needed = self._with_needs([item], along=rules)
                    check_facts([each.facts for each in needed], (), self.view)
                except Refusal as refusal:
                    faults[item.id] = str(refusal)
            if not faults:
                return list(chosen), left
            chosen, left = {key: item for key, item in chosen.items() if key not in faults}, left | faults

    def reject(self, ids: Iterable[str]) -> None:
        for item in {item.id: item for item in map(self.changeable, ids)}.values():
            if item.kind == "resolution" and item.decided:
                raise Refusal(f"{item.id} is published. Undo it to take the document back.")
            self.add(item, "rejected", (), item.facts)

    def edit(self, item_id: str, text: str) -> None:
        item = self.changeable(item_id)
        if not item.facts or item.kind == "lost":
            raise Refusal(f"{item.id} holds no facts to edit.")
        self.replace(item, read_edited(text, item.facts[0].source, self.view))

    def replace(self, item: Item, facts: Facts) -> None:
        self.add(item, "edited", facts, item.facts)
        self.approve_named(facts)

    def approve_named(self, facts: Facts) -> None:
        """The proposed entities that these facts point to."""
        for needed in self._with_needs(self._declaring(facts)):
            self.add(needed, "approved", needed.facts)

    def merge(self, item_id: str, into: str) -> None:
        item, view = self._open(item_id), self.view
        if item.kind not in ("entity", "alias") or not isinstance(entity := item.facts[0], Entity):
            raise Refusal(f"{item.id} is no proposed entity or name, so it cannot be merged.")
        if not (known := view.reviewed(into)):
            raise NotFound(f"There is no reviewed entity with the key {into[:100]!r}.")
        if known[0].fact.type != entity.type:
            raise Refusal(f"{into} is of class {known[0].fact.type}, and this is of class {entity.type}.")
        if self._narrower_source(into, entity.source):
            raise Refusal(f"Not all readers of {entity.source} may know of {into}, so the merge would tell them of it.")
        self.add(item, "merged", [entity.model_copy(update={"key": into})], item.facts)

    def delete(self, title: str, source: str | None) -> None:
        view = self.view
        found: Sequence[Assertion] = view.reviewed(title)
        if not found:
            types = [each for each in view.snapshot.ontology.relations if f" {each} " in title]
            origins = [title.partition(f" {each} ")[0] for each in types]
            found = [r for r in view.snapshot.relations_at(origins, types, True).values() if r.fact.title == title]
        for facts in filter(None, (view.whole(each) for each in found if source in (None, each.fact.source))):
            if facts[0].title != title:
                raise Refusal(f"This is a part of {facts[0].title}, which can only be deleted as a whole.")
            self.add(view.as_item("fact", facts, str(self.signature.at)), "rejected", (), facts)
        for item, _ in view.lost:
            if item.facts[0].title == title and source in (None, item.facts[0].source):
                self.add(item, "rejected", (), item.facts)
        if not self.made:
            raise NotFound(f"There is no reviewed fact {title[:100]!r} for this reviewer.")

    def publish(self, item_id: str, readers: Iterable[str], text: str | None) -> None:
        item, view = self._open(item_id), self.view
        if item.kind != "resolution":
            raise Refusal(f"{item.id} is no resolution, so it cannot be published as a document.")
        draft = editable(item)
        document = read_resolution(view.reported[item.id].ticket, draft if text is None else text)
        if view.snapshot.readable([document.id]):
            raise Refusal(f"An earlier resolution is published as {document.id}. Undo that first.")
        self.document = document, read_readers(readers, view.snapshot.person)
        is_edited = text is not None and text.split() != draft.split()
        self.add(item.model_copy(update={"documents": (document.id,)}), "edited" if is_edited else "approved")

    def undo(self, ids: Iterable[str]) -> None:
        items = {item.id: item for item in map(self.view.item, ids)}
        for item in items.values():
            if not item.decided:
                raise Refusal(f"{item.id} is not decided, so there is nothing to undo.")
            self._refuse_if_superseded(item, but=items.keys())
            decision = self.view.decisions[item.id]
            self.undone.append(decision)
            self.removed += decision.facts
            self.added += decision.tombstones if decision.kind in ("fact", "stale") else ()

    def add(self, item: Item, state: State, facts: Facts = (), barred: Facts = (), confirmed: Facts = ()) -> None:
        earlier = self.view.decisions.get(item.id)
        named = (*facts, *barred, *confirmed)
        narrower = filter(None, (self._narrower_source(key, named[0].source) for key in sorted(ends_of(named))))
        decision = ReviewDecision(
            id=item.id,
            kind=item.kind,
            state=state,
            signature=self.signature,
            documents=tuple(dict.fromkeys([*item.documents, *narrower])),
            summary=self.view.as_item(item.kind, facts).summary if facts else item.summary,
            candidate=earlier.candidate if earlier else self.view.proposals.get(item.id),
            facts=tuple(facts),
            tombstones=(*barred, *(each for each in (earlier.tombstones if earlier else ()) if each not in barred)),
            confirmed=tuple(confirmed),
            confirmation="" if state == "rejected" else item.confirmation or (earlier.confirmation if earlier else ""),
        )
        self.made.append(decision)
        self.added += (*facts, *confirmed)
        if earlier:
            self.removed += (*earlier.facts, *earlier.confirmed)
        elif item.kind in ("stale", "fact"):
            self.removed += (*barred, *confirmed)

    def _narrower_source(self, key: str, document: str | None) -> str | None:
        """A source of the entity, if some of the document's readers may read none of its sources."""
        sources = [each.fact.source for each in self.view.reviewed(key)]
        if not sources or None in sources or document in sources:
            return None
        readers_of = self.view.snapshot.readers_of
        own = all_of(readers_of(document))
        return None if any(all_of(own, readers_of(each)) == own for each in sources) else sources[0]

    def _open(self, item_id: str) -> Item:
        if (item := self.view.item(item_id)).decided:
            raise Refusal(f"{item.id} is already {item.state}, by {item.decided.reviewer}. Undo that first.")
        return item

    def changeable(self, item_id: str) -> Item:
        """An approval can be turned into an edit or a rejection."""
        item = self.view.item(item_id)
        if item.state == "rejected":
            return self._open(item_id)
        self._refuse_if_superseded(item)
        return item

    def _refuse_if_superseded(self, item: Item, but: Iterable[str] = ()) -> None:
        decisions = self.view.decisions
        if item.id not in decisions:
            return
        own, order = set(map(statement, decisions[item.id].facts)), list(decisions)
        for later in order[order.index(item.id) + 1 :]:
            if later not in but and not own.isdisjoint(map(statement, decisions[later].tombstones)):
                raise Refusal(f"The later decision {later} has changed what {item.id} approved. Decide on that one.")

    def _declaring(self, facts: Facts) -> list[Item]:
        """The proposed entities that these facts point to, and that nothing reviewed declares."""
        wanted = set(filterfalse(self.view.reviewed, ends_of(facts))) - {each.key for each in entities_in(facts)}
        proposed = [item for item in self.view.open.values() if item.kind == "entity"]
        proposed.sort(key=lambda item: item.documents == (facts[0].source,))
        return list({item.facts[0].title: item for item in proposed if item.facts[0].title in wanted}.values())

    def _with_needs(self, items: Sequence[Item], along: Sequence[Item] = ()) -> list[Item]:
        """An entity comes along with what names it. A rule does not, since it makes verdicts of its own."""
        chosen = {item.id: item for item in items}
        pending = list(chosen.values())
        for item in pending:
            for needed in (self.view.open[key] for key in item.needs if key not in chosen):
                if needed.kind in ("rule", "exception") and needed not in along:
                    raise Refusal(f"{item.id} overrides {needed.id}, which is only proposed. Approve that one too.")
                chosen[needed.id] = needed
                pending.append(needed)
        return pending


def _requoted(item: Item) -> list[Fact]:
    if not item.new_quote:
        raise Refusal(f"No sentence is like the old quote of {item.id}. Edit it, or reject it.")
    return [f.model_copy(update={"quote": item.new_quote}) if f.quote == item.quote else f for f in item.facts]
