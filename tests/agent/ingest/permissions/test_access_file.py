"""What access.yaml gives to whom, and the slips that show in a folder by itself."""

import random
import re

import pytest

from agent.documents.report import BadFile, IngestReport
from agent.domain.readers import EVERYONE, NOBODY
from agent.ingest.permissions.access_file import AccessFile, AccessRule, read_access
from agent.ingest.permissions.folder_access import FolderAccess
from agent.ingest.permissions.patterns import PathPattern
from connectors.sources.folder import list_folder
from tests.support.folders import CLINIC, FREIGHT, HOTEL, Folder, access_file

BOARD = (("group:board",),)
BONUS, CARS = "docs/board/bonus.md", "docs/cars.md"
OPEN, CLOSED = ("docs/**", "everyone"), ("docs/board/**", "group:board")


@pytest.fixture
def look(tmp_path):
    def at(files, documents=(BONUS, CARS)):
        report = IngestReport()
        root = Folder(files=dict.fromkeys(documents, "Text.") | files).write(tmp_path)
        access = FolderAccess(list_folder(root), report)
        return [access.readers(each) for each in documents], "\n".join(map(str, report.errors))

    return at


@pytest.mark.parametrize(
    "path",
    [
        "acess.yaml",
        "access.yml",
        "access.yaml.txt",
        "Access.YAML",
        ".access.yaml",
        "access",
        "zugriff.yaml",
        "droits.txt",
        "docs/access.yaml",
        "docs/board/accès.yml",
        "facts/access.yaml",
        "config/live/permessi.yaml",
    ],
)
def test_a_misnamed_or_misplaced_file_opens_nothing(look, path):
    readers, errors = look({path: "# Who reads what\n" + access_file(OPEN, CLOSED)})
    assert readers == [NOBODY, NOBODY]
    assert path in errors


def test_other_files_are_not_taken_for_it(look):
    files = {
        "documents.yaml": "- {match: docs/cars.md, valid_from: 2030-01-01}\n# readers: see the wiki",
        "sources.yaml": "sources: {share: {type: folder, path: share, readers: [everyone]}}",
        "README.md": "# Notes\n\nTo restrict something, write:\n\n" + access_file(CLOSED),
        "docs/access.md": "# Access\n\nThe door opens at nine.",
    }
    assert look(files) == ([EVERYONE, EVERYONE], "")


@pytest.mark.parametrize("text", ["", "# To do\n", "[]"])
def test_an_empty_file_is_an_error(look, text):
    readers, errors = look({"access.yaml": text})
    assert readers == [NOBODY, NOBODY]
    assert "readers: [everyone]" in errors


@pytest.mark.parametrize(
    ("pattern", "meant"),
    [
        ("board/**", BONUS),
        ("doc/board/", BONUS),
        ("docs/baord/**", BONUS),
        ("docs/boards", BONUS),
        ("docs/board/*.pdf", BONUS),
        ("bonus.md", BONUS),
        ("docs/board/bonus", BONUS),
        ("docs/board/**", "docs/Board 2027/bonus.md"),
        ("docs/board/**", "docs/internal/board/bonus.md"),
        ("docs/Geschaeftsleitung/**", "docs/Geschäftsleitung/bonus.md"),
        ("docs/conseil-d-administration/**", "docs/Conseil d'administration/prime.md"),
        ("docs/contabilita/**", "docs/contabilità/premio.md"),
    ],
)
def test_a_restriction_that_matches_nothing_holds_for_what_it_meant(look, pattern, meant):
    readers, errors = look({"access.yaml": access_file(OPEN, (pattern, "group:board"))}, (meant, CARS))
    assert readers == [BOARD, EVERYONE]
    assert meant in errors and "may_be_empty: true" in errors


@pytest.mark.parametrize("pattern", ["docs/vorstand/**", "**/*.xlsx", "docs/vorstand/cars/**"])
def test_where_nothing_tells_what_it_meant_it_holds_for_all(look, pattern):
    assert look({"access.yaml": access_file(OPEN, (pattern, "group:board"))})[0] == [BOARD, BOARD]
    ahead = access_file(OPEN) + f'- {{match: "{pattern}", readers: [group:board], may_be_empty: true}}'
    assert look({"access.yaml": ahead}) == ([EVERYONE, EVERYONE], "")


