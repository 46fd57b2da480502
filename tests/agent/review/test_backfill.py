"""Extraction after an ingest, and in a worker."""

from unittest import mock

import pytest

from agent.extraction.pipeline import Extraction
from agent.review.backfill import backfill, queue_backfill
from tests.support.folders import BOARD, library
from tests.support.reviews import reviewer

CARDS, SHREDDING = "docs/cards.md", "Staff may shred catalogue cards."


def with_cards(source=CARDS):
    folder = library()
    folder.state(source, f"## Shredding\n\n{SHREDDING}\n\n## Storage\n\nThe drawers are made of oak.")
    return folder


def rules(site, person="clerk"):
    return [item for item in reviewer(site, person).items(kinds=["rule", "exception"]) if item.quote == SHREDDING]


@pytest.fixture
def read():
    with mock.patch.object(Extraction, "read", autospec=True, side_effect=Extraction.read) as spy:
        yield spy


def sections(read):
    found = [call.args[1].section for call in read.call_args_list]
    read.reset_mock()
    return found


def test_only_changed_sections_are_read_and_what_is_gone_is_forgotten_at_once(new_site, read):
    site = new_site(folder := with_cards())
    assert backfill(site.runtime).is_done
    # The sentences that the folder's own rules quote are not proposed.
    assert [item.quote for item in reviewer(site).items(kinds=["rule", "exception"])] == [SHREDDING]
    sections(read)
    site.ingest(folder)
    assert (backfill(site.runtime).is_done, sections(read)) == (True, [])

    folder.files[CARDS] = folder.files[CARDS].replace("oak", "ash")
    site.ingest(folder)
    assert len(rules(site)) == 1
    assert (backfill(site.runtime).is_done, sections(read)) == (True, ["Storage"])

    folder.files[CARDS] = folder.files[CARDS].replace(SHREDDING, "Nothing is thrown away.")
    site.ingest(folder)
    assert site.sql("SELECT id FROM proposals WHERE candidate LIKE '%may shred%'") == []
    assert site.sql("SELECT stamp FROM readings WHERE reading LIKE '%may shred%'") == []


def test_linking_looks_up_the_plain_relations_that_it_would_propose_and_reads_no_others(new_site):
    folder = library()
    for name in ("Bindery", "Ledger", "Atlas"):
        folder.entity(name.lower(), "Team" if name == "Bindery" else "Module", name)
    folder.state(CARDS, "The team Bindery owns the module Ledger.\n\nThe team Bindery owns the module Atlas.")
    folder.relate("bindery", "OWNS", "ledger", CARDS)
    site = new_site(folder)
    with mock.patch.object(Extraction, "link", autospec=True, side_effect=Extraction.link) as link:
        assert backfill(site.runtime).is_done
    assert "OWNS" not in {each.type for each in link.call_args.args[2].facts}
    proposed = site.sql("SELECT ends FROM proposals WHERE candidate LIKE '%OWNS%'")
    assert [row["ends"] for row in proposed] == [["atlas", "bindery"]]


def test_an_interrupted_run_goes_on(new_site, read):
    site, real = new_site(with_cards()), read.side_effect

    def interrupted(extraction, passage, faults):
        if passage.section == "Storage":
            raise KeyboardInterrupt
        return real(extraction, passage, faults)

    assert not backfill(site.runtime, seconds=0).is_done
    read.side_effect = interrupted
    with pytest.raises(KeyboardInterrupt):
        backfill(site.runtime)
    read.side_effect, _ = real, sections(read)
    assert (backfill(site.runtime).is_done, len(rules(site))) == (True, 1) and "Shredding" not in sections(read)


def test_a_rejection_outlasts_extraction_until_the_sentence_is_rewritten(new_site):
    site = new_site(folder := with_cards())
    backfill(site.runtime)
    reviewer(site).reject([item.id for item in rules(site)], "a misprint")
    site.sql("DELETE FROM readings; DELETE FROM extracted")
    assert (backfill(site.runtime).is_done, rules(site)) == (True, [])

    folder.files[CARDS] = folder.files[CARDS].replace("Staff may shred", "All staff may shred")
    site.ingest(folder)
    backfill(site.runtime)
    assert [item.quote for item in reviewer(site).items(kinds=["rule"])] == ["All staff may shred catalogue cards."]


def test_a_worker_extracts_what_a_command_has_left(new_site, monkeypatch):
    site = new_site(with_cards(BOARD))
    monkeypatch.delenv("PROVISO_EXTRACTION")
    with site.runtime.database.connection() as connection:
        queue_backfill(connection)
        queue_backfill(connection)
    assert len(site.sql("SELECT id FROM procrastinate_jobs")) == 1
    assert site.command("worker", "--once").returncode == 0
    assert (len(rules(site, "insider")), rules(site)) == (1, [])
