"""A prohibition whose document, file or target is lost does not leave a yes."""

import pytest

from agent.errors import Refusal
from agent.ingest.facts.fact_files import make_out
from tests.support.fleet import BARRED, CARS, COVER, EXCEPTION_FILE, MAY_DRIVE, Fleet, result, results
from tests.support.reviews import propose, reviewer, rule

FLEET = Fleet()
EXCEPTION, UNEXCEPTED = FLEET[EXCEPTION_FILE], FLEET.without(EXCEPTION_FILE)
AS_WRITTEN, LIFTED = ("yes", "no", "yes"), ("yes", "yes", "yes")
NO_DRIVING_INTERN, NO_INTERN, NOBODY = ("yes", "doubtful", "yes"), ("yes", "doubtful", "doubtful"), ("doubtful",) * 3
BAN = EXCEPTION.replace("type: Exception", "type: Rule").replace("OVERRIDES, to: rule.car", "GOVERNS, to: act.car")
SECRET = "docs/board/insurance.md"


@pytest.fixture(scope="module")
def site(module_site):
    return module_site(FLEET)


def lasting(site, before, after):
    """The first error, if a second ingest repeats them all."""
    assert site.ingest(before).errors == []
    errors = site.ingest(after).errors
    assert errors and site.ingest(after).errors == errors
    return str(errors[0])


@pytest.mark.parametrize("facts", [EXCEPTION, BAN], ids=["exception", "rule"])
@pytest.mark.parametrize("successor", ["docs/insurance-2027.md", "docs/insurance.doc", None])
def test_a_prohibition_outlasts_its_document(site, facts, successor):
    before = FLEET.put(EXCEPTION_FILE, facts)
    after = before.without(COVER)
    error = lasting(site, before, after.put(successor, f"{FLEET[COVER]}\nVersion 2027.") if successor else after)
    assert error.startswith(f"{EXCEPTION_FILE}: exc.intern: its source {COVER} is gone; bring the document back")
    assert results(site) == NO_DRIVING_INTERN
    assert (site.ingest(after.without(EXCEPTION_FILE)).errors, results(site)) == ([], LIFTED)


def test_an_entity_without_a_class_is_reported_and_leaves_its_marker(site):
    classless = FLEET.put(EXCEPTION_FILE, EXCEPTION.replace("type: Exception,", "").replace("exc.intern", "exc.new"))
    assert "exc.new: type: Field required" in lasting(site, UNEXCEPTED, classless)
    assert results(site) == NO_DRIVING_INTERN


def test_the_doubt_reaches_the_old_readers_whatever_access_says_now(new_site):
    before = FLEET.move(COVER, SECRET).put(EXCEPTION_FILE, BAN.replace(COVER, SECRET))
    after = before.without(SECRET, "docs/board/bonus.md").put("access.yaml", '- {match: "docs/*", readers: [everyone]}')
    site = new_site(before)
    assert f"{SECRET} is gone" in str(site.ingest(after).errors)
    assert result(site, "bea") == "doubtful" != result(site, "ivo")
    assert "insurance" not in site.ask(MAY_DRIVE, "bea").model_dump_json()
    assert [[item.kind for item in reviewer(site, each).items()] for each in ("bea", "ivo")] == [["lost"], []]


@pytest.mark.parametrize(
    ("entities", "relations", "question"),
    [
        ("", "{from: role.intern, type: INHERITS, to: role.temp, source: LOST}", MAY_DRIVE),
        ("{key: role.temp, type: Role, name: Temp, source: LOST}", "", MAY_DRIVE),
        (
            "{key: state.recall, type: SystemState, name: Recall, source: LOST}",
            "{from: state.recall, type: BLOCKS, to: act.car, source: LOST}",
            f"There is a recall. {MAY_DRIVE}",
        ),
    ],
    ids=["inheritance", "role", "block"],
)
def test_so_does_what_a_prohibition_needs(site, entities, relations, question):
    facts = EXCEPTION.replace("role.intern", "role.temp")
    entities += "" if "role.temp" in entities else f"{',' * bool(entities)}{{key: role.temp, type: Role, name: Temp}}"
    relations = relations or f"{{from: role.intern, type: INHERITS, to: role.temp, source: {CARS}}}"
    more = f"entities: [{entities}]\nrelations: [{relations}]".replace("LOST", "docs/temps.md")
    before = FLEET.put(EXCEPTION_FILE, facts).put("facts/temps.yaml", more).put("docs/temps.md", "# Temps\n\nHello.")
    assert "docs/temps.md is gone" in lasting(site, before, before.without("docs/temps.md"))
    assert result(site, "ivo", question) == "doubtful"


@pytest.mark.parametrize("is_filed", [True, False], ids=["filed", "approved"])
def test_a_reviewer_lifts_a_lost_prohibition(new_site, is_filed):
    site = new_site(before := FLEET if is_filed else UNEXCEPTED)
    review = reviewer(site, "ann")
    if not is_filed:
        review.approve(propose(site, rule("exc.intern", "forbid", COVER, BARRED, OVERRIDES="rule.car")))
    assert f"{COVER} is gone" in lasting(site, before, after := before.without(COVER))
    (item,) = review.items()
    assert (item.kind, item.quote, result(site, "ivo")) == ("lost", "", "doubtful")
    with pytest.raises(Refusal, match="Bring that back"):
        review.approve([item.id])
    review.reject([item.id], "the policy has ended")
    assert result(site, "ivo") == "yes"
    review.undo([item.id])
    assert result(site, "ivo") == "doubtful"
    review.delete("exc.intern", "the policy has ended")
    assert (site.ingest(after).errors, result(site, "ivo")) == ([], "yes")
    site.ingest(before)
    assert result(site, "ivo") == "no"


