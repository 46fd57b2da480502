"""A record of NVD's CVE API 2.0, reduced to what Proviso keeps of it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Annotated, Literal

from pydantic import AfterValidator, AliasChoices, AliasPath, BaseModel, ConfigDict, Field, StringConstraints
from pydantic.alias_generators import to_camel

from agent.language.words import clean
from agent.vulnerabilities.products import cpe_fields
from graph_schema.version_ranges import ANY, NOT_APPLICABLE, Affected, write_versions
from graph_schema.vulnerabilities import REJECTED

CVE_ID = r"CVE-[0-9]{4}-[0-9]{4,19}"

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


class _Part(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel)


class _Words(_Part):
    lang: str = "en"
    value: _Text


class _Cvss(_Part):
    version: Literal["2.0", "3.0", "3.1", "4.0"]
    base_score: float = Field(ge=0, le=10, strict=True)


class _Metric(_Part):
    source: _Text = Field(min_length=1)
    type: Literal["Primary", "Secondary"]
    cvss_data: _Cvss
    # CVSS 2.0 has no severities, so there NVD puts its own beside the data.
    severity: Literal["NONE", "LOW", "MEDIUM", "HIGH", "CRITICAL"] = Field(
        validation_alias=AliasChoices(AliasPath("cvssData", "baseSeverity"), "baseSeverity")
    )


class _Metrics(_Part):
    cvss_metric_v40: list[_Metric] = []
    cvss_metric_v31: list[_Metric] = []
    cvss_metric_v30: list[_Metric] = []
    cvss_metric_v2: list[_Metric] = []


class _Weakness(_Part):
    description: list[_Words]


class _Match(_Part):
    vulnerable: bool
    criteria: str
    version_start_including: _Text | None = None
    version_start_excluding: _Text | None = None
    version_end_including: _Text | None = None
    version_end_excluding: _Text | None = None


class _Node(_Part):
    operator: Literal["AND", "OR"] = "OR"
    negate: bool = False
    cpe_match: list[_Match]


class _Configuration(_Part):
    operator: Literal["AND", "OR"] = "OR"
    negate: bool = False
    nodes: list[_Node]


class _Record(_Part):
    id: Annotated[str, StringConstraints(pattern=f"^{CVE_ID}$")]
    published: datetime
    last_modified: datetime
    vuln_status: _Text = ""
    descriptions: list[_Words] = Field(min_length=1)
    metrics: _Metrics = _Metrics()
    weaknesses: list[_Weakness] = []
    configurations: list[_Configuration] = []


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
    products: dict[str, list[Affected]] = defaultdict(list)
    for configuration in record.configurations:
        for key, affected in _affected(configuration):
            products[key].append(affected)
    advisory.score = _score(record.metrics)
    advisory.weaknesses = list(dict.fromkeys(filter(_CWE_ID.fullmatch, named)))
    advisory.products = {key: write_versions(products[key]) for key in sorted(products)}
    return advisory


def _score(metrics: _Metrics) -> CvssScore | None:
    def is_nvd_primary(metric: _Metric) -> bool:
        return (metric.source, metric.type) == (_NVD, "Primary")

    newest_first = metrics.cvss_metric_v40 + metrics.cvss_metric_v31 + metrics.cvss_metric_v30 + metrics.cvss_metric_v2
    if not newest_first:
        return None
    best = min(newest_first, key=lambda each: (not is_nvd_primary(each), each.type != "Primary", each.source != _NVD))
    return CvssScore(
        value=best.cvss_data.base_score,
        severity=best.severity,
        cvss_version=best.cvss_data.version,
        scored_by=None if is_nvd_primary(best) else best.source,
    )


def _affected(configuration: _Configuration) -> Iterator[tuple[str, Affected]]:
    for node in configuration.nodes:
        if node.negate or configuration.negate:
            continue  # It says what must be absent.
        needs_more = (configuration.operator == "AND" and len(configuration.nodes) > 1) or (
            node.operator == "AND" and len(node.cpe_match) > 1
        )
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
