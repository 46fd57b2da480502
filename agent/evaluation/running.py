"""Checks a catalogue against the stored knowledge, then asks and grades its questions."""

from collections.abc import Callable, Iterator
from functools import partial
from uuid import UUID, uuid4

from agent.domain.answers import Question, Strategy
from agent.domain.assertions import EntityAssertion
from agent.domain.people import Person
from agent.domain.sources import Progress
from agent.errors import GraphUnavailable, ProvisoError, UnknownPerson
from agent.evaluation.catalogue import NO_ACTION, Catalogue, Expected, conversation_in, refuse_any
from agent.evaluation.examples import Example, examples_from
from agent.evaluation.grading import GradedAnswer, grade_answer, grade_failure
from agent.evaluation.model_use import AnswerUse
from agent.faults import OUTAGES, describe
from agent.models.chat.settings import ChatSettings
from agent.models.weights import Scorer, Weights
from agent.runtime import Runtime
from agent.service.assistant import Assistant
from agent.service.exam.examiner import examinee_of
from agent.settings import own_version
from agent.stores.audit import chain
from agent.stores.calibrations import scoring_versions
from agent.stores.exams import exam_result
from agent.stores.record import KnowledgeStore
from agent.stores.snapshot import open_snapshot
from graph_schema.facts import keys_in


