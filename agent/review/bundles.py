"""Which proposals are one decision: a rule with what it needs, or all that one sentence says besides."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from agent.domain.candidates import Candidate, stable_key
from agent.domain.written_facts import ends_of, entities_in
from agent.grouping import grouped
from graph_schema import service_desk as desk
from graph_schema.facts import Fact

RULE_KINDS = ("rule", "exception")


class Bundle(NamedTuple):
    # They are approved or rejected together.
    members: tuple[str, ...]
    # They are approved with the members, and a rejection leaves them alone: other bundles may need them too.
    parts: tuple[str, ...]

    @property
    def id(self) -> str:
        return self.members[0] if len(self.members) == 1 else stable_key(*sorted(self.members))


class Needs:
    """What needs what among some proposals, which are given by their ids."""

    def __init__(self, proposals: Mapping[str, Candidate], is_reviewed: Callable[[str], object]) -> None:
        self._proposals, self._is_reviewed = proposals, is_reviewed
        self._ids = {each.key: key for key, each in proposals.items() if not _is_hierarchy(each)}
        entities = [(key, each) for key, each in proposals.items() if each.entity]
        self._declaring = grouped((each.title, key) for key, each in entities if each.kind != "alias")
        self._aliases = grouped((_sentence(each), key) for key, each in entities if each.kind == "alias")
        self._known: dict[str, tuple[str, ...]] = {}

    def of(self, key: str) -> tuple[str, ...]:
        if key not in self._known:
            found = self.of_facts(self._proposals[key].facts, self._proposals[key])
            self._known[key] = tuple(each for each in found if each != key)
        return self._known[key]

    def of_facts(self, facts: Sequence[Fact], candidate: Candidate | None = None) -> tuple[str, ...]:
        """What their candidate says it needs, what declares the rest, and the names that its sentence uses."""
        found = [self._ids[key] for key in candidate.needs if key in self._ids] if candidate else []
        named, own = ends_of(facts), {entity.key for entity in entities_in(facts)}
        wanted = named | own if candidate and candidate.kind == "alias" else named - own
        wanted -= {self._proposals[key].title for key in found if self._proposals[key].kind != "alias"}
        for key in sorted(wanted):
            if key in self._declaring and not self._is_reviewed(key):
                found.append(min(self._declaring[key], key=lambda one: self._proposals[one].source != facts[0].source))
        aliases = self._aliases.get(_sentence(candidate), ()) if candidate else ()
        return tuple(dict.fromkeys([*found, *(key for key in aliases if self._proposals[key].title in named)]))

    def parts(self, needed: Iterable[str]) -> list[str]:
        """These and all that they need. A rule makes verdicts of its own, so it is never a part."""
        found, pending = dict[str, None](), list(needed)
        for key in pending:
            if key not in found and self._proposals[key].kind not in RULE_KINDS:
                found[key] = None
                pending += self.of(key)
        return list(found)

    def bundles(self, spoken_for: Collection[str] = ()) -> list[Bundle]:
        """`spoken_for` are needed by something else, such as a rejected rule, and so make no bundle of their own."""
        needed = {*spoken_for, *(each for key in self._proposals for each in self.of(key))}
        free = {key for key, each in self._proposals.items() if key not in needed or each.kind in RULE_KINDS}
        reached = set(self.parts([*spoken_for, *(each for key in free for each in self.of(key))]))
        heads = ((key, each) for key, each in self._proposals.items() if key in free or key not in reached)
        found = []
        for members in grouped((key if _stands_alone(each) else _sentence(each), key) for key, each in heads).values():
            members.sort(key=lambda key: (self._proposals[key].entity is not None, self._proposals[key].title))
            parts = self.parts(each for key in members for each in self.of(key))
            found.append(Bundle(tuple(members), tuple(key for key in parts if key not in members)))
        return found


def _sentence(candidate: Candidate) -> tuple[str, str]:
    return candidate.source, candidate.quote


def _is_hierarchy(candidate: Candidate) -> bool:
    return candidate.kind == "relation" and any(each.type == desk.INHERITS for each in candidate.relations)


def _stands_alone(candidate: Candidate) -> bool:
    return candidate.kind in RULE_KINDS or _is_hierarchy(candidate) or not all(_sentence(candidate))
