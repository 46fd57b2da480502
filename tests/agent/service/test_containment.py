"""An unexpected error costs only the sentence, file, step or question in which it happens."""

import json
from contextlib import contextmanager
from pkgutil import resolve_name
from unittest import mock

import pytest

from agent.errors import Unavailable
from tests.support.folders import MAY_LEND, library
from tests.support.reviews import reviewer

CARDS = "docs/cards.md"
SHREDDING, NO_LENDING = "Staff may shred catalogue cards.", "The chief must not lend rare books during an audit."
ODD = "Clerks may shred catalogue cards on Fridays."
NEW_SECTION = "\n\n## Audits\n\n"
READING = "agent.extraction.reading.statements.StatementReader.read"
SECTION = "agent.extraction.pipeline.read_section"
LINKING = "agent.extraction.linking.rules.RuleLinker._place"
ALL_LINKING = "agent.extraction.pipeline.Extraction.link"


@contextmanager
def failing(function, text="", error=IndexError):
    """In each call that is given the text."""
    real = resolve_name(function)

    def attempt(*arguments, **options):
        given = (getattr(each, "finding", each) for each in arguments)
        if any(text in repr(each) for each in given):
            raise error("what a document says")
        return real(*arguments, **options)

    with mock.patch(function, attempt):
        yield


def with_pages(**pages):
    folder = library()
    folder.state(CARDS, f"## Shredding\n\n{SHREDDING}")
    for name, text in pages.items():
        folder.state(f"docs/{name}.md", text)
    return folder


def proposed(site):
    return {item.quote for item in reviewer(site).items(kinds=["rule", "exception"])}


@pytest.mark.parametrize(("step", "between"), [(READING, NEW_SECTION), (LINKING, " "), (SECTION, NEW_SECTION)])
def test_a_sentence_or_section_is_reported_and_tried_again_and_the_rest_is_proposed(new_site, tmp_path, step, between):
    site, folder = new_site(), with_pages(cards=f"{between}{NO_LENDING}").write(tmp_path / "library")
    with failing(step, NO_LENDING):
        ingested, extracted = site.command("ingest", folder), site.command("review", "extract")
    assert (ingested.returncode, extracted.returncode, proposed(site)) == (0, 1, {SHREDDING})
    for result in (ingested, extracted):
        assert f"warning: extraction: {CARDS}: Cards › " in result.stderr and "IndexError in " in result.stderr
        assert "1 have failed" in result.stdout and "what a document says" not in result.stderr
    assert (site.command("review", "extract").returncode, proposed(site)) == (0, {SHREDDING, NO_LENDING})


@pytest.mark.parametrize("step", [ALL_LINKING, "agent.checking.checkup.check"])
def test_a_step_after_the_ingest_costs_only_itself(new_site, tmp_path, step):
    site, folder = new_site(), with_pages().write(tmp_path / "library")
    with failing(step):
        result = site.command("ingest", folder)
        assert site.ask(MAY_LEND, "chief").verdict == "yes"
    assert result.returncode == 0 and "is tried again by the next run" in result.stderr
    result = site.command("ingest", folder)
    assert ("warning" in result.stderr, "Check: " in result.stdout, proposed(site)) == (False, True, {SHREDDING})


def test_a_file_is_reported_and_tried_again_and_the_others_are_published(new_site):
    site, folder = new_site(), with_pages()
    with failing("agent.documents.document.cut_passages", CARDS):
        report = site.ingest(folder)
    assert [(each.file, "IndexError in " in each.reason) for each in report.errors] == [(CARDS, True)]
    assert site.ask(MAY_LEND, "chief").verdict == "yes"
    report = site.ingest(folder)
    assert (report.errors, report.added) == ([], 1)


def test_no_verdict_is_given_if_the_unreviewed_text_cannot_be_weighed(shared_library):
    for step in ("agent.review.pending.PendingProposals.changing", "agent.flow.unreviewed.UnsettledSentences.of"):
        with failing(step):
            for person in ("chief", "clerk"):
                answer = shared_library.ask(MAY_LEND, person, opens_ticket=False)
                assert (answer.outcome, answer.reason, "Error" in answer.text) == ("escalated", "unreviewed", False)
            assert "18:30" in shared_library.ask("When does the reading room close?").text


def test_a_question_costs_only_its_line_and_an_outage_ends_the_run(shared_library, tmp_path):
    questions = [MAY_LEND, "May I wind the clock?", MAY_LEND]
    lines = [
        {"id": n, "question": q, "as": "chief@example.org", "outcome": "answered"} for n, q in enumerate(questions)
    ]
    (path := tmp_path / "questions.jsonl").write_text("\n".join(map(json.dumps, lines)))
    with failing("agent.flow.steps.reading.parse", "clock"):
        batch, scored = shared_library.command("ask", "--batch", path), shared_library.command("eval", path, "--json")
    assert [json.loads(line)["outcome"] for line in batch.stdout.splitlines()] == ["answered", "failed", "answered"]
    assert batch.returncode == 1 and "line 2: IndexError in " in batch.stderr
    answers = json.loads(scored.stdout)["strategies"]["graph"]["answers"]
    assert [each["grade"] for each in answers] == ["correct", "handed_over", "correct"]
    assert scored.returncode == 1 and "failed: graph 1: IndexError in " in scored.stderr

    with failing("agent.flow.steps.reading.parse", "clock", Unavailable):
        batch = shared_library.command("ask", "--batch", path)
    assert (batch.returncode, len(batch.stdout.splitlines())) == (1, 1)
