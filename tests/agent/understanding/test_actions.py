"""Telling an action from its siblings, and from what only resembles it."""

from unittest import mock

import pytest

from agent.models.search_models import Models
from agent.stores.snapshot import open_snapshot
from agent.understanding.action_parts import action_parts
from agent.understanding.lexicon import Lexicon
from agent.understanding.parsing import ParsedQuestion
from agent.understanding.reading import parse, understand
from tests.support.folders import Folder

ACTIONS = {
    "open": ("Open a locker", {"de": "Spind öffnen"}),
    "clean": ("Clean a locker", {"de": "Spind reinigen"}),
    "day": ("Book a day pass", {}),
    "week": ("Book a week pass", {}),
    "ladder": ("Borrow a ladder", {}),
    "long": ("Borrow a long ladder", {}),
    "from": ("Move crates from the yard", {}),
    "to": ("Move crates to the yard", {}),
    "van": ("Drive the van", {}),
    "glove": ("Handschuhe verschenken", {}),
    "laptop": ("Use a laptop", {}),
    "voucher": ("Cancel a voucher", {"de": "Storno"}),
    "flowers": ("Accept flowers", {"fr": "accepter des fleurs"}),
}


@pytest.fixture(scope="module")
def read(module_site):
    folder = Folder()
    folder.entity("role.staff", "Role", "Staff")
    for key, (name, labels) in ACTIONS.items():
        folder.entity(f"act.{key}", "Action", name, labels=labels)
        links = {"GOVERNS": f"act.{key}", "APPLIES_TO": "role.staff"}
        folder.rule(f"rule.{key}", "forbid", "docs/rules.md", f"Staff must not {name.lower()}.", **links)
    runtime = module_site(folder).runtime
    with open_snapshot(runtime.database, None) as snapshot, mock.patch.object(Models, "rerank", side_effect=OSError):
        lexicon, person = Lexicon(snapshot), snapshot.person
        yield lambda text: understand(parse(text, person), person, None, lexicon, runtime.models).permission


@pytest.mark.parametrize(
    ("question", "action"),
    [
        *((f"May I {name.lower()}?", key) for key, (name, _) in ACTIONS.items()),
        ("Darf ich eigentlich die Spinde reinigen?", "clean"),
        ("Hi, could I book week passes please?", "week"),
    ],
)
def test_an_action_is_taken_by_its_name_however_like_it_a_sibling_is(read, question, action):
    assert read(question).action.key == f"act.{action}"


@pytest.mark.parametrize(
    ("question", "action"),
    [
        ("Darf ich einen Spind aufmachen?", "open"),
        ("May I wash a locker?", "clean"),
        ("May I keep the flowers?", "flowers"),
    ],
)
def test_a_verb_of_the_same_sense_is_the_action(read, question, action):
    permission = read(question)
    assert (permission.action.key, permission.additions) == (f"act.{action}", ())


@pytest.mark.parametrize(
    "question",
    [
        "May I repair a locker?",
        "May I sell a day pass?",
        "Puis-je offrir des fleurs ?",
        "Darf ich einen Spind streichen?",
    ],
)
def test_a_verb_of_another_sense_gets_no_verdict_on_the_thing(read, question):
    assert read(question) is None


@pytest.mark.parametrize(
    ("name", "verb", "things"),
    [
        ("Spind reinigen lassen", "reinigen", ("Spind",)),
        ("faire nettoyer un casier", "nettoyer", ("casier",)),
        ("se garer dans la cour", "garer", ("cour",)),
        ("Make copies", "make", ("copies",)),
        ("Spindreinigung", None, ("Spindreinigung",)),
        ("…", None, ()),
    ],
)
def test_the_parts_of_a_name(name, verb, things):
    (parts,) = action_parts(name).names
    assert (parts.verb, parts.things) == (verb, things)


def test_another_kind_of_the_thing_gets_no_verdict(read):
    assert read("May I book a ski pass?") is None


@pytest.mark.parametrize(
    ("question", "action"),
    [
        ("Posso guidare il furgone?", "van"),
        ("Puis-je donner des gants ?", "glove"),
        ("May I void a coupon?", "voucher"),
        ("Darf ich einem Kunden einen Gutschein annullieren?", "voucher"),
        ("Darf ich ein Storno machen?", "voucher"),
        ("Posso usare un laptop?", "laptop"),
    ],
)
def test_a_noun_of_the_same_sense_is_the_thing(read, question, action):
    permission = read(question)
    assert (permission.action.key, permission.substitutes) == (f"act.{action}", ())
    assert all(each.kind == "detail" for each in permission.additions)


@pytest.mark.parametrize(
    "question",
    [
        "Darf ich mit dem Kran fahren?",
        "May I drive the tractor?",
        "Posso guidare il camion?",
        "Darf ich eine Buchung stornieren?",
        "Puis-je réparer des gants ?",
        "Puis-je prendre un chien dans la camionnette ?",
    ],
)
def test_only_the_verb_or_only_the_thing_gets_no_verdict(read, question):
    assert read(question) is None


def test_a_person_is_anyone_on_the_staff(read):
    assert not read("May a person open a locker?").subject.may_be_other
    assert read("May a plumber open a locker?").subject.may_be_other


@pytest.mark.parametrize(
    ("question", "language"),
    [
        ("ok if I open a locker?", "en"),
        ("Any objection if I open a locker?", "en"),
        ("Am I able to open a locker?", "en"),
        ("Könnte ich einen Spind öffnen?", "de"),
        ("Spricht etwas dagegen, wenn ich einen Spind öffne?", "de"),
        ("Demain, je pourrai accepter des fleurs ?", "fr"),
        ("puis-je accepter des fleurs non emballées", "fr"),
        ("Va bene se accetto dei fiori?", "it"),
    ],
)
def test_further_ways_to_ask_for_permission(question, language):
    parsed = ParsedQuestion(question, language)
    assert parsed.modal is not None and parsed.whole[-1] in parsed.request


@pytest.mark.parametrize(
    ("question", "language"),
    [
        ("There is a problem if I open the locker", "en"),
        ("ok, if I do that, where is it saved?", "en"),
        ("Gestern konnte ich den Spind nicht öffnen, was tun?", "de"),
        ("J'ai droit à combien de jours ?", "fr"),
    ],
)
def test_the_same_words_that_ask_for_none(question, language):
    assert ParsedQuestion(question, language).modal is None
