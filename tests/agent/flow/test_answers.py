from dataclasses import replace

import pytest

from agent.drafting.pattern_text import PatternText
from agent.errors import Refusal
from agent.stores.embedded import free_port
from tests.support.folders import EXCEPTIONS, FAULTS, MAY_LEND, RULES, library

AIDS = "Darf ich Hilfsmittel abgeben und verrechnen?"


def test_the_therapist_gets_the_rule_with_its_exception_and_the_doctor_a_yes(new_clinic, engine):
    site = new_clinic(**engine)
    answer = site.ask(AIDS, "mia.steiner")
    assert answer.verdict == "conditional"
    assert {condition.key for condition in answer.conditions} == {"cond.prescription", "cond.delegation"}
    quoted = {(c.document, c.section) for c in answer.citations if c.tag.startswith("S") and c.quote in answer.text}
    assert quoted == {
        ("docs/cms/handbuch/rollen-und-berechtigungen.md", "Therapie"),
        ("docs/wiki/praxisbetrieb/delegation.md", "Versorgung aus dem Praxislager"),
    }
    assert len(answer.text) < 900 and len(set(answer.retrieved)) == 10
    assert site.ask(AIDS, "nora.keller").verdict == "yes"


def test_a_whole_answer(shared_library):
    answer = shared_library.ask(MAY_LEND, "clerk")
    assert answer.text == (
        "Yes, but only if “Reader card” and “Deposit” apply.\n"
        "Understood: role Clerk [G1], action “Lend rare books”.\n"
        "\n"
        "• A rule forbids it: “Staff must not lend rare books.” (Rules) [S1][G2]\n"
        "• An exception allows it: “Against a deposit and a reader card, old volumes can leave the house.” "
        "(Exceptions) [S2][G3]\n"
        "Can be blocked by: Vault locked [G4]."
    )
    assert shared_library.ask("", "clerk", follows=answer.trace_id, choice="why").text.startswith(
        "Yes, but only if “Reader card” and “Deposit” apply.\n"
        "Understood: role Clerk, action “Lend rare books”.\n"
        "\n"
        "Clerk counts as Staff [G1].\n"
        "Rule “ban” forbids it for Staff [G2]:\n"
        "  “Staff must not lend rare books.” (Rules) [S1]\n"
        "Exception “secured” overrides this rule and allows it if “Reader card” and “Deposit” apply [G3]:\n"
        "  “Against a deposit and a reader card, old volumes can leave the house.” (Exceptions) [S2]\n"
        "Can be blocked by: Vault locked [G4]."
    )


@pytest.mark.parametrize(
    ("language", "question", "opening"),
    [
        (
            "de",
            AIDS,
            "Ja, aber nur wenn «Aktive Delegation» und «Ärztliche Verordnung» zutreffen, ausser wenn der Fall",
        ),
        ("fr", "Puis-je remettre et facturer des moyens auxiliaires ?", "Oui, mais seulement si « délégation active »"),
        ("it", "Posso emettere una ricetta?", "No, non è consentito."),
        ("en", "Is it forbidden to issue a prescription?", "That is not allowed."),
    ],
)
def test_the_answer_is_in_the_language_of_the_question(clinic, language, question, opening):
    answer = clinic.ask(question, "julien.favre")
    assert (answer.language, answer.text[: len(opening)]) == (language, opening)


def test_a_fault_is_followed_from_code_to_team(graph_site):
    answer = graph_site.ask("I get lib101, what now?", "clerk")
    assert answer.text.splitlines()[:4] == [
        "“LIB-101” means “Vault locked” [G1].",
        "It blocks: “Lend rare books” [G2].",
        "To resolve it: “Reset the vault” [G3].",
        "Responsible: “Porters” [G4].",
    ]
    assert "turn the brass key twice" in answer.text


@pytest.mark.parametrize("question", ["What does LIB-102 mean?", "What does LIB-1011 mean?", "LIB-101-2, what now?"])
def test_an_unknown_code_is_not_replaced_by_its_neighbour(shared_library, question):
    assert shared_library.ask(question, "clerk").outcome == "escalated"


def test_a_long_list_is_complete_in_entities_and_shortened_in_text(new_site, engine):
    folder = library()
    for number in range(200, 225):
        folder.entity(f"err.{number}", "ErrorCode", f"LIB-{number}")
        folder.relate(f"err.{number}", "INDICATES", "state.vault", FAULTS)
    answer = new_site(folder, **engine).ask("Which error codes block lending rare books?", "clerk")
    assert len(answer.entities) == 26
    assert answer.text.endswith("… and 6 more")


