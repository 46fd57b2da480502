"""Extraction after an ingest, in a worker, and on demand."""

from unittest import mock

import pytest

from agent.extraction.pipeline import Extraction
from agent.extraction.reading.chat import ExtractionFailed
from agent.review.backfill import backfill, queue_backfill
from tests.support.folders import BOARD, library
from tests.support.reviews import reviewer

CARDS, SHREDDING = "docs/cards.md", "Staff may shred catalogue cards."
MAY_SHRED = "May I shred catalogue cards?"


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
    assert site.sql("SELECT digest FROM readings WHERE reading LIKE '%may shred%'") == []


def test_a_failure_is_tried_again_and_an_interrupted_run_goes_on(new_site, read):
    site, real = new_site(with_cards()), read.side_effect

    def failing(error):
        def attempt(extraction, passage, faults):
            if passage.section == "Storage" or (passage.section == "Shredding" and error is ExtractionFailed):
                raise error("the model is down")
            return real(extraction, passage, faults)

        return attempt

    assert not backfill(site.runtime, seconds=0).is_done
    read.side_effect = failing(ExtractionFailed)
    standing = backfill(site.runtime)
    assert (standing.is_done, standing.failed, rules(site)) == (False, 1, [])
    read.side_effect = failing(KeyboardInterrupt)
    with pytest.raises(KeyboardInterrupt):
        backfill(site.runtime)
    read.side_effect, _ = real, sections(read)
    assert (backfill(site.runtime).is_done, sections(read), len(rules(site))) == (True, ["Storage"], 1)


def test_running_out_of_time_within_linking_is_no_fault_of_a_sentence(new_site, without_extraction):
    folder, calls = library(), []
    folder.state(CARDS, "Porters may wind the old clock if it rains.")
    site = new_site(folder)

    def is_up_once_linking_has_begun(_, share):
        calls.append(share)
        return calls.count(1) > 1

    with mock.patch("agent.review.backfill._Backfill._has_used", is_up_once_linking_has_begun):
        progress = backfill(site.runtime, seconds=60)
    assert (calls.count(1), progress.is_linked, progress.failed) == (2, False, 0)
    assert backfill(site.runtime).is_done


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
