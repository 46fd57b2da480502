"""Which action a norm is about, with "none of them" as a real option."""

from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass, replace
from functools import lru_cache

import numpy as np

from agent.extraction.linking.collection import EntityMatch
from agent.extraction.linking.meanings import Meanings
from agent.extraction.linking.precedence import Precedence
from agent.extraction.linking.units import NormDraft, ProposedRule
from agent.extraction.linking.vocabulary import EntityNames
from agent.language.grammar import telling_words
from agent.language.morphology import members, roots
from agent.language.words import words
from graph_schema import service_desk as desk

_RERANKED = 4
_QUOTES_READ = 2
# A name of one word is a whole name only in a short clause.
_WORDS_BESIDE_ONE = 2
# The cosine from which a clause says the same as a name, and not merely something about the same things.
_SAME_DEED = 0.78
# Below this, a clause is about another deed.
_RELATED_DEED = 0.7
_CONCEDED = (0.4, 0.7)


@dataclass(frozen=True)
class LinkSignals:
    meaning: float  # how much nearer the main clause is to this action's names and rules than to the others'
    topic: float  # the same of the whole sentence
    distinctive: float  # the sentence's words that stand in the sections of this action's rules, and in few others
    opposed: float  # a rule on this action says the opposite to these roles
    conceded: float  # its "even if" names a condition of such a rule, or the other way round
    anchored: float  # it names a known role
    settled: float  # it names a known condition or insurance type
    unclaimed: float  # it is opposed, and names a known condition that no rule has yet, though some rule must
    exceptional: float
    implied: float
    reranker: float = 0.0

    def score(self) -> float:
        return _BIAS + float(np.dot(astuple(self), astuple(_WEIGHTS)))


# Log-odds against "none of them"; docs/extraction.md says where they come from.
_WEIGHTS = LinkSignals(10.0, 5.0, 1.0, 2.5, 1.8, 1.5, 2.0, 2.0, 1.5, -1.5, 0.25)
_BIAS = -5.5


