import json
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from agent.checking.checkup import check
from agent.domain.people import Person
from agent.flow.steps.finding import PlanStep
from agent.stores.snapshot import Snapshot, open_snapshot
from tests.support.chat_models import ScriptedModel, finding, numbered_texts
from tests.support.folders import FILM_ONTOLOGY, MAY_LEND, Folder, library

OLD, NEW, BERLIN = "docs/travel-2024.md", "docs/travel-2026.md", "docs/berlin/canteen.md"
HOTEL, LUNCH = "What is the hotel limit?", "When is lunch served in the canteen?"
EXPIRED = "- {{match: {}, valid_until: 2020-12-31}}"


def company(declared=True):
    folder = Folder()
    for name, start, limit in ((OLD, "1 January 2024", 180), (NEW, "1 July 2026", 220)):
        rules = (
            f"## Hotels\n\nThe hotel limit is CHF {limit} a night.\n\n## Trains\n\nTrain tickets are second class.\n"
        )
        folder.files[name] = f"# Travel policy\n\nValid from {start}.\n\n{rules}"
    folder.state(BERLIN, "Lunch is served in the canteen from 11:30.")
    for key in ("Germany", "Berlin", "Mitte", "Zurich"):
        folder.entity(f"site.{key.lower()}", "Scope", key, dimension="site")
    folder.state("docs/sites.md", "Mitte is in Berlin, and Berlin is in Germany.")
    folder.relate("site.mitte", "PART_OF", "site.berlin", "docs/sites.md")
    folder.relate("site.berlin", "PART_OF", "site.germany", "docs/sites.md")
    folder.files["documents.yaml"] = "- {match: docs/berlin, scopes: [site.berlin]}\n"
    folder.files["documents.yaml"] += f"- {{match: {NEW}, supersedes: [{OLD}]}}" * declared
    return folder


@pytest.fixture(scope="module")
def settled(module_site):
    return module_site(company())


@pytest.fixture(scope="module")
def unsettled(module_site):
    return module_site(company(declared=False))


@pytest.fixture
def model():
    with ScriptedModel() as server:
        yield server


@pytest.fixture
def given(monkeypatch):
    """Sets what a reader and a profile would."""
    run, person = PlanStep.run, Snapshot._person

    def give(profile=(), **said):
        def with_case(step, tools):
            return run(PlanStep(replace(step.turn, case=replace(step.turn.case, **said))), tools)

        monkeypatch.setattr(PlanStep, "run", with_case)
        monkeypatch.setattr(Snapshot, "_person", lambda *them: person(*them).model_copy(update={"scopes": profile}))

    return give


@pytest.mark.parametrize("name", ["old-version", "superseded-document"])
def test_what_a_document_says_of_itself_settles_the_answer(new_site, name):
    folder = Path(__file__).parents[2] / "data/in-force" / name
    site = new_site(folder)
    for line in map(json.loads, (folder / "questions.jsonl").read_text().splitlines()):
        answer = site.ask(line["question"])
        assert line["contains"][0] in answer.text or (line["outcome"], answer.outcome) == ("any", "escalated")
        assert line["lacks"][0] not in answer.text
        assert ["2026" in document for document in answer.retrieved] == [True]


@pytest.mark.parametrize("strategy", ["graph", "hybrid", "vector"])
def test_a_superseded_document_is_neither_found_nor_quoted(settled, strategy):
    answer = settled.ask(HOTEL, "clerk", strategy=strategy)
    assert (answer.outcome, "220" in answer.text, OLD in answer.retrieved) == ("answered", True, False)
    assert "not in force" not in answer.text
    record = settled.audit(answer)
    assert (record["day"], record["left_out"]) == (str(date.today()), [{"document": OLD, "by": "day"}])


def test_a_model_is_not_shown_it(settled, model):
    shown = []

    def searching(sent):
        shown.extend(numbered_texts(sent).values())
        return finding(outcome="more", searches=["hotel limit CHF 180"])(sent)

    model.script(searching)
    with model.serving(settled):
        answer = settled.ask(HOTEL, "clerk")
    assert "220" in " ".join(shown) and "180" not in " ".join([*shown, answer.text])


def test_on_a_named_day_the_quote_says_when_it_held(settled, given):
    given(day=date(2025, 5, 1))
    answer = settled.ask(HOTEL, "clerk")
    assert (answer.outcome, "180" in answer.text, "220" in answer.text) == ("answered", True, False)
    assert answer.text.startswith("“Travel policy” is not in force today. It holds from 2024-01-01 to 2026-06-30.")


@pytest.mark.parametrize(
    ("profile", "said", "is_quoted", "is_labelled"),
    [
        (["berlin"], [], True, False),
        (["mitte"], [], True, False),
        (["zurich"], [], False, False),
        (["zurich"], ["berlin"], True, False),
        (["berlin"], ["zurich"], False, False),
        (["germany"], [], True, True),
        ([], [], True, True),
    ],
)
def test_a_site_s_document(settled, given, profile, said, is_quoted, is_labelled):
    given(tuple(f"site.{each}" for each in profile), scopes=frozenset(f"site.{each}" for each in said))
    answer = settled.ask(LUNCH, "clerk")
    assert ("11:30" in answer.text, BERLIN in answer.retrieved) == (is_quoted, is_quoted)
    assert ("“Canteen” applies only to Berlin." in answer.text) == is_labelled


