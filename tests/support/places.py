"""Each kind of source behind the same few verbs, for the suite that all must pass."""

import hashlib
import os
from contextlib import ExitStack, contextmanager
from unittest import mock

from agent.documents.report import BadFile
from agent.domain.people import Person
from agent.domain.sources import Scan, SourceDown
from agent.ingest.sync.run import SyncOptions, refresh, sync
from agent.stores.record import KnowledgeStore
from agent.stores.snapshot import open_snapshot
from connectors.sources import choice as sources
from connectors.sources.choice import declare, open_sources
from connectors.sources.declarations import declaration
from tests.support import confluence, sharepoint, teams
from tests.support.folders import PEOPLE
from tests.support.loopback import Loopback
from tests.support.website import Website

SECRETS = {"WIKI_TOKEN": confluence.TOKEN, "APP_SECRET": teams.PASSWORD}
# Content that no reader takes, under any name.
UNREADABLE = "\x00\x00"


class Place:
    """`put(title, sentence)` gives the document's id. `restrict` leaves a document to the group board."""

    # Whether readers go by document, and not by source.
    is_selective = True
    has_dates = True

    def __init__(self, site, resources, folder):
        self.site, self.folder, self.fields, self.resources = site, folder, {}, resources
        self.other_host = resources.enter_context(Loopback())
        self.begin(resources)

    def declare(self, *others):
        declare({each.name: declaration(each.fields) for each in (self, *others)}, self.site.runtime.database)

    def sync(self, progress=lambda *_: None, options=None):
        self.declare()
        with open_sources(self.site.runtime.database) as sources:
            return sync(sources, self.site.runtime, progress, options or SyncOptions())

    def refresh(self):
        self.declare()
        with open_sources(self.site.runtime.database, [self.name]) as (source,):
            return refresh(source, self.site.runtime)

    def restrict(self, title):
        self.fields["readers"] = ["group:board"]

    def release(self, title):
        self.fields["readers"] = ["everyone"]

    def spoil(self, title):
        self.put(title, UNREADABLE)

    def recover(self):
        self.server.recover()

    def fetches(self):
        return self.server.count(r"^/help/|/pages/\d+$|/content$")


class FolderPlace(Place):
    name, is_selective, has_dates = "share", False, False

    def begin(self, resources):
        self.documents = self.folder / "share"
        self.documents.mkdir()
        self.fields = {
            "type": "folder",
            "path": self.documents,
            "readers": ["everyone"],
            "url": "https://files.example",
        }
        self.root = self.documents

    def put(self, title, sentence):
        (self.documents / f"{title}.md").write_text(f"# {title}\n\n{sentence}\n")
        return f"{self.name}/{title}.md"

    def remove(self, title):
        (self.documents / f"{title}.md").unlink()

    def break_listing(self):
        self.root.rename(self.folder / "away")

    def recover(self):
        (self.folder / "away").rename(self.root)

    def fetches(self):
        """None that could be saved: a file's version is its digest."""

    def url(self, title):
        return f"https://files.example/{title}.md"


class KnowledgePlace(FolderPlace):
    name, is_selective = "docs", True

    def begin(self, resources):
        self.root = self.folder / "knowledge"
        self.documents = self.root / "docs"
        self.documents.mkdir(parents=True)
        (self.root / "people.csv").write_text(PEOPLE)
        self.release(None)
        self.fields = {"type": "folder", "path": self.root, "url": "https://files.example"}

    def restrict(self, title):
        with (self.root / "access.yaml").open("a") as access:
            access.write(f"- {{match: docs/{title}.md, readers: [group:board]}}\n")

    def release(self, title):
        (self.root / "access.yaml").write_text("- {match: docs/**, readers: [everyone]}\n")


class WebsitePlace(Place):
    name, is_selective = "cms", False

    def begin(self, resources):
        self.server, self.edits = resources.enter_context(Website()), 0
        self.fields = {"type": "website", "sitemap": f"{self.server.url}/sitemap.xml", "readers": ["everyone"]}

    def put(self, title, sentence):
        self.edits += 1
        self.server.pages[f"/help/{title}"] = f"<title>{title}</title><h1>{title}</h1><p>{sentence}</p>"
        self.server.lastmod[f"/help/{title}"] = f"2031-02-03T10:{self.edits:02}:00+01:00"
        return f"cms/help/{title}"

    def remove(self, title):
        del self.server.pages[f"/help/{title}"]

    def break_listing(self):
        self.server.upset("/maps/1", 500)

    def url(self, title):
        return f"{self.server.url}/help/{title}"


