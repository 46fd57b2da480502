"""Questions for a set: all matching rows of a table answer them, and one row or one member does not."""

import pytest

from agent.documents.chunking import cut_windows
from agent.documents.document import Original, read_document
from agent.retrieval.members import is_one_of_several
from agent.retrieval.ranking import Hit
from agent.retrieval.row_selection import select_among, select_rows
from agent.retrieval.tables import tables_in
from agent.understanding.parsing import ParsedQuestion
from agent.understanding.sets import SetQuestion
from tests.support.folders import Folder


def table(title, *rows):
    head, *body = (f"| {row} |" for row in rows)
    return "\n".join([f"# {title}\n", head, "|" + "---|" * (rows[0].count("|") + 1), *body, ""])


BRANCHES = table(
    "Branches",
    "Branch | Region | Headcount | Rent | Languages | Parking",
    "Aarau | North | 340 | CHF 9'000 | German | yes",
    "Biel | West | 95 | CHF 2'500 | German, French | no",
    "Chur | East | 300 | CHF 4'000 | German | yes",
    "Emmen | North | 1,520 | – | German | no",
    "Sion | West | 40 | CHF 2'500 | French | no",
    "Total | | 2,295 | CHF 18'000 | | ",
)
LAGER = table("Lager", "Lager | Kanton | Fläche in m2", "Olten | SO | 1.250", "Thun | BE | 450", "Biel | BE | 800")
DEPOTS = table("Dépôts", "Dépôt | Surface (m2)", "Olten | 1 200", "Thoune | 450", "Sion | 800")
SEDI = table("Sedi", "Sede | Dipendenti | Anno", "Lugano | 120 | 1998", "Como | 45 | 2012", "Chiasso | 80 | 2015")
TIERS = table("Approvals", "Amount | Approver", "up to 1,000 | Team lead", "over 1,000 | Head of unit")
VISAS = table("Travel", "Case | Documents", "Visa | passport, photo", "Refund | receipt")


def passages(*pages):
    return [each for n, page in enumerate(pages) for each in read_document(Original(f"{n}.md", page.encode())).passages]


def asking(text):
    language, _, question = text.partition(": ")
    return SetQuestion(ParsedQuestion(question, language))


def selected(question, page):
    (found,) = tables_in(passages(page))
    selection = select_rows(asking(question), found)
    return selection and " ".join(row.window.pieces[0].text.split(" | ")[0] for row in selection.rows)


@pytest.mark.parametrize(
    ("question", "page", "rows"),
    [
        ("en: Which branches have a headcount of more than 300?", BRANCHES, "Aarau Emmen"),
        ("en: which branches have a headcount of at least 300", BRANCHES, "Aarau Chur Emmen"),
        ("en: Which branches have a headcount of no more than 95?", BRANCHES, "Biel Sion"),
        ("en: How many branches have a headcount between 50 and 300?", BRANCHES, "Biel Chur"),
        ("en: Which branches in the North have a headcount under 500?", BRANCHES, "Aarau"),
        ("en: Which branches have a rent over CHF 3,000 and a headcount below 320?", BRANCHES, "Chur"),
        ("en: Which branch has the largest headcount?", BRANCHES, "Emmen"),
        ("en: Which branch has the lowest rent?", BRANCHES, "Biel Sion"),
        ("en: Which branches are in the region West?", BRANCHES, "Biel Sion"),
        ("en: Which branches have French as a language?", BRANCHES, "Biel Sion"),
        ("en: Please list all branches.", BRANCHES, "Aarau Biel Chur Emmen Sion"),
        ("en: Which branches have a headcount over 9000?", BRANCHES, ""),
        ("de: Welche Lager haben eine Fläche von mehr als 700 m2?", LAGER, "Olten Biel"),
        ("de: Welches Lager im Kanton BE hat die grösste Fläche?", LAGER, "Biel"),
        ("en: Which branches have a headcount > 300?", BRANCHES, "Aarau Emmen"),
        ("en: Which branches have a rent <= CHF 2,500?", BRANCHES, "Biel Sion"),
        ("en: Which branches have a rent over €3,000?", BRANCHES.replace("CHF", "EUR"), "Aarau Chur"),
        ("en: Which branch has the largest headcount?", BRANCHES.replace("Total", "Grand total"), "Emmen"),
        ("en: Which branch has the largest headcount?", BRANCHES.replace("Total", "Total North"), "Emmen"),
        ("en: List all branches", "# Our firm\n\n#" + BRANCHES, "Aarau Biel Chur Emmen Sion"),
        ("de: Welche Lager gibt es?", LAGER, "Olten Thun Biel"),
        ("fr: Quels dépôts ont une surface de plus de 700 m2 ?", DEPOTS, "Olten Sion"),
        ("fr: Quel dépôt a la plus petite surface ?", DEPOTS, "Thoune"),
        ("it: Quali sedi hanno almeno 80 dipendenti?", SEDI, "Lugano Chiasso"),
        ("it: Quale sede ha il maggior numero di dipendenti?", SEDI, "Lugano"),
    ],
)
def test_a_table_gives_all_matching_rows(question, page, rows):
    assert selected(question, page) == rows


