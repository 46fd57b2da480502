from dataclasses import replace

import pytest

from agent.flow.steps import finding
from connectors.cli.asking import explanation
from tests.support.folders import BOARD, Folder
from tests.support.press import LIST, press, press_with_secrets
from tests.support.site import what_the_asker_gets

LISTS = {
    "Who wrote Salt Harbour?": "person.ada",
    "Who is the editor of BK-102?": "person.cy",
    "which books did ada quill write": "BK-101 BK-102",
    "Which books were edited by Ben Ozturk?": "BK-101 BK-104",
    "List the titles by Lindqvist or Ada Quill as author": "BK-101 BK-102",
    "Where is the printer of Night Ferry based?": "city.sion",
    "Where is the print shop that printed Night Ferry?": "city.sion",
    "In which towns are the printers of the books written by Ada Quill?": "city.lucerne city.sion",
    "Who edited the books written by Ada Quill?": "person.ben person.cy",
    "Who wrote the books edited by Ada Quill?": "person.ben",
    "Who edited the books that Cy Marlowe wrote?": "person.ben",
    "Which books share an author with Night Ferry?": "BK-101",
    "Which crime books were printed by Inkwell?": "BK-101",
    "Which books were written by Ada Quill and edited by Ben Öztürk?": "BK-101",
    "Which books were edited by Ada Quill and written by Ben Öztürk?": "BK-103",
    "Who wrote the travel books printed by Inkwell?": "person.cy",
    "Who reports to Ben Öztürk?": "person.ada person.cy",
    "Who does Ben Öztürk report to?": "person.eve",
    "Who is Ben Öztürk's manager?": "person.eve",
    "Who is the manager of the manager of Ada Quill?": "person.eve",
    "An wen berichtet Ben Öztürk?": "person.eve",
    "Who manages Ben Öztürk?": "person.eve",
    "Who has the same manager as Ada Quill?": "person.cy",
    "How many people report to Ben Öztürk?": "person.ada person.cy",
    "Who reports to the author of Glass Valley?": "person.ada person.cy",
    "Which books have fewer than 1,000 pages?": "BK-101 BK-102 BK-103 BK-104",
    "Wer berichtet an Ben Öztürk?": "person.ada person.cy",
    "Which printer is based in Lucerne?": "printer.inkwell",
    "Which books stand on Tier 1?": "BK-101 BK-103",
    "Which books stand on tier2?": "BK-102 BK-104",
    "Who wrote Salt Harbuor?": "person.ada",
    "Welche Bücher hat Ada Quill geschrieben?": "BK-101 BK-102",
    "Nenne alle Inkwellbücher": "BK-101 BK-104",
    "Quels livres sont écrits par Cy Marlowe ?": "BK-104",
    "In quale città si trova Inkwell?": "city.lucerne",
    "Which hardback books did Ada Quill write?": "BK-101",
    "Which books have more than 300 pages?": "BK-101 BK-103",
    "Which books have at most 180 pages?": "BK-102 BK-104",
    "Which books were published in 2021?": "BK-102 BK-103",
    "Which books printed by Platen & Sons were published before 2021-07-01?": "BK-102",
    "Who wrote the book with the most pages?": "person.ben",
    "Who edited the illustrated books?": "person.ben",
    "Which books did Ada Quill not write?": "BK-103 BK-104",
    # Chains, and relations from a class to itself.
    "ada quill's manager's manager?": "person.eve",
    "what is the town of night ferry's printer": "city.sion",
    "Who does Ada Quill's manager report to?": "person.eve",
    "Who is the manager of Paper Moons' author?": "person.ben",
    "Who reports to Ada Quill's manager?": "person.ada person.cy",
    "Who else reports to Ada Quill's manager?": "person.cy",
    "Whose manager is Ben Öztürk?": "person.ada person.cy",
    "Who is Eve Lindqvist the manager of?": "person.ben",
    "Wer ist der Manager von Ada Quills Manager?": "person.eve",
    "Qui est le manager du manager de Cy Marlowe ?": "person.eve",
    "Chi è il manager del manager di Cy Marlowe?": "person.eve",
    "Sorry to bother you, but do you happen to know who edited Night Ferry? Thanks in advance": "person.cy",
    # Denials.
    "Who has no manager?": "person.dee person.eve",
    "Which editors have no town?": "person.ben person.cy",
    "Which crime books were not printed by Inkwell?": "BK-103",
    "Who edited the books that Ada Quill did not write?": "person.ada person.ben",
    "Which books are not illustrated?": "BK-101 BK-102 BK-103",
    "Who besides Ada Quill reports to Ben Öztürk?": "person.cy",
    "Welche Bücher hat Ada Quill nicht geschrieben?": "BK-103 BK-104",
    "Quelles personnes n'ont pas de manager ?": "person.dee person.eve",
    "Quali persone non hanno nessun manager?": "person.dee person.eve",
    # Comparisons.
    "Which books are longer than Salt Harbour?": "BK-103",
    "Which books were published before Glass Valley?": "BK-101 BK-102",
    "Which books have between 100 and 400 pages?": "BK-101 BK-102",
    "Which is longer, Night Ferry or Paper Moons?": "BK-102",
    "Who wrote the oldest book?": "person.ada",
    "Who edited the most books?": "person.ben",
    "Who wrote more than one book?": "person.ada",
    "Welches Buch hat die wenigsten Seiten?": "BK-104",
    "Quel est le livre le plus récent ?": "BK-104",
    "Quali libri sono più lunghi di Salt Harbour?": "BK-103",
    "List all printers": "printer.inkwell printer.platen",
}
SAYINGS = {
    "How many books did Ada Quill write?": "2:",
    "How many printers are there?": "2:",
    "How many pages does Glass Valley have?": "“Glass Valley”: pages 540 [G1].",
    "How long is bk-104?": "“Paper Moons”: pages 96 [G1].",
    "When was Night Ferry published?": "“Night Ferry”: published 2021-06-15 [G1].",
    "What is the binding of the book written by Cy Marlowe?": "“Paper Moons”: binding paperback [G1].",
    "Tell me about Eve Lindqvist": "The facts say:\n“Ben Öztürk” reports to “Eve Lindqvist” [G1].",
    "Did Ada Quill write Night Ferry?": "The facts say:\n“Night Ferry” written by “Ada Quill” [G1].",
}
WITHOUT_ANSWER = [
    "Who wrote BK-106?",
    "Who wrote BK-10?",
    "Which books stand on Tier 3?",
    "Which books did Eve Lindqvist write?",
    "Who does Eve Lindqvist report to?",
    "Where does Ben Öztürk live?",
    "Which books by Ada Quill were banned?",
    "Which books did Ada Quill write in Paris?",
    "Which books written by Ada Quill have more than 400 pages?",
    "Which books did Ada Quill write after 1 glass?",
    "Which books stand on a shelf above Tier 1?",
    "What kind of books does Ada Quill write?",
    "Who translated Salt Harbour?",
    "What is the price of Salt Harbour?",
    "Why Salt Harbour?",
    "Why did Ada Quill write Salt Harbour?",
    "Did Ben Öztürk write Night Ferry?",
    "Which books did Zed Quill write?",
    # The first hop of each has an answer.
    "What is Ada Quill's manager's salary?",
    "Who is the assistant of the manager of Ada Quill?",
    "Where is Ada Quill's manager?",
    "Who is my manager?",
    "Who was previously Ada Quill's manager?",
    "Which books should not stand on Tier 1?",
    "Which books have no index?",
    "Which books were not written by Ada Quill and Ben Öztürk?",
    "Who edited every book written by Ada Quill?",
    "What is the second longest book?",
    "Who is the oldest author?",
]


