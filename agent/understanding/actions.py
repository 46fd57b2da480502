"""Which action a question is about, with "none of them" as a real option.

A right verdict on the wrong action is the worst answer, so a match must hold both ways: the question must cover the
action's name, and the action's rules must account for the question's words.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass, replace

import numpy as np

from agent.language.grammar import key_words
from agent.language.words import COMPOUND, closest, fold, likeness, words
from agent.models.local import Models, Vectors
from agent.understanding.anchors import Anchor
from agent.understanding.lexicon import Lexicon
from agent.understanding.parsing import ParsedQuestion
from graph_schema.service_desk import ACTION

RERANKED = 4
_QUOTES_READ = 4
_WORDS_READ = 32
_RERANKER_CEILING = 3.0
# How much a word counts that stands only in a rule's quote, or only in the passage around it.
_IN_QUOTE, _IN_PASSAGE = 0.9, 0.6
_FOREIGN = 0.25
_MOSTLY = 0.6
# With verb and object both there, a further word rarely makes it another action.
_BESIDE_WHOLE_NAME = 0.4
_PLAINLY_NAMED = 0.85
_SURE, _SURE_DESPITE_FOREIGN_WORD = 0.5, 0.7


@dataclass(frozen=True)
class Signals:
    named: float  # the question holds one of the action's names whole, and asks nothing foreign to it
    substituted: float  # it holds some of a name, but asks something foreign to it
    distinctive: float  # its words that stand in this action's rules and in few others
    meaning: float  # cosine with the nearest name
    reranker: float = 0.0

    @property
    def is_plainly_named(self) -> bool:
        return self.named >= _PLAINLY_NAMED

    def score(self) -> float:
        # The reranker's doubts do not count against an action that is asked for by its own name.
        heard = replace(self, reranker=max(self.reranker, 0)) if self.is_plainly_named else self
        return _BIAS + float(np.dot(astuple(heard), astuple(_WEIGHTS)))


# Log-odds against "none of them"; docs/evaluation.md says where they come from.
_WEIGHTS = Signals(3.5, -1.3, 2.7, 2.8, 0.6)
_BIAS = -2.4


@dataclass(frozen=True)
class ActionMatch:
    key: str
    probability: float
    signals: Signals
    # The name holds a number, a negation or a bound that the question does not.
    differs_in_detail: bool

    @property
    def is_sure(self) -> bool:
        """The models cannot tell whether a foreign word is a synonym or another action, so that takes more."""
        if self.differs_in_detail:
            return False
        return self.probability >= (_SURE_DESPITE_FOREIGN_WORD if self.signals.substituted > _FOREIGN else _SURE)


def match_actions(
    question: ParsedQuestion, anchors: Sequence[Anchor], schema_words: set[int], lexicon: Lexicon, models: Models
) -> list[ActionMatch]:
    """The likeliest actions, best first. What their probabilities leave of 1 is that none is meant."""
    actions = lexicon.keys(ACTION)
    content = question.content(question.whole)
    read = sorted(sorted(content, key=lambda i: abs(i - question.request.start))[:_WORDS_READ])
    if not actions or not read:
        return []
    named_otherwise = schema_words | {i for anchor in anchors if anchor.type != ACTION for i in anchor.span}
    requested = [i for i in read if i in question.request and i not in named_otherwise]
    focus = question.written(question.request) if len(requested) > 1 else question.text
    vectors = models.embed(list(dict.fromkeys([focus, question.text, question.written(question.deed)])))
    reader = _Reader([question.words[i] for i in read], question.language, lexicon)
    is_core = np.array([i in requested and not question.is_aside(i) for i in read])

    known = np.array([reader.known_to(action) for action in actions])
    rarity = np.log((1 + len(actions)) / (1 + known.sum(axis=0))) / math.log(1 + len(actions))
    signals = {}
    for action, known_here in zip(actions, known, strict=True):
        whole, covered = reader.best_name(action)
        foreign = 1 - float(known_here[is_core].min(initial=1))
        if whole > 1:
            foreign *= _BESIDE_WHOLE_NAME
        signals[action] = Signals(
            named=bool(whole) * (1 - foreign),
            substituted=foreign if covered else 0.0,
            distinctive=min(float(known_here @ rarity), 2.0),
            meaning=max(float((vectors @ lexicon.vectors[name]).max()) for name in lexicon.names(action)),
        )

    leaders = sorted(actions, key=lambda action: -signals[action].score())[:RERANKED]
    logits = models.rerank(focus, [_profile(action, vectors[0], lexicon) for action in leaders])
    final = [replace(signals[a], reranker=min(x, _RERANKER_CEILING)) for a, x in zip(leaders, logits, strict=True)]
    odds = np.exp([each.score() for each in final])
    shares = odds / (1 + odds.sum())
    matches = [
        ActionMatch(a, float(share), each, reader.lacks_detail(a, question))
        for a, share, each in zip(leaders, shares, final, strict=True)
    ]
    return sorted(matches, key=lambda match: -match.probability)


def actions_asked(question: ParsedQuestion, matches: Sequence[ActionMatch], lexicon: Lexicon) -> list[str]:
    """The matches whose names stand in the request or are tacked on to it, each with a word of its own."""
    joins = question.grammar.both | question.grammar.alternatives
    tacked_on = [c for c in question.clauses if c.start >= question.request.stop and question.has(c[:1], joins)]
    asked = set(question.content(question.request)).union(*map(question.content, tacked_on))
    if not asked or not question.has([*question.request, *(c.start for c in tacked_on)], joins):
        return []
    reader = _Reader([question.words[i] for i in asked], question.language, lexicon)
    named = {m.key: lexicon.words_of(m.key, question) & asked for m in matches if reader.best_name(m.key)[0]}
    return [key for key, own in named.items() if not any(own <= other for k, other in named.items() if k != key)]


class _Reader:
    """Compares the question's content words with those of an action."""

    def __init__(self, asked: Sequence[str], language: str, lexicon: Lexicon) -> None:
        self._asked, self._language, self._lexicon = asked, language, lexicon

    def known_to(self, action: str) -> Vectors:
        """For each word, how closely it belongs to the action."""
        lexicon, rules = self._lexicon, self._lexicon.rules_of(action)
        conditions = lexicon.conditions_for(action)
        around = [passage.text for rule in rules for passage in lexicon.rule_passages.get(rule, ())]
        tiers = [
            self._spelled(lexicon.names(action)),
            _IN_QUOTE * self._spelled(text for rule in rules for text in (*lexicon.names(rule), *lexicon.quotes(rule))),
            _IN_PASSAGE * self._spelled([*around, *(name for key in conditions for name in lexicon.names(key))]),
        ]
        closest: Vectors = np.max(tiers, axis=0)
        return closest

    def best_name(self, action: str) -> tuple[int, float]:
        """The number of words of the longest name that is there whole, and how much of the best covered one is."""
        covers = [[self._cover(fold(word)) for word in key_words(name)] for name in self._lexicon.names(action)]
        scored = ((len(cover) if min(cover) >= COMPOUND else 0, float(np.mean(cover))) for cover in covers if cover)
        return max(scored, default=(0, 0.0))

    def lacks_detail(self, action: str, question: ParsedQuestion) -> bool:
        """Whether each name that the question mostly covers has a number, negation or bound that it leaves out."""
        grammar = question.grammar
        strict = grammar.negations | grammar.limiters | grammar.bounds
        covered = [
            name
            for name in self._lexicon.names(action)
            if key_words(name) and np.mean([self._cover(fold(word)) for word in key_words(name)]) >= _MOSTLY
        ]
        missing = (set(words(name)) - set(question.words) for name in covered)
        return bool(covered) and all(any(word.isdigit() or word in strict for word in each) for each in missing)

    def _cover(self, word: str) -> float:
        """A compound of the name is covered only in part by one of its members."""
        scores = ((likeness(asked, word, self._language), asked) for asked in self._asked)
        return max(score / 2 if score == COMPOUND and len(asked) < len(word) - 3 else score for score, asked in scores)

    def _spelled(self, texts: Iterable[str]) -> Vectors:
        known = {word for text in texts for word in words(text)}
        return np.array([closest(asked, known, self._language) for asked in self._asked], np.float32)


def _profile(action: str, focus: Vectors, lexicon: Lexicon) -> str:
    quotes = dict.fromkeys(quote for rule in lexicon.rules_of(action) for quote in lexicon.quotes(rule))
    nearest = sorted(quotes, key=lambda quote: -float(focus @ lexicon.vectors[quote]))[:_QUOTES_READ]
    return f"{'; '.join(lexicon.names(action))}. {' '.join(nearest)}"
