"""Puts a set of cases into the shape "only if A and B, unless C"."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from operator import and_

from agent.verdicts.axes import Axis
from agent.verdicts.situations import Situations, TooManySituations, union

# Ten alternatives of two conditions each have 1,024 ways to fail. A description is given up long before that.
_MOST_TERMS = 48


@dataclass(frozen=True)
class Term:
    """Holds if all its parts do."""

    present: tuple[str, ...] = ()
    absent: tuple[str, ...] = ()
    # Scopes: the case is in one of each group, and in none of those outside.
    within: tuple[tuple[str, ...], ...] = ()
    outside: tuple[str, ...] = ()

    def cases(self, cases: Situations) -> int:
        found = cases.where_all(self.present)
        for group in self.within:
            found &= union(map(cases.where, group))
        return found & ~union(map(cases.where, (*self.absent, *self.outside)))

    @property
    def keys(self) -> set[str]:
        return {*self.present, *self.absent, *self.outside}.union(*self.within)

    @property
    def effort(self) -> int:
        """How hard it is to read. A negation counts double."""
        return len(self.present) + len(self.within) + 2 * (len(self.absent) + bool(self.outside))


@dataclass(frozen=True)
class Formula:
    """Holds if one of `only_if` does (or there is none) and none of `unless` does."""

    only_if: tuple[Term, ...]
    unless: tuple[Term, ...]

    @property
    def terms(self) -> tuple[Term, ...]:
        return self.only_if + self.unless


class Describer:
    """`points` are the conditions and scopes that matter. It uses the other `keys` only where it must."""

    def __init__(self, cases: Situations, keys: Collection[str], points: Sequence[str]) -> None:
        self._cases, self._keys, self._points = cases, keys, points

    def formula(self, wanted: int) -> Formula:
        """The easiest to read of three exact ones. Raises TooManySituations if none is short enough to be read."""
        cases, candidates = self._cases, list[Formula | None]()
        candidates.append(self._with_exceptions([self._needed(wanted)], wanted))
        if grants := self._cover(wanted, cases.all ^ cases.with_more_conditions(wanted)):
            positive = dict.fromkeys(replace(term, outside=()) for term in grants)
            candidates.append(self._with_exceptions(list(positive), wanted))
        if alternatives := self._cover(wanted, cases.all ^ wanted):
            candidates.append(Formula(alternatives, ()))
        if not any(candidates):
            raise TooManySituations
        return min(filter(None, candidates), key=self._awkwardness)

    def _awkwardness(self, formula: Formula) -> tuple[bool, int]:
        """An answer must name every point that matters, best in its own place."""
        named = {key for term in formula.terms for key in term.keys}
        return not named.issuperset(self._points), sum(term.effort for term in formula.terms)

    def _needed(self, wanted: int) -> Term:
        """What all the cases have in common."""
        cases, within = self._cases, []
        for axis in (axis for axis in cases.open if axis.kind == "dimension"):
            cells = [cell for i, cell in enumerate(axis.cells) if wanted & cases.cell(axis, i)]
            if all(held := [cases.terms.narrowest(cell.intersection(self._points)) for cell in cells]):
                within.append(self._widest({min(each) for each in held}))
        conditions = (key for key in self._points if cases.axis_of[key].kind != "dimension")
        present = tuple(key for key in conditions if not wanted & cases.where(key, False))
        return Term(present, within=tuple(within))

    def _with_exceptions(self, only_if: Sequence[Term], wanted: int) -> Formula | None:
        admitted = union(term.cases(self._cases) for term in only_if)
        unless = self._cover(admitted & ~wanted, wanted)
        return None if unless is None else Formula(() if admitted == self._cases.all else tuple(only_if), unless)

    def _cover(self, wanted: int, barred: int) -> tuple[Term, ...] | None:
        """Few and short terms that together take in every wanted case and no barred one. None if it takes too many."""
        terms: dict[Term, int] = {}
        left = wanted
        while left:
            if len(terms) == _MOST_TERMS:
                return None
            term = self._widest_term(left, barred)
            terms[term] = term.cases(self._cases)
            left &= ~terms[term]
        for term in list(terms):
            if not wanted & ~union(covered for other, covered in terms.items() if other is not term):
                del terms[term]
        return tuple(terms)

    def _widest_term(self, left: int, barred: int) -> Term:
        """One case, widened by each point that it can do without. Negations go first, and a scope before a wider."""
        cases = self._cases
        values = {key: holds for key, holds in cases.first(left).items() if key in self._keys}
        order = sorted(values, key=lambda k: (k in self._points, values[k], -len(cases.terms.containing(k))))
        parts = [cases.where(key, values[key]) for key in order]
        rests = [*accumulate(reversed(parts), and_, initial=cases.all)][-2::-1]
        kept = cases.all
        for key, part, rest in zip(order, parts, rests, strict=True):
            gained = kept & rest & ~part
            # A tier keeps its bound, though the tiers before it would need none.
            names_tier = values[key] and cases.axis_of[key].kind == "quantity" and key in self._points
            if gained & barred or (names_tier and gained and not gained & left):
                kept &= part
            else:
                del values[key]

        def held(holds: bool, *kinds: str) -> tuple[str, ...]:
            return tuple(key for key in values if values[key] == holds and cases.axis_of[key].kind in kinds)

        term = Term(held(True, "quantity") + held(True, "condition"), held(False, "quantity", "condition"))
        term = replace(term, within=tuple((key,) for key in held(True, "dimension")), outside=held(False, "dimension"))
        for n, (key,) in enumerate(term.within):
            term = self._with_more_scopes(term, n, cases.axis_of[key], left, barred)
        return term

    def _with_more_scopes(self, term: Term, group: int, axis: Axis, left: int, barred: int) -> Term:
        before, after = term.within[:group], term.within[group + 1 :]
        rest = replace(term, within=before + after).cases(self._cases)
        covered = {key: rest & self._cases.where(key) for key in axis.keys if key in self._points}
        fitting = (key for key, own in covered.items() if own & left and not own & barred)
        return replace(term, within=(*before, self._widest({*term.within[group], *fitting}), *after))

    def _widest(self, scopes: set[str]) -> tuple[str, ...]:
        containing = self._cases.terms.containing
        return tuple(sorted(key for key in scopes if not any(containing(each) < containing(key) for each in scopes)))
