"""What a section can be referred to by, and such references in running text: "§§ 3 bis 5, 6 Abs. 2 und § 9 des …"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from urllib.parse import unquote

from agent.documents.passages import Passage
from agent.documents.readers.conventions import counted
from agent.documents.references.reference_words import Stance, reference_words, stance_at
from agent.language.grammar import any_language
from agent.language.words import fold, words

# Sorts as sections do: 9 before 9a before 10, and 3 before 3.2.
Number = tuple[int, ...]

_SUFFIXES = ["", *"abcdefghijklmnopqrstuvwxyz", "bis", "ter", "quater", "quinquies"]
_NUMBER = re.compile(rf"(\d{{1,5}}(?:\.\d{{1,3}}){{0,5}})({'|'.join(reversed(_SUFFIXES))})(?!\w)")
_ROMAN = {counted(number, "I"): str(number) for number in range(1, 40)}
_NUMBERED_HEADING = re.compile(r"(§+|[^\W\d]+\b)?\.? ?(\w+(?:\.\w+)*)")
_RUN_IN = re.compile(r"(?:§|[^\W\d]+)?\.? ?\d\w*(?:\.\d+)*(?:[.:]?$|[.:]? (?:[-–] )?(?:\(1\) )?([^\W\d]+))")
_OWN_ANCHOR = re.compile(r"\{:? ?#([^\s}]+) ?\}$")
_PARAGRAPH = re.compile(r"\((\d{1,3}[a-z]?)\) ")
_ANCHOR_CHARACTERS = 200
_TOKEN = re.compile(rf"§§?|{_NUMBER.pattern}|\w+|[^ ]")
_DASHES = ("-", "–")
_QUOTATION_MARKS = frozenset("'’«„“\"")
_NAME_WORDS = 5
_FILLERS_IN_A_ROW = 4


@dataclass(frozen=True)
class SectionAddress:
    """Either an anchor, or a number. The unit is empty where a heading gives only the number."""

    anchor: str = ""
    unit: str = ""
    number: Number = ()


def read_number(written: str) -> Number:
    """Empty if this is no section's number."""
    if arabic := _NUMBER.fullmatch(_ROMAN.get(written, written)):
        *upper, last = (int(level) * len(_SUFFIXES) for level in arabic[1].split("."))
        return (*upper, last + _SUFFIXES.index(arabic[2]))
    return ()


def heading_number(heading: str) -> SectionAddress | None:
    if bare := _NUMBER.match(heading):
        following = words(heading[bare.end() :])[:1]
        unit = reference_words().unit(following[0]) if following and heading[bare.end()] == "." else None
        return SectionAddress(unit=unit or "", number=read_number(bare[0]))
    found = _NUMBERED_HEADING.match(heading)
    if found and (unit := reference_words().unit(fold(found[1] or ""))) and (number := read_number(found[2])):
        return SectionAddress(unit=unit, number=number)
    return None


def anchor_key(text: str) -> str:
    """Site generators differ in what they make of a heading's spaces, accents and punctuation."""
    return "".join(words(unquote(text)))[:_ANCHOR_CHARACTERS]


def addresses(passage: Passage) -> Iterator[SectionAddress]:
    """A passage is at the addresses of all the headings above it."""
    anchors = [anchor for piece in passage.pieces for anchor in piece.ids]
    for heading in passage.headings:
        anchors += [heading.text, *heading.ids, *_OWN_ANCHOR.findall(heading.text)]
        if numbered := heading_number(heading.text):
            yield numbered
    yield from filter(None, (_run_in_heading(piece.text) for piece in passage.pieces))
    yield from (SectionAddress(anchor=key) for key in map(anchor_key, anchors) if key)


def _run_in_heading(text: str) -> SectionAddress | None:
    """Many regulations open a paragraph with "Art. 3" or "3.2" and give it no heading."""
    known, opening, address = reference_words(), _RUN_IN.match(text), heading_number(text)
    if not (opening and address and (address.unit or len(address.number) > 1)):
        return None
    word = opening[1] or ""
    is_reference = fold(word) in known.paragraphs | known.sentences | known.details or word != word.capitalize()
    return None if is_reference else address


def paragraph_numbers(passage: Passage) -> list[int | None]:
    """For each piece, the numbered paragraph such as "(2)" that it stands in."""
    numbers: list[int | None] = [None]
    for piece in passage.pieces:
        numbers.append(read_number(opening[1])[0] if (opening := _PARAGRAPH.match(piece.text)) else numbers[-1])
    return numbers[1:]


@dataclass(frozen=True)
class Reference:
    """A hyperlink, or a reference to sections. Positions count the characters of the passage's text."""

    piece: int = 0
    start: int = 0
    stop: int = 0
    stance: Stance = "refers"
    # A hyperlink's target; for a section, the file beside this one that would be that section.
    handle: str = ""
    is_hyperlink: bool = False
    anchor: str = ""
    # A range of sections. Without numbers, the section that the text itself stands in.
    unit: str = ""
    low: Number = ()
    high: Number = ()
    # Ranges of paragraphs. None at all stands for the whole section.
    paragraphs: tuple[tuple[int, int], ...] = ()
    # A title that starts between `stop` and here says which document is meant.
    name_start: int = 0
    # The wording shows that another document is meant, known or not.
    is_foreign: bool = False

    def with_paragraphs(self, low: Number, high: Number) -> "Reference":
        return replace(self, paragraphs=(*self.paragraphs, (low[0], high[0])))


def is_abbreviation(word: str) -> bool:
    return word.isalpha() and word[0].isupper() and sum(map(str.isupper, word)) >= 2


