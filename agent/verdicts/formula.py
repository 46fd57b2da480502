"""Puts the cases that give `yes` into the shape "only if A and B, unless C"."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from operator import or_

from agent.verdicts.situations import Situations, TooManySituations

# Ten alternatives of two conditions each have 1,024 ways to fail. A description is given up long before that.
_MOST_TERMS = 48


@dataclass(frozen=True)
class Term:
    """Holds if all its parts do."""

    present: tuple[str, ...] = ()
    absent: tuple[str, ...] = ()
    one_of_types: tuple[str, ...] = ()
    none_of_types: tuple[str, ...] = ()

    def cases(self, cases: Situations) -> int:
        found = cases.where_type(self.one_of_types) if self.one_of_types else cases.all
        for key in (*self.present, *self.absent):
            found &= cases.where(key, key in self.present)
        return found & ~cases.where_type(self.none_of_types)

    @property
    def effort(self) -> int:
        """How hard it is to read. A negation counts double."""
        return len(self.present) + bool(self.one_of_types) + 2 * (len(self.absent) + bool(self.none_of_types))


@dataclass(frozen=True)
class Formula:
    """Yes if one of `only_if` holds (or there is none) and none of `unless` does."""

    only_if: tuple[Term, ...]
    unless: tuple[Term, ...]


def describe(yes: int, cases: Situations) -> Formula:
    """The easiest to read of three exact descriptions. Raises TooManySituations if none is short enough to be read."""
    possible_types = [each for each in cases.types if yes & cases.where_type([each])]
    needed = Term(
        present=tuple(key for key in cases.conditions if not yes & cases.where(key, False)),
        one_of_types=() if None in possible_types else tuple(each for each in possible_types if each),
    )
    candidates = [_with_exceptions([needed], yes, cases)]
    if grants := _cover(yes, cases.all ^ cases.with_more_conditions(yes), cases):
        positive = dict.fromkeys(replace(term, none_of_types=()) for term in grants)
        candidates.append(_with_exceptions(list(positive), yes, cases))
    if alternatives := _cover(yes, cases.all ^ yes, cases):
        candidates.append(Formula(alternatives, ()))
    if not any(candidates):
        raise TooManySituations
    return min(filter(None, candidates), key=lambda each: sum(term.effort for term in each.only_if + each.unless))


def _with_exceptions(only_if: Sequence[Term], yes: int, cases: Situations) -> Formula | None:
    admitted = reduce(or_, (term.cases(cases) for term in only_if))
    unless = _cover(admitted & ~yes, yes, cases)
    return None if unless is None else Formula(() if admitted == cases.all else tuple(only_if), unless)


def _cover(wanted: int, barred: int, cases: Situations) -> tuple[Term, ...] | None:
    """Few and short terms that together take in every wanted case and no barred one. None if it takes too many."""
    terms: dict[Term, int] = {}
    left = wanted
    while left:
        if len(terms) == _MOST_TERMS:
            return None
        term = _widest_term(left, wanted, barred, cases)
        terms[term] = term.cases(cases)
        left &= ~terms[term]
    for term in list(terms):
        if not wanted & ~reduce(or_, (covered for other, covered in terms.items() if other is not term), 0):
            del terms[term]
    return tuple(terms)


def _widest_term(left: int, wanted: int, barred: int, cases: Situations) -> Term:
    values, _ = cases.first(left)
    # One case, widened by each condition that it can do without. Negations go first.
    covered = left & -left
    for key in sorted(values, key=values.__getitem__):
        if not (wider := cases.either_way(covered, key)) & barred:
            covered = wider
            del values[key]
    term = Term(tuple(key for key in values if values[key]), tuple(key for key in values if not values[key]))
    covered = term.cases(cases)
    bad = [each for each in cases.types if covered & cases.where_type([each]) & barred]
    if None not in bad:
        return replace(term, none_of_types=tuple(each for each in bad if each))
    good = (each for each in cases.types if each and each not in bad and covered & cases.where_type([each]) & wanted)
    return replace(term, one_of_types=tuple(good))
