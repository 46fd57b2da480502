"""A condition such as "within 48 hours of the delivery", and the "two hours ago" that is held against it."""

from collections.abc import Collection
from typing import NamedTuple

from agent.language.grammar import telling_words
from agent.language.notions import ConditionWords
from agent.language.quantities import Quantity, quantities
from agent.language.words import WORD, words
from agent.understanding.conditions.clauses import Clauses


class TimeLimit(NamedTuple):
    bound: Quantity
    # The words of what the time is counted from.
    event: str


def time_limit(name: str, action_words: Collection[str]) -> TimeLimit | None:
    """If the condition is nothing but a bound on the time since an event."""
    found, known = quantities(name), ConditionWords.load()
    if len(found) != 1 or found[0].dimension != "time" or not found[0].is_bound:
        return None
    bound, rest = found[0], WORD.findall(name[found[0].end :])
    if len(rest) < 2 or any(word not in action_words for word in telling_words(name[: bound.start])):
        return None
    joint, marker = words(rest[0])[0], " ".join(words(name[bound.start : bound.end]))
    # "At most 8 hours of driving" counts from no event.
    is_within = joint in known.leads["origin"] and known.notions["inside"].search(marker)
    return TimeLimit(bound, " ".join(rest[1:])) if is_within or known.notions["after"].fullmatch(joint) else None


def time_ago(text: Clauses) -> tuple[range, Quantity] | None:
    """The words of the question's one "two hours ago", unless it asks about another time than now."""
    times = [(span, each) for span, each in text.amounts.items() if each.dimension == "time"]
    if len(times) != 1 or text.planned:
        return None
    span, amount = times[0]
    ago = next((each for each in text.matches(text.known.ago) if span[-1] in each), None)
    others = [i for i in text.request if ago and i not in ago]
    is_dated = any(i in text.lately or i in text.long_ago or text.words[i].isdigit() for i in others)
    return (range(min(ago.start, span.start), ago.stop), amount) if ago and not is_dated else None
