import random

import pytest

from agent.documents.chunking import PASSAGE_WORDS
from agent.documents.listing import decode
from agent.documents.quotes import find_quote
from agent.documents.report import BadFile
from agent.language.splitting import sentences
from tests.support.documents import pieces, read, shown

MARKDOWN = """---
title: Loans
---
## Desk

Lend with **care**. See [the list](list.md). ~~Struck out.~~ <!-- A comment. -->

3. Scan the card.
4. Stamp the book.

> **Warning:** Never stamp maps.

### Fees

| Grade | UK | US |
|---|---|---|
| G5 | 25 | 25 |
"""
HTML = """<html><head><title>Loans</title><style>p {}</style></head><body><nav>Home</nav><main>
<h2>Desk</h2><p>Lend with <b>care</b>. See <a href="list.md">the list</a>. <del>Struck out.</del></p>
<script>alert(1)</script><ol start="3"><li>Scan the card.</li><li><p>Stamp the book.</p></li></ol>
<div class="box warning"><strong>Warning:</strong> Never stamp maps.</div><h3>Fees</h3>
<table><tr><th>Grade</th><th>UK</th><th>US</th></tr><tr><td>G5</td><td colspan="2">25</td></tr></table>
</main><footer>Imprint</footer></body></html>"""


@pytest.mark.parametrize(
    ("name", "text"), [("a.md", MARKDOWN), ("a.md", MARKDOWN.replace("\n", "\r\n")), ("a.HTML", HTML)]
)
def test_passages_follow_the_structure(name, text):
    passages = read(name, text).passages
    assert [(p.heading, [(piece.kind, piece.shown) for piece in p.pieces]) for p in passages] == [
        (
            "Loans › Desk",
            [
                ("text", "Lend with care."),
                ("text", "See the list."),
                ("item", "3. Scan the card."),
                ("item", "4. Stamp the book."),
                ("warning", "Warning: Never stamp maps."),
            ],
        ),
        ("Loans › Desk › Fees", [("row", "Grade: G5; UK: 25; US: 25")]),
    ]


def test_a_cell_that_spans_rows_counts_in_each():
    table = "<table><tr><th>Site</th><th>Day</th></tr><tr><td rowspan=2>Bern</td><td>Mo</td></tr><tr><td>Tu</td></tr>"
    assert [w.searchable for w in read("a.html", table).windows] == [
        "Site: Bern; Day: Mo",
        "Site: Bern; Day: Tu",
    ]


RULES_WITH_CONDITIONS = [
    ("The shelves in the hall are dusted on most days.", "Clerks may lend. However, this needs a DEPOSIT."),
    ("The shelves in the hall are dusted on most days.", "Clerks may lend if:\n\n- there is a card\n- and a DEPOSIT"),
    ("The shelves in the hall are dusted on most days.", "Clerks may lend.\n\n> Not without a DEPOSIT."),
    (
        "Die Regale in der Halle werden oft abgestaubt.",
        "Clerks dürfen gem. Art. 3 ausleihen.\n\nDies gilt nur mit DEPOSIT.",
    ),
    ("Les rayons de la salle sont nettoyés chaque jour.", "Clerks peuvent prêter. Toutefois, il faut un DEPOSIT."),
    ("Gli scaffali della sala sono puliti ogni giorno.", "Clerks possono prestare. Solo con un DEPOSIT."),
]


def test_no_passage_or_excerpt_ends_between_a_rule_and_its_condition():
    for seed in range(150):
        rng = random.Random(seed)
        filler, rule = rng.choice(RULES_WITH_CONDITIONS)
        parts = [" ".join([filler] * rng.randint(1, 45)) + rng.choice([" ", "\n\n"]) + rule for _ in range(4)]
        text = "\n\n".join(parts)
        document = read("a.md", text)
        for passage in document.passages:
            assert passage.text.count("Clerks") == passage.text.count("DEPOSIT"), seed
            assert len(passage.text.split()) <= PASSAGE_WORDS + 20, seed
            covered = {i for w in document.windows if w.passage == passage for i in range(w.first, w.last + 1)}
            assert covered == set(range(len(passage.pieces))), seed
        for excerpt in (window.widened().searchable for window in document.windows):
            assert excerpt.count("Clerks") == excerpt.count("DEPOSIT"), seed
        repeated = sum(passage.text.count(filler) for passage in document.passages) - text.count(filler)
        assert 0 <= repeated < len(document.passages), seed


