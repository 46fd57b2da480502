"""Ingest's way into the `vulnerabilities` pack: makes a document with facts of each feed record and the inventory."""

import textwrap
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import Literal, NamedTuple, Protocol, TypeVar

from pydantic import TypeAdapter
from rapidfuzz import fuzz, process

from agent.documents.document import Composed
from agent.documents.listing import FEEDS, INVENTORY_FILE, ONTOLOGY_FILE, Listing, file_of, record_id
from agent.documents.outline import Block, Outline
from agent.documents.report import IngestReport
from agent.domain.readers import EVERYONE, Readers
from agent.domain.written_facts import FactRecord
from agent.grouping import grouped
from agent.vulnerabilities import names as pack
from agent.vulnerabilities.inventory import Use, read_inventory
from agent.vulnerabilities.nvd import Advisory, read_feed
from agent.vulnerabilities.products import aliases
from agent.vulnerabilities.versions import ANY, NOT_APPLICABLE, Affected, read_versions
from graph_schema.ontology import Ontology

_ADVISORIES, _USES = TypeAdapter(list[Advisory]), TypeAdapter(list[Use])
_NEAR_SPELLING = 92
# A record can list thousands of products. They are there to be cited; the graph finds them, so they get no vectors.
_PRODUCTS = "Affected products"
_LINE_CHARACTERS = 600
_BOUNDS = {">=": "from", ">": "after", "<=": "up to", "<": "before"}

_T = TypeVar("_T")
_Reader = Callable[[str, list[_T]], list[_T]]


class FileKeeper(Protocol):
    """Reads a source's files, and falls back on what they last held."""

    def folder(self, prefix: str, suffixes: tuple[str, ...], read: Callable[[str], _T | None]) -> dict[str, _T]: ...
    def items(self, path: str, stored: TypeAdapter[list[_T]], read: _Reader[_T]) -> list[_T] | None: ...


class DocumentWriter:
    def __init__(self, source: str, title: str) -> None:
        self.source, self._title = source, title
        self.blocks: list[Block] = []
        self.facts: list[FactRecord] = []
        self._stated: set[tuple[str, ...]] = set()

    @property
    def document(self) -> Composed:
        return Composed(Outline(self._title, tuple(self.blocks)), "en", unsearched=_PRODUCTS)

    def line(self, kind: Literal["text", "row"], text: str) -> str:
        """Returns it as written, to be quoted."""
        is_short = len(text) < _LINE_CHARACTERS
        text = f"{text}." if is_short else textwrap.shorten(text, _LINE_CHARACTERS, placeholder=" …")
        self.blocks.append(Block(kind, text, shown=text))
        return text

    def entity(self, kind: str, key: str, name: str, quote: str, **more: object) -> None:
        self._once((kind, key), {"key": key, "type": kind, "name": name, "quote": quote, **more})

    def relation(self, origin: str, kind: str, target: str, quote: str, **more: object) -> None:
        self._once((origin, kind, target), {"from": origin, "type": kind, "to": target, "quote": quote, **more})

    def _once(self, identity: tuple[str, ...], fields: dict[str, object]) -> None:
        if identity not in self._stated:
            self._stated.add(identity)
            fields["source"] = self.source
            self.facts.append(FactRecord(file_of(self.source), self.source, "key" in fields, fields, is_derived=True))


class PackFiles(NamedTuple):
    # By document id.
    records: Mapping[str, Advisory]
    uses: Sequence[Use] = ()

    @property
    def documents(self) -> list[str]:
        return [*self.records, *([INVENTORY_FILE] if self.uses else [])]

    def pages(self, readers: Callable[[str], Readers], report: IngestReport) -> list[DocumentWriter]:
        records = _without_superseded(self.records, readers)
        pages = [_state_advisory(source, records[source]) for source in sorted(records)]
        if self.uses:
            _warn_of_near_products(self.uses, {key for each in records.values() for key in each.products}, report)
            pages.append(state_inventory(self.uses))
        return pages


def read_pack_files(listing: Listing, files: FileKeeper, ontology: Ontology | None, report: IngestReport) -> PackFiles:
    if ontology is None or not pack.is_used(ontology):
        if ontology and listing.under(FEEDS):
            report.warn(FEEDS, f"skipped; feeds are read only with `extends: {pack.PACK}` in {ONTOLOGY_FILE}")
        return PackFiles({})
    feeds = files.folder(FEEDS, (".json",), lambda p: files.items(p, _ADVISORIES, partial(read_feed, p, report=report)))
    records = {record_id(path, advisory.id): advisory for path, advisories in feeds.items() for advisory in advisories}
    if INVENTORY_FILE not in listing.files:
        return PackFiles(records)
    return PackFiles(records, files.items(INVENTORY_FILE, _USES, partial(read_inventory, report=report)) or ())


