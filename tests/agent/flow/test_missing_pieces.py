"""A missing piece never widens a permission."""

from datetime import date, timedelta

import pytest

from tests.support.folders import BOARD, EXCEPTIONS, MAY_LEND, RULES, library


def result(site, person, question=MAY_LEND):
    answer = site.ask(question, person)
    return answer.verdict or answer.reason


def test_a_stale_exception_prevents_the_verdicts_that_it_bears_on(graph_site):
    folder = library()
    folder.files[EXCEPTIONS] = folder.files[EXCEPTIONS].replace("a deposit", "two deposits")
    report = graph_site.ingest(folder)
    assert report.errors == []
    assert [(message.key, "stale" in message.reason) for message in report.warnings] == [("exc.secured", True)]
    assert [result(graph_site, person) for person in ("clerk", "chief", "both")] == ["doubtful", "yes", "yes"]
    graph_site.ingest(library())
    assert result(graph_site, "clerk") == "conditional"


def test_a_stale_unit_in_a_hidden_document_shows_to_its_readers_only(new_site):
    folder = library()
    folder.rule("exc.secret", "forbid", BOARD, "No loans in May.", OVERRIDES="exc.secured")
    folder.find("exc.secret")["quote"] = "No loans in June."
    site = new_site(folder)
    assert (result(site, "clerk"), result(site, "insider")) == ("conditional", "doubtful")


def test_a_stale_inheritance_prevents_the_verdict(new_site):
    folder = library()
    folder.relations[0]["quote"] = "Clerks are staff."
    assert result(new_site(folder), "clerk") == "doubtful"


@pytest.mark.parametrize(
    "change",
    [{"to": "cond.deposti"}, {"type": "REQIRES"}, {"source": BOARD}, {"source": None}, {"source": "docs/x.md"}],
)
def test_a_rejected_condition_does_not_leave_a_laxer_exception(new_site, change):
    folder = library()
    next(r for r in folder.relations if r["to"] == "cond.deposit").update(change)
    site = new_site()
    (error,) = site.ingest(folder).errors
    assert error.file == "facts/all.yaml" and error.key.startswith("exc.secured ")
    assert result(site, "clerk", "May I lend rare books with a reader card?") == "doubtful"
    assert result(site, "chief") == "yes"


@pytest.mark.parametrize("change", [{"effect": "never"}, {"source": "docs/mistyped.md"}, {"type": "Exeption"}])
def test_a_rejected_prohibition_does_not_leave_a_plain_yes(new_site, change):
    folder = library()
    folder.rule("exc.flood", "forbid", EXCEPTIONS, "Nothing leaves the house.", OVERRIDES="rule.chief")
    folder.find("exc.flood").update(change)
    site = new_site()
    assert site.ingest(folder).errors[0].key == "exc.flood"
    assert (result(site, "chief"), result(site, "clerk")) == ("doubtful", "conditional")


def test_a_rejected_entity_keeps_its_previous_version(site):
    folder = library()
    folder.find("rule.ban")["effect"] = "never"
    (error,) = site.ingest(folder).errors
    assert str(error) == (
        "facts/all.yaml: rule.ban: effect must be one of permit, forbid, not 'never' (its previous version stays)"
    )
    assert result(site, "clerk") == "conditional"


def test_a_permit_with_a_hidden_condition_is_invisible(new_site):
    folder = library()
    folder.find("cond.deposit")["source"] = BOARD
    site = new_site(folder)
    assert (result(site, "clerk"), result(site, "insider")) == ("no", "conditional")


def test_a_prohibition_with_a_hidden_condition_is_not_dropped(new_site):
    folder = library()
    folder.entity("cond.audit", "Condition", "Secret audit", source=BOARD)
    folder.rule(
        "exc.audit", "forbid", RULES, "At times nothing is lent.", OVERRIDES="rule.chief", REQUIRES="cond.audit"
    )
    site = new_site(folder)
    assert (result(site, "both"), result(site, "chief")) == ("doubtful", "conditional")
    assert "audit" not in site.ask(MAY_LEND, "both").model_dump_json().lower()


@pytest.mark.parametrize(
    ("field", "days", "verdict"),
    [
        ("valid_until", 0, "conditional"),
        ("valid_until", -1, "no"),
        ("valid_from", 0, "conditional"),
        ("valid_from", 1, "no"),
    ],
)
def test_an_exception_exists_only_between_its_dates(new_site, field, days, verdict):
    folder = library()
    folder.find("exc.secured")[field] = date.today() + timedelta(days)
    assert result(new_site(folder), "clerk") == verdict
