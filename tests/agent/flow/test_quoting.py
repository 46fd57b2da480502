"""A rule is not quoted without the exceptions that refer to it, nor an exception without its rule."""

import pytest

from tests.support.folders import Folder
from tests.support.site import Site

CASES = "".join(
    f"{n}. für Fahrten der Kategorie {n}, wenn die Hafenaufsicht vorher zugestimmt hat,\n" for n in range(1, 25)
)
PAGES = {
    "see": f"""# Seeordnung

## § 9 Nachtruhe

(1) Motorboote dürfen nachts nicht gefahren werden.

(2) Die Mole{", die Treppe zum Steg samt Geländer" * 9} wird im März gestrichen.

## § 10 Nachtfahrten

Abweichend von § 9 Abs. 1 dürfen Motorboote nachts gefahren werden

{CASES}
## § 11 Logbuch

Werden Motorboote nachts gefahren, ist dies im Logbuch einzutragen.

## § 12 Notfälle

Die §§ 8 bis 10 gelten nicht bei Sturmwarnung.

## § 13 Anstrich

Abweichend von § 9 Abs. 2 genügt in Schaltjahren eine Reinigung.

## § 14 Fischerei

§ 9 des Fischereigesetzes gilt nicht.
""",
    "archives": """# Règlement des archives

## Art. 4 Consultation

Les manuscrits se consultent uniquement en salle de lecture.

## Art. 9 Musées

Par dérogation à l'article 4, un musée partenaire emprunte une pièce pendant 90 jours au plus.
""",
    "mensa": """# Regolamento della mensa

## Art. 2 Prezzo

Il pranzo costa 14 franchi, salvo quanto previsto dall'art. 6.

## Art. 6 Apprendisti

Chi è in formazione paga la metà.
""",
    "parking": "# Parking policy\n\n## 1 Permits\n\nA parking permit costs 40 francs a month.",
    "night": "# Night shift\n\nNotwithstanding the Parking policy, those on call pay nothing.",
    "lockers": "# Lockers\n\n(1) Lockers are emptied every Friday.\n\n(2) "
    + "Keys are made of brass and hang beside the door of the porters' lodge. " * 30
    + "\n\n(3) Paragraph 1 does not apply in August.",
}


@pytest.fixture(scope="module")
def rules(databases, embedded, servers_home):
    site = Site(home=servers_home, database_url=databases.url(databases.create()), **embedded)
    folder = Folder()
    folder.files |= {f"docs/{name}.md": text for name, text in PAGES.items()}
    assert site.ingest(folder).errors == []
    yield site
    site.close()


def test_a_ban_comes_with_the_opening_of_its_exception_and_the_names_of_the_others(rules):
    answer = rules.ask("Dürfen Motorboote nachts gefahren werden?", "clerk")
    assert answer.outcome == "answered" and answer.verdict is None
    assert list(dict.fromkeys(each.section[:4].strip() for each in answer.citations)) == ["§ 9", "§ 10", "§ 12"]
    assert "nicht gefahren werden" in answer.text and "Abweichend von § 9 Abs. 1" in answer.text
    assert "Kategorie 24" not in answer.text and len(answer.text) < 1200


@pytest.mark.parametrize(
    ("question", "quoted"),
    [
        ("Où se consultent les manuscrits ?", ["uniquement en salle", "90 jours"]),
        ("Pendant combien de jours un musée partenaire emprunte une pièce ?", ["uniquement en salle", "90 jours"]),
        ("Quanto costa il pranzo?", ["14 franchi", "la metà"]),
        ("Quanto paga chi è in formazione?", ["14 franchi", "la metà"]),
        ("How much does a parking permit cost?", ["40 francs", "pay nothing"]),
        ("When are lockers emptied?", ["every Friday", "in August"]),
    ],
)
def test_rule_and_exception_are_quoted_in_that_order_whichever_was_asked_for(rules, question, quoted):
    answer = rules.ask(question, "clerk")
    assert answer.outcome == "answered"
    assert 0 < answer.text.find(quoted[0]) < answer.text.find(quoted[1])


def test_the_baseline_quotes_the_rule_alone(rules):
    answer = rules.ask("How much does a parking permit cost?", "clerk", strategy="hybrid")
    assert answer.outcome == "answered" and "pay nothing" not in answer.text


def test_a_rule_about_something_else_is_not_taken_for_the_one_asked_for(rules):
    assert rules.ask("Dürfen Motorboote im Winter vermietet werden?", "clerk").outcome == "escalated"
