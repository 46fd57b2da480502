"""Which kind of question is asked of the rules. Each is reworded as a "may I", so that one reader reads them all."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from re import Pattern

from agent.domain.memory import Asks
from agent.language.asking import AskingWords
from agent.understanding.parsing import ParsedQuestion
from agent.understanding.request import ParsedRequest


@dataclass(frozen=True)
class Framing:
    asks: Asks
    reworded: ParsedQuestion
    # The positions, in the question as it was asked, of the words that were replaced.
    words: tuple[int, ...] = ()


def framings(question: ParsedQuestion) -> list[Framing]:
    """The ways to read it, the first choice first. A question on a duty is never also one on a permission."""
    words, modal = AskingWords.load(question.language), question.modal
    asks_may = modal is not None and _is_asked_outright(question, modal)
    approvals = [each for each in _framed("approval", words.approval, question) if not asks_may or modal in each.words]
    duties = [] if asks_may else [*_framed("must", words.must, question)][:1]
    if modal is None:
        values = [*_framed("how_much", {words.may_word: words.how_much}, question)][:1]
        return [*approvals[:1], *values, *(duties or [*_framed("may", words.past_may, question)][:1])]
    return [*approvals[:1], *(duties or [*_framed("may", words.past_may, question), Framing("may", question)][:1])]


def asks_what_held(question: ParsedQuestion) -> bool:
    """Folding makes the German "dürfte" a past tense."""
    found = question.matches(AskingWords.load(question.language).in_past)
    return any(each.start in question.asking and (len(each) > 1 or question.written(each).isascii()) for each in found)


def is_turned(question: ParsedQuestion) -> bool:
    """Whether a "may I" also asks about a duty or an approval, so that a bare yes could be taken for either."""
    words = AskingWords.load(question.language)
    found = (span for each in (*words.must.values(), *words.approval.values()) for span in question.matches(each))
    return any(_is_asked_outright(question, span.start) for span in found)


def _framed(asks: Asks, phrases: Mapping[str, Pattern[str]], question: ParsedQuestion) -> Iterator[Framing]:
    words = AskingWords.load(question.language)
    found = [(span, put) for put, each in phrases.items() for span in question.matches(each, *question.sentences)]
    for span, put in sorted(found, key=lambda each: each[0].start):
        if not _is_asked_outright(question, span.start):
            continue
        if asks == "must" and _asks_more_than_whether(question, span.start):
            continue
        rest = range(span.stop, question.sentence_of(span.start).stop)
        others = [*question.matches(words.approval_rest, rest)] if asks == "approval" else []
        edits = {question.characters(span): put} | dict.fromkeys(map(question.characters, others), "")
        yield Framing(asks, question.edited(edits), tuple(i for each in (span, *others) for i in each))


def _is_asked_outright(question: ParsedQuestion, position: int) -> bool:
    """Not in the background, nor in a clause that only sets the scene."""
    markers, clause = question.grammar.additions, question.clause_of(position)
    if position not in question.asking:
        return False
    if not question.has(clause[:1], (markers.supposing | markers.reasons) & question.grammar.conjunctions):
        return True
    # "Can you tell me if I have to …" asks it all the same.
    earlier = range(question.sentence_of(position).start, clause.start)
    telling = set(question.content(earlier)) - question.fillers
    return bool(earlier) and not question.skip(telling, AskingWords.load(question.language).wondering)


def _asks_more_than_whether(question: ParsedQuestion, position: int) -> bool:
    """Where, when or how one must do it is for the text to say."""
    grammar, sentence = question.grammar, question.sentence_of(position)
    why = question.positions(AskingWords.load(question.language).why)
    asking = question.select(sentence, grammar.question_words - grammar.conjunctions)
    asking += question.select(sentence[:1], grammar.queries.when) if position in question.clause_of(sentence[0]) else []
    # The Italian "come" is both "how" and "as".
    is_as = [
        i for i in asking if grammar.as_role.fullmatch(question.words[i]) and question.content(question.after(i)[:1])
    ]
    return bool(set(asking) - why - set(is_as)) or question.asks_how_to


def is_only_the_occasion(question: ParsedQuestion, named: set[int]) -> bool:
    """Whether the action that these words name is not what is due, as driving in "do I need a licence to drive?"."""
    grammar, supplying = question.grammar, AskingWords.load(question.language).supplying
    if not named or question.modal is None:
        return False
    core = {i for each in ParsedRequest(question, named, set()).phrases if each.form == "core" for i in each.span}
    due = set(question.skip(question.content(core), supplying)) - question.fillers
    between = range(min(due - named, default=min(named)), min(named))
    is_purpose = not grammar.verb_comes_last and question.has(
        between, grammar.infinitive_marks | grammar.additions.for_
    )
    return bool(due) and (named.isdisjoint(core) or (is_purpose and between.start > question.modal))


def asks_for_a_list(question: ParsedQuestion) -> range:
    """The words that open a "what may I do?"."""
    return question.matching(AskingWords.load(question.language).what_may)
