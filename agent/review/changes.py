"""Works out the decisions that a reviewer asks for, or why they cannot be made. Nothing is written here."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import UTC, datetime

from agent.documents.document import Document
from agent.domain.assertions import Assertion
from agent.domain.readers import Readers, all_of
from agent.domain.review_items import Item, ItemRefusal, Signature, State
from agent.domain.written_facts import ends_of
from agent.errors import NotFound, Refusal
from agent.review.bundles import RULE_KINDS
from agent.review.checks import check_dependants, check_facts, read_edited, read_readers, read_resolution
from agent.review.details import editable
from agent.review.differences import code_of, confirmable
from agent.review.dismissals import dismissed
from agent.review.queue import Queue
from agent.review.undoing import superseding, to_undo
from agent.review.view import ReviewerView
from agent.stores.decisions import REJECTED_LESSON, ReviewDecision
from graph_schema.facts import Entity, Fact

Facts = Sequence[Fact]

_NOT_TO_APPROVE = {
    "resolution": "A resolution needs readers: publish it instead.",
    "lost": "Its document is gone. Bring that back, or reject the fact.",
    "restriction": "This sentence is no fact to approve. If it restricts the rule, make it an exception in the "
    "console's rule editor. If it does not, dismiss it.",
}


class ReviewChange:
    """Collects the decisions of one request. Call one of its actions, then `check`."""

    def __init__(self, view: ReviewerView, reviewer: str = "", reason: str = "") -> None:
        self.view, self.signature = view, Signature(reviewer=reviewer, at=datetime.now(UTC), reason=reason)
        self.made, self.undone = list[ReviewDecision](), list[ReviewDecision]()
        # How the reviewed facts change with that.
        self.added, self.removed = list[Fact](), list[Fact]()
        self.document: tuple[Document, Readers] | None = None
        self.queue = Queue(view)

    def check(self) -> None:
        check_facts([each.facts for each in self.made if each.facts], self.removed, self.view)
        check_dependants(self.added, self.removed, self.view)

    def approve(self, ids: Iterable[str]) -> None:
        items = [self._open(each) for each in ids]
        for item in self._with_parts(items, along={each.id for each in items}):
            if item.kind in _NOT_TO_APPROVE:
                raise ItemRefusal(_NOT_TO_APPROVE[item.kind], item)
            if item.is_confirmable:
                self.add(item, "approved", confirmed=item.facts)
            elif item.kind == "stale":
                self.add(item, "approved", _requoted(item), item.facts)
            else:
                self.add(item, "approved", item.facts)

    def approve_phrasings(self, chosen: Mapping[str, Collection[str]]) -> None:
        """By item, those of its phrasings that are to count. Its others are rejected with that."""
        for item_id, own in chosen.items():
            item = self._open(item_id)
            if item.kind != "phrasing" or not isinstance(entity := item.facts[0], Entity):
                raise ItemRefusal("This item holds no phrasings.", item)
            labels = {language: text for language, text in entity.labels.items() if text in own}
            kept = entity.model_copy(update={"aliases": tuple(e for e in entity.aliases if e in own), "labels": labels})
            self.add(item, "approved" if kept == entity else "edited", [kept])

    def confirm(self, seen: str, document: str) -> None:
        items = confirmable(self.view.open.values(), document)
        if code_of(items) != seen:
            raise Refusal("The changes are no longer those that you saw, so nothing was confirmed. Look at them again.")
        self.approve(item.id for item in items)

    def approvable(self, ids: Iterable[str]) -> tuple[list[str], dict[str, str]]:
        """Those that can be approved together, and for each of the others why not."""
        chosen = {item.id: item for item in map(self._open, ids)}
        left = dict[str, str]()
        while faults := self._faults(list(chosen.values()), along=chosen.keys()):
            chosen, left = {key: item for key, item in chosen.items() if key not in faults}, left | faults
        return list(chosen), left

    def _faults(self, items: Sequence[Item], along: Collection[str]) -> dict[str, str]:
        """Halves the items until it has found those that fail, which are few."""
        try:
            rules = {rule.id: rule for item in items for rule in self.queue.proposed_rules(item) if rule.id in along}
            check_facts([each.facts for each in self._with_parts([*items, *rules.values()], along)], (), self.view)
        except Refusal as refusal:
            if len(items) == 1:
                return {items[0].id: str(refusal)}
            return self._faults(items[: len(items) // 2], along) | self._faults(items[len(items) // 2 :], along)
        return {}

    def reject(self, ids: Iterable[str]) -> None:
        """What the items need is neither rejected nor barred."""
        for item in self._members(map(self.changeable, ids)):
            if item.kind == "resolution" and item.decided:
                raise ItemRefusal("This resolution is published. Undo it to take the document back.", item)
            if item.kind == "restriction":
                self.add(dismissed(item, self.view), "rejected")
            else:
                self.add(item, "rejected", (), item.facts)

    def dismiss(self, ids: Iterable[str]) -> None:
        items = [self._open(each) for each in ids]
        if others := [item for item in items if item.kind != "restriction"]:
            raise ItemRefusal("Only a sentence that may restrict a rule is dismissed. Reject this instead.", *others)
        self.reject(item.id for item in items)

    def edit(self, item_id: str, text: str) -> None:
        item = self.changeable(item_id)
        if not item.facts or item.kind == "lost":
            raise ItemRefusal("This item holds no facts to edit.", item)
        self.replace(item, read_edited(text, item.facts[0].source, self.view))

    def replace(self, item: Item, facts: Facts) -> None:
        # The facts go with the last, since a later decision would bar those that the edit has kept.
        *others, last = self._members([item])
        for each in others:
            self.add(each, "edited", (), each.facts)
        self.add(last, "edited", facts, last.facts)
        self.approve_named(facts)

    def approve_named(self, facts: Facts) -> None:
        """The proposed entities that these facts point to."""
        needs, decided = self.view.needs, {each.id for each in self.made}
        for key in needs.parts(needs.of_facts(facts)):
            if key not in decided:
                self.add(self.view.open[key], "approved", self.view.open[key].facts)

    def merge(self, item_id: str, into: str) -> None:
        item, view = self._open(item_id), self.view
        if item.members or item.kind not in ("entity", "alias") or not isinstance(entity := item.facts[0], Entity):
            raise ItemRefusal("Only a single proposed entity or name can be merged.", *self._members([item]))
        if not (known := view.reviewed(into)):
            raise NotFound(f"There is no reviewed entity with the key {into[:100]!r}.")
        other = known[0].fact
        if other.type != entity.type:
            raise Refusal(f"“{other.name}” is of class {other.type}, and “{entity.name}” is of class {entity.type}.")
        if self._narrower_source(into, entity.source):
            raise Refusal(f"Not all readers of its document may know of “{other.name}”, so a merge would tell them.")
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
                raise Refusal(f"This is a part of the rule {facts[0].title}, which can only be deleted as a whole.")
            self.add(view.as_item("fact", facts, str(self.signature.at)), "rejected", (), facts)
        for item, _ in view.lost:
            if item.facts[0].title == title and source in (None, item.facts[0].source):
                self.add(item, "rejected", (), item.facts)
        if not self.made:
            raise NotFound(f"There is no reviewed fact {title[:100]!r} for this reviewer.")

    def publish(self, item_id: str, readers: Iterable[str], text: str | None) -> None:
        item, view = self._open(item_id), self.view
        if item.kind != "resolution":
            raise ItemRefusal("Only a ticket's resolution can be published as a document.", item)
        draft = editable(item)
        document = read_resolution(view.reported[item.id].ticket, draft if text is None else text)
        if view.snapshot.readable([document.id]):
            earlier = (each for each in view.decided.values() if each.documents == (document.id,))
            raise ItemRefusal("An earlier resolution of this ticket is published. Undo that first.", *earlier)
        self.document = document, read_readers(readers, view.snapshot.person)
        is_edited = text is not None and text.split() != draft.split()
        self.add(item.model_copy(update={"documents": (document.id,)}), "edited" if is_edited else "approved")

    def undo(self, ids: Iterable[str]) -> None:
        """With what came along, unless something else has come to depend on that."""
        items = {item.id: item for item in to_undo(list(map(self.queue.item, ids)), self.queue)}
        for item in items.values():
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
        if earlier and earlier.lesson:
            summary = earlier.summary if earlier.kind == "phrasing" else REJECTED_LESSON
            decision = decision.model_copy(update={"lesson": earlier.lesson, "summary": summary})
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
        if (item := self.queue.item(item_id)).decided:
            raise ItemRefusal(f"This is already {item.state}, by {item.decided.reviewer}. Undo that first.", item)
        return item

    def changeable(self, item_id: str) -> Item:
        """An approval can be turned into an edit or a rejection."""
        item = self.queue.item(item_id)
        if item.state == "rejected":
            return self._open(item_id)
        for each in self._members([item]):
            self._refuse_if_superseded(each, but=item.members)
        return item

    def _refuse_if_superseded(self, item: Item, but: Collection[str] = ()) -> None:
        if later := superseding(item, self.view, but):
            raise ItemRefusal("A later decision has changed what this one approved. Decide on that one.", later)

    def _members(self, items: Iterable[Item]) -> list[Item]:
        return list({each.id: each for item in items for each in self.queue.members(item)}.values())

    def _with_parts(self, items: Sequence[Item], along: Collection[str]) -> list[Item]:
        """As single items. An exception's proposed rule does not come with it, and must be in `along`."""
        chosen, single = {each.id: each for each in self._members(items)}, self.view.open
        for item in chosen.values():
            if rules := [single[key] for key in item.needs if single[key].kind in RULE_KINDS and key not in along]:
                message = f"This overrides a rule that is only proposed: {rules[0].summary}. Approve both."
                raise ItemRefusal(message, item, *rules)
        parts = self.view.needs.parts(key for item in chosen.values() for key in item.needs)
        return [*chosen.values(), *(single[key] for key in parts if key not in chosen)]


def _requoted(item: Item) -> list[Fact]:
    if not item.new_quote:
        raise ItemRefusal("No sentence is like its old quote. Edit it, or reject it.", item)
    return [f.model_copy(update={"quote": item.new_quote}) if f.quote == item.quote else f for f in item.facts]
