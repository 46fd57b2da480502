"""Puts the folder's records into batches, so that those of an unchanged file need neither be parsed nor checked."""

from collections.abc import Callable, Mapping
from functools import cache, partial

from agent.documents.report import IngestReport
from agent.domain.sources import BatchSummary, FactBatch
from agent.domain.written_facts import FactRecord
from agent.ingest.facts.fact_files import read_facts, with_new_names
from agent.ingest.profile_files import profile_units
from agent.settings import own_version
from agent.stores.embeddings import text_digest
from graph_schema.ontology import Ontology

# Raise this when the reading or the check of facts changes, so that the stored ones are read and checked again.
_CHECK_VERSION = 1


def basis_of(ontology: Ontology | None) -> str:
    """A digest of all that bears on every fact."""
    return text_digest(
        f"{own_version()} {_CHECK_VERSION} {ontology and ontology.with_current_pack().model_dump_json()}"
    )


class Batches:
    def __init__(self, stored: Mapping[str, BatchSummary], ontology: Ontology | None) -> None:
        self._stored, self._ontology, self._basis = stored, ontology, basis_of(ontology)

    def of_file(self, path: str, text: str) -> FactBatch:
        """Raises BadFile."""
        return self._batch(path, text, cache(partial(read_facts, path, text)))

    def of_records(self, name: str, records: list[FactRecord]) -> FactBatch:
        return self._batch(name, ascii(records), lambda: records)

    def _batch(self, name: str, content: str, read: Callable[[], list[FactRecord]]) -> FactBatch:
        digest = f"{self._basis} {text_digest(content)}"
        if (summary := self._stored.get(name)) is None or summary.digest != digest:
            entities = with_new_names([each for each in read() if each.is_entity], self._ontology, IngestReport())
            sources = sorted({each.source for each in read() if each.source})
            summary = BatchSummary(digest, sources, profile_units(entities))
        return FactBatch(name, summary, read)
