import pytest

from connectors.cli.asking import explanation
from tests.support.feeds import FEED, KETTLE, LADLE, WITHDRAWN, FeedFolder, kettle, ladle, reply


@pytest.fixture(scope="module")
def kitchen(module_site):
    return module_site(FeedFolder())


@pytest.mark.parametrize(
    ("question", "entities", "said"),
    [
        (f"Which of our apps are hit by {KETTLE}?", "app.till", "till · tier1 · shops · brasswork:kettle_server 2.4.9"),
        (f"Which applications does {KETTLE} affect?", "app.till", "rota · tier3 · kitchen"),
        (f"Quelles équipes sont concernées par {LADLE} ?", "team.stores", "pantry · tier1 · stores"),
        (f"Which tier 3 applications are affected by {KETTLE}?", "", "rota · tier3"),
        ("Which vulnerabilities affect pantry?", LADLE, "version-range"),
        ("Which critical vulnerabilities affect the applications of the team stores?", LADLE, "pantry"),
        ("Which CVEs have a score above 9?", LADLE, "9.1"),
        (f"Is till affected by {KETTLE}?", "", "version-exact"),
        (f"Quanto è grave {KETTLE.lower()}?", "", "7.5"),
        (f"Which applications are affected by {WITHDRAWN}?", "", "rejected"),
        (f"How severe is {WITHDRAWN}?", "", "rejected"),
    ],
)
def test_answers(kitchen, question, entities, said):
    answer = kitchen.ask(question, "analyst", opens_ticket=False)
    found = " ".join(sorted(each.key for each in answer.entities))
    assert (answer.outcome, found) == ("answered", entities) and said in answer.text, explanation(kitchen.audit(answer))


@pytest.mark.parametrize(
    ("question", "person"),
    [
        (f"Which applications are affected by {KETTLE}?", "cook"),
        (f"Which tier1 applications are affected by {KETTLE}?", "cook"),
        (f"Is menu affected by {KETTLE}?", "analyst"),
        (f"Which products used by menu are affected by {KETTLE}?", "analyst"),
        ("How severe is CVE-2031-1004?", "analyst"),
    ],
)
def test_hand_overs(kitchen, question, person):
    answer = kitchen.ask(question, person, opens_ticket=False)
    assert answer.outcome == "escalated", explanation(kitchen.audit(answer))
    assert person == "analyst" or not any(word in answer.model_dump_json() for word in ("till", "shops", "inventory"))


def test_a_changed_score_shows_in_the_next_answer(new_site):
    site, folder = new_site(FeedFolder()), FeedFolder()
    folder.files[FEED] = reply(kettle(score=9.8), ladle())
    site.ingest(folder)
    text = site.ask(f"What is the CVSS score of {KETTLE}?", "cook").text
    assert "9.8" in text and "7.5" not in text