def test_without_a_role_it_asks_which_is_meant_and_goes_on_from_the_choice(shared_library):
    asked = shared_library.ask(MAY_LEND)
    assert (asked.outcome, asked.ticket) == ("clarify", None)
    assert [option.key for option in asked.options] == ["role.chief", "role.clerk", "role.staff"]
    assert RULES in asked.retrieved
    assert shared_library.ask("", follows=asked.trace_id, choice="role.chief").verdict == "yes"


def test_without_a_role_it_answers_if_the_verdict_is_the_same_for_all(clinic):
    answer = clinic.ask("Darf ich ein Patientendossier löschen?")
    assert answer.verdict == "no" and "jede Rolle" in answer.text


def test_who_may_lists_the_roles_with_their_conditions(shared_library):
    answer = shared_library.ask("Who may lend rare books?", "clerk")
    assert {entity.key for entity in answer.entities} == {"role.chief", "role.clerk", "role.staff"}
    assert "Clerk and Staff: that is allowed only if “Reader card” and “Deposit” apply" in answer.text


def test_a_fault_that_holds_makes_it_a_no_and_names_the_remedy(shared_library):
    answer = shared_library.ask(f"I get LIB-101. {MAY_LEND}", "chief")
    assert answer.verdict == "no" and answer.text.startswith("No, that is not possible while “Vault locked” applies.")
    assert "is resolved by “Reset the vault”" in answer.text


def test_what_the_question_settles_is_said_back(shared_library):
    answer = shared_library.ask("May I lend rare books without a deposit?", "clerk")
    assert answer.verdict == "no" and "Taken from what you said: “Deposit” does not apply." in answer.text
    assert "Not in this case: “secured”" in answer.text


@pytest.mark.parametrize(
    "question", ["Welche Rollen dürfen ein Patientendossier löschen?", "Wer darf ein Patientendossier löschen?"]
)
def test_who_may_is_a_list_even_if_all_roles_agree(clinic, question):
    answer = clinic.ask(question)
    assert (answer.outcome, answer.verdict, answer.entities) == ("answered", None, [])
    assert "Nicht erlaubt: " in answer.text and "Lernende" in answer.text


@pytest.mark.parametrize(
    ("name", "other"),
    [
        ("Work without an escort", "work with an escort"),
        ("Rotate TLS 1.3 keys", "rotate TLS 1.2 keys"),
        ("Order maps over 500 francs", "order maps under 500 francs"),
    ],
)
def test_a_number_negation_or_bound_in_an_actions_name_must_be_asked_too(new_site, name, other):
    folder = library()
    folder.entity("act.odd", "Action", name)
    folder.rule("rule.odd", "permit", RULES, "It is so.", GOVERNS="act.odd", APPLIES_TO="role.staff")
    folder.find("role.clerk")["name"] = "k8s clerk"
    site = new_site(folder)
    assert (site.ask(f"May I {name}?", "clerk").verdict, site.ask(f"May I {other}?", "clerk").verdict) == ("yes", None)


@pytest.mark.parametrize(
    ("known", "unknown"), [("ERR_DISK", "ERR_DISK_FULL"), ("ERR_DISK", "ERR_DISC"), ("0x80", "0x82")]
)
def test_codes_of_other_styles_are_matched_exactly(new_site, known, unknown):
    folder = library()
    folder.find("err.101")["name"] = known
    folder.files[FAULTS] = folder.files[FAULTS].replace("LIB-101", known)
    site = new_site(folder)
    assert "Vault locked" in site.ask(f"What does {known} mean?").text.splitlines()[0]
    assert site.ask(f"What does {unknown} mean?").outcome == "escalated"
    assert site.ask(f"I get {unknown}. {MAY_LEND}", "chief").verdict is None


def test_no_applicable_rule_is_not_a_no(shared_library):
    answer = shared_library.ask("May I shred catalogue cards?", "clerk")
    assert (answer.outcome, answer.verdict, answer.reason) == ("escalated", None, "no_rule")


def test_a_conflict_is_handed_over_with_both_sides(new_site):
    folder = library()
    folder.rule("rule.other", "forbid", EXCEPTIONS, "Never the chief.", GOVERNS="act.lend", APPLIES_TO="role.chief")
    answer = new_site(folder).ask(MAY_LEND, "chief")
    assert (answer.outcome, answer.reason, answer.verdict) == ("escalated", "conflict", None)
    assert "Never the chief." in answer.text and "The chief may lend rare books." in answer.text


