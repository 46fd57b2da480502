"""A slip in people.csv or groups.csv does not lose the role that a ban is for."""

import pytest

from tests.support.fleet import MAY_DRIVE, Fleet, result

PEOPLE, GROUPS = "people.csv", "groups.csv"
FLEET = (
    Fleet()
    .edit(PEOPLE, "ivo@example.org,role.intern,", "ivo@example.org,role.employee,interns")
    .put(GROUPS, "group,roles\ninterns,role.intern\nteam-a,role.intern\n")
)


@pytest.fixture(scope="module")
def shared(module_site):
    return module_site(FLEET)


def is_asked_for_the_role(site):
    return (site.ask(MAY_DRIVE, "ivo").outcome, result(site, "ann")) == ("clarify", "yes")


@pytest.mark.parametrize(
    ("folder", "error"),
    [
        (FLEET.edit(GROUPS, "interns,", "interns,role.employee,"), "has no column heading"),
        (FLEET.edit(GROUPS, "roles", "Role"), "rename the column `role`"),
        (FLEET.move(GROUPS, "gruppen.csv"), "gruppen.csv: it gives groups their roles, but is not read"),
        (FLEET.edit(PEOPLE, "interns", "intrens"), "intrens: it resembles interns"),
        (FLEET.edit(PEOPLE, "interns", "board;interns"), "board;interns: it resembles interns"),
    ],
    ids=["row", "column", "file", "name", "separator"],
)
def test_members_are_asked_for_their_role_until_the_slip_is_mended(shared, folder, error):
    assert error in "\n".join(map(str, shared.ingest(folder).errors))
    assert is_asked_for_the_role(shared)
    assert (shared.ingest(FLEET).errors, result(shared, "ivo")) == ([], "no")


def test_so_they_are_if_the_file_has_never_been_readable(new_site):
    site = new_site()
    assert site.ingest(FLEET.edit(GROUPS, "group,", "Gruppe,")).errors
    assert is_asked_for_the_role(site)


def test_a_role_after_a_wrong_separator_is_not_lost(shared):
    shared.ingest(FLEET.edit(PEOPLE, "role.employee,interns", "role.employee|role.cook;role.intern,"))
    assert is_asked_for_the_role(shared)


@pytest.mark.parametrize("folder", [FLEET.edit(PEOPLE, "interns", "team-b"), FLEET.without(GROUPS)], ids=range(2))
def test_a_group_needs_no_row(shared, folder):
    assert (shared.ingest(folder).errors, result(shared, "ivo")) == ([], "yes")
