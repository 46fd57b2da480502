"""The flow's way into the `vulnerabilities` pack, and the pack's wording: exposure, scores and rejections."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from agent.domain.assertions import RelationAssertion
from agent.drafting.draft import Draft, Writer
from agent.drafting.pattern_text import PatternText
from agent.drafting.wording import inert
from agent.retrieval.matches import Matches
from agent.retrieval.matching import Matcher
from agent.retrieval.traversal import Traversal
from agent.understanding.lexicon import Lexicon
from agent.vulnerabilities import names as pack
from agent.vulnerabilities.exposure import ExposureMatcher, exposures, is_rejected, is_superseded
from agent.vulnerabilities.versions import PRODUCT_LEVEL, VersionMatch
from graph_schema.facts import Entity, Relation
from graph_schema.plans import Pattern

_ROWS_SHOWN = {"exposure_affected": 20, "exposure_product_level": 10}
# Chat has no tables and no fixed-width font, so cells are set apart rather than aligned.
_BETWEEN_CELLS = " · "
_NO_VALUE = "–"


def run_pattern(pattern: Pattern, traversal: Traversal, lexicon: Lexicon) -> Matches:
    return (ExposureMatcher if pack.is_used(lexicon.ontology) else Matcher)(pattern, traversal, lexicon).run()


def pattern_text(writer: Writer, pattern: Pattern) -> PatternText:
    return (ExposureText if pack.is_used(writer.lexicon.ontology) else PatternText)(writer, pattern)


def current_facts(relations: Iterable[RelationAssertion], lexicon: Lexicon) -> list[Relation]:
    facts = (each.fact for each in relations if not each.flaw)
    return [fact for fact in facts if not (pack.is_used(lexicon.ontology) and is_superseded(fact, lexicon))]


class _TableRow(NamedTuple):
    affects: Relation
    uses: Relation
    match: VersionMatch
    # The statement that gives the application's criticality, if there is one, and what it gives.
    rated: Entity | None
    criticality: str


class ExposureText(PatternText):
    def answer(self, found: Matches) -> Draft:
        """Rejections come first, and the tables of applications take the place of the chains."""
        writer = self._writer
        rejected = (each for each in found.notes if isinstance(each, Entity) and is_rejected(each))
        lines = [self._say("cve_rejected", name=writer.name(each.key), tag=writer.cite(each)) for each in rejected]
        tables = self.tables(found)
        return writer.finish([*lines, *(self._lines(found, tables) if found.grounds else tables)])

    def tables(self, found: Matches) -> list[str]:
        """The affected applications, then the product-level matches. Empty if no path joins the two."""
        rows: dict[tuple[str, str, str], _TableRow] = {}
        ratings = {each.key: each for each in reversed(found.notes) if isinstance(each, Entity)}
        for affects, uses, matches in exposures([*found.paths, *found.possible]):
            rated = ratings.get(uses.origin)
            criticality = str(rated.properties[pack.CRITICALITY]) if rated else ""
            for match in matches:
                row = _TableRow(affects, uses, match, rated, criticality)
                rows.setdefault((uses.title, affects.origin, match.pinned), row)
        ordered = [rows[key] for key in sorted(rows, key=lambda key: (_urgency(rows[key].criticality), key))]
        owners = [each for each in found.notes if isinstance(each, Relation) and each.type == pack.OWNS]
        sure_rows = [row for row in ordered if row.match.precision != PRODUCT_LEVEL]
        vague_rows = [row for row in ordered if row.match.precision == PRODUCT_LEVEL]
        sure = self._table("exposure_affected", sure_rows, owners)
        vague = self._table("exposure_product_level", vague_rows, owners)
        return [*sure, "", *vague] if sure and vague else sure or vague

    def value_line(self, fact: Entity, name: str) -> str:
        if name not in pack.SCORE_PROPERTIES:
            return super().value_line(fact, name)
        say, values = self._say, fact.properties
        cited = {"name": self._writer.name(fact.key), "tag": self._writer.cite(fact)}
        if pack.SCORE not in values:
            return say("score_none", **cited)
        details = []
        if severity := values.get(pack.SEVERITY):
            details.append(say("score_severity", severity=say(f"severity_{str(severity).lower()}")))
        if version := values.get(pack.CVSS_VERSION):
            details.append(say("score_version", version=inert(str(version))))
        score = f"{values[pack.SCORE]} ({', '.join(details)})" if details else values[pack.SCORE]
        scorer = values.get(pack.SCORED_BY)
        return say("score_not_primary" if scorer else "score_is", score=score, scorer=inert(str(scorer)), **cited)

    def _table(self, heading: str, rows: Sequence[_TableRow], owners: Sequence[Relation]) -> list[str]:
        if not rows:
            return []
        writer, say, limit = self._writer, self._say, _ROWS_SHOWN[heading]
        has_several = len({row.affects.origin for row in rows}) > 1
        name = say("exposure_several") if has_several else writer.name(rows[0].affects.origin)
        columns = ["application", "criticality", "team", "version", "precision", *["cve"] * has_several]
        lines = [say(heading, name=name), _BETWEEN_CELLS.join(say(f"column_{each}") for each in columns)]
        for affects, uses, match, rated, criticality in rows[:limit]:
            teams = {each.origin: each for each in reversed(owners) if each.target == uses.origin}
            precision = say(f"precision_{match.precision}")
            pinned = inert(match.pinned) if any(map(str.isalnum, match.pinned)) else say("version_unknown")
            cells = [
                writer.name(uses.origin),
                inert(criticality),
                ", ".join(map(writer.name, sorted(teams))),
                f"{writer.name(uses.target)} {pinned}",
                say("precision_conditional", precision=precision) if match.is_conditional else precision,
                *[writer.name(affects.origin)] * has_several,
            ]
            tags = writer.cite(affects, uses, *filter(None, [rated]), *(teams[team] for team in sorted(teams)))
            lines.append(f"• {_BETWEEN_CELLS.join(cell or _NO_VALUE for cell in cells)} {tags}")
        return [*lines, writer.more(len(rows) - limit)] if len(rows) > limit else lines


def _urgency(criticality: str) -> tuple[bool, str]:
    """Tier 2 before tier 10, and none last."""
    return not criticality, re.sub(r"\d+", lambda number: number[0].zfill(9), criticality.casefold())
