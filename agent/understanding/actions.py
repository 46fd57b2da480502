"""Which action a question is about, with "none of them" as a real option.

A right verdict on the wrong action is the worst answer, so a match must hold both ways: the question must cover the
action's name, and the action's rules must account for the question's words.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from agent.documents.passages import Window
from agent.models.search_models import Models
from agent.models.vectors import Vectors
from agent.understanding.action_words import ActionWords
from agent.understanding.anchors import Anchor
from agent.understanding.fact_sources import states_quote
from agent.understanding.lexicon import Lexicon
from agent.understanding.parsing import ParsedQuestion
from agent.understanding.word_meanings import WordMeanings
from graph_schema.service_desk import ACTION

_LEADERS = 4
_QUOTES_READ = 4
_WORDS_READ = 32
_WINDOWS_SEARCHED = 20
_DISTINCTIVE_CEILING, _RULES_FIT_CEILING, _NAME_FIT_CEILING = 2.0, 3.0, 5.0
# With verb and object both there, a further word rarely makes it another action.
_BESIDE_WHOLE_NAME = 0.4
_PLAINLY_NAMED = 0.85
# Among few actions, any of them leads by far. There, it must also lead a runner-up such as a larger rulebook has.
_FEW_ACTIONS = 12
_RUNNER_UP = {"meaning": 0.5, "words": 0.8, "rules": -2.7}
_SURE = 0.7
# From here on, the reranker overturns none of the labelled questions' matches, so it is not asked.
_BEYOND_DOUBT = 0.9


@dataclass(frozen=True)
class ActionSignals:
    plain: float  # the question holds one of the action's names whole, and no word beside it that is foreign to it
    distinctive: float  # its words that stand in this action's rules and in few others
    meaning: float  # cosine with the mean of the names
    meaning_lead: float  # over the other leaders; a near miss leads just as far, so substitution voids it
    searched: float  # 1 / the rank at which text search finds the quote of one of its rules
    related: float  # the question names a condition, insurance type, state or code that bears on the action
    rules_lead: float = 0.0  # the reranker's, over the other leaders, for the names and quotes
    name_fit: float = 0.0  # the reranker finds the name in the question
    name_words: float = 0.0  # each word of a name has one of like meaning in the question
    words_lead: float = 0.0  # over the other leaders, in how like the action's the words of the request are
    # How foreign to the action the request's most foreign word is, where the question holds some of a name.
    substituted: float = 0.0

    @property
    def is_plainly_named(self) -> bool:
        return self.plain >= _PLAINLY_NAMED


@dataclass(frozen=True)
class _Model:
    """Log-odds against "none of them"; docs/evaluation.md says where they come from."""

    bias: float
    weights: ActionSignals

    def score(self, signals: ActionSignals) -> float:
        return self.bias + float(sum(value * getattr(self.weights, name) for name, value in vars(signals).items()))

    def shares(self, signals: Sequence[ActionSignals]) -> list[float]:
        odds = np.exp([self.score(each) for each in signals])
        return [float(share) for share in odds / (1 + odds.sum())]


_WITHOUT_RERANKER = _Model(-5.9, ActionSignals(3.6, 3.0, 5.0, 7.2, 1.5, 1.3))
_WITH_RERANKER = _Model(-3.9, ActionSignals(4.85, 2.3, 0.0, 2.8, 2.2, 1.3, 0.62, 0.36, 2.1, 3.5))


@dataclass(frozen=True)
class ActionMatch:
    key: str
    probability: float
    signals: ActionSignals
    # The name holds a number, a negation or a bound that the question does not.
    differs_in_detail: bool
    # The request's words that stand where a word of the name would. The models cannot tell if they are synonyms.
    substitutes: tuple[str, ...] = ()

    @property
    def is_sure(self) -> bool:
        return self.probability >= _SURE and not self.differs_in_detail


def match_actions(
    question: ParsedQuestion, anchors: Sequence[Anchor], schema_words: set[int], lexicon: Lexicon, models: Models
) -> list[ActionMatch]:
    """The likeliest actions, best first. What their probabilities leave of 1 is that none is meant."""
    content = [i for i in question.content(question.whole) if i not in schema_words]
    read = sorted(sorted(content, key=lambda i: abs(i - question.request.start))[:_WORDS_READ])
    if not lexicon.keys(ACTION) or not read:
        return []
    named_otherwise = {i for anchor in anchors if anchor.type != ACTION for i in anchor.span}
    # An amount says how much, not what is done.
    named_otherwise |= {i for span in question.amounts for i in span}
    named_otherwise |= {i for i in read if question.amounts and question.has([i], question.grammar.sums)}
    requested = [i for i in read if i in question.request and i not in named_otherwise]
    text = _without(question, schema_words)
    phrases = [text] if schema_words else [text, _focus(question, requested), question.written(question.deed)]
    vectors = models.embed(list(dict.fromkeys(phrases)))
    reader = ActionWords([question.words[i] for i in read], question.language, lexicon)
    is_core = [i in requested and not question.is_aside(i) for i in read]

    actions = [key for key in lexicon.keys(ACTION) if not reader.is_reversed(key, question)]
    if not actions:
        return []
    leaders = _leaders(actions, reader, is_core, {anchor.key for anchor in anchors}, vectors, lexicon)
    shares = _WITHOUT_RERANKER.shares(list(leaders.values()))
    if shares[0] < _BEYOND_DOUBT:
        meanings = WordMeanings([question.written(range(i, i + 1)) for i in read], [*leaders], reader, lexicon, models)
        leaders = _word_by_word(leaders, meanings, [i in requested for i in read], lexicon)
        leaders = _reranked(leaders, text, vectors, lexicon, models)
        shares = _WITH_RERANKER.shares(list(leaders.values()))
    matches = []
    for (key, signals), share in zip(leaders.items(), shares, strict=True):
        substitutes: tuple[str, ...] = ()
        if signals.substituted == 1:
            compared = zip(read, is_core, reader.known_to(key), strict=True)
            substitutes = tuple(question.written(range(i, i + 1)) for i, core, known in compared if core and not known)
        matches.append(ActionMatch(key, share, signals, reader.lacks_detail(key, question), substitutes))
    return sorted(matches, key=lambda match: -match.probability)


def actions_asked(question: ParsedQuestion, matches: Sequence[ActionMatch], lexicon: Lexicon) -> list[str]:
    """The matches whose names stand in the request or are tacked on to it, each with a word of its own."""
    joins = question.grammar.both | question.grammar.alternatives
    tacked_on = [c for c in question.clauses if c.start >= question.request.stop and question.has(c[:1], joins)]
    asked = set(question.content(question.request)).union(*map(question.content, tacked_on))
    if not asked or not question.has([*question.request, *(c.start for c in tacked_on)], joins):
        return []
    reader = ActionWords([question.words[i] for i in asked], question.language, lexicon)
    named = {m.key: lexicon.words_of(m.key, question) & asked for m in matches if reader.best_name(m.key)[0]}
    return [key for key, own in named.items() if not any(own <= other for k, other in named.items() if k != key)]


def _without(question: ParsedQuestion, schema_words: set[int]) -> str:
    """In "which codes block lending?", only the rest is about the action."""
    if not schema_words:
        return question.text
    dropped = schema_words | {i for i in question.whole if question.has([i], question.grammar.question_words)}
    return " ".join(question.written(range(i, i + 1)) for i in question.whole if i not in dropped)


def _focus(question: ParsedQuestion, requested: Sequence[int]) -> str:
    return question.written(question.request) if len(requested) > 1 else question.text


def _leaders(
    actions: Sequence[str],
    reader: ActionWords,
    is_core: Sequence[bool],
    named: set[str],
    vectors: Vectors,
    lexicon: Lexicon,
) -> dict[str, ActionSignals]:
    """By the signals that cost little, best first. The first vector is the whole question's."""
    known = np.array([reader.known_to(action) for action in actions])
    rarity = np.log((1 + len(actions)) / (1 + known.sum(axis=0))) / math.log(1 + len(actions))
    found = lexicon.nearest_windows(vectors[0], _WINDOWS_SEARCHED)
    signals = {}
    for action, known_here in zip(actions, known, strict=True):
        whole, covered = reader.best_name(action)
        foreign = (1 - float(known_here[np.array(is_core)].min(initial=1))) * (_BESIDE_WHOLE_NAME if whole > 1 else 1)
        mean_name = np.mean([lexicon.vectors[name] for name in lexicon.names(action)], axis=0)
        signals[action] = ActionSignals(
            plain=1 - foreign if whole else 0.0,
            distinctive=min(float(known_here @ rarity), _DISTINCTIVE_CEILING),
            meaning=float((vectors @ mean_name).max() / np.linalg.norm(mean_name)),
            meaning_lead=0.0,
            searched=next((1 / rank for rank, each in enumerate(found, 1) if _rules_on(action, each, lexicon)), 0.0),
            related=float(bool(named & lexicon.circumstances_of(action))),
            substituted=foreign if covered else 0.0,
        )
    best = sorted(actions, key=lambda action: -_WITHOUT_RERANKER.score(signals[action]))[:_LEADERS]
    leads = _leads([signals[action].meaning for action in best], "meaning", lexicon)
    leaders = {
        action: replace(signals[action], meaning_lead=lead * (1 - signals[action].substituted))
        for action, lead in zip(best, leads, strict=True)
    }
    return dict(sorted(leaders.items(), key=lambda item: -_WITHOUT_RERANKER.score(item[1])))


