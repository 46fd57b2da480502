"""Which of a chat model's phrasings may be put before a reviewer. A wrong one would give a convincing wrong verdict."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import product

from agent.domain.phrasings import Phrasings
from agent.extraction.model.meanings import Meanings
from agent.extraction.readership import Readership
from agent.grouping import grouped
from agent.language.grammar import Grammar, any_language, grammar, share_in, telling_words
from agent.language.morphology import are_counterparts, roots
from agent.language.notions import name_units
from agent.language.words import LANGUAGES, words
from graph_schema import service_desk as desk
from graph_schema.facts import Entity

_MOST_WORDS, _LONGEST = 9, 100
_SHORTEST_ROOT = 4
# A translation is shown in answers, where a chat would make a link, a mention or formatting of these.
_MARKUP = re.compile(r"[<>\[\]{}`|@\\]|\*\*|://|\bwww\.", re.IGNORECASE)
# A cosine. Below it, the embedder often misplaces the very words that it needs help with.
_PARAPHRASE = 0.8
# Of a condition: a phrasing has one of each group if the name has.
_TURNING = ({"absence", "refusal", "failed", "invalid", "negative"}, {"outside"}, {"alone"})


def serves(stored: Phrasings, entity: Entity, readership: Readership) -> bool:
    """Not if its prompt had names that some of the entity's readers may not know."""
    return stored.is_of(entity) and readership.may_draw_on_all(entity.source or "", stored.beside)


def keeps_the_meaning(phrase: str, language: str, entity: Entity, translations: Iterable[str]) -> bool:
    """As far as its words can tell: it turns nothing round, and neither drops nor adds a restriction."""
    names, said = [*entity.names, *translations], words(phrase)
    if not said or len(said) > _MOST_WORDS or len(phrase) > _LONGEST or _MARKUP.search(phrase):
        return False
    if any(said == words(name) for name in names):
        return True
    # A verb alone would name the action whatever it is done to.
    if entity.type == desk.ACTION and len(telling_words(phrase)) < 2:
        return False
    if any(share_in(phrase, name) == 1 > share_in(name, phrase) for name in names):
        return False
    if any({"before", "after"} <= _notions(phrase) ^ _notions(name) for name in names):
        return False
    marks = _marks(phrase, grammar(language), entity.type)
    is_marked_alike = any(
        marks == _marks(name, grammar(each), entity.type) for name, each in _in_their_languages(entity)
    )
    return is_marked_alike and not _has_opposite(said, {word for name in names for word in words(name)}, language)


def unlike_siblings(
    phrases: Sequence[str], own: Sequence[str], siblings: Sequence[str], meanings: Meanings
) -> list[str]:
    """Without those that paraphrase a sibling's name, and do so better than any of their own."""
    if not siblings:
        return list(phrases)
    found = zip(phrases, meanings.cosines(phrases, own), meanings.cosines(phrases, siblings), strict=True)
    return [phrase for phrase, ours, theirs in found if theirs.max() < max(ours.max(), _PARAPHRASE)]


class Rivals:
    """Tells the phrasings that another entity's names or phrasings have the words of."""

    def __init__(self, entities: Sequence[Entity], proposed: Mapping[str, Collection[str]]) -> None:
        self._names = grouped((each.key, name) for each in entities for name in each.names)
        self._types = {each.key: each.type for each in entities}
        texts = ((key, text) for key, names in self._names.items() for text in {*names, *proposed.get(key, ())})
        self._by_root = grouped((root, (key, text)) for key, text in texts for root in _roots(text))

    def claim(self, phrase: str, key: str) -> bool:
        near = {each for root in _roots(phrase) for each in self._by_root.get(root, ()) if each[0] != key}
        for other, text in near:
            is_sibling = self._types[other] == self._types[key]
            if is_sibling and share_in(phrase, text) == 1:
                return True
            # In an action's name, the words for a role or a condition would no longer state it.
            holds_a_name = text in self._names[other] and share_in(text, phrase) == 1
            is_new = holds_a_name and not any(share_in(name, own) == 1 for name, own in self._pairs(other, key))
            if is_new and (is_sibling or self._types[key] == desk.ACTION):
                return True
        return False

    def _pairs(self, one: str, other: str) -> Iterable[tuple[str, str]]:
        return product(self._names[one], self._names[other])


def _notions(text: str) -> set[str]:
    return {notion for unit in name_units(text) for each in (unit, *unit.members) for notion in each.notions}


def _roots(text: str) -> set[str]:
    return {root for word in telling_words(text) for root in roots(word)}


def _in_their_languages(entity: Entity) -> list[tuple[str, str]]:
    """Each name with the language that has most of its small words, which are what marks it."""

    def small_words(name: str, language: str) -> tuple[int, int]:
        own = grammar(language)
        return sum(word in own.function_words for word in words(name)), sum(map(bool, _marks(name, own, entity.type)))

    return [(name, max(LANGUAGES, key=lambda each: small_words(name, each))) for name in entity.names]


def _marks(text: str, own: Grammar, entity_class: str) -> tuple[object, ...]:
    """What a phrasing must have in common with a name."""
    said = words(text)
    turning = [
        own.negations,
        own.lapsed,
        own.undoing,
        own.additions.reserving | own.additions.excepting,
    ]
    # These would keep a yes back, and do not once they are among an action's words.
    adding = [own.additions.another_person, own.additions.circumstances] if entity_class == desk.ACTION else []
    notions = _notions(text) if entity_class == desk.CONDITION else set()
    numbers = {word: " ".join(said[:n]) for n, word in enumerate(said) if word.isdigit()}
    return (
        {n: [sign for sign, each in own.queries.comparisons.items() if each.search(led)] for n, led in numbers.items()},
        *(not each.isdisjoint(notions) for each in _TURNING),
        *(not each.isdisjoint(said) for each in turning),
        *(
            each.search(" ".join(own.additions.adverb.sub("", word) or word for word in said)) is not None
            for each in adding
        ),
    )


def _has_opposite(said: Sequence[str], known: set[str], language: str) -> bool:
    """As "unsigned" is of "signed", and "external" of "internal"."""

    def is_prefixed(one: str, other: str) -> bool:
        rests = (one.removeprefix(prefix) for prefix in any_language().reversing if one.startswith(prefix))
        return any(len(rest) >= _SHORTEST_ROOT and not roots(rest).isdisjoint(roots(other)) for rest in rests)

    pairs = product(set(said) - known, known - set(said))
    return any(are_counterparts(a, b, language) or is_prefixed(a, b) or is_prefixed(b, a) for a, b in pairs)
