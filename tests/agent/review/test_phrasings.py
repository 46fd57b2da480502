"""A chat model's phrasings count once they are approved, and no question goes to it for that."""

import json

import pytest

from agent.review.backfill import backfill
from tests.support.console import Visitor, replica, text
from tests.support.extracting_model import ExtractingModel
from tests.support.folders import BOARD, library
from tests.support.reviews import reviewer

BIN = "May I bin index slips?"


@pytest.fixture
def model(monkeypatch):
    with ExtractingModel() as server:
        for name, value in (server.variables | {"chat_for": "phrasings"}).items():
            monkeypatch.setenv(f"PROVISO_{name.upper()}", value)
        server.phrasings = {
            "Shred catalogue cards": {
                "en": ["Shred catalogue cards", "bin index slips", "clear out old stock", "tear up slips"],
                "fr": ["détruire des fiches"],
            },
            "Lend rare books": {"en": ["Lend rare books", "clear out old stock"]},
            "Deposit": {"en": ["Deposit", "security payment", "no security payment"]},
            "Sell the Zephyr atlas": {"en": ["Sell the Zephyr atlas", "auction the Zephyr maps"]},
        }
        yield server
        server.shutdown()


def with_a_secret():
    folder = library()
    shredding = {"GOVERNS": "act.shred", "APPLIES_TO": "role.clerk"}
    folder.rule("rule.shred", "permit", "docs/cards.md", "Clerks may shred catalogue cards.", **shredding)
    folder.entity("act.sell", "Action", "Sell the Zephyr atlas", source=BOARD)
    return folder


def proposed(site, person):
    return {item.facts[0].key: item for item in reviewer(site, person).items(kinds=["phrasing"])}


def names(site, person, key):
    with reviewer(site, person).view() as view:
        return {name for each in view.reviewed(key) for name in each.fact.names}


def test_phrasings_wait_for_review_and_are_as_hidden_as_their_source(new_site, model):
    site = new_site(folder := with_a_secret())
    assert backfill(site.runtime).is_done
    prompts = [json.dumps(each.sent) for each in model.requests]
    assert sorted(("Zephyr" in each, "Deposit" in each) for each in prompts) == [(False, True), (True, False)]
    assert model.passes() == ["phrase", "phrase"]

    items = proposed(site, "chief")
    assert {key: item.facts[0].names[1:] for key, item in items.items()} == {
        "act.shred": ("bin index slips", "tear up slips", "détruire des fiches"),
        "cond.deposit": ("security payment",),
        "act.sell": ("auction the Zephyr maps",),
    }
    assert "act.sell" not in proposed(site, "clerk") and site.ask(BIN, "clerk").verdict is None

    reviewer(site, "chief").approve([items["act.shred"].id, items["act.sell"].id])
    reviewer(site, "chief").reject([items["cond.deposit"].id], "Too loose")
    assert site.ask(BIN, "clerk").verdict == "yes"
    assert ("auction the Zephyr maps" in names(site, "chief", "act.sell"), names(site, "clerk", "act.sell")) == (
        True,
        set(),
    )

    # Neither a decision, nor an ingest, nor a question costs a call. What is deleted takes its phrasings along.
    folder.entities.remove(folder.find("act.sell"))
    site.ingest(folder)
    assert (backfill(site.runtime).is_done, proposed(site, "chief"), model.passes()) == (True, {}, [])
    assert site.sql("SELECT key FROM phrasings WHERE phrasings LIKE '%Zephyr%'") == []
    reviewer(site, "chief").undo([items["act.shred"].id])
    assert list(proposed(site, "chief")) == ["act.shred"] and site.ask(BIN, "clerk").verdict is None


def test_phrasings_are_approved_together_in_the_console_and_on_the_command_line(new_site, model):
    site = new_site(with_a_secret())
    backfill(site.runtime)
    visitor = Visitor(replica(site)).sign_in(site, "clerk", "reviewer")
    assert "Review the phrasings" in text(visitor.page("review"))
    page, item = text(visitor.page("review/phrasings")), proposed(site, "clerk")["act.shred"]
    assert "tear up slips" in page and "Zephyr" not in page
    assert "has proposed these words" in text(visitor.page("review/item", id=item.id))
    visitor.send_form("review/phrasings", ids=[f"{item.id} bin index slips"])
    assert names(site, "clerk", "act.shred") == {"Shred catalogue cards", "bin index slips"}

    assert site.command("review", "approve", "--all", "--kind", "phrasing").returncode == 0
    assert "security payment" in names(site, "clerk", "cond.deposit") and proposed(site, "clerk") == {}


def test_an_entry_that_becomes_public_gets_no_phrasings_from_a_restricted_prompt(new_site, model):
    folder = with_a_secret()
    folder.entity("act.move", "Action", "Move shelves", source=BOARD)
    model.phrasings["Move shelves"] = {"en": ["Move shelves", "shift the Zephyr racks"]}
    site = new_site(folder)
    backfill(site.runtime)
    assert "act.move" in proposed(site, "chief")

    folder.entity("act.move", "Action", "Move shelves", source="docs/cards.md")
    model.phrasings["Move shelves"] = {"en": ["Move shelves", "shift the racks"]}
    site.ingest(folder)
    assert "act.move" not in proposed(site, "clerk")
    model.passes()
    assert (backfill(site.runtime).is_done, model.passes()) == (True, ["phrase"])
    assert proposed(site, "clerk")["act.move"].facts[0].names[1:] == ("shift the racks",)
    assert (backfill(site.runtime).is_done, model.passes()) == (True, [])