class ConfluencePlace(Place):
    name = "wiki"

    def begin(self, resources):
        self.server, self.ids = resources.enter_context(confluence.Confluence(self.other_host)), {}
        login = {"user": confluence.USER, "token_env": "WIKI_TOKEN"}
        self.fields = {"type": "confluence", "url": self.server.url, "spaces": ["LIB"], **login}

    def page(self, title):
        return self.server.content[self.ids[title]]

    def put(self, title, sentence, **more):
        if title not in self.ids:
            self.ids[title] = self.server.add(str(100 + len(self.ids)), title, **more).id
        page = self.page(title)
        page.body, page.version = f"<p>{sentence}</p>", page.version + 1
        return f"wiki/{page.id}"

    def remove(self, title):
        self.page(title).status = "trashed"

    def restrict(self, title):
        self.page(title).groups = ["board"]

    def release(self, title):
        self.page(title).groups = []

    def break_listing(self):
        self.server.upset(r"/pages\?", 500)

    def url(self, title):
        return f"{self.server.url}/wiki/spaces/LIB/pages/{self.ids[title]}"


class SharePointPlace(Place):
    name = "intranet"

    def begin(self, resources):
        self.server = server = resources.enter_context(sharepoint.SharePoint(self.other_host))
        self.fields = {"type": "sharepoint", "site": server.site_url, "login_url": server.url, "graph_url": server.url}
        self.fields |= {"tenant": teams.TENANT, "app_id": teams.APP_ID, "secret_env": "APP_SECRET"}

    def put(self, title, sentence, **more):
        if title not in self.server.items:
            self.server.add(title, f"{title}.md", **more)
        self.server.change(title, data=sentence.encode())
        return f"intranet/{hashlib.sha256(sharepoint.FILES.encode()).hexdigest()[:8]}/{title}"

    def remove(self, title):
        self.server.change(title, is_deleted=True)

    def restrict(self, title):
        self.server.change(title, permissions=[sharepoint.to_group("board")])

    def release(self, title):
        self.server.change(title, permissions=None)

    def break_listing(self):
        self.server.upset("/delta", 500)

    def url(self, title):
        return f"{self.server.site_url}/Documents/{title}.md"


PLACES = (KnowledgePlace, FolderPlace, WebsitePlace, ConfluencePlace, SharePointPlace)


@contextmanager
def opened(kind, site, folder):
    """Yields the place. Its `pauses` are the seconds that it was asked to wait, and did not."""
    with ExitStack() as resources, mock.patch.dict(os.environ, SECRETS):
        place = kind(site, resources, folder)
        place.pauses = []
        for module in ("agent.retries", "connectors.sources.client"):
            resources.enter_context(mock.patch(f"{module}.sleep", place.pauses.append))
        yield place


ASKERS = {
    name: Person(email=f"{name}@example.org", groups=groups)
    for name, groups in {"clerk": (), "chief": ("board",), "insider": ("board",), "both": ()}.items()
}
ALL, BOARD = set(ASKERS), {"chief", "insider"}


def readers_of(site, document):
    """Who of the askers reads it. A question and an evaluation work that out differently, and must agree."""

    def reads(person):
        with open_snapshot(site.runtime.database, person) as snapshot:
            return snapshot.readable([document])

    found = {name for name, person in ASKERS.items() if reads(person)}
    with site.runtime.database.connection() as connection:
        needed = KnowledgeStore(connection).document_readers().get(document, [()])
    assert found == {n for n, person in ASKERS.items() if all(set(person.principals) & set(each) for each in needed)}
    return found


def traces_of(site, pattern):
    """The tables that hold a text, of all but those that record what was asked and answered."""
    tables = site.sql("SELECT tablename AS name FROM pg_tables WHERE schemaname = 'public'")
    names = [
        each["name"] for each in tables if not each["name"].startswith(("audit", "replies", "checkpoint", "ticket"))
    ]
    # Only the strings of a row, since any id or number may have the same digits.
    text = """SELECT 1 FROM {} t, jsonb_path_query(to_jsonb(t), 'strict $.**') v
              WHERE jsonb_typeof(v) = 'string' AND v #>> '{{}}' ~* %s"""
    return [name for name in names if site.sql(text.format(name), pattern)]


class Look:
    """One scan of a place, without any store."""

    def __init__(self, place, after=None, is_thorough=True):
        kind = {"website": sources.Website, "confluence": sources.Confluence, "sharepoint": sources.SharePoint}
        self.source = kind[place.fields["type"]](place.name, declaration(place.fields), place.resources)
        self.scan = Scan(place.name, is_thorough, after.scan.memory if after else "")
        try:
            self.source.scan(self.scan)
        except (BadFile, SourceDown) as error:
            self.scan.fail(error)
        self.entries, report = self.scan.entries, self.scan.report
        self.errors, self.warnings = "\n".join(map(str, report.errors)), "\n".join(map(str, report.warnings))

    def readers(self, document):
        if (needed := self.entries[document].readers) is None:
            return None

        def holds(person, principal):
            return not self.scan.members.get(principal, set()).isdisjoint(person.principals)

        return {n for n, person in ASKERS.items() if all(any(holds(person, p) for p in each) for each in needed)}

    def fetch(self, document, validator=""):
        return self.source.fetch(self.entries[document], validator)
