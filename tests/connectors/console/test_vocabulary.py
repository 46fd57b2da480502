"""The vocabulary's pages, what askers teach, and kept questions. Each test takes its decisions back."""

import json
from urllib.parse import parse_qsl, urlsplit

import pytest

from agent import clock
from agent.console.keeping import kept_lines, with_kept
from agent.conversation.lessons import action_words, lesson_of, role_words
from agent.domain.answers import Question
from agent.domain.memory import Exchange, Inquiry, Memory, Topic
from agent.ingest.facts.exporting import export
from agent.ingest.sync.publishing import Update, publish
from agent.review.entries import wider_ones
from agent.review.learned import learned_candidates
from agent.review.vocabulary import EntryChange
from agent.stores.audit.erasure import erase_person
from agent.stores.kept_questions import write_lines
from agent.stores.proposals import proposal_id
from agent.stores.reports import record_feedback
from agent.stores.snapshot import open_snapshot
from agent.stores.survey import open_everything
from agent.understanding.anchors import Anchor
from agent.understanding.case import Permission
from agent.understanding.circumstances import Stated
from agent.understanding.lexicon import Lexicon
from agent.understanding.reading import parse
from agent.understanding.subject import Subject
from tests.support.console import SCRIPT, rows, text
from tests.support.folders import BOARD, MAY_LEND, PEOPLE, access_file, library
from tests.support.reviews import candidate, propose, reviewer, rule

MAY_SHRED, SHREDDING = "May I shred catalogue cards?", "docs/shredding.md"
PARKING = "Employees may park bicycles."


def folder():
    own = library()
    more = "temp@example.org,role.gone,aides,en\nnamed@example.org,Chief Librarians,,en,Noor Haddad\n"
    own.files["people.csv"] = (PEOPLE + more).replace("language\n", "language,name\n").replace(",en\n", ",en,\n")
    own.entity("role.aide", "Role", "Aide", source=SHREDDING)
    own.entity("role.aide", "Role", "Zephyr runner", source=BOARD)
    own.rule(
        "rule.aides",
        "permit",
        SHREDDING,
        "Aides may shred catalogue cards.",
        GOVERNS="act.shred",
        APPLIES_TO="role.aide",
    )
    own.entity("role.spy", "Role", "Quiet envoy", source=BOARD)
    own.entity("act.park", "Action", "Park bicycles")
    own.state("docs/parking.md", PARKING)
    for name in ("North", "South"):
        own.entity(f"site.{name.lower()}", "Scope", name, dimension="site")
    return own


@pytest.fixture(scope="module")
def house(module_site):
    return module_site(folder())


@pytest.fixture(autouse=True)
def undone_afterwards(house):
    yield
    house.sql("TRUNCATE proposals, baselines")
    if house.sql("DELETE FROM decisions RETURNING id"):
        publish(Update(synced=["docs"]), house.runtime)


def submit(person, page, action, status=200, **changes):
    """As a browser would send the form."""
    form, fields = page.select_one(f"form[action$='{action}']"), {}
    for each in form.select("input:not([type=checkbox]), input[checked], textarea, option[selected]"):
        name = each.get("name") or each.parent["name"]
        fields.setdefault(name, []).append(each.text if each.name == "textarea" else each["value"])
    return person.send_form(f"vocabulary/{action}", status, **fields | changes)


def entry(person, key):
    return person.page("vocabulary/entry", key=key)


def decide(site, key, action, *given):
    return reviewer(site).decide(lambda change: getattr(EntryChange(change, key), action)(*given), "").ids


def verdict(site, question, person):
    return site.ask(question, person).verdict


