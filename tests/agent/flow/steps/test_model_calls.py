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
from tests.support.chat_models import NOTHING, finding, may, question, reading
from tests.support.chat_providers import KEY, Status, Trickle
from tests.support.folders import BOARD, MAY_LEND, library
from tests.support.site import what_the_asker_gets

HOURS, BUDGET = "When does the reading room close?", "What is the budget for new maps?"
LEAD = "It closes at 18:30."
GOOD, BAD = finding("18:30", lead=LEAD), finding("18:30", lead="It closes at 19:00.")
LEND = reading(may("act.lend"))


def calls(site, answer):
    return [(each["purpose"], each["failure"]) for each in site.audit(answer)["chat_model"]["calls"]]


def test_spans_hold_the_tokens_of_each_call_and_no_content(shared_library, model):
    model.script(GOOD)
    with model.serving(shared_library) as site:
        answer = site.ask(HOURS, "clerk")
    assert calls(site, answer) == [("read", None), ("find", None)]
    spans = [each for each in site.audit(answer)["spans"] if each["name"] == "chat scripted"]
    assert [each["attributes"]["gen_ai.usage.output_tokens"] for each in spans] == [7, 7]
    assert "room" not in json.dumps(site.audit(answer)["spans"]) and KEY not in repr(site.audit(answer))


def test_a_verdict_takes_one_call_and_a_button_or_an_identifier_none(shared_library, model):
    model.script(read=LEND)
    with model.serving(shared_library) as site:
        first = site.ask(MAY_LEND, "clerk")
        assert calls(site, first) == [("read", None)]
        assert site.ask("", "clerk", follows=first.trace_id, choice="no").verdict == "no"
        assert site.ask("no", "clerk", follows=first.trace_id).verdict == "no"
        assert "Vault locked" in site.ask("What does LIB-101 mean?", "clerk").text
        assert site.ask("What does LIB-102 mean?", "clerk").outcome == "escalated"
    assert len(model.requests) == 1


def test_a_model_that_always_wants_more_gets_three_further_rounds_and_one_repair(shared_library, model):
    searches = [finding(outcome="more", searches=[f"opening hours {n}"]) for n in range(3)]
    with model.serving(shared_library) as site:
        model.script(*searches)
        assert (site.ask(HOURS, "clerk").outcome, len(model.requests)) == ("escalated", 5)
        model.script(*searches, BAD)
        answer = site.ask(HOURS, "clerk")
    assert [purpose for purpose, _ in calls(site, answer)] == ["read", *["find"] * 4, "repair"]
    assert [each.sent["searches_left"] for each in model.requests[1:]] == [3, 2, 1, 0, 0]


def test_the_questions_of_one_message_share_the_six_calls(shared_library, model):
    more = finding(outcome="more", searches=["hours"])
    model.script(more, read=reading(*(question(restated=f"Question {n}?") for n in "abcd")))
    with model.serving(shared_library) as site:
        answer = site.ask("Four questions in one?", "clerk")
    assert (answer.outcome, len(model.requests)) == ("escalated", 4)
    assert "I have not answered the further questions" in answer.text


def test_an_outage_gives_the_computed_answer(shared_library, model):
    computed = shared_library.ask(MAY_LEND, "clerk")
    model.script(read=Status(503))
    with model.serving(shared_library) as site:
        answer = site.ask(MAY_LEND, "clerk")
    assert what_the_asker_gets(answer) == what_the_asker_gets(computed)
    assert calls(site, answer) == [("read", "HTTP 503")]


@pytest.mark.parametrize(
    "reply",
    ["Sure!", '{"outcome": "answer", "lead": "It', {"outcome": "answer"}, "?\ud800\x00"],
    ids=["prose", "cut off", "fields missing", "unstorable"],
)
def test_malformed_output_gives_the_computed_answer(shared_library, model, reply):
    computed = shared_library.ask(HOURS, "clerk")
    model.script(reply, read=reply)
    with model.serving(shared_library) as site:
        answer = site.ask(HOURS, "clerk")
    assert answer.text == computed.text
    assert calls(site, answer) == [("read", "malformed output"), ("find", "malformed output")]


def test_the_deadline_ends_a_reply_that_trickles_in(shared_library, model):
    model.script(read=Trickle())
    with model.serving(shared_library, chat_timeout_seconds=0.3) as site:
        answer = site.ask(MAY_LEND, "clerk")
    assert (answer.verdict, calls(site, answer)) == ("conditional", [("read", "timeout")])


def test_an_outage_after_a_round_that_wanted_more_hands_over(shared_library, model):
    assert shared_library.ask(HOURS, "clerk").outcome == "answered"
    model.script(finding(outcome="more", searches=["holidays"]), Status(400))
    with model.serving(shared_library) as site:
        assert site.ask(HOURS, "clerk").outcome == "escalated"


