"""Each fault in tiers, values, scopes and dates, and beside it what only resembles it."""

from datetime import date

import pytest

from agent.checking.checkup import check
from agent.domain.people import Person
from agent.stores.snapshot import open_snapshot
from agent.stores.survey import open_everything
from tests.support.folders import BOARD, MACHINERY, RULES, Folder

OLD, NEW, BERLIN, BASEL = (f"docs/{name}.md" for name in ("old", "new", "berlin", "basel"))
TODAY = date(2030, 1, 1)
DOCUMENTS = f"""
- {{match: {NEW}, valid_from: 2029-01-01, supersedes: [{OLD}]}}
- {{match: {BERLIN}, scopes: [site.berlin]}}
- {{match: {BASEL}, scopes: [site.basel]}}
"""
BOUNDS = {"<=": "at_most", "<": "less_than", ">=": "at_least", ">": "more_than"}


def typed():
    folder = Folder()
    folder.files["documents.yaml"] = DOCUMENTS
    for key in ("clerk", "chief"):
        folder.entity(f"role.{key}", "Role", key.title())
        folder.entity(f"cond.{key}", "Condition", f"Approval of the {key}")
        folder.relate(f"cond.{key}", "APPROVED_BY", f"role.{key}", RULES)
    for key in ("germany", "berlin", "basel"):
        folder.entity(f"site.{key}", "Scope", key.title(), dimension="site")
    folder.relate("site.berlin", "PART_OF", "site.germany", RULES)
    folder.entity("qty.price", "Quantity", "Price", unit="CHF")
    folder.entity("qty.years", "Quantity", "Years of service", unit="years")
    folder.entity("cond.urgent", "Condition", "Emergency")

    def known(key, kind, **more):
        is_new = all(each["key"] != key for each in folder.entities)
        if is_new:
            folder.entity(key, kind, key.partition(".")[2], **more)
        return is_new

    def rule(key, effect, *needs, role="role.clerk", source=RULES, **links):
        """`needs` are conditions, or bounds such as "price <= 500". A number as the effect sets a value."""
        conditions, about, sets = [], key.partition("-")[0], not isinstance(effect, str)
        for need in needs:
            conditions.append("cond." + need.replace(" ", ""))
            if " " in need:
                quantity, sign, end = need.split()
                if known(conditions[-1], "Condition", **{BOUNDS[sign]: int(end)}):
                    folder.relate(conditions[-1], "MEASURES", f"qty.{quantity}", RULES)
        if "OVERRIDES" not in links:
            links |= {"GOVERNS": f"{'qty' if sets else 'act'}.{about}", "APPLIES_TO": role}
            known(links["GOVERNS"], *(["Quantity"] if sets else ["Action"]), **({"unit": "days"} if sets else {}))
        folder.rule(key, "set" if sets else effect, source, f"See {key}.", REQUIRES=" ".join(conditions), **links)
        folder.find(key).update({"name": key} | ({"value": effect} if sets else {}))

    rule("gap-1", "permit", "price <= 500")
    rule("gap-2", "permit", "price >= 501", "price <= 900", "chief")
    rule("whole-1", 20, "years <= 9")
    rule("whole-2", 25, "years >= 10", "years < 15")
    rule("whole-3", 30, "years > 15")
    rule("window-1", "forbid", "price < 100")
    rule("window-2", "forbid", "price > 500")
    rule("local-1", "permit", "price <= 100")
    rule("local-2", "permit", "price > 100", "price <= 500", "clerk", LIMITED_TO="site.germany")
    rule("local-3", "permit", "price > 500", "chief", LIMITED_TO="site.berlin site.basel")
    rule("levels-1", "permit", "price <= 100")
    rule("levels-2", "permit", "price > 500", role="role.chief")
    rule("lifted-0", "forbid")
    rule("lifted-1", "permit", "price < 100", OVERRIDES="lifted-0")
    rule("lifted-2", "permit", "price > 100", "chief", OVERRIDES="lifted-0")

    rule("touch-1", "permit", "price <= 500")
    rule("touch-2", "permit", "price >= 500", "chief", "urgent")
    rule("open-1", "permit", "price > 100", "clerk")
    rule("open-2", "permit", "price > 500", "chief")
    rule("open-3", "permit", "price >= 50", "urgent")
    rule("nested-1", "permit", "price <= 100")
    rule("nested-2", "permit", "price <= 500", "chief")
    rule("nested-3", "permit", "price > 100", "urgent")

    rule("leave-1", 20, "years <= 9")
    rule("leave-2", 25, "years >= 9")
    rule("rest-1", 2)
    rule("rest-2", 3, role="role.chief")
    rule("duty-1", "require", LIMITED_TO="site.germany")
    rule("duty-2", "waive", source=BERLIN)
    rule("kinds-1", "require")
    rule("kinds-2", "forbid")
    rule("bounds-1", "permit", "price <= 500")
    rule("bounds-2", "forbid", "price > 500")
    rule("sites-1", 1, source=BERLIN)
    rule("sites-2", 2, source=BASEL)
    rule("same-1", "permit", source=BERLIN)
    rule("same-2", "permit", source=BASEL)
    rule("replaced-1", 1, source=OLD)
    rule("replaced-2", 2, source=NEW)

    rule("left-behind", 3, OVERRIDES="replaced-1")
    rule("elsewhere", 3, OVERRIDES="sites-1", LIMITED_TO="site.basel")
    rule("wider", 3, "urgent", OVERRIDES="sites-1", LIMITED_TO="site.germany")
    rule("beyond", "forbid", "price > 500", OVERRIDES="bounds-1")
    rule("never-1", "permit", "price < 100", "price > 500")
    rule("quiet", "waive", "urgent", OVERRIDES="kinds-1", source=BOARD)
    rule("secret-1", "permit", "price <= 100")
    rule("secret-2", "permit", "price > 500", "chief", source=BOARD)
    return folder


