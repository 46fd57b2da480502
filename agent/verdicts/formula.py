"""Puts the cases that give `yes` into the shape "only if A and B, unless C"."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from agent.verdicts.cases import Cases


@dataclass(frozen=True)
class Term:
    """Holds if all its parts do."""

    present: tuple[str, ...] = ()
    absent: tuple[str, ...] = ()
    one_of_types: tuple[str, ...] = ()
    none_of_types: tuple[str, ...] = ()

    def cases(self, cases: Cases) -> int:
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


def describe(yes: int, cases: Cases) -> Formula:
    """The easiest to read of three exact descriptions."""
    no = cases.all & ~yes
    possible_types = [each for each in cases.types if yes & cases.where_type([each])]
    needed = Term(
        present=tuple(key for key in cases.conditions if not yes & cases.where(key, False)),
        one_of_types=() if None in possible_types else tuple(each for each in possible_types if each),
    )
    alternatives = _cover(yes, no, cases)
    positive = tuple(dict.fromkeys(replace(term, absent=(), none_of_types=()) for term in alternatives))
    candidates = [
        _with_exceptions([needed], yes, cases),
        _with_exceptions(positive, yes, cases),
        Formula(alternatives, ()),
    ]
    return min(candidates, key=lambda formula: sum(term.effort for term in formula.only_if + formula.unless))


def _with_exceptions(only_if: Sequence[Term], yes: int, cases: Cases) -> Formula:
    admitted = 0
    for term in only_if:
        admitted |= term.cases(cases)
    return Formula(() if admitted == cases.all else tuple(only_if), _cover(admitted & ~yes, yes, cases))


def _cover(wanted: int, barred: int, cases: Cases) -> tuple[Term, ...]:
    """Few and short terms that together take in every wanted case and no barred one."""
    terms: list[Term] = []
    left = wanted
    while left:
        terms.append(_widest_term(left, wanted, barred, cases))
        left &= ~terms[-1].cases(cases)
    for term in list(terms):
        others = 0
        for other in terms:
            others |= other.cases(cases) if other is not term else 0
        if not wanted & ~others:
            terms.remove(term)
    return tuple(terms)


def _widest_term(left: int, wanted: int, barred: int, cases: Cases) -> Term:
    values, own_type = cases.first(left)

    def term() -> Term:
        return Term(tuple(key for key in values if values[key]), tuple(key for key in values if not values[key]))

    for key, value in sorted(values.items(), key=lambda item: item[1]):
        del values[key]
        if term().cases(cases) & cases.where_type([own_type]) & barred:
            values[key] = value
    values = dict(sorted(values.items()))
    covered = term().cases(cases)
    bad = [each for each in cases.types if covered & cases.where_type([each]) & barred]
    if None not in bad:
        return replace(term(), none_of_types=tuple(each for each in bad if each))
    good = (each for each in cases.types if each and each not in bad and covered & cases.where_type([each]) & wanted)
    return replace(term(), one_of_types=tuple(good))
