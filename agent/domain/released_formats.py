"""Reads what release 0.1.0 has stored in conversations and audit records, when insurance was the only dimension."""

from typing import Any


def with_scopes(stored: Any) -> Any:
    """For an inquiry, a topic or an offer."""
    if not isinstance(stored, dict):
        return stored
    if stored.get("kind") == "insurance":
        return stored | {"kind": "scope"}
    said = stored.get("insurance")
    said = said if isinstance(said, dict) else {"type": said, "not_types": stored.get("not_types")}
    scopes = dict.fromkeys(said.get("not_types") or (), False) | ({said["type"]: True} if said.get("type") else {})
    return stored | {"scopes": scopes} if scopes else stored
