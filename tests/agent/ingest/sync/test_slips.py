"""A slip between two runs opens no document, and deletes no collection."""

import re
import shutil

import pytest

from agent.stores.record import KnowledgeStore
from tests.support.feeds import FEED, KETTLE, FeedFolder, kettle, ladle, reply
from tests.support.folders import PEOPLE, Folder, access_file

ALL, BOARD, NOBODY = (("everyone",),), (("group:board",),), ((),)
BONUS, PLANS, CARS = "docs/board/bonus.md", "docs/board/plans.md", "docs/cars.md"
OPEN, CLOSED = ("docs/**", "everyone"), ("docs/board/**", "group:board")
SECRET = "# Bonus pool\n\nThe bonus pool for this year is 84000 euros.\n"
CANTEEN = "# Canteen\n\nThe canteen serves soup from noon.\n"


class Office:
    """A folder that stays at one path, and its site."""

    def __init__(self, site, root):
        self.site, self.root = site, root
        self.files = {
            "people.csv": PEOPLE,
            "access.yaml": access_file(OPEN, CLOSED),
            BONUS: SECRET,
            PLANS: "# Plans\n\nWe will close the northern branch.\n",
            CARS: "# Cars\n\nHand in fuel receipts within 30 days.\n",
        }
        assert self.ingest() == ""

    def write(self):
        shutil.rmtree(self.root, ignore_errors=True)
        return Folder(files=self.files).write(self.root)

    def ingest(self, **options):
        return "\n".join(map(str, self.site.ingest(self.write(), **options).errors))

    def sync(self, *arguments, more=""):
        file = self.write().with_name("sources.yaml")
        file.write_text(f"sources:\n  docs: {{type: folder, path: {self.root}}}\n{more}")
        return self.site.command("sync", file, *arguments)

    def move(self, old, new, text=None):
        self.files[new] = text or self.files[old]
        del self.files[old]

    def drop(self, prefix):
        self.files = {path: text for path, text in self.files.items() if not path.startswith(prefix)}

    def readers(self, *documents):
        with self.site.runtime.database.connection() as connection:
            return list(map(KnowledgeStore(connection).document_readers().get, documents))


@pytest.fixture
def office(new_site, tmp_path):
    return Office(new_site(), tmp_path / "knowledge")


def remedy(errors):
    return re.findall("`(- .*?)`", errors)[-1] + "\n"


def test_without_its_file_a_folder_stays_closed_until_it_is_opened(office):
    office.drop("access.yaml")
    office.files["docs/canteen.md"] = CANTEEN
    for _ in range(3):
        errors = office.ingest()
        assert office.readers(BONUS, CARS, "docs/canteen.md") == [BOARD, ALL, NOBODY]
    office.files["access.yaml"] = remedy(errors)
    assert (office.ingest(), office.readers(BONUS, "docs/canteen.md")) == ("", [ALL, ALL])
    office.drop("access.yaml")
    assert "not found" in office.ingest()


def test_a_copy_without_the_file_stays_closed_and_another_folder_does_not(office):
    office.drop("access.yaml")
    office.drop(PLANS)
    office.root = office.root.with_name("copy")
    office.move(BONUS, "docs/pool.md", SECRET + "\nIt is paid in May.\n")
    assert ("not found" in office.ingest(), office.readers("docs/pool.md")) == (True, [NOBODY])

    copy, office.root = office.files, office.root.with_name("other")
    office.files = {"docs/canteen.md": CANTEEN}
    assert (office.ingest(), office.readers("docs/canteen.md", CARS)) == ("", [ALL, None])
    office.files = copy
    assert ("not found" in office.ingest(), office.readers("docs/pool.md")) == (True, [NOBODY])


@pytest.mark.parametrize(
    ("new", "text"),
    [
        ("docs/pool.md", None),
        ("docs/pool.txt", SECRET.replace("84000", "91000") + "\nIt is paid in May.\n"),
        ("docs/pay.md", "# Variable pay\n\nThis year, 84000 euros are set aside for bonuses.\n"),
        ("docs/pay/bonus.md", "# Prämien\n\nDer Topf ist gefüllt.\n"),
        (CARS, SECRET),
    ],
    ids=["as it was", "edited", "reworded", "by its name", "over another"],
)
def test_a_moved_document_keeps_its_readers_until_it_is_named(office, new, text):
    office.move(BONUS, new, text)
    office.files["docs/canteen.md"] = CANTEEN
    for _ in range(2):
        errors = office.ingest()
        assert office.readers(new, "docs/canteen.md") == [BOARD, ALL]
    office.files["access.yaml"] += remedy(errors)
    assert (office.ingest(), office.readers(new)) == ("", [ALL])


