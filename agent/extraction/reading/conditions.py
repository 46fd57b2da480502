"""Takes the conditions out of what follows a modal verb. Each function raises Unsure where it might lose one."""

from itertools import pairwise
from typing import NamedTuple

from agent.domain.findings import StatedCondition, Thing
from agent.extraction.reading.amounts import StatedAmount, amounts_in
from agent.extraction.reading.people import Unsure, is_abbreviation, names_people
from agent.language.cues import cues
from agent.language.grammar import grammar
from agent.language.spans import TokenSpan
from agent.language.wording import wording
from graph_schema import service_desk as desk

_CONDITION_WORDS = 20
_APPROVER_WORDS = 4


class Qualified(NamedTuple):
    """What is left for the action, and what was taken out."""

    rest: TokenSpan
    conditions: list[StatedCondition]
    unless: list[StatedCondition]


def take_conditions(predicate: TokenSpan, language: str) -> Qualified:
    own, general = wording(language), grammar(language)
    openers: dict[int, tuple[range, object]] = {}
    for cue in (own.unless, own.if_, *(() if general.verb_comes_last else (own.restricting, own.approval))):
        for found in predicate.find_all(cue):
            if not any(
                other.start <= found.start < other.stop + (cue is own.approval) for other, _ in openers.values()
            ):
                openers[found.start] = found, cue
    taken = Qualified(_trimmed(predicate[: min(openers, default=len(predicate))]), [], [])
    for start, end in pairwise([*sorted(openers), len(predicate)]):
        found, cue = openers[start]
        is_joined = predicate.words[start] in general.both or predicate.words[start - 1] in general.both
        if taken.unless or (taken.conditions and not is_joined):
            raise Unsure
        said = _trimmed(predicate[start if cue is own.approval else found.stop : end])
        said = said[:-1] if end < len(predicate) and general.both.intersection(said.words[-1:]) else said
        if cue is own.if_ and said.opens_with(own.activity) and not general.verb_comes_last:
            said = predicate[found.stop - 1 : found.stop] + said
        (taken.unless if cue is own.unless else taken.conditions).extend(conditions_of(said, language))
    if general.verb_comes_last and (phrase := _inner_phrase(taken.rest, language)):
        inner = conditions_of(phrase.without(own.restricting), language)
        return Qualified(taken.rest - phrase, [*inner, *taken.conditions], taken.unless)
    return taken


def conditions_of(clause: TokenSpan, language: str) -> list[StatedCondition]:
    """One, or one for each of two whole clauses that "and" joins."""
    own, general = wording(language), grammar(language)
    has_other_parts = {",", ";", ":"}.intersection(clause.words) or clause.find(own.if_, own.unless, own.excepting)
    if len(clause) < 2 or len(clause) > _CONDITION_WORDS or has_other_parts or clause.find(own.wishes, own.refers_back):
        raise Unsure
    if clause.words[-1] in general.both | general.alternatives | general.that or clause.words[0] in general.that:
        raise Unsure
    parts = clause.split(general.both)
    # In "if A and must B" a second statement begins, and in "if A and you may B" too.
    if any(part.find(*own.modals.values()) for part in (*parts[1:], *clause.split(general.alternatives)[1:])):
        raise Unsure
    is_divisible = general.alternatives.isdisjoint(clause.words) and all(
        part.has(own.finite) and part.words[0] in general.articles for part in parts
    )
    return [_condition(part, language) for part in (parts if is_divisible else [clause])]


def take_bound(predicate: TokenSpan, language: str) -> tuple[TokenSpan, StatedAmount | None]:
    """Of "refund tickets up to CHF 120", "carry over at most 5 days of leave", or before a German verb."""
    own, general = wording(language), grammar(language)
    for amount in amounts_in(predicate.sentence, language):
        within = [at for at, token in enumerate(predicate.tokens) if amount.start <= token.start < amount.end]
        if not within or not amount.is_bound or amount.rate:
            continue
        first, stop, words = within[0], within[-1] + 1, predicate.words
        # "A maximum of".
        first -= first > 1 and words[first - 1] in general.articles - general.definite
        follows_verb = not general.verb_comes_last and first == 1 + predicate[1:first].has(own.particles)
        if predicate[first:].opens_with(own.unclear_bounds) and (follows_verb or amount.unit in desk.TIME_UNITS):
            continue
        if follows_verb and stop + 1 < len(words) and words[stop] in general.queries.of:
            return predicate[:first] + predicate[stop + 1 :], amount
        while first > 1 and (words[first - 1] in cues(language).before_amount):
            first -= 1
        if stop == len(words) - general.verb_comes_last or (first == 0 and general.verb_comes_last):
            return predicate[:first] + predicate[stop:], amount
        if stop == len(words) - 2 and general.verb_comes_last and predicate[-1:].has(own.passive):
            return predicate[:first] + predicate[stop:], amount
    return predicate, None


def bounded(name: str, amount: StatedAmount, quantity: str) -> StatedCondition:
    measured = Thing(type=desk.QUANTITY, name=quantity, properties={"unit": amount.unit})
    return StatedCondition(thing=Thing(type=desk.CONDITION, name=name, properties=amount.figures), measures=measured)


def approvers_in(names: TokenSpan, language: str) -> tuple[Thing, ...]:
    """All of them must agree. Empty unless each is plainly a role, or has a team's proper name."""
    general, found = grammar(language), []
    for name in names.split({",", *general.both}):
        while name and name.words[0] in general.articles | general.queries.of and not is_abbreviation(name[:1]):
            name = name[1:]
        is_plain = 0 < len(name) <= _APPROVER_WORDS and general.alternatives.isdisjoint(name.words)
        is_plain = is_plain and (general.prepositions - general.queries.of).isdisjoint(name.words)
        if not (is_plain and (names_people(name, language) or name.is_capitalised(0))):
            return ()
        found.append(Thing(type=desk.ROLE if names_people(name, language) else desk.TEAM, name=name.text))
    return tuple(found)


def _condition(said: TokenSpan, language: str) -> StatedCondition:
    own, general = wording(language), grammar(language)
    if not (said.opens_with(own.approval) and (word := said.find(own.approval_word))):
        return StatedCondition(thing=Thing(type=desk.CONDITION, name=said.text))
    after, name = said[word.stop :], said[2 if said.words[1] in general.definite else 1 :]
    if after and not (after.words[0] in general.queries.of or after.opens_with(cues(language).from_)):
        raise Unsure
    giver = after[1:] if after else said[1 : word.start - (said.words[word.start - 1] == "s")]
    approvers = approvers_in(giver, language)
    if len(giver.split(general.both)) > 1 and not approvers:
        raise Unsure
    return StatedCondition(thing=Thing(type=desk.CONDITION, name=name.text), approvers=approvers)


def _inner_phrase(predicate: TokenSpan, language: str) -> TokenSpan | None:
    """A German one stands among the objects, and ends with the last noun that is tied to it."""
    own, general = wording(language), grammar(language)
    if not (opening := predicate.find(own.restricting, own.approval)):
        return None
    ties = general.queries.of | general.both | general.alternatives
    ties |= frozenset() if predicate.has(own.approval) else general.prepositions
    for at in range(opening.stop, len(predicate) - 1):
        is_named_next = is_abbreviation(predicate[at + 1 : at + 2])
        if predicate.is_capitalised(at) and predicate.words[at + 1] not in ties and not is_named_next:
            return predicate[opening.start : at + 1]
    raise Unsure


def _trimmed(span: TokenSpan) -> TokenSpan:
    return span[:-1] if span.words[-1:] == (",",) else span
