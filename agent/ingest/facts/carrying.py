"""Carries decisions over to a document's new id, and to a new version of the ontology."""

from collections.abc import Iterable, Mapping

from agent.stores.decisions import ReviewDecision
from graph_schema.facts import Fact
from graph_schema.migrating import migrate_facts
from graph_schema.ontology import Ontology


def moved(decision: ReviewDecision, new_ids: Mapping[str, str]) -> ReviewDecision:
    """For documents that have another id and the same text."""
    if new_ids.keys().isdisjoint(decision.documents):
        return decision

    def there(facts: Iterable[Fact]) -> tuple[Fact, ...]:
        return tuple(f.model_copy(update={"source": new_ids.get(f.source or "", f.source)}) for f in facts)

    documents = tuple(new_ids.get(each, each) for each in decision.documents)
    facts = {name: there(getattr(decision, name)) for name in ("facts", "tombstones", "confirmed")}
    return decision.model_copy(update={"documents": documents, "candidate": None, **facts})


def migrated(decision: ReviewDecision, ontology: Ontology, types: Mapping[str, str]) -> ReviewDecision:
    """What a migration removes becomes a tombstone. `types` gives the stored entities' classes."""
    facts, barred = (migrate_facts(each, ontology, types) for each in (decision.facts, decision.tombstones))
    tombstones = [new or old for new, old in zip(barred, decision.tombstones, strict=True)]
    tombstones += (old for new, old in zip(facts, decision.facts, strict=True) if new is None)
    return decision.model_copy(update={"facts": tuple(filter(None, facts)), "tombstones": tuple(tombstones)})