def _without_superseded(records: Mapping[str, Advisory], readers: Callable[[str], Readers]) -> dict[str, Advisory]:
    """By document id. A record goes if all its readers see a newer one, so that not even search finds its old score."""
    by_cve: dict[str, list[str]] = defaultdict(list)
    for document in sorted(records, key=lambda each: (records[each].last_modified, each), reverse=True):
        newer = by_cve[records[document].id]
        if not any(readers(other) in (EVERYONE, readers(document)) for other in newer):
            newer.append(document)
    return {document: records[document] for documents in by_cve.values() for document in documents}


def _warn_of_near_products(uses: Sequence[Use], affected: Collection[str], report: IngestReport) -> None:
    """A product without vulnerabilities is normal, but a mistyped one would hide them."""
    known = sorted(affected)
    by_name = {key.partition(":")[2]: key for key in known}
    for product in sorted({use.product for use in uses} - set(affected)):
        near = process.extractOne(product, known, scorer=fuzz.ratio, score_cutoff=_NEAR_SPELLING)
        if meant := near[0] if near else by_name.get(product.partition(":")[2]):
            report.warn(INVENTORY_FILE, f"no feed names this product (did you mean {meant}?)", product)


def _state_advisory(source: str, advisory: Advisory) -> DocumentWriter:
    page, cve = DocumentWriter(source, title=advisory.id), advisory.id
    properties: dict[str, object] = {
        pack.STATUS: advisory.status,
        pack.PUBLISHED: advisory.published,
        pack.LAST_MODIFIED: advisory.last_modified,
    }
    rating = "No score"
    if score := advisory.score:
        properties |= {pack.SCORE: score.value, pack.SEVERITY: score.severity}
        properties |= {pack.CVSS_VERSION: score.cvss_version, pack.SCORED_BY: score.scored_by}
        rating = f"CVSS {score.cvss_version} score {score.value} ({score.severity})"
        rating += f" from {score.scored_by}" if score.scored_by else ""
    if advisory.description:
        page.blocks.append(Block("text", advisory.description))
    summary = page.line("text", f"{rating}; published {advisory.published}; status {advisory.status or 'unknown'}")
    page.entity(pack.VULNERABILITY, cve, cve, summary, **properties)
    for weakness in advisory.weaknesses:
        quote = page.line("text", f"Weakness {weakness}")
        page.entity(pack.WEAKNESS, weakness, weakness, quote)
        page.relation(cve, pack.HAS_WEAKNESS, weakness, quote)
    if advisory.products:
        page.blocks.append(Block("heading", _PRODUCTS, level=2))
    for product, versions in advisory.products.items():
        quote = page.line("row", f"Affects {product}: {'; '.join(map(_in_words, read_versions(versions)))}")
        page.entity(pack.PRODUCT, product, product, quote, aliases=aliases(product))
        page.relation(cve, pack.AFFECTS, product, quote, **{pack.VERSIONS: versions})
    return page


def state_inventory(uses: Sequence[Use]) -> DocumentWriter:
    page = DocumentWriter(INVENTORY_FILE, title="Inventory")
    by_pair = grouped(((use.application, use.product), use) for use in uses)
    # A document states a relation once, so the rows of one application and product become one.
    for (name, product), rows in by_pair.items():
        application, criticality = f"app.{name}", rows[0].criticality
        teams = list(dict.fromkeys(row.team for row in rows if row.team))
        version = " | ".join(dict.fromkeys(row.version or ANY for row in rows))
        cells = {"application": name, "criticality": criticality, "team": ", ".join(teams), "product": product}
        cells["version"] = "" if version == ANY else version
        quote = page.line("row", "; ".join(f"{column}: {cell}" for column, cell in cells.items() if cell))
        page.entity(pack.APPLICATION, application, name, quote, **{pack.CRITICALITY: criticality})
        page.entity(pack.PRODUCT, product, product, quote, aliases=aliases(product, is_in_use=True))
        page.relation(application, pack.USES, product, quote, **{pack.VERSION: cells["version"]})
        for team in teams:
            page.entity(pack.TEAM, f"team.{team}", team, quote)
            page.relation(f"team.{team}", pack.OWNS, application, quote)
    return page


def _in_words(affected: Affected) -> str:
    parts = [f"{_BOUNDS[operator]} {version}" for operator, version in affected.bounds]
    parts = parts or ["no version given" if affected.version in (ANY, NOT_APPLICABLE) else affected.version]
    parts += [affected.update] * (affected.update not in (ANY, NOT_APPLICABLE))
    return " ".join(parts) + " (in some configurations)" * affected.is_conditional