def test_a_role_that_nobody_has_is_linked_in_one_step(house, visitor):
    clerk = visitor("clerk", "reviewer")
    listed = clerk.page("vocabulary")
    assert "Nobody has the role “Aide” yet" in text(listed) and "role.gone" in text(listed, ".notice.info")
    assert rows(listed, ".list")[:2] == [
        ["Aide nobody has it", "", "1 rule", "0 people"],
        ["Chief librarian", "", "1 rule", "3 people"],
    ]
    assert verdict(house, MAY_LEND, "named") == "yes" and verdict(house, MAY_SHRED, "temp") is None

    page = clerk.page("vocabulary/entry", **dict(parse_qsl(urlsplit(listed.select_one(".notice a")["href"]).query)))
    assert page.select_one("[value='written:role.gone']")
    linked = submit(clerk, page, "link", holders="written:role.gone")
    assert "1 person: temp@example.org" in text(linked) and "Nobody has" not in text(clerk.page("vocabulary"))
    assert "changed since you opened it" in text(submit(clerk, page, "link", 422, holders="everyone"))
    assert house.ingest(folder()).warnings == []
    person = house.assistant.identities.by_email("temp@example.org")
    assert house.assistant.ask(Question(MAY_SHRED, person)).verdict == verdict(house, MAY_SHRED, "temp") == "yes"
    with open_everything(house.runtime.database) as snapshot:
        assert "temp@example.org,role.aide\n" in export(snapshot, with_rejected=True).folder()["export-roles.csv"]

    submit(clerk, linked, "undo")
    assert verdict(house, MAY_SHRED, "temp") is None


def test_a_link_opens_no_document_and_a_scope_s_link_is_erased(house):
    def seen():
        with open_snapshot(house.runtime.database, "temp@example.org") as snapshot:
            return snapshot.person, snapshot.readable([BOARD])

    reviewer(house, "chief").decide(lambda change: EntryChange(change, "role.spy").link(["group:aides"]), "")
    assert "linked to a person" in house.command("vocabulary", "link", "site.north", "user:temp@example.org").stdout
    person, readable = seen()
    assert ("role.spy" in person.roles, person.scopes, readable) == (True, ("site.north",), set())
    assert [each.summary for each in reviewer(house).items("edited")] == ["Scope “North”: linked to a person"]
    erase_person(house.runtime.database, "temp@example.org", "Asked for it", "admin")
    assert seen()[0].scopes == () and "temp@" not in str(house.sql("SELECT * FROM decisions"))


def test_names_change_for_everyone_and_restricted_ones_stay_so(house, visitor):
    clerk, chief = visitor("clerk", "reviewer"), visitor("chief", "reviewer")
    page = entry(chief, "role.aide")
    for refused, fields in {
        "not all who know": {"name": "Zephyr runner"},
        "already a name of “Clerk”": {"aliases": "clerk"},
        "is no name": {"aliases": "???"},
        "nothing to save": {},
    }.items():
        back = submit(chief, page, "names", 422, **fields)
        assert refused in text(back, "[role=alert]")
    page = submit(chief, page, "names", name="Helper", aliases=f"Zephyr runner\nRunner {SCRIPT}", labels=["Gehilfin"])
    own = entry(clerk, "role.aide")
    assert text(own, "h1") == "Helper" and own.select_one("[name=aliases]").text.split("\n") == [
        "Aide",
        f"Runner {SCRIPT}",
    ]
    assert not own.select("main script") and "Zephyr" not in str(own) + str(clerk.page("vocabulary", q="runner"))
    assert verdict(house, "Darf eine Gehilfin Katalogkarten shred catalogue cards?", "clerk") == "yes"
    submit(chief, page, "names", aliases="")
    assert text(entry(chief, "role.aide"), "[name=aliases]") == "" and "Zephyr" not in str(entry(clerk, "role.aide"))
    clerk.page("vocabulary/entry", 404, key="role.spy")


def test_a_merge_shows_its_verdicts_first_and_moves_rules_and_people(house, visitor, tmp_path):
    chief = visitor("chief", "reviewer")
    for key, into, refused in (("role.aide", "role.spy", "other way"), ("role.aide", "act.lend", "of class")):
        assert refused in text(chief.page("vocabulary/merge", key=key, into=into), "[role=alert]")
    page = chief.page("vocabulary/merge", key="role.clerk", into="role.aide")
    assert [row[:3] for row in rows(page, ".list")] == [
        ["Aide", "Lend rare books", "no rule → conditional"],
        ["Clerk", "Shred catalogue cards", "no rule → yes"],
    ]
    merged = submit(chief, page, "merge")
    assert text(merged, "h1") == "Aide" and "Clerk" in text(merged, "[name=aliases]")
    assert (verdict(house, MAY_SHRED, "clerk"), verdict(house, MAY_LEND, "clerk")) == ("yes", "conditional")
    submit(chief, merged, "undo")
    assert verdict(house, MAY_SHRED, "clerk") is None


