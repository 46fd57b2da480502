"""A role from review that is named like all staff stands above each staff role of which nothing else is said."""

from collections.abc import Callable, Collection, Iterator, Sequence

from agent.domain.vocabulary_changes import ALL_PEOPLE, links, survivors
from agent.domain.written_facts import FactRecord, entities_in, relations_in
from agent.grouping import grouped
from agent.language.grammar import any_language, grammar, telling_words
from agent.language.staff import names_all_staff
from agent.language.words import LANGUAGES
from agent.stores.decisions import REVIEW, ReviewDecision
from graph_schema import service_desk as desk


class AllStaff:
    def __init__(
        self,
        decisions: Sequence[ReviewDecision],
        stated: Sequence[FactRecord],
        changed: Sequence[FactRecord],
        audience: Callable[[str | None], int],
    ) -> None:
        """`stated` and `changed` are the records before and after the changes to the vocabulary."""
        self._decisions, self._audience = decisions, audience
        self._changes = [each.change for each in decisions if each.change]
        self._merged = survivors(self._changes)
        self._roles = grouped((r.text("key"), r) for r in changed if r.is_entity and r.text("type") == desk.ROLE)
        steps = (r for r in changed if not r.is_entity and r.text("type") == desk.INHERITS)
        self._steps = grouped((r.text("from"), r) for r in steps)
        self.keys = (self._named_so(stated) & self._roles.keys()) - self._steps.keys()

    def kinds(self) -> Iterator[tuple[str, str]]:
        """Each role with the one for all staff that it is taken to be a kind of."""
        now = self._merged.get
        apart = {(now(c.key, c.key), now(each, each)) for c in self._changes for each in c.former_parents}
        apart |= {(r.origin, r.target) for d in self._decisions for r in relations_in(d.tombstones) if not r.source}
        for key in sorted(self._roles.keys() - self.keys) if self.keys else ():
            if not (self._has_parent(self._roles[key], self._steps.get(key, ())) or self._is_no_staff(key)):
                yield from ((key, staff) for staff in sorted(self.keys) if (key, staff) not in apart)

    def _named_so(self, stated: Sequence[FactRecord]) -> set[str]:
        """As approved or renamed, and not by a further name. That outlasts another name, and follows a merge."""
        declaring = (each for each in self._decisions if each.kind != "alias" and each.state != "merged")
        approved = [entity for each in declaring for entity in entities_in(each.facts) if entity.type == desk.ROLE]
        units, linked = {(each.key, each.source) for each in approved}, links(self._changes)
        filed = {r.text("key") for r in stated if r.file != REVIEW and (r.text("key"), r.source) not in units}
        names = [(each.key, each.name) for each in approved] + [(each.key, each.name) for each in self._changes]
        named = {key for key, name in names if names_all_staff(name)} - filed
        pairs = ((key, self._merged.get(key, key)) for key in named)
        return {pair[1] for pair in pairs if all(linked.get(key, {}).get(ALL_PEOPLE, True) for key in pair)}

    def _has_parent(self, role: Collection[FactRecord], steps: Collection[FactRecord]) -> bool:
        """For all who know of it."""
        told = {self._audience(each.source) for each in steps}
        return self._audience(None) in told or {self._audience(each.source) for each in role} <= told

    def _is_no_staff(self, key: str) -> bool:
        """By the names that everyone knows, if it has any."""
        public = [each for each in self._roles[key] if self._audience(each.source) == self._audience(None)]
        names = (each.text("name") for each in public or self._roles[key])
        return any(names_the_served(name) or _names_outsiders(name) for name in names)


def names_the_served(name: str) -> bool:
    """As "Visitors" does, and "Visitor guide" does not."""
    own = telling_words(name)
    return bool(own) and any(all(map(grammar(each).additions.served.fullmatch, own)) for each in LANGUAGES)


def _names_outsiders(name: str) -> bool:
    own = set(telling_words(name)) - any_language().staff
    return bool(own) and own <= any_language().outsiders
