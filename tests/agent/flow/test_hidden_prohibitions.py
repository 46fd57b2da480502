"""A prohibition that the asker cannot read turns their yes into an ordinary hand-over."""

import json
from contextlib import closing

import pytest

from agent.console.knowledge import VerdictGrid
from agent.stores.snapshot import open_snapshot
from tests.support.folders import BOARD, MAY_LEND, RULES, Folder, library
from tests.support.site import Site

PEOPLE = """email,roles,groups,language
clerk@example.org,role.clerk,,en
chief@example.org,role.chief,,en
insider@example.org,role.clerk,board,en
both@example.org,role.clerk|role.chief,,en
watched@example.org,role.chief|role.suspect,,en
"""
HANDED_OVER = "no_evidence"
# For each action, which staff may do: what a clerk is told, and a clerk who reads the board's minutes.
RESULTS = {
    "lend rare books": (HANDED_OVER, "no"),
    "shred catalogue cards": ("yes", "no"),
    "open the vault": (HANDED_OVER, "no"),
    "sell old maps": (HANDED_OVER, "conditional"),
    "water the ferns": ("yes", "conditional"),
    "ring the bell": (HANDED_OVER, "doubtful"),
    "drive the van": (HANDED_OVER, "doubtful"),
    "paint the shelves": ("yes", "yes"),
    "feed the cat": ("yes", "yes"),
    "climb the ladder": (HANDED_OVER, "no"),
    "wind the clock": (HANDED_OVER, "no"),
    "light the stove": (HANDED_OVER, "conditional"),
    "polish the globe": (HANDED_OVER, "conditional"),
    "sweep the yard": (HANDED_OVER, "conditional"),
    "count the coins": ("yes", "yes"),
    "play the piano": ("no", "yes"),
    "bind loose pages": (HANDED_OVER, "doubtful"),
}


def with_secrets():
    folder = Folder()
    folder.files["people.csv"] = PEOPLE
    for role in ("staff", "clerk", "chief", "helper"):
        folder.entity(f"role.{role}", "Role", role.title())
    folder.entity("role.suspect", "Role", "Secret suspect", source=BOARD)
    folder.entity("cond.audit", "Condition", "Secret audit", source=BOARD)
    folder.entity("cond.ticket", "Condition", "Day ticket")
    folder.entity("ins.basic", "InsuranceType", "Basic cover")
    folder.entity("ins.full", "InsuranceType", "Full cover")
    folder.relate("role.clerk", "INHERITS", "role.staff", RULES)
    folder.relate("role.chief", "INHERITS", "role.staff", RULES)
    folder.relate("role.clerk", "INHERITS", "role.helper", BOARD)
    for action in RESULTS:
        verb = action.split()[0]
        folder.entity(f"act.{verb}", "Action", action.capitalize())
        folder.state(RULES, f"## {action.capitalize()}")
        links = {"GOVERNS": f"act.{verb}", "APPLIES_TO": "role.staff"}
        folder.rule(f"rule.{verb}", "permit", RULES, f"Staff may {action}.", **links)
        folder.find(f"rule.{verb}")["quote"] = f"Staff may {action}"
    for old, new in (
        ("rare books.", "rare books during the summer fair."),
        ("ladder.", "ladder. It has eleven rungs."),
    ):
        folder.files[RULES] = folder.files[RULES].replace(old, new)

    def add(name, effect, target, source=BOARD, role="role.clerk", changed=(), **links):
        links |= {"GOVERNS" if target.startswith("act.") else "OVERRIDES": target, "APPLIES_TO": role}
        key = f"secret.{name}" if source == BOARD else f"open.{name}"
        folder.rule(key, effect, source, f"Provision {len(folder.entities)} is binding.", **links)
        folder.find(key).update(changed)
        return key

    add("plain", "forbid", "rule.lend")
    add("concealed", "forbid", "rule.shred", changed={"concealed": True})
    add("deep", "forbid", add("again", "permit", add("vault", "forbid", "rule.open", RULES), RULES))
    add("partly", "forbid", "rule.sell", RULES, REQUIRES="cond.audit")
    add("partly-concealed", "forbid", "rule.water", RULES, REQUIRES="cond.audit", changed={"concealed": True})
    add("stale", "forbid", "rule.ring", changed={"quote": "Words that stand nowhere."})
    add("rejected", "forbid", "rule.drive", changed={"effect": "never"})
    add("expired", "forbid", "rule.paint", changed={"valid_until": "2001-01-01"})
    add("lifting", "permit", add("lifted", "forbid", "rule.feed"))
    add("nearer", "forbid", "act.climb")
    add("inherited", "forbid", "rule.wind", RULES, role="role.helper")
    add("limited", "forbid", "rule.light", LIMITED_TO="ins.basic")
    add("conditional", "forbid", "rule.polish", REQUIRES="cond.ticket")
    add("narrower", "permit", "act.sweep", REQUIRES="cond.ticket")
    add("watching", "forbid", "rule.count", role="role.suspect")
    add("allowing", "permit", add("piano", "forbid", "rule.play", RULES))
    add("stale-lifting", "permit", add("still", "forbid", "rule.bind"), changed={"quote": "Words that are gone."})
    return folder


