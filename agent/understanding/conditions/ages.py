"""How old the asker says that they are, and what that says of a condition on age."""

from dataclasses import replace

from agent.language.grammar import any_language
from agent.language.notions import ConditionWords, name_units
from agent.language.numbers import numbers
from agent.language.quantities import Quantity, quantities
from agent.language.words import words
from agent.understanding.parsing import ParsedQuestion

_OF_AGE = {"adult": "at least 18 years", "minor": "under 18 years"}
_PLAUSIBLE = range(12, 100)


def own_age(question: ParsedQuestion) -> tuple[range, Quantity] | None:
    """Of "I am only 17" and "I'm over 18 years old": its words, and the years."""
    known = ConditionWords.load(question.language)
    for lead in question.matches(known.age):
        rest = question.after(lead)
        if question.modal is not None and question.modal in rest:
            rest = range(rest.start, question.modal)
        found = numbers(question.written(rest), question.language) if rest else []
        if len(found) != 1 or not any(each in _PLAUSIBLE for each in found[0].values[:1]):
            continue
        start, said = question.spans[rest.start][0], question.written(rest)
        before, unit = (" ".join(words(each)) for each in (said[: found[0].start], said[found[0].end :]))
        amounts = quantities(f"{said[: found[0].end]} years", question.language)
        if known.not_yet.fullmatch(before):
            amounts = quantities(f"under {found[0].values[0]:g} years", "en")
        is_all = (known.years_old.fullmatch(unit) or not unit) and "%" not in question.gap_before(rest.stop)
        is_stated = not (question.is_side_question(lead.start) and question.modal is not None)
        if is_all and is_stated and amounts and amounts[0].start == 0 and _is_own_now(question, lead.start):
            return range(lead.start, rest.stop), replace(amounts[0], start=start, end=start + len(said))
    return None


def age_bound(name: str) -> Quantity | None:
    """If the condition is nothing but a bound on age."""
    units, small = name_units(name), ConditionWords.load().age_words | any_language().function_words
    notions = {notion for each in units for notion in each.notions}
    if of_age := notions & _OF_AGE.keys():
        is_all = all(each.notions & of_age or each.word in small for each in units)
        is_plain = is_all and any_language().negations.isdisjoint(words(name))
        return quantities(_OF_AGE[of_age.pop()], "en")[0] if is_plain else None
    if len(found := numbers(name, None)) != 1:
        return None
    text = name if quantities(name) else f"{name[: found[0].end]} years{name[found[0].end :]}"
    for bound in quantities(text)[:1]:
        is_in_years = (bound.dimension, bound.unit) == ("time", quantities("1 year", "en")[0].unit)
        beside = set(words(f"{text[: bound.start]} {text[bound.end :]}"))
        if bound.is_bound and is_in_years and beside <= small - any_language().negations:
            return bound if found[0].values[0] in _PLAUSIBLE else None
    return None


def _is_own_now(question: ParsedQuestion, position: int) -> bool:
    """Neither supposed, nor of another day ("in May I am 18"), nor another's ("my son, aged 25")."""
    known, grammar, own = ConditionWords.load(question.language), question.grammar, question.before(position)
    before = range(question.sentence_of(position).start, position)
    lead = [i for i in before if i not in question.request or i in own]
    if question.follows(position, grammar.negations) or question.says(lead, known.hearsay):
        return False
    nearest = own or (question.clause_of(before[-1]) if before else own)
    times, content = question.positions(known.planned, known.long_ago), set(question.content(nearest))
    if not times.isdisjoint(nearest) and content <= times and not question.has(nearest, grammar.first_person):
        return False
    is_impersonal = question.has([position], known.age_words) and not question.has(nearest, grammar.first_person)
    return not (is_impersonal and content - question.fillers)
