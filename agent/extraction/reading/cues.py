"""The words with which each language permits, forbids, sets conditions and makes exceptions."""

import re
from functools import cache
from importlib import resources
from typing import Annotated

import yaml
from pydantic import BaseModel, BeforeValidator, ConfigDict

from agent.language.grammar import Words
from agent.language.words import LANGUAGES


def whole_words(alternatives: list[str]) -> re.Pattern[str]:
    return re.compile(rf"(?<!\S)(?:{'|'.join(alternatives) or '(?!)'})(?!\S)")


Cue = Annotated[re.Pattern[str], BeforeValidator(whole_words)]


class Cues(BaseModel):
    """Patterns are matched against folded words and punctuation, joined by single spaces."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    permits: Cue
    forbids: Cue
    enables: Cue  # "can", which more often tells of a possibility
    obliges: Cue  # forbids if it is negated
    reserves: Cue  # permits to some and forbids to all others
    negation: Cue
    finite: Cue  # the verb beside which the subject stands
    infinitive: Cue  # one whose mark also means "of"
    passive: Cue
    stative: Cue  # verbs that are nobody's deed
    agent: Cue  # stands before who acts, where that is not the subject
    addressee: Cue  # stands before those to whom something is allowed
    can_permits: bool  # the language has no other verb for "may"
    alone: Cue  # "themselves"
    only: Cue
    # These open a clause.
    condition: Cue
    unless: Cue
    concession: Cue
    aside: Cue
    relative: Cue
    contrast: Cue  # may open a second statement
    # These open a phrase.
    terms: Cue  # one that sets a condition
    phrase: Cue  # one that may set a condition
    without: Cue
    exceptional: Cue
    # These open a sentence that changes the one before.
    carve_out: Cue
    proviso: Cue
    lists_conditions: Cue
    any_of: Cue
    labels: Words  # say nothing, before a colon
    all_staff: str  # the name of a new role for them
    groups: Words  # say that people are meant, and not which
    everyone: Words
    others: Words
    reader: Words  # pronouns for whoever reads the page
    pronouns: Words
    insurance: Cue
    agent_endings: tuple[str, ...]
    derivations: frozenset[str]  # endings by which words of one root differ
    # The cells of a permission matrix.
    granted: Cue
    denied: Cue
    # Between roles.
    is_a: Cue
    includes: Cue
    copula: Cue
    all_roles: Cue
    # Further column headings for classes of the pack `service-desk`.
    headings: dict[str, frozenset[str]]


@cache
def cues(language: str) -> Cues:
    source = resources.files("agent.extraction.reading") / "wording" / f"{language}.yaml"
    return Cues.model_validate(yaml.safe_load(source.read_text(encoding="utf-8")))


@cache
def in_any_language(word_class: str) -> frozenset[str]:
    """For names and table cells, which do not say what language they are in."""
    return frozenset(word for language in LANGUAGES for word in getattr(cues(language), word_class))