@pytest.fixture(scope="module")
def site(databases, embedded, servers_home):
    with closing(Site(home=servers_home, database_url=databases.url(databases.create()), **embedded)) as site:
        assert [error.key for error in site.ingest(with_secrets()).errors] == ["secret.rejected"]
        yield site


def result(site, person, question, **options):
    answer = site.ask(question, person, **options)
    return answer.verdict or answer.reason or answer.outcome


@pytest.mark.parametrize("action", RESULTS)
def test_it_takes_back_what_it_could_forbid_and_nothing_else(site, action):
    results = tuple(result(site, person, f"May I {action}?") for person in ("clerk", "insider", "chief"))
    assert results == (*RESULTS[action], "yes")


@pytest.mark.parametrize(
    ("person", "question", "expected"),
    [
        ("both", "May I lend rare books?", HANDED_OVER),
        ("chief", "May a clerk lend rare books?", HANDED_OVER),
        ("clerk", "May the chief lend rare books?", "yes"),
        ("chief", "Who may lend rare books?", HANDED_OVER),
        ("chief", "Who may shred catalogue cards?", "answered"),
        ("watched", "May I count the coins?", HANDED_OVER),
        ("clerk", "May I light the stove under full cover?", "yes"),
        ("clerk", "May I light the stove under basic cover?", HANDED_OVER),
        ("clerk", "May I polish the globe with a day ticket?", HANDED_OVER),
        ("clerk", "I have no day ticket. May I polish the globe?", "yes"),
    ],
)
def test_it_counts_for_the_case_that_is_asked_about(site, person, question, expected):
    assert result(site, person, question) == expected


def test_the_permitting_rule_is_not_quoted_in_place_of_the_verdict(site):
    answers = [
        site.ask("What happens during the summer fair?", person, threshold=0.01) for person in ("chief", "clerk")
    ]
    assert [answer.reason for answer in answers] == [None, HANDED_OVER]
    assert "Staff may lend rare books" in answers[0].text
    assert "eleven" in site.ask("How many rungs does the ladder have?", "clerk", threshold=0.01).text.split("[S1]")[0]


def test_an_answer_for_everyone_is_withheld_too(site):
    assert result(site, "insider", "May I lend rare books?", for_everyone=True) == HANDED_OVER


def test_the_hand_over_is_like_any_for_lack_of_evidence(site):
    withheld, ordinary = (site.ask(text, "clerk") for text in ("May I lend rare books?", "May I keep bees here?"))

    def shape(answer):
        fixed = answer.model_dump(include={"outcome", "reason", "verdict", "conditions", "entities", "options"})
        lines = [line for line in answer.text.replace(answer.ticket.id, "").splitlines() if not line.startswith("•")]
        return fixed, lines, round(answer.confidence, 1), answer.retrieved, [each.tag for each in answer.citations]

    assert shape(withheld) == shape(ordinary)
    (ticket,) = site.sql("SELECT content FROM tickets WHERE id = %s", withheld.ticket.id)
    assert ticket["content"]["reason"] == HANDED_OVER
    told = json.dumps([withheld.model_dump(), ticket, site.audit(withheld)], default=str).lower()
    assert "secret" not in told and "board" not in told


def test_the_consoles_grid_shows_no_yes_that_a_question_would_not_get(site):
    with open_snapshot(site.runtime.database, "chief@example.org") as snapshot:
        row = VerdictGrid(snapshot, site.runtime.graph).rows("act.lend")[0].decisions
    assert (row["role.clerk"][0].result, row["role.chief"][0].result) == ("none", "yes")


def test_an_ontology_that_was_stored_without_concealed_gets_it_at_the_next_ingest(new_site):
    folder = library()
    folder.rule("exc.secret", "forbid", BOARD, "No loans in May.", OVERRIDES="exc.secured")
    site = new_site(folder)
    for name in ("Rule", "Exception"):
        site.sql("UPDATE published SET ontology = ontology::jsonb #- %s", ["classes", name, "properties", "concealed"])
    assert result(site, "clerk", MAY_LEND) == HANDED_OVER
    folder.find("exc.secret")["concealed"] = True
    assert site.ingest(folder).errors == []
    assert result(site, "clerk", MAY_LEND) == "conditional"
