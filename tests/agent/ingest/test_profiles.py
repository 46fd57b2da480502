"""A person's scopes and quantities: how they are read, and who gets to see them."""

import pytest

from agent.documents.report import IngestReport
from agent.ingest.people_files import read_people
from agent.stores.audit.erasure import erase_person
from agent.stores.snapshot import open_snapshot
from tests.support.workshop import workshop

CLERK = "clerk@example.org"


def read(unit, *cells):
    rows = "".join(f"p{number}@example.org;{cell}\n" for number, cell in enumerate(cells))
    people = read_people(f"E-Mail;Start Value\n{rows}", {"start_value": unit}, report := IngestReport())
    found = [dict(each.profile).get("start_value") for each in people.values()]
    assert len(report.warnings) == found.count(None)
    assert not any(cell in str(each) for each in report.warnings for cell in cells)
    return found


@pytest.mark.parametrize(
    ("unit", "cells", "values"),
    [
        ("years", ["2021-03-01", "01.03.2021", "1.3.2021 00:00", "2021-03-01T00:00:00Z"], ["2021-03-01"] * 4),
        ("years", ["01/03/2021", "25/06/2019"], ["2021-03-01", "2019-06-25"]),
        ("years", ["3/1/2021", "6/25/2019 12:00 AM"], ["2021-03-01", "2019-06-25"]),
        ("years", ["01/03/2021", "04/04/2021"], [None, "2021-04-04"]),
        ("years", ["01/03/2021", "25/06/2019", "06/25/2019"], [None, "2019-06-25", "2019-06-25"]),
        ("years", ["01.03.21", "31.02.2021", "01.01.1900", "soon"], [None] * 4),
        ("years", ["44256", "2021", "7,5"], [None, None, "7.5"]),
        ("days", ["44256", "2021-03-01"], [None, "2021-03-01"]),
        ("percent", ["80%", "62,5 %", "01.03.2021"], ["80", "62.5", None]),
        ("CHF", ["CHF 5’000.00", "5\xa0000,50", "5.000", "EUR 5"], ["5000", "5000.5", None, None]),
    ],
)
def test_a_value_is_read_as_spreadsheets_save_it_or_stays_unknown(unit, cells, values):
    assert read(unit, *cells) == values


def person(site):
    return site.assistant.identities.by_email(CLERK)


def tables_with(site, text):
    tables = (row["tablename"] for row in site.sql("SELECT tablename FROM pg_tables WHERE schemaname = 'public'"))
    return [each for each in tables if site.sql(f"SELECT 1 FROM {each} t WHERE strpos(t::text, %s) > 0", text)]


def test_only_what_the_facts_need_is_stored_and_only_once(new_site):
    site, folder = new_site(workshop()), workshop()
    folder.files["people.csv"] = f"email,scopes,hired,salary,rolse\n{CLERK},site.basel|site.mars,17.03.2018,987654,x\n"
    warnings = "\n".join(map(str, site.ingest(folder).warnings))
    assert all(text in warnings for text in ("`salary` is ignored", "`rolse` is ignored", "'site.mars' (1 row)"))
    assert (person(site).scopes[0], person(site).profile) == ("site.basel", (("hired", "2018-03-17"),))
    assert [tables_with(site, text) for text in ("987654", "17.03.2018", "2018-03-17")] == [[], [], ["people"]]

    before, folder.files["people.csv"] = person(site), "no header"
    assert site.ingest(folder).errors and person(site) == before
    erase_person(site.runtime.database, CLERK, "Asked for it.", "operator")
    assert (tables_with(site, "2018-03-17"), person(site).scopes) == ([], ())


def test_a_view_for_other_readers_has_no_profile(new_site):
    site = new_site(workshop())
    with open_snapshot(site.runtime.database, CLERK) as own:
        assert own.person.scopes and own.person.profile
        for shared in (own.shared_with(()), own.shared_with_person(CLERK)):
            assert (shared.person.roles, shared.person.scopes, shared.person.profile) == (("role.staff",), (), ())


def test_a_bad_row_of_the_mapping_costs_only_itself(new_site):
    site, folder = new_site(), workshop()
    rows = ["hired,,employeeHireDate", "born,,birthday", "site.basel,Basel,a&b", "site.mars,Mars,city", "site.basel,B,"]
    folder.files["profiles.csv"] = "\n".join(["gives,value,entra_field", *rows])
    report = site.ingest(folder)
    assert [each.key for each in report.errors] == ["line 3", "line 4", "line 6"]
    assert "site.mars" in str(report.warnings)
