"""Whether what a claim allows or forbids, and on which conditions, is what was computed.

A sentence about a rule may consist only of clauses whose effect on the verdict can be told.
"""

from collections.abc import Iterator

from agent.drafting.free_text.alignment import Restated
from agent.drafting.free_text.clauses import Sentence, Stance
from agent.drafting.free_text.sources import Brief, Ruled, TaggedSource
from agent.language.grammar import grammar
from graph_schema.facts import Relation

_OF_VERDICT: dict[str | None, Stance] = {"yes": "permits", "no": "forbids"}
_OPPOSITE: dict[Stance, Stance] = {"permits": "forbids", "forbids": "permits"}


def against_verdict(restated: Restated, brief: Brief) -> Iterator[str]:
    sentence, verdict = restated.sentence, brief.draft.verdict
    if said := _interjection(sentence):
        is_qualified = any(sentence.keys.intersection(each.limits) for each in restated.cited)
        # Only the graph says yes or no.
        if said != verdict and not (said == "yes" and verdict == "conditional" and is_qualified):
            yield sentence.text
    if brief.ruled is None:
        return
    stances = set(_stances(sentence, brief.ruled).values()) - {_OF_VERDICT.get(verdict)}
    is_told = all(any(_is_its_rule(each, source, sentence, brief) for source in restated.cited) for each in stances)
    if not is_told or _has_loose_clause(restated, brief.ruled):
        yield sentence.text


def _interjection(sentence: Sentence) -> str | None:
    word, *rest = sentence.clauses[0].tokens if sentence.clauses else ("",)
    is_yes, is_no = word in sentence.lists.says_yes, word in sentence.lists.says_no
    return None if rest else "yes" if is_yes else "no" if is_no else None


def _stances(sentence: Sentence, ruled: Ruled) -> dict[int, Stance]:
    """By clause. To say that one does the action, or does not, is to allow or forbid it."""
    clauses = dict(enumerate(sentence.clauses))
    said = {number: each.stance for number, each in clauses.items() if each.stance and each.stance in _OPPOSITE}
    doing = (number for number, each in clauses.items() if ruled.action in each.keys)
    return said or {number: "forbids" if clauses[number].is_negative else "permits" for number in doing}


def _has_loose_clause(restated: Restated, ruled: Ruled) -> bool:
    """Such as "unless you want to", "but not for you" or "both apply", which could undo the rest."""
    sentence, cited = restated.sentence, restated.cited
    limits = {*ruled.settled, *(key for source in cited for key in source.limits)}
    is_limit = [bool(limits.intersection(clause.keys)) for clause in sentence.clauses]
    stances = _stances(sentence, ruled)
    for number, clause in enumerate(sentence.clauses):
        if is_limit[number] or (number == 0 and _interjection(sentence)):
            continue
        if clause.opener in ("if_", "unless", "without"):
            return True
        if number in stances or (clause.is_negative and any(source.is_void for source in cited)):
            continue
        leads_to_limit = any(is_limit[number + 1 :][:1]) and clause.opener != "or_"
        is_bare = set(clause.tokens) <= grammar(clause.language).function_words and len(clause.tokens) <= 2
        is_connective = (is_bare or len(clause.tokens) == 1) and number + 1 < len(sentence.clauses)
        is_on_subject = bool(stances) and number > min(stances) and clause.keys & set(ruled.roles)
        if clause.is_negative or is_on_subject or not (clause.content or leads_to_limit or is_connective):
            return True
    return False


def _is_its_rule(stance: Stance, source: TaggedSource, sentence: Sentence, brief: Brief) -> bool:
    """Whether a stance other than the verdict's is told as this rule's: with its conditions, or as the general rule."""
    assert brief.ruled is not None
    lists = sentence.lists
    is_personal = lists.you.intersection(sentence.tokens) or sentence.keys & set(brief.ruled.roles) - source.keys
    if source.effect != stance:
        # "You may not, unless ..." is the exception seen from the rule.
        is_excepted = any(each.is_inverted and each.keys & set(source.limits) for each in sentence.clauses)
        return is_excepted and brief.draft.verdict == "conditional"
    if not source.limits:
        is_of_others = sentence.says(lists.the_rule) or sentence.keys & source.keys
        return sentence.says(lists.as_a_rule) or bool(is_of_others and not is_personal)
    is_named = set(source.needs) <= sentence.keys and (not source.one_of or sentence.keys & set(source.one_of))
    # Where the verdict is settled, only a fault or another case could make it otherwise for the asker.
    may_yet_hold = isinstance(source.facts[0], Relation) or (source.is_void and sentence.uses("if_"))
    is_open = brief.draft.verdict == "conditional" or may_yet_hold
    is_general = not is_personal or sentence.says(lists.as_a_rule)
    return bool(is_named) and _is_conditional(sentence) and bool(is_open or is_general)


def _is_conditional(sentence: Sentence) -> bool:
    is_needed = any(clause.stance == "obliges" for clause in sentence.clauses)
    return is_needed or bool(sentence.uses("if_", "unless", "with_", "without", "because"))


def twisted_conditions(restated: Restated, brief: Brief) -> Iterator[str]:
    """A condition that is said to work the other way, to be one of several, or to be met when it is not known to be."""
    if (ruled := brief.ruled) is None:
        return
    sentence = restated.sentence
    stances = _stances(sentence, ruled)
    is_inverted = is_asserted = False
    for number, clause in enumerate(sentence.clauses):
        # "Without A and B" is without both.
        if clause.opener not in ("joins", "or_", "break") or clause.stance or clause.is_negative:
            # In a clause that forbids, the negation belongs to the forbidding.
            is_turned = clause.opener in ("unless", "without")
            is_inverted = is_turned if clause.stance in _OPPOSITE or (is_turned and not stances) else clause.is_inverted
            is_asserted = clause.opener == "because"
        before = [stance for at, stance in stances.items() if at <= number]
        stance = before[-1] if before else next(iter(stances.values()), None)
        for key in clause.named.values():
            limited = [source for source in restated.cited if key in source.limits]
            is_as_settled = ruled.settled.get(key) == (not is_inverted)
            if stance and limited:
                effect = _OPPOSITE[stance] if is_inverted else stance
                is_true = any(each.effect == effect for each in limited) and _is_conditional(sentence)
                is_true = is_true and (is_as_settled or not is_asserted)
            elif key in ruled.settled:
                is_true = is_as_settled
            else:
                is_needed = bool(sentence.uses("if_")) or all(each.effect == "permits" for each in limited)
                is_true = not limited or (is_needed and _is_conditional(sentence) and not (is_inverted or is_asserted))
            is_alternative = clause.opener == "or_" and any(key in e.needs and len(e.needs) > 1 for e in limited)
            if not is_true or (is_alternative and not is_inverted):
                yield brief.called(key)


def tells_rule(source: TaggedSource, claims: list[Restated], ruled: Ruled) -> bool:
    """Whether the claims that take the place of a rule's line say what it does, and name its conditions."""
    if source.is_void:
        return any(clause.is_negative for each in claims for clause in each.sentence.clauses)
    if source.limits:
        one_of = [key for key in source.one_of if ruled.settled.get(key)] or source.one_of
        return {*source.needs, *one_of} <= {key for each in claims for key in each.sentence.keys}

    def is_narrowed(claim: Restated) -> bool:
        alike = (other for other in claim.cited if other.effect == source.effect)
        return any(claim.sentence.keys.intersection(other.limits) for other in alike)

    return any(source.effect in _stances(each.sentence, ruled).values() and not is_narrowed(each) for each in claims)
