"""How strongly each word of a question speaks of each part of the ontology: by spelling first, else by meaning."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product

from rapidfuzz.fuzz import ratio

from agent.language.grammar import grammar
from agent.language.graph_words import Kind, last_members, said_senses
from agent.language.morphology import is_inflection, lemmas, stem
from agent.language.pattern_words import PatternWords
from agent.language.verbs import VAGUE, senses_of_any_form
from agent.language.words import COMPOUND, SAME, TYPO, closest, likeness
from agent.models.search_models import Models
from agent.planning.closeness import word_closeness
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
# It also puts a word this close to its converse, as pupil is to teacher. Along a relation from a class to itself, no
# class tells them apart: only another such relation that is near enough to be that converse.
_CONVERSE, _NEIGHBOUR = 0.8, 0.7
_NEAR_BEST = 0.03
_COGNATE = 82
_WORDS_EMBEDDED = 6

# By a word's position.
Strengths = dict[int, float]


class Mentions:
    def __init__(self, question: ParsedQuestion, vocabulary: OntologyWords, positions: Sequence[int]) -> None:
        self._question, self._vocabulary = question, vocabulary
        self._found: dict[Element, Strengths] = {}
        # The phrase that each word is taken for.
        self.phrases: dict[Element, dict[int, OntologyPhrase]] = defaultdict(dict)
        # The words that take a step twice, as "grand-" does, and what is left of them without that.
        prefixes = PatternWords.load(question.language).doubling
        rests = ((i, question.words[i].removeprefix(each)) for i in positions for each in prefixes)
        doubled = ((i, rest) for i, rest in rests if 2 < len(rest) < len(question.words[i]) and vocabulary.loops)
        self.twice = {
            i: rest for i, rest in doubled if closest(question.words[i], vocabulary.words, question.language) < TYPO
        }
        # The words that may mean the reverse of the relation that they are taken for.
        self.reversible: set[int] = set()
        # The words that the word lists account for, and those that only the embedder does.
        self.listed: set[int] = set()
        self.embedded: set[int] = set()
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

    def are_one_phrase(self, one: int, other: int) -> bool:
        """Whether two words that are near each other belong to one use of a phrase."""
        pairs = ((each[one], each[other]) for each in self.phrases.values() if one in each and other in each)
        is_same = self._question.words[one] == self._question.words[other]
        return not is_same and any(a == b and abs(one - other) < len(a.words) for a, b in pairs)

    def forget_relations(self, positions: Iterable[int]) -> None:
        for element, position in product(self.elements("relation"), positions):
            self._found[element].pop(position, None)

    def add_class(self, name: str, position: int) -> None:
        self._note(OntologyPhrase(Element("class", name), self._question.words[position]), position, WHOLE)

    def add_small_words(self) -> None:
        """Those that mean something only where they stand: "where is X from?", "how long"."""
        question, own = self._question, self._question.grammar
        ends = question.select((each[-1] for each in question.clauses if each), own.prepositions - own.queries.of)
        for phrase, i in product(self._vocabulary.phrases, ends):
            is_particle = any(
                self.best(each, "relation") >= PARTIAL and self._has_particle(each, i) for each in question.before(i)
            )
            if (
                not (phrase.content or is_particle)
                and phrase.element.kind == "relation"
                and phrase.words[-1] == question.words[i]
            ):
                self._note(phrase, i, WHOLE)
        for i in (i + 1 for i in question.select(question.whole[:-1], own.queries.how)):
            if not self.best(i) and (grade := PatternWords.load(question.language).grade(question.words[i])):
                on_scale = self._vocabulary.on_scale(grade.scale)
                for phrase in (each for each in self._vocabulary.phrases if each.element in on_scale):
                    self._note(phrase, i, WHOLE)

    def _has_particle(self, verb: int, particle: int) -> bool:
        return any(self._question.words[particle] in each[verb].words for each in self.phrases.values() if verb in each)

    def add_forms(self, positions: Iterable[int]) -> None:
        """For the words that no spelling accounts for, since a dictionary is slower: "spoken" for "speaks"."""
        question = self._question
        verbs = [each for each in self._vocabulary.phrases if len(each.content) == 1 and each.element.kind != "value"]
        for i in (i for i in positions if question.words[i].isalpha() and self.best(i) < PARTIAL):
            own = lemmas(question.words[i], question.language)
            for phrase in (each for each in verbs if each.content[0][0] == question.words[i].removeprefix("ge")[:1]):
                if own & lemmas(phrase.content[0], question.language):
                    self._note(phrase, i, WHOLE)

    def add_senses(self, positions: Iterable[int]) -> None:
        """Everyday words for a phrase, and its initials. One that is spelt as a relation may still mean another."""
        question, known = self._question, self._vocabulary
        for i in (i for i in positions if self.best(i, "class", "property", "value") < WHOLE and i not in self.twice):
            word, after, is_new = question.words[i], question.after(i), self.best(i) < PARTIAL
            near = after if question.grammar.verb_comes_last else [*after[:1], *after[-1:]]
            forms = [word, *(last_members(word, sorted(known.nouns)) if question.grammar.verb_comes_last else ())]
            kinds: tuple[Kind, ...] = ("relations", "things") if self.best(i) < WHOLE else ("relations",)
            for kind, form in product(kinds, forms):
                said = said_senses(kind, form, question.language, [question.words[at] for at in near])
                for (particle, senses), (phrase, own) in product(said.items(), known.senses.items()):
                    if senses & own and self.strength(phrase.element, i) < BY_MEANING:
                        is_part = phrase.element.kind == "class" and len(phrase.content) > 1
                        for at in (i, *question.select(near, frozenset([particle]))):
                            self._note(phrase, at, PARTIAL if is_part else BY_MEANING)
                        self.listed.add(i)
            for phrase in known.phrases if is_new and len(word) > 1 and question.as_written[i].isupper() else ():
                if word == "".join(each[0] for each in phrase.content):
                    self._note(phrase, i, WHOLE)

    def _speaks_against(self, position: int, relation: Element) -> bool:
        """Whether the lists know both the word and the relation, and for different things: "review" and "fund"."""
        question, known = self._question, self._vocabulary
        word, phrases = question.words[position], [each for each in known.phrases if each.element == relation]
        verb = senses_of_any_form(word, question.language) - {VAGUE}
        is_listed = verb or said_senses("relations", word, question.language)
        own = (senses_of_any_form(each, "en") for phrase in phrases for each in phrase.content)
        return (
            bool(is_listed) and any(each in known.senses for each in phrases) and not any(verb & each for each in own)
        )

    def elements(self, kind: str) -> list[Element]:
        return sorted(each for each in self._found if each.kind == kind)

    def properties(self, owner: str) -> list[Element]:
        return [each for each in self.elements("property") if each.name == owner]

    def add_meanings(self, positions: Sequence[int], models: Models) -> None:
        """For the words that no spelling accounts for."""
        question = self._question
        unknown = [i for i in positions if question.words[i].isalpha() and self.best(i, "class", "property") < PARTIAL]
        # A listed word for a relation may also be one for a class.
        unknown = [i for i in unknown if self.best(i) < PARTIAL or i in self.listed]
        phrases = [each for each in self._vocabulary.phrases if each.content]
        if not (unknown and phrases) or len(unknown) > _WORDS_EMBEDDED:
            return
        known = models.embed_schema(tuple(each.text for each in phrases))
        is_foreign = question.language not in self._vocabulary.languages
        loops = self._vocabulary.loops

        def has_neighbour(phrase: OntologyPhrase) -> bool:
            own = [n for n, each in enumerate(phrases) if each.element == phrase.element]
            others = [n for n, each in enumerate(phrases) if each.element in loops - {phrase.element}]
            return bool(others) and bool((known[own] @ known[others].T).max() >= _NEIGHBOUR)

        for i, vector in zip(
            unknown, models.embed([self.twice.get(i, question.as_written[i]) for i in unknown]), strict=True
        ):
            closeness = word_closeness(vector, known, models)
            floor = float(closeness.max()) - _NEAR_BEST
            verbs = [close for close, each in zip(closeness, phrases, strict=True) if each.element.kind == "relation"]
            verb_floor = max(float(max(verbs, default=1)) - _NEAR_BEST, _RELATED_VERB)
            for phrase, close in zip(phrases, map(float, closeness), strict=True):
                synonym = _SYNONYM_OF_A_CLASS if phrase.element.kind == "class" else _SYNONYM
                if phrase.element.kind == "relation" and close >= _RELATED_VERB:
                    if i in self.listed or (close < _SYNONYM and self._speaks_against(i, phrase.element)):
                        continue
                    self.embedded.add(i)
                if close >= max(floor, _TRANSLATION if is_foreign else synonym):
                    self._note(phrase, i, BY_MEANING)
                    if (
                        phrase.element in loops
                        and closeness.max() < _CONVERSE
                        and not (is_foreign or has_neighbour(phrase))
                    ):
                        self.reversible.add(i)
                elif is_foreign and any(ratio(question.words[i], word) >= _COGNATE for word in phrase.content):
                    self._note(phrase, i, BY_MEANING if len(phrase.content) == 1 else PARTIAL)
                elif close >= {"relation": verb_floor, "property": max(floor, verb_floor)}.get(phrase.element.kind, 2):
                    self._note(phrase, i, LOOSE)

    def _by_spelling(self, positions: Sequence[int]) -> None:
        phrases, relations = self._vocabulary.phrases, self._vocabulary.relations
        question, by_word = self._question, defaultdict[str, dict[int, float]](dict)
        for i in positions:
            for word, score in _spelt_like(self.twice.get(i, question.words[i]), question.language, self._vocabulary):
                by_word[word][i] = score
        phrases = [each for each in phrases if not by_word.keys().isdisjoint(each.content)]
        places = {phrase: [by_word[word] for word in phrase.content] for phrase in phrases}
        # "Signed" is no slip for "signer" where the ontology has both.
        exact = {i for each in places.values() for found in each for i, score in found.items() if score == SAME}
        for each in places.values():
            each[:] = [{i: score for i, score in found.items() if score >= SAME or i not in exact} for found in each]
        # Nor is a relation's "published" the class "publisher", though they have one stem.
        verbs = {each.content[0] for each in phrases if each.element.kind == "relation" and len(each.content) == 1}
        for phrase in (each for each in phrases if each.element.kind == "class"):
            for word, found in zip(phrase.content, places[phrase], strict=True):
                for i in [i for i in found if self._question.words[i] in verbs - self._vocabulary.nouns]:
                    if not is_inflection(self._question.words[i], word):
                        del found[i]
        owners: dict[int, set[Element]] = defaultdict(set)
        for phrase, element in ((each, each.element) for each in phrases if len(each.content) > 1):
            # "Year" in "release year" still names the class that the relation leads to.
            targets = relations[element.name].targets if element.kind == "relation" else ()
            for i in _in_a_row(places[phrase]):
                owners[i].update([element], (Element("class", name) for name in targets))
        heads = {each.head for each in phrases if each.element.kind == "class"}
        genitives = PatternWords.load(question.language).genitives
        for phrase in phrases:
            is_whole, is_long_verb = all(places[phrase]), phrase.element.kind == "relation" and len(phrase.content) > 1
            for word, found in zip(phrase.content, places[phrase], strict=True):
                is_noun = is_long_verb and word in self._vocabulary.nouns
                is_bare_noun = word in heads and phrase.words[-1] in genitives and phrase.element.kind == "relation"
                for i, score in found.items():
                    is_borrowed = phrase.element not in owners[i] and (bool(owners[i]) or is_noun)
                    # The "parts" of "spare parts" are no "part of".
                    is_borrowed |= is_bare_noun and not question.has(question.whole[i + 1 :][:1], genitives)
                    own = WHOLE if is_whole and score >= TYPO else PARTIAL
                    self._note(phrase, i, _BORROWED if is_borrowed else own)

    def _note(self, phrase: OntologyPhrase, position: int, strength: float) -> None:
        if position in self.twice and phrase.element not in self._vocabulary.loops:
            return
        before, word = self.strength(phrase.element, position), self._question.words[position]
        # "Dependency" shares a stem with "depends on", and is still that relation's noun.
        rivals = (phrase, self.phrases[phrase.element][position]) if strength == before == WHOLE else ()
        spelt = [max((ratio(word, each) for each in rival.content), default=0) for rival in rivals]
        if strength > before or (spelt and spelt[0] > spelt[1]):
            self._found.setdefault(phrase.element, {})[position] = strength
            self.phrases[phrase.element][position] = phrase


@lru_cache(maxsize=20_000)
def _spelt_like(asked: str, language: str, vocabulary: OntologyWords) -> list[tuple[str, float]]:
    def score(word: str) -> float:
        like = likeness(asked, word, language)
        if like != COMPOUND:
            return like
        # The last member of a compound says what it is. Elsewhere a shared start is a derivation at best.
        is_head = grammar(language).verb_comes_last and stem(asked, "de").endswith(stem(word, "de"))
        return COMPOUND if is_head or (abs(len(asked) - len(word)) <= 3 and not word.endswith(asked)) else 0.0

    return [(word, found) for word in vocabulary.words if (found := score(word))]


def merged(*each: Strengths) -> Strengths:
    found: Strengths = {}
    for position, strength in (item for strengths in each for item in strengths.items()):
        found[position] = max(strength, found.get(position, 0.0))
    return found


def _in_a_row(places: Sequence[dict[int, float]]) -> set[int]:
    """The positions where a phrase's words stand one after the other."""
    starts = (i for i in places[0] if all(i + n in each for n, each in enumerate(places)))
    return {i + n for i in starts for n in range(len(places))}
