"""Which action a statement is about, with "none of them" as a real option."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from agent.domain.findings import Thing
from agent.extraction.linking.conditions import ConditionLinker
from agent.extraction.linking.drafts import RuleDraft
from agent.extraction.linking.precedence import Precedence
from agent.extraction.linking.proposer import Proposer
from agent.extraction.linking.vocabulary import EntityMatch
from agent.language.grammar import telling_words
from agent.language.morphology import members, roots
from agent.language.words import words
from graph_schema import service_desk as desk

_RERANKED = 4
_QUOTES_READ = 2
# A name of one word is a whole name only in a short clause.
_WORDS_BESIDE_ONE = 2
# The cosine from which a clause says the same as a name, and not merely something about the same things.
_SAME_ACTION = 0.78
# Below this, a clause is about another action.
_RELATED_ACTION = 0.7
# The cosines between which an "even if" comes to name a condition.
_CONCEDED = (0.4, 0.7)

# Log-odds against "none of them"; docs/extraction.md says where they come from.
_BIAS, _RERANKER_WEIGHT = -5.5, 0.25
_WEIGHTS = {
    "meaning": 10.0,  # how much nearer the main clause is to this action's names and rules than to the others'
    "topic": 5.0,  # the same of the whole sentence
    "distinctive": 1.0,  # the sentence's words that stand in the sections of this action's rules, and in few others
    "opposed": 2.5,  # a rule on this action says the opposite to these roles
    "conceded": 1.8,  # its "even if" names a condition of such a rule, or the other way round
    "unclaimed": 2.0,  # it is opposed, and names a known condition that no rule has yet, though some rule must
    "anchored": 1.5,  # it names a known role
    "settled": 2.0,  # it names a known condition or scope
    "exceptional": 1.5,
    "implied": -1.5,
}


class ActionLinker:
    def __init__(self, proposer: Proposer, rules: Precedence) -> None:
        self._proposer, self._vocabulary, self._meanings = proposer, proposer.vocabulary, proposer.meanings
        self._rules, self._conditions = rules, ConditionLinker(proposer)
        # The drafts with an "even if" whose actions are found, though they may still wait for what they override.
        self.conceding: dict[str, RuleDraft] = {}

    def by_name(self, draft: RuleDraft) -> list[EntityMatch]:
        hits = self._vocabulary.named(draft.wording.action, desk.ACTION)
        spare = len(telling_words(draft.wording.action)) - 1
        return [EntityMatch(hit.key) for hit in hits if len(hit.scores) > 1 or spare <= _WORDS_BESIDE_ONE]

    def closeness(self, draft: RuleDraft, actions: Iterable[str]) -> float:
        return self._meanings.closeness(draft.wording.action, self._vocabulary.names_of(actions))

    def known(self, draft: RuleDraft, likely: float) -> list[EntityMatch]:
        """By name, context or wording. `likely` is the probability that the context must reach."""
        if named := draft.actions or self.by_name(draft):
            return named
        said, is_listed = draft.finding, self._vocabulary.has_shared(desk.ACTION)
        is_plain = not (draft.is_qualified or said.is_exceptional or said.unless)
        is_plain = is_plain and not self._conditions.scopes(said.quote)
        # A plain permission in other words is mostly about another action, and taken for this one it would widen it.
        is_unsafe = is_plain and (draft.permits or not is_listed or not draft.role_keys)
        if said.force == "tabled" or is_unsafe or not (is_listed or draft.role_keys or said.is_exceptional):
            return self._by_wording(draft)
        self._conditions.qualify(draft, draft.terms)
        match = self._by_context(draft)
        if match and match.confidence >= likely:
            is_opposed = any(rule.permits != draft.permits for rule in self._rules.in_force(draft, match.key))
            # With no list, the likeliest of a few actions is often not the one: a plain "may" brings its own.
            has_own = said.force == "stated" and not said.is_exceptional and draft.action_name()
            if is_listed or (is_opposed and (not has_own or self.closeness(draft, [match.key]) >= _RELATED_ACTION)):
                return [match]
        worded = self._by_wording(draft)
        # The context has weighed every action that has rules, and its wording with it.
        is_outweighed = match and any(each.key != match.key and self._rules.on(each.key) for each in worded)
        return [] if is_outweighed else worded

    def new(self, draft: RuleDraft, is_settling: bool) -> list[EntityMatch]:
        if not (draft.finding.is_explicit and (draft.roles or draft.addresses_reader) and draft.action_name()):
            return []
        new = EntityMatch(new=Thing(type=desk.ACTION, name=draft.action_name()), confidence=0.7)
        if not self._vocabulary.has_shared(desk.ACTION):
            return [new] if is_settling or not draft.is_qualified else []
        # Where people keep a list of actions, they first say whether this one belongs in it.
        if is_settling and draft.role_keys:
            self._proposer.postponed.append((new, draft))
        return []

    def _by_wording(self, draft: RuleDraft) -> list[EntityMatch]:
        """The action of which the main clause is another wording, if any."""
        clause, names = draft.wording.action, self._vocabulary.names(desk.ACTION)
        cosine, key = max(self._meanings.closeness_by_key(clause, names), default=(0.0, ""))
        is_same = cosine >= _SAME_ACTION and not self._rules.is_only_a_duty(key)
        return [self._vocabulary.guess(clause, key, cosine, "the action")] if is_same else []

    def _by_context(self, draft: RuleDraft) -> EntityMatch | None:
        """The likeliest of the actions that have rules. Its confidence is its probability."""
        names = {key: each for key, each in self._vocabulary.names(desk.ACTION).items() if self._rules.on(key)}
        scores = self._log_odds(draft, names)
        if not (leaders := sorted(scores, key=lambda key: -scores[key])[:_RERANKED]):
            return None
        profiles = ["; ".join([*names[k], *(r.quote for r in self._rules.on(k)[:_QUOTES_READ])]) for k in leaders]
        logits = self._meanings.relevance(self._untyped(draft.wording.action), profiles)
        odds = np.exp([scores[key] + _RERANKER_WEIGHT * logit for key, logit in zip(leaders, logits, strict=True)])
        probability = float(odds.max() / (1 + odds.sum()))
        return self._vocabulary.guess(draft.wording.action, leaders[odds.argmax()], probability, "the action")

    def _log_odds(self, draft: RuleDraft, names: dict[str, list[str]]) -> dict[str, float]:
        clause, quote = map(self._untyped, (draft.wording.action, draft.finding.quote))
        sure = {key: [r.draft for r in self._rules.on(key) if r.draft and not r.is_guessed] for key in names}
        wordings = [[*names[k], *(self._untyped(d.wording.action) for d in sure[k] if d.wording.action)] for k in names]
        sections = ([*names[k], *(f"{d.reading.title} {d.reading.text}" for d in sure[k])] for k in names)
        around = [frozenset[str]().union(*map(_stems, texts)) for texts in sections]
        said = telling_words(f"{draft.reading.title} {quote}")
        holds = np.array([[bool(_stems(word) & each) for word in said] for each in around], float)
        if not holds.size:
            return {}
        opposed = np.array([bool(self._rules.opposed(draft, key)) for key in names])
        conditions = {each.key for each in draft.conditions if each.key}
        signals: dict[str, ArrayLike] = {
            "meaning": self._meanings.contrasts(clause, wordings),
            "topic": self._meanings.contrasts(quote, wordings),
            "distinctive": np.minimum(holds @ (1 / np.maximum(holds.sum(axis=0), 1)) / 2, 1),
            "opposed": opposed,
            "conceded": [self._conceded(draft, key) for key in names],
            "unclaimed": opposed & bool(conditions - self._rules.used_conditions()),
            "anchored": bool(draft.role_keys),
            "settled": bool(draft.types or conditions),
            "exceptional": draft.finding.is_exceptional,
            "implied": draft.finding.force == "implied",
        }
        weighted = (weight * np.array(signals[name]) for name, weight in _WEIGHTS.items())
        return dict(zip(names, sum(weighted, np.full(len(names), _BIAS)), strict=True))

    def _untyped(self, text: str) -> str:
        """A scope says when a rule holds. Left in, it would draw the text to any rule that names it too."""
        used = {word for hit in self._vocabulary.scopes(text) for word in hit.used}
        return " ".join(each for each in text.split() if used.isdisjoint(words(each))) or text

    def _conceded(self, draft: RuleDraft, action: str) -> float:
        opposite = (rule for rule in self._rules.on(action) if rule.permits != draft.permits)
        conditions = self._vocabulary.names_of({key for rule in opposite for key in rule.conditions})
        others = (d for d in self.conceding.values() if any(each.key == action for each in d.actions))
        others = (d for d in others if d.permits != draft.permits and self._vocabulary.sees(d.document))
        concessions = [text for other in others for text in other.finding.despite]
        cosines = [self._meanings.closeness(text, conditions) for text in draft.finding.despite]
        cosines += (self._meanings.closeness(term.text, concessions) for term in draft.terms if term.is_sure)
        return float(np.interp(max(cosines, default=0.0), _CONCEDED, (0, 1)))


@lru_cache(maxsize=20_000)
def _stems(text: str) -> frozenset[str]:
    return frozenset(stem for word in telling_words(text) if len(word) > 3 for stem in roots(word) | members(word))
