"""Asks for the phrasings that are missing. A prompt holds only names, and only those with the same readers."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from agent.domain.phrasings import Phrasings
from agent.domain.readers import Readers
from agent.extraction.model.calls import Task
from agent.extraction.model.meanings import Meanings
from agent.extraction.model.terms import DATA, list_of
from agent.extraction.phrasing.gates import keeps_the_meaning, serves, unlike_siblings
from agent.extraction.readership import Readership
from agent.grouping import grouped
from agent.language.words import LANGUAGES, clean
from agent.models.chat.client import ChatRequest, Shape
from graph_schema import service_desk as desk
from graph_schema.facts import Entity

_TERMS_A_CALL, _OTHERS_SHOWN, _EACH_LANGUAGE = 20, 200, 3

_TASK = f"""\
Employees ask a service desk "may I …?" in their own words, in German, French, Italian and English. A program without \
a language model compares their words with the names of a company's actions and conditions, and then gives the verdict \
of that action's rules. Give it the words that employees would type for each of `terms`. {DATA}

For each term and language:
- `name` is a faithful translation, as a policy would word it.
- `everyday` has up to {_EACH_LANGUAGE} other ways to say the very same thing, as people talk at work. Use other verbs \
and nouns than the name and than each other, the most common first. Inflected forms and another word order add nothing.

An Action is a verb in the infinitive with its object, such as "borrow a company van" or "Firmenbus ausleihen": two to \
five words, and no "may I". A Condition is a noun phrase or a short statement that says that it holds, such as \
"driving licence shown".

A wrong phrasing gives an employee a wrong verdict, and a missing one costs little. So leave out any that
- is wider or narrower than the term, or drops one of its qualifiers or numbers;
- adds a person, place, time, purpose or amount;
- could also mean another of `terms` or `others`;
- says the opposite, or needs a negation that the term does not have."""


class InOneLanguage(Shape):
    name: str
    everyday: list_of(str)  # type: ignore[valid-type]


class PhrasedTerm(Shape):
    number: int
    de: InOneLanguage
    fr: InOneLanguage
    it: InOneLanguage
    en: InOneLanguage


class ProposedPhrasings(Shape):
    terms: list[PhrasedTerm]


class Phrasing:
    def __init__(self, terms: Sequence[Entity], readers: Mapping[str, Readers], stored: Sequence[Phrasings]) -> None:
        self._readership = Readership(readers)
        self._terms = [each for each in terms if each.type in (desk.ACTION, desk.CONDITION)]
        versions = grouped((each.key, each) for each in self._terms)
        serving = {s.id: [e for e in versions.get(s.key, ()) if serves(s, e, self._readership)] for s in stored}
        self.outdated = [each for each in stored if not serving[each.id]]
        served = grouped((entity.key, entity) for own in serving.values() for entity in own)
        wanted = (each for key, own in versions.items() for each in self._to_ask(own, served.get(key, ())))
        audiences = grouped((self._readership.of(each.source), each) for each in wanted).values()
        self._batches = [own[n : n + _TERMS_A_CALL] for own in audiences for n in range(0, len(own), _TERMS_A_CALL)]
        self.calls_left = len(self._batches)

    def tasks(self, model: str, meanings: Meanings) -> list[Task[Phrasings]]:
        return [self._task(batch, model, meanings) for batch in self._batches]

    def _to_ask(self, versions: Sequence[Entity], served: Sequence[Entity]) -> Iterator[Entity]:
        """As few as reach all who know of the entity. A limit on an amount is settled by the amount, and needs none."""
        if any(not each.properties.keys().isdisjoint(desk.BOUNDS) for each in versions):
            return
        reached = list(served)
        for entity in sorted(versions, key=lambda each: (bool(each.source), len(self._readership.of(each.source)))):
            if not any(self._readership.may_draw_on(entity.source or "", each.source) for each in reached):
                reached.append(entity)
                yield entity

    def _task(self, batch: Sequence[Entity], model: str, meanings: Meanings) -> Task[Phrasings]:
        readers, keys = self._readership.of(batch[0].source), {each.key for each in batch}
        alike = (each for each in self._terms if self._readership.of(each.source) == readers and each.key not in keys)
        others = list({each.key: each for each in alike}.values())[:_OTHERS_SHOWN]
        material = {
            "others": [{"type": each.type, "name": each.name} for each in others],
            "terms": [{"number": n, "type": each.type, "names": each.names} for n, each in enumerate(batch, start=1)],
        }
        request = ChatRequest.of("extract", _TASK, ProposedPhrasings, {}, material)
        beside = tuple(sorted({each.source for each in (*batch, *others) if each.source}))
        place = (batch[0].source or "the vocabulary", "phrasings")
        return Task([place], request, partial(self._take, batch, beside, model, meanings))

    def _take(
        self, batch: Sequence[Entity], beside: tuple[str, ...], model: str, meanings: Meanings, reply: Any
    ) -> list[Phrasings]:
        """One for each term, also for those that the reply has left out."""
        replied, found = {each.number: each for each in reply.terms}, []
        for number, entity in enumerate(batch, start=1):
            translations, everyday = self._admitted(entity, replied.get(number), meanings)
            own = {"translations": translations, "everyday": everyday}
            found.append(Phrasings(key=entity.key, names=entity.names, beside=beside, model=model, **own))
        self.calls_left -= 1
        return found

    def _admitted(
        self, entity: Entity, reply: PhrasedTerm | None, meanings: Meanings
    ) -> tuple[dict[str, str], list[str]]:
        said: dict[str, InOneLanguage] = {language: getattr(reply, language) for language in LANGUAGES if reply}
        named = {language: clean(each.name) for language, each in said.items()}
        named = {language: name for language, name in named.items() if keeps_the_meaning(name, language, entity, ())}
        everyday = [
            phrase
            for language, each in said.items()
            for phrase in map(clean, each.everyday[:_EACH_LANGUAGE])
            if keeps_the_meaning(phrase, language, entity, named.values())
        ]
        siblings = (each for each in self._terms if each.type == entity.type and each.key != entity.key)
        known = [n for e in siblings if self._readership.may_draw_on(entity.source or "", e.source) for n in e.names]
        translated = unlike_siblings(list(named.values()), entity.names, known, meanings)
        named = {language: name for language, name in named.items() if name in translated}
        return named, unlike_siblings(everyday, [*entity.names, *translated], known, meanings)
