"""Which action a question is about, with "none of them" as a real option.

A right verdict on the wrong action is the worst answer, so a match must hold both ways: the question must cover the
action's name, and the action's rules must account for the question's words.
"""

from collections.abc import Collection, Container, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from agent.language.grammar import key_words
from agent.language.words import TYPO, closest, fold, words
from agent.models.search_models import Models
from agent.models.weights import Scorer, ScorerName
from agent.understanding.action_signals import ActionComparison, ActionSignals
from agent.understanding.action_words import ActionWords
from agent.understanding.anchors import Anchor
from agent.understanding.lexicon import Lexicon
from agent.understanding.parsing import ParsedQuestion
from graph_schema.service_desk import ACTION

_LEADERS = 4
_SURE = 0.7
# Outside these, single words are not embedded.
_HOPELESS, _BEYOND_DOUBT = 0.03, 0.9
_BY_ITS_NAME = 0.99
_SWAPPED, _PART_OF_THE_THING = 0.9, 0.25
# Cosines from which a foreign object may be the action's thing: of the request with the names, and word with word.
_LIKE_REQUEST, _LIKE_OBJECT = 0.6, 0.55


@dataclass(frozen=True)
class ActionMatch:
    key: str
    probability: float
    signals: ActionSignals
    # The name holds a number, a negation or a bound that the question does not.
    differs_in_detail: bool = False
    # The request's words that stand where a word of the name would. The models cannot tell if they are synonyms.
    substitutes: tuple[str, ...] = ()

    @property
    def is_sure(self) -> bool:
        # A "cash box" is no "tool box", however much else of the name is there.
        signals = self.signals
        is_of_another_kind = (
            min(signals.other_thing, signals.substituted) >= _SWAPPED and signals.thing >= _PART_OF_THE_THING
        )
        return self.probability >= _SURE and not (
            self.differs_in_detail or is_of_another_kind or _has_other_thing(signals)
        )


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
    if not lexicon.keys(ACTION) or not (compared := ActionComparison(question, anchors, schema_words, lexicon)).read:
        return []
    actions = [key for key in lexicon.keys(ACTION) if key not in left_out]
    if named := _by_its_name(actions, question, compared, lexicon):
        beside = (key for key in actions if key != named and compared.words.longest_name(key))
        own = ActionMatch(named, _BY_ITS_NAME, ActionSignals(plain=1.0))
        return [own, *(ActionMatch(key, 0.0, ActionSignals()) for key in beside if not compared.is_reversed(key))]
    if not (actions := [key for key in actions if not compared.is_reversed(key)]):
        return []

    signals = compared.by_spelling_and_meaning(actions, measured, models)
    best = sorted(actions, key=lambda key: -models.scorer.score("action_quick", vars(signals[key])))[:_LEADERS]
    leaders = compared.with_leads({key: signals[key] for key in best})
    shares = _shares(leaders, "action_quick", models.scorer)
    first = max(shares, key=shares.__getitem__)
    if shares[first] >= _HOPELESS and (shares[first] < _BEYOND_DOUBT or _has_other_thing(leaders[first])):
        leaders = compared.word_by_word(leaders, models)
        shares = _shares(leaders, "action_by_words", models.scorer)
    matches = []
    for key, own_signals in leaders.items():
        swapped = tuple(question.as_written[i] for i in compared.substitutes(key) if own_signals.substituted == 1)
        matches.append(ActionMatch(key, shares[key], own_signals, compared.words.lacks_detail(key), swapped))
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


def may_be_a_neighbour(match: ActionMatch, has_other_verb: bool) -> bool:
    """Whether a likely match rests on the thing alone, while the verb is a foreign one."""
    is_in_doubt = match.probability < _BEYOND_DOUBT and not match.signals.plain and bool(match.signals.substituted)
    return has_other_verb and (is_in_doubt or bool(match.signals.other_verb))


def _has_other_thing(signals: ActionSignals) -> bool:
    """Whether nothing says that a foreign object is the action's thing: a crane is driven, and is no van."""
    is_alike = signals.like_object >= _LIKE_OBJECT or (bool(signals.same_verb) and signals.meaning >= _LIKE_REQUEST)
    is_other = signals.rival_noun >= _SWAPPED or (signals.foreign_object >= _SWAPPED and not is_alike)
    return is_other and not (signals.measured or signals.related)


def _by_its_name(
    actions: Sequence[str], question: ParsedQuestion, compared: ActionComparison, lexicon: Lexicon
) -> str | None:
    """The action whose name the request says, and no more. However like it a sibling is, there is nothing to weigh."""
    request = [i for i in compared.read if i in question.request]
    in_request, said = ActionWords(question, request, lexicon), set(question.words)

    def saying(name: str) -> frozenset[int]:
        own = [fold(word) for word in key_words(name)]
        return frozenset(i for i in request if closest(question.words[i], own, question.language) >= TYPO)

    found = [(key, name, saying(name)) for key in actions for name in in_request.whole_names(key)]
    found = [(key, name, at) for key, name, at in found if not compared.is_reversed(key)]
    # "Unpaid leave" says "leave" too, and only a small word tells "from the depot" and "to the depot" apart.
    found = [(key, name, at) for key, name, at in found if not any(at < other for *_, other in found)]
    to_the_letter = {key for key, name, _ in found if said.issuperset(words(name))}
    is_tied = len({at for *_, at in found}) == 1
    if len(keys := (is_tied and to_the_letter) or {key for key, *_ in found}) != 1:
        return None
    key = keys.pop()
    parts, verbs = compared.parts(key), compared.verbs
    if compared.words.lacks_detail(key) or compared.has_other_verb(key):
        return None
    takes_any_thing = compared.words.is_verb_of(key, verbs.placed)
    rivals = (each for each in actions if each != key and verbs.spells(compared.parts(each)))
    is_only_one = takes_any_thing and all(map(compared.is_reversed, rivals))
    # One word, such as an abbreviation, names the action only with a verb that fits it.
    is_light = not question.skip(verbs.positions, question.grammar.light_verbs)
    is_whole = any(len(at) > 1 for *_, at in found) or verbs.means(parts) or is_light
    return key if is_only_one or (is_whole and not compared.substitutes(key)) else None


def _shares(leaders: Mapping[str, ActionSignals], name: ScorerName, scorer: Scorer) -> dict[str, float]:
    odds = np.exp(list(scorer.choose(name, {key: vars(signals) for key, signals in leaders.items()}).values()))
    return dict(zip(leaders, map(float, odds / (1 + odds.sum())), strict=True))
