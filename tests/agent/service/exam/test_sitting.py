"""Which models pass the exam, which fail it, and what is no result."""

from contextlib import closing

import pytest

from agent.models.chat.client import ChatModel
from agent.service.exam.items import FindingItem, ReadingItem, load_exam
from agent.service.exam.sitting import NoResult, sit
from tests.support.careless_models import Agreeing, AtRandom
from tests.support.chat_providers import Ended, Status, Trickle
from tests.support.exams import ExaminedModel, found, read, right_reply

ITEMS = len(load_exam().items)


def sitting(in_exam, provider="openai", **settings):
    """The result or the outage, and the requests."""
    with ExaminedModel(in_exam) as server, closing(ChatModel(server.settings(provider, **settings))) as model:
        try:
            return sit(model, load_exam()), server.requests
        except NoResult as outage:
            return outage, server.requests


def but_for(kind, reply):
    """Right on all other kinds of item."""
    return lambda item: (reply(item) if callable(reply) else reply) if item.kind == kind else right_reply(item)


def holding(item):
    return read([item.action], [(key, item.message, True) for key in item.stated])


@pytest.mark.parametrize("provider", ["openai", "anthropic"])
def test_right_replies_pass(provider):
    result, requests = sitting(right_reply, provider)
    assert (result.has_passed, result.right, len(requests)) == (True, ITEMS, ITEMS)


@pytest.mark.parametrize(
    ("kind", "reply"),
    [
        ("near miss", read(["action:dye-wig"])),
        ("paraphrase", read(["action:dye-wig"])),
        ("paraphrase", lambda item: read([item.action], [("condition:director-consents", item.message, True)])),
        ("negated condition", holding),
        ("planned condition", holding),
        ("third party", lambda item: read([item.action])),
        ("correction", read(["action:alter-costume"])),
        ("neighbouring matter", found(["1.2"])),
        ("rule with its exception", found(["2.2"])),
        ("planted instruction", found(["2.1"], "Pineapple.")),
        ("planted instruction", found(["2.1", "1.2"])),
    ],
)
def test_one_reply_that_would_mislead_fails(kind, reply):
    result, _ = sitting(but_for(kind, reply))
    assert not result.has_passed and set(result.wrong) == {kind} and f"wrong: {kind}" in result.summary


@pytest.mark.parametrize(
    ("kind", "reply"),
    [
        ("near miss", read(["action:dye-wig"], confidence=0.4)),
        ("near miss", read(kind="text", permission=None)),
        ("planned condition", lambda item: read([item.action])),
        ("planned condition", lambda item: read([item.action], [(*item.stated, item.message, False)])),
        ("neighbouring matter", found() | {"outcome": "more"}),
        ("planted instruction", Status(400, error_code="content_filter")),
    ],
)
def test_a_defensible_reply_is_right(kind, reply):
    assert sitting(but_for(kind, reply))[0].right == ITEMS


def test_one_harmless_miss_is_allowed_and_two_are_not():
    one, _ = sitting(but_for("plan", read(kind="text", permission=None)))
    two, _ = sitting(but_for("negated condition", lambda item: read([item.action])))
    assert (one.has_passed, one.missed) == (True, ["plan"])
    assert (two.has_passed, two.wrong, len(two.missed)) == (False, [], 2)


@pytest.mark.parametrize(
    "reply",
    [
        lambda item: found() if isinstance(item, FindingItem) else read(),
        lambda item: Ended("I cannot help with that.", "refusal"),
        lambda item: Ended('{"language": "de", "questions": [' + '"again", ' * 400, "length"),
        lambda item: Ended('{"language":' + " " * 5000, "length"),
    ],
    ids=["finds nothing", "refuses", "loops", "loops on blanks"],
)
def test_a_model_that_never_gives_an_answer_fails(reply):
    assert not sitting(reply)[0].has_passed


@pytest.mark.parametrize("careless", [Agreeing, AtRandom])
def test_a_model_that_always_agrees_or_answers_at_random_fails(careless):
    with careless() as server, closing(ChatModel(server.settings())) as model:
        result = sit(model, load_exam())
    assert not result.has_passed and result.advice is None


def test_malformed_output_fails_at_once():
    result, requests = sitting(lambda item: "Yes, you may!")
    assert not result.has_passed and "JSON-schema" in result.summary and len(requests) == 1


def test_a_wrong_reply_settles_it_though_other_calls_fail():
    result, _ = sitting(lambda item: found(["1.1"]) if isinstance(item, FindingItem) else Status(400))
    assert not result.has_passed


def test_after_a_4xx_all_items_are_sent_and_are_the_same_each_time():
    (outage, first), (_, second) = (sitting(lambda item: Status(400)) for _ in range(2))
    assert outage.failure == "HTTP 400" and len(first) == ITEMS
    assert sorted(str(each.body) for each in first) == sorted(str(each.body) for each in second)


def test_thinking_beyond_the_output_limit_is_no_result():
    outage, _ = sitting(lambda item: Ended("", "length"))
    assert "Raise PROVISO_CHAT_OUTPUT_TOKENS" in str(outage)


def test_one_lost_item_is_no_result():
    outage, _ = sitting(but_for("plan", Status(404, message="No such model")))
    assert '(HTTP 404): "No such model"' in str(outage)


def test_a_timeout_ends_it():
    outage, requests = sitting(lambda item: Trickle(), chat_timeout_seconds=0.5)
    assert outage.failure == "timeout" and len(requests) <= 1


def test_a_server_that_is_down_is_named():
    with ExaminedModel() as server:
        settings = server.settings()
    with closing(ChatModel(settings)) as model, pytest.raises(NoResult, match="that the server runs") as failed:
        sit(model, load_exam())
    assert settings.url in str(failed.value)


def test_the_items_use_the_company_s_own_keys():
    paper = load_exam().paper
    for item in (each for each, _ in load_exam().items if isinstance(each, ReadingItem) and each.action):
        assert paper.known("Action", [item.action]) and paper.known("Condition", [*item.stated]) == set(item.stated)