def test_a_footnote_s_mark_hides_no_sentence_end():
    assert sentences("Clerks lend.[1][2] Chiefs buy.", "en") == ["Clerks lend.[1][2]", "Chiefs buy."]


def test_abbreviations_and_ordinals_end_no_sentence():
    text = "Ab 1. Mai gilt z. B. Art. 5 Abs. 2 der Weisung. Sie kostet 7.50 Franken! Fragen?"
    assert sentences(text, "de") == [
        "Ab 1. Mai gilt z. B. Art. 5 Abs. 2 der Weisung.",
        "Sie kostet 7.50 Franken!",
        "Fragen?",
    ]


@pytest.mark.parametrize(
    ("quote", "stands"),
    [
        ("Lend  with\ncare.", True),
        ("Lend with **care**. See [the list](list.md).", True),
        ("Lend with <b>care</b>.", True),
        ("3. Scan the card.\n4. Stamp the book.", True),
        ("> **Warning:** Never stamp maps.", True),
        ("| G5 | 25 | 25 |", True),
        ("| G5 | 25 | 2", False),
        ("ever stamp maps.", False),
        ("Struck out.", False),
        ("**", False),
    ],
)
def test_quotes_are_compared_with_space_and_markup_folded(quote, stands):
    assert (find_quote(quote, read("a.md", MARKDOWN).folded_text) is not None) == stands


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_usual_encodings_read_alike(encoding):
    assert decode("Ärztin – 5 €".encode(encoding)) == "Ärztin – 5 €"


def test_markup_nested_without_bound_is_refused():
    with pytest.raises(BadFile, match="nested too deeply"):
        read("a.html", "<div>" * 3000 + "text")


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("Open the <template> dialog only with <your name>.", "Open the <template> dialog only with <your name>."),
        ("# Rules\n\n## Never lend maps\n\n## Hours\n\nAll day.", "Never lend maps"),
        ("<table><tr><th>Maps</th><th>never</th></tr></table>", "Maps | never"),
    ],
)
def test_no_text_is_lost(text, kept):
    assert kept in [passage.text for passage in read("a.md", text).passages]


def test_a_condition_under_its_own_subheading_stays_with_its_rule():
    text = "## Loans\n\nThe clerks may lend the maps.\n\n### Condition\n\nA deposit is paid.\n\n### Hours\n\nAll day."
    first, second = read("a.md", text).passages
    assert [(piece.shown, piece.bound) for piece in first.pieces[1:]] == [
        ("Condition:", True),
        ("A deposit is paid.", True),
    ]
    assert second.section == "Loans › Hours"


def shelves(first, last):
    return " ".join(f"The shelf number {n} is dusted on most working days." for n in range(first, last + 1))


def test_a_long_section_is_cut_between_paragraphs_or_else_with_overlap():
    paragraphs = read("a.md", f"{shelves(1, 25)}\n\n{shelves(26, 40)}").passages
    assert [passage.text for passage in paragraphs] == [shelves(1, 25), shelves(26, 40)]
    assert [passage.text for passage in read("a.md", shelves(1, 40)).passages] == [shelves(1, 30), shelves(30, 40)]


def test_a_long_step_is_cut_at_a_sentence_end():
    parts = pieces(read("a.md", f"1. {shelves(1, 30)}"))
    assert [(part.shown, part.bound) for part in parts] == [(f"1. {shelves(1, 17)}", False), (shelves(18, 30), True)]


def test_a_list_inside_a_step_or_a_cell_keeps_its_items_apart():
    text = "1. Clerks\n   - lend\n   - renew\n2. Chiefs\n   1. buy\n   2. sell"
    assert shown("a.md", text) == ["1. Clerks ◦ lend ◦ renew", "2. Chiefs 1) buy 2) sell"]
    assert find_quote(text, read("a.md", text).passages[0].folded)
    table = "<table><tr><th>Role<th>May<tr><td>Clerk<td><ul><li>lend<li><p>renew</ul></table>"
    assert shown("a.html", table) == ["Role: Clerk; May: ◦ lend ◦ renew"]


def test_deeply_nested_markdown_is_read_or_reported():
    assert read("a.md", "".join(f"{'  ' * n}- Level {n}\n" for n in range(30))).folded_text.endswith("Level 29")
    document = read("a.md", f"Shown.\n\n{'> ' * 5000}Lost.")
    assert (document.folded_text, "deeper than 100" in document.warnings[0]) == ("Shown.", True)
