"""Finds the facts whose surroundings have changed since they were written or confirmed."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import chain

from agent.documents.surroundings import Places, Sections, Surroundings
from agent.domain.assertions import Assertion, Baseline, Baselines, EntityAssertion
from agent.domain.written_facts import FactRecord
from agent.ingest.facts.next_generation import NextGeneration
from agent.stores.embeddings import text_digest
from graph_schema import service_desk as desk
from graph_schema.facts import Fact, Relation


def unit_digest(facts: Iterable[Fact]) -> str:
    """It changes when a fact is rewritten, but not when its document moves or review gives it a further name."""
    written = sorted(fact.model_dump_json(exclude={"source", "aliases"}) for fact in facts)
    return text_digest("".join(written))


def confirmation(digest: str, baseline: Baseline) -> str:
    """Names one change around one unit, so that confirming it says nothing of a later one."""
    return text_digest(f"{baseline.first_digest or digest} {baseline.generation} {baseline.before} {baseline.now}")


class _Units:
    """The facts of some documents: a rule with its relations, any other by itself."""

    def __init__(self, assertions: Collection[Assertion], documents: Collection[str], has_rules: bool) -> None:
        self._all, self._has_rules = assertions, has_rules
        own = [each for each in assertions if each.fact.source in documents and each.flaw != "marker"]
        rules = {(each.fact.title, each.fact.source) for each in own if self._is_rule(each.fact)}
        parts: dict[tuple[str, str | None], list[Assertion]] = defaultdict(list)
        for each in sorted(own, key=lambda each: (isinstance(each.fact, Relation), each.fact.title)):
            fact = each.fact
            key = fact.origin if isinstance(fact, Relation) and (fact.origin, fact.source) in rules else fact.title
            parts[key, fact.source].append(each)
        self.of: dict[str | None, dict[str, list[Assertion]]] = defaultdict(dict)
        for (_, source), unit in parts.items():
            # A role is only a name, and is quoted from wherever it first came up.
            if not (has_rules and unit[0].fact.type == desk.ROLE):
                self.of[source][unit_digest(each.fact for each in unit)] = unit

    def places(self, unit: Sequence[Assertion], sections: Sections) -> Places:
        head, facts = unit[0].fact, [each.fact for each in unit]
        if quoted := [sections.quoting(fact.quote) for fact in facts if fact.quote]:
            return None if None in quoted else tuple(place for places in quoted for place in places or ())
        if isinstance(head, Relation):
            return sections.naming(self._names([head.origin], head.source), self._names([head.target], head.source))
        if not self._is_rule(head):
            return sections.naming(head.names) if head.properties else ()
        actions = [fact.target for fact in facts if isinstance(fact, Relation) and fact.type == desk.GOVERNS]
        # A rule that cannot be found may stand anywhere.
        return sections.naming(self._names(actions or [head.key], head.source)) or None

    def _is_rule(self, fact: Fact) -> bool:
        return self._has_rules and fact.type in desk.RULE_CLASSES

    def _names(self, keys: Iterable[str], source: str | None) -> list[str]:
        return [name for key in keys for each in (None, source) for name in self._named.get((key, each), ())]

    @cached_property
    def _named(self) -> dict[tuple[str, str | None], tuple[str, ...]]:
        entities = (each.fact for each in self._all if isinstance(each, EntityAssertion))
        return {(entity.key, entity.source): entity.names for entity in entities}


class Staleness:
    def __init__(
        self,
        coming: NextGeneration,
        records: Iterable[FactRecord],
        old: Collection[Assertion],
        baselines: Mapping[str, Baselines],
    ) -> None:
        """`records` and `old` have all titles of the documents that change, and of the baselines and theirs."""
        self._coming, self._old, self._stored = coming, old, baselines
        decisions, self._generation = coming.decisions, coming.record.published().generation
        self._confirmations = {each.confirmation for each in decisions}
        # The titles that a file or a decision states, and those that one bars. Either may come back as they were.
        self._stated = {each.title for each in chain(records, *(each.facts for each in decisions))}
        self._barred = {fact.title for each in decisions for fact in each.tombstones}
        # An ontology's migration rewrites facts, and nobody has looked at their documents for that.
        self._is_migrating = self._generation and coming.ontology.migrations != coming.record.ontology().migrations

    def run(self, new: Sequence[Assertion]) -> tuple[list[Assertion], dict[str, Baselines]]:
        """The new assertions, with the head of each such unit marked as stale, and the baselines that change."""
        coming = self._coming
        documents = {*coming.edited, *coming.removed, *self._stored, *coming.new_ids.values()}
        before, after = (_Units(each, documents, coming.has_rules) for each in (self._old, new))
        baselines = {document: self._carried(document, before) for document in sorted(documents)}
        for old_id, new_id in coming.new_ids.items():
            moved = self._stored.get(old_id, Baselines())
            baselines[new_id].units |= moved.units
            baselines[new_id].texts |= moved.texts
        stale: set[int] = set()
        for document, own in baselines.items():
            for head in (head for head in self._compare(document, own, before, after) if not head.flaw):
                stale.add(id(head))
                reason = "stale, since the text around it has changed; answers that depend on it are handed over"
                coming.report.warn(document, f"{reason} until `proviso review confirm`", head.fact.title)
            used = {digest for each in own.units.values() for digest in (each.before, each.now)}
            own.texts = {key: own.texts[key] for key in own.texts if key in used and document not in coming.removed}
        marked = [each.model_copy(update={"flaw": "stale"}) if id(each) in stale else each for each in new]
        return marked, {document: own for document, own in baselines.items() if own != self._stored.get(document)}

    def _carried(self, document: str, before: _Units) -> Baselines:
        """The stored baselines, and new ones from a text that is about to be replaced."""
        coming, own = self._coming, self._stored.get(document, Baselines()).model_copy(deep=True)
        confirmed = {key for key, each in own.units.items() if confirmation(key, each) in self._confirmations}
        if document in coming.read_again:
            own.units = {key: each for key, each in own.units.items() if key not in confirmed}
        is_replaced = document in coming.edited or document in coming.removed
        if not (is_replaced and before.of[document] and (old := coming.record.sections(document))):
            return own
        new = coming.new_sections(document)
        for key, unit in before.of[document].items():
            if key in own.units and key not in confirmed:
                continue
            if key in confirmed and new and self._now(own.units[key], unit, before, new).digest == own.units[key].now:
                continue  # So that the confirmation can still be undone.
            places = before.places(unit, old)
            # Without its quote it has been stale from the start, and has no surroundings yet.
            if key in confirmed or not any(each.flaw == "stale" for each in unit):
                text, head = old.around(places), unit[0]
                own.texts[text.digest] = text.lines
                when = {"audience": head.audience, "generation": self._generation}
                own.units[key] = Baseline(title=head.fact.title, places=places, before=text.digest, **when)
        return own

    def _compare(self, document: str, own: Baselines, before: _Units, after: _Units) -> Iterable[Assertion]:
        """Brings the baselines up to date, and gives the heads of the units that differ from theirs."""
        units = after.of[document]
        keys = {unit[0].fact.title: key for key, unit in units.items() if _is_whole(unit)}
        if self._is_migrating or self._coming.has_new_vocabulary:
            self._follow(own, {key: units[key] for key in keys.values() if key not in before.of[document]}, units)
        sections = self._coming.new_sections(document) if units and own.units else None
        for key, baseline in list(own.units.items()):
            if key not in units or sections is None:
                is_rewritten = sections is not None and baseline.title in keys
                if baseline.title not in self._barred and (is_rewritten or baseline.title not in self._stated):
                    del own.units[key]
            elif (now := self._now(baseline, units[key], after, sections)).digest == baseline.before:
                del own.units[key]
            else:
                own.texts[now.digest] = now.lines
                own.units[key] = baseline = baseline.model_copy(update={"now": now.digest})
                if confirmation(key, baseline) not in self._confirmations:
                    yield units[key][0]

    def _follow(self, own: Baselines, rewritten: dict[str, list[Assertion]], present: Collection[str]) -> None:
        """Moves the baselines to the rewritten units, so that these are as stale, or as confirmed, as they were."""
        merged = self._coming.holdings_before.merged | self._coming.vocabulary.merged

        def plain(title: str) -> str:
            return " ".join(merged.get(part, part) for part in merged.get(title, title).split(" "))

        left = {plain(each.title): key for key, each in own.units.items() if key not in present}
        for key, unit in rewritten.items():
            if (old := left.pop(plain(title := unit[0].fact.title), None)) is not None:
                baseline = own.units.pop(old)
                own.units[key] = baseline.model_copy(
                    update={"title": title, "first_digest": baseline.first_digest or old}
                )

    def _now(self, baseline: Baseline, unit: Sequence[Assertion], units: _Units, sections: Sections) -> Surroundings:
        """A quote is followed to where it stands now. Other facts stay with their sections, while those are there."""
        places = units.places(unit, sections) if any(each.fact.quote for each in unit) else None
        if places is None:
            places = baseline.places if sections.has(baseline.places) else units.places(unit, sections)
        return sections.around(places)


def _is_whole(unit: Sequence[Assertion]) -> bool:
    """A rule that has lost a part was not rewritten."""
    return not isinstance(head := unit[0], EntityAssertion) or len(unit) > sum(head.expects.values())
