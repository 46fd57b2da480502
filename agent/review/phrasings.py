"""A chat model's phrasings as proposals: one for each action or condition, with those that fit nothing else."""

from collections.abc import Iterator, Sequence

from agent.domain.assertions import EntityAssertion
from agent.domain.candidates import Candidate, stable_key
from agent.domain.phrasings import Phrasings
from agent.domain.vocabulary_changes import PHRASINGS
from agent.extraction.model.terms import CONFIDENCE
from agent.extraction.phrasing.gates import Rivals, serves
from agent.extraction.readership import Readership
from agent.grouping import grouped
from agent.language.words import words
from agent.stores.decisions import visible_decisions
from agent.stores.phrasings import TERMS_OF_RULES, phrasings_of_visible
from agent.stores.snapshot import Snapshot
from graph_schema.facts import Entity


def phrasing_candidates(snapshot: Snapshot) -> list[Candidate]:
    if not (stored := phrasings_of_visible(snapshot)):
        return []
    terms = [each for each in snapshot.entities_of_class(TERMS_OF_RULES) if each.flaw != "marker"]
    versions, decided = grouped((e.fact.key, e) for e in terms), {each.lesson for each in visible_decisions(snapshot)}
    documents = {*(d for each in stored for d in each.beside), *(e.fact.source for e in terms if e.fact.source)}
    readership = Readership(snapshot.readers_of_any(documents))
    served = ((s, [e for e in versions.get(s.key, ()) if serves(s, e.fact, readership)]) for s in stored)
    visible = [(each, own) for each, assertions in served for own in _audiences(assertions, snapshot)]
    if not (waiting := [(each, own[0]) for each, own in visible if decided.isdisjoint(_key(each, e) for e in own)]):
        return []
    proposed = grouped(
        (each.key, text) for each, _ in visible for text in (*each.translations.values(), *each.everyday)
    )
    rivals = Rivals([each.fact for each in terms], proposed)
    return list(filter(None, (_candidate(each, entity, rivals) for each, entity in waiting)))


def _audiences(versions: Sequence[EntityAssertion], snapshot: Snapshot) -> Iterator[list[Entity]]:
    """An entity's versions, by their readers. An approval reaches only one such group, or else everyone."""
    own = sorted(versions, key=lambda each: each.fact.source or "")
    public = list(filter(snapshot.is_for_everyone, own))
    yield from grouped((each.audience, each.fact) for each in public or own).values()


def _key(stored: Phrasings, entity: Entity) -> str:
    return stable_key(PHRASINGS, stored.digest, entity.source or "")


def _candidate(stored: Phrasings, entity: Entity, rivals: Rivals) -> Candidate | None:
    seen, new = {tuple(words(name)) for name in entity.names}, []
    for phrase in (*stored.translations.values(), *stored.everyday):
        if tuple(words(phrase)) not in seen and not rivals.claim(phrase, entity.key):
            seen.add(tuple(words(phrase)))
            new.append(phrase)
    if not new:
        return None
    # A label that people have chosen stays, and so does the name in its own language.
    own = {language for language, name in stored.translations.items() if words(name) in map(words, entity.names)}
    labels = {k: name for k, name in stored.translations.items() if name in new and k not in {*entity.labels, *own}}
    aliases = tuple(each for each in new if each not in labels.values())
    return Candidate(
        key=_key(stored, entity),
        kind="alias",
        source=entity.source or "",
        quote="",
        entity=entity.model_copy(update={"aliases": aliases, "labels": labels, "quote": None}),
        extractor=PHRASINGS,
        version=f"by {stored.model}",
        confidence=CONFIDENCE,
    )
