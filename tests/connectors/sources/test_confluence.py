import pytest

from agent.documents.readers.limits import MAX_DOCUMENT_BYTES
from tests.support.confluence import account
from tests.support.places import ALL, BOARD, Look


def test_a_reader_needs_the_space_and_every_restriction_above(wiki):
    top = wiki.put("Top", "a", groups=["board"])
    child = wiki.put("Child", "b", parent=wiki.ids["Top"])
    grandchild = wiki.put("Grandchild", "c", parent=wiki.ids["Child"], users=["acc-clerk", "acc-both", "acc-insider"])
    beside = wiki.put("Beside", "d")
    look = Look(wiki)
    assert list(map(look.readers, (top, child, grandchild, beside))) == [BOARD, BOARD, {"insider"}, ALL]

    wiki.server.permissions = [
        ("user", "acc-chief", "read"),
        ("user", "acc-clerk", "read"),
        ("group", "staff", "export"),
    ]
    look = Look(wiki)
    assert list(map(look.readers, (child, grandchild, beside))) == [{"chief"}, set(), {"chief", "clerk"}]


def test_folders_and_archived_pages_above_count_and_are_not_listed(wiki):
    wiki.server.add("1", "Old", status="archived", groups=["board"])
    for number in range(2, 6):
        wiki.server.add(str(number), "Folder", type="folder", parent=str(number - 1))
    page = wiki.put("Deep", "a", parent="5")
    look = Look(wiki)
    assert (list(look.entries), look.readers(page)) == ([page], BOARD)


@pytest.mark.parametrize(
    ("path", "status", "body"),
    [
        ("content/100/restriction", 404, b"{}"),
        ("content/100/restriction", 500, b""),
        ("content/100/restriction", 200, b'{"restrictions": {}}'),
    ],
)
def test_a_level_that_cannot_be_read_closes_all_below_it(wiki, path, status, body):
    top, child, beside = wiki.put("Top", "a"), wiki.put("Child", "b", parent="100"), wiki.put("Beside", "c")
    wiki.server.upset(path, status, body=body)
    look = Look(wiki)
    assert list(map(look.readers, (top, child, beside))) == [None, None, ALL]
    assert "permissions cannot be read" in look.entries[child].fault


def test_ancestors_that_leave_out_the_parent_close_the_page(wiki):
    wiki.server.add("1", "Draft", status="draft", groups=["board"])
    page = wiki.put("Child", "a", parent="1")
    wiki.server.upset("/ancestors", 200, body=b'{"results": []}')
    assert Look(wiki).readers(page) is None


def test_roles_grant_only_if_they_read_and_an_access_class_only_if_it_is_mapped(wiki):
    page, wiki.server.mode = wiki.put("Page", "a"), "ROLES"
    wiki.server.assignments = [
        ("GROUP", "board", "viewer"),
        ("GROUP", "staff", "exporter"),
        ("ACCESS_CLASS", "all-licensed-users", "viewer"),
    ]
    look = Look(wiki)
    assert look.readers(page) == BOARD and "all-licensed-users: it grants nothing" in look.warnings
    wiki.fields["groups"] = {"all-licensed-users": "everyone"}
    assert Look(wiki).readers(page) == ALL


def test_guests_apps_and_hidden_addresses_are_nobody(wiki):
    page = wiki.put("Page", "a")
    wiki.server.accounts |= {
        "acc-clerk": account("clerk", isExternalCollaborator=True),
        "acc-chief": account("chief", accountType="customer"),
        "acc-both": account("both", accountStatus="inactive"),
        "acc-insider": account("insider", email=""),
    }
    look = Look(wiki)
    assert look.readers(page) == set() and "hide their email address" in look.warnings
    wiki.fields["users"] = {"acc-insider": "user:Insider@example.org", "acc-clerk": "user:clerk@example.org"}
    assert Look(wiki).readers(page) == {"insider"}