@pytest.fixture(scope="module")
def house(module_site):
    return module_site(press())


def keys(answer):
    return " ".join(sorted(entity.key for entity in answer.entities))


@pytest.mark.parametrize(("question", "expected"), LISTS.items())
def test_the_answer_set(house, question, expected):
    answer = house.ask(question, "clerk", opens_ticket=False)
    assert (answer.outcome, keys(answer)) == ("answered", expected), explanation(house.audit(answer))
    assert {citation.document for citation in answer.citations} == {LIST}


@pytest.mark.parametrize(("question", "opening"), SAYINGS.items())
def test_counts_properties_and_whether(house, question, opening):
    answer = house.ask(question, "clerk", opens_ticket=False)
    assert answer.text.startswith(opening), explanation(house.audit(answer))


@pytest.mark.parametrize("question", WITHOUT_ANSWER)
def test_no_other_question_is_answered_instead(house, question):
    answer = house.ask(question, "clerk", opens_ticket=False)
    assert (answer.outcome, answer.entities) == ("escalated", []), explanation(house.audit(answer))


def test_what_no_pattern_accounts_for_is_answered_from_the_text(house):
    assert "post room" in house.ask("Where are manuscripts sent?", "clerk").text


def test_close_readings_that_differ_are_asked_back(house):
    asked = house.ask("Ada Quill's books", "clerk")
    by_name = {option.name: option.key for option in asked.options}
    assert by_name.keys() == {"Book (… written by “Ada Quill”)", "Book (… edited by “Ada Quill”)"}
    chosen = house.ask("", "clerk", follows=asked.trace_id, choice=by_name["Book (… edited by “Ada Quill”)"])
    assert keys(chosen) == "BK-103"