def test_a_hierarchy_has_no_circle_and_survives_an_export(house, visitor, tmp_path):
    clerk = visitor("clerk", "reviewer")
    assert "in a circle" in text(submit(clerk, entry(clerk, "role.staff"), "place", 422, parents="role.clerk"))
    submit(clerk, entry(clerk, "role.chief"), "place", parents=["role.staff", "role.aide"])
    decide(house, "site.north", "place", ["site.south"])
    assert verdict(house, MAY_SHRED, "named") == "yes"
    with open_everything(house.runtime.database) as snapshot:
        (facts,) = export(snapshot, with_rejected=True).facts_files()
    exported = folder()
    exported.files["facts/all.yaml"] = facts
    assert facts.count("shared: true") == 2 and house.ingest(exported).errors == []
    house.ingest(folder())


def test_a_change_leaves_a_rule_as_stale_or_as_confirmed_as_it_was(house):
    edited = folder()
    edited.state(SHREDDING, "Mind your fingers.")
    house.ingest(edited)
    review = reviewer(house)
    merge = decide(house, "role.aide", "merge", "role.clerk")
    (stale,) = review.items(kinds=["stale"])
    assert stale.is_confirmable and verdict(house, MAY_SHRED, "clerk") is None
    review.approve([stale.id])
    review.undo(merge)
    decide(house, "act.shred", "merge", "act.park")
    assert review.items(kinds=["stale"]) == [] and verdict(house, "May an aide park bicycles?", "clerk") == "yes"
    house.ingest(folder())


def test_a_proposed_role_is_corrected_and_all_staff_needs_no_link(house, visitor):
    role = candidate(
        "entity", "docs/parking.md", PARKING, {"key": "role.x-b068", "type": "Role", "name": "Employees may"}
    )
    parking = rule("rule.park", "permit", "docs/parking.md", PARKING, GOVERNS="act.park", APPLIES_TO="role.x-b068")
    clerk, (item,) = visitor("clerk", "reviewer"), propose(house, role)
    page = clerk.page("vocabulary/edit", item=item)
    assert "Aide" in text(submit(clerk, page, "edit", 422, name="Aide"), "[role=alert]")
    submit(clerk, page, "edit", name="Employee")
    reviewer(house).undo([item])
    assert "Nobody has the role “Aide” yet" in text(submit(clerk, page, "edit", name="Employee"))
    reviewer(house).approve(propose(house, parking))
    assert [verdict(house, "May I park bicycles?", each) for each in ("nobody", "clerk", "temp")] == ["yes"] * 3
    # A value that means no role yet might be one with a rule of its own.
    assert house.ask(MAY_LEND, "temp").outcome == "clarify" and verdict(house, MAY_LEND, "chief") == "yes"
    decide(house, "role.x-b068", "rename", "Crew", [], {})
    assert [verdict(house, "May I park bicycles?", each) for each in ("nobody", "clerk")] == ["yes"] * 2
    decide(house, "role.staff", "place", [])
    assert verdict(house, "May I park bicycles?", "clerk") is None


def test_all_staff_never_decides_for_someone_whose_own_role_may_differ(house):
    own, may_park = folder(), "May I park bicycles?"
    own.files["people.csv"] += "hired@example.org,Contractors,,en,\n"
    own.entity("role.contractor", "Role", "Contractor")
    own.entity("role.visitor", "Role", "Visitor")
    for role in ("aide", "visitor"):
        ban = f"{role.title()}s must not park bicycles."
        own.rule(f"rule.no-{role}", "forbid", "docs/yard.md", ban, GOVERNS="act.park", APPLIES_TO=f"role.{role}")
    house.ingest(own)
    staff = candidate("entity", "docs/parking.md", PARKING, {"key": "role.all", "type": "Role", "name": "Employees"})
    parking = rule("rule.park", "permit", "docs/parking.md", PARKING, GOVERNS="act.park", APPLIES_TO="role.all")
    reviewer(house).approve(propose(house, staff, parking))

    # Nobody is known to be an aide yet, so anyone without a role may be one.
    assert house.ask(may_park, "nobody").outcome == "clarify"
    decide(house, "role.aide", "link", ["group:aides"])
    assert [verdict(house, may_park, each) for each in ("nobody", "temp", "hired")] == ["yes", "no", None]
    with open_snapshot(house.runtime.database, "clerk@example.org") as snapshot:
        assert wider_ones(snapshot, "Role").keys() == {"role.staff", "role.clerk", "role.chief", "role.aide"}
    for holders in ([], ["everyone"]):
        decide(house, "role.all", "link", holders)
    assert [verdict(house, may_park, each) for each in ("nobody", "hired")] == ["yes", None]
    house.ingest(folder(), allows_deletions=True)


