"""Questions that are tried out in the console. They are audited like any other, but open no ticket."""

import secrets
from dataclasses import dataclass, replace

from agent.answers import Answer, Question, checked
from agent.audit import chain
from agent.console.entities import visible
from agent.knowledge.people import Person
from agent.service import Assistant
from agent.stores.snapshot import open_snapshot
from graph_schema.facts import Entity, Relation


@dataclass(frozen=True)
class Trial:
    answer: Answer
    asker: Person
    # The facts that the answer rests on.
    entities: list[Entity]
    relations: list[Relation]


def try_question(assistant: Assistant, question: Question, by: Person, as_email: str | None = None) -> Trial:
    """The caller must have checked that `by` may ask as someone else."""
    database, asker = assistant.runtime.database, by
    checked(question)
    if as_email:
        asker = assistant.identities.by_email(as_email)
        # First, so that no answer is seen without it.
        with database.transaction() as connection:
            chain.append_event(connection, "asked_as", {"asker": {"email": by.email}, "person": asker.email})
    # A conversation of its own, so that going on from an answer never changes what a chat remembers.
    conversation, via = f"console {secrets.token_hex(16)}", f"console {by.email or 'link'}"
    answer = assistant.ask(replace(question, asker=asker, opens_ticket=False, conversation=conversation, via=via))
    with database.connection() as connection:
        facts = chain.read(connection, answer.trace_id)["facts"]
    relations = [Relation.model_validate(fact) for fact in facts if "from" in fact]
    with open_snapshot(database, asker) as snapshot:
        ends = visible(snapshot, (key for each in relations for key in (each.origin, each.target)))
    relations = [each for each in relations if each.origin in ends and each.target in ends]
    return Trial(answer, asker, [assertions[0].fact for assertions in ends.values()], relations)
