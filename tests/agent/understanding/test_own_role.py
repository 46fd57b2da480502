"""Verdict rule 1: nobody gets the verdict of a role that is not theirs."""

import pytest

from tests.support.folders import Folder

DOC = "docs/lab.md"
PEOPLE = """email,roles
learner@example.org,role.learner
both@example.org,role.assistant|role.remote
doctor@example.org,role.doctor
slip@example.org,role.assistant|role.remtoe
nobody@example.org,
"""


def lab(*roles):
    folder = Folder({"people.csv": PEOPLE})
    for role, name in roles:
        folder.entity(f"role.{role}", "Role", name)
    labels = {"de": "Proben entnehmen", "fr": "Prélever des échantillons", "it": "Prelevare campioni"}
    folder.entity("act.sample", "Action", "Collect samples", labels=labels)
    links = {"GOVERNS": "act.sample", "APPLIES_TO": f"role.{roles[0][0]}"}
    folder.rule("rule.samples", "permit", DOC, "They may collect samples.", **links)
    return folder


@pytest.fixture(scope="module")
def site(module_site):
    folder = lab(("assistant", "Assistant"), ("learner", "Learner"), ("remote", "Remote worker"))
    folder.find("role.assistant")["labels"] = {"de": "Assistentin", "fr": "assistante", "it": "assistente"}
    for role in ("learner", "remote"):
        folder.relate(f"role.{role}", "INHERITS", "role.assistant", DOC)
        quote = f"That does not hold for any {role}."
        folder.rule(f"exc.{role}", "forbid", DOC, quote, OVERRIDES="rule.samples", APPLIES_TO=f"role.{role}")
    return module_site(folder)


@pytest.mark.parametrize(
    "question",
    [
        "As an assistant, may I collect samples?",
        "I'm an assistant in my second year. Can I collect samples?",
        "Darf ich als Assistentin im 2. Lehrjahr Proben entnehmen?",
        "Darf ich als angehende Assistentin Proben entnehmen?",
        "En tant qu'assistante, puis-je prélever des échantillons ?",
        "Come assistente posso prelevare campioni?",
    ],
)
@pytest.mark.parametrize("person", ["learner", "both"])
def test_an_asker_who_speaks_as_an_ancestor_keeps_their_own_role(site, person, question):
    assert site.ask(question, person).verdict == "no"


def test_so_they_do_in_a_follow_up_but_may_ask_about_the_wider_role(site):
    assert site.ask("May I collect samples?", "learner", conversation="own").verdict == "no"
    assert site.ask("And as an assistant?", "learner", conversation="own").verdict == "no"
    assert site.ask("May assistants collect samples?", "learner").verdict == "yes"


@pytest.mark.parametrize("role", ["a future assistant", "an assistant in my second year"])
def test_a_role_that_is_qualified_is_not_simply_that_role(site, role):
    assert site.ask(f"May I as {role} collect samples?", "nobody").verdict is None


def test_a_slip_in_the_profile_does_not_lose_the_role_that_a_ban_is_for(site):
    answer = site.ask("May I collect samples?", "slip")
    assert (answer.verdict, [each.key for each in answer.options]) == (None, ["role.assistant", "role.remote"])


def test_naming_one_of_two_roles_is_no_way_round_the_ban_on_the_other(new_site):
    folder = lab(("staff", "Staff"), ("assistant", "Assistant"), ("remote", "Remote worker"))
    for role in ("assistant", "remote"):
        folder.relate(f"role.{role}", "INHERITS", "role.staff", DOC)
    folder.rule("exc.remote", "forbid", DOC, "Not from afar.", OVERRIDES="rule.samples", APPLIES_TO="role.remote")
    site = new_site(folder)
    assert site.ask("As an assistant, may I collect samples?", "both").verdict == "no"
    assert site.ask("As an assistant, may I collect samples?", "nobody").verdict == "yes"


def test_the_verdict_of_the_only_role_is_not_everyones(new_site):
    site = new_site(lab(("assistant", "Assistant")))
    for person in ("nobody", "doctor"):
        answer = site.ask("May I collect samples?", person, conversation=person)
        assert (answer.outcome, [each.key for each in answer.options]) == ("clarify", ["role.assistant"])
    assert site.ask("yes", "nobody", conversation="nobody").verdict == "yes"
    assert site.ask("no", "doctor", conversation="doctor").ticket is not None


def test_that_of_all_staff_is_every_askers_but_not_an_outsiders(new_site):
    site = new_site(lab(("staff", "Employees")))
    assert [site.ask("May I collect samples?", person).verdict for person in ("nobody", "doctor")] == ["yes", "yes"]
    assert site.ask("May a contractor collect samples?", "nobody").outcome == "clarify"


@pytest.mark.parametrize(
    "question",
    ["Ich bin Gutachter. Darf ich Proben entnehmen?", "Je suis policière, puis-je prélever des échantillons ?"],
)
def test_a_role_that_the_graph_lacks_is_asked_about(site, question):
    assert site.ask(question, "learner").outcome == "clarify"
