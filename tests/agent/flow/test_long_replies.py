"""Large rule sets: a reply has a limit, and a verdict is given whole or not at all."""

import itertools

import pytest

from agent.domain.answers import MAX_REPLY_CHARACTERS
from agent.drafting.wording import TAG
from tests.support.folders import RULES, Folder

PERMITS = ["Amber", "Basalt", "Cedar", "Delta", "Ember", "Fjord", "Garnet", "Harbor", "Indigo", "Jasper"]
GUILDS = [f"Guild of the {a} and {b} makers and their apprentices" for a, b in itertools.permutations(PERMITS, 2)]
WORDY = "It binds everyone who works in the house, on every day of the week and whatever the weather may be, " * 3


def large():
    folder = Folder()
    for role in ("clerk", "chief"):
        folder.entity(f"role.{role}", "Role", role.title())
    for name in PERMITS:
        folder.entity(f"cond.{name}", "Condition", f"{name} permit")
    for name in ("Lend rare books", "Open the vault", "Sell old maps", "Ring the bell"):
        folder.entity(f"act.{name.split()[0].lower()}", "Action", name)

    def add(action, effect, role="role.clerk", words="", **links):
        key = f"rule.{action}-{effect}-{len(folder.entities)}"
        quote = f"{words}Provision {len(folder.entities)} is binding."
        folder.rule(key, effect, RULES, quote, GOVERNS=f"act.{action}", APPLIES_TO=role, **links)

    for effect in ["permit"] * 12 + ["forbid"] * 12:
        add("lend", effect, words=WORDY)
    for pair in itertools.islice(itertools.combinations(PERMITS, 2), 14):
        add("open", "permit", words=WORDY * 2, REQUIRES=" ".join(f"cond.{name}" for name in pair))
    for _ in range(220):
        add("sell", "permit", REQUIRES="cond.Amber")
    for n, name in enumerate(GUILDS):
        folder.entity(f"role.{n}", "Role", f"{name}, and of all who have ever learnt there")
        folder.relate(f"role.{n}", "INHERITS", "role.chief", RULES)
    add("ring", "permit", "role.chief")
    return folder


@pytest.fixture(scope="module")
def ask(module_site):
    site = module_site(large())

    def checked(question, person="clerk"):
        answer = site.ask(question, person)
        assert len(answer.text) <= MAX_REPLY_CHARACTERS
        assert set(TAG.findall(answer.text)) == {citation.tag for citation in answer.citations}
        return answer

    return checked


def test_a_large_conflict_shows_both_sides_and_counts_the_rest(ask):
    answer = ask("May I lend rare books?")
    assert answer.reason == "conflict" and answer.ticket.id in answer.text
    assert (answer.text.count("allows it"), answer.text.count("forbids it")) == (3, 3) and "18 more" in answer.text


def test_a_long_verdict_loses_its_quotes_and_keeps_every_rule_and_condition(ask):
    answer = ask("May I open the vault?")
    assert answer.verdict == "conditional" and WORDY not in answer.text
    assert all(f"{name} permit" in answer.text for name in PERMITS)
    assert [WORDY in citation.quote for citation in answer.citations] == [True] * 14


def test_a_verdict_that_cannot_fit_is_handed_over(ask):
    answer = ask("May I sell old maps?")
    assert (answer.verdict, answer.reason) == (None, "reply_too_long")


def test_a_long_list_of_who_may_is_shortened_in_the_text_only(ask):
    answer = ask("Who may ring the bell?")
    assert len(answer.entities) == len(GUILDS) + 1 and "81 more" in answer.text


def test_a_long_question_back_keeps_its_options(ask):
    answer = ask("May I ring the bell?", "nobody")
    assert len(answer.options) == len(GUILDS) + 2 and answer.text.endswith("there are more.")