@pytest.mark.parametrize("has_quote", [True, False])
def test_a_text_answer_that_states_a_rule_brings_its_exception_along(new_site, has_quote):
    folder = library()
    if not has_quote:
        del folder.find("rule.ban")["quote"]
    answer = new_site(folder).ask("What is the rule for staff on lending rare books?", "clerk")
    assert answer.outcome == "answered"
    assert "Staff must not lend" in answer.text and "Against a deposit" in answer.text


def test_below_the_threshold_it_hands_over_with_the_passages_that_come_near(new_site):
    question = "When does the reading room close?"
    assert "18:30" in new_site(library()).ask(question, "clerk").text
    answer = new_site(library(), threshold=1).ask(question, "clerk")
    assert (answer.outcome, [citation.tag for citation in answer.citations]) == ("escalated", ["S1"])
    assert answer.text.endswith("No service desk is connected, so nobody has been notified.")


@pytest.mark.parametrize(("bad_drafts", "outcome"), [(1, "answered"), (2, "escalated")])
def test_a_draft_that_fails_a_gate_is_repaired_once(shared_library, monkeypatch, bad_drafts, outcome):
    describe, drafts = PatternText.fault, []

    def invent(*arguments):
        drafts.append(describe(*arguments))
        return replace(drafts[-1], text=drafts[-1].text + " Call 0815." * (len(drafts) <= bad_drafts))

    monkeypatch.setattr(PatternText, "fault", invent)
    answer = shared_library.ask("What does LIB-101 mean?", "clerk")
    assert (answer.outcome, len(drafts)) == (outcome, 2)
    assert "0815" not in answer.text


def test_with_the_graph_down_a_rule_question_is_handed_over(site, new_site):
    cut_off = new_site(**site.settings | {"neo4j_uri": f"bolt://127.0.0.1:{free_port()}"})
    answer = cut_off.ask(MAY_LEND, "clerk")
    assert (answer.outcome, answer.reason, answer.ticket.id) == ("escalated", "graph_down", "T-1")


@pytest.mark.parametrize("strategy", ["vector", "hybrid"])
def test_the_baselines_do_not_use_the_graph(shared_library, strategy):
    answer = shared_library.ask(MAY_LEND, "clerk", strategy=strategy)
    assert answer.verdict is None and answer.retrieved[0] == RULES
    assert shared_library.audit(answer)["cypher"] == []


@pytest.mark.parametrize(
    "name",
    [
        'O\'Brien "quoted" `ticked` ledger',
        "in/out \\ books {0} %s $anchors",
        "Выдавать редкие книги",
        "ledger'}) MATCH (n) DETACH DELETE n //",
        "ledger'); DROP TABLE assertions; --",
    ],
)
def test_names_keys_and_questions_stay_text(new_site, engine, name):
    folder = library()
    folder.entity(name, "Action", name)
    folder.entity(f"cond.{name}", "Condition", f"{name} [S9] form")
    folder.rule("rule.odd", "permit", RULES, "It is so [G7].", APPLIES_TO="role.clerk")
    folder.relate("rule.odd", "GOVERNS", name, RULES)
    folder.relate("rule.odd", "REQUIRES", f"cond.{name}", RULES)
    site = new_site(folder, **engine)
    answer = site.ask(f"May I {name}?", "clerk")
    assert [condition.key for condition in answer.conditions] == [f"cond.{name}"]
    assert f"“{name}”" in answer.text and "[S9]" not in answer.text and "[G7]" not in answer.text
    assert site.ask(MAY_LEND, "clerk").verdict == "conditional"


def test_control_characters_in_a_question_are_dropped(shared_library):
    assert shared_library.ask("May I\x00 lend\x1b rare\ud800 books?", "clerk").verdict == "conditional"


@pytest.mark.parametrize(("question", "reason"), [("", "empty"), (" \n?", "empty"), ("x" * 4001, "the limit is 4,000")])
def test_an_empty_or_overlong_question_is_refused(shared_library, question, reason):
    with pytest.raises(Refusal, match=reason):
        shared_library.ask(question, "clerk")


def test_a_question_at_the_limit_is_taken(shared_library):
    assert shared_library.ask(
        ("Here is some background. " * 200)[: 3999 - len(MAY_LEND)] + f" {MAY_LEND}", "clerk"
    ).trace_id
