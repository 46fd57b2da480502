"""The words of each language that decide what a sentence says, beyond its nouns and verbs."""

import re
from functools import cache
from importlib import resources
from typing import Annotated

import yaml
from pydantic import BaseModel, BeforeValidator, ConfigDict

from agent.language.grammar import Words


def _whole_words(alternatives: str) -> str:
    """A line that goes on in YAML leaves a space before its bar."""
    return rf"(?<!\S)(?:{alternatives.replace(' |', '|')})(?!\S)"


Phrases = Annotated[re.Pattern[str], BeforeValidator(_whole_words)]


class Wordlists(BaseModel):
    """Phrases are matched against folded words joined by single spaces, in which a name is `@` and a number."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    says_yes: Words
    says_no: Words
    negations: Words
    permits: Phrases
    enables: Phrases  # "can": a permission, or only a way to do something
    forbids: Phrases
    obliges: Phrases
    must_not: Phrases  # a negated duty that forbids, where others waive
    # These open a clause.
    if_: Phrases
    unless: Phrases
    with_: Phrases
    because: Phrases
    without: Phrases
    or_: Phrases
    joins: Phrases
    only: Phrases
    you: Words
    as_a_rule: Phrases
    the_rule: Phrases
    # A claim may say these only where its source does.
    sweeping: Phrases
    # Each must stand in a claim if, and only if, it stands in its source. The same names in every language.
    contrasts: dict[str, Phrases]
    # From two to twelve, and from Monday and January on.
    numbers: list[Words]
    calendar: Annotated[list[str], BeforeValidator(str.split)]
    # Of any answer: they need no source.
    plain: Words
    addresses_a_model: Phrases


@cache
def wordlists(language: str) -> Wordlists:
    source = resources.files("agent.drafting.free_text") / "lists" / f"{language}.yaml"
    return Wordlists.model_validate(yaml.safe_load(source.read_text(encoding="utf-8")))
