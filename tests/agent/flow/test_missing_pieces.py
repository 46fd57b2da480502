"""A missing piece never widens a permission."""

from datetime import date, timedelta

import pytest

from tests.support.folders import BOARD, EXCEPTIONS, MAY_LEND, RULES, library

FLOOD = "docs/flood.md"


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


def test_only_its_readers_are_told_that_a_hidden_prohibition_is_stale(new_site):
    folder = library()
    folder.rule("exc.secret", "forbid", BOARD, "No loans in May.", OVERRIDES="exc.secured")
    folder.find("exc.secret")["quote"] = "No loans in June."
    site = new_site(folder)
    assert (result(site, "clerk"), result(site, "insider")) == ("no_evidence", "doubtful")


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
        "facts/all.yaml: rule.ban: effect must be one of permit, forbid, require, waive, set, not 'never' "
        "(its previous version stays)"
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
    assert (result(site, "both"), result(site, "chief")) == ("no_evidence", "conditional")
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


def forbidding_exception():
    folder = library()
    folder.rule("exc.flood", "forbid", FLOOD, "Nothing leaves the house.", OVERRIDES="rule.chief")
    return folder


@pytest.mark.parametrize(
    "change",
    [
        {"source": RULES},
        {"note": "see memo"},
        {"type": "OVERIDES"},
        {"to": "rule.cheif"},
        {"to": "Chief"},
        {"from": "exc.flod"},
        {"from": "rule.chief", "to": "exc.flood"},
    ],
)
def test_a_rejected_link_does_not_cut_a_prohibition_off(new_site, change):
    folder, site = forbidding_exception(), new_site()
    folder.relations[-1].update(change)
    assert site.ingest(folder).errors
    assert result(site, "chief") == "doubtful"


@pytest.mark.parametrize("change", [{"source": "docs/mistyped.md"}, {"source": None}, {"to": "everybody"}])
def test_a_rejected_inheritance_prevents_the_verdict(new_site, change):
    folder, site = library(), new_site()
    folder.relations[0].update(change)
    assert site.ingest(folder).errors
    assert (result(site, "clerk"), result(site, "chief")) == ("doubtful", "yes")


def test_a_stale_inheritance_that_changes_nothing_is_neither_cited_nor_in_the_way(new_site):
    folder = library()
    folder.entity("role.helper", "Role", "Helper")
    folder.relate("role.clerk", "INHERITS", "role.helper", RULES)
    folder.relate("role.helper", "INHERITS", "role.staff", RULES)
    folder.relations[0]["quote"] = "Clerks are staff."
    answer = new_site(folder).ask(MAY_LEND, "clerk")
    assert answer.verdict == "conditional"
    assert [c.fact for c in answer.citations[:2]] == [
        "role.clerk INHERITS role.helper",
        "role.helper INHERITS role.staff",
    ]


def test_a_rejected_block_does_not_leave_a_yes(new_site):
    folder, site = library(), new_site()
    next(r for r in folder.relations if r["type"] == "BLOCKS")["note"] = "see memo"
    site.ingest(folder)
    assert result(site, "chief", f"I get LIB-101. {MAY_LEND}") == "doubtful"


def test_a_moved_source_is_an_error_and_not_a_deletion(new_site):
    folder = forbidding_exception()
    site = new_site(folder)
    folder.files["docs/flood-2.md"] = folder.files.pop(FLOOD)
    for _ in range(2):
        assert f"{FLOOD} is not a document" in site.ingest(folder).errors[0].reason
        assert result(site, "chief") == "doubtful"


def test_a_facts_file_that_is_renamed_and_broken_at_once_keeps_its_facts(new_site, tmp_path):
    root = forbidding_exception().write(tmp_path / "knowledge")
    site = new_site(root)
    (root / "facts/all.yaml").rename(root / "facts/new.yaml").write_text("entities: [")
    assert site.ingest(root).errors
    assert result(site, "chief") == "no"


def test_the_name_of_an_entity_with_a_mistyped_source_is_not_shown(new_site):
    folder, site = library(), new_site()
    folder.entity("role.spy", "Role", "Informer", source="docs/bord/minutes.md")
    site.ingest(folder)
    assert [option.key for option in site.ask(MAY_LEND).options] == ["role.chief", "role.clerk", "role.staff"]


def test_who_may_is_handed_over_if_one_role_has_no_verdict(new_site):
    folder = library()
    folder.find("exc.secured")["quote"] = "Words that stand nowhere."
    assert result(new_site(folder), "clerk", "Who may lend rare books?") == "doubtful"


def test_a_prohibition_with_no_source_at_all_does_not_vanish(new_site):
    folder, site = forbidding_exception(), new_site()
    folder.entities[-1]["source"] = folder.relations[-1]["source"] = None
    site.ingest(folder)
    assert result(site, "chief") == "doubtful"


def test_a_rejected_role_is_not_taken_for_any_role(new_site):
    folder, site = library(), new_site()
    folder.find("role.chief")["rank"] = "high"
    site.ingest(folder)
    assert [result(site, person) for person in ("chief", "both", "nobody")] == ["doubtful"] * 3
    assert result(site, "clerk") == "conditional"


@pytest.mark.parametrize("key", ["state.vault", "err.101"])
def test_a_rejected_fault_may_be_the_one_that_the_question_names(new_site, key):
    folder, site = library(), new_site()
    folder.find(key)["rank"] = "high"
    site.ingest(folder)
    assert result(site, "chief", f"I get LIB-101. {MAY_LEND}") == "doubtful"