def test_what_was_approved_does_not_haunt_another_folder(new_site):
    site = new_site(UNEXCEPTED)
    reviewer(site, "ann").approve(propose(site, rule("exc.intern", "forbid", COVER, BARRED, OVERRIDES="rule.car")))
    other = UNEXCEPTED.without(COVER).edit("facts/cars.yaml", "rule.car", "rule.van")
    assert (site.ingest(other).errors, results(site)) == ([], LIFTED)


PLACES = ["facts/exceptions.yaml.txt", "facts/cars.yaml.bak", "facts/.exceptions.yaml", "old/x.txt", "docs/x.yaml"]


@pytest.mark.parametrize("place", PLACES)
def test_a_facts_file_that_has_gone_astray(site, place):
    astray = FLEET.move(EXCEPTION_FILE, place)
    error = lasting(site, FLEET, astray)
    assert error.startswith(f"{place}: it holds") and "give it a name in facts/" in error
    assert results(site) == AS_WRITTEN
    assert lasting(site, UNEXCEPTED, astray).startswith(f"{place}: it holds")
    assert results(site) == NO_DRIVING_INTERN


def test_a_misplaced_spreadsheet_with_a_title_row(site):
    table = f"Bans\nkey;type;name;effect;source\nexc.all;Exception;No driving;forbid;{COVER}\n"
    assert lasting(site, UNEXCEPTED, UNEXCEPTED.put("entities.csv", table)).startswith("entities.csv: it holds facts")
    assert results(site) == NOBODY


def test_a_renamed_facts_folder_keeps_its_facts(site):
    assert lasting(site, FLEET, FLEET.move("facts/", "Fakten/")).startswith("Fakten/cars.yaml: ")
    assert results(site) == AS_WRITTEN


def test_notes_and_copies_do_no_harm_and_a_file_can_be_deleted(site):
    site.ingest(FLEET)
    notes = {
        "facts/README.md": f"# Facts\n\nLike this:\n\n```yaml\n{EXCEPTION}```\n",
        "facts/exceptions.md": "Dropped in May.",
        "facts/todo.yaml": "open: [check the relations]",
        "facts/notes.yaml": "# nothing yet",
        "facts/notes.csv": "who,what\nAnn,ask the insurer",
        "facts/cars.yaml.bak": FLEET["facts/cars.yaml"],
        "tools/lights.yaml": "entities:\n  - light.kitchen\n",
        "export.yaml": FLEET["facts/cars.yaml"],
        **{f"backup/{path}": text for path, text in FLEET.items()},
    }
    assert (site.ingest(Fleet(UNEXCEPTED | notes)).errors, results(site)) == ([], LIFTED)


BROKEN = EXCEPTION.replace("Not for interns", "Not for interns: ever")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (BROKEN, NO_DRIVING_INTERN),
        (EXCEPTION.replace("relations:", "relatons:"), NO_DRIVING_INTERN),
        (EXCEPTION[:-30], NOBODY),
        ("", NOBODY),
        (EXCEPTION.replace("rule.car", "rule.fleet"), NO_INTERN),
        (BAN.replace("act.car", "act.motoring"), NO_INTERN),
        (EXCEPTION.replace("role.intern", "role.apprentice"), ("doubtful", "doubtful", "yes")),
        (EXCEPTION.replace("  - {from: exc.intern, type: OVERRIDES", "#"), NO_INTERN),
        (BAN.replace("  - {from: exc.intern, type: GOVERNS", "#"), NO_INTERN),
        (BAN.replace("  - {from: exc.intern, type: APPLIES_TO", "#"), ("doubtful", "doubtful", "yes")),
        (EXCEPTION.replace("to: rule.car", "too: rule.car"), NO_INTERN),
        (EXCEPTION.replace("effect: forbid", "efect: forbid"), NO_DRIVING_INTERN),
        (EXCEPTION.partition("relations")[0].replace("Exception", "Exeption"), NOBODY),
    ],
    ids=range(13),
)
def test_a_prohibition_that_was_never_whole(site, text, expected):
    assert lasting(site, UNEXCEPTED, FLEET.put(EXCEPTION_FILE, text)).startswith(EXCEPTION_FILE)
    assert results(site) == expected


def test_a_no_stands_beside_an_unreadable_file(site):
    lasting(site, FLEET, FLEET.put("facts/more.yaml", "{{{"))
    assert results(site) == ("doubtful", "no", "doubtful")


def test_a_prohibition_added_with_a_slip_counts_beside_the_last_good_version(site):
    before = FLEET.put(EXCEPTION_FILE, "entities:\n  - {key: team.fleet, type: Team, name: Fleet}\n")
    lasting(site, before, FLEET.put(EXCEPTION_FILE, BROKEN))
    assert results(site) == NO_DRIVING_INTERN


def test_a_permission_that_is_lost_disturbs_nothing(site):
    permit = EXCEPTION.replace("forbid", "permit").replace("rule.car", "rule.fleet")
    lasting(site, UNEXCEPTED, FLEET.put(EXCEPTION_FILE, permit))
    assert results(site) == LIFTED


def test_entries_are_made_out_only_if_none_can_hide_in_another():
    block = "entities:\n  - key: exc.a\n    type: Exception\n   name: A\n"
    assert [record.title for record in make_out("f", block)] == ["exc.a"]
    assert make_out("f", f"{block}  key: exc.b\n") is None
    assert make_out("f", f"{block}  - role.a INHERITS role.b\n") is None
