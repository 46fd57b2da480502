"""The queue as a reviewer meets it: one item for each decision."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property

from agent.domain.review_items import Item, Part
from agent.domain.written_facts import entities_in, quotes_overlap
from agent.errors import NotFound
from agent.grouping import grouped
from agent.review.bundles import RULE_KINDS, Bundle, Needs
from agent.review.known_facts import KnownFacts
from agent.review.restrictions import restriction_items
from agent.review.summaries import class_in_words
from agent.review.view import ReviewerView
from agent.stores.decisions import ReviewDecision

_SUMMARIES_JOINED = 4


class Queue:
    """Bundles the single proposals and decisions of a view. Those stay within reach by their own ids."""

    def __init__(self, view: ReviewerView) -> None:
        self.view = view

    @cached_property
    def waiting(self) -> dict[str, Item]:
        """Without the restrictions, which take a search to find."""
        view, single = self.view, self.view.open
        declined = (each.candidate for each in view.decisions.values() if each.candidate and each.state != "approved")
        bundles = view.needs.bundles({key for each in declined for key in view.needs.of_facts(each.facts, each)})
        others = {key: item for key, item in single.items() if key not in view.proposals}
        return others | {each.id: self._bundled(each, single) for each in bundles}

    @cached_property
    def restrictions(self) -> dict[str, Item]:
        """Without the sentences that a waiting proposal makes a rule of: deciding on that settles them."""
        view = self.view
        if not (found := restriction_items(view)):
            return {}
        known = KnownFacts(view.snapshot, view.proposals)
        proposed = grouped((each.document, each.head) for each in known.rules if each.proposal)

        def is_proposed(item: Item) -> bool:
            of_document = proposed.get(item.documents[0], ())
            stated = [each.key for each in of_document if quotes_overlap(each.quote or "", item.quote)]
            return bool(stated) and set(known.governed(item.restricts)) <= set(known.governed(stated))

        return {item.id: item for item in found if not is_proposed(item)}

    @cached_property
    def decided(self) -> dict[str, Item]:
        """Oldest first."""
        requests = grouped((each.signature, each) for each in self.view.decisions.values())
        bundles = (bundle for decisions in requests.values() for bundle in _decided_bundles(decisions))
        return {each.id: self._bundled(each, self.view.decided) for each in bundles}

    def item(self, item_id: str) -> Item:
        key = item_id.strip().lower()
        if found := self.waiting.get(key) or self.view.open.get(key):
            return found
        if found := self.decided.get(key) or self.view.decided.get(key) or self.restrictions.get(key):
            return found
        raise NotFound("There is no such item for this reviewer. It may have changed: look at the queue again.")

    def members(self, item: Item) -> list[Item]:
        """The single proposals or decisions that it consists of."""
        return [self.view.item(key) for key in item.members] or [item]

    def singly(self, items: Iterable[Item]) -> list[Item]:
        """Each part and each member on its own."""
        found = dict[str, Item]()
        for item in items:
            found |= {each.id: each for each in self.members(item)}
            found |= {each.id: self.view.item(each.id) for each in item.parts}
        return list(found.values())

    def holding(self, ids: Collection[str]) -> list[Item]:
        """The items that are, or consist of, any of these."""
        every, wanted = (*self.decided.values(), *self.waiting.values()), set(ids)
        return [item for item in every if not wanted.isdisjoint((item.id, *item.members))]

    def needing(self, part: Item) -> list[Item]:
        shelf = self.decided if part.decided else self.waiting
        return [item for item in shelf.values() if part.id in (*item.members, *(each.id for each in item.parts))]

    def proposed_rules(self, item: Item) -> list[Item]:
        """Those that an exception cannot be approved without, however indirectly."""
        chain = {item.id: item}
        for each in (pending := [item]):
            above = [self.waiting[key] for key in each.needs if self.view.open[key].kind in RULE_KINDS]
            pending += [rule for rule in above if rule.id not in chain]
            chain |= {rule.id: rule for rule in above}
        return pending[:0:-1]

    def _bundled(self, bundle: Bundle, single: Mapping[str, Item]) -> Item:
        members = [single[key] for key in bundle.members]
        parts = tuple(self._part(single[key]) for key in bundle.parts)
        if len(members) == 1:
            return members[0].model_copy(update={"parts": parts}) if parts else members[0]
        # After an edit, one of them holds all the facts.
        members = [each for each in members if each.facts] or members
        joined = {
            "id": bundle.id,
            "members": bundle.members,
            "parts": parts,
            "summary": _joined([each.summary for each in members]),
            "facts": tuple(fact for each in members for fact in each.facts),
            "names": {key: name for each in members for key, name in each.names.items()},
            "needs": _distinct(key for each in members for key in each.needs if key not in bundle.members),
            "doubts": _distinct(doubt for each in members for doubt in each.doubts),
            "confidence": min((each.confidence for each in members if each.confidence is not None), default=None),
        }
        return members[0].model_copy(update=joined)

    def _part(self, item: Item) -> Part:
        words = item.summary
        for entity in entities_in(item.facts[:1]):
            known_as, kind = item.names[entity.key], class_in_words(entity.type)
            if item.kind == "entity" and (item.decided or not self.view.reviewed(entity.key)):
                words = f"new {kind} “{entity.name}”"
            elif entity.name != known_as:
                words = f"new name “{entity.name}” for “{known_as}”"
            else:
                words = f"a further source of the {kind} “{known_as}”"
        return Part(id=item.id, summary=words, doubts=item.doubts)


def _decided_bundles(decisions: Sequence[ReviewDecision]) -> list[Bundle]:
    """Of one request. What came along with a decision is a part of it."""
    candidates = {each.id: each.candidate for each in decisions if each.candidate}
    needs = Needs(candidates, is_reviewed=lambda _: False)
    written = {d.id: needs.of_facts(d.facts) for d in decisions if d.facts and (d.state == "edited" or not d.candidate)}
    bundles = needs.bundles({key for needed in written.values() for key in needed})
    bundles += [Bundle((each.id,), ()) for each in decisions if not each.candidate]
    found = []
    for members, parts in bundles:
        named = needs.parts(key for each in members for key in written.get(each, ()))
        found.append(Bundle(members, _distinct(key for key in (*parts, *named) if key not in members)))
    return found


def _joined(summaries: Sequence[str]) -> str:
    more = len(summaries) - _SUMMARIES_JOINED
    return "; ".join(summaries[:_SUMMARIES_JOINED]) + f"; and {more} more" * (more > 0)


def _distinct(values: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(values))
