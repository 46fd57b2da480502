"""The sentences that hold a reviewed rule back. Askers, the review queue and `proviso check` all get them here."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property, lru_cache

from agent.documents.passages import Passage, Window
from agent.documents.quotes import fold_markup
from agent.domain.assertions import EntityAssertion
from agent.domain.candidates import stable_key
from agent.domain.readers import within, without_checks
from agent.domain.standing import NOT_YET
from agent.domain.written_facts import targets
from agent.grouping import grouped
from agent.retrieval.provisos import overlap
from agent.retrieval.restrictions.probes import Probe, rule_probe
from agent.retrieval.restrictions.search import LIKELY, Restriction, RestrictionSearch
from agent.retrieval.restrictions.wording import Opposition, worded
from agent.stores import restrictions as store
from agent.stores.snapshot import Snapshot
from agent.understanding.fact_sources import quoted_window
from agent.understanding.lexicon import Lexicon
from graph_schema import service_desk as desk
from graph_schema.facts import Entity, Relation

_CACHED_VIEWS = 32
# A sentence that is another action's rule is seldom this one's exception too.
_OF_ANOTHER_RULE = -2.5
# New text meets all the rules of the facts files at once, and no reviewer is at hand as after an approval.
_LIKELY_IF_LATER = -3.0
# For one rule, of the sentences that one generation has brought to one audience. The plain ones may be more.
_MOST_LIKELY = 5
_MARK_LENGTH = 6


@dataclass(frozen=True)
class Unsettled:
    """A sentence, and a rule or exception that it may restrict."""

    sentence: Window
    rule: Entity
    score: float

    @property
    def words(self) -> tuple[str, str]:
        """It is the same sentence for as long as these are."""
        return self.sentence.passage.document, fold_markup(self.sentence.pieces[0].text)

    @cached_property
    def marks(self) -> tuple[str, str]:
        """Of the sentence, and of the sentence with the rule."""
        pair = stable_key(*self.words, self.rule.key, str(self.rule.properties.get("effect")))
        return stable_key(*self.words)[:_MARK_LENGTH], pair[:_MARK_LENGTH]


def dismissal_id(of_one_sentence: Sequence[Unsettled]) -> str:
    """It marks each rule, so that the decision holds for whoever reads only one of them, and for no later rule."""
    return "".join((of_one_sentence[0].marks[0], *sorted({each.marks[1] for each in of_one_sentence})))


def is_for_other_roles(sentence: Window, roles: Sequence[str], lexicon: Lexicon) -> bool:
    """Only where the reviewed hierarchy has both, since the other role may else be a wider one."""
    said, own = worded(sentence.passage)[sentence.first], lexicon.lineage(roles)
    if any(said.share_of(tuple(lexicon.names(role))) for role in own):
        return False
    others = (role for role in lexicon.keys(desk.ROLE) if role not in own and own & lexicon.lineage([role]))
    return any(said.is_only_for(name) for role in others for name in lexicon.names(role))


class UnsettledSentences:
    """Good for as long as its snapshot is open."""

    def __init__(self, snapshot: Snapshot, lexicon: Lexicon, today: date) -> None:
        self._snapshot, self._lexicon, self._today = snapshot, lexicon, today
        self._search, self._stated = RestrictionSearch(snapshot), dict[str, list[tuple[str, Window]]]()
        self._known = _of_generation(snapshot.published.stamp, snapshot.space.id, snapshot.audiences, today)

    def of_all(self) -> list[list[Unsettled]]:
        """By sentence."""
        return list(grouped((each.words, each) for each in self.of(self._lexicon.actions_of)).values())

    def of(self, rules: Iterable[str]) -> list[Unsettled]:
        """The likeliest first."""
        keys = sorted(set(rules))
        if missing := [key for key in keys if key not in self._known]:
            self._known.update(self._unquoted(missing))
        found = sorted((each for key in keys for each in self._known[key]), key=lambda e: (-e.score, e.sentence.place))
        return self.not_dismissed(found)

    def not_dismissed(self, found: Sequence[Unsettled]) -> list[Unsettled]:
        """Read anew each time, since a dismissal makes no generation."""
        ids = store.decision_ids(self._snapshot, {each.marks[0] for each in found}, _MARK_LENGTH) if found else []
        parts = ([key[at : at + _MARK_LENGTH] for at in range(0, len(key), _MARK_LENGTH)] for key in ids)
        dismissed = {(sentence, rule) for sentence, *rules in parts for rule in rules}
        return [each for each in found if each.marks not in dismissed]

    def _unquoted(self, keys: Sequence[str]) -> dict[str, list[Unsettled]]:
        snapshot, lexicon = self._snapshot, self._lexicon
        origins, found = store.rule_origins(snapshot, keys), dict[str, list[Unsettled]]()
        searched = _of_text(store.text_state(snapshot), snapshot.space.id, snapshot.audiences)
        for key in keys:
            best = dict[tuple[str, str], Unsettled]()
            for rule in filter(self._can_hold, lexicon.entities.get(key, ())):
                since = origins.get((key, rule.fact.source))
                for action in sorted(lexicon.actions_of.get(key, ())):
                    if (probe := self._probe(rule, action)) not in searched:
                        searched[probe] = self._search.against(probe)
                    for each in self._holding(searched[probe], action, since):
                        unsettled = Unsettled(each.sentence, rule.fact, each.score)
                        best.setdefault(unsettled.words, unsettled)
            found[key] = list(best.values())
        return found

    def _holding(self, found: Iterable[Restriction], action: str, since: int | None) -> Iterator[Restriction]:
        """The author of a facts file has seen the text up to the generation `since`. A reviewer saw one section."""
        ranked, stated = list[Restriction](), set[Window]()
        for each in found:
            document = each.sentence.passage.document
            is_seen = since is not None and each.arrival.generation <= since
            if (is_seen and not each.is_plain) or document in self._never_again:
                continue
            quoting = [key for key, window in self._stated_in(document) if overlap(each.sentence, window)]
            if any(is_seen or action in self._lexicon.actions_of.get(key, ()) for key in quoting):
                stated.add(each.sentence)
            elif quoting:
                each = replace(each, score=each.score + _OF_ANOTHER_RULE, stands_out=False)
            ranked.append(each)
        # What is linked or dismissed keeps its place, so that a reviewer's work comes to an end.
        taken, least = Counter[store.Arrival](), LIKELY if since is None else _LIKELY_IF_LATER
        for each in sorted(ranked, key=lambda each: -each.score):
            taken[each.arrival] += 1
            is_among_best = (each.score >= least or each.stands_out) and taken[each.arrival] <= _MOST_LIKELY
            if (each.is_plain or is_among_best) and each.sentence not in stated:
                yield each

    def _probe(self, rule: EntityAssertion, action: str) -> Probe:
        fact = rule.fact
        stated = [window for key, window in self._stated_in(fact.source or "") if key == fact.key]
        return rule_probe(rule, action, self._relations_of(fact), stated, self._snapshot, self._lexicon)

    def _can_hold(self, rule: EntityAssertion) -> bool:
        has_ended = str(rule.fact.properties.get("valid_until", date.max)) < self._today.isoformat()
        return rule.flaw != "marker" and not has_ended and rule.fact.source not in self._never_again

    @cached_property
    def _never_again(self) -> set[str]:
        """The drafts, and the documents that have ended for all their readers."""
        snapshot, stored = self._snapshot, self._snapshot.stored_standings()
        audiences = snapshot.audiences_of([*stored, *(key for _, successors in stored.values() for key in successors)])
        readers, found = {key: without_checks(snapshot.readers[each]) for key, each in audiences.items()}, set[str]()
        for key, (each, successors) in stored.items():
            standing = each.seen_with([other for other in successors if within(readers[key], readers[other])])
            if standing.valid_from == NOT_YET or (standing.valid_until or self._today) < self._today:
                found.add(key)
        return found

    @cached_property
    def _outgoing(self) -> dict[tuple[str, str | None], list[Relation]]:
        relations = self._snapshot.relations_of_type((desk.APPLIES_TO, desk.REQUIRES, desk.LIMITED_TO)).values()
        return grouped(((each.fact.origin, each.fact.source), each.fact) for each in relations)

    def _relations_of(self, rule: Entity) -> list[Relation]:
        return self._outgoing.get((rule.key, rule.source), [])

    @cached_property
    def _rules_by_source(self) -> dict[str | None, list[Entity]]:
        lexicon = self._lexicon
        rules = (each for kind in desk.RULE_CLASSES for key in lexicon.keys(kind) for each in lexicon.entities[key])
        return grouped((each.fact.source, each.fact) for each in rules if each.flaw != "marker")

    def _stated_in(self, document: str) -> list[tuple[str, Window]]:
        """The document's rules and exceptions, each with the sentences that state it."""
        if document not in self._stated:
            rules = self._rules_by_source.get(document, [])
            passages = self._snapshot.passages([document]) if rules else []
            self._stated[document] = [(rule.key, each) for rule in rules for each in self._stating(rule, passages)]
        return self._stated[document]

    def _stating(self, rule: Entity, passages: Sequence[Passage]) -> list[Window]:
        """Without a quote, the sentence that has most of its names and does not speak against it."""
        if rule.quote:
            return list(filter(None, (quoted_window(rule.quote, each) for each in passages)))
        lexicon, effect = self._lexicon, str(rule.properties.get("effect"))
        ends = (lexicon.actions_of.get(rule.key, ()), targets(self._relations_of(rule), desk.APPLIES_TO), [rule.key])
        named = [tuple(name for key in keys for name in lexicon.names(key)) for keys in ends]

        def fit(sentence: Window) -> float:
            said = worded(sentence.passage)[sentence.first]
            action, *others = map(said.share_of, named)
            is_against = effect != "set" and said.against(effect, False, ()) == Opposition.PLAIN
            agrees = said.effect == effect or any(rule.properties.get("value") in e.readings[0] for e in said.amounts)
            return 2 * action + sum(others) + (agrees - is_against / 2) * bool(action or any(others))

        best = max((Window(p, n, n) for p in passages for n in range(len(p.pieces))), key=fit, default=None)
        return [best] if best and fit(best) > 0 else []


# A deadline can interrupt a question between any two lines of Python, but not inside these caches.
@lru_cache(_CACHED_VIEWS)
def _of_generation(*view: object) -> dict[str, list[Unsettled]]:
    return {}


@lru_cache(_CACHED_VIEWS)
def _of_text(*view: object) -> dict[Probe, list[Restriction]]:
    """It outlasts an approval, so that the queue searches only for the new rule."""
    return {}
