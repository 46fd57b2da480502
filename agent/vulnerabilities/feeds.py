"""feeds/*.json: replies of NVD's CVE API 2.0."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

from agent.documents.report import BadFile, IngestReport
from agent.domain.readers import EVERYONE, Readers
from agent.vulnerabilities.nvd import CVE_ID, Advisory, read_record
from graph_schema.validation import explain


def read_feed(path: str, text: str, previous: Sequence[Advisory], report: IngestReport) -> list[Advisory]:
    """A bad record keeps its version in `previous`, since a vulnerability that vanishes looks like one that is gone."""
    entries = _entries(text)
    if previous and not entries:
        raise BadFile("it holds no records; to drop its vulnerabilities, delete the file")
    earlier = {advisory.id: advisory for advisory in previous}
    read: dict[str, Advisory] = {}
    kept: dict[str, Advisory] = {}
    for number, entry in enumerate(entries, start=1):
        raw = entry.get("cve") if isinstance(entry, dict) else None
        try:
            if not isinstance(raw, dict):
                raise ValueError("it has no `cve` object")
            advisory = read_record(raw)
        except (ValueError, OverflowError) as error:
            reason = explain(error) if isinstance(error, ValueError) else "a date is out of range"
            if re.fullmatch(CVE_ID, name := str(raw.get("id")) if isinstance(raw, dict) else ""):
                kept |= {name: earlier[name]} if name in earlier else {}
                report.error(path, reason + " (its previous version stays)" * (name in earlier), name)
            else:
                kept |= earlier  # It could be any of them.
                report.error(path, reason + " (no earlier record is dropped)" * bool(earlier), f"record {number}")
            continue
        if advisory.id not in read or advisory.last_modified >= read[advisory.id].last_modified:
            read[advisory.id] = advisory
    return list((kept | read).values())


def without_superseded(records: Mapping[str, Advisory], readers: Callable[[str], Readers]) -> dict[str, Advisory]:
    """By document id. A record goes if all its readers see a newer one, so that not even search finds its old score."""
    by_cve: dict[str, list[str]] = defaultdict(list)
    for document in sorted(records, key=lambda each: (records[each].last_modified, each), reverse=True):
        newer = by_cve[records[document].id]
        if not any(readers(other) in (EVERYONE, readers(document)) for other in newer):
            newer.append(document)
    return {document: records[document] for documents in by_cve.values() for document in documents}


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
