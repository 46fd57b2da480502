"""Wrong answers and resolved tickets in the queue."""

import pytest

from agent.errors import Refusal
from agent.stores.reports import record_feedback
from agent.stores.tickets import resolve, ticket_called
from tests.support.folders import BOARD, MAY_LEND, library
from tests.support.reviews import reviewer

QUESTION, RESOLUTION = "Where do visitors park their bicycles?", "Visitors park their bicycles in the east yard."


def test_a_wrong_answer_is_shown_to_those_who_may_read_what_it_cited(site):
    for question in (MAY_LEND, "What is the budget for new maps?"):
        answer = site.ask(question, "insider")
        record_feedback(site.runtime.database, answer.trace_id, "insider@example.org", "wrong", "outdated")
    (public,) = reviewer(site).items()
    assert (public.kind, public.question, public.comment, public.answer) == ("feedback", MAY_LEND, "outdated", "")
    insider = reviewer(site, "chief")
    assert "7400" in insider.items()[1].answer

    insider.reject([public.id], "it was right")
    assert (reviewer(site).items(), len(insider.items())) == ([], 1)
    site.sql("DELETE FROM feedback")
    assert [each.question for each in insider.items("rejected")] == [""]


def test_a_question_about_a_restricted_matter_is_hidden_though_its_answer_cites_nothing(new_site):
    folder = library()
    for key, name in (("act.sell", "Sell the map room"), ("role.trustee", "Trustee")):
        folder.entity(key, "Action" if key == "act.sell" else "Role", name, source=BOARD)
    folder.rule(
        "rule.sale", "permit", BOARD, "Trustees may sell the map room.", APPLIES_TO="role.trustee", GOVERNS="act.sell"
    )
    folder.files["people.csv"] += "guest@example.org,,board,en\n"
    site = new_site(folder)
    answer = site.ask("May I sell the map room?", "guest")
    assert (answer.outcome, answer.citations) == ("clarify", [])
    record_feedback(site.runtime.database, answer.trace_id, "guest@example.org", "wrong")
    assert (reviewer(site).items(), len(reviewer(site, "chief").items())) == ([], 1)


def test_a_resolution_becomes_a_document_for_the_chosen_readers(new_site):
    site = new_site(library(), desk_groups="board")
    database, review = site.runtime.database, reviewer(site, "chief")
    ticket = ticket_called(database, site.ask(QUESTION, "clerk").ticket.id)
    resolve(database, ticket, "1", RESOLUTION)
    (item,) = review.items()
    assert (item.answer, reviewer(site).items()) == (RESOLUTION, [])
    for attempt, reason in [
        (lambda: review.approve([item.id]), "needs readers"),
        (lambda: review.publish(item.id, ["board"]), "must be everyone, group:NAME"),
        (lambda: review.publish(item.id, ["group:others"]), "must include the reviewer"),
        (lambda: review.publish(item.id, ["everyone"], " "), "is empty"),
    ]:
        with pytest.raises(Refusal, match=reason):
            attempt()

    review.publish(item.id, ["group:board"])
    assert site.ingest(library()).published is False
    (citation,) = site.ask(QUESTION, "insider").citations
    assert (citation.document, citation.quote) == (f"desk.resolutions/{ticket.id}.md", RESOLUTION)
    assert "east yard" not in site.ask(QUESTION, "clerk").model_dump_json()

    review.undo([item.id])
    assert "east yard" not in site.ask(QUESTION, "insider").model_dump_json()
    review.publish(item.id, ["everyone"], "# Bicycles\n\nVisitors park their bicycles in the west yard.")
    assert "west yard" in site.ask(QUESTION, "clerk").text
