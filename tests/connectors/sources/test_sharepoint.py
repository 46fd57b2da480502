import pytest

from agent.documents.document import read_document
from agent.documents.report import BadFile
from tests.support.places import ALL, BOARD, Look
from tests.support.sharepoint import ALL_BUT_GUESTS, certificate_and_key, guid, link, to_claim, to_group, to_user
from tests.support.teams import OTHER_TENANT

OWNERS = f"c:0o.c|federateddirectoryclaimprovider|{guid('board')}_o"
SITE_GROUP = {"roles": ["read"], "grantedToV2": {"siteGroup": {"id": "5", "loginName": "Library Visitors"}}}
GRANTS = {
    "user": (to_user("clerk"), {"clerk"}),
    "nested-group": (to_group("board"), BOARD),
    "all": (ALL_BUT_GUESTS, ALL),
    "all-of-another-tenant": (to_claim(f"c:0-.f|rolemanager|spo-grid-all-users/{OTHER_TENANT}"), set()),
    "owners-only": (to_claim(OWNERS, group={"id": guid("board")}), {"chief"}),
    "login-name": (to_claim("i:0#.f|membership|both@login.example.org"), {"both"}),
    "organisation-link": (link("organization", "clerk"), set()),
    "anonymous-link": (link("anonymous"), set()),
    "existing-access": (link("existingAccess"), set()),
    "link-for-people": (link("users", "clerk", "both"), {"clerk", "both"}),
    "invitation": ({"roles": ["read"], "invitation": {"email": "clerk@example.org"}}, set()),
    "limited-access": (to_user("clerk", roles=[]), set()),
    "expired": (to_user("clerk", expirationDateTime="2020-01-01T00:00:00Z"), set()),
    "never-expires": (to_user("clerk", expirationDateTime="0001-01-01T00:00:00Z"), {"clerk"}),
    "deleted-group": (to_group("gone"), set()),
}


def test_what_each_kind_of_permission_grants(intranet):
    files = {name: intranet.put(name, "a", permissions=[permission]) for name, (permission, _) in GRANTS.items()}
    look = Look(intranet)
    assert {name: look.readers(file) for name, file in files.items()} == {n: each for n, (_, each) in GRANTS.items()}
    assert look.errors == ""


@pytest.mark.parametrize(
    "permission",
    [
        {"roles": ["read"], "grantedToV2": {"siteUser": OWNERS, "group": {"id": guid("board")}}},
        {"roles": ["read"], "grantedToV2": {"user": guid("clerk")}},
        link(["users"], "clerk"),
    ],
)
def test_a_malformed_permission_is_a_fault_and_not_another_grant(intranet, permission):
    file = intranet.put("file", "a", permissions=[permission])
    entry = Look(intranet).entries[file]
    assert entry.readers is None and "incomplete reply" in entry.fault


def test_guests_and_disabled_accounts_are_nobody(intranet):
    server = intranet.server
    file = intranet.put("file", "a", permissions=[to_group("board"), to_user("clerk"), to_user("both")])
    server.users[guid("chief")]["userType"], server.users[guid("clerk")]["accountEnabled"] = "Guest", False
    server.users[guid("insider")]["userPrincipalName"] = "insider_other.example#EXT#@login.example.org"
    assert Look(intranet).readers(file) == {"both"}


def test_a_site_group_needs_a_certificate_or_a_mapping(intranet, monkeypatch):
    file = intranet.put("file", "a", permissions=[SITE_GROUP])
    people = [f"i:0#.f|membership|{name}@login.example.org" for name in ("left", "both")]
    intranet.server.site_groups["5"] = [*people, f"c:0t.c|tenant|{guid('audit')}", "SHAREPOINT\\system"]
    look = Look(intranet)
    assert look.readers(file) == set() and "only to an app with a certificate" in look.warnings
    intranet.fields["groups"] = {"5": "group:board"}
    assert Look(intranet).readers(file) == BOARD

    intranet.fields |= {"groups": {}, "secret_env": None, "certificate_env": "APP_CERTIFICATE"}
    monkeypatch.setenv("APP_CERTIFICATE", certificate_and_key())
    assert Look(intranet).readers(file) == {"both", "insider"}
    monkeypatch.setenv("APP_CERTIFICATE", "app.pem")
    assert "must hold a certificate and its unencrypted RSA key" in Look(intranet).errors


