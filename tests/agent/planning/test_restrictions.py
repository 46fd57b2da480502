"""A word that narrows a graph question is checked, or the question is not answered."""

import pytest

from tests.support.folders import Folder

ORG = "docs/org.md"


@pytest.fixture(scope="module")
def desk(module_site):
    folder = Folder()
    teams = {"Human Resources": "Onboarding", "Tier 1": "Password Reset", "Tier 2": "Server Restore"}
    for number, (team, procedure) in enumerate(teams.items()):
        folder.entity(f"team.{number}", "Team", team)
        folder.entity(f"proc.{number}", "Procedure", procedure)
        folder.relate(f"team.{number}", "OWNS", f"proc.{number}", ORG)
        folder.state(ORG, f"{team} owns the {procedure} procedure.")
    folder.entity("err.101", "ErrorCode", "NET-101", source=ORG)
    folder.relate("err.101", "RESOLVED_BY", "proc.1", ORG)
    folder.state(ORG, "NET-101 is resolved by a Password Reset.")
    folder.entity("state.badge", "SystemState", "Badge expired", source=ORG)
    folder.relate("state.badge", "RESOLVED_BY", "proc.0", ORG)
    folder.state("docs/garden.md", "The garden team owns the Hedge Trimming procedure.")
    return module_site(folder)


@pytest.mark.parametrize(
    "question",
    [
        "Which procedures does the legal team own?",
        "Which procedures does the HR team own?",
        "Which procedures does the IT team own?",
        "Which procedures does the support team own?",
        "Which procedures does Legal own?",
        "Which procedures does team Zurich own?",
        "Which procedures does Tier 3 own?",
        "Which procedures does the Human Rights team own?",
        "How many procedures does the legal team own?",
        "Which critical procedures does Tier 1 own?",
        "Which procedures does Tier 1 own in Zurich?",
        "Which procedures has Tier 1 owned since 2020?",
        "Which procedures does Tier 1 own jointly?",
        "Which procedures does my team own?",
        "Which procedures does the operations team own?",
        "What does Tier 3 own?",
        "Does the legal team own Password Reset?",
        "Welche Anleitungen betreut Team Recht?",
        "List all critical procedures",
        "Which legal team is responsible for NET-101?",
        "Which team in Zurich is responsible for NET-101?",
        "Which offline procedures resolve NET-101?",
        "Für welche Anleitungen ist das Rechtsteam zuständig?",
        "Für welche kritischen Anleitungen ist Tier 1 zuständig?",
        "Welches Rechtsteam ist für NET-101 zuständig?",
        "De quelles procédures l'équipe juridique est-elle responsable ?",
        "Quelle équipe juridique est responsable de NET-101 ?",
        "Quali procedure gestisce il team legale?",
        "Quali procedure critiche gestisce Tier 1?",
    ],
)
def test_a_restriction_is_never_dropped(desk, question):
    assert desk.ask(question).outcome != "answered"


@pytest.mark.parametrize(
    ("question", "key"),
    [
        ("Good morning! Which procedures does Tier 1 currently own, please?", "proc.1"),
        ("Quick question: which procedures does the Tier 1 team own at the moment? Thanks a lot", "proc.1"),
        ("Hallo zusammen, für welche Anleitungen ist Tier 1 zurzeit zuständig?", "proc.1"),
        ("Bonjour, quelle équipe est responsable de Onboarding, s'il vous plaît ?", "team.0"),
        ("Quali procedure gestisce attualmente Tier 2, per favore?", "proc.2"),
        ("Which team takes NET-101?", "team.1"),
        ("My badge has expired. Which team is responsible?", "team.0"),
        ("Quelle équipe traite NET-101 ?", "team.1"),
    ],
)
def test_harmless_words_change_nothing(desk, question, key):
    assert [each.key for each in desk.ask(question).entities] == [key]


def test_a_text_that_speaks_of_the_restriction_still_answers(desk):
    answer = desk.ask("What does the garden team own?")
    assert answer.outcome == "answered" and "Hedge Trimming" in answer.text and not answer.entities
