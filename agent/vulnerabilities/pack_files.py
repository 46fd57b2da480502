"""The files of the `vulnerabilities` pack, read into documents and facts."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from pydantic import TypeAdapter
from rapidfuzz import fuzz, process

from agent.documents.listing import FEEDS, INVENTORY_FILE, ONTOLOGY_FILE, Listing, record_id
from agent.documents.report import IngestReport
from agent.domain.readers import Readers
from agent.ingest.control_files import ControlFiles
from agent.vulnerabilities.feeds import read_feed, without_superseded
from agent.vulnerabilities.inventory import Use, read_inventory
from agent.vulnerabilities.nvd import Advisory
from agent.vulnerabilities.pack_documents import DocumentWriter, state_advisory, state_inventory
from graph_schema import vulnerabilities as pack
from graph_schema.ontology import Ontology

_ADVISORIES, _USES = TypeAdapter(list[Advisory]), TypeAdapter(list[Use])
_NEAR_SPELLING = 92


@dataclass(frozen=True)
class PackFiles:
    # By document id.
    records: Mapping[str, Advisory] = field(default_factory=dict)
    uses: Sequence[Use] = ()

    @property
    def documents(self) -> list[str]:
        return [*self.records, *([INVENTORY_FILE] if self.uses else [])]

    def pages(self, readers: Callable[[str], Readers], report: IngestReport) -> list[DocumentWriter]:
        records = without_superseded(self.records, readers)
        pages = [state_advisory(source, records[source]) for source in sorted(records)]
        if self.uses:
            _warn_of_near_products(self.uses, {key for each in records.values() for key in each.products}, report)
            pages.append(state_inventory(self.uses))
        return pages


def read_pack_files(
    listing: Listing, files: ControlFiles, ontology: Ontology | None, report: IngestReport
) -> PackFiles:
    if ontology is None or not pack.is_used(ontology):
        if ontology and listing.under(FEEDS):
            report.warn(FEEDS, f"skipped; feeds are read only with `extends: {pack.PACK}` in {ONTOLOGY_FILE}")
        return PackFiles()
    records = _read_feeds(files, report)
    if INVENTORY_FILE not in listing.files:
        return PackFiles(records)
    return PackFiles(records, files.items(INVENTORY_FILE, _USES, partial(read_inventory, report=report)) or ())


def _read_feeds(files: ControlFiles, report: IngestReport) -> dict[str, Advisory]:
    def read(path: str) -> list[Advisory] | None:
        return files.items(path, _ADVISORIES, partial(read_feed, path, report=report))

    feeds = files.folder(FEEDS, (".json",), read)
    return {record_id(path, advisory.id): advisory for path, advisories in feeds.items() for advisory in advisories}


def _warn_of_near_products(uses: Sequence[Use], affected: Collection[str], report: IngestReport) -> None:
    """A product without vulnerabilities is normal, but a mistyped one would hide them."""
    known = sorted(affected)
    by_name = {key.partition(":")[2]: key for key in known}
    for product in sorted({use.product for use in uses} - set(affected)):
        near = process.extractOne(product, known, scorer=fuzz.ratio, score_cutoff=_NEAR_SPELLING)
        if meant := near[0] if near else by_name.get(product.partition(":")[2]):
            report.warn(INVENTORY_FILE, f"no feed names this product (did you mean {meant}?)", product)
