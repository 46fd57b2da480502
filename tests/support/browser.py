"""Chromium, for the console's pages."""

import os
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.console import new_link

_FLAGS = "disable-gpu disable-quic no-first-run disable-background-networking disable-component-update disable-sync"
_PATIENCE_MS = 60_000


@contextmanager
def chromium():
    if not (path := shutil.which("chromium") or shutil.which("chromium-browser")):
        report = pytest.fail if os.environ.get("REQUIRE_CHROMIUM") else pytest.skip
        report("Chromium is not on PATH: install the package `chromium` to run the browser tests")
    expect.set_options(timeout=_PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=[f"--{flag}" for flag in _FLAGS.split()])


@contextmanager
def watched_page(browser, server, *other_origins):
    """Fails the test on a breach of the content security policy, a script's error, or a request to another host."""
    origin, complaints = str(server.base_url).rstrip("/"), []
    with browser.new_context(base_url=origin) as context:
        context.set_default_timeout(_PATIENCE_MS)
        page = context.new_page()
        page.on("console", lambda said: said.type == "error" and complaints.append(said.text))
        page.on("pageerror", complaints.append)
        page.on("request", lambda sent: sent.url.startswith((origin, *other_origins)) or complaints.append(sent.url))
        yield page
    assert complaints == []


def sign_in(page, site, person, role):
    page.goto(f"/console/sign-in/link?token={new_link(site, person, role)}")
    page.get_by_role("button", name="Sign in").press("Enter")
    page.wait_for_url("**/ask")


def go_to(page, section):
    page.get_by_role("navigation", name="Sections").get_by_role("link", name=section).press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text(section)