@pytest.mark.parametrize(
    ("question", "page"),
    [
        ("en: Which branches have more than 300 customers?", BRANCHES),
        ("en: Which branches have a rent over EUR 3,000?", BRANCHES),
        ("en: Which branches are not in the North?", BRANCHES),
        ("en: Which branches have a headcount over 300 or are in the West?", BRANCHES),
        ("en: Which branches have more headcount than Biel?", BRANCHES),
        ("en: Which branches have parking?", BRANCHES),
        ("en: Which branches with parking have a headcount over 300?", BRANCHES),
        ("en: Which branch has the second largest headcount?", BRANCHES),
        ("en: Which branch is the largest?", BRANCHES),
        ("en: Which branches had a headcount over 300 in 2019?", BRANCHES),
        ("en: Which regions are there?", BRANCHES),
        ("en: Which branches have a headcount over 300?", BRANCHES.replace("| 95 |", "| about 95 to 400 |")),
        ("en: Which branches have a headcount over 300?", BRANCHES.replace("Headcount", "Headcount (in 1000)")),
        ("en: Which branches are in the West?", BRANCHES.replace("East", "South West")),
        ("en: Which branches are in the West?", BRANCHES.replace("East", "all")),
        ("en: Which branches have a headcount of 300+?", BRANCHES),
        ("en: Which branches have a rent over $3,000?", BRANCHES),
        ("en: Which branches have a headcount over -5?", BRANCHES),
        ("en: Which branches need a headcount over 300?", BRANCHES),
        ("en: Which region has the largest headcount?", BRANCHES),
        ("en: How many regions have a headcount over 100?", BRANCHES),
        ("en: Which branches have a headcount over 300?", BRANCHES.replace("Aarau", "Total Foods")),
        ("en: Which branch has the largest headcount?", BRANCHES.replace("Total", "All branches")),
        ("en: Which branch has the largest headcount?", BRANCHES.replace("Total", "")),
        ("en: Which branches are in the North?", BRANCHES.replace("Biel | West", "Biel | ")),
        ("en: Which branches are in the West?", BRANCHES.replace("East", "not East, West")),
        ("en: List all branches", BRANCHES.replace("# Branches", "# Former branches")),
        ("en: Which branches have a rent over CHF 3,000?", BRANCHES.replace("Rent", "Rent (m)")),
        ("de: Welches Lager hat die grösste Fläche?", LAGER.replace("450", "0.5")),
        ("en: Which approvers are there for an amount over 500?", TIERS),
        ("de: Welche Lager haben eine Fläche von mehr als 7 ha?", LAGER),
        ("de: Welche Lager haben eine Fläche über 700?", LAGER.replace("Fläche", "Ab Fläche")),
        ("it: Quanti dipendenti ha la sede di Como?", SEDI),
    ],
)
def test_a_table_must_account_for_the_whole_question(question, page):
    assert selected(question, page) is None


def test_a_table_goes_on_across_passages_and_ends_at_text():
    long = table("Rooms", "Room | Seats", *(f"R{n} | {n}" for n in range(200)))
    assert len(passages(long)) > 1
    assert selected("en: Which rooms have less than 2 seats?", long) == "R0 R1"
    assert selected("en: Which room has the most seats?", long) == "R199"
    assert len(tables_in(passages(long + "\nAnd last year.\n" + long.partition("\n")[2]))) == 2


def test_a_table_is_no_answer_while_another_may_hold_more_of_the_set():
    asked = asking("en: Which branches have a headcount over 300?")
    abroad = table("Abroad", "Branch | Headcount", "Lyon | about 700", "Graz | 20")
    assert select_among(asked, tables_in(passages(BRANCHES, LAGER)))
    assert select_among(asked, tables_in(passages(f"{BRANCHES}\n{abroad}"))) is None


def is_partial(question, best, *pages):
    """All windows are hits that the reranker finds equally good. The best is the first with these words."""
    windows = [window for passage in passages(*pages) for window in cut_windows(passage)]
    windows.sort(key=lambda window: best not in window.searchable)
    return is_one_of_several(asking(question), [Hit(window, 0, {}, reranker=1.0) for window in windows])