def test_a_quick_scan_asks_only_for_what_a_change_can_reach(intranet):
    server = intranet.server
    server.add("outer", "Outer"), server.add("inner", "Inner", "outer")
    server.add("safe", "Safe", permissions=[to_user("both")])
    deep, beside = intranet.put("deep", "a", parent="inner"), intranet.put("beside", "b")
    look = Look(intranet)

    def quick(before):
        server.calls.clear()
        return Look(intranet, after=before, is_thorough=False)

    look = quick(look)
    assert (server.count("/permissions"), look.readers(deep)) == (0, ALL)
    server.change("outer", permissions=[to_group("board")])
    look = quick(look)
    assert (server.count("/permissions"), look.readers(deep), look.readers(beside)) == (1, BOARD, ALL)
    server.groups[guid("audit")].clear()
    look = quick(look)
    assert look.readers(deep) == {"chief"}
    server.change("inner", parent="safe", name="Re named")
    look = quick(look)
    assert look.readers(deep) == {"both"}
    assert look.entries[deep].url.endswith("/Documents/Safe/Re%20named/deep.md")
    server.change("safe", is_deleted=True)
    assert list(quick(look).entries) == [beside]


def test_a_quick_scan_notices_that_a_permission_has_expired(intranet):
    permission = to_user("clerk", expirationDateTime="2090-01-01T00:00:00Z")
    file, look = intranet.put("file", "a", permissions=[permission]), Look(intranet)
    permission["expirationDateTime"] = "2020-01-01T00:00:00Z"
    look.scan.memory = look.scan.memory.replace("2090-", "2020-")
    assert (look.readers(file), Look(intranet, look, is_thorough=False).readers(file)) == ({"clerk"}, set())


def test_after_a_410_it_starts_over_and_drops_what_is_not_named(intranet):
    server, files = intranet.server, [intranet.put(f"file{number}", "a") for number in range(6)]
    look = Look(intranet)
    del server.items["file0"]
    server.items["file1"].permissions, server.oldest_token = [to_user("both")], len(server.log) + 1
    server.upset("/delta", 429, {"retry-after": "30"}, times=2, after=2)
    after = Look(intranet, look, is_thorough=False)
    assert (list(after.entries), after.errors, after.readers(files[1])) == (files[1:], "", {"both"})
    assert after.entries[files[2]].version == look.entries[files[2]].version and intranet.pauses


def test_a_feed_that_breaks_off_is_read_again_from_where_it_was(intranet):
    file, look = intranet.put("file", "a"), Look(intranet)
    intranet.restrict("file")
    others = [intranet.put(f"other{number}", "a") for number in range(3)]
    intranet.server.upset("skiptoken=2", 500)
    look = Look(intranet, look)
    assert not look.scan.is_complete
    intranet.recover()
    look = Look(intranet, look, is_thorough=False)
    assert (look.readers(file), list(look.entries)) == (BOARD, [file, *others])


def test_the_token_goes_to_no_download_host_and_no_foreign_next_link(intranet):
    file = intranet.put("file", "A note.")
    assert Look(intranet).fetch(file).content.data == b"A note."
    assert ["authorization" in call.headers for call in intranet.other_host.calls] == [False]
    body = f'{{"value": [], "@odata.nextLink": "{intranet.other_host.url}/v1.0/more"}}'
    intranet.server.upset("/delta", 200, body=body.encode())
    assert ("another host" in Look(intranet).errors, len(intranet.other_host.calls)) == (True, 1)


def test_a_file_that_became_a_draft_after_the_scan_is_not_taken(intranet):
    file, look = intranet.put("file", "a"), Look(intranet)
    intranet.server.change("file", data=b"b", publication={"level": "published", "versionId": "1.1"})
    with pytest.raises(BadFile, match="draft"):
        look.fetch(file)


def test_pages_have_the_permissions_of_their_files_and_drafts_are_not_read(intranet):
    server = intranet.server
    server.add_page("news", "News", "<p>Main text.</p><hr><p>Side text.</p>", permissions=[to_group("board")])
    server.add_page("new", "New", "<p>a</p>", publication={"level": "draft", "versionId": "0.2"})
    server.add_page("edited", "Edited", "<p>a</p>", publication={"level": "checkout", "versionId": "2.1"})
    server.add("lock", "~$Report.md", data=b"a"), server.add("film", "Film.mp4", data=b"a")
    look, news, edited = Look(intranet), *(f"intranet/pages/{guid(name)}" for name in ("news", "edited"))
    assert (list(look.entries), look.readers(news)) == ([news, edited], BOARD)
    assert "draft" in look.entries[edited].fault
    assert look.entries[news].url == f"{server.site_url}/SitePages/News.aspx"
    (passage,) = read_document(look.fetch(news).content).passages
    assert (passage.title, passage.text) == ("News", "Main text. Side text.")
    server.upset("/lists", 200, body=b'{"value": []}')
    assert Look(intranet).readers(news) is None


@pytest.mark.parametrize(
    ("fields", "told"),
    [
        ({"libraries": ["Dokumente"]}, "no such library, only Documents"),
        ({"secret_env": "WIKI_TOKEN"}, "login service answered 401"),
    ],
)
def test_a_mistake_in_the_declaration_is_named(intranet, fields, told):
    intranet.fields |= fields
    look = Look(intranet)
    assert told in look.errors and not (look.scan.is_complete and look.scan.may_delete)
