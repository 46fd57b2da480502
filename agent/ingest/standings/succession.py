"""Which documents are meant where one says that it replaces another.

Each pair is judged by itself, so that a document which the asker cannot read changes nothing for the others.
"""

import posixpath
from collections.abc import Callable, Iterable, Iterator, Mapping

from agent.documents.editions.names import EditionName, folder_stem
from agent.documents.editions.standing_words import Period
from agent.stores.standings import Edition


def claimed_successions(
    claiming: Iterable[Edition], editions: Mapping[str, Edition], of_family: Callable[[str], Iterable[Edition]]
) -> Iterator[tuple[Edition, Edition]]:
    """Each successor with a document that it replaces. Whoever writes in one source cannot end another's."""
    for new in claiming:
        named = [editions[key] for path in new.claims.replaces_files for key in _paths(new, path) if key in editions]
        for name in new.claims.replaces:
            family = new.family if _is_own_name(name, new) else " ".join(name.stem)
            named += (old for old in (of_family(family) if family else ()) if _is_meant(name, new, old))
        yield from ((new, old) for old in named if old is not new and _source(old) == _source(new))


def _source(edition: Edition) -> str:
    return edition.id.partition("/")[0]


def _paths(new: Edition, written: str) -> set[str]:
    return {written, posixpath.normpath(posixpath.join(posixpath.dirname(new.id), written))}


def _is_own_name(name: EditionName, new: Edition) -> bool:
    """As "version 1" is, or "the policy of 2019" in a travel policy."""
    return all(any(own.endswith(word) for own in new.family.split()) for word in name.stem)


def _is_meant(name: EditionName, new: Edition, old: Edition) -> bool:
    is_older = _is_older(old, new)
    if is_older is False or (name.version and old.version and name.version != old.version):
        return False
    if name.periods and _has_period(old, name.periods[0]) is False:
        return False
    if new.family != old.family:
        return True
    # Two sites may each have their "Holidays", in version 1 and in version 2.
    is_titled = bool(name.stem and name.periods) and name.periods == old.names[0].periods
    is_same_file = _file_stem(old) == _file_stem(new)
    is_borne_out = (name.version and old.version) or (name.periods and _has_period(old, name.periods[0]))
    is_beside = folder_stem(old.id) == folder_stem(new.id) and (is_same_file or _is_named_by_title(old, new))
    return is_titled or (is_beside and bool(is_older or is_borne_out or not old.claims.replaces))


def _file_stem(edition: Edition) -> list[str]:
    return [word for word in edition.names[1].stem if not word.isdigit()]


def _is_named_by_title(*editions: Edition) -> bool:
    """Whether their files' names say no more than their titles do."""
    return all(word in each.family for each in editions for word in _file_stem(each))


def _is_older(old: Edition, new: Edition) -> bool | None:
    """By the surest thing that both state. None if nothing tells."""
    if old.version and new.version and old.version != new.version and old.family == new.family:
        return old.version < new.version
    old_day, new_day = (each.claims.valid_from or each.named_day for each in (old, new))
    return old_day < new_day if old_day and new_day and old_day != new_day else None


def _has_period(edition: Edition, period: Period) -> bool | None:
    """None if it bears no date. When its file was last changed can only speak for it."""
    stated = list(filter(None, (edition.claims.valid_from, edition.named_day)))
    if any(day.year == period.first.year for day in filter(None, (*stated, edition.day))):
        return True
    return False if stated else None
