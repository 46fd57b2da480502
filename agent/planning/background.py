"""Takes the question out of a message that also tells a story: "The drone is broken. Which projects use it?"."""

import re
from collections.abc import Sequence
from itertools import pairwise

from agent.language.graph_words import is_one_of, small_words
from agent.language.pattern_words import PatternWords
from agent.planning.chains import ChainReader
from agent.planning.degrees import bounds_before, find_degrees
from agent.planning.markers import find_denials
from agent.planning.mentions import PARTIAL, WHOLE, Mentions
from agent.planning.restrictions import harmless_words
from agent.planning.vocabulary import Element, vocabulary
from agent.understanding.anchors import Anchor, find_spellings
from agent.understanding.lexicon import Lexicon
from agent.understanding.parsing import ParsedQuestion

_PAUSE = re.compile(r"[:;,]\s|\s[-–—]\s|—")
_YEAR = re.compile(r"(19|20)\d\d")


def without_background(message: ParsedQuestion, anchors: Sequence[Anchor], lexicon: Lexicon) -> ParsedQuestion:
    """With the name in the place of the word that points to it. The message itself if the rest may narrow it."""
    parts = _parts(message, anchors)
    asking = [each for each in parts if _asks(message, each)] if len(parts) > 1 else []
    if len(asking) > 1:
        asking = [each for each in asking if message.is_asked(each.start)]
    if len(asking) != 1 or not (rest := set(message.content(message.whole)) - {*asking[0]} - harmless_words(message)):
        return message
    text = _Story(message, asking[0], rest, [each for each in anchors if each.span], lexicon).question()
    return ParsedQuestion(text, message.language) if text else message


def _parts(message: ParsedQuestion, anchors: Sequence[Anchor]) -> list[range]:
    """The sentences, each cut where a question follows a statement."""
    grammar, starts = message.grammar, [each.start for each in message.sentences]
    verbs = PatternWords.load(message.language).finite | grammar.queries.copulas | grammar.first_person
    for sentence in message.sentences:
        for i in (i for i in sentence[1:] if _PAUSE.search(message.gap_before(i))):
            lead = range(sentence.start, i)
            is_statement = message.has(lead, verbs) or ":" in message.gap_before(i)
            is_statement |= any(each.span and each.span.start == lead.start < each.span.stop < i for each in anchors)
            is_statement &= not message.has(lead[:1], grammar.prepositions) and not _opens(message, lead)
            if is_statement and _opens(message, range(i, sentence.stop)):
                starts.append(i)
                break
    return [range(*each) for each in pairwise([*sorted(starts), len(message.words)])]


def _opens(message: ParsedQuestion, span: range) -> bool:
    grammar, said = message.grammar, message.joined(span)
    is_wish = grammar.queries.listing.match(said) or PatternWords.load(message.language).asking.match(said)
    return bool(is_wish) or message.has(message.skip(span[:2], grammar.prepositions)[:1], grammar.question_words)


def _asks(message: ParsedQuestion, part: range) -> bool:
    return _opens(message, part) or "?" in message.gap_before(part.stop)


