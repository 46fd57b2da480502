"""The backup and restore of docs/operations.md, with the real pg_dump and pg_restore."""

import re

from tests.support.dumps import dump, restore
from tests.support.folders import MAY_LEND, library
from tests.support.site import what_the_asker_gets

BUDGET = "What is the budget for new maps?"
QUESTIONS = ((MAY_LEND, "clerk"), ("What does LIB-101 mean?", "clerk"), (BUDGET, "chief"), (BUDGET, "clerk"))


def answers(site):
    """But for the number of a hand-over's new ticket."""
    given = [site.ask(*each) for each in QUESTIONS]
    return [what_the_asker_gets(each) | {"ticket": None, "text": re.sub(r"T-\d+", "T", each.text)} for each in given]


def test_a_dump_and_a_rebuild_give_the_same_answers(new_site, databases, tmp_path):
    site, file = new_site(library()), tmp_path / "proviso.dump"
    before = answers(site)
    assert [each["outcome"] for each in before] == ["answered", "answered", "answered", "escalated"]
    open_answer = site.ask(MAY_LEND, "clerk", conversation="desk")
    tickets = site.command("tickets", "list").stdout
    dump(site.settings["database_url"], file)
    lost = site.ask("Who owns the moon?", "clerk").ticket.id

    # The graph moves on after the backup, so the restored record must not trust it.
    changed = library()
    changed.relations = [each for each in changed.relations if each["type"] != "REQUIRES"]
    assert site.ingest(changed).errors == [] and site.ask(MAY_LEND, "clerk").verdict == "yes"
    assert site.command("graph", "rebuild").returncode == 0

    restored = new_site(database_url=restore(databases, file))
    assert restored.command("tickets", "list").stdout == tickets
    assert restored.audit(open_answer) == site.audit(open_answer)
    handed_over = restored.ask(MAY_LEND, "clerk")
    assert handed_over.reason == "graph_down" and handed_over.ticket.id != lost

    assert restored.command("graph", "rebuild").returncode == 0
    assert answers(restored) == before
    assert restored.ask("no", "clerk", conversation="desk").verdict == "no"
    assert restored.command("audit", "verify").returncode == 0