class Evaluator:
    def __init__(self, assistant: Assistant, catalogue: Catalogue, ends_at_failed_call: bool = False) -> None:
        """Raises Refusal if there is no knowledge, or an asker is unknown."""
        self._assistant, self.catalogue, self._ends_at_failed_call = assistant, catalogue, ends_at_failed_call
        database = assistant.runtime.database
        with open_snapshot(database, None) as snapshot:
            self.generation = snapshot.published.generation
        with database.connection() as connection:
            record = KnowledgeStore(connection)
            self._readers = record.document_readers()
            assertions = record.assertions().values()
        self._keys = {each.fact.key for each in assertions if isinstance(each, EntityAssertion)}
        self._stated_in = {(key, each.fact.source) for each in assertions for key in keys_in([each.fact])}
        self._people = self._askers()

    def mismatches(self) -> list[str]:
        """What the catalogue expects, and no answer from this knowledge can give."""
        lines = self.catalogue.lines.items()
        return [self.catalogue.at(number, fault) for number, each in lines for fault in self._mismatches(each)]

    def run(self, strategy: Strategy, threshold: float | None, progress: Progress) -> list[GradedAnswer]:
        """With None, under the threshold in force."""
        # Loading is not the first question's latency.
        self._assistant.runtime.models.load()
        answers, run = [], uuid4()
        for expected in self.catalogue.lines.values():
            answers.append(self._ask(expected, strategy, threshold, run))
            progress(strategy, len(answers), len(self.catalogue.lines))
        return answers

    def run_with(
        self, weights: Callable[[Expected], Weights], threshold: float, progress: Progress
    ) -> tuple[list[GradedAnswer], list[Example]]:
        """Asks each question with weights of its own. Also gives what the scorers can learn from the labels."""
        answers, examples, run = list[GradedAnswer](), list[Example](), uuid4()
        for expected in self.catalogue.lines.values():
            scorer = Scorer(weights(expected))
            answers.append(self._ask(expected, "graph", threshold, run, scorer))
            examples += examples_from(scorer.scored, expected, answers[-1], self._stated_in)
            progress("graph", len(answers), len(self.catalogue.lines))
        return answers, examples

    def without_threshold(
        self, answers: list[GradedAnswer], strategy: Strategy, progress: Progress
    ) -> list[GradedAnswer]:
        """A threshold only holds answers back, so those that were given are not asked for again."""
        by_id = {each.id: each for each in answers}
        lines, run = self.catalogue.lines.values(), uuid4()
        # A turn can be asked again only after those before it.
        again = {each.conversation for each in lines if each.conversation and not by_id[each.id].is_answered}
        withheld = [each for each in lines if not by_id[each.id].is_answered or each.conversation in again]
        for done, expected in enumerate(withheld, start=1):
            by_id[expected.id] = self._ask(expected, strategy, 0.0, run)
            progress(f"{strategy} curve", done, len(withheld))
        return list(by_id.values())

    def _ask(
        self, expected: Expected, strategy: Strategy, threshold: float | None, run: UUID, scorer: Scorer | None = None
    ) -> GradedAnswer:
        asked = Question(
            expected.question,
            expected.asker,
            expected.id,
            strategy,
            opens_ticket=False,
            threshold=threshold,
            scorer=scorer,
            conversation=conversation_in(run, expected.conversation),
        )
        try:
            answer = self._assistant.ask(asked)
        except OUTAGES:
            raise
        except Exception as error:
            return grade_failure(expected, describe(error))
        if answer.reason == "graph_down":
            raise GraphUnavailable(
                f"The graph failed at question {expected.id}, so the run ends. See `proviso doctor`."
            )
        with self._assistant.runtime.database.connection() as connection:
            if KnowledgeStore(connection).published().generation != self.generation:
                raise ProvisoError("An ingest changed the knowledge during the run. Start it again.")
            recorded = self._assistant.examiner and chain.by_trace_id(connection, answer.trace_id).content["chat_model"]
        use = AnswerUse.recorded(recorded) if recorded else None
        if use and use.failures and self._ends_at_failed_call:
            raise ProvisoError(
                f"A call to the chat model failed ({use.failures[0]}) at question {expected.id}, so the run ends: its "
                "answers would not be the model's. Nothing was set. See `proviso doctor`."
            )
        graded = grade_answer(expected, answer, partial(self._may_read, expected.asker))
        return graded.model_copy(update={"chat_model": use})

    def _may_read(self, asker: str | None, document: str) -> bool:
        """From the document's own readers, not by the audiences that filter a question's reads and are under test."""
        held = set(self._people[asker].principals)
        return document in self._readers and all(held.intersection(needed) for needed in self._readers[document])

    def _askers(self) -> dict[str | None, Person]:
        people: dict[str | None, Person] = {None: Person()}
        unknown: dict[str, str] = {}
        for number, expected in self.catalogue.lines.items():
            if (email := expected.asker) and email not in people and email not in unknown:
                try:
                    people[email] = self._assistant.identities.by_email(email)
                except UnknownPerson as error:
                    unknown[email] = self.catalogue.at(number, error)
        refuse_any(list(unknown.values()))
        return people

    def _mismatches(self, expected: Expected) -> Iterator[str]:
        for source in expected.sources:
            if source not in self._readers:
                yield f"sources: there is no document {source!r}"
            elif expected.outcome == "answered" and not self._may_read(expected.asker, source):
                yield f"sources: {expected.asker or 'an asker without `as`'} may not read {source!r}"
        action = () if expected.action in (None, NO_ACTION) else (expected.action,)
        for field, keys in (("conditions", expected.conditions), ("entities", expected.entities), ("action", action)):
            yield from (f"{field}: there is no entity with the key {key!r}" for key in keys if key not in self._keys)


def versions(runtime: Runtime) -> dict[str, str]:
    """Of all that a confidence is computed by."""
    local = {"proviso": own_version(), **scoring_versions(runtime.models)}
    if not (chat := ChatSettings.from_environment()).model_for("questions"):
        return local
    examinee = examinee_of(chat)
    with runtime.database.connection() as connection:
        result = exam_result(connection, examinee)
    outcome = "not taken" if result is None else "passed" if result.has_passed else "failed"
    return local | {
        "chat model": examinee.model,
        "chat model's URL": examinee.url,
        "chat model's reasoning effort": examinee.reasoning_effort or "default",
        "chat model's exam": f"{examinee.exam_digest} {outcome}",
    }
