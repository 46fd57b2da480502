"""Reads a section's sentences and lists as rules, where nothing around them may change what they say."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from agent.documents.passages import Passage
from agent.domain.findings import RuleStatement
from agent.extraction.reading import surroundings
from agent.extraction.reading.amounts import amounts_in
from agent.extraction.reading.conditions import conditions_of
from agent.extraction.reading.people import Unsure, all_staff
from agent.extraction.reading.statements import Statement, StatementReader
from agent.faults import Faults
from agent.language.grammar import grammar, share_in
from agent.language.spans import TokenSpan
from agent.language.wording import wording

# How many sentences before and after a statement may bear on it.
_BEFORE, _AFTER = 2, 3
_MOST_ITEMS = 12


class _Read(NamedTuple):
    statements: list[Statement]
    quote: str
    # The pieces that it takes up.
    stop: int
    # What follows a semicolon.
    tail: TokenSpan | None = None
    doubt: str = ""


class ProseReader:
    def __init__(self, passage: Passage, spoken: Sequence[tuple[TokenSpan, str]]) -> None:
        """`spoken` gives each piece's words and language."""
        self._passage, self._pieces, self._spoken = passage, passage.pieces, spoken
        self._read: dict[int, _Read] = {}

    def rules(self, faults: Faults) -> Iterator[RuleStatement]:
        passage = self._passage
        for at, piece in enumerate(self._pieces):
            if piece.kind != "row" and not self._goes_on_with_opening(at):
                with faults.at(passage.document, passage.heading, piece.text), suppress(Unsure):
                    self._read[at] = self._list(at) if piece.text.endswith(":") else self._sentence(at)
        for at, read in self._read.items():
            with faults.at(passage.document, passage.heading, self._pieces[at].text), suppress(Unsure):
                doubt = self._weigh(at, read)
                yield from (rule for each in read.statements for rule in each.rules(read.quote, doubt))

    def _goes_on_with_opening(self, at: int) -> bool:
        before = [piece for piece in self._pieces[:at] if piece.kind != "item" or self._pieces[at].kind != "item"]
        return bool(before) and before[-1].text.endswith((":", ",", ";"))

    def _sentence(self, at: int) -> _Read:
        sentence, language = self._spoken[at]
        cut = sentence.words.index(";") if ";" in sentence.words else len(sentence)
        statement = StatementReader(language).read(sentence[:cut])
        return _Read([statement], self._pieces[at].text, at + 1, sentence[cut + 1 :])

    def _list(self, at: int) -> _Read:
        """Its items are either the conditions of the opening sentence, or its actions."""
        (opening, language), following = self._spoken[at], self._pieces[at + 1 :]
        own, general, reader = wording(language), grammar(language), StatementReader(language)
        texts = [piece.text for piece in takewhile(lambda piece: piece.kind == "item", following)]
        items = [TokenSpan.of(text.rstrip(",;. ")) for text in texts]
        if not 0 < len(items) <= _MOST_ITEMS or not all(items) or self._pieces[at].kind == "item":
            raise Unsure
        joints = {item.words[-1] for item in items} & (general.both | general.alternatives)
        items = [TokenSpan.of(item[:-1].text) if item.words[-1] in joints else item for item in items]
        quote, stop, stem = " ".join([opening.sentence, *texts]), at + 1 + len(items), opening[:-1]
        if not (opener := stem.find(own.if_)):
            if joints & general.alternatives and not stem.find(own.modals["forbid"]):
                raise Unsure
            whole = (f"{stem.without(own.as_follows).text} {_in_sentence(item, language)}" for item in items)
            return _Read([reader.read(TokenSpan.of(each)) for each in whole], quote, stop)
        rest, main = stem[opener.stop :], stem[: opener.start]
        is_any = bool(own.any_of.fullmatch(rest.folded) or joints & general.alternatives)
        if len(joints) > 1 or (rest and not (own.any_of.fullmatch(rest.folded) or own.all_of.fullmatch(rest.folded))):
            raise Unsure
        statement = reader.read(main)
        if statement.effect != "permit" and not (rest or joints):
            raise Unsure
        listed = [conditions_of(reader.plain(item), language) for item in items]
        cases = listed if is_any else [[each for conditions in listed for each in conditions]]
        doubt = (
            "" if rest or joints or len(items) == 1 else "The list does not say whether all its conditions must hold."
        )
        statements = [replace(statement, conditions=[*statement.conditions, *case]) for case in cases]
        return _Read(statements, quote, stop, doubt=doubt)

    def _weigh(self, at: int, read: _Read) -> str:
        """What a reviewer should check. Raises Unsure if the surroundings may hold a part of the rule."""
        first, passage = read.statements[0], self._passage
        language, is_permission = first.language, first.effect in ("permit", "waive")
        if surroundings.narrowing_heading(passage, read.quote, language):
            raise Unsure
        if read.tail and surroundings.may_qualify(read.tail, language, is_permission, is_next=True):
            raise Unsure
        for other in range(read.stop, min(read.stop + _AFTER, len(self._pieces))):
            if not self._stands_apart(other, first) and surroundings.may_qualify(
                *self._spoken[other], is_permission, is_next=other == read.stop
            ):
                raise Unsure
        earlier = [self._spoken[other] for other in range(max(at - _BEFORE, 0), at) if other not in self._read]
        if self._pieces[at].kind == "item":
            earlier += [self._spoken[other] for other in range(at) if self._pieces[other].kind != "item"][-1:]
        is_general = all_staff(language) in first.roles
        if is_general and surroundings.sets_case(earlier):
            raise Unsure
        if first.is_unaddressed and is_permission and any(each.has(wording(its).qualifying) for each, its in earlier):
            raise Unsure
        if self._has_unread_tier(first, at):
            raise Unsure
        # An exception to what was not understood would stand as a rule by itself.
        if first.is_exceptional and not (first.conditions or at - 1 in self._read):
            raise Unsure
        if (first.is_unaddressed or first.effect == "require") and (
            topic := surroundings.unnamed_topic(passage, read.quote, language)
        ):
            if at > 0 or (first.effect == "require" and first.is_unaddressed):
                raise Unsure
            return f'It may hold only for "{topic}", the heading that it stands under.' if is_general else read.doubt
        return read.doubt

    def _has_unread_tier(self, statement: Statement, at: int) -> bool:
        """Without it, the amounts that it permits would get a "no". One further away must be worded as a limit."""
        units = {each.measures.properties["unit"] for each in statement.conditions if each.measures}
        unread = ((n, *self._spoken[n]) for n in range(len(self._pieces)) if n not in self._read)
        amounts = ((n, each) for n, said, language in unread for each in amounts_in(said.sentence, language))
        return bool(units) and any(e.unit in units and (e.is_bound or abs(n - at) <= _BEFORE) for n, e in amounts)

    def _stands_apart(self, at: int, statement: Statement) -> bool:
        """It was understood, and is either a rule on the same action or one for other people."""
        if not (read := self._read.get(at)):
            is_general = all_staff(statement.language) in statement.roles
            is_for_others = not is_general and surroundings.is_for_all_others(*self._spoken[at])
            return is_for_others or (statement.effect == "permit" and surroundings.permits_more(*self._spoken[at]))
        other = read.statements[0]
        is_same_action = share_in(other.action, statement.action) == share_in(statement.action, other.action) == 1
        is_further_rule = other.effect in ("permit", "waive") and not (other.is_exceptional or other.conditions)
        is_for_others = not other.is_unaddressed and other.effect != "require" and other.roles != statement.roles
        return is_further_rule or is_for_others or (is_same_action and other.effect != statement.effect)


def _in_sentence(item: TokenSpan, language: str) -> str:
    text = item.sentence
    return text if grammar(language).verb_comes_last else text[:1].lower() + text[1:]
