"""Drafts of rules: each statement with the interpretation that its roles choose."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from statistics import fmean

from agent.documents.quotes import fold_markup
from agent.domain.candidates import stable_key
from agent.domain.findings import ConditionText, Interpretation, RuleStatement, SectionReading
from agent.extraction.linking.proposer import LocatedFinding
from agent.extraction.linking.roles import Roles, may_be_people
from agent.extraction.linking.vocabulary import EntityMatch
from agent.faults import Faults
from agent.language.cues import cues
from agent.language.grammar import grammar, telling_words
from agent.language.spans import TokenSpan
from agent.language.words import words

_ACTION_WORDS = 8


@dataclass(eq=False)
class RuleDraft(LocatedFinding):
    """A statement on its way to a rule or exception. Nothing is proposed for it until it has its place."""

    finding: RuleStatement
    # Of the candidate.
    key: str
    wording: Interpretation
    roles: list[EntityMatch] = field(default_factory=list)
    actions: list[EntityMatch] = field(default_factory=list)
    conditions: list[EntityMatch] = field(default_factory=list)
    types: list[str] = field(default_factory=list)

    @property
    def permits(self) -> bool:
        return self.finding.effect == "permit"

    @property
    def role_keys(self) -> set[str]:
        return {each.key for each in self.roles if each.key}

    @property
    def terms(self) -> tuple[ConditionText, ...]:
        return (*self.finding.terms, *self.wording.terms)

    @property
    def is_qualified(self) -> bool:
        """By its wording, it holds only in some cases."""
        return any(term.is_sure for term in self.terms)

    @property
    def names_its_action(self) -> bool:
        return not any(each.doubt for each in self.actions)

    @property
    def addresses_reader(self) -> bool:
        """As "you may" does."""
        said = [words(subject) for each in self.finding.parses for subject in each.subjects]
        return any(len(each) == 1 and each[0] in cues(self.finding.language).reader for each in said)

    def action_name(self) -> str:
        """For a new action: the main clause without its conditions. Empty if that is too long for a name."""
        name, function_words = self.wording.action, grammar(self.finding.language).function_words
        for term in self.wording.terms:
            name = name.replace(term.text, "") if term.is_sure else name
        clause = next(iter(TokenSpan.of(name).split(",")), TokenSpan.of(""))
        first = next((at for at, word in enumerate(clause.words) if word not in function_words), len(clause))
        name = " ".join(clause[first:].text.split())
        return name if 0 < len(telling_words(name)) <= _ACTION_WORDS else ""


def drafts_of(reading: SectionReading, roles: Roles, faults: Faults) -> Iterator[RuleDraft]:
    seen = Counter[tuple[str, str]]()
    for statement in (each for each in reading.norms if each.force != "tabled"):
        said = (fold_markup(statement.quote), statement.effect)
        seen[said] += 1
        key = stable_key(reading.document, *said, str(seen[said]))
        with faults.at(reading.document, reading.heading, statement.quote):
            wording, matches = _addressed(statement, LocatedFinding(reading, statement), roles)
            if wording.action:
                yield RuleDraft(reading, statement, key, wording, matches)
    if cells := [each for each in reading.norms if each.force == "tabled"]:
        with faults.at(reading.document, reading.heading):
            yield from _matrix(reading, cells, roles)


def _addressed(said: RuleStatement, place: LocatedFinding, roles: Roles) -> tuple[Interpretation, list[EntityMatch]]:
    """The first interpretation whose subjects name roles, else are like roles, else are pronouns."""

    def by_meaning(subject: str) -> EntityMatch | None:
        if not words(subject) or not (said.is_divided or may_be_people(subject, said.language)):
            return None
        return roles.by_meaning(subject, place, may_be_new=said.is_divided or roles.is_people(subject))

    options, own = [each for each in said.parses if each.subjects], cues(said.language)
    for option in options:
        named = [roles.by_name(subject, place, said.language) for subject in option.subjects]
        if any(named):
            others = (by_meaning(subject) for subject, role in zip(option.subjects, named, strict=True) if not role)
            return option, _distinct([*named, *others])
    is_qualified = any(term.is_sure for each in said.parses for term in (*said.terms, *each.terms))
    for option in options if said.force == "stated" or is_qualified else ():
        if matches := _distinct(map(by_meaning, option.subjects)):
            return option, matches
    pronominal = (each for each in options if set(words(" ".join(each.subjects))) <= own.reader | own.pronouns)
    return next(pronominal, said.parses[-1]), []


def _distinct(matches: Iterable[EntityMatch | None]) -> list[EntityMatch]:
    """Of those that mean the same, the first one, in the place of the last."""
    return list({each.key or str(each.new): each for each in reversed(list(matches)) if each}.values())[::-1]


def _matrix(reading: SectionReading, cells: Sequence[RuleStatement], roles: Roles) -> Iterable[RuleDraft]:
    """One draft for all the roles to which a row says the same. The roles are its columns, or else its rows."""
    place, language = LocatedFinding(reading, cells[0]), cells[0].language
    # A cell has one interpretation, or one for each of these two ways.
    ways = {way: {subject for cell in cells for subject in cell.parses[way].subjects} for way in (0, -1)}
    shares = {way: fmean(bool(roles.by_name(each, place, language)) for each in ways[way]) for way in ways}
    if not any(shares.values()):
        shares = {way: fmean(map(roles.is_people, ways[way])) for way in ways}
        if max(shares.values()) <= 0.5:
            return []
    way, drafts = max(shares, key=shares.__getitem__), dict[str, RuleDraft]()
    for cell in cells:
        wording = cell.parses[way]
        subjects = list(filter(words, wording.subjects))
        matches = [roles.by_name(s, place, language) or roles.by_meaning(s, place, may_be_new=True) for s in subjects]
        if matches and words(wording.action):
            said = (fold_markup(cell.quote), cell.effect, wording.action, *(term.text for term in cell.terms))
            key = stable_key(reading.document, *said)
            draft = drafts.setdefault(key, RuleDraft(reading, cell, key, wording))
            addressed = tuple(dict.fromkeys((*draft.wording.subjects, *wording.subjects)))
            draft.wording = wording.model_copy(update={"subjects": addressed})
            draft.roles = _distinct([*draft.roles, *matches])
    return drafts.values()
