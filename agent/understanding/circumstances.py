"""What a question settles; its error codes; and its amounts, held against bounds that only a name gives."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self

from agent.domain.amounts import Interval
from agent.language.asking import StatingWords
from agent.language.grammar import any_language, telling_words
from agent.language.quantities import MONEY, Quantity, names_approval, quantities
from agent.language.words import closest, words
from agent.understanding.anchors import Anchor
from agent.understanding.lexicon import Lexicon
from agent.understanding.parsing import ParsedQuestion
from graph_schema.service_desk import ERROR_CODE

_ANY_SUM = Quantity(MONEY, 1, (), 0, 0)


@dataclass(frozen=True)
class Stated:
    """What the question settles."""

    conditions: Mapping[str, bool] = field(default_factory=dict)
    # Whether the case lies within each scope. Of several in one dimension, it lies within one.
    scopes: Mapping[str, bool] = field(default_factory=dict)
    # By quantity.
    amounts: Mapping[str, Interval] = field(default_factory=dict)
    # The scopes and quantities that it speaks of and leaves open. The profile must not settle them in its place.
    unsettled: frozenset[str] = frozenset()

    @property
    def inside(self) -> frozenset[str]:
        """The scopes that the case lies within."""
        return frozenset(key for key, holds in self.scopes.items() if holds)

    @classmethod
    def of(
        cls,
        conditions: Mapping[str, bool | None],
        scopes: Mapping[str, bool | None],
        amounts: Mapping[str, Interval | None],
    ) -> Self:
        """None stands for what is mentioned and left open."""
        return cls(
            {key: holds for key, holds in conditions.items() if holds is not None},
            {key: holds for key, holds in scopes.items() if holds is not None},
            {key: amount for key, amount in amounts.items() if amount is not None},
            frozenset(key for key, each in (*scopes.items(), *amounts.items()) if each is None),
        )


@dataclass
class Weighing:
    """What a question's amounts say of the conditions that are bounds, such as "refund of at most CHF 200"."""

    # For each bound that an amount may be meant for: whether it holds, or None if that is not clear.
    holds: dict[str, bool | None] = field(default_factory=dict)
    # The positions of the words of the amounts that were held against a bound.
    weighed: set[int] = field(default_factory=set)
    # The amounts, as written, that meet a bound in one reading and miss it in another.
    ambiguous: list[str] = field(default_factory=list)


def codes_holding(question: ParsedQuestion, anchors: Sequence[Anchor]) -> list[str]:
    """A named code holds unless it is clearly over: the answer says "not while it applies", which is true anyway."""
    grammar = question.grammar
    codes = [anchor for anchor in anchors if anchor.type == ERROR_CODE and anchor.method == "identifier"]

    def is_over(code: Anchor) -> bool:
        own = question.clause_of(code.span.start)
        following = [c for c in question.clauses if c.start == own.stop and question.modal not in c]
        for clause in (own, *(c for c in following if not any(other.span.start in c for other in codes))):
            if question.has(clause, grammar.gone):
                return not question.has(clause, grammar.negations | grammar.wishes | grammar.doubts)
        is_denied = question.follows(code.span.start, grammar.negations, within=2)
        return is_denied or (question.modal not in own and question.says(own, grammar.no_longer))

    return [code.key for code in codes if not is_over(code)]


def weigh_amounts(question: ParsedQuestion, keys: Iterable[str], harmless: set[int], lexicon: Lexicon) -> Weighing:
    """`harmless` are the words that do not make an amount that of something else."""
    bounds = {key: bound for key in keys if (bound := next(filter(None, map(_bound, lexicon.names(key))), None))}
    # The words that say what a bound is on, for each of its names.
    measured = {key: [_beside_amounts(name) & {*telling_words(name)} for name in lexicon.names(key)] for key in bounds}
    found = Weighing()
    for key, bound in bounds.items():
        if not (given := [each for each in question.amounts.items() if each[1].is_like(bound)]):
            continue
        (span, amount), found.holds[key] = given[0], None
        rivals = [other for other in bounds if amount.is_like(bounds[other])]
        # With a second amount of the kind, or bounds on different things, it is not clear which goes with which.
        is_only_thing = all(any(own in measured[other] for own in measured[key]) for other in rivals)
        is_clear = len(given) == 1 and all(bound.is_like(bounds[other]) for other in rivals)
        if is_clear and any(_is_about(question, span, own, harmless, is_only_thing) for own in measured[key]):
            found.holds[key] = amount.meets(bound)
            found.weighed.update(span)
            written = question.text[amount.start : amount.end]
            if {True, False} <= amount.outcomes(bound) and written not in found.ambiguous:
                found.ambiguous.append(written)
    return found


def _bound(name: str) -> Quantity | None:
    found = quantities(name)
    is_bound = len(found) == 1 and found[0].is_bound and not names_approval(name)
    return found[0] if is_bound and not any_language().negations & _beside_amounts(name) else None


def _beside_amounts(name: str) -> set[str]:
    for amount in reversed(quantities(name)):
        name = f"{name[: amount.start]} {name[amount.end :]}"
    return set(words(name))


def _is_about(question: ParsedQuestion, span: range, own: set[str], harmless: set[int], is_only_thing: bool) -> bool:
    """Whether the amount is one of what these words of a bound's name measure."""
    clause, grammar, sums = question.clause_of(span.start), question.grammar, any_language().sums
    stating = StatingWords.load(question.language)
    # What follows a "without" is another matter.
    end = min(question.select(question.after(span), grammar.without), default=clause.stop)
    rest = question.skip((i for i in range(clause.start, end) if i not in span), stating.exactly)
    turning = grammar.negations | grammar.doubts | grammar.alternatives | grammar.limiters
    if question.has(rest, turning) or (question.modal not in clause and question.is_side_question(clause.start)):
        return False
    unsaid = {word for word in own if not closest(word, (question.words[i] for i in rest), question.language)}
    if not is_only_thing:
        return bool(own - sums) and not unsaid
    # A bound on "the amount" is on the one that is asked about.
    if own and (not unsaid or (own <= sums and question.modal in clause)):
        return True
    # "A bottle worth CHF 150" gives the value of the one thing that is asked about.
    is_money = question.amounts[span].is_like(_ANY_SUM)
    beside = [*question.before(span.start)[-2:], *question.after(span)[:1]]
    if is_money and len(unsaid - sums) <= 1 and question.has(beside, stating.worth):
        return not question.has(rest, stating.other_sums | stating.earlier)
    # A span of time may be anything's, so it needs the condition's own words if there are any.
    is_time = question.amounts[span].dimension == "time"
    others = {i for i in question.content(rest) if not closest(question.words[i], own | sums, question.language)}
    return others <= harmless and not (own and is_time) and len(unsaid - sums) <= 1
