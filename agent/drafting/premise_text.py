"""Words what an answer takes for granted, so that the asker can see a misreading."""

from collections.abc import Collection, Iterable, Sequence
from datetime import date

from agent.drafting.draft import Writer
from agent.drafting.term_text import TermText
from agent.understanding.case import Permission
from agent.verdicts.formula import Term
from agent.verdicts.rules import Rule


class PremiseText:
    """Of what the case settles, it names only what one of the `units` depends on."""

    def __init__(self, writer: Writer, permission: Permission, units: Sequence[Rule]) -> None:
        self._writer, self._permission, self._text = writer, permission, TermText(writer)
        terms, stated = writer.lexicon.terms, permission.stated
        dimensions = {terms.dimension(key) for unit in units for key in unit.scopes | unit.document_scopes}
        quantities = {terms.bounds[key].quantity for unit in units for key in unit.conditions if key in terms.bounds}
        self._scopes = {key: holds for key, holds in stated.scopes.items() if terms.dimension(key) in dimensions}
        self._amounts = {key: each for key, each in stated.amounts.items() if key in quantities}

    def understood(self, parts: Iterable[str]) -> list[str]:
        """These parts, the day and the stated amounts."""
        permission = self._permission
        amounts = [
            self._text.stated_amount(*each) for each in self._amounts.items() if each[0] not in permission.from_profile
        ]
        said = [*parts, *([self._day(permission.day)] if permission.day else []), *amounts]
        return [self._writer.say("understood", parts=", ".join(said))] if said else []

    def assumed(self) -> list[str]:
        terms, conditions = self._writer.lexicon.terms, self._permission.stated.conditions
        scopes = {key: holds for key, holds in self._scopes.items() if key not in self._permission.from_profile}
        inside = terms.by_dimension(key for key, holds in scopes.items() if holds)
        term = Term(
            present=tuple(key for key, holds in conditions.items() if holds),
            absent=tuple(key for key, holds in conditions.items() if not holds),
            within=tuple(map(tuple, inside.values())),
            outside=tuple(sorted(key for key in scopes if terms.dimension(key) not in inside)),
        )
        return [self._writer.say("assumed", terms=self._text.clause(term))] if term.effort else []

    def profile(self, told: Collection[str] = ()) -> list[str]:
        taken = self._permission.from_profile.difference(told)
        parts = [self._writer.name(key) for key in self._scopes if key in taken]
        parts += [self._text.stated_amount(key, each) for key, each in self._amounts.items() if key in taken]
        return [self._writer.say("from_profile", parts=", ".join(parts))] if parts else []

    def _day(self, day: date) -> str:
        self._writer.given.append(written := day.strftime(self._writer.say("date_format")))
        return self._writer.say("on_day", day=written)
