"""Settles a condition that is a bound, such as "refund of at most CHF 200", from the amount that a question gives."""

from collections import Counter
from collections.abc import Sequence

from agent.language.grammar import grammar, key_words
from agent.language.quantities import Quantity, quantities
from agent.language.words import LANGUAGES, closest, fold, words
from agent.understanding.lexicon import Lexicon
from agent.understanding.parsing import ParsedQuestion


def settle_bounds(
    question: ParsedQuestion, keys: Sequence[str], harmless: set[int], lexicon: Lexicon
) -> dict[str, bool]:
    """`harmless` are the words that do not make an amount that of something else."""
    bounds = {key: bound for key in keys if (bound := _bound(lexicon.names(key)))}
    given = [(clause, each) for clause in question.clauses for each in quantities(_text(question, clause))]
    counts = Counter(each.dimension for each in (*bounds.values(), *(each for _, each in given)))
    return {
        key: holds
        for key, bound in bounds.items()
        for clause, amount in given
        # With a second amount or bound of the kind, it is not clear which goes with which.
        if amount.dimension == bound.dimension
        and counts[bound.dimension] == 2
        and _is_about(question, clause, amount, lexicon.names(key), harmless)
        and (holds := amount.meets(bound)) is not None
    }


def _text(question: ParsedQuestion, clause: range) -> str:
    """With the signs around its words."""
    start = question.spans[clause.start - 1][1] if clause.start else 0
    return question.text[start : question.spans[clause[-1]][1]] + question.gap_before(clause.stop)


def _bound(names: Sequence[str]) -> Quantity | None:
    negations = frozenset[str]().union(*(grammar(language).negations for language in LANGUAGES))
    for name in names:
        found = quantities(name)
        if len(found) == 1 and found[0].is_bound and not negations & (set(words(name)) - found[0].words):
            return found[0]
    return None


def _is_about(
    question: ParsedQuestion, clause: range, amount: Quantity, names: Sequence[str], harmless: set[int]
) -> bool:
    rest = [i for i in clause if question.words[i] not in amount.words]
    own_grammar = question.grammar
    turning = own_grammar.negations | own_grammar.doubts | own_grammar.alternatives | own_grammar.limiters
    if question.has(rest, turning) or (question.modal not in clause and question.is_side_question(clause.start)):
        return False
    said = [question.words[i] for i in rest]
    sums = frozenset[str]().union(*(grammar(language).sums for language in LANGUAGES))
    for name in names:
        own = {fold(word) for word in key_words(name)}.difference(*(each.words for each in quantities(name)))
        if own and all(closest(word, said, question.language) for word in own):
            return True
        # A bound on "the amount" is on the one that is asked about.
        if own and own <= sums and question.modal in clause:
            return True
        # A span of time may be anything's, so it needs the condition's own words if there are any.
        others = [i for i in question.content(rest) if not closest(question.words[i], own | sums, question.language)]
        if set(others) <= harmless and not (own and amount.dimension == "time"):
            return True
    return False
