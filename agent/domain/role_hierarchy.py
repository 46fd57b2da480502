"""Which roles a role inherits from."""

from collections.abc import Iterable, Mapping, Set

Parents = Mapping[str, Set[str]]


def ancestry(roles: Iterable[str], parents: Parents) -> list[set[str]]:
    """The roles, then their ancestors by shortest distance."""
    seen = set(roles)
    levels = [set(seen)]
    while above := {parent for child in levels[-1] for parent in parents.get(child, ())} - seen:
        levels.append(above)
        seen |= above
    return levels


def lineage(roles: Iterable[str], parents: Parents) -> set[str]:
    """The roles with all their ancestors."""
    return set[str]().union(*ancestry(roles, parents))