class SectionReferences:
    """The references to sections in a text. They come in lists, of which none runs across a line break."""

    def __init__(self, text: str) -> None:
        self._text, self._tokens, self._at = text, list(_TOKEN.finditer(text)), 0
        self._known = reference_words()
        self._folded = [fold(token[0]) for token in self._tokens]

    def __iter__(self) -> Iterator[Reference]:
        while (first := self._at) < len(self._tokens):
            if not (spans := self._spans()):
                self._at = first + 1
                continue
            start, stop = self._tokens[first].start(), self._tokens[self._at - 1].end()
            name = self._after_fillers(self._at)
            name_start = self._tokens[name].start() if name < len(self._tokens) else stop
            end = self._end_of_foreign_name(name)
            is_foreign = end is not None or self._follows_name(first)
            stance = stance_at(self._text, start, stop)
            if stance == "refers" and end is not None:  # The cue may follow the document's name.
                stance = stance_at(self._text, start, self._tokens[end].end())
            for span in (each for each in spans if each.low or (stance != "refers" and not is_foreign)):
                yield replace(span, start=start, stop=stop, stance=stance, name_start=name_start, is_foreign=is_foreign)

    def _spans(self) -> list[Reference]:
        spans: list[Reference] = []
        known, position = self._known, self._at
        level, is_plural = "", False
        while True:
            word, is_joined = self._word(position), self._word(self._at) in known.lists
            numeral = position + 1 + (self._word(position + 1) == ".")
            if word in known.details and spans and not (is_joined and known.unit(word)):
                if not self._word(numeral).isalnum() or not (self._number(numeral) or len(self._word(numeral)) == 1):
                    return spans
                level, self._at = "detail", numeral + 1 + (self._word(numeral + 1) == ")")
            elif word in known.paragraphs and (found := self._range(numeral + (self._word(numeral) == "("))):
                low, high = found
                if len(low) > 1:  # "Paragraph 3.2" is a section.
                    spans.append(Reference(unit="section", low=low, high=high))
                else:
                    spans.append((spans.pop() if spans else Reference()).with_paragraphs(low, high))
                level, self._at = "paragraph", self._at + (self._word(numeral) == "(")
            elif word in known.sentences and self._range(numeral):
                spans, level = spans or [Reference()], "detail"
            elif (unit := known.unit(word)) and (found := self._range(numeral)):
                # In "paragraph 2 of section 3", the paragraph is not the text's own.
                is_part = bool(spans) and not spans[-1].low and not is_joined
                spans.append(replace(spans.pop() if is_part else Reference(), unit=unit, low=found[0], high=found[1]))
                level, is_plural = "section", word not in known.singular
            elif spans and word == "(" and position == self._at and self._word(position + 2) == ")":
                if number := self._number(position + 1):
                    spans[-1] = spans[-1].with_paragraphs(number, number)
                self._at = position + 3
            elif not (spans and position > self._at and self._continue(spans, position, level, is_plural)):
                return spans
            position = self._next_member(spans)

    def _end_of_foreign_name(self, name: int) -> int | None:
        known = self._known
        if not self._word(name).isalnum() or self._word(name) in known.this or known.unit(self._word(name)):
            return None
        lead = " ".join(self._folded[self._at : name])
        is_led = known.of.match(lead) or known.maybe_of.match(lead)
        if (is_led or not lead) and is_abbreviation(self._tokens[name][0]):
            return name
        for position in range(name, name + (_NAME_WORDS if is_led else 0 if lead else 1)):
            word = self._word(position)
            if self._is_genre(position):
                return position
            if word in any_language().function_words or not (word.isalnum() or word in _DASHES):
                break
        return name if known.of.match(lead) else None

    def _follows_name(self, first: int) -> bool:
        """As in "XY Art. 3" or "Some policy, section 3"."""
        name = first - 1 - (first > 0 and self._word(first - 1) == ",")
        if name < 0 or (name > 0 and self._word(name - 1) in self._known.this):
            return False
        written = self._tokens[name][0]
        return (self._is_genre(name) and written[0].isupper()) or (name == first - 1 and is_abbreviation(written))

    def _continue(self, spans: list[Reference], position: int, level: str, is_plural: bool) -> bool:
        """Reads a number that has no unit of its own."""
        before, last = self._at, spans[-1]
        is_comma = self._word(before) == ","
        if self._word(position + 1) in self._known.measures or (level == "section" and is_comma and not is_plural):
            return False
        if not self._word(position)[:1].isdigit() or not (found := self._range(position)):
            return False
        low, high = found
        has_paragraph = self._word(self._at) in self._known.paragraphs
        if level == "paragraph" and not has_paragraph:
            spans[-1] = last.with_paragraphs(low, high)
        # In "§§ 3 Abs. 1, 5" the 5 may be either, and an exception too many is the lesser harm.
        if last.low and (level == "section" or has_paragraph or (is_plural and is_comma and low > last.high)):
            spans.append(Reference(unit=last.unit, low=low, high=high))
        return True

    def _range(self, position: int) -> tuple[Number, Number] | None:
        """Moves past the number or the range, if there is one."""
        if not (low := self._number(position)):
            return None
        self._at, end = position + 1, position + 2
        if self._word(position + 1) in (*self._known.ranges, *_DASHES):
            if self._known.unit(self._word(end)):
                end += 1 + (self._word(end + 1) == ".")
            if (high := self._number(end)) > low and self._word(end + 1) not in self._known.measures:
                self._at = end + 1
                return low, high
        return low, low

    def _next_member(self, spans: list[Reference]) -> int:
        position = self._at + (self._word(self._at) == ",")
        position += self._word(position) in self._known.lists
        if (position == self._at and spans[-1].low) or self._word(position) in self._known.paragraphs:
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
        return read_number(self._tokens[position][0]) if position < len(self._tokens) else ()
