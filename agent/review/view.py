"""Each single proposal, report and decision, as one reviewer may read them."""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property

from rapidfuzz import fuzz, process

from agent.documents.quotes import find_quote, fold_markup
from agent.domain.assertions import Assertion, Baselines, EntityAssertion
from agent.domain.candidates import Candidate, stable_key
from agent.domain.review_items import Item, Kind, TextDifference
from agent.domain.vocabulary_changes import PHRASINGS
from agent.domain.written_facts import ends_of, entities_in
from agent.errors import NotFound
from agent.ingest.facts.markers import STANDALONE
from agent.ingest.facts.staleness import confirmation, unit_digest
from agent.models.search_models import Models
from agent.review.bundles import Needs
from agent.review.learned import learned_candidates
from agent.review.phrasings import phrasing_candidates
from agent.review.summaries import Summaries
from agent.stores import reports
from agent.stores.decisions import ReviewDecision, lost_markers, visible_decisions
from agent.stores.proposals import hidden_keys, proposal_id, visible_proposals
from agent.stores.snapshot import Snapshot
from agent.stores.survey import visible_baselines
from agent.understanding.lexicon import Entities
from graph_schema import service_desk as desk
from graph_schema.facts import MAX_QUOTE_LENGTH, Entity, Fact, keys_in

# Of 100: below this, a sentence is not taken for the new wording of a stale quote.
_ALIKE = 60