def test_attachments_follow_their_page_and_images_are_part_of_it(wiki):
    page = wiki.put("Page", "a", groups=["board"])
    wiki.page("Page").attachments = attached = {
        "att1": ("Notes.md", "application/octet-stream", b"A note.", 1),
        "att2": ("shot.png", "image/png", b"picture", 1),
        "att3": ("film.mp4", "video/mp4", b"film", 1),
        "att4": ("Huge.md", "text/markdown", b"x" * (MAX_DOCUMENT_BYTES + 1), 1),
    }
    look = Look(wiki)
    assert (list(look.entries), look.readers("wiki/att1")) == ([page, "wiki/att1", "wiki/att4"], BOARD)
    assert "larger than the limit" in look.entries["wiki/att4"].fault
    assert look.fetch("wiki/att1").content.data == b"A note."
    assert list(map(look.fetch(page).content.images, ("shot.png", "elsewhere.png"))) == [b"picture", None]
    assert [call.headers.keys() & {"authorization", "cookie"} for call in wiki.other_host.calls] == [set(), set()]

    wiki.release("Page")
    listings, quick = wiki.server.count("/attachments"), Look(wiki, after=look, is_thorough=False)
    assert (quick.readers("wiki/att1"), wiki.server.count("/attachments")) == (ALL, listings)
    attached["att2"] = ("shot.png", "image/png", b"another", 2)
    assert look.entries[page].version == quick.entries[page].version != Look(wiki).entries[page].version


def test_it_waits_as_long_as_it_is_told_and_goes_past_an_empty_page(wiki):
    pages = [wiki.put(f"Page {number}", "a") for number in range(5)]
    wiki.server.upset(r"/pages\?", 429, {"retry-after": "70"}, times=6)
    look = Look(wiki)
    assert (list(look.entries), look.errors, look.scan.is_complete) == (pages, "", True)
    assert len(wiki.pauses) >= 6 and max(wiki.pauses) <= 70 and wiki.pauses[0] > 10


def test_a_next_link_to_another_host_is_not_followed(wiki):
    body = f'{{"results": [], "_links": {{"next": "{wiki.other_host.url}/wiki/more"}}}}'
    wiki.server.upset(r"/pages\?", 200, body=body.encode())
    look = Look(wiki)
    assert ("another host" in look.errors, look.scan.is_complete, wiki.other_host.calls) == (True, False, [])


def test_a_listing_or_a_group_that_breaks_off_leaves_the_scan_incomplete(wiki):
    for number in range(3):
        wiki.put(f"Page {number}", "a")
    for path, status in ((r"/pages\?.*cursor=2", 500), ("/membersByGroupId", 500), ("/membersByGroupId", 403)):
        wiki.recover()
        wiki.server.upset(path, status)
        look = Look(wiki)
        assert (look.scan.is_complete, look.scan.members) == (False, {})
    wiki.fields["groups"] = {"staff": "group:board"}
    assert Look(wiki).readers("wiki/100") == BOARD


def test_a_space_that_is_not_seen_is_an_error_that_leaves_the_others(wiki):
    page, wiki.fields["spaces"] = wiki.put("Page", "a"), ["GONE", "LIB"]
    look = Look(wiki)
    assert ("space GONE: no space has this key" in look.errors, look.scan.may_delete) == (True, False)
    assert look.readers(page) == ALL


def test_an_outage_ends_the_scan_soon(wiki):
    for number in range(40):
        wiki.put(f"Page {number}", "a")
    wiki.server.upset("/restriction", 503)
    look = Look(wiki)
    assert ("answered 503" in look.errors, look.scan.is_complete) == (True, False)
    assert wiki.server.count("/restriction") < 40


def test_a_wrong_or_missing_token_is_named(wiki, monkeypatch):
    monkeypatch.setenv("WIKI_TOKEN", "wrong")
    assert "Confluence answered 401" in Look(wiki).errors
    monkeypatch.delenv("WIKI_TOKEN")
    assert "WIKI_TOKEN is not set" in Look(wiki).errors
