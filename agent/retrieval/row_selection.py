"""All the rows of a table that a question asks for: by a threshold, a value, or as the largest or smallest.

The table must account for every word of the question, and every column that the question names must be used.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain, dropwhile, pairwise

from agent.language.grammar import any_language
from agent.language.numbers import AmountWords
from agent.language.sets import SetWords
from agent.language.words import SAME, TYPO, closest, likeness, words
from agent.retrieval.tables import GROUP, Table, TableRow
from agent.understanding.sets import AskedBound, SetQuestion
from graph_schema.plans import COMPARISONS

_LISTED = re.compile(r"[,;/] ?")
_RANGE = re.compile(r"\d ?[-–—] ?\d|[<>≤≥]|\d\+")
_CURRENCY_SIGNS = {"€": "eur", "$": "usd", "£": "gbp"}
_SIGN = re.compile(r"[<>≤≥≠~≈±+%‰°€$£]|!=|(?<!\w)[-−](?=\d)")
_SHORTEST_HEAD = 5


@dataclass(frozen=True)
class Criterion:
    column: str
    # A sign such as ">=", or "largest" or "smallest".
    test: str
    value: str = ""
    # How many of the rows that were left have nothing in the column, and so may belong to the set as well.
    blanks: int = 0


@dataclass(frozen=True)
class RowSelection:
    table: Table
    rows: list[TableRow]
    criteria: list[Criterion]


class _Unsure(Exception):
    """The question may mean something else than the table can tell."""


def select_rows(asked: SetQuestion, table: Table) -> RowSelection | None:
    """None if the table does not settle the question. A selection may have no rows."""
    if not table.is_plain:
        return None
    try:
        return _Selector(asked, table).select()
    except _Unsure:
        return None


def select_among(asked: SetQuestion, tables: Sequence[Table]) -> RowSelection | None:
    """None unless exactly one table settles the question, and no other may hold more of the set."""
    selections = [each for table in tables if (each := select_rows(asked, table))]
    if len(selections) != 1:
        return None
    (found,) = selections
    return None if any(_may_go_on(found, each) for each in tables if each is not found.table) else found


def _may_go_on(selection: RowSelection, other: Table) -> bool:
    """As a table does that goes on without its header, or one with the same columns and a cell such as "about 700"."""
    own, passage = selection.table, other.passage
    is_near = (passage.document, passage.section) == (own.passage.document, own.passage.section)
    if is_near and not all(row.cells for row in other.all_rows):
        return True
    said = set(words(" ".join(text for row in other.all_rows for text in row.cells.values())))
    has_values = all(said.issuperset(words(each.value)) for each in selection.criteria if each.test == "=")
    return has_values and {own.columns[0], *(each.column for each in selection.criteria)} <= set(other.columns)


def is_tier(row: TableRow, asked: SetQuestion) -> bool:
    """Whether the row states a bound or a range itself, so that it is the one to look up for a value."""
    return any(_states_bound(f"{column} {text}", asked) for column, text in row.cells.items() if re.search(r"\d", text))


def _states_bound(text: str, asked: SetQuestion) -> bool:
    said, comparisons = words(text), asked.question.grammar.queries.comparisons.values()
    beginnings = (" ".join(said[:n]) for n in range(1, len(said) + 1))
    return bool(_RANGE.search(text)) or any(each.search(beginning) for beginning in beginnings for each in comparisons)


class _Selector:
    def __init__(self, asked: SetQuestion, table: Table) -> None:
        self._asked, self._question, self._table = asked, asked.question, table
        self._rows, self._criteria = table.rows, list[Criterion]()
        self._used = {*asked.lead, *asked.superlative, *(i for bound in asked.bounds for i in bound.words)}
        self._free = [i for i in self._question.content(self._question.whole) if i not in self._used]
        self._naming = {column: self._words_for(self._called(column)) for column in table.columns}

    def select(self) -> RowSelection:
        self._keep_equal()
        for bound in self._asked.bounds:
            self._keep_within(bound)
        if self._asked.superlative:
            self._keep_extreme(self._asked.superlative)
        self._check_signs()
        self._check_the_rest()
        return RowSelection(self._table, self._rows, self._criteria)

    def _called(self, column: str) -> list[str]:
        """A column of numbers also goes by their unit."""
        numbers = self._table.numeric.get(column)
        name = f"{column} {numbers.unit}" if numbers else column
        return [*words(name), *(code for sign, code in _CURRENCY_SIGNS.items() if sign in name)]

    def _words_for(self, name: Sequence[str]) -> set[int]:
        def is_meant(word: str) -> bool:
            is_head = len(word) >= _SHORTEST_HEAD and any(each.endswith(word) for each in name)
            is_compound = is_head and self._question.grammar.verb_comes_last
            return is_compound or closest(word, name, self._question.language) >= TYPO or _currency(word) in money

        money = set(filter(None, map(_currency, name)))
        return {i for i in self._free if is_meant(self._question.words[i])}

    def _keep_equal(self) -> None:
        """Where values overlap in the question, the longest counts."""
        places: dict[range, set[tuple[str, str]]] = {}
        for column, value in {(c, v) for row in self._rows for c, text in row.cells.items() for v in _members(text)}:
            if span := self._find(words(value)):
                places.setdefault(span, set()).add((column, value))
        for span in sorted(places, key=lambda each: (-len(each), each.start)):
            if self._used.isdisjoint(span):
                columns = {column for column, _ in places[span]}
                if len(columns) > 1 or any(self._naming[each] >= set(span) for each in self._naming):
                    raise _Unsure
                self._keep_value(columns.pop(), {value for _, value in places[span]})
                self._used.update(span)

    def _find(self, value: Sequence[str]) -> range | None:
        question = self._question
        spans = (range(i, i + len(value)) for i in range(len(question.words) - len(value) + 1) if value)
        for span in (each for each in spans if any(i in self._free for i in each)):
            # Only the things asked for may be inflected: a name with another ending is another name.
            pairs = ((i, words(question.words[i])[0], own) for i, own in zip(span, value, strict=True))
            if all(
                w == own or (i == self._asked.noun and likeness(w, own, question.language) == SAME)
                for i, w, own in pairs
            ):
                return span
        return None

    def _keep_value(self, column: str, values: set[str]) -> None:
        matching = [row for row in self._rows if not values.isdisjoint(_members(row.cells.get(column, "")))]
        others = (set(words(row.cells.get(column, ""))) for row in self._rows if row not in matching)
        value, everyone = min(values), SetWords.load().everywhere
        # "Bern West" may or may not be meant by "Bern", and "all" includes it.
        if any(each >= set(words(value)) or not each.isdisjoint(everyone) for each in others):
            raise _Unsure
        turning = any_language().denials | any_language().limiters
        if any(not turning.isdisjoint({*words(row.cells[column])} - {*words(value)}) for row in matching):
            raise _Unsure  # "All but North, West"
        if column not in self._table.numeric and any(
            above in matching and self._table.is_blank(row, column) for above, row in pairwise(self._table.rows)
        ):
            raise _Unsure  # An empty cell often means "as above".
        self._use(Criterion(column, "=", value), matching)

    def _keep_within(self, bound: AskedBound) -> None:
        column = self._column_beside(range(min(bound.words), bound.number.stop))
        values = self._table.numeric[column].values
        if len(bound.values) != 1 or bound.operator not in COMPARISONS or _is_scaled(self._called(column)):
            raise _Unsure
        if any(_states_bound(each, self._asked) for each in (column, self._table.numeric[column].unit)):
            raise _Unsure  # Its rows are tiers, of which one applies.
        rows = [r for r in self._rows if r in values and COMPARISONS[bound.operator](values[r], bound.values[0])]
        self._use(Criterion(column, bound.operator, self._question.written(bound.number)), rows)

    def _keep_extreme(self, span: range) -> None:
        question, lists = self._question, self._asked.lists
        ends = {"largest": lists.largest, "smallest": lists.smallest}
        test = next((name for name, form in ends.items() if span in question.matches(form, question.whole)), None)
        if test is None:
            raise _Unsure
        column = self._column_beside(span)
        values = {row: value for row, value in self._table.numeric[column].values.items() if row in self._rows}
        extreme = (max if test == "largest" else min)(values.values(), default=None)
        self._use(Criterion(column, test), [row for row, value in values.items() if value == extreme])

    def _column_beside(self, span: range) -> str:
        """The column of numbers that the nearest words name. Of several, the one that most words name."""

        def rank(column: str) -> tuple[int, int]:
            own = self._naming[column]
            return min(i - span.stop if i >= span.stop else abs(span.start - i) for i in own), -len(own)

        def is_named(column: str) -> bool:
            return bool(self._naming[column] - {self._asked.noun}) or (bool(self._naming[column]) and is_measure)

        is_measure = self._asked.noun is not None and self._asked.noun >= span.start
        named = sorted(filter(is_named, self._table.columns), key=rank)
        named = [
            each for each in named if each in self._table.numeric or each not in {c.column for c in self._criteria}
        ]
        if not named or named[0] not in self._table.numeric or rank(named[0]) in map(rank, named[1:]):
            raise _Unsure
        return named[0]

    def _use(self, criterion: Criterion, rows: list[TableRow]) -> None:
        blanks = sum(self._table.is_blank(row, criterion.column) for row in self._rows if criterion.column != GROUP)
        self._criteria.append(replace(criterion, blanks=blanks))
        self._rows = rows
        self._used |= self._naming[criterion.column]
        if any(map(_currency, self._called(criterion.column))):
            self._used.update(self._question.select(self._free, self._question.grammar.sums))

    def _check_signs(self) -> None:
        """Signs and units of one letter are no content words, yet "over $300" and "300+" are not "300"."""
        question, grammar = self._question, self._question.grammar
        columns = [each.column for each in self._criteria]
        called = {word for each in columns for word in self._called(each)}
        written = " ".join([*columns, *(self._table.numeric[c].unit for c in columns if c in self._table.numeric)])
        written += "".join(each.value for each in self._criteria if each.test == "=")
        signs = [each for each in _SIGN.findall(question.text) if each not in written]
        signs = [each for each in signs if not called & _spellings(each)]
        read = sum(each.words == frozenset(each.number) for each in self._asked.bounds)
        following = (i for each in self._asked.bounds for i in question.after(each.number)[:1])
        units = question.skip(following, grammar.articles | grammar.prepositions | grammar.both | called)
        if len(signs) > read or any(len(question.words[i]) == 1 for i in units):
            raise _Unsure

    def _check_the_rest(self) -> None:
        asked, question, grammar = self._asked, self._question, self._question.grammar
        nouns = {column for column, own in self._naming.items() if asked.noun in own}
        if asked.counts and not nouns.isdisjoint(self._table.numeric):
            raise _Unsure  # The number is to be read from a row.
        titled = self._words_for(words(self._table.passage.heading))
        if not (self._criteria or (nouns and asked.noun in titled and self._is_on_all())):
            raise _Unsure  # A table on something else, or on some of them, need not have them all.
        if (asked.compares or asked.counts) and any(map(self._repeats, nouns - self._table.numeric.keys())):
            raise _Unsure  # A region with several rows has the sum of them, and counts once.
        if not asked.compares and any(each.column in nouns for each in self._criteria):
            raise _Unsure  # "Which managers has Lena?" does not ask whom she manages.
        of_noun = (self._naming[column] for column in nouns)
        in_columns = {i for column, own in self._naming.items() if column != GROUP for i in own}
        in_title = titled - (in_columns - {asked.noun})
        rest = set(question.whole).difference(self._used, in_title, question.fillers, *of_noun)
        turning = grammar.negations | grammar.alternatives | grammar.limiters | grammar.bounds | grammar.past
        turning |= grammar.wishes
        content = question.skip(question.content(rest), grammar.queries.vague | asked.lists.neutral)
        comparisons = grammar.queries.comparisons.values()
        compares = any(each.search(question.words[i]) for i in rest for each in comparisons)
        if content or compares or question.has(rest, turning | grammar.first_person | asked.lists.between):
            raise _Unsure

    def _is_on_all(self) -> bool:
        """Whether the heading says no more than the question, as "Former branches" does."""
        question, small = self._question, self._question.grammar
        parts = dropwhile(lambda each: not self._words_for(each), map(words, self._table.passage.heading.split(" › ")))
        heading = small.additions.general_headings.sub("", " ".join(chain(*parts)))
        plain = any_language().function_words | small.queries.vague | SetWords.load().neutral
        own = (each for each in heading.split() if each not in plain and not each.isdigit())
        return all(closest(each, question.words, question.language) >= TYPO for each in own)

    def _repeats(self, column: str) -> bool:
        cells = [row.cells[column] for row in self._table.rows if column in row.cells]
        return len(set(cells)) < len(cells)


def _members(cell: str) -> set[str]:
    """A cell may list several values."""
    return {cell} if any(map(str.isdigit, cell)) else {cell, *_LISTED.split(cell)}


def _currency(word: str) -> str | None:
    return next(
        (name for name, units in AmountWords.load().currencies.items() if word in units[1] and name != "other"), None
    )


def _spellings(sign: str) -> set[str]:
    known = AmountWords.load()
    return {
        word for units in (known.currencies | known.units).values() if sign in units.get(1, ()) for word in units[1]
    }


def _is_scaled(heading: Sequence[str]) -> bool:
    """Whether the column counts in thousands or millions."""
    known = AmountWords.load()
    scaled = {word for units in known.currencies.values() for size, each in units.items() if size > 1 for word in each}
    scaled |= SetWords.load().scales | ({"m"} if any(map(_currency, heading)) else set())
    return any(known.scale.fullmatch(word) or word in scaled or word.endswith("000") for word in heading)
