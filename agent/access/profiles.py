"""Adds what a directory's fields say to a person's scopes and quantities. people.csv goes first."""

import logging
from collections.abc import Iterator, Mapping

from agent.domain.people import Person, ProfileField
from agent.domain.profile_values import ProfileColumn
from agent.grouping import grouped
from agent.language.words import clean, fold

_log = logging.getLogger(__name__)


def with_fields(person: Person, found: Mapping[ProfileField, str], dimensions: Mapping[str, str]) -> Person:
    """`dimensions` are those of the valid scopes."""
    # A key that is no scope may be a slip in any dimension, and there the directory's must not take its place.
    is_clear = all(key in dimensions for key in person.scopes)
    taken = set(map(dimensions.get, person.scopes))
    matching = (field.gives for field, value in found.items() if is_clear and fold(clean(value)) in field.values)
    scopes = [key for key in matching if key in dimensions and dimensions[key] not in taken]
    values = {column: own[0] for column, own in grouped(_values(found)).items() if len(set(own)) == 1}
    profile = tuple(sorted((values | dict(person.profile)).items()))
    return person.model_copy(update={"scopes": tuple(dict.fromkeys((*person.scopes, *scopes))), "profile": profile})


def _values(found: Mapping[ProfileField, str]) -> Iterator[tuple[str, str]]:
    for field, value in found.items():
        try:
            if field.unit and clean(value):
                yield field.gives, ProfileColumn(field.unit).read(clean(value))
        except ValueError as error:
            _log.warning("Someone's `%s` in the directory %s. It counts as unknown.", field.gives, error)
