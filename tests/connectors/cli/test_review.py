import io
from types import SimpleNamespace

from tests.support.folders import RULES, library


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
