"""The chat model's part on the page of a trace."""

from contextlib import closing

import pytest

from agent.domain.answers import Question
from agent.service.assistant import Assistant
from agent.stores.audit import chain
from tests.support.console import SCRIPT, rows, text
from tests.support.exams import ExaminedModel, count_as_examined, found, read

CALLS, ROUNDS = (
    f"section:-soup-contains('Chat model') table:-soup-contains('{each}')" for each in ("Cached", "Picked")
)


def searching_twice(sent):
    if "passages" not in sent:
        return read(kind="text", permission=None, queries=["opening hours"])
    if SCRIPT not in sent["searched"]:
        return found() | {"outcome": "more", "searches": [SCRIPT, "reading room closes"]}
    return found([n for each in sent["passages"] for n, said in each["sentences"].items() if "18:30" in said])


@pytest.fixture(scope="module")
def answer(house):
    with ExaminedModel(otherwise=searching_twice) as server:
        count_as_examined(house, server.settings())
        with closing(Assistant(house.runtime, chat=server.settings())) as assistant:
            return assistant.ask(Question("When does the reading room close?", "clerk@example.org"))


def test_it_shows_each_call_s_tokens_and_what_each_round_searched_and_picked(house, visitor, answer):
    assert house.audit(answer)["chat_model"]["tokens"] == {"input": 33, "output": 21, "cached": 15}
    page = visitor("insider", "auditor").page("traces/trace", id=answer.trace_id)
    calls = [[purpose, "replied", "11", "5", "7"] for purpose in ("Read", "Find", "Find")]
    assert [row[:5] for row in rows(page, CALLS)] == [*calls, ["In all", "", "33", "15", "21"]]
    first, second = rows(page, ROUNDS)
    assert "opening hours" in first[1] and first[2] == "asked for more"
    assert SCRIPT in second[1] and "18:30" in second[3]


def test_a_record_from_before_tokens_and_rounds_still_opens(house, visitor, answer):
    call = {"purpose": "word", "sent": None, "received": None, "failure": "timeout", "elapsed_ms": 9}
    with house.runtime.database.connection() as connection:
        content = chain.by_trace_id(connection, answer.trace_id).content
        chain.append(
            connection, "0" * 32, "answered", content | {"chat_model": {"name": "openai:old", "calls": [call]}}
        )
    page = visitor("insider", "auditor").page("traces/trace", id="0" * 32)
    assert rows(page, CALLS) == [["Word", "timeout", "–", "–", "–", "9"]] and "openai:old, 1 call" in text(page)