@pytest.fixture(scope="module")
def site(module_site):
    return module_site(typed())


@pytest.fixture(scope="module")
def found(site):
    with open_everything(site.runtime.database) as snapshot:
        findings = check(snapshot, TODAY).findings
    return lambda kind: {each.places[0].key: each.message for each in findings if each.kind == kind}


def test_gaps(found):
    assert found("gap") == {
        "gap-1": 'gap-1 and gap-2 on "gap" leave a gap where "Price" is more than CHF 500 and less than CHF 501.',
        "whole-2": 'whole-2 and whole-3 on "whole" leave a gap where "Years of service" is exactly 15 years.',
        "local-1": 'local-1 and local-3 on "local" leave a gap where "Price" is more than CHF 100 and at most CHF 500, '
        "for Basel.",
        "lifted-1": 'lifted-1 and lifted-2 on "lifted" leave a gap where "Price" is exactly CHF 100.',
        "secret-1": 'secret-1 and secret-2 on "secret" leave a gap where "Price" '
        "is more than CHF 100 and at most CHF 500.",
    }


def test_overlaps(found):
    assert found("overlap") == {
        "touch-1": 'touch-1 and touch-2 on "touch" overlap where "Price" is exactly CHF 500.',
        "open-1": 'open-1 and open-2 on "open" overlap where "Price" is more than CHF 500.',
    }


def test_conflicts_are_within_one_kind_scope_and_time(found):
    conflicts = found("conflict")
    assert conflicts.keys() == {"leave-1", "rest-1", "duty-1"}
    assert "both 20 days (leave-1) and 25 days (leave-2) for Clerk in the case of years" in conflicts["leave-1"]
    assert "2 days (rest-1) and 3 days (rest-2) for someone who is Chief and Clerk at once." in conflicts["rest-1"]
    assert "both required (duty-1) and waived (duty-2) for Clerk in the case of Berlin." in conflicts["duty-1"]


def test_orphans_duplicates_and_restricted_exceptions(found):
    assert found("orphan").keys() == {"left-behind", "elsewhere", "beyond", "never-1"}
    assert found("duplicate") == {}
    assert found("restricted_exception").keys() == {"quiet"}
    assert found("restricted_exception")["quiet"].endswith("The others get the answer without it.")


def test_a_viewer_is_told_of_no_hidden_tier(site):
    with open_snapshot(site.runtime.database, Person()) as snapshot:
        seen = check(snapshot, TODAY)
    assert seen.counts["gap"] == 4 and "secret" not in seen.model_dump_json()


def test_machinery_has_only_its_restricted_exception(new_site):
    with open_everything(new_site(MACHINERY).runtime.database) as snapshot:
        findings = check(snapshot, TODAY).findings
    assert [(each.kind, each.places[0].key or each.places[0].quote) for each in findings] == [
        ("restricted_exception", "exc.prepay-guarantee")
    ]
