"""Who may read something."""

from collections.abc import Iterable, Mapping, Sequence

# A reader must hold one principal from each of the sets.
Readers = tuple[tuple[str, ...], ...]
EVERYONE: Readers = (("everyone",),)
NOBODY: Readers = ((),)
# Every asker holds this with a source's name after it, while that source's permissions are recent enough.
CHECKED = "checked:"
# Nobody holds the bare prefix. Unlike NOBODY, it can be added to readers and leaves them known.
UNCHECKED: Readers = ((CHECKED,),)


def all_of(*demands: Readers) -> Readers:
    """Those who satisfy each, in one spelling: without the sets that another implies."""
    sets = {frozenset(each) for readers in demands for each in readers if "everyone" not in each}
    return tuple(sorted(tuple(sorted(each)) for each in sets if not any(other < each for other in sets))) or EVERYONE


def without_checks(readers: Iterable[Sequence[str]]) -> Readers:
    """Without the demand that a source's permissions be recent."""
    return tuple(tuple(each) for each in readers if not (each and each[0].startswith(CHECKED)))


def as_members(readers: Iterable[Sequence[str]], members: Mapping[str, Sequence[str]]) -> Readers:
    """In the terms of people.csv: a source's users and groups are replaced by those who count as them."""
    return tuple(tuple(member for name in needed for member in members.get(name, [name])) for needed in readers)


def within(narrow: Readers, wide: Readers) -> bool:
    """Whether every reader of the one is a reader of the other, whoever belongs to which group."""
    return all("everyone" in needed or any(set(held) <= set(needed) for held in narrow) for needed in wide)