def test_a_renamed_folder_stays_closed_with_what_is_new_in_it(office):
    for path in (BONUS, PLANS):
        office.move(path, path.replace("board", "vorstand"))
    office.files["docs/vorstand/canteen.md"] = CANTEEN
    moved = ("docs/vorstand/bonus.md", "docs/vorstand/canteen.md")
    assert ("matches no document" in office.ingest(), office.readers(*moved, CARS)) == (True, [BOARD, BOARD, ALL])
    office.files["access.yaml"] = access_file(("docs/**", "everyone, group:staff"))
    assert (BONUS in office.ingest(), office.readers(*moved)) == (True, [BOARD, BOARD])
    office.files["access.yaml"] += access_file(("docs/vorstand/**", "everyone"))
    assert (office.ingest(), office.ingest(), office.readers(*moved)) == ("", "", [ALL, ALL])


def test_a_move_is_seen_across_runs_and_when_its_place_is_taken(office):
    office.files |= {"docs/archive/old.md": office.files[PLANS], PLANS: "# Plans\n\nNone so far.\n"}
    office.drop(BONUS)
    office.ingest()
    office.files["docs/pool.md"] = SECRET
    office.ingest()
    office.move("docs/pool.md", "docs/pot.md")
    assert ("docs/pot.md" in office.ingest(), office.readers("docs/pot.md", "docs/archive/old.md")) == (
        True,
        [BOARD] * 2,
    )


def test_an_edited_document_that_turns_up_in_a_later_run_is_known_by_its_name(office):
    office.drop(BONUS)
    assert office.ingest() == ""
    office.files["docs/bonus.md"] = f"{SECRET}\nThis is final.\n"
    errors = office.ingest()
    assert office.readers("docs/bonus.md") == [BOARD]
    office.files["access.yaml"] += remedy(errors)
    assert office.ingest() == "" and office.readers("docs/bonus.md") != [BOARD]


def test_what_is_done_on_purpose_is_no_error(office):
    office.files["docs/copy.md"] = office.files[PLANS]
    office.move(BONUS, "docs/board/pool.md")
    office.files["access.yaml"] = access_file(OPEN, ("docs/board/**", "group:board, group:hr"))
    wider = (("group:board", "group:hr"),)
    assert (office.ingest(), office.readers("docs/board/pool.md", "docs/copy.md")) == ("", [wider, ALL])
    office.files["access.yaml"] = access_file(OPEN)
    assert (office.ingest(), office.readers(PLANS)) == ("", [ALL])


def test_a_restriction_whose_documents_are_gone_closes_only_what_is_new(office):
    office.files["docs/board-games.md"] = "# Games\n\nChess is on Fridays.\n"
    office.ingest()
    office.drop("docs/board/")
    office.files["docs/canteen.md"] = CANTEEN
    for _ in range(2):
        assert "may_be_empty" in office.ingest()
        assert office.readers("docs/board-games.md", CARS, "docs/canteen.md") == [ALL, ALL, BOARD]
    office.files["access.yaml"] = office.files["access.yaml"].replace("board]", "board], may_be_empty: true")
    assert (office.ingest(), office.readers("docs/canteen.md")) == ("", [ALL])


def test_a_fact_is_as_closed_as_its_moved_source(new_site):
    folder = Folder()
    folder.state(CARS, "Hand in fuel receipts within 30 days.")
    folder.state(BONUS, "PAY-7 means Bonus frozen.")
    folder.entity("err.7", "ErrorCode", "PAY-7", source=BONUS)
    folder.entity("state.frozen", "SystemState", "Bonus frozen", source=BONUS)
    folder.relate("err.7", "INDICATES", "state.frozen", BONUS)
    site = new_site(folder)
    folder.files["docs/pay.md"] = folder.files.pop(BONUS)
    folder.files["access.yaml"] = access_file(OPEN)
    for source in (BONUS, "docs/pay.md"):
        for fact in (*folder.entities, *folder.relations):
            fact["source"] = source
        site.ingest(folder)
        assert site.sql("SELECT DISTINCT readers FROM assertions s JOIN audiences a ON a.id = s.audience") == [
            {"readers": [["group:board"]]}
        ]
    assert ["frozen" in site.ask("What does PAY-7 mean?", who).text for who in ("chief", "clerk")] == [True, False]


def test_a_sync_and_a_refresh_hold_as_an_ingest_does(office):
    office.move(BONUS, "docs/pool.md")
    assert [office.sync(*each).returncode for each in (["--permissions"], ["--permissions"], [])] == [1, 1, 1]
    assert office.readers("docs/pool.md") == [BOARD]
    office.move(PLANS, "docs/public/plans.md")
    office.files["access.yaml"] = access_file(OPEN, ("docs/public/**", "everyone"))
    office.sync("--permissions")
    office.sync()
    assert office.readers("docs/pool.md", "docs/public/plans.md") == [BOARD, ALL]
    office.drop("access.yaml")
    assert (office.sync("--permissions").returncode, office.readers("docs/pool.md")) == (1, [BOARD])


