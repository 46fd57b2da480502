import pytest

from agent.understanding.parsing import ParsedQuestion


@pytest.mark.parametrize(
    ("text", "language", "content"),
    [
        ("Who runs IT at the depot?", "en", "runs it depot"),
        ("Who runs it at the depot?", "en", "runs depot"),
        ("WHO RUNS IT AT THE DEPOT?", "en", "runs depot"),
        ("Why is the gate NOT open?", "en", "gate open"),
        ("Wo steht das MIT im Lager?", "de", "steht mit lager"),
    ],
)
def test_a_small_word_in_capitals_is_an_abbreviation(text, language, content):
    question = ParsedQuestion(text, language)
    assert question.joined(question.content(question.whole)) == content


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "When is the deadline in May?"),
        ("en", "is the office closed in may?"),
        ("en", "May 1 is a holiday?"),
        ("en", "May 1st off?"),
        ("en", "Is 1 May a holiday?"),
        ("en", "Is May a busy month?"),
        ("en", "Payroll for May 2026?"),
        ("en", "Will we refund May purchases?"),
        ("en", "In May, is the shop open?"),
        ("en", "Is the trash can emptied daily?"),
        ("en", "Does the right to disconnect apply here?"),
        ("de", "Wann läuft die Berechtigung ab?"),
        ("de", "Gilt das Recht der Schweiz?"),
        ("de", "Ist das eine Kann-Bestimmung?"),
        ("fr", "Le bureau est peut-être fermé demain ?"),
        ("fr", "Ce permis est-il valable ?"),
        ("fr", "Le droit du travail s'applique-t-il ?"),
        ("it", "Il permesso di soggiorno è necessario?"),
        ("it", "Il diritto di recesso vale anche online?"),
    ],
)
def test_a_noun_or_a_name_asks_for_no_permission(language, text):
    assert ParsedQuestion(text, language).modal is None


@pytest.mark.parametrize(
    ("language", "text", "position"),
    [
        ("en", "May I take leave in May?", 0),
        ("en", "In May may I take leave?", 2),
        ("en", "In May, can clerks take leave?", 2),
        ("en", "Hello May clerks take leave?", 1),
        ("en", "May 2 clerks take leave together?", 0),
        ("en", "Is it true that clerks may take leave?", 5),
        ("en", "Do I have the right to take leave?", 4),
        ("de", "Habe ich die Berechtigung, Ferien zu nehmen?", 2),
        ("fr", "Ai-je le droit de partir ?", 2),
        ("fr", "Est-ce permis de partir ?", 1),
        ("fr", "Le colis peut être envoyé ?", 2),
        ("it", "Ho il permesso di partire?", 1),
    ],
)
def test_the_modal_is_found_beside_its_namesake(language, text, position):
    assert ParsedQuestion(text, language).modal == position
