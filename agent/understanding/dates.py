"""The day that a question is about."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import date, timedelta

from agent.language.days import DayWords, NamedDay, named_days
from agent.understanding.lexicon import Lexicon
from agent.understanding.parsing import ParsedQuestion


@dataclass(frozen=True)
class AskedPeriod:
    """The days that may be meant."""

    first: date
    last: date
    # Whether the asker has named just these days.
    is_named: bool = True

    @classmethod
    def of(cls, days: Collection[NamedDay]) -> "AskedPeriod":
        first, last = min(each.first for each in days), max(each.last for each in days)
        return cls(first, last, first == last or (len(days) == 1 and all(each.form == "date" for each in days)))

    def is_split_by(self, changes: Iterable[date]) -> bool:
        return any(self.first < each <= self.last for each in changes)

    def day(self, today: date, changes: Iterable[date]) -> date | None:
        """One that stands for them all, if they are not split. None if today does."""
        if self.first <= today <= self.last:
            return None
        if self.is_named:
            return self.first
        nearest = self.first if today < self.first else self.last
        return nearest if AskedPeriod(min(today, nearest), max(today, nearest)).is_split_by(changes) else None


def read_period(question: ParsedQuestion, today: date, is_past: bool) -> tuple[AskedPeriod | None, ParsedQuestion]:
    """And the question without the words that only say when."""
    words, request = DayWords.load(question.language), question.asking if question.modal is None else question.request
    days = [
        each for each in named_days(question, today, is_past) if not each.first == each.last == today or each.has_digits
    ]
    own = [each for each in days if _says_when(question, each, today, is_past) and _is_in(question, each, request)]
    if own:
        cuts = [question.characters(each.span) for each in own if each.form != "recurring"]
        turns = (i for each in own if each.form == "recurring" for i in each.span)
        cuts += (question.characters(range(i, i + 1)) for i in question.select(turns, words.next | words.last))
        return AskedPeriod.of(own), question.edited(dict.fromkeys(cuts, ""))
    past, coming = [each for each in days if each.last <= today], [each for each in days if each.last > today]
    if is_past and past:
        return AskedPeriod.of(past), question
    if coming and question.modal is not None:
        period, start = AskedPeriod.of(coming), coming[0].span.start
        is_meant = start in question.sentence_of(question.modal) or question.says(request, words.then)
        # "I fly on 3 May. May I take a taxi?" may be about today or about then.
        return period if is_meant and coming[0].says_when else AskedPeriod(today, period.last, False), question
    return None, question


def changes_in(lexicon: Lexicon, rules: Iterable[str] = (), documents: Iterable[str] = ()) -> set[date]:
    """The days from which one of these rules or documents holds, or no longer does."""
    facts = [each.fact for key in rules for each in lexicon.entities[key]]
    sources = {*documents, *(fact.source for fact in facts)}
    spans: list[tuple[object, object]] = [
        (f.properties.get("valid_from"), f.properties.get("valid_until")) for f in facts
    ]
    spans += [(each.valid_from, each.valid_until) for key, each in lexicon.standings.items() if key in sources]
    starts, ends = ({date.fromisoformat(str(each[n])) for each in spans if each[n]} for n in (0, 1))
    return starts | {each + timedelta(1) for each in ends - {date.max}}


def _says_when(question: ParsedQuestion, day: NamedDay, today: date, is_past: bool) -> bool:
    """Beside "may I", "yesterday" tells when something else happened."""
    lead = question.before(day.span.start)
    dates_a_thing = question.has(lead[-1:], DayWords.load(question.language).dating)
    if day.last < today and not is_past:
        dates_a_thing |= not day.has_digits or question.has(lead[2:], question.grammar.additions.relatives)
    return day.says_when and not dates_a_thing


def _is_in(question: ParsedQuestion, day: NamedDay, request: Collection[int]) -> bool:
    """In the request, or set off beside it: "On 3 May, may I …"."""
    rest = set(question.content(question.clause_of(day.span.start))) - set(day.span)
    is_alone = not rest and not question.has(question.clause_of(day.span.start), question.grammar.first_person)
    return day.span.start in request or (is_alone and day.span.start in question.asking)
