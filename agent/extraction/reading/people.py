"""Whether some words plainly name people, and the roles that they name."""

from agent.domain.findings import Thing
from agent.language.cues import cues
from agent.language.grammar import grammar
from agent.language.spans import TokenSpan
from agent.language.wording import wording
from agent.language.words import LANGUAGES
from graph_schema import service_desk as desk

_NAME_WORDS = 5


class Unsure(Exception):
    """The words cannot be taken apart with certainty, so they give no rule."""


def all_staff(language: str) -> Thing:
    return Thing(type=desk.ROLE, name=cues(language).all_staff)


def roles_in(subject: TokenSpan, language: str) -> tuple[Thing, ...]:
    """Raises Unsure unless it holds nothing but names of people."""
    own, general = wording(language), grammar(language)
    if own.reader.fullmatch(subject.folded) or subject.folded in general.anyone:
        return (all_staff(language),)
    names = [_bare(part, language) for part in subject.split({",", *general.both, *general.alternatives})]
    # An abbreviation is taken for people among others who are.
    spelled = [name for name in names if not is_abbreviation(name)] or names
    if not names or not all(names_people(name, language) for name in spelled):
        raise Unsure
    if "," in subject.words and general.both.union(general.alternatives).isdisjoint(subject.words):
        raise Unsure
    return tuple({role.name: role for role in (as_role(name, language) for name in names)}.values())


def as_role(name: TokenSpan, language: str) -> Thing:
    own = cues(language)
    if set(name.words) <= grammar(language).staff | own.everyone | own.in_general:
        return all_staff(language)
    return Thing(type=desk.ROLE, name=name.text)


def names_people(name: TokenSpan, language: str) -> bool:
    own, general = wording(language), grammar(language)
    if not 0 < len(name) <= _NAME_WORDS or name.has(own.vague) or not all(word[0].isalnum() for word in name.words):
        return False
    of = next((at for at, word in enumerate(name.words) if word in general.queries.of), len(name))
    small = general.function_words - general.queries.of - general.definite
    if of == 0 or not small.isdisjoint(
        word for at, word in enumerate(name.words) if not is_abbreviation(name[at:][:1])
    ):
        return False
    head = name.words[0 if general.queries.adjective_follows else of - 1]
    return own.people.fullmatch(head.rpartition("-")[2]) is not None


def is_label_of_people(text: str) -> bool:
    """For a cell or a column's heading, which does not say what language it is in."""
    return any(names_people(_bare(TokenSpan.of(text), each), each) for each in LANGUAGES)


def is_abbreviation(name: TokenSpan) -> bool:
    return len(name) == 1 and len(name.text) > 1 and name.text.isalpha() and name.text.isupper()


def _bare(name: TokenSpan, language: str) -> TokenSpan:
    while name.opens_with(wording(language).determiners):
        name = name[1:]
    return name
