"""Reads references such as "§§ 3 bis 5, 6 Abs. 2 und § 9 des …" out of running text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from agent.documents.references.reference_words import function_words, reference_words
from agent.documents.references.sections import NUMBER, Number, read_number
from agent.language.words import fold

_TOKEN = re.compile(rf"§§?|{NUMBER.pattern}|\w+|[^ ]")
_DASHES = ("-", "–")
_QUOTATION_MARKS = frozenset("'’«„“\"")
_NAME_WORDS = 5
_FILLERS_IN_A_ROW = 4


@dataclass
class SectionRange:
    """A section or a range of them. Without numbers, the section that the text itself stands in."""

    unit: str = ""
    low: Number = ()
    high: Number = ()
    # Ranges of paragraphs. None at all stands for the whole section.
    paragraphs: tuple[tuple[int, int], ...] = ()


@dataclass(frozen=True)
class SectionList:
    spans: list[SectionRange]
    start: int
    stop: int
    # A title that starts between `stop` and here says which document is meant.
    name_start: int
    # Where the wording shows that another document is meant, known or not: the end of its name.
    foreign_stop: int | None


def is_abbreviation(word: str) -> bool:
    return word.isalpha() and word[0].isupper() and sum(map(str.isupper, word)) >= 2


class SectionLists:
    """The lists of sections in a text. None runs across a line break."""

    def __init__(self, text: str) -> None:
        self.tokens, self.at = list(_TOKEN.finditer(text)), 0
        self._known = reference_words()
        self._folded = [fold(token[0]) for token in self.tokens]

    def __iter__(self) -> Iterator[SectionList]:
        while (first := self.at) < len(self.tokens):
            if not (spans := self._spans()):
                self.at = first + 1
                continue
            stop, name = self.tokens[self.at - 1].end(), self._after_fillers(self.at)
            end = self._end_of_foreign_name(name)
            foreign_stop = self.tokens[end].end() if end is not None else stop if self._follows_name(first) else None
            name_start = self.tokens[name].start() if name < len(self.tokens) else stop
            yield SectionList(spans, self.tokens[first].start(), stop, name_start, foreign_stop)

    def _spans(self) -> list[SectionRange]:
        spans: list[SectionRange] = []
        known, position = self._known, self.at
        level, is_plural = "", False
        while True:
            word, is_joined = self._word(position), self._word(self.at) in known.lists
            numeral = position + 1 + (self._word(position + 1) == ".")
            if word in known.details and spans and not (is_joined and known.unit(word)):
                if not self._word(numeral).isalnum() or not (self._number(numeral) or len(self._word(numeral)) == 1):
                    return spans
                level, self.at = "detail", numeral + 1 + (self._word(numeral + 1) == ")")
            elif word in known.paragraphs and (found := self._range(numeral + (self._word(numeral) == "("))):
                low, high = found
                if len(low) > 1:  # "Paragraph 3.2" is a section.
                    spans.append(SectionRange("section", low, high))
                else:
                    spans = spans or [SectionRange()]
                    spans[-1].paragraphs += ((low[0], high[0]),)
                level, self.at = "paragraph", self.at + (self._word(numeral) == "(")
            elif word in known.sentences and self._range(numeral):
                spans, level = spans or [SectionRange()], "detail"
            elif (unit := known.unit(word)) and (found := self._range(numeral)):
                # In "paragraph 2 of section 3", the paragraph is not the text's own.
                is_part = bool(spans) and not spans[-1].low and not is_joined
                spans.append(SectionRange(unit, *found, spans.pop().paragraphs if is_part else ()))
                level, is_plural = "section", word not in known.singular
            elif spans and word == "(" and position == self.at and self._word(position + 2) == ")":
                if number := self._number(position + 1):
                    spans[-1].paragraphs += ((number[0], number[0]),)
                self.at = position + 3
            elif not (spans and position > self.at and self._continue(spans, position, level, is_plural)):
                return spans
            position = self._next_member(spans)

    def _end_of_foreign_name(self, name: int) -> int | None:
        known = self._known
        if not self._word(name).isalnum() or self._word(name) in known.this or known.unit(self._word(name)):
            return None
        lead = " ".join(self._folded[self.at : name])
        is_led = known.of.match(lead) or known.maybe_of.match(lead)
        if (is_led or not lead) and is_abbreviation(self.tokens[name][0]):
            return name
        for position in range(name, name + (_NAME_WORDS if is_led else 0 if lead else 1)):
            word = self._word(position)
            if self._is_genre(position):
                return position
            if word in function_words() or not (word.isalnum() or word in _DASHES):
                break
        return name if known.of.match(lead) else None

    def _follows_name(self, first: int) -> bool:
        """As in "XY Art. 3" or "Some policy, section 3"."""
        name = first - 1 - (first > 0 and self._word(first - 1) == ",")
        if name < 0 or (name > 0 and self._word(name - 1) in self._known.this):
            return False
        written = self.tokens[name][0]
        return (self._is_genre(name) and written[0].isupper()) or (name == first - 1 and is_abbreviation(written))

    def _continue(self, spans: list[SectionRange], position: int, level: str, is_plural: bool) -> bool:
        """Reads a number that has no unit of its own."""
        before, last = self.at, spans[-1]
        is_comma = self._word(before) == ","
        if self._word(position + 1) in self._known.measures or (level == "section" and is_comma and not is_plural):
            return False
        if not self._word(position)[:1].isdigit() or not (found := self._range(position)):
            return False
        low, high = found
        has_paragraph = self._word(self.at) in self._known.paragraphs
        if level == "paragraph" and not has_paragraph:
            last.paragraphs += ((low[0], high[0]),)
        # In "§§ 3 Abs. 1, 5" the 5 may be either, and an exception too many is the lesser harm.
        if last.low and (level == "section" or has_paragraph or (is_plural and is_comma and low > last.high)):
            spans.append(SectionRange(last.unit, low, high))
        return True

    def _range(self, position: int) -> tuple[Number, Number] | None:
        """Moves past the number or the range, if there is one."""
        if not (low := self._number(position)):
            return None
        self.at, end = position + 1, position + 2
        if self._word(position + 1) in (*self._known.ranges, *_DASHES):
            if self._known.unit(self._word(end)):
                end += 1 + (self._word(end + 1) == ".")
            if (high := self._number(end)) > low and self._word(end + 1) not in self._known.measures:
                self.at = end + 1
                return low, high
        return low, low

    def _next_member(self, spans: list[SectionRange]) -> int:
        position = self.at + (self._word(self.at) == ",")
        position += self._word(position) in self._known.lists
        if (position == self.at and spans[-1].low) or self._word(position) in self._known.paragraphs:
            return position
        following = self._after_fillers(position)
        return position if self._number(following) else following

    def _after_fillers(self, start: int) -> int:
        skipped = self._known.fillers | _QUOTATION_MARKS
        end = start + _FILLERS_IN_A_ROW
        return next((position for position in range(start, end) if self._word(position) not in skipped), end)

    def _is_genre(self, position: int) -> bool:
        word = self._word(position)
        forms = (word, word.removesuffix("s"), word.removesuffix("es"))
        # A short genre would be the end of many other words.
        endings = tuple(genre for genre in self._known.genres if len(genre) > 5)
        return any(form in self._known.genres or form.endswith(endings) for form in forms)

    def _word(self, position: int) -> str:
        return self._folded[position] if position < len(self._folded) else ""

    def _number(self, position: int) -> Number:
        return read_number(self.tokens[position][0]) if position < len(self.tokens) else ()
