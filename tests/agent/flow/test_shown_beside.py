"""What is shown beside the best sentence is held to the same guards, and weakens none."""

import re

import pytest

from agent.models.weights import Scorer, shipped_weights
from tests.support.folders import BOARD, RULES, Folder

PAGES = {
    "porto": "# Office in Porto\n\nThe canteen opens at 11:30.",
    "vigo": "# Working in Vigo\n\nLunch: our canteen in the harbour building opens at 13:00 for all who work there.",
    "fair": "# Cleaning\n\nThe gutters are cleaned during the summer fair, whatever happens.",
    "faults": "# Pump faults\n\n## PX-4711\n\nIf the pump shows fault PX-4711, clean the filter.\n\n"
    "## PX-4712\n\nA pump with the fault PX-4712 needs a new seal from the store.",
    "hof": f"# Hofordnung\n\n## § 2 Hof\n\n(1) Velos werden im Schuppen{' hinter dem alten Tor' * 11} abgestellt.\n\n"
    f"(2) Diese Plätze sind{' für Gäste und Angestellte' * 9} höchstens 30 Tage lang frei.\n\n"
    "## § 7 Winter\n\nAbweichend von § 2 Abs. 2 gilt ab November keine Frist.",
}


@pytest.fixture(scope="module")
def yard(module_site):
    folder = Folder()
    folder.files |= {f"docs/{name}.md": text for name, text in PAGES.items()}
    folder.entity("role.clerk", "Role", "Clerk")
    folder.entity("role.chief", "Role", "Chief")
    folder.entity("act.lend", "Action", "Lend rare books")
    folder.state(RULES, "## Summer fair")
    permits = "Staff may lend rare books during the summer fair."
    for role in ("clerk", "chief"):
        folder.rule(f"rule.{role}", "permit", RULES, permits, GOVERNS="act.lend", APPLIES_TO=f"role.{role}")
    folder.files[RULES] = f"# Rules\n\n## Summer fair\n\n{permits}"
    folder.rule("secret.loans", "forbid", BOARD, "No loans.", OVERRIDES="rule.clerk", APPLIES_TO="role.clerk")
    return module_site(folder)


def ask(site, question, person="clerk", **ranking):
    """With weights under which any second passage is close."""
    return site.ask(question, person, threshold=0.01, scorer=Scorer({**shipped_weights(), "ranking": ranking}))


def test_a_second_passage_with_more_of_the_words_does_not_let_a_withheld_permission_through(yard):
    question, ranking = "What happens during the summer fair?", {"heading_asked": 1.0, "cosine": 1.0}
    text = ask(yard, question, "chief", **ranking).text
    assert 0 < text.find("may lend rare books") < text.find("gutters")
    assert ask(yard, question, **ranking).outcome == "escalated"


def test_no_second_passage_is_on_a_neighbouring_identifier(yard):
    answer = ask(yard, "What do I do about pump fault PX-4711?", coverage=0.5, cosine=0.5)
    assert answer.outcome == "answered" and "clean the filter" in answer.text and "new seal" not in answer.text


def test_a_paragraph_that_goes_on_is_not_shown_without_its_exception(yard):
    answer = yard.ask("Wo werden Velos abgestellt?", "clerk", threshold=0.01)
    assert answer.outcome == "answered" and "im Schuppen" in answer.text
    assert "30 Tage" not in answer.text or "keine Frist" in answer.text


def test_another_sites_page_is_no_second_passage(yard):
    ranking = {"coverage": 1.0, "cosine": 1.0}
    assert {"11:30", "13:00"} == set(re.findall(r"\d+:\d+", ask(yard, "When does the canteen open?", **ranking).text))
    text = ask(yard, "When does the canteen open in Porto?", **ranking).text
    assert "11:30" in text and "13:00" not in text
