"""`proviso init`, `migrate` and `fetch-models`."""

import json

import psycopg
import pytest

from agent.models.settings import EMBEDDER, RERANKER
from tests.support.site import run_command


def test_the_starter_folder_ingests_cleanly_and_passes_its_own_catalogue(new_site, tmp_path):
    site, folder = new_site(), tmp_path / "our rules"
    (folder / ".git").mkdir(parents=True)
    assert f"proviso ingest '{folder}'" in site.command("init", folder).stdout
    report = site.ingest(folder)
    assert (report.errors, report.warnings) == ([], [])
    assert json.loads(site.command("check", "--json").stdout)["findings"] == []
    for line in (folder / "questions.jsonl").read_text(encoding="utf-8").splitlines():
        expected = json.loads(line)
        answer = site.ask(expected["question"], expected["as"].partition("@")[0])
        assert (answer.outcome, answer.verdict) == (expected["outcome"], expected.get("verdict"))
        assert (answer.value and answer.value.amount) == expected.get("value")
        assert all(text in answer.text for text in expected.get("contains", []))


@pytest.mark.parametrize("target", [".", "people.csv", "people.csv/below"])
def test_init_overwrites_nothing(tmp_path, target):
    (tmp_path / "people.csv").write_text("ours")
    assert run_command("init", tmp_path / target).returncode == 2
    assert [path.read_text() for path in tmp_path.iterdir()] == ["ours"]


def test_migrate_sets_up_an_empty_database_without_a_graph(databases, tmp_path):
    url = databases.url(databases.create("template0"))
    told = run_command("migrate", database_url=url, home=tmp_path / "home").stdout
    with psycopg.connect(url) as connection:
        (revision,) = connection.execute("SELECT version_num FROM alembic_version").fetchone()
    assert told == f"The database is at revision {revision}.\n" and not (tmp_path / "home").exists()


def test_fetch_models_opens_no_store(tmp_path):
    lines = run_command("fetch-models", home=tmp_path / "home").stdout.splitlines()
    assert [line.split()[0] for line in lines] == [EMBEDDER, RERANKER] and not (tmp_path / "home").exists()
