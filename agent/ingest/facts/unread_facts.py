"""What can be made out of a facts file that is broken, misnamed or misplaced. It gives markers, never facts."""

import re
from contextlib import suppress
from dataclasses import replace

from agent.documents.listing import document_id
from agent.documents.report import BadFile
from agent.documents.yaml_files import read_yaml
from agent.domain.written_facts import FactRecord
from agent.ingest.facts.fact_files import read_facts
from graph_schema import service_desk as desk
from graph_schema.facts import MAX_NAME_LENGTH

_FRAME = re.compile(r"(?m)^(?:[ \t]*#.*|---|[ \t]*(?:entities|relations)[ \t]*:?)[ \t\r]*$")
_OPENING = re.compile(r"""\A(?:[ \t\r]*(?:#.*|---)?\n)*+\W*(?:entities|relations)["']?[ \t]*:\s*(?:[-\[#&]|\w+:|\Z)""")
_ENTRY = re.compile(r"(?m)^[ \t]*-[ \t]*(?=\{|[\w-]+:)")
_FIELD = re.compile(r"""(?<![\w.-])(key|type|from|to|source|effect):[ \t]*["']?([^,{}"'\r\n]*)""")
_OF_FACTS = re.compile(r"""(?im)\b(?:entities|relations|key|effect)["']?[ \t]*:|[,;\t]forbid\b""")
_RELATION = re.compile("|".join((*desk.RULE_RELATIONS, desk.INHERITS, desk.BLOCKS)))
_NAMES_OF_NOTES = ("readme", "notes", "notizen", "todo")
_NEEDED = {True: {"key", "type"}, False: {"from", "type", "to"}}


def make_out(path: str, text: str) -> list[FactRecord] | None:
    """None unless all of the text is accounted for, since the rest could restrict anything."""
    records = _read_by_any_name(text) or _entries(text)
    return [replace(each, file=path, fault=None, stands_in=True) for each in records] if records else None


def unknown(path: str) -> FactRecord:
    """For a file of which nothing can be made out: an exception that may act anywhere."""
    return FactRecord(path, "", True, {"key": path[-MAX_NAME_LENGTH:], "type": desk.EXCEPTION}, stands_in=True)


def looks_like_facts(path: str, text: str) -> bool:
    """As a whole. A README may well show some."""
    # A spreadsheet may have title rows above its header.
    table = text if ".csv" in path.lower() else text.partition("\n")[0]
    return bool(_OPENING.match(text) or _read_as(table, "entities.csv", "relations.csv") is not None)


def may_restrict(text: str) -> bool:
    """For a file outside facts/, where other programs have lists of `entities` too."""
    return "forbid" in text or bool(_RELATION.search(text))


def is_notes(path: str, text: str) -> bool:
    """For a file with the suffix of a facts file: whether it is plainly about something else."""
    name = path.rpartition("/")[2].lower()
    if (
        name.startswith(("entities", "relations"))
        or _OF_FACTS.search(text)
        or _RELATION.search(text)
        or looks_like_facts(path, text)
    ):
        return False
    if name.startswith(_NAMES_OF_NOTES):
        return True
    with suppress(BadFile):
        return bool(text.strip()) and (".csv" in name or isinstance(read_yaml(text), dict))
    return False


def _read_by_any_name(text: str) -> list[FactRecord] | None:
    return _read_as(text, "facts.yaml", "entities.csv", "relations.csv")


def _read_as(text: str, *names: str) -> list[FactRecord] | None:
    for name in names:
        with suppress(BadFile):
            return read_facts(name, text)
    return None


def _entries(text: str) -> list[FactRecord] | None:
    before, *entries = _ENTRY.split(_FRAME.sub("", text))
    records = []
    for number, entry in enumerate(entries, start=1):
        found = [(name, value.partition(" #")[0].strip()) for name, value in _FIELD.findall(entry)]
        fields: dict[str, object] = {name: document_id(value) for name, value in found if value}
        is_whole = len(fields) == len(found) and entry.count("{") == entry.count("}")
        is_alone = set(_RELATION.findall(entry)) <= {fields.get("type")}
        if not (is_whole and is_alone and _NEEDED["key" in fields] <= fields.keys()):
            return None
        records.append(FactRecord("", f"entry {number}", "key" in fields, fields))
    return None if before.strip() else records
