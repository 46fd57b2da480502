"""In a small rulebook, the nearest action has no rival, however far off it is."""

import pytest

from tests.support.folders import RULES, library


@pytest.mark.parametrize(
    "question",
    [
        "May I buy a novel?",
        "May I photograph old manuscripts?",
        "May I burn the old volumes?",
        "May I read in the library?",
        "May I print library cards?",
    ],
)
def test_another_action_gets_no_verdict(shared_library, question):
    answer = shared_library.ask(question, "clerk", opens_ticket=False)
    assert answer.verdict is None, shared_library.audit(answer)["action_matches"][0]


@pytest.mark.parametrize("question", ["Can I lend a rare book?", "Darf ich ein seltenes Buch ausleihen?"])
def test_the_action_itself_gets_its_verdict(shared_library, question):
    assert shared_library.ask(question, "clerk", opens_ticket=False).verdict == "conditional"


def test_a_shortened_name_is_still_the_action(new_site):
    folder, quote = library(), "Clerks must not shred catalogue cards."
    folder.rule("rule.cards", "forbid", RULES, quote, APPLIES_TO="role.clerk", GOVERNS="act.shred")
    assert new_site(folder).ask("May I shred cards?", "clerk").verdict == "no"
