import pytest

from agent.documents.readers.limits import MAX_TEXT_BYTES
from agent.errors import Refusal
from tests.support.folders import BOARD, EXCEPTIONS, MAY_LEND, RULES, Folder, library

HOURS, CLOSING = "docs/hours.md", "When does the reading room close?"


def stored_anywhere(site, text):
    tables = ("documents", "passages", "postings", "assertions")
    return any(site.sql(f"SELECT 1 FROM {table} t WHERE t::text ILIKE %s", f"%{text}%") for table in tables)


def test_a_second_ingest_changes_nothing(graph_site):
    report = graph_site.ingest(library())
    assert (report.published, report.generation, report.embedded, report.unchanged) == (False, 1, 0, 5)


def test_a_change_replaces_the_old_text_and_embeds_only_itself(site):
    folder, stages = library(), []
    vectors = site.sql("SELECT count(*) FROM embeddings")
    folder.files[HOURS] = folder.files[HOURS].replace("weekdays", "workdays")
    report = site.ingest(folder, lambda stage, done, total: stages.append(stage))
    assert (report.changed, report.embedded, report.generation) == (1, 1, 2)
    assert list(dict.fromkeys(stages)) == ["Reading", "Embedding", "Publishing"]
    assert "workdays" in site.ask(CLOSING).text
    assert not stored_anywhere(site, "weekday")
    assert site.sql("SELECT count(*) FROM embeddings") == vectors


def test_a_deleted_document_takes_its_passages_and_facts_along(graph_site):
    folder = library()
    del folder.files[EXCEPTIONS]
    for deleted in (1, 0):
        report = graph_site.ingest(folder)
        assert (report.deleted, report.errors) == (deleted, [])
        assert "was deleted" in report.warnings[0].reason
    assert graph_site.ask(MAY_LEND, "clerk").verdict == "no"
    assert not stored_anywhere(graph_site, "volumes")
    graph_site.ingest(library())
    assert graph_site.ask(MAY_LEND, "clerk").verdict == "conditional"


def test_a_fact_that_another_document_also_states_stays(graph_site):
    folder = library()
    folder.relate("role.clerk", "INHERITS", "role.staff", HOURS)
    graph_site.ingest(folder)
    del folder.files[HOURS]
    graph_site.ingest(folder)
    assert graph_site.ask(MAY_LEND, "clerk").verdict == "conditional"


@pytest.fixture(scope="module")
def reused_site(module_site):
    """Each test that takes it begins by ingesting its own folder."""
    return module_site(library())


@pytest.mark.parametrize(
    ("path", "content", "reason"),
    [
        (EXCEPTIONS, b"\x89PNG\r\n\x1a\n\x00\x00", "not a text file"),
        (EXCEPTIONS, b"", "it is empty"),
        (EXCEPTIONS, b"x" * (MAX_TEXT_BYTES + 1), "larger than the limit of 10 MB"),
        ("facts/all.yaml", "entities:\n  - {key: a", "not valid YAML in line"),
        ("facts/all.yaml", "entities:\n\t- {key: a}", "line 2: it is indented with a tab"),
        ("facts/all.yaml", "entitys: []", "unknown section"),
        ("facts/all.yaml", "", "must hold"),
        ("people.csv", "name\nAnn", "no header row with the column email"),
        ("access.yaml", "- {match: 'docs/{a,b}/**', readers: [everyone]}", "one entry for each"),
        ("ontology.yaml", "extends: nothing", "no pack"),
        ("access.yaml", "- {match: docs/**, readers: [board]}", "must be everyone, group:NAME or user:EMAIL"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "bytes",
)
def test_a_bad_file_is_reported_and_costs_nothing_else(reused_site, path, content, reason):
    site, folder = reused_site, library()
    folder.files["ontology.yaml"] = "extends: service-desk"
    assert site.ingest(folder).errors == []
    folder.files[path] = content
    folder.files[HOURS] = folder.files[HOURS].replace("18:30", "19:45")
    for _ in range(2):
        (error,) = site.ingest(folder).errors
        assert error.file == path and reason in error.reason
        assert site.ask(MAY_LEND, "clerk").verdict == "conditional"
    assert "19:45" in site.ask(CLOSING).text
    assert BOARD not in site.ask("budget for maps", "clerk").retrieved


def test_a_page_with_only_front_matter_is_no_error(site):
    folder = library()
    folder.files["docs/moved.md"] = "---\nredirect_to: /elsewhere\n---\n"
    report = site.ingest(folder)
    assert (report.errors, list(map(str, report.warnings))) == ([], ["docs/moved.md: it holds markup but no text"])


def test_while_access_is_broken_nobody_reads_a_new_document(site):
    folder = library()
    folder.files["access.yaml"] += "- {match: docs/new.md, readers: [group:board]"
    folder.state("docs/new.md", "The reading room will be sold.")
    site.ingest(folder)
    assert "docs/new.md" not in site.ask(CLOSING, "chief").retrieved


def test_a_misnamed_access_file_opens_nothing(new_site):
    folder = library()
    folder.files["access.yml"] = folder.files.pop("access.yaml")
    site = new_site()
    assert "rename access.yml to access.yaml" in site.ingest(folder).errors[0].reason
    assert site.ask(CLOSING, "chief").retrieved == []


def test_it_says_when_everyone_or_nobody_may_read(new_site):
    site, folder = new_site(), Folder(files={HOURS: "The reading room closes at 18:30."})
    assert "readable by everyone" in str(site.ingest(folder).warnings[0])
    assert "18:30" in site.ask(CLOSING).text
    folder.files["access.yaml"] = "[]"
    assert str(site.ingest(folder).warnings[0]).endswith("readable by nobody")
    assert site.ask(CLOSING).retrieved == []


def test_a_link_is_not_followed_and_hidden_files_are_skipped(site, tmp_path):
    root = library().write(tmp_path / "knowledge")
    (root / "docs/leak.md").symlink_to(root / BOARD)
    (root / "docs/.draft.md").write_text("A draft.")
    (root / "docs/photo.bmp").write_bytes(b"BM")
    report = site.ingest(root)
    assert [(m.file, report.added) for m in report.errors + report.warnings] == [
        ("docs/leak.md", 0),
        ("docs/photo.bmp", 0),
    ]


def test_a_folder_without_docs_deletes_nothing(site, tmp_path):
    with pytest.raises(Refusal, match="has no docs/ folder"):
        site.ingest(tmp_path)
    assert RULES in site.ask(MAY_LEND, "clerk").retrieved


def test_an_own_ontology_with_csv_facts(new_site, engine):
    folder = Folder()
    folder.state("docs/films.md", "Night Ferry was directed by Ada Quill.")
    folder.files |= {
        "ontology.yaml": "classes: {Movie: {properties: {year: {type: integer, min: 1890}}}, Person: {}}\n"
        "relations: {DIRECTED_BY: {from: [Movie], to: [Person]}}",
        "facts/entities.csv": "key,type,name,year\nm,Movie,Night Ferry,1950\np,Person,Ada Quill,\nold,Movie,Cave,7\n",
        "facts/relations.csv": "from,type,to,source\nm,DIRECTED_BY,p,docs/films.md\n",
    }
    site = new_site(**engine)
    assert list(map(str, site.ingest(folder).errors)) == ["facts/entities.csv: old: year must be at least 1890, not 7"]
    answer = site.ask("Who directed Night Ferry?")
    assert "Ada Quill" in answer.text
    assert [fact["type"] for fact in site.audit(answer)["facts"]] == ["DIRECTED_BY"]