def test_restarts_tickets_and_shared_answers_repeat_no_call(site, model):
    confirm, failures = Traversal.confirm, iter([True, True])

    def overtaken(traversal):
        if next(failures, False):
            raise GenerationGone("overtaken")
        confirm(traversal)

    with model.serving(site):
        model.script(read=LEND)
        with mock.patch.object(Traversal, "confirm", overtaken):
            site.ask(MAY_LEND, "clerk", conversation="c")
        assert len(model.requests) == 1
        model.script(GOOD)
        last = site.ask(HOURS, "clerk", conversation="c")
        assert LEAD in site.ask("", "clerk", follows=last.trace_id, for_everyone=True).text
        handed_over = site.ask("", "clerk", follows=last.trace_id, choice="human")
    assert (handed_over.ticket.status, len(model.requests)) == ("queued", 2)
    ((content,),) = (row.values() for row in site.sql("SELECT content FROM tickets"))
    assert all(line["text"] for line in content["conversation"]) and LEAD in json.dumps(content)


def test_what_the_model_wrote_from_restricted_text_reaches_neither_the_desk_nor_a_channel(site, model):
    def found(sent):
        return finding("7400", lead="It is 7400 francs.", outcome="answer" if "7400" in str(sent) else "nothing")(sent)

    model.script(found)
    with model.serving(site):
        answer = site.ask(BUDGET, "insider")
        shared = site.ask("", "insider", follows=answer.trace_id, for_everyone=True)
        site.ask("", "insider", follows=answer.trace_id, choice="human")
    assert answer.text.startswith("It is 7400 francs.") and shared.outcome == "escalated"
    assert "7400" not in shared.model_dump_json(exclude={"trace_id"}) + str(site.sql("SELECT content FROM tickets"))


def test_no_slot_or_connection_is_held_while_the_model_is_waited_for(site, model):
    asking = QUESTIONS_AT_ONCE + 2
    held = []

    def count_open_transactions():
        held.extend(site.sql("SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND state ~ 'idle in'"))

    all_waiting = threading.Barrier(asking, count_open_transactions, timeout=60)
    model.script(GOOD, read=lambda sent: (all_waiting.wait(), reading())[1])
    with model.serving(site, chat_timeout_seconds=120), ThreadPoolExecutor(asking + 1) as pool:
        events = [*range(asking), 0]
        answers = list(pool.map(lambda n: site.ask(HOURS, "clerk", event_id=f"event {n}"), events))
    assert held == [] and all(LEAD in each.text for each in answers)
    assert (answers[0].trace_id, len(model.requests)) == (answers[-1].trace_id, 2 * asking)


def test_access_that_ends_while_the_model_writes_holds_at_once(site, model):
    def revoking(sent):
        folder = library()
        folder.files["people.csv"] = folder.files["people.csv"].replace("role.clerk,board", "role.clerk,")
        site.ingest(folder)
        return finding("7400", lead="It is 7400 francs.")(sent)

    model.script(revoking, NOTHING)
    with model.serving(site):
        answer = site.ask(BUDGET, "insider")
    assert "7400" in json.dumps(model.requests[1].sent)
    assert answer.outcome == "escalated" and "7400" not in answer.model_dump_json(exclude={"trace_id"})
    recorded = site.audit(answer)["chat_model"]["calls"]
    assert "7400" not in json.dumps([(each["sent"], each["received"]) for each in recorded])
    assert (recorded[1]["purpose"], recorded[1]["sent"]) == ("find", None)


def test_the_flow_goes_on_after_each_wait_and_repeats_no_step(shared_library, model):
    model.script(BAD, GOOD)
    with model.serving(shared_library) as site:
        root, *spans = site.audit(site.ask(HOURS, "clerk"))["spans"]
    steps = {each["span_id"]: each["name"] for each in spans if each["parent_id"] == root["span_id"]}
    assert " ".join(name for name in steps.values() if " " not in name) == (
        "recall read understand plan gather_evidence find draft verify repair draft verify answer remember record"
    )
    assert [steps[each["parent_id"]] for each in spans if each["name"] == "chat scripted"] == ["read", "find", "repair"]


def test_a_reply_that_another_overtakes_while_the_model_writes_goes_on_from_that_one(site, model):
    first = site.ask(MAY_LEND, "clerk", conversation="c")
    plain, overtaking = site.assistant, []

    def overtaken(sent):
        if not overtaking:
            overtaking.append(plain.ask(Question("", "clerk@example.org", conversation="c", choice="yes")))
        stated = [(key, "the other one", True) for key in sent["conversation"][-1]["proviso_asks_about"]]
        return reading(may("act.lend", stated=stated, continues=True))

    model.script(read=overtaken)
    with model.serving(site):
        last = site.ask("They have shown me the other one.", "clerk", conversation="c")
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
    questions = ("May I lend rare books after a board vote?", "Who are the vault keepers?", BUDGET)
    prompts = []
    for folder in (without, hiding):
        wanted = [{"entity": "proc.reset", "relation": None}, {"entity": "Vault keepers", "relation": "OWNS"}]
        model.script(finding(outcome="more", searches=["board vote budget"], traversals=wanted, around=[1]))
        model.read = lambda sent: reading(
            may("act.lend", additions=[("circumstance", "after a board vote")])
            if "lend" in sent["message"]
            else question(entities=["proc.reset", "team.maps"], queries=["budget for maps"])
        )
        with model.serving(new_site(folder)) as site:
            for each in questions:
                site.ask(each, "clerk", conversation="c")
        prompts.append([each.body for each in model.requests])
    assert prompts[0] == prompts[1] and len(prompts[0]) >= 10
    assert "clerk@example.org" not in json.dumps(prompts)
