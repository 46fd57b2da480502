"""The names that askers have confirmed, as proposals. They are worked out from the turns, and erased with them."""

from collections.abc import Sequence

from agent.domain.assertions import EntityAssertion
from agent.domain.candidates import Candidate, stable_key
from agent.domain.vocabulary_changes import ASKERS
from agent.grouping import grouped
from agent.language.words import words
from agent.stores.decisions import visible_decisions
from agent.stores.lessons import StoredLesson, visible_lessons
from agent.stores.snapshot import Snapshot
from graph_schema.facts import Entity


def learned_candidates(snapshot: Snapshot) -> list[Candidate]:
    """One for each entity and phrase, those of the most askers first. Their source is empty if anyone may know it."""
    if not (lessons := visible_lessons(snapshot)):
        return []
    merged, decided = snapshot.holdings.merged, {each.lesson for each in visible_decisions(snapshot)}
    alike = grouped(((merged.get(each.key, each.key), " ".join(words(each.phrase))), each) for each in lessons)
    entities = grouped((each.fact.key, each) for each in snapshot.entities({key for key, _ in alike}))
    found = []
    for (key, phrase), own in alike.items():
        versions = [each for each in entities.get(key, ()) if each.flaw != "marker"]
        is_known = any(words(name) == phrase.split() for each in versions for name in each.fact.names)
        if versions and not is_known and (digest := stable_key(ASKERS, key, phrase)) not in decided:
            found.append(_candidate(digest, own, versions, snapshot))
    return sorted(found, key=lambda each: -each.confidence)


def _candidate(
    digest: str, lessons: Sequence[StoredLesson], versions: Sequence[EntityAssertion], snapshot: Snapshot
) -> Candidate:
    stated = versions[0].fact
    source = None if any(map(snapshot.is_for_everyone, versions)) else stated.source
    name, askers = lessons[0].phrase, len({each.asker for each in lessons})
    return Candidate(
        key=digest,
        kind="alias",
        source=source or "",
        quote="",
        entity=Entity(key=stated.key, type=stated.type, name=name, source=source, properties=stated.properties),
        extractor=ASKERS,
        version=f"({askers} confirmed it)",
        confidence=askers / (askers + 1),
    )