@pytest.mark.parametrize(
    "documents", [("docs/vorstand/bonus.md", "docs/notice-board.md"), ("docs/borad/bonus.md", "docs/notice-board/a.md")]
)
def test_a_chance_likeness_does_not_draw_the_restriction_away(look, documents):
    assert look({"access.yaml": access_file(OPEN, CLOSED)}, documents)[0] == [BOARD, BOARD]


@pytest.mark.parametrize(
    ("entries", "readers"),
    [
        ([CLOSED, OPEN], BOARD),
        ([OPEN, CLOSED, ("**/*.md", "everyone")], BOARD),
        ([OPEN, CLOSED, ("docs/*/bonus.md", "everyone")], BOARD),
        ([OPEN, CLOSED, ("docs/board/", "everyone")], BOARD),
        ([("docs/**", "group:board"), ("**", "everyone")], BOARD),
        ([OPEN, CLOSED, ("docs/board/**", "everyone")], BOARD),
        ([("docs/Board/", "group:board"), OPEN], BOARD),
        ([(BONUS, "group:board"), ("docs/board/**", "everyone")], BOARD),
        ([("**/bonus*", "group:board"), OPEN], BOARD),
        ([CLOSED, ("docs/**", "group:board, group:staff")], BOARD),
        ([CLOSED, ("docs/**", "group:staff")], (("group:board",), ("group:staff",))),
    ],
)
def test_a_shadowed_restriction_holds_until_the_document_is_named(look, entries, readers):
    (found,), errors = look({"access.yaml": access_file(*entries)}, [BONUS])
    assert found == readers
    (remedy,) = re.findall("`(- .*)`", errors)
    (found,), errors = look({"access.yaml": access_file(*entries) + remedy}, [BONUS])
    assert (found != readers, errors) == (True, "")


@pytest.mark.parametrize(
    "entries",
    [
        [CLOSED, (BONUS, "everyone")],
        [CLOSED, ("docs/board/*.md", "everyone")],
        [("docs/**", "group:staff"), ("docs/board", "everyone")],
        [("docs/**", "group:staff"), ("**/bonus.*", "everyone")],
        [("**", "group:staff"), OPEN],
        [("docs/*.md", "group:staff"), ("docs/board/**", "everyone")],
    ],
)
def test_a_more_specific_entry_opens_on_purpose(look, entries):
    (found, _), errors = look({"access.yaml": access_file(*entries)})
    assert (found, errors) == (EVERYONE, "")


@pytest.mark.parametrize("folder", [CLINIC, FREIGHT, HOTEL, CLINIC.parents[1] / "starter/knowledge"])
def test_the_samples_have_no_slip(folder):
    FolderAccess(list_folder(folder), report := IngestReport())
    assert report.errors + report.warnings == []


def test_patterns_match_as_their_regular_expressions_do_and_the_index_misses_none():
    generator, meanings = random.Random(7), {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]"}
    texts = ["".join(generator.choices([*meanings, *"aaB/", "[ab]"], k=generator.randint(1, 5))) for _ in range(200)]
    patterns = list(map(PathPattern, texts))
    access = AccessFile(AccessRule(match=text, readers="everyone") for text in texts)
    for path in ("".join(generator.choices("aabB/", k=generator.randint(1, 7))) for _ in range(100)):
        assert access.matching(path) == [rule for rule in access.rules if rule.may_cover(path)]
        for text, pattern in zip(texts, patterns, strict=True):
            parts = re.split(r"(\*\*/|\*\*|\*|\?)", text.rstrip("/"))
            inside = "(?:/.*)?" * (len(parts) == 1 or text.endswith("/"))
            expression = "".join(meanings.get(part, re.escape(part)) for part in parts) + inside
            assert pattern.surely_covers(path) == bool(re.fullmatch(expression, path))


def test_no_pattern_backtracks_without_bound():
    access = read_access(access_file(("**a" * 100 + "b*", "everyone"), ("*a" * 100 + "b*", "everyone")))
    assert access.readers("a" * 250) is None
    with pytest.raises(BadFile, match="1000"):
        read_access(access_file(("**/" * 400, "everyone")))