class ReviewerView:
    """Good for as long as its snapshot is open."""

    def __init__(self, snapshot: Snapshot, desk_groups: Collection[str], models: Models) -> None:
        self.models = models
        self.snapshot, self.entities, self._ontology = snapshot, Entities(snapshot, {}), snapshot.ontology
        self._is_at_desk = {each.lower().removeprefix("group:") for each in desk_groups} <= set(snapshot.person.groups)

    @cached_property
    def proposals(self) -> dict[str, Candidate]:
        found = [
            *visible_proposals(self.snapshot),
            *learned_candidates(self.snapshot),
            *phrasing_candidates(self.snapshot),
        ]
        declared = {each.entity.key for each in found if each.entity and each.kind != "alias"}
        hidden = hidden_keys(self.snapshot, {key for each in found for key in keys_in(each.facts)} - declared)
        return {proposal_id(each): each for each in found if hidden.isdisjoint(keys_in(each.facts))}

    @cached_property
    def decisions(self) -> dict[str, ReviewDecision]:
        """Oldest first."""
        found = visible_decisions(self.snapshot)
        ends = {d.id: ends_of(d.all_facts) - {e.key for e in entities_in(d.all_facts)} for d in found}
        hidden = hidden_keys(self.snapshot, set[str]().union(*ends.values()))
        return {each.id: each for each in found if hidden.isdisjoint(ends[each.id])}

    @cached_property
    def reported(self) -> dict[str, reports.ReportedAnswer]:
        found = reports.reported_answers(self.snapshot, with_resolutions=self._is_at_desk)
        return {stable_key(each.ticket, each.trace_id, str(each.at.timestamp())): each for each in found}

    @cached_property
    def needs(self) -> Needs:
        self.entities.load(key for each in self.proposals.values() for key in keys_in(each.facts))
        return Needs(self.proposals, self.reviewed)

    @cached_property
    def open(self) -> dict[str, Item]:
        proposed = [self._proposed(key, self.needs.of(key)) for key in self.proposals]
        reported = [_reported(key, each) for key, each in self.reported.items() if key not in self.decisions]
        lost = [item for item, is_listed in self.lost if is_listed]
        return {item.id: item for item in (*lost, *self._stale(), *proposed, *reported)}

    @cached_property
    def decided(self) -> dict[str, Item]:
        self.entities.load(key for each in self.decisions.values() for key in keys_in(each.all_facts))
        return {key: self._decided(each) for key, each in self.decisions.items()}

    def item(self, item_id: str) -> Item:
        key = item_id.strip().lower()
        if found := self.open.get(key) or self.decided.get(key):
            return found
        raise NotFound("There is no such item for this reviewer. It may have changed: look at the queue again.")

    def whole(self, assertion: Assertion) -> tuple[Fact, ...]:
        """The fact, or the whole rule that it is a part of. Nothing if some of that is hidden or was rejected."""
        fact = assertion.fact
        key = fact.key if isinstance(fact, Entity) else fact.origin
        own = (each for each in self.entities.get(key, ()) if each.fact.source == fact.source)
        rule = next((each for each in own if each.fact.type in desk.RULE_CLASSES), None)
        if rule is None or not desk.has_rules(self._ontology):
            return () if assertion.flaw == "marker" else (fact,)
        outgoing = self.snapshot.relations_at([key], self._ontology.relations, outgoing=True).values()
        parts = [each for each in outgoing if each.fact.source == fact.source]
        own_parts: list[Assertion] = [rule, *sorted(parts, key=lambda each: each.fact.title)]
        if len(parts) < sum(rule.expects.values()) or any(each.flaw in ("marker", "incomplete") for each in own_parts):
            return ()
        return tuple(each.fact for each in own_parts)

    def as_item(self, kind: Kind, facts: Sequence[Fact], *more: str) -> Item:
        key = stable_key(kind, *(fact.model_dump_json() for fact in facts), *more)
        return self._item(key, kind, facts, facts[0].quote or "")

    def reviewed(self, key: str) -> list[EntityAssertion]:
        return [each for each in self.entities.get(key, ()) if each.flaw != "marker"]

    @cached_property
    def lost(self) -> list[tuple[Item, bool]]:
        """Each with whether it may be listed, as it may if the reviewer is known to have read its document."""
        markers, restricting = lost_markers(self.snapshot), (*desk.RULE_CLASSES, *STANDALONE, *desk.TERM_RELATIONS)
        facts, found = [marker.fact for marker, _ in markers], []
        for fact, (_, is_known) in zip(facts, markers, strict=True):
            if fact.type in restricting:
                worded = {"summary": self._summaries.lost(fact, facts)}
                found.append((self.as_item("lost", [fact]).model_copy(update=worded), is_known))
        return found

    def _proposed(self, key: str, needs: tuple[str, ...]) -> Item:
        proposal = self.proposals[key]
        item = self._item(
            key, "phrasing" if proposal.extractor == PHRASINGS else proposal.kind, proposal.facts, proposal.quote
        )
        origin = {"extractor": f"{proposal.extractor} {proposal.version}", "confidence": round(proposal.confidence, 2)}
        return item.model_copy(update={"needs": needs, "doubts": proposal.doubts, **origin})

    def _stale(self) -> Iterable[Item]:
        stale = self.snapshot.stale()
        documents = {each.fact.source for each in stale if each.fact.source}
        baselines = visible_baselines(self.snapshot, documents) if stale else {}
        texts = self.snapshot.folded_texts(documents) if stale else {}
        for assertion in stale:
            if not (facts := self.whole(assertion)):
                continue
            quote, source = assertion.fact.quote or "", facts[0].source or ""
            is_gone = source not in texts or bool(quote and not find_quote(quote, texts[source]))
            shown: dict[str, object] = {"quote": quote, "quote_is_gone": is_gone}
            shown["new_quote"] = new_quote = self._most_like(quote, source) if is_gone else ""
            own, digest, seen = baselines.get(source, Baselines()), unit_digest(facts), ""
            if (baseline := own.units.get(digest)) and baseline.now in own.texts:
                before = own.texts.get(baseline.before) if baseline.audience in self.snapshot.audiences else None
                shown["difference"] = TextDifference(before=before, now=own.texts[baseline.now])
                shown["confirmation"] = seen = confirmation(digest, baseline)
            yield self.as_item("stale", facts, new_quote + seen).model_copy(update=shown)

    def _most_like(self, quote: str, document: str) -> str:
        pieces = [piece.text for each in self.snapshot.passages([document]) for piece in each.pieces]
        fitting = [text for text in pieces if len(text) <= MAX_QUOTE_LENGTH]
        best = process.extractOne(quote, fitting, scorer=fuzz.ratio, processor=fold_markup, score_cutoff=_ALIKE)
        return best[0] if best else ""

    def _decided(self, decision: ReviewDecision) -> Item:
        if report := self.reported.get(decision.id):
            item = _reported(decision.id, report)
        elif decision.state == "edited" and decision.candidate and not decision.facts:
            item = Item(id=decision.id, kind=decision.kind, summary=decision.summary, quote=decision.candidate.quote)
        elif facts := decision.facts or decision.tombstones or decision.confirmed:
            quote = facts[0].quote or (decision.candidate.quote if decision.candidate else "")
            item = self._item(decision.id, decision.kind, facts, quote)
        else:
            item = Item(id=decision.id, kind=decision.kind, summary=decision.summary)
        signed = {"state": decision.state, "decided": decision.signature, "documents": decision.documents}
        return item.model_copy(update=signed | {"summary": item.summary or decision.summary})

    def _item(self, key: str, kind: Kind, facts: Sequence[Fact], quote: str) -> Item:
        names = self._summaries.names(facts, is_further_name=kind == "alias")
        text = "" if kind == "lost" else self._summaries.line(facts, names)
        documents = (facts[0].source,) if facts[0].source else ()
        return Item(id=key, kind=kind, summary=text, documents=documents, facts=tuple(facts), names=names, quote=quote)

    @cached_property
    def _summaries(self) -> Summaries:
        return Summaries(self.snapshot, self.entities, self.proposals, self.decisions.values())


def _reported(key: str, report: reports.ReportedAnswer) -> Item:
    return Item(
        id=key,
        kind="resolution" if report.ticket else "feedback",
        summary=f"{report.ticket} was resolved" if report.ticket else "An answer was called wrong",
        documents=report.documents,
        trace_id=report.trace_id,
        question=report.question,
        answer=report.answer,
        comment=report.comment,
    )
