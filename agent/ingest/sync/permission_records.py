"""Records what a scan changes about who may read what."""

import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from agent.stores.audit import chain
from agent.stores.audit.filing import Filing
from agent.stores.database import Connection

_CHANGES_IN_A_RECORD = 200

# Each gives a `name` and what it has.
_OF_A_SOURCE = {
    "document": """SELECT l.id AS name, a.readers AS has FROM ledger l JOIN audiences a ON a.id = l.readers
                   WHERE source = %(source)s""",
    "member": """SELECT member AS name, array_agg(principal ORDER BY principal) AS has FROM memberships
                 WHERE source = %(source)s GROUP BY member""",
}
_OF_PEOPLE = {
    "person": "SELECT email AS name, person - 'email' - 'name' - 'language' AS has FROM people",
    "group": "SELECT name, definition - 'name' - 'has_unknown_roles' AS has FROM groups",
}


@contextmanager
def recording_permissions(connection: Connection, source: str, with_people: bool) -> Iterator[None]:
    """Use within the scan's transaction. A source's first scan and a new document are no changes."""
    queries = _OF_A_SOURCE | (_OF_PEOPLE if with_people else {})
    before = _state(connection, queries, source)
    yield
    if not any(before.values()):
        return
    after = _state(connection, queries, source)
    changes = [
        {"kind": kind, "name": name, "before": then.get(name), "after": after[kind].get(name)}
        for kind, then in before.items()
        for name in sorted(then.keys() if kind == "document" else then.keys() | after[kind].keys())
        if then.get(name) != after[kind].get(name)
    ]
    for start in range(0, len(changes), _CHANGES_IN_A_RECORD):
        _record(connection, source, changes[start : start + _CHANGES_IN_A_RECORD])


def _state(connection: Connection, queries: Mapping[str, str], source: str) -> dict[str, dict[str, Any]]:
    return {
        kind: {row["name"]: row["has"] for row in connection.execute(text, {"source": source})}
        for kind, text in queries.items()
    }


def _record(connection: Connection, source: str, changes: list[dict[str, Any]]) -> None:
    more = f" and {len(changes) - 3} more" if len(changes) > 3 else ""
    # Ids and readers, and nothing that a document says: every auditor sees it.
    filing = Filing(documents=tuple(each["name"] for each in changes if each["kind"] == "document"))
    content = {
        "summary": f"{source}: {', '.join(each['name'] for each in changes[:3])}{more}",
        "source": source,
        "changes": changes,
        "filing": filing.model_dump(exclude_defaults=True),
    }
    chain.append(connection, secrets.token_hex(16), "permissions_changed", content)
