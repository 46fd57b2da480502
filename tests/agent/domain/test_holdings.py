"""Which roles and scopes people.csv's values and reviewers' links give."""

import pytest

from agent.domain.holdings import Holdable, Holdings
from agent.domain.people import Group, Person, with_groups

ALL, BOARD = 1, 2
HOLDINGS = Holdings(
    roles={
        "r.therapist": Holdable(names={ALL: ("Therapeutin", "therapist"), BOARD: ("Zephyr",)}, holders=("written:T2",)),
        "r.doctor": Holdable(names={ALL: ("Ärztin", "Lead")}, holders=("group:ward",)),
        "r.chief": Holdable(names={ALL: ("Lead", "Tier 1")}),
        "r.spy": Holdable(names={BOARD: ("Spy", "Therapeut")}),
        "r.staff": Holdable(names={ALL: ("Employee",)}, is_all_staff=True),
    },
    scopes={
        "s.bern": Holdable(names={ALL: ("Bern",)}, dimension="site", holders=("everyone",)),
        "s.olten": Holdable(names={ALL: ("Olten",)}, dimension="site", holders=("group:ward",)),
        "s.chur": Holdable(names={ALL: ("Chur",)}, dimension="site", holders=("user:moved@example.org",)),
    },
    merged={"r.old": "r.doctor"},
)


def held(person, audiences=(ALL,)):
    return HOLDINGS.resolved(HOLDINGS.with_linked_scopes(person), audiences)


@pytest.mark.parametrize(
    ("written", "roles"),
    [
        *((each, ["r.therapist"]) for each in ("therapeuten", "Therapists", "role.therapist", "T2")),
        *((each, ["r.doctor"]) for each in ("Arzt", "r.doctor", "r.old")),
        # It fits two, none, or only by a name that its holder may not read.
        *((each, [each]) for each in ("Lead", "Tier 2", "Physiotherapeutin", "Therapie", "Zephyr")),
        ("Spy", ["Spy", "r.spy"]),
    ],
)
def test_a_value_means_the_one_role_that_is_called_so(written, roles):
    person = held(Person(email="a@example.org", roles=(written,)))
    assert list(person.roles) == roles and HOLDINGS.resolved(person, (ALL,)) == person


def test_all_staff_is_for_known_people_of_whom_nothing_else_is_said():
    assert held(Person(email="a@example.org")).roles == ("r.staff",)
    assert held(Person(email="a@example.org", groups=("ward",))).roles == ("r.doctor",)
    assert held(Person()) == Person()
    after_a_slip = with_groups(Person(email="a@example.org"), [Group(name="ward", has_unknown_roles=True)])
    assert held(after_a_slip).roles == ()


def test_the_most_personal_scope_of_a_dimension_holds():
    def site(name="a", **more):
        return held(Person(email=f"{name}@example.org", **more)).scopes

    assert (site(), site(groups=("ward",))) == (("s.bern",), ("s.olten",))
    assert site(groups=("ward",), scopes=("chur",)) == site("moved", scopes=("s.bern",)) == ("s.chur",)
    # A value that means no scope may be a slip in any dimension, and a general link must not take its place.
    assert (site(scopes=("Chru",)), site("moved", scopes=("Chru",))) == (("Chru",), ("s.chur", "Chru"))
