"""What speaks for and against each action as the one that a question is about."""

import math
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np

from agent.language.grammar import key_words
from agent.language.nouns import at_work, nouns_in
from agent.language.numbers import numbers
from agent.language.words import COMPOUND, fold
from agent.models.search_models import Models
from agent.models.vectors import Vectors
from agent.understanding.action_parts import ActionParts, NameParts, RequestVerbs, action_parts
from agent.understanding.action_words import ActionWords
from agent.understanding.anchors import Anchor
from agent.understanding.fact_sources import states_quote
from agent.understanding.lexicon import Lexicon
from agent.understanding.parsing import ParsedQuestion
from agent.understanding.word_meanings import WordMeanings
from graph_schema.service_desk import ACTION, SCOPE

_WORDS_READ = 32
_WINDOWS_SEARCHED = 20
_DISTINCTIVE_CEILING = 2.0
# How well a word is known that a name or a rule's quote has, and not only the passage around it.
_IN_A_RULE = 0.85
# With verb and object both there, a further word rarely makes it another action.
_BESIDE_WHOLE_NAME = 0.4
# Among few actions, any of them leads by far. There, it must also lead a runner-up such as a larger rulebook has.
_FEW_ACTIONS = 12
_RUNNER_UP_IN_MEANING, _RUNNER_UP_IN_WORDS = 0.5, 0.6


@dataclass(frozen=True)
class ActionSignals:
    plain: float = 0.0  # the question holds one of the action's names whole, and no word beside it that is foreign
    distinctive: float = 0.0  # its words that stand in this action's rules and in few others
    meaning: float = 0.0  # cosine of the question or its request with the mean of the names
    meaning_in_context: float = 0.0  # the same of the whole question, so that its background counts
    meaning_lead: float = 0.0  # over the other leaders; a near miss leads just as far, so substitution voids it
    searched: float = 0.0  # 1 / the rank at which text search finds the quote of one of its rules
    related: float = 0.0  # the question names a condition, state or code that bears on the action
    measured: float = 0.0  # it gives an amount for which the action's rules have a use
    condition_meaning: float = 0.0  # cosine with the nearest of the action's conditions
    same_verb: float = 0.0  # the request's verb is the action's, or has its sense
    own_verb: float = 0.0  # and 1 / the number of actions of which that holds
    verb_elsewhere: float = 0.0  # another word of the question has that sense
    other_verb: float = 0.0  # the request's verb is known to have another sense
    thing: float = 0.0  # how much of what the action is done to stands in the question, by spelling
    paraphrase: float = 0.0  # all of it does, with a verb of that sense and no foreign word
    other_verb_on_thing: float = 0.0  # all of it is there, but something else is to be done to it
    other_thing: float = 0.0  # the action's own verb, with a foreign word in the place of its thing
    foreign_object: float = 0.0  # the same with any verb of that sense, or where a phrase beside it has the thing
    other_noun: float = 0.0  # the object is a listed noun, and the action's rules have none of its sense
    rival_noun: float = 0.0  # a listed noun that its rules lack stands in the place of its own listed one
    other_language: float = 0.0  # it has no name in the question's language, so spelling cannot speak for it
    # How foreign to the action the request's most foreign word is, where the question holds some of a name.
    substituted: float = 0.0
    # The rest are by the meaning of single words, which carries across languages.
    words_lead: float = 0.0  # over the other leaders, in how like the action's the words of the request are
    like_object: float = 0.0  # cosine of the object with the nearest word of a name


