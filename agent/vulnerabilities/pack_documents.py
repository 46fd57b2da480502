"""Writes a feed's record, or the inventory, as a document together with the facts that it states."""

import textwrap
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from agent.documents.document import Composed
from agent.documents.listing import INVENTORY_FILE, file_of
from agent.documents.outline import Block, Outline
from agent.domain.written_facts import FactRecord
from agent.vulnerabilities.inventory import Use
from agent.vulnerabilities.nvd import Advisory
from agent.vulnerabilities.products import aliases
from graph_schema import vulnerabilities as pack
from graph_schema.version_ranges import ANY, NOT_APPLICABLE, Affected, read_versions

# A record can list thousands of products. They are there to be cited; the graph finds them, so they get no vectors.
_PRODUCTS = "Affected products"
_LINE_CHARACTERS = 600
_BOUNDS = {">=": "from", ">": "after", "<=": "up to", "<": "before"}


@dataclass
class DocumentWriter:
    source: str
    blocks: list[Block] = field(default_factory=list)
    facts: list[FactRecord] = field(default_factory=list)
    title: str = ""

    @property
    def document(self) -> Composed:
        return Composed(Outline(self.title, tuple(self.blocks)), "en", unsearched=_PRODUCTS)

    def text(self, text: str) -> str:
        self.blocks.append(Block("text", text, shown=text))
        return text

    def row(self, text: str) -> str:
        self.blocks.append(Block("row", text, shown=text))
        return text

    def entity(self, kind: str, key: str, name: str, quote: str, **more: object) -> None:
        self._add(True, {"key": key, "type": kind, "name": name, "quote": quote, **more})

    def relation(self, origin: str, kind: str, target: str, quote: str, **more: object) -> None:
        self._add(False, {"from": origin, "type": kind, "to": target, "quote": quote, **more})

    def _add(self, is_entity: bool, fields: dict[str, object]) -> None:
        fields["source"] = self.source
        self.facts.append(FactRecord(file_of(self.source), self.source, is_entity, fields, is_derived=True))


def state_advisory(source: str, advisory: Advisory) -> DocumentWriter:
    page, cve = DocumentWriter(source, title=advisory.id), advisory.id
    properties: dict[str, object] = {
        pack.STATUS: advisory.status,
        pack.PUBLISHED: advisory.published,
        pack.LAST_MODIFIED: advisory.last_modified,
    }
    rating = "No score"
    if score := advisory.score:
        values = (score.value, score.severity, score.cvss_version, score.scored_by)
        properties |= dict(zip(pack.SCORE_PROPERTIES, values, strict=True))
        rating = f"CVSS {score.cvss_version} score {score.value} ({score.severity})"
        rating += f" from {score.scored_by}" if score.scored_by else ""
    if advisory.description:
        page.blocks.append(Block("text", advisory.description))
    summary = page.text(_line(f"{rating}; published {advisory.published}; status {advisory.status or 'unknown'}"))
    page.entity(pack.VULNERABILITY, cve, cve, summary, **properties)
    for weakness in advisory.weaknesses:
        quote = page.text(f"Weakness {weakness}.")
        page.entity(pack.WEAKNESS, weakness, weakness, quote)
        page.relation(cve, pack.HAS_WEAKNESS, weakness, quote)
    if advisory.products:
        page.blocks.append(Block("heading", _PRODUCTS, level=2))
    for product, versions in advisory.products.items():
        quote = page.row(_line(f"Affects {product}: {'; '.join(map(_in_words, read_versions(versions)))}"))
        page.entity(pack.PRODUCT, product, product, quote, aliases=aliases(product))
        page.relation(cve, pack.AFFECTS, product, quote, **{pack.VERSIONS: versions})
    return page


def state_inventory(uses: Sequence[Use]) -> DocumentWriter:
    page = DocumentWriter(INVENTORY_FILE, title="Inventory")
    by_pair: dict[tuple[str, str], list[Use]] = defaultdict(list)
    for use in uses:
        by_pair[use.application, use.product].append(use)
    stated: set[tuple[str, ...]] = set()

    def is_new(*fact: str) -> bool:
        is_known = fact in stated
        stated.add(fact)
        return not is_known

    # A document states a relation once, so the rows of one application and product become one.
    for (name, product), rows in by_pair.items():
        application, criticality = f"app.{name}", rows[0].criticality
        teams = list(dict.fromkeys(row.team for row in rows if row.team))
        version = " | ".join(dict.fromkeys(row.version or ANY for row in rows))
        cells = {"application": name, "criticality": criticality, "team": ", ".join(teams), "product": product}
        cells["version"] = "" if version == ANY else version
        quote = page.row(_line("; ".join(f"{column}: {cell}" for column, cell in cells.items() if cell)))
        if is_new(pack.APPLICATION, name):
            page.entity(pack.APPLICATION, application, name, quote, **{pack.CRITICALITY: criticality})
        if is_new(pack.PRODUCT, product):
            page.entity(pack.PRODUCT, product, product, quote, aliases=aliases(product, is_in_use=True))
        page.relation(application, pack.USES, product, quote, **{pack.VERSION: cells["version"]})
        for team in teams:
            if is_new(pack.TEAM, team):
                page.entity(pack.TEAM, f"team.{team}", team, quote)
            if is_new(pack.OWNS, team, name):
                page.relation(f"team.{team}", pack.OWNS, application, quote)
    return page


def _line(text: str) -> str:
    return f"{text}." if len(text) < _LINE_CHARACTERS else textwrap.shorten(text, _LINE_CHARACTERS, placeholder=" …")


def _in_words(affected: Affected) -> str:
    parts = [f"{_BOUNDS[operator]} {version}" for operator, version in affected.bounds]
    parts = parts or ["no version given" if affected.version in (ANY, NOT_APPLICABLE) else affected.version]
    parts += [affected.update] * (affected.update not in (ANY, NOT_APPLICABLE))
    return " ".join(parts) + " (in some configurations)" * affected.is_conditional
