"""Which action a question is about, with "none of them" as a real option.

A right verdict on the wrong action is the worst answer, so a match must hold both ways: the question must cover the
action's name, and the action's rules must account for the question's words.
"""

import math
from collections.abc import Collection, Container, Sequence
from dataclasses import dataclass, replace

import numpy as np

from agent.models.search_models import Models
from agent.models.vectors import Vectors
from agent.understanding.action_words import ActionWords
from agent.understanding.anchors import Anchor
from agent.understanding.fact_sources import states_quote
from agent.understanding.lexicon import Lexicon
from agent.understanding.parsing import ParsedQuestion
from agent.understanding.request import ParsedRequest
from graph_schema.service_desk import ACTION

_LEADERS = 4
_QUOTES_READ = 4
_WORDS_READ = 32
_WINDOWS_SEARCHED = 20
_DISTINCTIVE_CEILING, _RULES_FIT_CEILING, _NAME_FIT_CEILING = 2.0, 3.0, 5.0
# With verb and object both there, a further word rarely makes it another action.
_BESIDE_WHOLE_NAME = 0.4
# Among few actions, any of them leads by far. There, it must also lead a runner-up such as a larger rulebook has.
_FEW_ACTIONS = 12
_RUNNER_UP = {"meaning": 0.5, "words": 0.8, "rules": -2.7}
_SURE = 0.7
# From here on, the reranker overturns none of the labelled questions' matches, so it is not asked.
_BEYOND_DOUBT = 0.9
# The signals' weights, in log-odds against "none of them"; docs/evaluation.md says where they come from.
_WITHOUT_RERANKER = {"bias": -5.9, "plain": 3.6, "distinctive": 3.0, "searched": 1.5, "related": 1.3}
_WITHOUT_RERANKER |= {"meaning": 5.0, "meaning_lead": 7.2}
_WITH_RERANKER = {"bias": -3.9, "plain": 4.85, "distinctive": 2.3, "searched": 2.2, "related": 1.3}
_WITH_RERANKER |= {"meaning_lead": 2.8, "rules_lead": 0.62, "name_fit": 0.36, "name_words": 2.1, "words_lead": 3.5}


@dataclass(frozen=True)
class ActionSignals:
    plain: float  # the question holds one of the action's names whole, and no word beside it that is foreign to it
    distinctive: float  # its words that stand in this action's rules and in few others
    meaning: float  # cosine with the mean of the names
    meaning_lead: float  # over the other leaders; a near miss leads just as far, so substitution voids it
    searched: float  # 1 / the rank at which text search finds the quote of one of its rules
    related: float  # the question names a condition, scope, amount, state or code that bears on the action
    rules_lead: float = 0.0  # the reranker's, over the other leaders, for the names and quotes
    name_fit: float = 0.0  # the reranker finds the name in the question
    name_words: float = 0.0  # each word of a name has one of like meaning in the question
    words_lead: float = 0.0  # over the other leaders, in how like the action's the words of the request are
    # How foreign to the action the request's most foreign word is, where the question holds some of a name.
    substituted: float = 0.0

    def score(self, weights: dict[str, float]) -> float:
        return weights["bias"] + float(sum(value * weights.get(name, 0.0) for name, value in vars(self).items()))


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
    question: ParsedQuestion,
    anchors: Sequence[Anchor],
    schema_words: set[int],
    lexicon: Lexicon,
    models: Models,
    measured: Collection[str] = (),
    left_out: Container[str] = (),
) -> list[ActionMatch]:
    """The likeliest actions, best first. What their probabilities leave of 1 is that none is meant.

    `measured` are those whose rules have a use for an amount that was asked about.
    """
    content = [i for i in question.content(question.whole) if i not in schema_words]
    read = sorted(sorted(content, key=lambda i: abs(i - question.request.start))[:_WORDS_READ])
    if not lexicon.keys(ACTION) or not read:
        return []
    # An amount says how much, not what is done.
    named_otherwise = set[int]().union(*(anchor.span for anchor in anchors if anchor.type != ACTION), *question.amounts)
    named_otherwise.update(question.select(read, question.grammar.sums) if question.amounts else ())
    is_requested = [i in question.request and i not in named_otherwise for i in read]
    is_core = [requested and not _is_aside(question, i) for i, requested in zip(read, is_requested, strict=True)]
    texts = _wordings(question, schema_words, sum(is_requested))
    vectors, compared = models.embed(texts), ActionWords(question, read, lexicon)
    if not (actions := [key for key in lexicon.keys(ACTION) if key not in left_out and not compared.is_reversed(key)]):
        return []

    named, verb = (
        {anchor.key for anchor in anchors},
        ParsedRequest(question, set(), set()).verb if question.modal is not None else None,
    )
    # An amount says little where many actions have a use for it.
    related = {
        key: 1.0 if named & lexicon.circumstances_of(key) else (key in measured) / max(len(measured), 1)
        for key in actions
    }
    by_verb = {key for key in actions if compared.is_verb_of(key, verb)}
    leaders = _leaders(actions, compared, is_core, related, by_verb, vectors, lexicon)
    shares = _shares(leaders, _WITHOUT_RERANKER)
    if max(shares.values()) < _BEYOND_DOUBT:
        asked = models.embed([question.as_written[i] for i in read])
        covered, explained = zip(*(compared.by_meaning(k, asked, is_requested, models) for k in leaders), strict=True)
        for key, name_words, lead in zip(leaders, covered, _leads(explained, "words", lexicon), strict=True):
            leaders[key] = replace(leaders[key], name_words=name_words, words_lead=lead)
        leaders = _reranked(leaders, texts[0], vectors, lexicon, models)
        shares = _shares(leaders, _WITH_RERANKER)
    matches = []
    for key, signals in leaders.items():
        words = zip(read, is_core, compared.known_to(key), strict=True) if signals.substituted == 1 else ()
        substitutes = tuple(question.as_written[i] for i, core, known in words if core and not known)
        matches.append(ActionMatch(key, shares[key], signals, compared.lacks_detail(key), substitutes))
    return sorted(matches, key=lambda match: -match.probability)