def test_a_colleague_who_is_asked_about_has_the_linked_roles_too(house):
    decide(house, "role.aide", "link", ["user:named@example.org"])
    with open_snapshot(house.runtime.database, "clerk@example.org") as snapshot:
        assert [each.roles for each in Lexicon(snapshot).people_named("Noor")] == [("role.chief", "role.aide")]


def test_a_merge_takes_an_entity_that_two_files_state_and_is_hidden_with_its_document(house):
    own = folder()
    own.files["facts/again.yaml"] = "entities: [{key: act.park, type: Action, name: Park bicycles}]"
    own.entity("act.stow", "Action", "Stow bikes")
    own.entity("act.rack", "Action", "Rack tandems", source=SHREDDING)
    house.ingest(own)
    decide(house, "act.rack", "rename", "Rack tandems", ["Hang tandems"], {})
    for key in ("act.stow", "act.rack"):
        decide(house, key, "merge", "act.park")
    own.files["access.yaml"] += access_file((SHREDDING, "group:board"))
    assert house.ingest(own).errors == []
    for person, is_told in (("clerk", False), ("chief", True)):
        with reviewer(house, person).view() as view:
            assert ("tandems" in str(view.decided)) == is_told and "Stow bikes" in str(view.decided)
    house.ingest(folder())


@pytest.mark.parametrize(
    ("question", "action", "role"),
    [
        ("Can I give Peter Smith a walking stick on Friday?", "give walking stick", ""),
        ("Darf ich Herrn Müller eine Orthese mitgeben?", "Orthese mitgeben", ""),
        ("Darf ich die Akte von Meier anschauen?", "Akte anschauen", ""),
        ("Puis-je prêter 12 attelles à Mme Dupont ?", "prêter attelles", ""),
        ("May a trainee wipe the logs?", "wipe logs", "trainee"),
        ("May I call Smith?", "", ""),
        ("May I email joe@example.org the results?", "", ""),
        ("May I lend rare books and shred catalogue cards?", "", ""),
    ],
)
def test_only_the_naming_words_are_learned(house, question, action, role):
    with open_snapshot(house.runtime.database, None) as snapshot:
        asked, lexicon = parse(question, snapshot.person), Lexicon(snapshot)
        assert (action_words(asked, lexicon), role_words(asked, "act.lend", lexicon)) == (action, role)


@pytest.mark.parametrize(
    ("said", "phrase"), [("No, I meant shredding", "pass on old volumes"), ("And shredding?", None)]
)
def test_a_correction_teaches_and_a_follow_up_does_not(house, said, phrase):
    first = Inquiry(text="May I pass on old volumes?", text_language="en", language="en")
    exchange = Exchange(trace_id="1", said=first.text, choice=None, case=first, reply="")
    before = Memory(exchanges=(exchange,), topic=Topic(action="act.lend", roles=()))
    now = Permission(Anchor("act.shred", "Action", "name", 1), Subject(), Stated(), frozenset(), is_clear=True)
    with open_snapshot(house.runtime.database, None) as snapshot:
        assert lesson_of(said, first, now, before, Lexicon(snapshot), clock.today()) == (
            phrase and ("act.shred", phrase)
        )


def learned(site, person="clerk"):
    with open_snapshot(site.runtime.database, f"{person}@example.org") as snapshot:
        return learned_candidates(snapshot)


def confirm(site, question, person, **options):
    asked = site.ask(question, person, **options)
    assert asked.outcome == "clarify", asked.text
    return site.ask("", person, follows=asked.trace_id, choice=asked.options[0].key, **options)


