"""An action's names and a request, each taken apart into what is done and the thing that it is done to."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile
from operator import itemgetter

from agent.language.grammar import key_words
from agent.language.morphology import lemmas
from agent.language.nouns import nouns_by_word
from agent.language.verbs import USE, VAGUE, Senses, are_opposite, listed_verbs, senses_of, senses_of_any_form, ways_to
from agent.language.words import LANGUAGES, TYPO, WORD, closest, fold
from agent.understanding.parsing import ParsedQuestion
from agent.understanding.request import ParsedRequest

# What turns a noun into its verb: "Bestellung", "commande".
_VERB_ENDINGS = (("", ""), ("ung", "en"), ("e", "er"))
_REFLEXIVE = ("se", "s")


@dataclass(frozen=True)
class NameParts:
    text: str
    # Folded. None if the name has no listed verb, and then all its words are among the things.
    verb: str | None
    senses: Senses
    # As written.
    things: tuple[str, ...]

    @property
    def doing_words(self) -> tuple[str, ...]:
        """Those that may say what is done: its verb, the noun of "place an order", or either end of the name."""
        if self.verb and VAGUE not in self.senses:
            return (self.verb,)
        ends = (*self.things[:1], *self.things[-1:])
        return tuple(map(fold, ends)) if not self.verb or len(self.things) == 1 else ()


@dataclass(frozen=True)
class ActionParts:
    names: tuple[NameParts, ...]
    senses: Senses

    @property
    def has_listed_thing(self) -> bool:
        """Whether a name has one thing, and that is an everyday noun."""
        lone = (nouns_by_word(name.text).get(fold(name.things[0]), ()) for name in self.names if len(name.things) == 1)
        return any(len(members) == 1 for members in lone)

    def is_named_in(self, language: str) -> bool:
        """As far as the words for what is done tell."""
        doing = (word for name in self.names for word in ([name.verb] if name.verb else name.doing_words))
        return any(lemmas(word, language) for word in doing)


@lru_cache(maxsize=10_000)
def action_parts(*names: str) -> ActionParts:
    """A verb has several senses. The action's are those that most of its names share, or that a verb has alone."""
    parts = tuple(map(_name_parts, names))
    telling = [each.senses for each in parts if each.senses and VAGUE not in each.senses]
    votes = Counter(sense for senses in telling for sense in senses)
    senses = {sense for sense, count in votes.items() if 2 * count > max(votes.values()) or {sense} in telling}
    nouns = (fold(each.things[0]) for each in parts if len(each.things) == 1 and not telling)
    verbs = {noun.removesuffix(old) + new for noun in nouns for old, new in _VERB_ENDINGS if noun.endswith(old)}
    senses.update(*(senses_of(verb, language) for verb in verbs for language in LANGUAGES))
    return ActionParts(parts, frozenset(senses - {VAGUE}))


def _name_parts(name: str) -> NameParts:
    """The verb ends a German name, and opens any other. In "faire laver" and "waschen lassen", it is the one beside."""
    written = WORD.findall(name)
    folded, others = [fold(word) for word in written], [each for each in LANGUAGES if each != "de"]
    places = [at for at, word in enumerate(folded) if at or word not in _REFLEXIVE]
    last = {at: senses_of(folded[at], "de") for at in places[::-1][:2] if written[at].islower()}
    first = {
        at: frozenset[str]().union(*(senses_of(folded[at], each, folded[at + 1 : at + 2]) for each in languages))
        for at, languages in zip(places, (others, [each for each in others if each != "en"]), strict=False)
    }
    verbs = [*takewhile(itemgetter(1), (last if last.get(len(written) - 1) else first).items())]
    verbs = verbs if verbs and VAGUE in verbs[0][1] else verbs[:1]
    things = tuple(word for word in key_words(name) if word not in (written[at] for at, _ in verbs))
    verb, senses = (folded[verbs[-1][0]], verbs[-1][1]) if verbs else (None, frozenset[str]())
    return NameParts(name, verb, senses, things)


class RequestVerbs:
    """What a question asks to do, held against what an action does."""

    def __init__(self, question: ParsedQuestion, left_out: Iterable[int] = ()) -> None:
        self._question, modal, skipped = question, question.modal, {question.modal, *left_out}
        request = [i for i in question.request if i not in skipped]
        rest = [i for i in request if modal is not None and i > modal]
        if question.language == "en" and question.content(rest):
            request = rest  # The subject may be spelt like a verb.
        listed = listed_verbs(question, request)
        # The "check" of "can I just check" is none.
        self.listed = {i: each for i, each in listed.items() if VAGUE in each or i not in question.fillers} or listed
        # The one that its place tells, listed or not.
        self.placed = ParsedRequest(question, set(), set()).verb if modal is not None else None
        self.positions = [*self.listed] or ([] if self.placed is None else [self.placed])
        # After "is it ok if I", the verb is inflected.
        self._senses = frozenset[str]().union(*self.listed.values()) or self._any_form(self.positions)
        self._elsewhere = self._any_form([i for i in question.content(question.whole) if i not in self.listed])

    def spells(self, action: ActionParts) -> bool:
        own, question = [word for name in action.names for word in name.doing_words], self._question
        return any(closest(question.words[i], own, question.language) >= TYPO for i in self.positions)

    def means(self, action: ActionParts) -> bool:
        return bool(self._senses & action.senses) or self.spells(action)

    def is_as_vague(self, action: ActionParts) -> bool:
        """As "do" is for "carry out". Where another name has a telling verb, it must be the very same."""
        said = {self._question.words[i] for i in self.listed}
        vague = (name for name in action.names if VAGUE in name.senses)
        return VAGUE in self._senses and any(not action.senses or name.verb in said for name in vague)

    def is_meant_elsewhere(self, action: ActionParts) -> bool:
        """Whether another word of the question says it: "a customer wants it cancelled, may I?"."""
        return bool(self._elsewhere & action.senses) and not self.means(action)

    def contradicts(self, action: ActionParts) -> bool:
        """Whether it is known to mean something else."""
        fitting = ways_to(action.senses) | {VAGUE}
        return any(each.isdisjoint(fitting) and each != {USE} for each in self.listed.values()) and not self.means(
            action
        )

    def reverses(self, action: ActionParts) -> bool:
        plain = [sense for each in self.listed.values() if VAGUE not in each for sense in each]
        return are_opposite(plain, action.senses) and not self.means(action)

    def _any_form(self, positions: Sequence[int]) -> Senses:
        question = self._question
        return frozenset[str]().union(*(senses_of_any_form(question.words[i], question.language) for i in positions))
