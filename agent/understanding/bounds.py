"""Settles a condition that is a bound, such as "refund of at most CHF 200", from the amount that a question gives."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from agent.language.grammar import grammar, key_words
from agent.language.quantities import Quantity, names_approval, quantities
from agent.language.words import LANGUAGES, closest, fold, words
from agent.understanding.lexicon import Lexicon
from agent.understanding.parsing import ParsedQuestion


@dataclass
class Weighing:
    # For each bound that an amount may be meant for: whether it holds, or None if that is not clear.
    holds: dict[str, bool | None] = field(default_factory=dict)
    # The positions of the words of the amounts that were held against a bound.
    weighed: set[int] = field(default_factory=set)
    # The amounts, as written, that meet a bound in one reading and miss it in another.
    ambiguous: list[str] = field(default_factory=list)


def weigh_amounts(question: ParsedQuestion, keys: Sequence[str], harmless: set[int], lexicon: Lexicon) -> Weighing:
    """`harmless` are the words that do not make an amount that of something else."""
    bounds = {key: bound for key in keys if (bound := _bound(lexicon.names(key)))}
    measured = {key: [_measured(name) for name in lexicon.names(key)] for key in bounds}
    found = Weighing()
    for key, bound in bounds.items():
        given = [span for span, amount in question.amounts.items() if amount.is_like(bound)]
        if not given:
            continue
        found.holds[key] = None
        span, amount = given[0], question.amounts[given[0]]
        rivals = [other for other in bounds if amount.is_like(bounds[other])]
        # With a second amount of the kind, or bounds on different things, it is not clear which goes with which.
        is_only_thing = all(any(own in measured[other] for own in measured[key]) for other in rivals)
        is_clear = len(given) == 1 and all(bound.is_like(bounds[other]) for other in rivals)
        if is_clear and _is_about(question, span, measured[key], harmless, is_only_thing):
            found.holds[key] = amount.meets(bound)
            found.weighed.update(span)
            written = question.text[amount.start : amount.end]
            if {True, False} <= amount.outcomes(bound) and written not in found.ambiguous:
                found.ambiguous.append(written)
    return found


def _bound(names: Sequence[str]) -> Quantity | None:
    negations = frozenset[str]().union(*(grammar(language).negations for language in LANGUAGES))
    for name in names:
        found = quantities(name)
        if len(found) == 1 and found[0].is_bound and not (negations & set(words(_rest(name))) or names_approval(name)):
            return found[0]
    return None


def _rest(name: str) -> str:
    for amount in reversed(quantities(name)):
        name = f"{name[: amount.start]} {name[amount.end :]}"
    return name


def _measured(name: str) -> set[str]:
    """The words that say what the bound is on."""
    return {fold(word) for word in key_words(name)} & set(words(_rest(name)))


def _is_about(
    question: ParsedQuestion, span: range, measured: Sequence[set[str]], harmless: set[int], is_only_thing: bool
) -> bool:
    clause, own_grammar = question.clause_of(span.start), question.grammar
    rest = [i for i in clause if i not in span]
    turning = own_grammar.negations | own_grammar.doubts | own_grammar.alternatives | own_grammar.limiters
    if question.has(rest, turning) or (question.modal not in clause and question.is_side_question(clause.start)):
        return False
    said = [question.words[i] for i in rest]
    sums = frozenset[str]().union(*(grammar(language).sums for language in LANGUAGES))
    for own in measured:
        unsaid = {word for word in own if not closest(word, said, question.language)}
        if own and not unsaid and (is_only_thing or own - sums):
            return True
        if not is_only_thing:
            continue
        # A bound on "the amount" is on the one that is asked about.
        if own and own <= sums and question.modal in clause:
            return True
        # A span of time may be anything's, so it needs the condition's own words if there are any.
        is_time = question.amounts[span].dimension == "time"
        others = [i for i in question.content(rest) if not closest(question.words[i], own | sums, question.language)]
        if set(others) <= harmless and not (own and is_time) and len(unsaid - sums) <= 1:
            return True
    return False
