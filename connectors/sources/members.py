"""Who a source's users and groups are among the askers."""

from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from agent.documents.report import BadFile
from agent.domain.sources import Denied, Scan
from connectors.http import Item
from connectors.sources.client import Forbidden

_REQUESTS_AT_ONCE = 4
_Key = TypeVar("_Key")


def read_each(keys: Iterable[_Key], read: Callable[[_Key], Item], scan: Scan) -> dict[_Key, Item | BadFile]:
    """What was read for each key, or why not. Several requests run at once."""

    def attempt(key: _Key) -> Item | BadFile:
        scan.pulse()
        try:
            return read(key)
        except BadFile as error:
            return error

    distinct = list(dict.fromkeys(keys))
    with ThreadPoolExecutor(_REQUESTS_AT_ONCE) as pool:
        return dict(zip(distinct, pool.map(attempt, distinct), strict=True))


def resolve_members(scan: Scan, groups: Mapping[str, Iterable[str]], read: Callable[[str, str], set[str]]) -> None:
    """For each principal `KIND:ID` among the readers. `groups` is what sources.yaml adds, by id."""
    named = {each for entry in scan.entries.values() for needed in entry.readers or () for each in needed}
    named |= scan.in_use
    parts = {principal: principal.removeprefix(scan.principal("")).partition(":")[::2] for principal in sorted(named)}
    for principal, found in read_each(parts, lambda principal: read(*parts[principal]), scan).items():
        kind, key = parts[principal]
        # A group's owners go by the id of the whole group.
        is_group = kind not in ("user", "owners")
        stated = set(groups.get(key, ()) if is_group else ())
        # Taken as "no members", a lost right to ask would leave verdicts to do without their documents.
        has_lost_right = isinstance(found, Forbidden) and key not in groups
        if isinstance(found, Denied) and not has_lost_right:
            scan.members[principal] = stated
            if not stated:
                advice = "; its readers can be named under `groups` in sources.yaml" * is_group
                scan.report.warn(scan.source, f"it grants nothing, since {found}{advice}", f"{kind} {key}")
        elif isinstance(found, BadFile):
            scan.fail(found, f"{kind} {key}")
        else:
            scan.members[principal] = found | stated
