"""Hidden is the same as absent, but for the hand-over that a hidden prohibition gives in place of a yes."""

import os
import random
from collections import Counter
from copy import deepcopy

import pytest

from agent.errors import Refusal
from agent.retrieval.matching import Matcher
from agent.retrieval.traversal import Traversal
from agent.stores.snapshot import open_snapshot
from agent.understanding.lexicon import Lexicon
from graph_schema.plans import Branch, Neighbourhood, Pattern, Route
from graph_schema.service_desk import FAULT_CHAINS
from tests.support.folders import BOARD, EXCEPTIONS, FAULTS, MAY_LEND, Folder, library
from tests.support.site import what_the_asker_gets

GROUPS = ["red", "blue", "green"]
ACTIONS = ["Lend rare books", "Open the vault", "Sell old maps"]
CONDITIONS = ["Deposit", "Witness", "Daylight", "Signed form"]
TOPICS = ["lamp", "ladder", "trolley", "globe"]


def random_world(rng):
    """A folder, the documents that its one asker may not read, and questions on all that it holds."""
    folder, documents = Folder(), [f"docs/d{n}.md" for n in range(7)]
    groups = rng.sample(GROUPS, rng.randint(0, 1))
    readers = {
        d: ["everyone"] if n < 4 else [f"group:{g}" for g in rng.sample(GROUPS, rng.randint(1, 2))]
        for n, d in enumerate(documents)
    }
    readers[documents[-1]] = ["user:other@example.org"]
    hidden = {d for d in documents if not {"everyone", *(f"group:{g}" for g in groups)} & set(readers[d])}
    folder.files["access.yaml"] = "".join(
        f"- {{match: {d}, readers: {readers[d]}, may_be_empty: true}}\n" for d in documents
    )
    folder.files["people.csv"] = f"email,roles,groups\nasker@example.org,role.0,{'|'.join(groups)}\n"
    folder.files["people.csv"] += f"other@example.org,role.0,{'|'.join(GROUPS)}\n"

    def anywhere():
        return rng.choice(documents)

    def entities(prefix, kind, names, shared):
        for n, name in enumerate(names):
            folder.entity(f"{prefix}.{n}", kind, name, source=None if rng.random() < shared else anywhere())
        return [f"{prefix}.{n}" for n in range(len(names))]

    for document in documents:
        for topic in rng.sample(TOPICS, 2):
            folder.state(document, f"## The {topic}\n\nThe {topic} weighs {rng.randint(2, 99)} kilograms.")
    roles = entities("role", "Role", ["Clerk", "Curator", "Staff"], 1)
    actions, conditions = entities("act", "Action", ACTIONS, 0.85), entities("cond", "Condition", CONDITIONS, 0.7)
    folder.entity("act.0", "Action", ACTIONS[0], aliases=["Release incunabula"], source="docs/alias.md")
    folder.state("docs/alias.md", "To release incunabula is to lend rare books.")
    hidden.add("docs/alias.md")
    folder.relate("role.0", "INHERITS", "role.1", anywhere())
    folder.relate("role.1", "INHERITS", "role.2", anywhere())
    units = []
    for n in range(10):
        links = {"REQUIRES": " ".join(rng.sample(conditions, rng.randint(0, 2)))}
        links |= (
            {"GOVERNS": actions[n % 3], "APPLIES_TO": rng.choice(roles[: 1 + n // 2])}
            if n < 5
            else {"OVERRIDES": rng.choice(units)}
        )
        units.append(f"unit.u{n}")
        folder.rule(units[-1], rng.choice(["permit", "forbid"]), anywhere(), f"Provision {n} is binding.", **links)
    layers = [
        entities("err", "ErrorCode", ["LIB-101", "LIB-102"], 0.5),
        entities("state", "SystemState", ["Door jammed", "Power low"], 0.6),
        entities("proc", "Procedure", ["Oil the hinge", "Swap the fuse"], 0.6),
        entities("team", "Team", ["Porters", "Wardens"], 0.6),
    ]
    for _ in range(3):
        code, state, procedure, team = (rng.choice(layer) for layer in layers)
        folder.relate(code, "INDICATES", state, anywhere())
        folder.relate(state, "BLOCKS", rng.choice(actions), anywhere())
        folder.relate(state, "RESOLVED_BY", procedure, anywhere())
        folder.relate(team, "OWNS", procedure, anywhere())
    questions = [f"May I {action.lower()}?" for action in ACTIONS] + [
        "May I release incunabula?",
        f"May I {rng.choice(ACTIONS).lower()} with a {rng.choice(CONDITIONS).lower()}?",
        f"Who may {rng.choice(ACTIONS).lower()}?",
        "What does LIB-101 mean?",
        "Which team is responsible for LIB-102?",
        f"How much does the {rng.choice(TOPICS)} weigh?",
    ]
    return folder, hidden, questions


def without_documents(folder, hidden):
    reduced = deepcopy(folder)
    reduced.files = {name: text for name, text in folder.files.items() if name not in hidden}
    patterns = folder.files["access.yaml"].splitlines(keepends=True)
    reduced.files["access.yaml"] = "".join(line for line in patterns if not any(name in line for name in hidden))
    reduced.entities = [each for each in reduced.entities if each["source"] not in hidden]
    keys, readable = (
        {each["key"] for each in reduced.entities},
        [r for r in folder.relations if r["source"] not in hidden],
    )
    reduced.relations = [each for each in readable if {each["from"], each["to"]} <= keys]
    # A rule that has lost a part is gone as a whole, though its words can still be read.
    for lost in (each for each in readable if each["from"].startswith("unit.") and each["to"] not in keys):
        reduced.find(lost["from"])["valid_until"] = "2001-01-01"
    return reduced


def test_answers_equal_those_of_a_store_that_never_had_the_hidden_documents(new_site, engine):
    outcomes = Counter()
    for seed in range(int(os.environ.get("RANDOM_FOLDERS", 10))):
        folder, hidden, questions = random_world(random.Random(seed))
        whole, without = new_site(folder, **engine), new_site(**engine)
        without.ingest(reduced := without_documents(folder, hidden))
        incomplete = {each["key"] for each in reduced.entities if "valid_until" in each}
        for question in questions:
            answer, expected = (site.ask(question, "asker", opens_ticket=False) for site in (whole, without))
            is_permitted = expected.verdict in ("yes", "conditional") or (expected.entities and "may" in question)
            # Beside an addition there is no verdict, but the reply still says what the rules allow without it.
            if expected.verdict is None and [each.key for each in expected.options] == ["human"]:
                is_permitted = without.ask(f"{question.partition(' with a ')[0]}?", "asker").verdict != "no"
            if is_permitted and answer.reason == "no_evidence":
                assert what_the_asker_gets(whole.ask(question, "other")) != what_the_asker_gets(expected)
                outcomes["withheld"] += 1
            elif expected.text.startswith("The documents say") and incomplete & {c.fact for c in answer.citations}:
                # A quoted rule keeps a readable exception, even if one of its conditions is hidden.
                assert answer.text.startswith(expected.text)
                assert not hidden & {each.document for each in answer.citations}
            else:
                assert what_the_asker_gets(answer) == what_the_asker_gets(expected), (seed, question)
            if answer.verdict == "yes":
                assert whole.ask(question, "other").verdict == "yes", (seed, question)
            assert not hidden & set(answer.retrieved)
            outcomes[answer.verdict or answer.outcome] += 1
        whole.close()
        without.close()
    assert all(outcomes[kind] >= 2 for kind in ("no", "conditional", "answered", "escalated", "withheld")), outcomes


@pytest.mark.parametrize("restricted", ["the edge", "its start", "its end"])
def test_a_restricted_link_in_the_middle_never_leads_an_outsider_through(new_site, engine, restricted):
    folder = library()
    if restricted == "the edge":
        next(r for r in folder.relations if r["type"] == "RESOLVED_BY")["source"] = BOARD
    else:
        folder.find("state.vault" if restricted == "its start" else "proc.reset")["source"] = BOARD
    site = new_site(folder, **engine)

    def reached(person):
        with open_snapshot(site.runtime.database, f"{person}@example.org") as snapshot:
            query = snapshot.graph_view.along(FAULT_CHAINS[1], ["err.101"], 10)
            traversal = Traversal(site.runtime.graph, snapshot)
            around = traversal.run(Neighbourhood(("err.101",), hops=4))
            pattern = Pattern((Branch(("err.101",), FAULT_CHAINS[1]),), Route("Team", ()), gives="paths")
            return (
                len(site.runtime.graph.read(query.summary, query.text, query.parameters)),
                [path.keys[-1] for path in Matcher(pattern, traversal, Lexicon(snapshot)).run().paths],
                any(relation.fact.origin == "team.porters" for relation in around),
            )

    assert reached("insider") == (1, ["team.porters"], True)
    assert reached("clerk") == (0, [], False)
    question = "Which team is responsible for LIB-101?"
    assert [entity.key for entity in site.ask(question, "insider").entities] == ["team.porters"]
    assert "Porters" not in site.ask(question, "clerk").model_dump_json()


def test_a_revoked_permission_holds_from_the_next_question(graph_site):
    assert graph_site.ask(MAY_LEND, "clerk").verdict == "conditional"
    folder = library()
    folder.files["access.yaml"] += "".join(f"- {{match: {d}, readers: [group:board]}}\n" for d in (EXCEPTIONS, FAULTS))
    assert graph_site.ingest(folder).embedded == 0
    answer = graph_site.ask(MAY_LEND, "clerk")
    assert answer.verdict == "no"
    assert not {EXCEPTIONS, FAULTS} & set(graph_site.ask("deposit, brass key", "clerk").retrieved)
    assert graph_site.ask(MAY_LEND, "insider").verdict == "conditional"


def test_naming_a_role_does_not_change_what_may_be_read(shared_library):
    question = "As chief librarian, what is the budget for new maps?"
    assert "7400" in shared_library.ask(question, "chief").text
    for person in ("clerk", None):
        assert "7400" not in shared_library.ask(question, person).model_dump_json()


@pytest.mark.parametrize("asker", ["stranger@example.org", "", " ", "everyone", "%"])
def test_an_unknown_asker_is_refused(shared_library, asker):
    with pytest.raises(Refusal, match="Unknown person"), open_snapshot(shared_library.runtime.database, asker):
        pass