class Actions:
    def __init__(self, vocabulary: EntityNames, meanings: Meanings, precedence: Precedence) -> None:
        self._vocabulary, self._meanings, self._precedence = vocabulary, meanings, precedence
        # The drafts with an "even if", and their actions.
        self._conceding: dict[str, tuple[NormDraft, set[str]]] = {}

    def by_name(self, text: str, document: str) -> list[EntityMatch]:
        hits = self._vocabulary.named(text, desk.ACTION, document)
        spare = len(telling_words(text)) - 1
        return [EntityMatch(hit.key) for hit in hits if len(hit.scores) > 1 or spare <= _WORDS_BESIDE_ONE]

    def by_wording(self, draft: NormDraft) -> EntityMatch | None:
        """The action of which the main clause is another wording."""
        names = self._vocabulary.names(desk.ACTION, draft.document)
        cosines = self._meanings.closeness(draft.parse.action, list(names.values()))
        cosine, key = max(zip(cosines, names, strict=True), default=(0.0, ""))
        return self._doubted(key, draft, cosine) if cosine >= _SAME_DEED else None

    def closeness(self, draft: NormDraft, action: str) -> float:
        names = [name for each in self._vocabulary.versions(action, draft.document) for name in each.names]
        return self._meanings.closeness(draft.parse.action, [names])[0]

    def is_related(self, draft: NormDraft, action: str) -> bool:
        return self.closeness(draft, action) >= _RELATED_DEED

    def by_context(self, draft: NormDraft, units: Mapping[str, Sequence[ProposedRule]]) -> EntityMatch | None:
        """The likeliest of the actions that have rules, which `units` gives. Its confidence is its probability."""
        signals = self._signals(draft, units)
        leaders = sorted(signals, key=lambda key: -signals[key].score())[:_RERANKED]
        if not leaders:
            return None
        names = self._vocabulary.names(desk.ACTION, draft.document)
        profiles = ["; ".join([*names[key], *(unit.quote for unit in units[key][:_QUOTES_READ])]) for key in leaders]
        logits = self._meanings.relevance(self._untyped(draft.parse.action, draft), profiles)
        odds = np.exp([replace(signals[key], reranker=x).score() for key, x in zip(leaders, logits, strict=True)])
        return self._doubted(leaders[odds.argmax()], draft, float(odds.max() / (1 + odds.sum())))

    def note(self, draft: NormDraft) -> None:
        """That its actions are found, though it may still wait for what it overrides."""
        if draft.norm.despite:
            self._conceding[draft.key] = draft, {each.key for each in draft.actions}

    def _signals(self, draft: NormDraft, units: Mapping[str, Sequence[ProposedRule]]) -> dict[str, LinkSignals]:
        names = {key: each for key, each in self._vocabulary.names(desk.ACTION, draft.document).items() if key in units}
        sure = {key: [unit for unit in units[key] if not unit.is_guessed] for key in names}
        deed, quote = (self._untyped(text, draft) for text in (draft.parse.action, draft.norm.quote))
        wordings = [[*names[key], *(self._untyped(u.deed, draft) for u in sure[key] if u.deed)] for key in names]
        around = [frozenset[str]().union(*map(_stems, (*names[k], *(u.section for u in sure[k])))) for k in names]
        said = f"{draft.place.reading.heading.rpartition(' › ')[2]} {quote}"
        holds = np.array([[bool(_stems(word) & each) for word in telling_words(said)] for each in around], float)
        if not holds.size:
            return {}
        distinctive = np.minimum(holds @ (1 / np.maximum(holds.sum(axis=0), 1)) / 2, 1)
        meaning, topic = (self._meanings.contrasts(text, wordings) for text in (deed, quote))
        opposed = {key for key in names if self._precedence.opposed(draft, units[key])}
        claimed = {key for own in units.values() for unit in own for key in unit.conditions}
        is_unclaimed = any(each.key and each.key not in claimed for each in draft.conditions)
        return {
            key: LinkSignals(
                meaning=meaning[at],
                topic=topic[at],
                distinctive=float(distinctive[at]),
                opposed=key in opposed,
                conceded=self._conceded(draft, key, units[key]),
                anchored=bool(draft.role_keys),
                settled=bool(draft.types) or any(each.key for each in draft.conditions),
                unclaimed=key in opposed and is_unclaimed,
                exceptional=draft.norm.is_exceptional,
                implied=draft.norm.force == "implied",
            )
            for at, key in enumerate(names)
        }

    def _untyped(self, text: str, draft: NormDraft) -> str:
        """An insurance type says when a norm holds. Left in, it would draw the norm to any rule that names it too."""
        hits = self._vocabulary.named(text, desk.INSURANCE_TYPE, draft.document, literally=True)
        used = {word for hit in hits for word in hit.used}
        return " ".join(each for each in text.split() if used.isdisjoint(words(each))) or text

    def _conceded(self, draft: NormDraft, action: str, units: Sequence[ProposedRule]) -> float:
        keys = {key for unit in units if unit.permits != draft.permits for key in unit.conditions}
        conditions = [
            name for key in keys for each in self._vocabulary.versions(key, draft.document) for name in each.names
        ]
        concessions = [
            text
            for other, actions in self._conceding.values()
            if action in actions and other.permits != draft.permits
            if self._vocabulary.audiences.lends(other.document, draft.document)
            for text in other.norm.despite
        ]
        pairs = [(text, conditions) for text in draft.norm.despite]
        pairs += [(term.text, concessions) for term in draft.terms if term.is_sure]
        cosine = max((self._meanings.closeness(text, [others])[0] for text, others in pairs), default=0.0)
        return float(np.interp(cosine, _CONCEDED, (0, 1)))

    def _doubted(self, key: str, draft: NormDraft, confidence: float) -> EntityMatch:
        doubt = f'"{draft.parse.action}" is taken for the action "{self._vocabulary.name(key, draft.document)}".'
        return EntityMatch(key, confidence=min(confidence, 0.9), doubt=doubt)


@lru_cache(maxsize=20_000)
def _stems(text: str) -> frozenset[str]:
    return frozenset(stem for word in telling_words(text) if len(word) > 3 for stem in roots(word) | members(word))
