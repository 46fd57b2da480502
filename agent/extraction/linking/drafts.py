"""Chooses each norm's parse by the roles that it names, and leaves out what cannot be a rule."""

from collections import Counter
from collections.abc import Iterator, Sequence

from agent.documents.quotes import fold_markup
from agent.domain.candidates import stable_key
from agent.domain.findings import Interpretation, RuleStatement, SectionReading
from agent.extraction.linking.collection import EntityMatch, LocatedFinding
from agent.extraction.linking.roles import Roles
from agent.extraction.linking.units import NormDraft
from agent.faults import Faults
from agent.language.cues import cues
from agent.language.grammar import grammar, telling_words
from agent.language.spans import TokenSpan
from agent.language.words import words

_ACTION_WORDS = 8


def drafts_of(reading: SectionReading, roles: Roles, faults: Faults) -> Iterator[NormDraft]:
    seen = Counter[tuple[str, str]]()
    for norm in reading.norms:
        if norm.force != "tabled":
            said = (fold_markup(norm.quote), norm.effect)
            seen[said] += 1
            place = LocatedFinding(reading, norm)
            with faults.at(reading.document, reading.heading, norm.quote):
                parse, matches = _addressed(norm, place, roles)
                if parse.action:
                    yield NormDraft(stable_key(reading.document, *said, str(seen[said])), place, norm, parse, matches)
    with faults.at(reading.document, reading.heading):
        yield from _matrix(reading, [norm for norm in reading.norms if norm.force == "tabled"], roles)


def addresses_reader(norm: RuleStatement) -> bool:
    """ "You may", or "it is forbidden to"."""
    said = [words(subject) for parse in norm.parses for subject in parse.subjects]
    return any(len(each) == 1 and each[0] in cues(norm.language).reader for each in said)


def _addressed(norm: RuleStatement, place: LocatedFinding, roles: Roles) -> tuple[Interpretation, list[EntityMatch]]:
    options = [parse for parse in norm.parses if parse.subjects]
    is_plain = norm.force == "stated"
    for parse in options:
        named = [roles.by_name(subject, place, norm.language) for subject in parse.subjects]
        if any(named):
            others = (_unnamed(s, norm, place, roles) for s, n in zip(parse.subjects, named, strict=True) if not n)
            return parse, _distinct([*named, *others])
    for parse in options if is_plain or _is_qualified(norm) else ():
        if matches := _distinct([_unnamed(subject, norm, place, roles) for subject in parse.subjects]):
            return parse, matches
    own = cues(norm.language)
    for parse in options:
        if all(set(words(subject)) <= own.reader | own.pronouns for subject in parse.subjects):
            return parse, []
    return norm.parses[-1], []


def _is_qualified(norm: RuleStatement) -> bool:
    return any(term.is_sure for term in (*norm.terms, *(term for parse in norm.parses for term in parse.terms)))


def _unnamed(subject: str, norm: RuleStatement, place: LocatedFinding, roles: Roles) -> EntityMatch | None:
    if not words(subject) or not (norm.is_divided or roles.may_be_people(subject, norm.language)):
        return None
    is_new = norm.is_divided or roles.is_people(subject)
    return roles.by_meaning(subject, place) or (roles.new(subject, place) if is_new else None)


def _distinct(matches: Sequence[EntityMatch | None]) -> list[EntityMatch]:
    return list({each.key or str(each.new): each for each in reversed(matches) if each}.values())[::-1]


def _matrix(reading: SectionReading, cells: Sequence[RuleStatement], roles: Roles) -> Iterator[NormDraft]:
    """One draft for all the roles to which a row says the same."""
    if not cells:
        return
    place, language = LocatedFinding(reading, cells[0]), cells[0].language
    ways = [
        list(dict.fromkeys(s for c in cells for s in c.parses[min(way, len(c.parses) - 1)].subjects)) for way in (0, 1)
    ]
    named = [sum(roles.by_name(each, place, language) is not None for each in way) / len(way) for way in ways]
    if not any(named):
        named = [sum(map(roles.is_people, way)) / len(way) for way in ways]
        if max(named) <= 0.5:
            return
    way = named.index(max(named))
    drafts: dict[str, NormDraft] = {}
    for cell in cells:
        parse, place = cell.parses[min(way, len(cell.parses) - 1)], LocatedFinding(reading, cell)
        matches = [
            roles.by_name(s, place, language) or roles.by_meaning(s, place) or roles.new(s, place)
            for s in filter(words, parse.subjects)
        ]
        if not (matches and words(parse.action)):
            continue
        key = stable_key(
            reading.document, fold_markup(cell.quote), cell.effect, parse.action, *(t.text for t in cell.terms)
        )
        draft = drafts.setdefault(key, NormDraft(key, place, cell, parse, []))
        subjects = tuple(dict.fromkeys((*draft.parse.subjects, *parse.subjects)))
        draft.parse, draft.roles = parse.model_copy(update={"subjects": subjects}), _distinct([*draft.roles, *matches])
    yield from drafts.values()


def action_name(draft: NormDraft) -> str:
    """For a new action: the main clause without its conditions. Empty if that is too long for a name."""
    name = draft.parse.action
    for term in draft.parse.terms:
        name = name.replace(term.text, "") if term.is_sure else name
    clause, general = next(iter(TokenSpan.of(name).split(",")), TokenSpan.of("")), grammar(draft.norm.language)
    first = next((at for at, word in enumerate(clause.words) if word not in general.function_words), len(clause))
    name = " ".join(clause[first:].text.split())
    return name if 0 < len(telling_words(name)) <= _ACTION_WORDS else ""
