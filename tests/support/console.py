"""The console without a browser, and a folder whose every name is markup."""

import os
from unittest import mock

from bs4 import BeautifulSoup
from fastapi.testclient import TestClient

from agent.stores.credentials import Role
from connectors.console.settings import ConsoleSettings
from connectors.server.serving import create_app
from connectors.server.wiring import Wiring
from tests.support.folders import BOARD, RULES, library

ORIGIN = "https://proviso.example.org"
SCRIPT = "<script>document.title='run'</script>"
MARKED_UP = "docs/marked-up.md"
MAY_BIND = "May I bind atlases?"


def console_library():
    """With a rule that only the board may read, and one that everyone may but for its condition."""
    folder = library()
    folder.files[MARKED_UP] = f"# `{SCRIPT}` notes\n"
    folder.entity("act.bind", "Action", "Bind atlases")
    folder.entity("cond.glue", "Condition", f"Glue {SCRIPT}")
    binding = {"GOVERNS": "act.bind", "APPLIES_TO": "role.staff", "REQUIRES": "cond.glue"}
    folder.rule("rule.binding", "permit", MARKED_UP, "With glue, staff may bind atlases.", **binding)
    shredding = {"GOVERNS": "act.shred", "APPLIES_TO": "role.clerk"}
    folder.rule("rule.quiet-shredding", "permit", BOARD, "Clerks may shred catalogue cards.", **shredding)
    folder.state(BOARD, "The Zephyr clearance is given by the board.")
    folder.entity("cond.zephyr", "Condition", "Zéphyr clearance", source=BOARD)
    cleared = {"GOVERNS": "act.shred", "APPLIES_TO": "role.chief", "REQUIRES": "cond.zephyr"}
    folder.rule("rule.cleared-shredding", "permit", RULES, "When cleared, the chief may shred cards.", **cleared)
    return folder


def replica(site, **variables):
    with mock.patch.dict(os.environ, variables):
        return create_app(Wiring(site.assistant))


def new_link(site, person, *roles):
    sessions = ConsoleSettings().sessions(site.runtime.database)
    return sessions.create_link(person and f"{person}@example.org", map(Role, roles))


class Visitor(TestClient):
    def __init__(self, app):
        super().__init__(app, base_url=ORIGIN, follow_redirects=False)

    def sign_in(self, site, person, *roles):
        assert self.post("/console/sign-in/link", data={"token": new_link(site, person, *roles)}).status_code == 303
        self.csrf = self.page("ask").select_one("[name=csrf]")["value"]
        return self

    def page(self, path, status=200, **query):
        return parsed(self.get(f"/console/{path}", params=query or None), status)

    def send_form(self, path, status=200, **fields):
        """Returns the page that it leads to."""
        return parsed(self.post(f"/console/{path}", data={"csrf": self.csrf} | fields, follow_redirects=True), status)


def parsed(response, status=200):
    page = BeautifulSoup(response.text, "lxml")
    assert response.status_code == status, text(page)
    return page


def text(page, selector="main"):
    return " ".join(word for each in page.select(selector) for word in each.get_text(" ").split())


def rows(page, table):
    return [[" ".join(cell.text.split()) for cell in row("th") + row("td")] for row in page.select(f"{table} tbody tr")]
