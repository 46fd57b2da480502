"""In a small rulebook, the nearest action has no rival, however far off it is."""

import pytest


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
