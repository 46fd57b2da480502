"""What the vocabulary's pages show: the entries, the rules that use each, and who holds the roles."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property

from rapidfuzz import fuzz

from agent.domain.answers import Named
from agent.domain.people import Person
from agent.domain.role_hierarchy import lineage
from agent.domain.vocabulary_changes import WRITTEN
from agent.grouping import grouped
from agent.language.words import fold
from agent.review.entries import VocabularyEntry, entries, holders_of, wider_ones
from agent.review.known_facts import KnownFacts, WholeRule
from agent.stores import survey
from agent.stores.browsing import keys_matching
from agent.stores.snapshot import Snapshot
from graph_schema import service_desk as desk

# Of one class. More are found by searching.
MOST_ENTRIES = 2000
_FIRST = (desk.ROLE, desk.ACTION, desk.CONDITION, desk.QUANTITY, desk.SCOPE, desk.TEAM)


@dataclass(frozen=True)
class HolderChoice:
    holder: str
    name: str
    # How many of those in people.csv it stands for.
    people: int = 0
    note: str = ""


class VocabularyView:
    """Good for as long as its snapshot is open."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot, self.has_rules = snapshot, desk.has_rules(snapshot.ontology)

    def classes(self) -> list[str]:
        """Those with an entry."""
        first, rules = (_FIRST, desk.RULE_CLASSES) if self.has_rules else ((), ())
        named = dict.fromkeys((*first, *self._snapshot.ontology.classes))
        return [each for each in named if each not in rules and self._snapshot.members(each, (), 1)]

    def found(self, entity_class: str | None, text: str = "") -> list[VocabularyEntry]:
        keys = keys_matching(self._snapshot, text, entity_class, MOST_ENTRIES)
        return sorted(entries(self._snapshot, keys).values(), key=lambda each: (fold(each.name), each.key))

    def most_like(self, entity_class: str, name: str, but: str, text: str = "") -> list[VocabularyEntry]:
        others = [each for each in self.found(entity_class, text) if each.key != but]
        return sorted(others, key=lambda other: -max(fuzz.ratio(fold(name), fold(each)) for each in other.names))

    def named(self, keys: Iterable[str]) -> list[Named]:
        found = entries(self._snapshot, list(keys)).values()
        return sorted((Named(key=each.key, name=each.name) for each in found), key=lambda each: fold(each.name))

    @cached_property
    def known(self) -> KnownFacts:
        return KnownFacts(self._snapshot, {})

    @cached_property
    def rules(self) -> dict[str, list[WholeRule]]:
        """By the key of each entity that they use, also through a condition or the rule that they override."""

        def used(rule: WholeRule) -> set[str]:
            own = {each.target for each in rule.relations} | set(self.known.governed([rule.head.key]))
            through = (self.known.targets(key, kind) for key in own for kind in (desk.MEASURES, desk.APPROVED_BY))
            return own.union(*through)

        return grouped((key, rule) for rule in (self.known.rules if self.has_rules else ()) for key in used(rule))

    def people_with(self, key: str) -> list[Person]:
        """Those in people.csv who hold the role or scope, or a narrower one."""
        return self._holding.get(key, [])

    def unheld_roles(self, among: Collection[str] | None = None) -> list[Named]:
        """Those that a rule applies to, and that no person, group or link has."""
        holdings, audiences = self._snapshot.holdings, self._snapshot.readers
        # A directory's people are not listed.
        given = {
            k for g in self._listed[1] for value in g.roles for k in holdings.meaning(value, holdings.roles, audiences)
        }
        given |= {
            k for k in holdings.roles if any(not h.startswith(WRITTEN) for h in holders_of(self._snapshot, k) or ())
        }
        held = lineage(given, wider_ones(self._snapshot, desk.ROLE)) | self._holding.keys()
        ruled = {key for rule in (self.known.rules if self.has_rules else ()) for key in rule.targets(desk.APPLIES_TO)}
        return self.named(key for key in ruled - held if among is None or key in among)

    def all_staff(self) -> list[Named]:
        return self.named(key for key, each in self._snapshot.holdings.roles.items() if each.is_all_staff)

    def unknown_values(self) -> dict[str, int]:
        """The roles in people.csv that mean none, each with the number of its people."""
        counts, holdings = Counter(value for each in self._listed[0] for value in each.roles), self._snapshot.holdings
        return {
            value: n for value, n in sorted(counts.items()) if not self._meant(value, is_role=True) and holdings.roles
        }

    def choices(self, key: str) -> dict[str, list[HolderChoice]]:
        """Whom a role or scope can be linked to, with all that it is linked to already."""
        (people, groups), is_role = self._listed, key in self._snapshot.holdings.roles
        linked = grouped(each.partition(":")[::2] for each in holders_of(self._snapshot, key) or ())
        written = Counter(value for each in people for value in (each.roles if is_role else each.scopes))
        members = Counter(group for each in people for group in each.groups)
        values = {*written, *linked.get(WRITTEN[:-1], ()), *(v for each in groups if is_role for v in each.roles)}
        own = []
        for value in sorted(values, key=fold):
            meant = self._meant(value, is_role)
            if value in linked.get(WRITTEN[:-1], ()) or all(each.key != key for each in meant):
                note = ", ".join(each.name for each in meant if each.key != key)
                own.append(HolderChoice(f"{WRITTEN}{value}", value, written[value], note))
        names = {each.email or "": each.name for each in people}
        persons = sorted({*names, *linked.get("user", ())}, key=lambda email: fold(names.get(email) or email))
        named = sorted({*members, *(each.name for each in groups), *linked.get("group", ())})
        return {
            "values": sorted(own, key=lambda each: bool(each.note)),
            "groups": [HolderChoice(f"group:{each}", each, members[each]) for each in named],
            "people": [HolderChoice(f"user:{e}", names.get(e) or e, note=e if names.get(e) else "") for e in persons],
        }

    def _meant(self, value: str, is_role: bool) -> list[Named]:
        holdings = self._snapshot.holdings
        keys = holdings.meaning(value, holdings.roles if is_role else holdings.scopes, self._snapshot.readers)
        return [Named(key=key, name=self.known.name(key)) for key in dict.fromkeys(keys) if key in self.known.reviewed]

    @cached_property
    def _listed(self) -> survey.Listed:
        return survey.as_listed(self._snapshot)

    @cached_property
    def _holding(self) -> dict[str, list[Person]]:
        snapshot, holdings = self._snapshot, self._snapshot.holdings
        wider = wider_ones(snapshot, desk.ROLE) | wider_ones(snapshot, desk.SCOPE)
        people = (holdings.resolved(holdings.with_linked_scopes(each), snapshot.readers) for each in self._listed[0])
        # Whichever role someone turns out to have, it is a kind of these.
        staff = [each.key for each in self.all_staff()]
        own = ((each, staff if self.known.reviewed.keys().isdisjoint(each.roles) else ()) for each in people)
        return grouped((key, each) for each, more in own for key in lineage((*each.roles, *each.scopes, *more), wider))


def unheld_roles(snapshot: Snapshot, among: Collection[str] | None = None) -> list[Named]:
    """For the macro `unheld` in vocabulary/parts.html."""
    return VocabularyView(snapshot).unheld_roles(among)