PROJECTS = ("# Project Falcon\n\nIt was led by Lena Vogt.", "# Project Otter\n\nLena Vogt led it for a year.")
PROJEKTE = ("# Falke\n\nDas Projekt leitete Lena Vogt.", "# Otter\n\nLena Vogt leitete dieses Projekt.")
PROJETS = ("# Projet Faucon\n\nLena Vogt le dirige.", "# Projet Loutre\n\nIl est dirigé par Lena Vogt.")
PROGETTI = ("# Progetto Falco\n\nLo guida Lena Vogt.", "# Progetto Lontra\n\nLena Vogt lo guida dal 2020.")
FORMS = ("# Form A1\n\nYou need it for travel.", "# Form B2\n\nYou need it for leave.")


@pytest.mark.parametrize(
    ("question", "best", "pages"),
    [
        ("en: Which projects did Lena Vogt lead?", "Falcon", PROJECTS),
        ("en: List all projects of Lena Vogt", "Falcon", PROJECTS),
        ("en: How many projects did Lena Vogt lead?", "Falcon", PROJECTS),
        ("en: Which project had the largest budget?", "Falcon", PROJECTS),
        ("de: Welche Projekte leitete Lena Vogt?", "Falke", PROJEKTE),
        ("fr: Quels projets Lena Vogt dirige-t-elle ?", "Faucon", PROJETS),
        ("it: Quali progetti guida Lena Vogt?", "Falco", PROGETTI),
        ("en: Which branches have more than 300 customers?", "Aarau", [BRANCHES]),
        ("en: Which branches have parking?", "Aarau", [BRANCHES]),
        ("en: Which branch is the cheapest?", "Biel", [BRANCHES]),
        ("en: How many branches are up North?", "Aarau", [BRANCHES]),
        ("de: Welches Lager ist am grössten?", "Thun", [LAGER]),
    ],
)
def test_one_member_is_no_answer(question, best, pages):
    assert is_partial(question, best, *pages)


@pytest.mark.parametrize(
    ("question", "best", "pages"),
    [
        ("en: Which form do I need for travel?", "A1", FORMS),
        ("en: Which project did Lena Vogt lead?", "Falcon", PROJECTS),
        ("en: Which projects did Lena Vogt lead?", "two", ("# Lena Vogt\n\nShe led two projects.", *PROJECTS)),
        ("en: Which projects did Lena Vogt lead?", "She", ("# Lena Vogt\n\nShe led Ant, Bee and Cod.", *PROJECTS)),
        ("en: Which project had the largest budget?", "Ant", ("# Project Ant\n\nOur biggest budget.", *PROJECTS)),
        ("en: Which laptops can I get?", "Mac", ("# Laptop choice\n\nA Mac.", "# Laptop repair\n\nAsk us.")),
        ("en: Which documents do I need for a visa?", "Visa", [VISAS]),
        ("en: Which languages are spoken in Biel?", "Biel", [BRANCHES]),
        ("en: Who approves an amount over 5,000?", "over", [TIERS]),
        ("it: Quanti dipendenti ha la sede di Como?", "Como", [SEDI]),
        ("de: Welche Fläche hat Thun?", "Thun", [LAGER]),
    ],
)
def test_one_answer_or_a_whole_list_stands(question, best, pages):
    assert not is_partial(question, best, *pages)


def test_the_asker_gets_all_rows_or_a_hand_over(module_site):
    folder = Folder()
    folder.files |= {f"docs/project{n}.md": page for n, page in enumerate(PROJECTS)}
    folder.files |= {
        "docs/lager.csv": "Lager;Fläche in m2\nOlten;1200\nThun;450\nSion;800\n",
        "docs/branches.md": BRANCHES,
        "docs/board/branches.md": BRANCHES.replace("Aarau", "Zug"),
    }
    site = module_site(folder)
    answer = site.ask("Welche Lager haben eine Fläche von mehr als 700 m2?", "clerk")
    assert answer.text.startswith("Zeilen von «lager» mit «Fläche in m2» > 700 (2 von 3):")
    assert [each.quote for each in answer.citations] == ["Olten | 1200", "Sion | 800"]

    # A second table that fits leaves open which is meant, but only for those who may read it.
    question = "Which branches have a headcount of more than 300?"
    assert [each.quote.split()[0] for each in site.ask(question, "clerk").citations] == ["Aarau", "Emmen"]
    answer = site.ask("Which branches have a rent of less than CHF 3,000?", "clerk")
    assert "Rows left out because they have no value under" in answer.text
    assert site.ask(question, "insider", threshold=0.01).outcome == "escalated"
    for question in ("Which branches have more than 300 customers?", "Which projects did Lena Vogt lead?"):
        assert site.ask(question, "clerk", threshold=0.01).outcome == "escalated"
