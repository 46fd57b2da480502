"""The second pass: which terms of documents with the same readers mean the same, as each other or as a known entry."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import Field

from agent.domain.findings import Thing
from agent.extraction.model import terms
from agent.extraction.model.glossary import Entry, Glossary
from agent.extraction.model.meanings import Meanings
from agent.grouping import grouped, runs
from agent.models.chat.client import ChatRequest, Shape
from graph_schema import service_desk as desk
from graph_schema.ontology import Ontology

TERMS_A_CALL = 200
# Beyond so many known entries of a class, the model sees only those nearest to each new term.
_ALL_SHOWN, _NEAREST = 100, 2
_EXAMPLE_CHARACTERS = 200
_ALIASES_SHOWN = 6

_INSTRUCTIONS = f"""\
You settle the vocabulary of a company's documents, so that one thing has one entry. {terms.DATA}

`new` are terms from several documents, each with a sentence that uses it. `known` are entries that exist already.
Give a group for each set of terms that mean the same thing, in whatever language, spelling, gender or wording. A \
group lists their numbers: first the known entry if there is one, and else the term with the clearest and most \
general name. It never has two known entries. Leave out the terms that stand alone.

- A group stays within one type. Judge by the sentences: a paraphrase of a thing is that thing.
- Two actions are the same if they are the same deed, whoever does it and under whichever conditions. An action for a \
particular purpose stays apart from the general one, and so do different steps.
- A role, scope or team that is only a part of another stays apart from it. So do namesakes, quantities in different \
units, and conditions of which one can hold without the other.
- If in doubt, keep them apart."""


class Groups(Shape):
    groups: list[list[int]] = Field(max_length=TERMS_A_CALL)


@dataclass(frozen=True)
class Settling:
    """One call's terms."""

    known: Sequence[Entry]
    new: Sequence[Entry]
    ontology: Ontology

    @property
    def needs_call(self) -> bool:
        """Not if each is the only one of its kind."""
        families = [_family(each.thing) for each in (*self.known, *self.new)]
        return any(families.count(_family(each.thing)) > 1 and not self._is_code(each.thing) for each in self.new)

    def request(self) -> ChatRequest[Groups]:
        listed = [_listed(number, entry) for number, entry in enumerate([*self.known, *self.new], start=1)]
        material = {"known": listed[: len(self.known)], "new": listed[len(self.known) :]}
        return ChatRequest.of("extract", _INSTRUCTIONS, Groups, {}, material)

    def result(self, groups: Iterable[Sequence[int]]) -> dict[str, str]:
        """The collection's key for each new term's own."""
        things = dict(enumerate((each.thing for each in (*self.known, *self.new)), start=1))
        settled, taken = {each.thing.key: each.thing.key for each in self.new}, set[int]()
        for group in groups:
            members = sorted((n for n in group if n in things and n not in taken), key=lambda n: n > len(self.known))
            for number in (each for each in members[1:] if each > len(self.known)):
                if self._may_be_one(head := things[members[0]], things[number]):
                    settled[things[number].key] = head.key
            taken.update(each for each in members if each > len(self.known))
        return settled

    def _may_be_one(self, head: Thing, other: Thing) -> bool:
        """An identifier is never taken for its neighbour, nor a plain condition for a limit."""
        if _family(head) != _family(other) or head.properties.get("unit") != other.properties.get("unit"):
            return False
        if self._is_code(other):
            return other.name in (head.key, head.name, *head.aliases)
        figures = [set(re.findall(r"\d+", each.name)) for each in (head, other)]
        return not (all(figures) and figures[0] != figures[1])

    def _is_code(self, thing: Thing) -> bool:
        is_error = thing.type in desk.of_pack([desk.ERROR_CODE], self.ontology)
        return is_error or bool(self.ontology.classes[thing.type].identifier)


def next_settlings(
    new: Iterable[Entry], glossary: Glossary, meanings: Meanings, ontology: Ontology
) -> Iterator[Settling]:
    """Those that can be asked at the same time. A class with more terms than a call takes goes on after them."""
    distinct = {entry.thing.key: entry for entry in reversed(list(new))}
    families = grouped((_family(each.thing), each) for each in reversed(distinct.values()))
    due = [own[:TERMS_A_CALL] for _, own in sorted(families.items())]
    known = grouped((_family(each.thing), each) for each in glossary.entries.values())
    for batch in runs(due, lambda run, own: sum(map(len, run)) + len(own) <= TERMS_A_CALL):
        shown = [each for own in batch for each in _worth_showing(known.get(_family(own[0].thing), []), own, meanings)]
        yield Settling(shown, [each for own in batch for each in own], ontology)


def _worth_showing(known: Sequence[Entry], new: Sequence[Entry], meanings: Meanings) -> Sequence[Entry]:
    if len(known) <= _ALL_SHOWN:
        return known
    names = [[each.thing.labels.get("en", each.thing.name) for each in own] for own in (new, known)]
    return [known[at] for at in sorted({at for near in meanings.nearest(names[0], names[1], _NEAREST) for at in near})]


def _family(thing: Thing) -> str:
    return desk.SCOPE if thing.type in desk.SCOPE_CLASSES else thing.type


def _listed(number: int, entry: Entry) -> dict[str, Any]:
    further = {"also": entry.thing.aliases[:_ALIASES_SHOWN], "sentence": entry.example[:_EXAMPLE_CHARACTERS]}
    return {"number": number, **terms.shown(entry.thing), **{name: each for name, each in further.items() if each}}
