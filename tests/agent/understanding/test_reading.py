"""What is read from a question, on the clinic's vocabulary. In doubt a point must stay open."""

import pytest

from agent.stores.snapshot import open_snapshot
from agent.understanding.lexicon import Lexicon
from agent.understanding.reading import parse, understand
from tests.support.site import Site

ANYONE = "anyone"
AIDS, AIDS_EN = "Darf ich Hilfsmittel abgeben", "Can I hand out assistive devices"
EXPORT, EXTEND = "Darf ich Patientendaten exportieren", "Darf ich die Therapieserie verlängern"
PRESCRIBE = "Darf ich ein Rezept ausstellen"
BOTH = {"prescription": True, "delegation": True}


@pytest.fixture(scope="module")
def read(databases, clinic_template, servers_home):
    site = Site(home=servers_home, database_url=databases.url(databases.create(clinic_template)))
    with open_snapshot(site.runtime.database, "sandra.huber@example.org") as snapshot:
        lexicon, person = Lexicon(snapshot), snapshot.person
        yield lambda text: understand(parse(text, person), person, None, lexicon, site.runtime.models)
    site.close()


@pytest.mark.parametrize(
    ("question", "roles"),
    [
        (f"{PRESCRIBE}?", "mpa"),
        ("Darf ich als Ärztin ein Rezept ausstellen?", "doctor"),
        ("Ich bin Assistenzarzt, darf ich ein Rezept ausstellen?", "resident"),
        ("I'm a doctor. May I issue a prescription?", "doctor"),
        ("En tant que médecin, puis-je établir une ordonnance ?", "doctor"),
        ("Come medico posso emettere una ricetta?", "doctor"),
        ("Dürfen Physiotherapeutinnen Rezepte ausstellen?", "physio"),
        ("Are doctors allowed to issue a prescription?", "doctor"),
        ("Ist es für Lernende erlaubt, ein Rezept auszustellen?", "trainee"),
        ("Le médecin peut-il établir une ordonnance ?", "doctor"),
        ("Ich bin Ärztin. Darf die Lernende impfen?", "trainee"),
        ("Unsere Lernende ist neu. Darf sie impfen?", "trainee"),
        ("Can I let the doctor issue a prescription?", "doctor"),
        ("Dürfen Ärztinnen und Lernende impfen?", "doctor or trainee"),
        # A bystander is not the subject.
        (f"{PRESCRIBE}, wenn der Arzt es erlaubt?", "mpa"),
        (f"{PRESCRIBE}? Die Ärztin kann heute nicht.", "mpa"),
        ("Puis-je établir une ordonnance si le médecin ne peut pas ?", "mpa"),
        ("As the doctor is away, can I issue a prescription?", "mpa"),
        ("Can I issue a prescription as long as the doctor agrees?", "mpa"),
        ("Posso emettere una ricetta come il medico?", "mpa"),
        ("Darf man ein Rezept ausstellen?", "mpa"),
        ("Darf ein Rezept ausgestellt werden?", "mpa"),
        ("Is it ok to issue a prescription?", "mpa"),
        # Unclear or unknown: never silently the asker, and never the role that only describes someone.
        ("Si può emettere una ricetta per il medico?", "doctor or mpa"),
        ("Wir haben eine neue Lernende. Darf die impfen?", "trainee or mpa"),
        ("Darf ein Praktikant ein Rezept ausstellen?", ANYONE),
        ("Darf ich als Hebamme ein Rezept ausstellen?", ANYONE),
        ("I am a nurse. Can I issue a prescription?", ANYONE),
        ("Is it ok for a nurse to issue a prescription?", ANYONE),
        ("Est-ce qu'une infirmière a le droit d'établir une ordonnance ?", ANYONE),
        ("Può un infermiere emettere una ricetta?", ANYONE),
        ("Can a doctor's secretary issue a prescription?", ANYONE),
        ("I'm the doctor's assistant, can I issue a prescription?", ANYONE),
        ("Darf die Sekretärin des Arztes ein Rezept ausstellen?", ANYONE),
        ("Can a non-doctor issue a prescription?", ANYONE),
        ("Dürfen alle ein Rezept ausstellen?", ANYONE),
    ],
)
def test_the_subject(read, question, roles):
    subject = read(question).permission.subject
    found = " or ".join(key.removeprefix("role.") for key in subject.roles or subject.candidates)
    assert (ANYONE if len(subject.candidates) == 11 else found) == roles


