"""Extracts, while a question waits, the documents that it found and that the backfill has not reached.

It works on the asker's own view and stores nothing. The chat model is left to the backfill.
"""

import logging
import threading
from collections.abc import Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass

from cachetools import LRUCache

from agent.deadline import off_the_clock
from agent.documents.passages import Passage
from agent.domain.assertions import Assertion, order
from agent.domain.candidates import Candidate, Known
from agent.domain.readers import EVERYONE
from agent.extraction.linking.meanings import Meanings
from agent.extraction.pipeline import Extraction
from agent.faults import Fault, Faults, describe
from agent.models.search_models import Models
from agent.review.backfill import ReviewSettings
from agent.review.tombstones import Tombstones
from agent.stores.decisions import visible_decisions
from agent.stores.readings import unreached
from agent.stores.snapshot import Snapshot
from agent.understanding.lexicon import Lexicon
from graph_schema import service_desk as desk
from graph_schema.ontology import Ontology

# More would be work for questions that have long been answered.
_MOST_WAITING = 4


@dataclass(frozen=True)
class Extracted:
    candidates: Sequence[Candidate] = ()
    # What failed or took too long, and may hold further candidates.
    unread: Sequence[Fault] = ()


_log = logging.getLogger(__name__)
_lock = threading.Lock()
_pool = ThreadPoolExecutor(1, "extraction")
_jobs: LRUCache[object, Future[Extracted]] = LRUCache(256)


def extract_on_demand(documents: Iterable[str], snapshot: Snapshot, lexicon: Lexicon, models: Models) -> Extracted:
    """If it takes too long it goes on, and the next question has the result. That also tries again what failed."""
    settings = ReviewSettings.from_environment()
    if not (settings.extraction and settings.extraction_wait_seconds and (wanted := unreached(snapshot, documents))):
        return Extracted()
    key = (snapshot.published.stamp, snapshot.space.id, snapshot.audiences, *wanted)
    with _lock:
        if (job := _jobs.get(key)) is None:
            if sum(not each.done() for each in _jobs.values()) >= _MOST_WAITING:
                return _nothing_of(wanted, "too much is waiting")
            known, meanings = _known(wanted, snapshot), Meanings(models, lexicon.vectors)
            job = _jobs[key] = _pool.submit(_extract, snapshot.passages(wanted), known, snapshot.ontology, meanings)
    try:
        with off_the_clock():
            found = job.result(settings.extraction_wait_seconds)
    except TimeoutError:
        return _nothing_of(wanted, "it takes too long")
    except Exception as error:  # An outage of a model too: the answer itself may not need that one.
        found = _nothing_of(wanted, describe(error))
    if found.unread:
        first, count = found.unread[0], len(found.unread)
        _log.warning("Extraction on the spot has %d failures, as in %s: %s", count, first.document, first.cause)
        with _lock:
            _jobs.pop(key, None)
    tombstones = Tombstones(visible_decisions(snapshot) if found.candidates else ())
    return Extracted([each for each in found.candidates if not tombstones.bars(each)], found.unread)


def _nothing_of(documents: Sequence[str], cause: str) -> Extracted:
    return Extracted(unread=[Fault(cause, document) for document in documents])


def _known(documents: Sequence[str], snapshot: Snapshot) -> Known:
    classes = (desk.ROLE, desk.ACTION, desk.CONDITION, desk.SYSTEM_STATE, *desk.SCOPE_CLASSES, *desk.RULE_CLASSES)
    relations = snapshot.relations_of_type((*desk.RULE_RELATIONS, desk.INHERITS, desk.BLOCKS, desk.PART_OF)).values()
    assertions: list[Assertion] = [*snapshot.entities_of_class(classes), *sorted(relations, key=order)]
    facts = [each.fact for each in assertions if each.flaw != "marker"]
    return Known(facts, dict.fromkeys([*documents, *(fact.source for fact in facts if fact.source)], EVERYONE))


def _extract(passages: Sequence[Passage], known: Known, ontology: Ontology, meanings: Meanings) -> Extracted:
    proposals = Extraction(ontology, meanings).extract(passages, known, faults := Faults())
    return Extracted(proposals.candidates, faults.found)