def actions_asked(question: ParsedQuestion, matches: Sequence[ActionMatch], lexicon: Lexicon) -> list[str]:
    """The matches whose names stand in the request or are tacked on to it, each with a word of its own."""
    joins = question.grammar.both | question.grammar.alternatives
    tacked_on = [c for c in question.clauses if c.start >= question.request.stop and question.has(c[:1], joins)]
    if not (tacked_on or question.has(question.request, joins)):
        return []
    asked = set(question.content(question.request)).union(*map(question.content, tacked_on))
    compared = ActionWords(question, asked, lexicon)
    named = {m.key: lexicon.words_of(m.key, question) & asked for m in matches if compared.longest_name(m.key)}
    return [key for key, own in named.items() if not any(own <= other for k, other in named.items() if k != key)]


def may_be_a_neighbour(question: ParsedQuestion, match: ActionMatch, lexicon: Lexicon) -> bool:
    """Whether a likely match rests on a part of the action's name other than its verb, beside a foreign word."""
    if match.probability >= _BEYOND_DOUBT or match.signals.plain or not match.signals.substituted:
        return False
    named = lexicon.words_naming(match.key, question)
    return ParsedRequest(question, named, set()).verb not in named


def _is_aside(question: ParsedQuestion, position: int) -> bool:
    """Whether the word belongs to a phrase beside the verb and its object: "as a guest", "in an XY case"."""
    before, grammar = question.before(position), question.grammar
    if question.is_adjunct(position) or question.says(before[-2:], grammar.as_role):
        return True
    goes_on = question.content(before[-1:]) and (not grammar.verb_comes_last or question.gap_before(position) == "-")
    return bool(goes_on) and question.is_adjunct(position - 1)


def _wordings(question: ParsedQuestion, schema_words: set[int], requested_words: int) -> list[str]:
    """The texts whose meanings are compared with the actions', the fullest first."""
    if schema_words:  # In "which codes block lending?", only the rest is about the action.
        rest = question.skip(question.whole, question.grammar.question_words)
        return [" ".join(question.as_written[i] for i in rest if i not in schema_words)]
    request, modal = question.request, question.modal
    # "May I" says nothing about the action and blurs its embedding.
    content = [i for i in question.content(request) if modal is None or i > modal]
    bare = question.written(range(content[0], request.stop) if len(content) > 1 else request)
    return list(dict.fromkeys([question.text, *([question.written(request)] if requested_words > 1 else []), bare]))


def _leaders(
    actions: list[str],
    compared: ActionWords,
    is_core: list[bool],
    related: dict[str, float],
    by_verb: set[str],
    vectors: Vectors,
    lexicon: Lexicon,
) -> dict[str, ActionSignals]:
    """By the signals that cost little, best first."""
    known = np.array([compared.known_to(action) for action in actions])
    rarity = np.log((1 + len(actions)) / (1 + known.sum(axis=0))) / math.log(1 + len(actions))
    found = list(enumerate(lexicon.nearest_windows(vectors[0], _WINDOWS_SEARCHED), start=1))
    signals = {}
    for action, known_here in zip(actions, known, strict=True):
        whole, rules = 2 if action in by_verb else compared.longest_name(action), lexicon.rules_of(action)
        foreign = (1 - float(known_here[np.array(is_core)].min(initial=1))) * (_BESIDE_WHOLE_NAME if whole > 1 else 1)
        mean_name = np.mean([lexicon.vectors[name] for name in lexicon.names(action)], axis=0)
        signals[action] = ActionSignals(
            plain=1 - foreign if whole else 0.0,
            distinctive=min(float(known_here @ rarity), _DISTINCTIVE_CEILING),
            meaning=float((vectors @ mean_name).max() / np.linalg.norm(mean_name)),
            meaning_lead=0.0,
            searched=next((1 / rank for rank, at in found for rule in rules if states_quote(at, rule, lexicon)), 0.0),
            related=related[action],
            substituted=foreign if compared.touches_name(action) else 0.0,
        )
    best = sorted(actions, key=lambda action: -signals[action].score(_WITHOUT_RERANKER))[:_LEADERS]
    for action, lead in zip(best, _leads([signals[each].meaning for each in best], "meaning", lexicon), strict=True):
        signals[action] = replace(signals[action], meaning_lead=lead * (1 - signals[action].substituted))
    return {key: signals[key] for key in sorted(best, key=lambda action: -signals[action].score(_WITHOUT_RERANKER))}


def _reranked(
    leaders: dict[str, ActionSignals], text: str, vectors: Vectors, lexicon: Lexicon, models: Models
) -> dict[str, ActionSignals]:
    def nearest_first(texts: Sequence[str]) -> list[str]:
        return sorted(texts, key=lambda each: -float((vectors @ lexicon.vectors[each]).max()))

    quotes = {key: nearest_first(lexicon.quotes_on(key))[:_QUOTES_READ] for key in leaders}
    profiles = [f"{'; '.join(lexicon.names(key))}. {' '.join(quotes[key])}" for key in leaders]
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


def _shares(leaders: dict[str, ActionSignals], weights: dict[str, float]) -> dict[str, float]:
    odds = np.exp([signals.score(weights) for signals in leaders.values()])
    return dict(zip(leaders, map(float, odds / (1 + odds.sum())), strict=True))
