"""How strongly each word of a question speaks of each part of the ontology: by spelling first, else by meaning."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from rapidfuzz.fuzz import ratio

from agent.language.morphology import stem
from agent.language.words import COMPOUND, SAME, TYPO, likeness
from agent.models.search_models import Models
from agent.planning.vocabulary import Element, OntologyPhrase, OntologyWords
from agent.understanding.parsing import ParsedQuestion

WHOLE, PARTIAL = 1.0, 0.6
# The word belongs to a longer phrase of something else, or is a class's word within a relation's phrase.
_BORROWED = 0.3
BY_MEANING, LOOSE = 0.75, 0.5
# The embedder puts related words as close as translations. So where the ontology speaks the question's language, and
# a translation is not to be expected, it takes more.
_SYNONYM, _TRANSLATION, _RELATED_VERB = 0.74, 0.62, 0.55
# A narrower word is close too, and the whole class would be a wrong answer to it.
_SYNONYM_OF_A_CLASS = 0.82
_NEAR_BEST = 0.03
_COGNATE = 82
# A word that the embedder hardly knows is close to every short word. These measure that.
_BLAND = ("thing", "way", "part", "case", "point", "form")
_ABOVE_BLAND = 0.06
_WORDS_EMBEDDED = 6

# By a word's position.
Strengths = dict[int, float]


class Mentions:
    def __init__(self, question: ParsedQuestion, vocabulary: OntologyWords, positions: Sequence[int]) -> None:
        self._question, self._vocabulary = question, vocabulary
        self._found: dict[Element, Strengths] = {}
        # The phrase that each word is taken for.
        self.phrases: dict[Element, dict[int, OntologyPhrase]] = defaultdict(dict)
        self._by_spelling(positions)

    def of(self, element: Element) -> Strengths:
        return self._found.get(element, {})

    def strength(self, element: Element, position: int) -> float:
        return self.of(element).get(position, 0.0)

    def best(self, position: int, *kinds: str) -> float:
        elements = (each for each in self._found if not kinds or each.kind in kinds)
        return max((self.strength(each, position) for each in elements), default=0)

    def is_part(self, position: int) -> bool:
        """Whether it is spelt as a word of a phrase whose other words are not there."""
        return any(each.get(position) == PARTIAL for each in self._found.values())

    def elements(self, kind: str) -> list[Element]:
        return sorted(each for each in self._found if each.kind == kind)

    def properties(self, owner: str) -> list[Element]:
        return [each for each in self.elements("property") if each.name == owner]

    def add_meanings(self, positions: Sequence[int], models: Models) -> None:
        """For the words that no spelling accounts for."""
        question = self._question
        unknown = [i for i in positions if question.words[i].isalpha() and self.best(i) < PARTIAL]
        phrases = [each for each in self._vocabulary.phrases if each.content]
        if not (unknown and phrases) or len(unknown) > _WORDS_EMBEDDED:
            return
        known, bland = models.embed_schema(tuple(each.text for each in phrases)), models.embed_schema(_BLAND)
        is_foreign = question.language not in self._vocabulary.languages
        for i, vector in zip(unknown, models.embed([question.written(range(i, i + 1)) for i in unknown]), strict=True):
            closeness = known @ vector
            noise = float((bland @ vector).mean()) + _ABOVE_BLAND
            floor = max(float(closeness.max()) - _NEAR_BEST, noise)
            verbs = [close for close, each in zip(closeness, phrases, strict=True) if each.element.kind == "relation"]
            verb_floor = max(float(max(verbs, default=1)) - _NEAR_BEST, noise, _RELATED_VERB)
            for phrase, close in zip(phrases, map(float, closeness), strict=True):
                synonym = _SYNONYM_OF_A_CLASS if phrase.element.kind == "class" else _SYNONYM
                if close >= max(floor, _TRANSLATION if is_foreign else synonym):
                    self._note(phrase, i, BY_MEANING)
                elif is_foreign and any(ratio(question.words[i], word) >= _COGNATE for word in phrase.content):
                    self._note(phrase, i, BY_MEANING if len(phrase.content) == 1 else PARTIAL)
                elif close >= {"relation": verb_floor, "property": max(floor, verb_floor)}.get(phrase.element.kind, 2):
                    self._note(phrase, i, LOOSE)

    def _by_spelling(self, positions: Sequence[int]) -> None:
        phrases, relations = self._vocabulary.phrases, self._vocabulary.relations
        places = {phrase: [self._places(word, positions) for word in phrase.content] for phrase in phrases}
        # "Signed" is no slip for "signer" where the ontology has both.
        exact = {i for each in places.values() for found in each for i, score in found.items() if score == SAME}
        for each in places.values():
            each[:] = [{i: score for i, score in found.items() if score >= SAME or i not in exact} for found in each]
        owners: dict[int, set[Element]] = defaultdict(set)
        for phrase, element in ((each, each.element) for each in phrases if len(each.content) > 1):
            # "Year" in "release year" still names the class that the relation leads to.
            targets = relations[element.name].targets if element.kind == "relation" else ()
            for i in _in_a_row(places[phrase]):
                owners[i].update([element], (Element("class", name) for name in targets))
        for phrase in phrases:
            is_whole, is_long_verb = all(places[phrase]), phrase.element.kind == "relation" and len(phrase.content) > 1
            for word, found in zip(phrase.content, places[phrase], strict=True):
                is_noun = is_long_verb and word in self._vocabulary.nouns
                for i, score in found.items():
                    is_borrowed = phrase.element not in owners[i] and (bool(owners[i]) or is_noun)
                    own = WHOLE if is_whole and score >= TYPO else PARTIAL
                    self._note(phrase, i, _BORROWED if is_borrowed else own)

    def _places(self, word: str, positions: Iterable[int]) -> dict[int, float]:
        question = self._question

        def score(asked: str) -> float:
            like = likeness(asked, word, question.language)
            if like != COMPOUND:
                return like
            # The last member of a compound says what it is. Elsewhere a shared start is a derivation at best.
            is_head = question.grammar.verb_comes_last and stem(asked, "de").endswith(stem(word, "de"))
            return COMPOUND if is_head or abs(len(asked) - len(word)) <= 3 else 0.0

        return {i: found for i in positions if (found := score(question.words[i]))}

    def _note(self, phrase: OntologyPhrase, position: int, strength: float) -> None:
        if strength > self.strength(phrase.element, position):
            self._found.setdefault(phrase.element, {})[position] = strength
            self.phrases[phrase.element][position] = phrase


def merged(*each: Strengths) -> Strengths:
    found: Strengths = {}
    for position, strength in (item for strengths in each for item in strengths.items()):
        found[position] = max(strength, found.get(position, 0.0))
    return found


def _in_a_row(places: Sequence[dict[int, float]]) -> set[int]:
    """The positions where a phrase's words stand one after the other."""
    starts = (i for i in places[0] if all(i + n in each for n, each in enumerate(places)))
    return {i + n for i in starts for n in range(len(places))}