class ActionComparison:
    """One question, held against the actions that it may be about."""

    def __init__(
        self, question: ParsedQuestion, anchors: Sequence[Anchor], schema_words: set[int], lexicon: Lexicon
    ) -> None:
        self._question, self._anchors, self._schema_words, self._lexicon = question, anchors, schema_words, lexicon
        grammar, content = question.grammar, [i for i in question.content(question.whole) if i not in schema_words]
        self.read = read = sorted(sorted(content, key=lambda i: abs(i - question.request.start))[:_WORDS_READ])
        self.words, self.verbs = ActionWords(question, read, lexicon), RequestVerbs(question, schema_words)
        self._beside_verb = ActionWords(question, [i for i in read if i not in self.verbs.positions], lexicon)
        # An amount says how much, not what is done.
        otherwise = set[int]().union(*(each.span for each in anchors if each.type != ACTION), *question.amounts)
        otherwise.update(question.select(read, grammar.sums) if question.amounts else ())
        otherwise.update(question.fillers, question.positions(grammar.additions.times, grammar.when_may))
        counts = (question.words_at(each.start, each.end) for each in numbers(question.text, question.language))
        otherwise.update(at_work(question), *counts)
        nouns, served = nouns_in(question), question.positions(grammar.additions.served)
        # For each word that is read.
        self._is_requested = np.array([i in question.request and i not in otherwise for i in read], bool)
        self._is_core = self._is_requested & np.array([not _is_aside(question, i) for i in read], bool)
        self._is_verb = np.array([i in self.verbs.positions for i in read], bool)
        self._is_listed = np.array([i in nouns and all(nouns[i]) for i in read], bool)
        # Beside another object, a customer is the one for whom it is done.
        is_served = np.array([i in served for i in read], bool)
        if (self._is_core & ~self._is_verb & ~is_served).any():
            self._is_core &= ~is_served
        # Without an object, a phrase stands for it: "drive with the crane".
        has_object = (self._is_core & ~self._is_verb).any()
        self._is_object = (self._is_core if has_object else self._is_requested) & ~self._is_verb
        self._known: dict[str, Vectors] = {}

    def parts(self, action: str) -> ActionParts:
        return action_parts(*self._lexicon.names(action))

    def is_reversed(self, action: str) -> bool:
        return self.verbs.reverses(self.parts(action)) or self.words.is_reversed(action)

    def has_other_verb(self, action: str) -> bool:
        """Whether the request's verb has another sense, and the action's own rules do not use it either."""
        is_in_rules = self._known_to(action)[self._is_verb].max(initial=0) >= _IN_A_RULE
        return self.verbs.contradicts(self.parts(action)) and not is_in_rules

    def substitutes(self, action: str) -> list[int]:
        """The words of the request's verb and object that the action's names and rules do not account for."""
        is_meant = self._is_verb & self.verbs.means(self.parts(action))
        is_foreign = self._is_core & ~is_meant & (self._known_to(action) == 0)
        return [i for i, each in zip(self.read, is_foreign, strict=True) if each]

    def by_spelling_and_meaning(
        self, actions: Sequence[str], measured: Collection[str], models: Models
    ) -> dict[str, ActionSignals]:
        """The signals that cost little."""
        lexicon, verbs, wordings = self._lexicon, self.verbs, self._wordings()
        for wording in wordings:
            models.embed_ahead(wording)
        known, vectors = np.array([self._known_to(action) for action in actions]), models.embed(wordings)
        rarity = np.log((1 + len(actions)) / (1 + known.sum(axis=0))) / math.log(1 + len(actions))
        found = list(enumerate(lexicon.nearest_windows(vectors[0], _WINDOWS_SEARCHED), start=1))
        # Most rules hold at some site, so to name one says little.
        named = {anchor.key for anchor in self._anchors if anchor.type != SCOPE}
        by_verb = {action for action in actions if verbs.means(self.parts(action))}
        sharing = Counter(word for action in actions for word in lexicon.name_words(action))
        signals = {}
        for action, known_here in zip(actions, known, strict=True):
            parts, rules = self.parts(action), lexicon.rules_of(action)
            whole = 2 if self.words.is_verb_of(action, verbs.placed) else self.words.longest_name(action)
            is_open = self._is_core & ~(self._is_verb & (action in by_verb))
            foreign = (1 - float(known_here[is_open].min(initial=1))) * (_BESIDE_WHOLE_NAME if whole > 1 else 1)
            mean_name = np.mean([lexicon.vectors[name] for name in lexicon.names(action)], axis=0)
            cosines = vectors @ mean_name / np.linalg.norm(mean_name)
            conditions = (name for key in lexicon.conditions_for(action) for name in lexicon.names(key))
            (all_of_thing, thing), is_other = self._thing(action, sharing), self.has_other_verb(action)
            swapped = (1 - float(known_here[self._is_object].min(initial=1))) * (1 - all_of_thing)
            listed = known_here[self._is_object & self._is_listed]
            is_touched = bool(known_here[self._is_requested].max(initial=0) >= COMPOUND) and self.words.touches_name(
                action
            )
            signals[action] = ActionSignals(
                plain=1 - foreign if whole else 0.0,
                distinctive=min(float(known_here @ rarity), _DISTINCTIVE_CEILING),
                meaning=float(cosines.max()),
                meaning_in_context=float(cosines[0]),
                searched=next((1 / n for n, at in found for rule in rules if states_quote(at, rule, lexicon)), 0.0),
                related=float(bool(named & lexicon.circumstances_of(action))),
                measured=float(action in measured),
                condition_meaning=max((float(vectors[0] @ lexicon.vectors[name]) for name in conditions), default=0.0),
                same_verb=float(action in by_verb or verbs.is_as_vague(parts)),
                own_verb=(action in by_verb) / max(len(by_verb), 1),
                verb_elsewhere=float(verbs.is_meant_elsewhere(parts)),
                other_verb=float(is_other),
                thing=thing,
                paraphrase=(action in by_verb) * all_of_thing * (1 - foreign),
                other_verb_on_thing=is_other * all_of_thing,
                other_thing=verbs.spells(parts) * swapped,
                foreign_object=(action in by_verb or is_touched) * swapped,
                other_noun=(not listed.all()) * (1 - all_of_thing),
                rival_noun=float(parts.has_listed_thing and listed.min(initial=1) < COMPOUND) * (1 - thing),
                other_language=float(not parts.is_named_in(self._question.language)),
                substituted=foreign if self.words.touches_name(action) else 0.0,
            )
        return signals

    def with_leads(self, leaders: Mapping[str, ActionSignals]) -> dict[str, ActionSignals]:
        leads = self._leads({key: each.meaning for key, each in leaders.items()}, _RUNNER_UP_IN_MEANING)
        return {key: replace(each, meaning_lead=leads[key] * (1 - each.substituted)) for key, each in leaders.items()}

    def word_by_word(self, leaders: Mapping[str, ActionSignals], models: Models) -> dict[str, ActionSignals]:
        """With the signals for which each word of the request must be embedded."""
        meanings, chosen = WordMeanings(self._lexicon, models), self._is_requested | (not self._is_requested.any())
        said = [self._question.as_written[i] for i in compress(self.read, chosen)]
        explained, likeness = dict[str, float](), dict[str, float]()
        for key, signals in leaders.items():
            own = sorted({word for name in self._lexicon.names(key) for word in key_words(name)})
            nearest = meanings.cosines(said, own).max(axis=1)
            known = np.maximum(self._known_to(key), self._is_verb & bool(signals.own_verb))
            explained[key] = float(np.maximum(nearest, known[chosen]).mean())
            likeness[key] = float(nearest[self._is_object[chosen]].max(initial=0))
        leads = self._leads(explained, _RUNNER_UP_IN_WORDS)
        return {key: replace(each, words_lead=leads[key], like_object=likeness[key]) for key, each in leaders.items()}

    def _thing(self, action: str, sharing: Mapping[str, int]) -> tuple[float, float]:
        """How well the words beside the verb are covered, for the name that fares best: the least, and the mean.

        In the mean, a word counts the less the more actions' names have it.
        """
        least = mean = 0.0
        for name in self.parts(action).names:
            if covers := self._covers(name, action):
                least = max(least, min(covers.values()))
                mean = max(mean, float(np.average([*covers.values()], weights=[1 / sharing[fold(w)] for w in covers])))
            elif self.verbs.means(self.parts(action)):  # Any thing fits a name that is only a verb.
                return 1.0, 1.0
        return least, mean

    def _covers(self, name: NameParts, action: str) -> dict[str, float]:
        """The request's verb may spell one of a name's things, as "refund" does. That says nothing of its object."""
        by_all = {word: self.words.resembles(word, name.text) for word in name.things}
        by_rest = {word: self._beside_verb.resembles(word, name.text) for word in name.things}
        if beside := {word: each for word, each in by_rest.items() if each >= by_all[word]}:
            return beside
        return by_all if not self._is_object.any() or self.words.is_verb_of(action, self.verbs.placed) else by_rest

    def _known_to(self, action: str) -> Vectors:
        if action not in self._known:
            self._known[action] = self.words.known_to(action)
        return self._known[action]

    def _leads(self, scores: Mapping[str, float], runner_up: float) -> dict[str, float]:
        """How far the best is ahead of the second; 0 for the others, and for one that has no rival."""
        assumed = [runner_up] if len(self._lexicon.keys(ACTION)) < _FEW_ACTIONS else []
        second = max([sorted(scores.values())[-2:][0], *assumed])
        return {key: max(score - second, 0.0) for key, score in scores.items()}

    def _wordings(self) -> list[str]:
        """The texts whose meanings are compared with the actions', the fullest first."""
        question = self._question
        if self._schema_words:  # In "which codes block lending?", only the rest is about the action.
            rest = question.skip(question.whole, question.grammar.question_words)
            return [" ".join(question.as_written[i] for i in rest if i not in self._schema_words)]
        request, modal = question.request, question.modal
        # "May I" says nothing about the action and blurs its embedding.
        content = [i for i in question.content(request) if modal is None or i > modal]
        bare = question.written(range(content[0], request.stop) if len(content) > 1 else request)
        alone = [question.written(request)] if self._is_requested.sum() > 1 else []
        return list(dict.fromkeys([question.text, *alone, bare]))


def _is_aside(question: ParsedQuestion, position: int) -> bool:
    """Whether the word belongs to a phrase beside the verb and its object: "as a guest", "in an XY case"."""
    before, grammar = question.before(position), question.grammar
    if question.is_adjunct(position) or question.says(before[-2:], grammar.as_role):
        return True
    goes_on = question.content(before[-1:]) and (not grammar.verb_comes_last or question.gap_before(position) == "-")
    return bool(goes_on) and question.is_adjunct(position - 1)
