"""A name is found by its forms and by slips, but never by another word."""

import pytest

from agent.language.words import fold, is_spelling_of
from tests.support.folders import RULES, Folder

OTHER_WORDS = {
    "en": "trainee/trainer employees/employer payer/payee reviewee/reviewer management/manager engine/engineer"
    " accountant/accounting subcontractor/contractor personal/personnel planner/planter",
    "de": "Trainee/Trainer Mieter/Vermieter Arbeitnehmer/Arbeitgeber Prüfling/Prüfer fahren/Fahrer intern/extern"
    " Apotheke/Apotheker Betreuter/Betreuer",
    "fr": "employé/employeur employée/employeur assuré/assureur pharmacie/pharmacien assistance/assistant",
    "it": "locatore/locatario assicurato/assicuratore farmacia/farmacista lavoro/lavoratore",
}
SAME_WORDS = {
    "en": "emplyee/employee trainner/trainer manaegr/manager secretaries/secretary license/licence advisor/adviser",
    "de": "Therapeutinnen/Therapeut Ärztin/Arzt Therapuetin/Therapeutin Verkaeufer/Verkäufer Mitarbeitende/Mitarbeiter"
    " Vorgesetzter/Vorgesetzte Trainees/Trainee",
    "fr": "employée/employé formatrice/formateur infirmière/infirmier comptabel/comptable thérapeute/Therapeut",
    "it": "impiegata/impiegato direttrice/direttore medici/medico impiegatto/impiegato",
}


@pytest.mark.parametrize("language", OTHER_WORDS)
def test_forms_and_slips_match_and_other_words_do_not(language):
    pairs = [*OTHER_WORDS[language].split(), *SAME_WORDS[language].split()]
    assert [pair for pair in pairs if is_spelling_of(*fold(pair).split("/"), language)] == SAME_WORDS[language].split()


@pytest.fixture(scope="module")
def gym(module_site):
    folder = Folder()
    folder.entity("role.clerk", "Role", "Clerk")
    folder.entity("role.trainer", "Role", "Trainer")
    folder.entity("act.open", "Action", "Open the sauna")
    folder.entity("act.call", "Action", "Call the employer")
    folder.entity("cond.consent", "Condition", "Employer consent")
    opening = {"GOVERNS": "act.open"}
    folder.rule("rule.open", "permit", RULES, "Trainers may open the sauna.", APPLIES_TO="role.trainer", **opening)
    quote = "Clerks may open the sauna with employer consent."
    folder.rule("rule.ask", "permit", RULES, quote, APPLIES_TO="role.clerk", REQUIRES="cond.consent", **opening)
    quote = "Clerks may call the employer."
    folder.rule("rule.call", "permit", RULES, quote, APPLIES_TO="role.clerk", GOVERNS="act.call")
    return module_site(folder)


@pytest.mark.parametrize(
    ("question", "verdict"),
    [
        ("May a trainner open the sauna?", "yes"),
        ("May a trainee open the sauna?", None),
        ("May I open the sauna with employer consent?", "yes"),
        ("May I open the sauna with employee consent?", "conditional"),
        ("May I call the employer?", "yes"),
        ("May I call the employee?", None),
    ],
)
def test_a_neighbour_does_not_lend_its_verdict(gym, question, verdict):
    assert gym.ask(question, "clerk").verdict == verdict