class _Story:
    def __init__(
        self, message: ParsedQuestion, asking: range, rest: set[int], anchors: Sequence[Anchor], lexicon: Lexicon
    ) -> None:
        """`rest` are the words with content outside the part that asks."""
        self._message, self._asking, self._rest, self._lexicon = message, asking, rest, lexicon
        self._named = {i for each in anchors for i in each.span}
        self._told = [each for each in anchors if each.span.start not in asking]
        self._mentions = Mentions(message, vocabulary(lexicon.ontology), message.whole)
        self._words = small_words(message.language)

    def question(self) -> str | None:
        message, asking, words = self._message, self._asking, self._words
        if self._may_narrow() or self._first(words.then):
            return None
        pointer = self._pointer()
        if not pointer and self._named.intersection(asking):
            return self._text()
        if not pointer and self._selects():
            # "We are looking at Inkwell. Which book is the longest?"
            return None if self._told else self._text()
        if len({each.span for each in self._told}) != 1 or not (name := self._name(pointer)):
            return None
        if not pointer:
            return self._text(range(asking.stop - 1, asking.stop), f"{message.as_written[asking.stop - 1]} {name}")
        if pointer == self._first(words.its) != self._first(words.it) and pointer.stop in asking:
            owned = words.owned.format(name=name, noun=message.as_written[pointer.stop])
            return self._text(range(pointer.start, pointer.stop + 1), owned)
        return self._text(pointer, words.placed.format(name=name) if pointer == self._first(words.there) else name)

    def _may_narrow(self) -> bool:
        """What follows a question, and speaks of the graph, is more likely a part of it than a story."""
        message, mentions = self._message, self._mentions
        values = {i for each in find_spellings(message, self._lexicon) if not each.name.key for i in each.span}
        later = {i for i in self._rest if i >= self._asking.stop}
        is_fragment = later and not message.has(
            message.whole[self._asking.stop :],
            message.grammar.first_person | message.grammar.queries.copulas | message.grammar.affirmations,
        )
        return bool(
            is_fragment
            or self._is_heading()
            or (self._told and message.has(self._asking, PatternWords.load(message.language).further))
            or any(_YEAR.fullmatch(message.words[i]) for i in self._rest - self._named)
            or message.positions(self._words.narrowing).difference(self._asking)
            or any(i in values or mentions.best(i, "value") == WHOLE for i in self._rest - self._named)
            or any(i in self._named or mentions.best(i, "property") == WHOLE for i in later)
        )

    def _is_heading(self) -> bool:
        """As in "Inkwell: which books did Ann write?", where a question with a name of its own would drop it."""
        message, lead = self._message, range(self._asking.start)
        nouns = {i for i in lead if i in self._named or self._mentions.best(i, "class") == WHOLE}
        verbs = PatternWords.load(message.language).finite | message.grammar.queries.copulas
        is_bare = not message.has(lead, verbs) and (lead.stop - 1 in nouns or len(self._rest - nouns) < 2)
        return bool(nouns and is_bare and self._named.intersection(self._asking) and not self._pointer())

    def _selects(self) -> bool:
        """Whether the question picks its entities without any name."""
        message, asking = self._message, self._asking
        is_bounded = any(i in asking for i in bounds_before(message))
        return bool(is_bounded or find_degrees(message, asking) or find_denials(message, asking))

    def _first(self, pattern: re.Pattern[str]) -> range:
        message = self._message
        idle = self._named | harmless_words(message) | message.positions(PatternWords.load(message.language).any)
        return next((each for each in message.matches(pattern, self._asking) if not idle.issuperset(each)), range(0))

    def _pointer(self) -> range:
        words = self._words
        for this in self._message.matches(words.this, self._asking):
            noun = self._message.words[this.stop :][:1]
            if any(
                self._mentions.strength(Element("class", each.type), this.stop) == WHOLE
                or self._message.has(each.span, frozenset(noun))
                for each in self._told
            ):
                return range(this.start, this.stop + 1)
        return self._first(words.it) or self._first(words.its) or self._first(words.there)

    def _name(self, pointer: range) -> str | None:
        """With the nouns that hang on it. None if the story has something else that may be meant."""
        message, mentions, anchor = self._message, self._mentions, self._told[0]
        chain = ChainReader(message, mentions, self._rest - self._named, set()).chains([anchor])[anchor.span]
        # In "the launch of X" and "X's launch", only a noun of the ontology leads away from X.
        is_known = any(mentions.best(i) >= PARTIAL for link in chain.links for i in link)
        is_personal = any(each.start > anchor.span.start for each in chain.links)
        phrase = chain.phrase(len(chain.links)) if is_known or is_personal else anchor.span
        own = mentions.of(Element("class", anchor.type))
        others = [i for i in self._rest - self._named - {*phrase} if i not in own and i > anchor.span.start]
        # "Ann has an editor. Where does he live?"
        has_rival = any(
            mentions.best(i, "class") == WHOLE or (mentions.best(i) == WHOLE and self._is_new(i)) for i in others
        )
        following = message.after(phrase)
        has_rival |= message.has(following[:1], PatternWords.load(message.language).finite) and (
            message.has(following[1:2], message.grammar.articles) and self._is_of_a_person(anchor)
        )
        has_rival |= self._has_another_person(anchor, phrase, pointer)
        return None if has_rival and len(pointer) < 2 else message.written(phrase)

    def _has_another_person(self, anchor: Anchor, phrase: range, pointer: range) -> bool:
        """ "A colleague spoke to Ann. Where does he live?". In "my colleague Ann" there is only one."""
        message, people = self._message, vocabulary(self._lexicon.ontology).people
        if anchor.type not in people and not message.says(pointer, self._words.he):
            return False
        found = message.positions(self._words.somebody).union(
            (i for i in self._rest if is_one_of("people", message.words[i])),
            *(self._mentions.of(Element("class", each)) for each in people),
        )
        is_described = message.has(message.after(phrase)[:1], message.grammar.queries.copulas)
        others = found.difference(self._asking, phrase, [phrase.start - 1])
        return any(i < phrase.start or not is_described for i in others)

    def _is_of_a_person(self, anchor: Anchor) -> bool:
        """Whether a "he" or "she" may be meant for someone whom this entity has."""
        message, known = self._message, vocabulary(self._lexicon.ontology)
        is_copula = message.has(message.after(anchor.span)[:1], message.grammar.queries.copulas)
        return anchor.type in known.people | known.asked_by("who") and not is_copula

    def _is_new(self, noun: int) -> bool:
        return self._message.follows(noun, self._message.grammar.articles, 2)

    def _text(self, replaced: range = range(0), by: str = "") -> str:
        message = self._message
        start, end = message.characters(self._asking)
        cut = message.characters(replaced) if replaced else (end, end)
        return f"{message.text[start : cut[0]]}{by}{message.text[cut[1] : end]}?"