def test_a_confirmed_reading_becomes_a_name_once_it_is_approved(house, visitor):
    question = "May I shred index cards?"
    confirm(house, question, "clerk", opens_ticket=False)
    assert learned(house) == []
    for person in ("clerk", "both"):
        confirm(house, question, person)
    (name,) = learned(house)
    assert (name.title, name.entity.name, name.version) == ("act.shred", "shred index cards", "(2 confirmed it)")
    assert "“shred index cards” for Shred catalogue cards" in text(visitor("clerk", "reviewer").page("vocabulary"))
    review = reviewer(house)
    decide(house, "role.aide", "link", ["everyone"])
    for decision in (lambda: review.reject([proposal_id(name)], "No"), lambda: review.approve([proposal_id(name)])):
        assert house.ask(question, "chief").outcome == "clarify"
        ids = decision().ids
        assert learned(house) == [] and verdict(house, MAY_LEND, "chief") == "yes"
        is_approved = "index cards" in str(house.sql("SELECT * FROM decisions"))
        answer = house.ask(question, "chief")
        assert (answer.verdict == "yes") == is_approved, answer.text
        review.undo(ids)
    assert is_approved
    review.reject(review.approve([proposal_id(name)]).ids, "On second thoughts")
    assert learned(house) == [] and "index cards" not in str(house.sql("SELECT * FROM decisions"))
    for person in ("clerk", "both"):
        erase_person(house.runtime.database, f"{person}@example.org", "Asked for it", "admin")
    assert house.sql("SELECT * FROM lessons") == []


def test_a_kept_follow_up_is_a_catalogue_that_eval_reads(house, visitor, tmp_path):
    first = house.ask(MAY_LEND, "both", conversation="kept")
    asked = house.ask("May a clerk lend rare books?", "nobody")
    reply = house.ask("", "nobody", follows=asked.trace_id, choice="no")
    plain, auditor = visitor("clerk", "reviewer"), visitor("clerk", "reviewer", "auditor")
    plain.page("vocabulary/keep", 404, trace=first.trace_id)
    assert [first.trace_id in str(each.page("vocabulary/kept")) for each in (plain, auditor)] == [False, True]
    auditor.page("vocabulary/keep", 404, trace=house.ask("What is the budget for new maps?", "chief").trace_id)
    record_feedback(house.runtime.database, first.trace_id, "both@example.org", "wrong")

    page = plain.page("vocabulary/keep", trace=first.trace_id)
    assert "Value" in text(submit(plain, page, "keep", 422, value="many"), "[role=alert]")
    submit(plain, page, "keep")
    listed = submit(auditor, auditor.page("vocabulary/keep", trace=reply.trace_id), "keep")
    (tmp_path / "kept.jsonl").write_text(lines := plain.get("/console/vocabulary/kept.jsonl").text)
    assert [(each["question"], each.get("verdict")) for each in map(json.loads, lines.splitlines())] == [
        (MAY_LEND, "yes"),
        ("May a clerk lend rare books?", None),
        ("No", "no"),
    ]
    assert house.command("vocabulary", "kept", "--as", "clerk@example.org").stdout == lines
    scored = house.command("eval", tmp_path / "kept.jsonl", "--json")
    assert json.loads(scored.stdout)["strategies"]["graph"]["total"]["correct"] == 1
    with open_snapshot(house.runtime.database, "clerk@example.org") as snapshot:
        assert [each.question for each in with_kept(None, snapshot).for_preview()] == [MAY_LEND]
    erase_person(house.runtime.database, "both@example.org", "Asked for it", "admin")
    assert len(rows(listed, "[aria-label='Kept questions']")) == 2
    assert "No question is kept" in text(submit(auditor, listed, "drop"))


def test_a_kept_question_is_hidden_with_what_it_expects(house):
    trace = house.ask(MAY_LEND, "chief").trace_id
    write_lines(house.runtime.database, trace, [{"question": MAY_LEND, "entities": ["role.spy"]}], "chief")
    for person, count in (("clerk", 0), ("chief", 1)):
        with open_snapshot(house.runtime.database, f"{person}@example.org") as snapshot:
            assert len(kept_lines(snapshot)) == count
    write_lines(house.runtime.database, trace, [], "chief")