def test_a_loosely_related_verb_is_confirmed_first(house):
    asked = house.ask("Who narrated Salt Harbour?", "clerk")
    assert (asked.outcome, asked.entities) == ("clarify", []), explanation(house.audit(asked))
    assert house.ask("1", "clerk", follows=asked.trace_id).outcome == "answered"


def test_a_namesake_without_facts_is_not_replaced_by_the_other(house):
    asked = house.ask("Which books did Marlowe write?", "clerk")
    assert (asked.outcome, len(asked.options)) == ("clarify", 2)


def test_explain_shows_anchors_plans_cypher_and_ranks(house):
    shown = house.command("ask", "Who edited the books written by Ada Quill?", "--explain").stdout
    assert "person.ada (Person, by name)" in shown and "MATCH (n0:ProvisoEntity" in shown and "dense 1" in shown
    assert "(person.ada <-WRITTEN_BY- Book -EDITED_BY-> Person)" in shown and "found 2, used" in shown


def test_hidden_facts_are_absent_on_both_engines(new_site, engine, house):
    site = new_site(press_with_secrets(), **engine)
    for question in (
        "Which books did Quill write?",
        "Which books did Nightjar write?",
        "Who wrote the crime books printed by Inkwell?",
        "How many hardback books are there?",
        "Who wrote the book with the most pages?",
        "Who wrote BK-105?",
        "Who has not written any book?",
        "Which books are longer than Salt Harbour?",
        "Who wrote more than one book?",
    ):
        clerk, insider, elsewhere = (
            what_the_asker_gets(each.ask(question, person, opens_ticket=False))
            for each, person in ((site, "clerk"), (site, "insider"), (house, "clerk"))
        )
        assert clerk == elsewhere and insider["text"] != clerk["text"]


def test_a_result_that_is_cut_says_so(house, monkeypatch):
    match = finding.run_pattern
    monkeypatch.setattr(finding, "run_pattern", lambda pattern, *rest: match(replace(pattern, limit=1), *rest))
    answer = house.ask("How many books did Ada Quill write?", "clerk")
    assert answer.text.startswith("At least 1:") and answer.text.endswith("The list is cut short; there are more.")
    for question in ("Who wrote the book with the most pages?", "Who edited the most books?"):
        assert house.ask(question, "clerk").outcome == "escalated"


def test_a_denial_asks_again_until_it_has_seen_every_entity(house, monkeypatch):
    match = finding.run_pattern
    monkeypatch.setattr(finding, "run_pattern", lambda pattern, *rest: match(replace(pattern, limit=2), *rest))
    # One printer's books take up all the room of the first query.
    answer = house.ask("Which printers have no books?", "clerk", opens_ticket=False)
    assert (answer.outcome, answer.entities) == ("escalated", [])
    assert "no match" in answer.text


def test_a_denial_says_what_it_rests_on(house):
    text = house.ask("Which books were not printed by Inkwell?", "clerk").text
    assert "Understood: Book (not recorded: … printed by “Inkwell”)." in text
    assert "Ruled out: “Salt Harbour” [G" in text and text.endswith("What is not recorded there may still be so.")


def test_a_changed_name_is_found_and_the_old_one_is_not(new_site):
    site, folder = new_site(press()), press()
    folder.find("person.ada")["name"] = "Ada Vellum"
    site.ingest(folder)
    outcomes = [site.ask(f"Which books did Ada {name} write?", "clerk").outcome for name in ("Vellum", "Quill")]
    assert outcomes == ["answered", "escalated"]


def test_an_ontology_without_classes_leaves_the_text(new_site):
    folder = Folder()
    folder.files["ontology.yaml"] = "version: 1\n"
    folder.state(LIST, "Die Kantine öffnet um elf Uhr.")
    assert "elf Uhr" in new_site(folder).ask("Wann öffnet die Kantine?", "clerk").text


def test_a_class_that_is_only_called_vulnerability_has_none_of_the_packs_meaning(new_site):
    folder = Folder()
    folder.files["ontology.yaml"] = (
        "classes: {Vulnerability: {properties: {depth: {type: integer}, last_modified: {}}}}"
    )
    for source, depth, day in ((LIST, 12, "2020-01-01"), (BOARD, 34, "2021-01-01")):
        folder.state(source, "A survey of the dyke.")
        folder.entity("gap", "Vulnerability", "Otter Gap", source=source, depth=depth, last_modified=day)
    text = new_site(folder).ask("What is the depth of Otter Gap?", "insider").text
    assert "depth 12" in text and "depth 34" in text
