"""feeds/*.json: replies of NVD's CVE API 2.0, each record reduced to what Proviso keeps of it."""

import json
import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from typing import Annotated, Literal

from pydantic import AfterValidator, AliasChoices, AliasPath, BaseModel, ConfigDict, Field, StringConstraints
from pydantic.alias_generators import to_camel

from agent.documents.report import BadFile, IngestReport
from agent.grouping import grouped
from agent.language.words import clean
from agent.vulnerabilities.names import REJECTED
from agent.vulnerabilities.products import cpe_fields
from agent.vulnerabilities.versions import ANY, NOT_APPLICABLE, Affected, write_versions
from graph_schema.validation import explain

_CVE_ID = r"CVE-[0-9]{4}-[0-9]{4,19}"
_NVD = "nvd@nist.gov"
_CWE_ID = re.compile(r"CWE-[0-9]{1,9}")
_REJECTION = ("** REJECT **", "Rejected reason:")

_Text = Annotated[str, AfterValidator(clean)]


class CvssScore(BaseModel):
    value: float
    severity: str
    cvss_version: str
    # None for NVD's primary score.
    scored_by: str | None


class Advisory(BaseModel):
    id: str
    description: str
    status: str
    published: str
    last_modified: str
    score: CvssScore | None = None
    weaknesses: list[str] = []
    # The affected versions, by product key.
    products: dict[str, str] = {}


class _NvdModel(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel)


class _Words(_NvdModel):
    lang: str = "en"
    value: _Text


class _Cvss(_NvdModel):
    version: Literal["2.0", "3.0", "3.1", "4.0"]
    base_score: float = Field(ge=0, le=10, strict=True)


class _Metric(_NvdModel):
    source: _Text = Field(min_length=1)
    type: Literal["Primary", "Secondary"]
    cvss_data: _Cvss
    # CVSS 2.0 has no severities, so there NVD puts its own beside the data.
    severity: Literal["NONE", "LOW", "MEDIUM", "HIGH", "CRITICAL"] = Field(
        validation_alias=AliasChoices(AliasPath("cvssData", "baseSeverity"), "baseSeverity")
    )


class _Metrics(_NvdModel):
    cvss_metric_v40: list[_Metric] = []
    cvss_metric_v31: list[_Metric] = []
    cvss_metric_v30: list[_Metric] = []
    cvss_metric_v2: list[_Metric] = []


class _Weakness(_NvdModel):
    description: list[_Words]


class _Match(_NvdModel):
    vulnerable: bool
    criteria: str
    version_start_including: _Text | None = None
    version_start_excluding: _Text | None = None
    version_end_including: _Text | None = None
    version_end_excluding: _Text | None = None


class _Node(_NvdModel):
    operator: Literal["AND", "OR"] = "OR"
    negate: bool = False
    cpe_match: list[_Match]


class _Configuration(_NvdModel):
    operator: Literal["AND", "OR"] = "OR"
    negate: bool = False
    nodes: list[_Node]


class _Record(_NvdModel):
    id: Annotated[str, StringConstraints(pattern=f"^{_CVE_ID}$")]
    published: datetime
    last_modified: datetime
    vuln_status: _Text = ""
    descriptions: list[_Words] = Field(min_length=1)
    metrics: _Metrics = _Metrics()
    weaknesses: list[_Weakness] = []
    configurations: list[_Configuration] = []


