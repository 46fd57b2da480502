"""Takes a collection through the chat model's passes. Each reply is kept as it comes, so a run can end anywhere."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from agent.documents.passages import Passage
from agent.domain.candidates import Known
from agent.domain.model_readings import PartReading
from agent.extraction.model.calls import Calls, Task
from agent.extraction.model.comparing import Comparing, next_comparings
from agent.extraction.model.glossary import Glossaries
from agent.extraction.model.meanings import Meanings
from agent.extraction.model.naming import NamingPass
from agent.extraction.model.parts import DocumentPart, parts_of
from agent.extraction.model.reading import ReadingPass
from agent.extraction.model.settling import TERMS_A_CALL, Settling, next_settlings
from agent.faults import Faults
from agent.grouping import grouped
from agent.models.chat.client import ChatModel
from graph_schema import service_desk as desk
from graph_schema.ontology import Ontology

_TERMS_A_PART = 12

_Task = Task[PartReading]


class Passes:
    def __init__(
        self,
        model: str,
        ontology: Ontology,
        passages: Iterable[Passage],
        known: Known,
        stored: Sequence[PartReading] = (),
        calls: Calls | None = None,
    ) -> None:
        self.calls = calls or Calls()
        self._ontology, self._known = ontology, known
        self._naming, self._reading = NamingPass(ontology, model), ReadingPass(ontology, model)
        documents = grouped((passage.document, passage) for passage in passages)
        parts = (part for document in sorted(documents) for part in parts_of(documents[document]))
        self._parts = {self._naming.digest(part): part for part in parts}
        self._states = {each.digest: each for each in stored if each.digest in self._parts}

    @property
    def readings(self) -> list[PartReading]:
        return [self._states[digest] for digest in self._parts if digest in self._states]

    def read_documents(self) -> dict[str, list[str]]:
        """Those whose parts are all finished, with their digests. Whatever else is stored of them is outdated."""
        digests = grouped((part.document, digest) for digest, part in self._parts.items())
        finished = {digest for digest, each in self._states.items() if each.is_finished}
        return {document: own for document, own in digests.items() if finished.issuperset(own)}

    @property
    def calls_left(self) -> int:
        """About the most that it takes: a part that states nothing needs only its first."""
        unnamed = len(self._parts) - len(self._states)
        unread = [each for each in self._states.values() if each.reading is None]
        unfinished = sum(not each.is_finished for each in self._states.values())
        terms = unnamed * _TERMS_A_PART + sum(len(each.terms) for each in unread)
        comparing = (unnamed + unfinished) * desk.has_rules(self._ontology)
        # Finished parts that must be compared again show only once the others are read.
        return max(2 * unnamed + len(unread) + comparing + math.ceil(terms / TERMS_A_CALL), self.calls.due)

    def run(
        self,
        model: ChatModel,
        meanings: Meanings,
        faults: Faults,
        keep: Callable[[Sequence[PartReading]], None] = lambda _: None,
        goes_on: Callable[[], bool] = lambda: True,
    ) -> bool:
        """False if `goes_on` has ended it. A call that fails costs only its parts, and is added to `faults`.

        Raises ExtractionFailed if the model is down.
        """
        return self.calls.run(model, partial(self._tasks, meanings), faults, keep, goes_on)

    def _tasks(self, meanings: Meanings) -> Iterator[_Task]:
        """All that can be asked now. A part whose call has failed holds up no other."""
        unnamed = (self._to_name(part) for digest, part in self._parts.items() if digest not in self._states)
        if naming := [task for task in unnamed if not self.calls.was_asked(task)]:
            yield from naming
            return
        glossaries, busy = Glossaries(self.readings, self._known), list[tuple[str, bool]]()
        for group in glossaries.groups:
            # Each group waits for those that it draws on: for their terms, and before comparing for their rules.
            above = [is_settling for each, is_settling in busy if glossaries.readership.may_draw_on(group[0], each)]
            own = [part for document in group for part in glossaries.parts[document]]
            if settling := list(self._to_settle(own, glossaries, meanings)):
                busy.append((group[0], True))
                yield from () if any(above) else settling
            elif reading := [task for task in self._to_read(own, glossaries) if not self.calls.was_asked(task)]:
                busy.append((group[0], False))
                yield from reading
            elif not above and desk.has_rules(self._ontology):
                for part, comparing in next_comparings(own, glossaries, self._known, meanings):
                    request = comparing.request() if len(comparing.rules) + len(comparing.candidates) > 1 else None
                    yield _Task([(part.document, part.heading)], request, partial(_compared, part, comparing))

    def _to_name(self, part: DocumentPart) -> _Task:
        def take(reply: Any) -> list[PartReading]:
            state = self._naming.result(part, reply)
            self._states[state.digest] = state
            return [state]

        return _Task([(part.document, part.passages[0].heading)], self._naming.request(part), take)

    def _to_settle(self, parts: Sequence[PartReading], glossaries: Glossaries, meanings: Meanings) -> Iterator[_Task]:
        glossary = glossaries.of(parts[0].document)
        unsettled = [(part, list(glossary.unsettled(part))) for part in parts]
        new = (entry for _, entries in unsettled for entry in entries)
        for settling in next_settlings(new, glossary, meanings, self._ontology):
            keys = {each.thing.key for each in settling.new}
            waiting = [part for part, entries in unsettled if any(each.thing.key in keys for each in entries)]
            places = [(part.document, part.heading) for part in waiting]
            yield _Task(
                places, settling.request() if settling.needs_call else None, partial(_settled, waiting, settling)
            )

    def _to_read(self, parts: Sequence[PartReading], glossaries: Glossaries) -> Iterator[_Task]:
        def take(state: PartReading, reply: Any) -> list[PartReading]:
            self._reading.take(self._parts[state.digest], state, reply)
            return [state]

        for state in (each for each in parts if each.reading is None):
            request = self._reading.request(self._parts[state.digest], state, glossaries.of(state.document))
            yield _Task([(state.document, state.heading)], request, partial(take, state))


def _settled(parts: Sequence[PartReading], settling: Settling, reply: Any) -> Sequence[PartReading]:
    keys = settling.result(reply.groups if reply else ())
    for part in parts:
        part.settled |= {term.thing.key: keys[term.thing.key] for term in part.terms if term.thing.key in keys}
    return parts


def _compared(part: PartReading, comparing: Comparing, reply: Any) -> Sequence[PartReading]:
    part.comparisons = (part.comparisons or {}) | comparing.result(reply.links if reply else ())
    return [part]