@pytest.mark.parametrize(
    ("question", "settled"),
    [
        (f"Verordnung und Delegation liegen vor. {AIDS}?", BOTH),
        (f"{AIDS}, wenn eine Verordnung vorliegt und die Delegation aktiv ist?", BOTH),
        (f"{AIDS_EN} with a doctor's prescription and an active delegation?", BOTH),
        ("J'ai une ordonnance médicale. Puis-je remettre des moyens auxiliaires ?", {"prescription": True}),
        ("Darf ich Hilfsmittel ohne Verordnung und Delegation abgeben?", dict.fromkeys(BOTH, False)),
        (f"Verordnung und Delegation fehlen. {AIDS}?", dict.fromkeys(BOTH, False)),
        (f"Ich habe eine Verordnung, aber keine Delegation. {AIDS}?", BOTH | {"delegation": False}),
        (f"{AIDS}? Verordnung ja, Delegation nein.", BOTH | {"delegation": False}),
        (f"Verordnung: fehlt. {AIDS}?", {"prescription": False}),
        (f"{AIDS}? Verordnung (noch nicht da), Delegation (vorhanden).", BOTH | {"prescription": False}),
        (f"Die Verordnung ist abgelaufen. {AIDS}?", {"prescription": False}),
        (f"Die Verordnung ist nicht abgelaufen. {AIDS}?", {}),
        (f"Die Verordnung ist unterwegs. {AIDS}?", {}),
        (f"Meine Kollegin hat eine Delegation. {AIDS}?", {}),
        (f"Ich hatte eine Delegation. {AIDS}?", {}),
        (f"{AIDS}? Brauche ich eine Verordnung?", {}),
        (f"{AIDS}? Was mir fehlt: Verordnung und Delegation.", {}),
        (f"Ich habe eine Verordnung oder eine Delegation. {AIDS}?", {}),
        (f"Ich habe eine Verordnung und eine Delegation, beide sind abgelaufen. {AIDS}?", {}),
        (f"{AIDS}? Ich habe eine Verordnung, eine Delegation aber nicht.", {}),
        ("Darf ich Hilfsmittel mit abgelaufener Verordnung abgeben?", {}),
        (f"{EXPORT}, ohne dass eine Einwilligung vorliegt?", {"consent": False}),
        (f"Ich glaube nicht, dass eine Einwilligung vorliegt. {EXPORT}?", {}),
        (f"{EXPORT}? Die Einwilligung liegt vor, wurde aber widerrufen.", {}),
        (f"{EXPORT} mit oder ohne Einwilligung?", {}),
        (f"{EXTEND} vor der Kostengutsprache?", {}),
        ("Ich bin im üK. Darf ich eine Blutentnahme durchführen?", {}),
        ("Darf ich die Krankengeschichte einsehen, ohne an der Behandlung beteiligt zu sein?", {"in-care": False}),
    ],
)
def test_conditions(read, question, settled):
    assert read(question).permission.stated.conditions == {f"cond.{key}": holds for key, holds in settled.items()}


@pytest.mark.parametrize(
    ("question", "insurance", "excluded"),
    [
        ("Darf ich bei UVG die Therapieserie verlängern?", "ins.uvg", ""),
        (f"Es ist ein KVG-Fall. {EXTEND}?", "ins.kvg", ""),
        (f"Der Patient ist nicht bei der IV oder MV. {EXTEND}?", None, "ins.iv ins.mv"),
        ("Can I cancel an invoice for a non-KVG case?", None, "ins.kvg"),
        (f"{EXTEND} bei KVG oder UVG?", None, ""),
        (f"Das UVG hat den Fall abgelehnt. {EXTEND}?", None, ""),
        (f"{EXTEND}? UVG: nein.", None, ""),
        (f"Ist das KVG? {EXTEND}?", None, ""),
        (f"Der Patient hat auch eine Zusatzversicherung. {EXTEND}?", None, ""),
        ("J'AI UNE QUESTION. PUIS-JE REMETTRE DES MOYENS AUXILIAIRES ?", None, ""),
    ],
)
def test_the_insurance_type(read, question, insurance, excluded):
    stated = read(question).permission.stated
    assert stated.scopes == dict.fromkeys(excluded.split(), False) | ({insurance: True} if insurance else {})


@pytest.mark.parametrize(
    ("question", "faults"),
    [
        (f"Seit gestern kommt E-4120. {PRESCRIBE}?", "err.4120"),
        (f"E-4120 ist noch nicht behoben. {PRESCRIBE}?", "err.4120"),
        (f"E-4210 ist behoben, jetzt kommt E-4120. {PRESCRIBE}?", "err.4120"),
        (f"{PRESCRIBE}? Fehler 4120.", "err.4120"),
        (f"Meine Signaturkarte ist seit gestern gesperrt. {PRESCRIBE}?", "state.card-locked"),
        (f"Meine Signaturkarte ist nicht gesperrt. {PRESCRIBE}?", ""),
        ("Can I issue a prescription when the signature card is locked?", "state.card-locked"),
        (f"E-4120 ist behoben. {PRESCRIBE}?", ""),
        ("L'erreur E-4120 n'apparaît plus. Puis-je établir une ordonnance ?", ""),
        ("Darf ich eine Rechnung über 4021 stornieren?", ""),
    ],
)
def test_faults_that_hold(read, question, faults):
    assert read(question).permission.faults == set(faults.split())


@pytest.mark.parametrize(
    "question",
    [
        "Wie kann ich eine Rechnung stornieren?",
        "Où puis-je annuler une facture ?",
        "Come posso emettere una ricetta?",
        "Can you tell me how to cancel an invoice?",
        "Wem darf ich ein Rezept ausstellen?",
        "Muss ich ein Rezept ausstellen?",
        "Ich kann keine Rechnung versenden.",
        "Darf ich meinen Hund mitbringen?",
    ],
)
def test_what_is_no_permission_question_about_a_known_action(read, question):
    assert read(question).permission is None


@pytest.mark.parametrize(
    ("question", "actions"),
    [
        ("Darf ich eine Blutentnahme durchführen und impfen?", {"act.blood", "act.vaccinate"}),
        (f"{PRESCRIBE}? Und eine Rechnung stornieren?", {"act.prescribe", "act.cancel"}),
        ("Darf ich eine Rechnung versenden oder eine Forderung abschreiben?", {"act.send", "act.writeoff"}),
    ],
)
def test_of_two_actions_none_is_dropped(read, question, actions):
    reading = read(question)
    assert (reading.permission, set(reading.suggestions)) == (None, actions)
