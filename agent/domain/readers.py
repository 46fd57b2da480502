"""Who may read something."""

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


def unhidden(readers: Readers) -> Readers:
    """Those who would read a document that is hidden as `UNCHECKED`."""
    return all_of(tuple(each for each in readers if each not in UNCHECKED))


def within(narrow: Readers, wide: Readers) -> bool:
    """Whether every reader of the one is a reader of the other, whoever belongs to which group."""
    return all("everyone" in needed or any(set(held) <= set(needed) for held in narrow) for needed in wide)
