"""Extracts, while a question waits, the documents that it found and that the backfill has not reached.

It works on the asker's own view and stores nothing. The chat model is left to the backfill.
"""

import logging
import threading
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
from cachetools import LRUCache

from agent.deadline import off_the_clock
from agent.documents.passages import Passage
from agent.domain.assertions import Assertion
from agent.domain.candidates import Candidate, Known
from agent.domain.readers import EVERYONE
from agent.extraction.pipeline import open_extraction
from agent.faults import Fault, Faults, describe
from agent.models.search_models import Models
from agent.models.vectors import Vectors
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
_pool = ThreadPoolExecutor(1, "on-the-spot")
_jobs: LRUCache[object, Future[Extracted]] = LRUCache(256)


def extract_on_demand(documents: Iterable[str], snapshot: Snapshot, lexicon: Lexicon, models: Models) -> Extracted:
    """If it takes too long it goes on, and the next question has the result. What failed is tried again by that."""
    settings = ReviewSettings.from_environment()
    if not (settings.extraction and settings.extraction_wait_seconds and (wanted := unreached(snapshot, documents))):
        return Extracted()
    key = (snapshot.published.stamp, snapshot.space.id, snapshot.audiences, *wanted)
    with _lock:
        if (job := _jobs.get(key)) is None:
            if sum(not each.done() for each in _jobs.values()) >= _MOST_WAITING:
                return _nothing_of(wanted, "too much is waiting")
            passages, known = snapshot.passages(wanted), _known(wanted, snapshot)
            job = _jobs[key] = _pool.submit(_extract, passages, known, snapshot.ontology, lexicon.vectors, models)
    try:
        with off_the_clock():
            found = job.result(settings.extraction_wait_seconds)
    except TimeoutError:
        return _nothing_of(wanted, "it takes too long")
    except Exception as error:  # An outage of a model too: the answer itself may not need that one.
        found = _nothing_of(wanted, describe(error))
    if found.unread:
        first = found.unread[0]
        _log.warning(
            "Extraction on the spot has %d failures, as in %s: %s", len(found.unread), first.document, first.cause
        )
        with _lock:
            _jobs.pop(key, None)
    tombstones = Tombstones(visible_decisions(snapshot) if found.candidates else ())
    return Extracted([each for each in found.candidates if not tombstones.bars(each)], found.unread)


def _nothing_of(documents: Sequence[str], cause: str) -> Extracted:
    return Extracted(unread=[Fault(cause, document) for document in documents])


def _known(documents: Sequence[str], snapshot: Snapshot) -> Known:
    classes = (desk.ROLE, desk.ACTION, desk.CONDITION, desk.INSURANCE_TYPE, desk.SYSTEM_STATE, *desk.RULE_CLASSES)
    relations = snapshot.relations_of_type((*desk.RULE_RELATIONS, desk.INHERITS, desk.BLOCKS)).values()
    assertions: list[Assertion] = [
        *snapshot.entities_of_class(classes),
        *sorted(relations, key=lambda each: each.fact.title),
    ]
    facts = [each.fact for each in assertions if each.flaw != "marker"]
    return Known(facts, dict.fromkeys([*documents, *(fact.source for fact in facts if fact.source)], EVERYONE))


def _extract(
    passages: Sequence[Passage], known: Known, ontology: Ontology, stored: Mapping[str, Vectors], models: Models
) -> Extracted:
    def embed(texts: Sequence[str]) -> Vectors:
        new = [text for text in dict.fromkeys(texts) if text not in stored]
        vectors = {**stored, **dict(zip(new, models.embed(new) if new else (), strict=True))}
        return np.array([vectors[text] for text in texts], np.float32).reshape(-1, models.space.dimensions)

    with open_extraction(ontology, models, with_chat_model=False, embed=embed) as extraction:
        faults = Faults()
        readings = [extraction.read(passage, faults) for passage in passages]
        return Extracted(extraction.link(readings, known, faults).candidates, faults.found)