def read_feed(path: str, text: str, previous: Sequence[Advisory], report: IngestReport) -> list[Advisory]:
    """A bad record keeps its version in `previous`, since a vulnerability that vanishes looks like one that is gone."""
    entries = _entries(text)
    if previous and not entries:
        raise BadFile("it holds no records; to drop its vulnerabilities, delete the file")
    earlier, read, retained = {each.id: each for each in previous}, dict[str, Advisory](), dict[str, Advisory]()
    for number, entry in enumerate(entries, start=1):
        raw = entry.get("cve") if isinstance(entry, dict) else None
        try:
            if not isinstance(raw, dict):
                raise ValueError("it has no `cve` object")
            advisory = read_record(raw)
        except (ValueError, OverflowError) as error:
            reason = explain(error) if isinstance(error, ValueError) else "a date is out of range"
            if re.fullmatch(_CVE_ID, name := str(raw.get("id")) if isinstance(raw, dict) else ""):
                retained |= {name: earlier[name]} if name in earlier else {}
                report.error(path, reason + " (its previous version stays)" * (name in earlier), name)
            else:
                retained |= earlier  # It could be any of them.
                report.error(path, reason + " (no earlier record is dropped)" * bool(earlier), f"record {number}")
            continue
        if advisory.id not in read or advisory.last_modified >= read[advisory.id].last_modified:
            read[advisory.id] = advisory
    return list((retained | read).values())


def _entries(text: str) -> list[object]:
    if not text.strip():
        raise BadFile("it is empty; to drop its vulnerabilities, delete the file")
    try:
        reply = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise BadFile(f"not valid JSON, perhaps cut short: {error}") from None
    entries = reply.get("vulnerabilities") if isinstance(reply, dict) else None
    if not isinstance(entries, list):
        raise BadFile("it is not a reply of NVD's CVE API 2.0: it has no list `vulnerabilities`")
    return entries


def read_record(raw: object) -> Advisory:
    """Raises ValueError with the reason."""
    record = _Record.model_validate(raw)
    description = min(record.descriptions, key=lambda each: each.lang != "en").value
    is_rejected = record.vuln_status.casefold() == REJECTED.casefold() or description.startswith(_REJECTION)
    modified = record.last_modified.astimezone(UTC) if record.last_modified.tzinfo else record.last_modified
    advisory = Advisory(
        id=record.id,
        description=description,
        status=REJECTED if is_rejected else record.vuln_status,
        published=record.published.date().isoformat(),
        last_modified=modified.replace(tzinfo=None).isoformat(" ", "milliseconds"),
    )
    if is_rejected:
        return advisory  # What is left of its score and products no longer holds.
    named = (each.value for weakness in record.weaknesses for each in weakness.description)
    products = grouped(pair for configuration in record.configurations for pair in _affected(configuration))
    advisory.score = _score(record.metrics)
    advisory.weaknesses = list(dict.fromkeys(filter(_CWE_ID.fullmatch, named)))
    advisory.products = {key: write_versions(products[key]) for key in sorted(products)}
    return advisory


def _score(metrics: _Metrics) -> CvssScore | None:
    newest_first = metrics.cvss_metric_v40 + metrics.cvss_metric_v31 + metrics.cvss_metric_v30 + metrics.cvss_metric_v2
    if not newest_first:
        return None
    best = min(newest_first, key=lambda each: (each.type != "Primary", each.source != _NVD))
    data, scorer = best.cvss_data, None if (best.source, best.type) == (_NVD, "Primary") else best.source
    return CvssScore(value=data.base_score, severity=best.severity, cvss_version=data.version, scored_by=scorer)


def _affected(configuration: _Configuration) -> Iterator[tuple[str, Affected]]:
    needs_other_nodes = configuration.operator == "AND" and len(configuration.nodes) > 1
    # A negated one says what must be absent.
    for node in (node for node in configuration.nodes if not (node.negate or configuration.negate)):
        needs_more = needs_other_nodes or (node.operator == "AND" and len(node.cpe_match) > 1)
        for match in (match for match in node.cpe_match if match.vulnerable):
            vendor, product, version, update, *variants = cpe_fields(match.criteria)
            limits = {
                ">=": match.version_start_including,
                ">": match.version_start_excluding,
                "<=": match.version_end_including,
                "<": match.version_end_excluding,
            }
            bounds = tuple((operator, limit.replace("\\", "")) for operator, limit in limits.items() if limit)
            variants += [update] if bounds else []
            is_conditional = needs_more or not set(variants) <= {ANY, NOT_APPLICABLE}
            yield f"{vendor}:{product}", Affected(version, update, bounds, is_conditional)
