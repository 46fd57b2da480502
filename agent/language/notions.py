"""Parts a text into units of meaning, so that "signed off by my boss" and "Freigabe der Vorgesetzten" have the same."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from agent.language.grammar import any_language, telling_words
from agent.language.lists import Phrases, WordLists, Words
from agent.language.spans import find_words
from agent.language.words import WORD, fold, words

# Say how a matter stands. They are never left out of a condition that is taken to be met.
Status = Literal[
    "approval", "refusal", "signed", "checked", "shown", "ordered", "completed", "failed", "valid", "invalid",
    "presence", "absence", "supervision", "company", "alone",
]  # fmt: skip
Person = Literal[
    "superior", "head", "personnel", "computing", "finance", "colleague", "second_person", "family", "relative",
    "customer", "guest", "supplier", "employer",
]  # fmt: skip
Other = Literal[
    "ongoing", "licence", "driving", "course", "written", "site", "own", "same", "same_day", "sole", "several",
    "twice", "abroad", "adult", "minor", "inside", "outside", "positive", "negative", "before", "after",
    "oral", "issued",
]  # fmt: skip
Notion = Literal[Status, Person, Other]
# What the preposition before a word makes of it.
Lead = Literal["origin", "aim", "place"]

_SHORTEST_MEMBER = 3


class ConditionWords(WordLists):
    section = "conditions_said"

    notions: dict[Notion, Phrases]
    heads: Phrases  # end a compound whose first member says which one it is
    negative_prefix: re.Pattern[str]
    leads: dict[Lead, Words]
    unsaid: Phrases  # in a name, they need not be said
    idle: Phrases  # in a statement, they change nothing
    lately: Phrases
    long_ago: Phrases
    ago: Phrases  # with its span of time
    part_of_today: Phrases
    now: Phrases
    returned: Phrases
    this_one: Phrases  # "for this order": the case that is asked about
    another: Phrases
    planned: Phrases
    able: Words
    hearsay: Phrases  # what they go with is believed, hoped, reported or asked
    ended: Phrases
    undone: Phrases  # take back what was said before
    provided: Phrases  # open a clause that an approval depends on
    source: Phrases  # open the phrase that says whose word it is
    interjection: Phrases  # a "no" that denies nothing in its clause
    awaited: Phrases  # of an approval that is still to come
    # Before and after someone who gets an approval rather than gives it.
    giving: Phrases
    receiving: Phrases
    to_another: Phrases  # it was given to someone else than the asker
    by_telephone: Phrases
    consulted: Phrases  # "I asked her"
    given_that: Words  # before a "that", they open a clause of fact
    obtaining: Phrases  # in a request, they make a condition what is asked for
    inverted: Phrases  # a clause that asks
    participle: re.Pattern[str]
    was: Words  # what a thing was, it need not be any more
    but: Words
    therefore: Words
    more_negations: Words
    object_pronoun: Phrases  # in a request, it stands for what an earlier clause has named
    none: Words  # negations that say that there is no such thing
    nothing: Words
    concord: Words  # negations that only repeat an earlier one
    anaphors: Words
    it: Words  # stand for a thing that was just named; Italian has only its verb for that
    mine: Words
    theirs: Words  # say that someone else has it
    third_has: Words
    age: Phrases  # stands before the asker's age
    not_yet: Phrases
    years_old: Phrases
    age_words: Words  # all that else stands in a bound on age


@dataclass(frozen=True)
class Unit:
    """A word, a member of a compound, or a phrase that stands for one notion."""

    span: range
    # Folded, and without a prefix that denies it.
    word: str
    notions: frozenset[Notion] = frozenset()
    is_negative: bool = False
    lead: Lead | None = None
    # Of a compound.
    members: tuple["Unit", ...] = ()


def units_in(folded: Sequence[str], span: range, known: ConditionWords, capitals: Sequence[int] = ()) -> list[Unit]:
    """One for each word, and one for each phrase. `capitals` are the positions of the words in capitals."""
    joined, notions = " ".join(folded[i] for i in span), dict[range, set[Notion]]()
    for notion, pattern in known.notions.items():
        for found in find_words(pattern, joined, span.start):
            notions.setdefault(found, set()).add(notion)
    # Only in capitals is it no pronoun.
    notions |= {range(i, i + 1): {"computing"} for i in capitals if i in span and folded[i] == "it"}
    places = sorted({*notions, *(range(i, i + 1) for i in span)}, key=lambda each: (each.start, -len(each)))
    return [_unit(folded, span, each, frozenset(notions.get(each, ())), known) for each in places]


@lru_cache(maxsize=20_000)
def name_units(name: str) -> tuple[Unit, ...]:
    """Those that carry its meaning, with its negations and limits."""
    folded, known, small = words(name), ConditionWords.load(), any_language()
    capitals = [i for i, each in enumerate(WORD.findall(name)) if each.isupper()]
    telling = {*telling_words(name), *(word for word in folded if word in small.negations | small.limiters)}
    unsaid = {i for each in find_words(known.unsaid, " ".join(folded), 0) for i in each}
    found, end = list[Unit](), 0
    for unit in units_in(folded, range(len(folded)), known, capitals):
        is_telling = unit.notions or (folded[unit.span.start] in telling and unit.span.start not in unsaid)
        if unit.span.start >= end and is_telling and len(folded[unit.span.start]) + len(unit.span) > 2 - _is_sign(unit):
            found.append(unit)
            end = unit.span.stop
    return tuple(found) or tuple(Unit(range(i, i + 1), fold(word)) for i, word in enumerate(folded))


def _is_sign(unit: Unit) -> bool:
    """A single letter or digit tells one class from another, unless it is what an apostrophe has left."""
    return unit.word not in any_language().function_words or unit.word in ("a", "c", "d", "e")


def _unit(folded: Sequence[str], clause: range, span: range, notions: frozenset[Notion], known: ConditionWords) -> Unit:
    lead = _lead(folded[clause.start : span.start], known)
    word = " ".join(folded[i] for i in span)
    if notions:
        return Unit(span, word, notions, lead=lead)
    prefix = known.negative_prefix.match(word)
    word = word[prefix.end() :] if prefix else word
    unit = Unit(span, word, _notions_of(word, known) if prefix else notions, bool(prefix), lead)
    return replace(unit, members=next(_members(unit, known), ()))


def _lead(before: Sequence[str], known: ConditionWords) -> Lead | None:
    """The "a" of "for a" is no French preposition."""
    small, found = any_language(), None
    for word in reversed(before):
        found = next((name for name, each in known.leads.items() if word in each), found)
        if word not in small.articles | small.denials:
            break
    return found


def _members(unit: Unit, known: ConditionWords) -> Iterator[tuple[Unit, ...]]:
    for cut in range(_SHORTEST_MEMBER, len(unit.word) - _SHORTEST_MEMBER):
        first, head = unit.word[:cut], unit.word[cut:]
        if known.heads.fullmatch(head):
            # The head of one team is not the asker's superior.
            last = Unit(unit.span, head, _notions_of(head, known) - {"superior"}, lead=unit.lead)
            own = replace(unit, word=first, notions=_notions_of(first, known))
            yield (own,) if known.unsaid.fullmatch(head) else (own, last)


def _notions_of(word: str, known: ConditionWords) -> frozenset[Notion]:
    return frozenset(notion for notion, pattern in known.notions.items() if pattern.fullmatch(word))
