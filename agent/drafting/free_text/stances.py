"""Whether what a claim allows or forbids, and on which conditions, is what was computed."""

from collections.abc import Iterator

from agent.drafting.free_text.alignment import Restated
from agent.drafting.free_text.clauses import Clause, Sentence, Stance
from agent.drafting.free_text.sources import Brief, Ruled, Source

_OF_VERDICT: dict[str | None, Stance] = {"yes": "permits", "no": "forbids"}
_OPPOSITE: dict[Stance, Stance] = {"permits": "forbids", "forbids": "permits"}


def against_verdict(restated: Restated, brief: Brief) -> Iterator[str]:
    sentence, verdict = restated.sentence, brief.draft.verdict
    is_qualified = any(sentence.keys.intersection(each.limits) for each in restated.cited)
    first = sentence.clauses[0].tokens if sentence.clauses else ()
    if len(first) == 1 and first[0] in sentence.lists.says_yes | sentence.lists.says_no:
        said = "yes" if first[0] in sentence.lists.says_yes else "no"
        # Only the graph says yes or no.
        if said != verdict and not (said == "yes" and verdict == "conditional" and is_qualified):
            yield sentence.text
    if brief.ruled is None:
        return
    for stance in set(_stances(restated, brief.ruled).values()):
        if stance != _OF_VERDICT.get(verdict) and not _is_told_as_a_rule(stance, restated, brief.ruled):
            yield sentence.text


def _stances(restated: Restated, ruled: Ruled) -> dict[int, Stance]:
    """By clause. To say that one does the action, or does not, is to allow or forbid it."""
    sentence, found = restated.sentence, dict[int, Stance]()
    limits = {key for source in restated.cited for key in source.limits}
    is_void = any(source.keys & {unit.key for unit in ruled.ruled_out} for source in restated.cited)
    for number, clause in enumerate(sentence.clauses):
        keys = {sentence.masked_by.keys[name] for name in clause.names}
        is_bare_no = clause.is_negative and not (keys & limits or is_void) and (not clause.content or bool(keys))
        if clause.stance in _OPPOSITE:
            found[number] = clause.stance
        elif is_bare_no:
            found[number] = "forbids"
        elif ruled.action in keys and not any(each.stance in _OPPOSITE for each in sentence.clauses):
            found[number] = "forbids" if clause.is_negative else "permits"
    return found


def _is_told_as_a_rule(stance: Stance, restated: Restated, ruled: Ruled) -> bool:
    """Whether a stance other than the verdict's is that of a cited rule, with its conditions or as the general rule."""
    sentence, lists = restated.sentence, restated.sentence.lists
    is_personal = bool(lists.you.intersection(sentence.tokens))
    for source in restated.cited:
        if source.effect == stance and source.limits:
            is_void = any(unit.key in source.keys for unit in ruled.ruled_out)
            is_named = set(source.needs) <= sentence.keys and (not source.one_of or sentence.keys & set(source.one_of))
            if is_named and _is_conditional(sentence) and not (is_void and is_personal and not sentence.opens("if_")):
                return True
        elif source.effect == stance:
            is_of_others = sentence.says(lists.the_rule) or sentence.keys & source.keys
            if sentence.says(lists.as_a_rule) or (is_of_others and not is_personal):
                return True
        # "You may not, unless ..." is the exception seen from the rule.
        if source.effect == _OPPOSITE[stance] and sentence.keys & set(source.limits):
            return any(clause.is_inverted for clause in sentence.clauses if clause.stance is None)
    return False


def _is_conditional(sentence: Sentence) -> bool:
    is_needed = any(clause.stance == "obliges" for clause in sentence.clauses)
    return is_needed or sentence.opens("if_", "unless", "with_", "without", "because")


def twisted_conditions(restated: Restated, brief: Brief) -> Iterator[str]:
    """A condition that is said to work the other way, to be one of several, or to be met when it is not known to be."""
    if (ruled := brief.ruled) is None:
        return
    sentence, stances = restated.sentence, _stances(restated, ruled)
    is_inverted = is_asserted = False
    for number, clause in enumerate(sentence.clauses):
        # "Without A and B" is without both.
        goes_on = clause.opener in ("joins", "or_", "break") and clause.stance is None and not clause.is_negative
        is_inverted = is_inverted if goes_on else _is_inverted(clause)
        is_asserted = is_asserted if goes_on else clause.opener == "because"
        before = [stance for at, stance in stances.items() if at <= number]
        stance = before[-1] if before else next(iter(stances.values()), None)
        for key in (sentence.masked_by.keys[name] for name in clause.names):
            limited = [source for source in restated.cited if key in source.limits]
            if stance and limited:
                effect = _OPPOSITE[stance] if is_inverted else stance
                is_true = any(each.effect == effect for each in limited) and _is_conditional(sentence)
            elif key in ruled.settled:
                is_true = ruled.settled[key] != is_inverted
            else:
                is_needed = _is_conditional(sentence) and not is_inverted
                is_true = not limited or (is_needed and (_is_of_a_permit(limited) or sentence.opens("if_")))
            is_alternative = clause.opener == "or_" and any(key in e.needs and len(e.needs) > 1 for e in limited)
            is_assumed = is_asserted and limited and ruled.settled.get(key) != (not is_inverted)
            if not is_true or is_assumed or (is_alternative and not is_inverted):
                yield brief.called(key)


def _is_inverted(clause: Clause) -> bool:
    """In a clause that forbids, the negation belongs to the forbidding."""
    return clause.opener in ("unless", "without") if clause.stance in _OPPOSITE else clause.is_inverted


def _is_of_a_permit(sources: list[Source]) -> bool:
    return all(source.effect == "permits" for source in sources)


def tells_rule(source: Source, claims: list[Restated], ruled: Ruled) -> bool:
    """Whether the claims that take the place of a rule's line say what it does, and name its conditions."""
    named = {key for each in claims for key in each.sentence.keys}
    if any(unit.key in source.keys for unit in ruled.ruled_out):
        return any(clause.is_inverted for each in claims for clause in each.sentence.clauses)
    if source.limits:
        return set(source.needs) <= named and (not source.one_of or bool(named.intersection(source.one_of)))
    return any(source.effect in _stances(each, ruled).values() for each in claims)