def test_a_renamed_feed_keeps_its_readers(new_site):
    folder = FeedFolder()
    folder.files["access.yaml"] += '- {match: "feeds/embargo*", readers: [group:board], may_be_empty: true}'
    folder.files |= {FEED: reply(ladle()), "feeds/embargo.json": reply(kettle())}
    site = new_site(folder)
    folder.files["feeds/new.json"] = folder.files.pop("feeds/embargo.json")
    assert [error.file for error in site.ingest(folder).errors] == [f"feeds/new.json#{KETTLE}"]
    with site.runtime.database.connection() as connection:
        assert KnowledgeStore(connection).document_readers()[f"feeds/new.json#{KETTLE}"] == BOARD


def test_an_empty_folder_deletes_nothing_without_the_flag(office):
    office.files = {}
    assert f"proviso ingest {office.root} --allow-deletions" in office.ingest()
    assert office.readers(BONUS, CARS) == [BOARD, ALL]
    assert "84000" in office.site.ask("What is the bonus pool for this year?", "chief").text

    office.files = {"access.yaml": access_file(("docs/**", "group:board")), "people.csv": "email\nann@example.org"}
    assert (office.sync().returncode, office.readers(CARS)) == (1, [BOARD])
    assert office.site.sql("SELECT email FROM people") == [{"email": "ann@example.org"}]
    office.files["access.yaml"] = access_file(OPEN)
    assert office.site.command("ingest", office.write(), "--allow-deletions").returncode == 0
    assert office.readers(BONUS, CARS) == [None, None]


def test_a_placeholder_is_no_new_folder_at_the_same_path(office):
    office.drop("docs/")
    office.files["docs/canteen.md"] = CANTEEN
    assert ("3 of its 3" in office.ingest(), office.readers(CARS)) == (True, [ALL])
    office.drop("access.yaml")
    assert (office.ingest(), office.readers(CARS, "docs/canteen.md")) == ("", [None, ALL])


def test_most_of_a_large_collection_may_move_but_not_go(office):
    notes = [f"docs/notes/{number}.md" for number in range(12)]
    office.files |= {path: f"Shelf {number} holds maps." for number, path in enumerate(notes)}
    office.ingest()
    for path in notes:
        office.move(path, path.replace("notes/", "shelves/no-"))
    assert office.ingest() == ""
    whole, office.files = office.files, {"people.csv": PEOPLE, "docs/canteen.md": CANTEEN}
    assert "15 of its 15" in office.ingest()
    office.files = whole
    office.drop("docs/shelves/")
    for root in (office.root, office.root.with_name("half-copied")):
        office.root = root
        assert "12 of its 15" in office.ingest()
    assert office.readers("docs/shelves/no-3.md") == [ALL]
    assert (office.sync("--allow-deletions").returncode, office.readers("docs/shelves/no-3.md")) == (0, [None])


def test_another_source_that_lists_little_is_hidden_and_kept(office, tmp_path):
    (share := tmp_path / "share").mkdir()
    for number in range(12):
        (share / f"{number}.md").write_text(f"Shelf {number} holds maps.")
    declared = f"  share: {{type: folder, path: {share}, readers: everyone}}"
    assert office.sync(more=declared).returncode == 0
    for number in range(11):
        (share / f"{number}.md").unlink()
    assert "proviso sync --only share --allow-deletions" in office.sync(more=declared).stderr
    assert office.readers("share/3.md") not in ([None], [ALL])
    assert office.sync("--only", "share", "--allow-deletions", more=declared).returncode == 0
    assert office.readers("share/3.md", "share/11.md") == [None, ALL]


def test_a_folder_source_does_not_open_what_is_restricted_within_it(office, tmp_path):
    share = tmp_path / "share"
    files = {"menu.md": CANTEEN, "hr/pay.md": SECRET, "old/pay.md": SECRET, "old/access.yaml": access_file(CLOSED)}
    Folder(files=files).write(share)
    declared = f"""
  share: {{type: folder, path: {share}, readers: everyone}}
  hr: {{type: folder, path: {share}/hr, readers: group:board}}
  again: {{type: folder, path: {office.root}/docs, readers: everyone}}"""
    assert "error: share/old/access.yaml" in office.sync(more=declared).stderr
    documents = ("share/menu.md", "share/hr/pay.md", "share/old/pay.md", "again/board/bonus.md")
    assert office.readers(*documents) == [ALL, (*BOARD, *ALL), NOBODY, NOBODY]
    (share / "hr").rename(share / "people")
    assert "which the source hr restricts, is missing" in office.sync(more=declared).stderr
    assert office.readers("share/menu.md", "share/people/pay.md") == [ALL, None]
