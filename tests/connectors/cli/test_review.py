import io
from types import SimpleNamespace

from tests.support.folders import MAY_LEND, RULES, library
from tests.support.reviews import SECURED, propose, secured, unexcepted


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_ending_the_input_at_the_prompt_confirms_nothing_and_is_no_crash(site, monkeypatch):
    folder = library()
    folder.files[RULES] += "\nThese rules no longer apply."
    site.ingest(folder)
    monkeypatch.setattr("tests.support.site.io", SimpleNamespace(StringIO=Terminal))
    result = site.command("review", "confirm", stdin="")
    assert (result.returncode, result.stderr.strip()) == (1, "Aborted!") and "still hold?" in result.stdout
    assert site.sql("SELECT 1 FROM audit_records WHERE outcome = 'review_approved'") == []


def test_a_proposal_is_shown_previewed_and_decided_by_its_id_or_by_filters(without_extraction, new_site):
    site = new_site(unexcepted())
    (item,) = propose(site, secured())

    def review(*arguments):
        result = site.command("review", *arguments)
        assert result.returncode == 0, result.stderr
        return result.stdout

    assert item in review("list", "--kind", "exception") and review("list", "--kind", "alias") == "0 proposed.\n"
    assert SECURED in review("show", item)
    assert "→ conditional" in review("preview", "--all")
    assert review("preview", item, "--reject") == "Verdicts that would change: 0.\n"
    assert f"Still to review: 0.\n  {item} exception As an exception, “Staff” may" in review("approve", "--all")
    assert site.ask(MAY_LEND, "clerk").verdict == "conditional"
    assert "Still to review: 1." in review("undo", item)
    assert review("reject", "--all", "--kind", "exception", "--reason", "misread").startswith("Rejected: 1.")
    assert site.ask(MAY_LEND, "clerk").verdict == "no"
