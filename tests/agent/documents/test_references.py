import time

import pytest

from agent.documents.references.phrases import phrase_of, title_phrases
from agent.documents.references.references import Referrer, handles
from agent.documents.references.sections import SectionAddress, addresses, read_number
from tests.support.documents import read


def passages(text, path="docs/a/page.md"):
    return read(path, text).passages


def references(text, path="docs/a/page.md"):
    return [reference for passage in passages(text, path) for reference in Referrer(passage).references()]


def span(written):
    low, _, high = written.partition("-")
    return read_number(low), read_number(high or low)


@pytest.mark.parametrize(
    ("text", "stance", "sections"),
    [
        ("Näheres siehe Kapitel 4.", "refers", "4"),
        ("Pour le détail, voir section 3.2 et l'annexe II.", "refers", "3.2 2"),
        ("Vedi gli artt. 4, 5 e 12bis.", "refers", "4 5 12bis"),
        ("See sections 2 to 4 and Sec. 7.", "refers", "2-4 7"),
        ("Under section 3, 20 copies are kept.", "refers", "3"),
        ("Die Halle ist nach § 3 bis 22 Uhr offen.", "refers", "3"),
        ("Abweichend von § 9a dürfen Gäste bleiben.", "departs", "9a"),
        ("Abweichend von § 5 kann der Hauswart im Mietvertrag anderes regeln.", "departs", "5"),
        ("Hier kann abweichend von § 5 der Hauswart öffnen.", "departs", "5"),
        ("Von den §§ 3 bis 5, 6 Abs. 2 und 3, §§ 9–11 darf abgewichen werden.", "departs", "3-5 6 9-11"),
        ("Ungeachtet des Art. 12 dieses Reglements bleibt das Tor zu.", "departs", "12"),
        ("Ziffer 4 gilt für Lernende nicht.", "departs", "4"),
        ("Par dérogation à l'alinéa 2 de l'article 7, le prêt est libre.", "departs", "7"),
        ("L'art. 7, al. 2, ne s'applique pas aux stagiaires.", "departs", "7"),
        ("In deroga a quanto previsto dall'articolo 3, il prestito è libero.", "departs", "3"),
        ("Notwithstanding section 3(2), guests may stay.", "departs", "3"),
        ("Section 3 does not apply to guests.", "departs", "3"),
        ("Except as provided in section 8, nobody may stay.", "yields", "8"),
        ("Art. 8 bleibt vorbehalten.", "yields", "8"),
        ("Das gilt nicht in den Fällen des § 8.", "yields", "8"),
        ("Le prêt est interdit, sous réserve de l'article 8.", "yields", "8"),
        ("Il prestito è vietato, salvo quanto previsto dall'art. 8.", "yields", "8"),
        ("Wer entgegen § 8 raucht, wird verwarnt.", "refers", "8"),
    ],
)
def test_references_to_own_sections(text, stance, sections):
    found = references(text)
    assert [(each.low, each.high) for each in found] == [span(each) for each in sections.split()]
    assert {(each.stance, each.is_foreign) for each in found} == {(stance, False)}


@pytest.mark.parametrize(
    "text",
    [
        "Abweichend von § 3 Abs. 1 des Hafengesetzes gilt dies.",
        "§ 3 der Kantonalen Hafenordnung gilt nicht.",
        "Abweichend von Art. 3 HafG gilt dies.",
        "Abweichend von Hafenreglement, Art. 3, gilt dies.",
        "Section 3 of the Harbour Rules does not apply.",
        "Par dérogation à l'article 3 de la loi sur les ports, ceci vaut.",
        "In deroga all'art. 3 del regolamento portuale, vale questo.",
    ],
)
def test_a_section_of_another_document_is_not_ones_own(text):
    assert [(each.low, each.is_foreign) for each in references(text)] == [(read_number("3"), True)]


def test_hyperlinks_lead_to_pages_of_the_folder_only():
    text = (
        "[a](../b/Other%20page.html?x=1#Zweiter-Teil), [b](/b/), [c](#top), [d](https://example.org/a/page.md) "
        "and [section 3](mailto:desk@example.org)."
    )
    targets = ["docs/b/Other page.md", "docs/b/index.md", "docs/a/page.md"]
    expected = zip((handles(target, "")[0] for target in targets), ("zweiterteil", "", "top"), strict=True)
    assert [(each.handle, each.anchor) for each in references(text)] == list(expected)


def test_a_passage_is_at_the_numbers_and_anchors_above_it():
    page = "<h1>T</h1><section id='loans'><h2>Kapitel IV</h2><a name='old'></a><h3>4.1 Frist</h3><p>Art. 7 Sie endet."
    (passage,) = passages(page, "docs/page.html")
    found = set(addresses(passage))
    assert {SectionAddress(anchor="loans"), SectionAddress(anchor="old"), SectionAddress(anchor="41frist")} < found
    numbered = {(each.unit, each.number) for each in found if each.number}
    assert numbered == {("chapter", read_number("4")), ("", read_number("4.1")), ("article", read_number("7"))}
    assert not any(each.number for each in addresses(passages("§ 7 Abs. 2 gilt auch. § 8 gilt auch.")[0]))


def test_titles_are_known_inflected_and_abbreviated():
    assert title_phrases("Hafengesetz (HafG)").keys() >= {phrase_of("Hafengesetzes"), phrase_of("HafG")}
    assert phrase_of("draft") not in title_phrases("Harbour rules (draft)")
    assert title_phrases("The") == title_phrases("2030") == {}


@pytest.mark.parametrize(
    "text", ["§ ", "§ 1, ", "Art. 1 Abs. 2 und ", "§ 99999999999999999999 ", "Satz ( ) ", "Ⅷ § ² "]
)
def test_odd_text_neither_fails_nor_hangs(text):
    started = time.process_time()
    references(text * 1500)
    assert time.process_time() - started < 5
