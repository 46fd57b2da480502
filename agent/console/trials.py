"""Questions that are tried out in the console. They are audited like any other, but open no ticket."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from agent.access.sessions import actor
from agent.domain.answers import Answer, Question, checked
from agent.domain.people import Person
from agent.service.assistant import Assistant
from agent.stores.audit import chain
from graph_schema.facts import Entity, Relation


@dataclass(frozen=True)
class TriedQuestion:
    answer: Answer
    asker: Person
    entities: list[Entity]
    # Those that the answer cites, and those of the rules that it cites.
    relations: list[Relation]


def try_question(assistant: Assistant, question: Question, by: Person, as_email: str | None = None) -> TriedQuestion:
    """The caller must have checked that `by` may ask as someone else."""
    database, asker = assistant.runtime.database, by
    checked(question)
    if as_email:
        asker = assistant.identities.by_email(as_email)
        # First, so that no answer is seen without it.
        with database.transaction() as connection:
            chain.append_event(connection, "asked_as", {"summary": asker.email}, actor=actor(by.email))
    # A conversation of its own, so that going on from an answer never changes what a chat remembers.
    conversation, via = f"console {secrets.token_hex(16)}", f"console {actor(by.email)}"
    answer = assistant.ask(replace(question, asker=asker, opens_ticket=False, conversation=conversation, via=via))
    with database.connection() as connection:
        entities, relations = subgraph_of(chain.read(connection, answer.trace_id))
    cited = {citation.fact for citation in answer.citations}
    path = [each for each in relations if each.title in cited or each.origin in cited]
    return TriedQuestion(answer, asker, entities, path)


def subgraph_of(content: Mapping[str, Any]) -> tuple[list[Entity], list[Relation]]:
    """From an audit record, as it was then."""
    subgraph = content.get("subgraph", {})
    properties = {fact["key"]: fact.get("properties", {}) for fact in content.get("facts", ()) if "key" in fact}
    entities = [Entity(**each, properties=properties.get(each["key"], {})) for each in subgraph.get("entities", ())]
    return entities, [Relation.model_validate(each) for each in subgraph.get("relations", ())]
