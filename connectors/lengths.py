"""How outside services count a text against their limits, and how a message is divided to keep within them."""

from collections.abc import Callable, Iterable
from typing import TypeVar

_Part = TypeVar("_Part")


def utf16_length(text: str) -> int:
    """As Teams, Jira and ServiceNow count. Slack does not say how it counts an emoji, and this is the larger count."""
    return len(text.encode("utf-16-le", errors="replace")) // 2


def packed(sections: Iterable[list[_Part]], fits: Callable[[list[_Part]], bool]) -> list[list[_Part]]:
    """The sections in order, joined into as few posts as fit. No section is divided."""
    posts: list[list[_Part]] = []
    for section in filter(None, sections):
        if posts and fits(posts[-1] + section):
            posts[-1] += section
        else:
            posts.append(section)
    return posts
