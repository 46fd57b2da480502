import json

from agent.stores.tickets import find_ticket
from tests.support.folders import BOARD, FAULTS, MAY_LEND, library

GLOBES = "Who stole the budget for old globes?"


def content(site, answer):
    return find_ticket(site.runtime.database, answer.ticket.id).content


def secretive_library():
    """The board has an exception of its own, and a team that only it knows of."""
    folder = library()
    folder.entity("cond.nod", "Condition", "Nod of the treasurer", source=BOARD)
    folder.rule("exc.nod", "permit", BOARD, "A nod will do.", OVERRIDES="rule.ban", REQUIRES="cond.nod")
    folder.entity("mod.desk", "Module", "Counter")
    folder.entity("team.circle", "Team", "Inner circle", source=BOARD)
    folder.relate("act.lend", "PERFORMED_IN", "mod.desk", FAULTS)
    folder.relate("team.porters", "OWNS", "mod.desk", FAULTS)
    folder.relate("team.circle", "OWNS", "mod.desk", BOARD)
    return folder


def ask_a_human_after_a_click(site, person):
    first = site.ask(MAY_LEND, person)
    second = site.ask("", person, follows=first.trace_id, choice="yes")
    return first, second, site.ask("", person, follows=second.trace_id, choice="human")


def test_a_ticket_holds_the_conversation_what_was_understood_and_the_team(new_site):
    site = new_site(secretive_library(), document_url="https://intranet.example.org/k/")
    first, second, handed_over = ask_a_human_after_a_click(site, "clerk")
    ticket = content(site, handed_over)
    assert (handed_over.outcome, ticket["reason"], ticket["question"]) == ("escalated", "requested", MAY_LEND)
    assert ticket["asker"]["roles"] == [{"key": "role.clerk", "name": "Clerk"}]
    assert [line["text"] for line in ticket["conversation"]] == [
        MAY_LEND,
        f"{first.text}\n\n{first.prompt}",
        "Yes",
        f"{second.text}\n\n{second.prompt}",
        "Ask a human",
    ]
    assert [each["key"] for each in ticket["understood"]["entities"]] == ["role.clerk", "act.lend"]
    assert ticket["understood"]["settled"] == [{"key": "cond.card", "name": "Reader card", "holds": True}]
    assert ticket["teams"] == [{"key": "team.porters", "name": "Porters"}]
    assert ticket["passages"][0]["url"] == "https://intranet.example.org/k/docs/rules.md"

    again = site.ask("", "clerk", follows=second.trace_id, choice="human")
    assert (again.ticket.id, len(site.sql("SELECT 1 FROM tickets"))) == (handed_over.ticket.id, 1)


def test_a_ticket_holds_only_what_both_the_desk_and_the_asker_may_read(new_site):
    site = new_site(secretive_library())
    first, _, handed_over = ask_a_human_after_a_click(site, "insider")
    ticket = content(site, handed_over)
    assert "treasurer" in first.text
    assert [line["text"] for line in ticket["conversation"]] == [MAY_LEND, None, "Ask a human"]
    unanswered = site.ask(GLOBES, "chief")
    assert BOARD in unanswered.retrieved[:3]
    written = json.dumps([ticket, content(site, unanswered)]).lower()
    assert not any(secret in written for secret in ("nod", "treasurer", "circle", "7400", "minutes"))

    trusted = new_site(**site.settings, desk_groups="Board")
    ticket = content(trusted, ask_a_human_after_a_click(trusted, "insider")[2])
    assert "treasurer" in ticket["conversation"][1]["text"] and len(ticket["teams"]) == 2
    assert "7400" in json.dumps(content(trusted, trusted.ask(GLOBES, "chief")))
    assert "7400" not in json.dumps(content(trusted, trusted.ask(GLOBES, "clerk")))


def test_a_reason_that_stems_from_restricted_facts_is_withheld(new_site):
    folder = library()
    folder.rule("rule.veto", "forbid", BOARD, "No lending.", GOVERNS="act.lend", APPLIES_TO="role.chief")
    folder.find("rule.veto")["concealed"] = True
    site = new_site(folder)
    answer = site.ask(MAY_LEND, "chief")
    assert (answer.reason, content(site, answer)["reason"]) == ("conflict", "withheld")


def test_another_topic_in_another_thread_stays_out_of_the_ticket(site):
    earlier = site.ask(MAY_LEND, "clerk", conversation="first")
    elsewhere = site.ask(GLOBES, "clerk", conversation="second", follows=earlier.trace_id)
    in_thread = site.ask(GLOBES, "clerk", conversation="first")
    assert [len(content(site, answer)["conversation"]) for answer in (elsewhere, in_thread)] == [1, 3]


def test_a_hidden_alias_reaches_neither_the_ticket_nor_a_shared_answer(new_site):
    folder = library()
    folder.entity("role.chief", "Role", "Falcon", source=BOARD)
    site = new_site(folder)
    first = site.ask(MAY_LEND, "insider")
    second = site.ask("and as Falcon?", "insider", follows=first.trace_id)
    shared = site.ask("", "insider", follows=second.trace_id, for_everyone=True)
    ticket = content(site, site.ask("", "insider", follows=second.trace_id, choice="human"))
    assert (second.verdict, shared.text) == ("yes", site.ask(MAY_LEND, "clerk").text)
    assert [each["key"] for each in ticket["understood"]["entities"]] == ["role.clerk", "act.lend"]


def test_a_shared_answer_keeps_what_was_settled_in_the_open(site):
    second = site.ask("yes", "insider", follows=site.ask(MAY_LEND, "insider").trace_id)
    shared = site.ask("", "insider", follows=second.trace_id, for_everyone=True)
    assert shared.conditions == second.conditions and "Taken from what you said: “Reader card”" in shared.text
    assert "Understood" in shared.text and "Understood" not in second.text
