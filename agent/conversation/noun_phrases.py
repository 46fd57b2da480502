"""The things that a question speaks of, told by the small words around them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from agent.language.following import FollowingWords
from agent.understanding.anchors import Anchor
from agent.understanding.parsing import ParsedQuestion
from graph_schema.service_desk import ACTION


@dataclass(frozen=True)
class NounPhrase:
    question: ParsedQuestion
    # Its own words, then with its articles, then with its preposition too.
    core: range
    span: range
    whole: range
    # The class of the entity that it names.
    type: str | None
    is_name: bool

    @property
    def words(self) -> str:
        return self.question.written(self.core)

    @property
    def is_amount(self) -> bool:
        return any(self.question.words[i].isdigit() for i in self.core)

    @property
    def preposition(self) -> str:
        return self.question.joined(range(self.whole.start, self.span.start))


def noun_phrases(question: ParsedQuestion, anchors: Sequence[Anchor], has_verb: bool = True) -> list[NounPhrase]:
    return _PhraseReader(question, anchors, has_verb).read()


class _PhraseReader:
    def __init__(self, question: ParsedQuestion, anchors: Sequence[Anchor], has_verb: bool) -> None:
        self._question, self._grammar, self._has_verb = question, question.grammar, has_verb
        self._words = FollowingWords.load(question.language)
        self._types = {i: anchor.type for anchor in anchors if anchor.type != ACTION for i in anchor.span}
        openings = {each.start for each in question.sentences} if has_verb else set()
        capitals = {i for i in question.content(question.whole) if not question.as_written[i].islower()}
        self._capitals = {i for i in capitals - openings if not question.words[i].isdigit()}

    def read(self) -> list[NounPhrase]:
        question, found = self._question, list[NounPhrase]()
        for core in filter(None, map(self._without_verbs, self._runs())):
            phrase, last = self._phrase(core), found[-1] if found else None
            is_of_last = last and last.core.stop == phrase.whole.start and not (phrase.is_name or last.is_name)
            if last and is_of_last and question.has(phrase.whole[:1], self._grammar.queries.of) and phrase.span == core:
                # As in "change of address".
                own, span, whole = (range(each.start, core.stop) for each in (last.core, last.span, last.whole))
                found[-1] = replace(last, core=own, span=span, whole=whole)
            else:
                found.append(phrase)
        return found

    def _is_name(self, position: int) -> bool:
        """In German, every noun has a capital."""
        return position in self._types or (position in self._capitals and not self._grammar.verb_comes_last)

    def _runs(self) -> Iterator[range]:
        question, talk = self._question, self._grammar.dialogue
        aside = question.positions(self._grammar.amount, talk.greeting) - self._types.keys()
        for clause in question.clauses:
            run = range(0)
            for i in sorted({*question.content(clause), *(i for i in clause if i in self._types)} - aside):
                is_alike = self._is_name(i) == self._is_name(i - 1) and (
                    i in self._capitals or i - 1 not in self._capitals
                )
                if run and run.stop == i and (is_alike or question.gap_before(i) == "-"):
                    run = range(run.start, i + 1)
                else:
                    yield from [run] if run else []
                    run = range(i, i + 1)
            yield from [run] if run else []

    def _without_verbs(self, run: range) -> range:
        question, grammar, words = self._question, self._grammar, self._words
        if self._is_name(run.start) or not self._has_verb:
            return run
        before = question.before(run.start)
        leading = grammar.articles | words.many | grammar.which | grammar.queries.of | grammar.affirmations
        leading |= grammar.prepositions - grammar.infinitive_marks
        is_led = question.has(before[-1:], leading - words.auxiliaries)
        if grammar.verb_comes_last and self._capitals:
            nouns = [i for i in run if i in self._capitals]
            return range(run.start if is_led else nouns[0], nouns[-1] + 1) if nouns else range(0)
        is_last = not question.after(run)
        if grammar.verb_comes_last and is_last and question.has(before, words.auxiliaries):
            return run[:-1]
        if not is_led and not question.has(before[-1:], words.auxiliaries):
            return run[1:]
        # In "how long does a repair take", the subject stands between the two verbs.
        is_subject = question.has(question.skip(before, grammar.articles)[-1:], words.auxiliaries)
        ends_in_verb = is_last and (is_subject or words.participle.fullmatch(question.words[run[-1]]))
        return run[:-1] if ends_in_verb and (len(run) > 1 or not is_led) else run

    def _phrase(self, core: range) -> NounPhrase:
        question, grammar, start = self._question, self._grammar, core.start
        while question.follows(start, grammar.articles):
            start -= 1
        first = start - question.follows(start, grammar.prepositions | grammar.with_ | grammar.without)
        kind = next((self._types[i] for i in core if i in self._types), None)
        return NounPhrase(
            question, core, range(start, core.stop), range(first, core.stop), kind, self._is_name(core[0])
        )
