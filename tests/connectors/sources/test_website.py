import gzip
from datetime import UTC, datetime

import pytest

from agent.documents.readers.limits import MAX_DOCUMENT_BYTES
from agent.documents.report import BadFile
from agent.domain.sources import Denied
from tests.support.confluence import TOKEN
from tests.support.places import Look


def test_ids_follow_the_paths_and_other_hosts_are_skipped(cms):
    cms.server.pages = dict.fromkeys(["/", "/de/", "/de/Gr%C3%BCsse", "/page?id=7&x=1", "/Intern/pay"], "a")
    cms.server.also_listed = [f"{cms.other_host.url}/page", "not a url"]
    cms.fields["exclude"] = "/intern/*"
    look = Look(cms)
    assert sorted(look.entries) == ["cms/de/Grüsse", "cms/de/index", "cms/index", "cms/page?id=7&x=1"]
    assert "skipped 2 URLs" in look.warnings
    cms.fields["include"] = ["/de/*"]
    assert len(Look(cms).entries) == 2


def test_without_a_sure_lastmod_the_request_is_conditional(cms):
    today = datetime.now(UTC).date().isoformat()
    lastmods = {"/none": "", "/wrong": "yesterday", "/today": today, "/old": "2020-01-31", "/time": f"{today}T00:00Z"}
    cms.server.pages, cms.server.lastmod = dict.fromkeys(lastmods, "a"), lastmods
    look = Look(cms)
    assert sorted(key for key, entry in look.entries.items() if entry.version) == ["cms/old", "cms/time"]
    validator = look.fetch("cms/none").validator
    assert look.fetch("cms/none", validator) is None
    cms.server.pages["/none"] = "b"
    assert look.fetch("cms/none", validator).content.data == b"b"


@pytest.mark.parametrize(
    ("body", "told"),
    [
        (b"<html><body>Sign in</body></html>", "not a sitemap"),
        (b"<urlset><url><loc>/a</loc></url><url><lo", "not valid XML"),
        (b"\x1f\x8bnot packed", "not valid gzip"),
        (gzip.compress(b" " * 51 * 2**20, 1), "larger than the limit of 50 MB"),
        (None, "another host"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_sitemap_makes_the_listing_incomplete(cms, body, told):
    foreign = f"<sitemapindex><sitemap><loc>{cms.other_host.url}/map.xml</loc></sitemap></sitemapindex>"
    cms.server.upset("/maps/1", 200, body=body or foreign.encode())
    look = Look(cms)
    assert (told in look.errors, look.scan.is_complete, cms.other_host.calls) == (True, False, [])


def test_an_index_that_lists_itself_ends(cms):
    body = f"<sitemapindex><sitemap><loc>{cms.server.url}/sitemap.xml</loc></sitemap></sitemapindex>"
    cms.server.upset("/maps/1", 200, body=body.encode())
    page = cms.put("Page", "a")
    assert list(Look(cms).entries) == [page]


def test_no_request_leaves_the_host_and_a_login_form_replaces_nothing(cms):
    page, cms.fields["token_env"] = cms.put("Page", "a"), "WIKI_TOKEN"
    look = Look(cms)
    cms.server.pages |= {"/login": "Sign in", "/help/Page/": "moved", "/shot.png": b"picture"}
    images = look.fetch(page).content.images
    assert list(map(images, ("../shot.png", "gone.png", f"{cms.other_host.url}/a.png"))) == [b"picture", None, None]
    for location in (f"{cms.other_host.url}/help/Page", "/login"):
        cms.server.upset("/Page$", 302, {"location": location}, times=1)
        with pytest.raises(Denied, match="redirects to"):
            look.fetch(page)
    cms.server.upset("/Page$", 301, {"location": "/help/Page/"}, times=1)
    assert look.fetch(page).content.data == b"moved"
    assert {call.headers["authorization"] for call in cms.server.calls} == {f"Bearer {TOKEN}"}
    assert cms.other_host.calls == []


def test_a_page_past_the_limit_is_refused(cms):
    page = cms.put("Page", "x" * MAX_DOCUMENT_BYTES)
    with pytest.raises(BadFile, match="larger than the limit"):
        Look(cms).fetch(page)
