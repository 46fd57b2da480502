"""The budget and the deadline, and what leaves the machine."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import pytest

from agent.domain.answers import Question
from agent.errors import GenerationGone, NotFound
from agent.retrieval.traversal import Traversal
from agent.service.assistant import QUESTIONS_AT_ONCE
from agent.stores.audit.erasure import erase_person
from tests.support.chat_models import draft, reading
from tests.support.chat_providers import KEY, Status, Trickle
from tests.support.folders import BOARD, MAY_LEND, library
from tests.support.site import what_the_asker_gets

WORDING = "You may lend rare books only with a Deposit and a Reader card"
GOOD, BAD = draft(f"{WORDING} | G3"), draft("You may lend rare books | G3")


def calls(site, answer):
    return [(each["purpose"], each["failure"]) for each in site.audit(answer)["chat_model"]["calls"]]


def test_spans_hold_the_tokens_of_each_call_and_no_content(shared_library, model):
    model.script(GOOD)
    with model.serving(shared_library) as site:
        answer = site.ask(MAY_LEND, "clerk")
    assert calls(site, answer) == [("read", None), ("word", None)]
    assert f"{WORDING} [G3]." in answer.text
    spans = [each for each in site.audit(answer)["spans"] if each["name"] == "chat scripted"]
    assert [each["attributes"]["gen_ai.usage.output_tokens"] for each in spans] == [7, 7]
    assert "rare" not in json.dumps(site.audit(answer)["spans"]) and KEY not in repr(site.audit(answer))


def test_an_outage_gives_the_computed_answer(shared_library, model):
    computed = shared_library.ask(MAY_LEND, "clerk")
    model.script(read=Status(503))
    with model.serving(shared_library) as site:
        answer = site.ask(MAY_LEND, "clerk")
    assert what_the_asker_gets(answer) == what_the_asker_gets(computed)
    assert calls(site, answer) == [("read", "HTTP 503")]


@pytest.mark.parametrize(
    "reply",
    ["Sure!", '{"answers": true, "verdict": "conditional", "claims": [{"text": "You', {"answers": True}, "?\ud800\x00"],
    ids=["prose", "cut off", "fields missing", "unstorable"],
)
def test_malformed_output_gives_the_computed_answer(shared_library, model, reply):
    computed = shared_library.ask(MAY_LEND, "clerk")
    model.script(reply, read=reply)
    with model.serving(shared_library) as site:
        answer = site.ask(MAY_LEND, "clerk")
    assert answer.text == computed.text
    assert calls(site, answer) == [("read", "malformed output"), ("word", "malformed output")]


def test_the_deadline_ends_a_reply_that_trickles_in(shared_library, model):
    model.script(read=Trickle())
    with model.serving(shared_library, chat_timeout_seconds=0.3) as site:
        answer = site.ask(MAY_LEND, "clerk")
    assert (answer.verdict, calls(site, answer)) == ("conditional", [("read", "timeout")])


def test_a_draft_gets_one_repair_which_is_told_its_faults(shared_library, model):
    computed = shared_library.ask(MAY_LEND, "clerk")
    with model.serving(shared_library) as site:
        model.script(BAD, GOOD)
        assert WORDING in site.ask(MAY_LEND, "clerk").text
        assert "Deposit" in model.requests[-1].sent["rejected"]["failed_checks"]["conditions_stated"]
        model.script(BAD)
        answer = site.ask(MAY_LEND, "clerk")
    assert (answer.text, len(model.requests)) == (computed.text, 3)
    record = site.audit(answer)["chat_model"]
    assert [(each["claims"][0]["text"], each["used"]) for each in record["drafts"]] == [
        ("You may lend rare books", False)
    ] * 2
    assert [each["sent"] for each in record["calls"]] == [each.sent for each in model.requests]


def test_restarts_tickets_and_shared_answers_keep_to_the_budget(site, model):
    model.script(BAD)
    confirm, failures = Traversal.confirm, iter([False, True, False, True])

    def overtaken(traversal):
        if next(failures, False):
            raise GenerationGone("overtaken")
        confirm(traversal)

    def asked(text, **options):
        model.requests.clear()
        return site.ask(text, "insider", **options), len(model.requests)

    with model.serving(site):
        with mock.patch.object(Traversal, "confirm", overtaken):
            assert asked(MAY_LEND, conversation="c")[1] == 3
        model.script(GOOD)
        last, _ = asked("I don't know", conversation="c")
        shared, count = asked("", follows=last.trace_id, for_everyone=True)
        assert (WORDING in shared.text, count) == (True, 2)
        handed_over, count = asked("", follows=last.trace_id, choice="human")
    assert (handed_over.ticket.status, count) == ("queued", 0)
    ((content,),) = (row.values() for row in site.sql("SELECT content FROM tickets"))
    assert all(line["text"] for line in content["conversation"])


def test_no_slot_or_connection_is_held_while_the_model_is_waited_for(site, model):
    asking = QUESTIONS_AT_ONCE + 2
    held = []

    def count_open_transactions():
        held.extend(site.sql("SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND state ~ 'idle in'"))

    all_waiting = threading.Barrier(asking, count_open_transactions, timeout=60)
    model.script(GOOD, read=lambda sent: (all_waiting.wait(), reading())[1])
    with model.serving(site, chat_timeout_seconds=120), ThreadPoolExecutor(asking + 1) as pool:
        events = [*range(asking), 0]
        answers = list(pool.map(lambda n: site.ask(MAY_LEND, "clerk", event_id=f"event {n}"), events))
    assert held == [] and all(WORDING in each.text for each in answers)
    assert (answers[0].trace_id, len(model.requests)) == (answers[-1].trace_id, 2 * asking)


def test_access_that_ends_while_the_model_writes_holds_at_once(site, model):
    def revoking(sent):
        folder = library()
        folder.files["people.csv"] = folder.files["people.csv"].replace("role.clerk,board", "role.clerk,")
        site.ingest(folder)
        return draft("The budget for new maps is 7400 francs | S1")(sent)

    model.script(revoking)
    with model.serving(site):
        answer = site.ask("What is the budget for new maps?", "insider")
    assert "7400" in json.dumps(model.requests[-1].sent)
    assert answer.outcome == "escalated" and "7400" not in answer.model_dump_json(exclude={"trace_id"})
    recorded = site.audit(answer)["chat_model"]["calls"]
    assert "7400" not in json.dumps([(each["sent"], each["received"]) for each in recorded])
    assert (recorded[-1]["purpose"], recorded[-1]["sent"]) == ("word", None)


def test_the_flow_goes_on_after_each_wait_and_repeats_no_step(shared_library, model):
    model.script(BAD, GOOD)
    with model.serving(shared_library) as site:
        root, *spans = site.audit(site.ask(MAY_LEND, "clerk"))["spans"]
    steps = {each["span_id"]: each["name"] for each in spans if each["parent_id"] == root["span_id"]}
    assert " ".join(name for name in steps.values() if " " not in name) == (
        "recall understand consult plan traverse gather_evidence draft verify word word answer remember record"
    )
    assert [steps[each["parent_id"]] for each in spans if each["name"] == "chat scripted"] == [
        "consult",
        "word",
        "word",
    ]


def test_a_reply_that_another_overtakes_while_the_model_writes_goes_on_from_that_one(site, model):
    first = site.ask(MAY_LEND, "clerk", conversation="c")
    plain, overtaking = site.assistant, []

    def overtaken(sent):
        overtaking.append(plain.ask(Question("", "clerk@example.org", conversation="c", choice="yes")))
        return reading()

    model.script(BAD, read=overtaken)
    with model.serving(site):
        last = site.ask("", "clerk", conversation="c", choice="yes")
    assert [len(each.conditions) for each in (first, *overtaking, last)] == [2, 1, 0]
    assert last.verdict == "yes"


def test_an_answer_that_is_erased_while_the_model_writes_is_not_stored_again(site, model):
    first = site.ask(MAY_LEND, "clerk")

    def erasing(sent):
        erase_person(site.runtime.database, "clerk@example.org", "request 7", "admin")
        return reading()

    model.script(GOOD, read=erasing)
    with model.serving(site), pytest.raises(NotFound):
        site.ask("", "clerk", follows=first.trace_id, for_everyone=True)
    assert site.sql("SELECT 1 FROM replies") == []


def test_prompts_are_the_same_whether_restricted_documents_exist_or_not(new_site, model):
    without, hiding = library(), library()
    del without.files[BOARD]
    hiding.entity("act.sell", "Action", "Sell rare books", source=BOARD)
    hiding.entity("act.lend", "Action", "Lend rare books", aliases=["Hand out treasures"], source=BOARD)
    hiding.entity("cond.vote", "Condition", "Board vote", source=BOARD)
    hiding.entity("team.maps", "Team", "Vault keepers", source=BOARD)
    hiding.relate("team.maps", "OWNS", "proc.reset", BOARD)
    quote = "After a board vote, clerks may lend rare books."
    hiding.rule("exc.vote", "permit", BOARD, quote, OVERRIDES="rule.ban", REQUIRES="cond.vote")
    questions = (MAY_LEND, "What does LIB-101 mean?", "Who are the vault keepers?", "When does the reading room close?")
    prompts = []
    for folder in (without, hiding):
        model.script(BAD)
        with model.serving(new_site(folder)) as site:
            for question in questions:
                site.ask(question, "clerk")
        prompts.append([each.body for each in model.requests])
    assert prompts[0] == prompts[1] and len(prompts[0]) >= 10
    assert "clerk@example.org" not in json.dumps(prompts)