def _word_by_word(
    leaders: dict[str, ActionSignals], meanings: WordMeanings, is_requested: Sequence[bool], lexicon: Lexicon
) -> dict[str, ActionSignals]:
    leads = _leads([meanings.explained(key, is_requested) for key in leaders], "words", lexicon)
    return {
        key: replace(signals, name_words=meanings.name_covered(key), words_lead=lead)
        for (key, signals), lead in zip(leaders.items(), leads, strict=True)
    }


def _reranked(
    leaders: dict[str, ActionSignals], text: str, vectors: Vectors, lexicon: Lexicon, models: Models
) -> dict[str, ActionSignals]:
    def nearest_first(texts: Sequence[str]) -> list[str]:
        return sorted(texts, key=lambda each: -float((vectors @ lexicon.vectors[each]).max()))

    profiles = [
        f"{'; '.join(lexicon.names(key))}. {' '.join(nearest_first(_quotes(key, lexicon))[:_QUOTES_READ])}"
        for key in leaders
    ]
    leads = _leads([min(logit, _RULES_FIT_CEILING) for logit in models.rerank(text, profiles)], "rules", lexicon)
    fits = (models.rerank(nearest_first(lexicon.names(key))[0], [text])[0] for key in leaders)
    return {
        key: replace(signals, rules_lead=lead, name_fit=min(fit, _NAME_FIT_CEILING))
        for (key, signals), lead, fit in zip(leaders.items(), leads, fits, strict=True)
    }


def _leads(scores: Sequence[float], signal: str, lexicon: Lexicon) -> list[float]:
    """How far the best is ahead of the second; 0 for the others, and for one that has no rival."""
    assumed = [_RUNNER_UP[signal]] if len(lexicon.keys(ACTION)) < _FEW_ACTIONS else []
    second = max([sorted(scores)[-2:][0], *assumed])
    return [max(score - second, 0.0) for score in scores]


def _quotes(action: str, lexicon: Lexicon) -> list[str]:
    return list(dict.fromkeys(quote for rule in lexicon.rules_of(action) for quote in lexicon.quotes(rule)))


def _rules_on(action: str, window: Window, lexicon: Lexicon) -> bool:
    return any(states_quote(window, rule, lexicon) for rule in lexicon.rules_of(action))
