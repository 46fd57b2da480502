"""What a sentence says of entities: identifiers, abbreviations, and words that may state a relation."""

import re
from collections.abc import Iterator

from agent.domain.findings import EntityMention, RelationCue, Thing
from agent.extraction.reading.ontology_words import OntologyLabels
from agent.language.cues import cues
from agent.language.grammar import grammar
from agent.language.spans import TokenSpan
from agent.language.words import fold
from graph_schema import service_desk as desk

CODE = re.compile(r"(?<![\w-])(?:[A-Z]{1,6}(?:[-_][A-Z]{1,6})?[-_]?\d{2,6}|0x[0-9A-Fa-f]{2,16})(?![\w-])")
# In place of names, for "every role builds on".
ALL_ROLES = "*"

_SHORT_FORM = re.compile(r" \((?=[^)]*[A-ZÄÖÜÉ][^)]*[A-ZÄÖÜÉ])([^\W\d_][\w&.-]{1,9})\)")
_WORDS_BEFORE_CODE = 2
_SENTENCE_WORDS = 60


class MentionReader:
    def __init__(self, sentence: TokenSpan, language: str, schema: OntologyLabels) -> None:
        self._sentence, self._text, self._schema = sentence, sentence.sentence, schema
        self._cues, self._grammar = cues(language), grammar(language)

    def identifiers(self) -> Iterator[EntityMention]:
        text, schema = self._text, self._schema
        found = [
            (kind, match[0])
            for kind, pattern in schema.identifiers.items()
            for match in pattern.finditer(text)
            if not (text[match.start() - 1 : match.start()].isalnum() or text[match.end() : match.end() + 1].isalnum())
        ]
        for match in CODE.finditer(text) if schema.has_rules else ():
            if TokenSpan.of(text[: match.start()])[-_WORDS_BEFORE_CODE:].has(schema.class_words[desk.ERROR_CODE]):
                found.append((desk.ERROR_CODE, match[0]))
        for kind, name in dict.fromkeys(found):
            yield EntityMention(quote=text, extractor="identifier", confidence=0.9, thing=Thing(type=kind, name=name))

    def abbreviations(self) -> Iterator[EntityMention]:
        """As in "European Central Bank (ECB)"."""
        for match in _SHORT_FORM.finditer(self._text):
            before = TokenSpan.of(self._text[: match.start()]).split(",;:()")
            if before and (long := self._long_form(match[1], before[-1])):
                head = long[:1] if self._grammar.queries.adjective_follows else long[-1:]
                # Quality assurance insures nobody.
                kinds = (name for name, words in self._schema.scope_words.items() if head.has(words))
                kind = "" if "qualit" in long.folded else next(kinds, "")
                thing = Thing(type=kind, name=long.text, aliases=(match[1],))
                yield EntityMention(quote=self._text, extractor="abbreviation", confidence=0.9, thing=thing)

    def relations(self) -> Iterator[RelationCue]:
        """By one of the ontology's phrases, or by how one role stands to another."""
        if len(sentence := self._sentence) > _SENTENCE_WORDS:
            return
        for relation, phrases in self._schema.phrases.items():
            found = sentence.find(phrases)
            if found and not sentence[max(found.start - 2, 0) : found.stop + 1].has(self._cues.negation):
                yield self._cue(relation, sentence[: found.start].text, sentence[found.stop :].text)
        if self._schema.has_rules:
            yield from self._between_roles()
            if found := sentence.find(self._schema.class_words[desk.MODULE]):
                yield self._cue(desk.PERFORMED_IN, sentence.text, sentence[found.stop : found.stop + 3].text)

    def _between_roles(self) -> Iterator[RelationCue]:
        sentence, own = self._sentence, self._cues
        signs = (range(at, at + 1) for at, word in enumerate(sentence.words) if word == "=")
        if found := sentence.find(own.is_a):
            children = ALL_ROLES if sentence[: found.start].has(own.all_roles) else sentence[: found.start].text
            if not sentence[: found.stop + 1].has(own.negation):
                yield self._cue(desk.INHERITS, children, sentence[found.stop :].text)
        elif found := sentence.find(own.includes) or next(signs, None):
            yield self._cue(desk.INHERITS, sentence[found.stop :].text, sentence[: found.start].text, is_bare=True)

    def _cue(self, relation: str, origins: str, targets: str, is_bare: bool = False) -> RelationCue:
        found = {"quote": self._text, "extractor": "phrase", "confidence": 0.75}
        return RelationCue(type=relation, origins=origins, targets=targets, is_bare=is_bare, **found)

    def _long_form(self, short: str, before: TokenSpan) -> TokenSpan | None:
        """The fewest words that hold the short form's letters in order, from their start (Schwartz and Hearst)."""
        letters = [letter for letter in fold(short).removesuffix("s" if short[-1] == "s" else "") if letter.isalnum()]
        options = [before[-size:] for size in range(1, min(len(before), len(letters) + 3) + 1)]
        options = [each for each in options if each.words[0] not in self._grammar.function_words]
        initials = (each for each in options if [word[0] for word in self._grammar.content_words(each.text)] == letters)
        spelled = (each for each in options if len(each.folded) > 2 * len(letters) and _holds(each.folded, letters))
        return next(initials, None) or next(spelled, None)


def _holds(text: str, letters: list[str]) -> bool:
    rest = iter(text)
    return text[0] == letters[0] and all(letter in rest for letter in letters)