def test_two_versions_are_both_shown_with_their_dates(unsettled, model):
    plain = unsettled.ask(HOTEL, "clerk")
    model.script(finding("CHF 180", lead="It is CHF 180, as ever."))
    with model.serving(unsettled):
        picked = unsettled.ask(HOTEL, "clerk")
    for answer in (plain, picked):
        assert (answer.outcome, {each.document for each in answer.citations}) == ("answered", {OLD, NEW})
        assert all(part in answer.text for part in ("nothing says which", "180", "220", "2024-01-01", "2026-07-01"))
    assert "as ever" not in picked.text


def test_where_versions_agree_one_is_quoted(unsettled):
    answer = unsettled.ask("Which class are train tickets?", "clerk")
    assert (answer.outcome, len(answer.citations)) == ("answered", 1)


def test_the_check_reports_the_pair_until_it_is_settled(settled, unsettled):
    def pairs(site):
        with open_snapshot(site.runtime.database, Person()) as snapshot:
            return [
                [place.quote for place in each.places] for each in check(snapshot).findings if each.kind == "versions"
            ]

    assert pairs(unsettled) == [[f"The hotel limit is CHF {limit} a night." for limit in (220, 180)]]
    assert pairs(settled) == []


def test_reworded_versions_are_recognised_and_namesakes_are_not(new_site):
    folder = Folder()
    folder.files[OLD] = "# Travel policy 2024\n\n## Hotels\n\nThe hotel limit is CHF 180 a night.\n"
    folder.files[NEW] = (
        "# Travel policy 2026\n\n## Accommodation\n\nWe reimburse up to CHF 220 for an overnight stay.\n"
    )
    for team, days in (("it", 2), ("hr", 9)):
        folder.files[f"docs/{team}/faq.md"] = f"# FAQ\n\n## Requests\n\nThe {team} team replies within {days} days.\n"
    site = new_site(folder)
    assert "1 pair of versions" in site.command("check").stdout
    assert all(limit in site.ask(HOTEL).text for limit in ("180", "220"))
    assert "220" not in site.ask("What is the hotel limit in the travel policy 2024?").text


def test_a_rewritten_sentence_is_shown_in_both_versions(new_site):
    folder = Folder()
    for number, means in ((1, "by telephone with the agency"), (2, "in the online portal")):
        folder.files[f"docs/trips-v{number}.md"] = f"# Trips\n\n## Booking\n\nFlights are booked {means}.\n"
    text = new_site(folder).ask("How are flights booked?").text
    assert all(part in text for part in ("agency", "portal", "the undated one (docs/trips-v1.md)"))


def test_an_expired_exception_is_no_proviso(new_site):
    folder = Folder()
    folder.files["docs/parking.md"] = "# Parking Rules\n\nCars are parked in the north yard.\n"
    folder.files["docs/works.md"] = "# Works\n\nNotwithstanding the Parking Rules, the meadow is used in winter.\n"
    site, question = new_site(folder), "Where are cars parked?"
    assert "meadow" in site.ask(question).text
    folder.files["documents.yaml"] = EXPIRED.format("docs/works.md")
    site.ingest(folder)
    assert "north yard" in (text := site.ask(question).text) and "meadow" not in text


def test_an_expired_document_s_sentences_and_proposals_hold_no_verdict_back(new_site):
    folder = library()
    folder.state("docs/memo.md", "The chief librarian must not lend rare books.")
    site = new_site(folder)
    assert site.ask(MAY_LEND, "chief").verdict is None
    folder.files["documents.yaml"] = EXPIRED.format("docs/memo.md")
    site.ingest(folder)
    assert site.ask(MAY_LEND, "chief").verdict == "yes"


def test_patterns_and_neighbourhoods_leave_its_facts_out(new_site, engine):
    folder, old, new = Folder({"ontology.yaml": FILM_ONTOLOGY}), "docs/old.md", "docs/new.md"
    folder.state(old, "The first credits.")
    folder.state(new, "The final credits.")
    folder.entity("film", "Film", "Northern Lights", year=1998, source=old)
    folder.entity("film", "Film", "Northern Lights", year=1999, source=new)
    folder.entity("zoe", "Person", "Zoe Marsh")
    folder.relate("film", "DIRECTED_BY", "zoe", new)
    # More than a neighbourhood asks for, and all before the one that holds.
    for number in range(70):
        folder.entity(f"extra.{number}", "Person", f"Extra {number}")
        folder.relate("film", "DIRECTED_BY", f"extra.{number}", old)
    folder.files["documents.yaml"] = EXPIRED.format(old)
    site = new_site(folder, **engine)
    assert [each.key for each in site.ask("Who directed Northern Lights?").entities] == ["zoe"]
    assert "Zoe Marsh" in (text := site.ask("What is Northern Lights?").text) and "Extra" not in text
    assert "1999" in (text := site.ask("What is the year of Northern Lights?").text) and "1998" not in text
