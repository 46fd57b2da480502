"""What holds for the readers and the chunker on any document, tried on seeded random ones."""

import itertools
import random
import re
from contextlib import suppress

import docx
import pytest

from agent.documents.report import BadFile
from tests.support.documents import read
from tests.support.office_files import saved

WORD = re.compile(r"[Ww]ort\d+ä")
SCRAPS = [
    *("<p>", "</p>", "<table>", "<tr>", "<td rowspan=3>", "<th colspan=x>", "</table>", "<ul>", "<li>", "<h2>"),
    *("</h2>", "<a href='#", "<!--", "-->", "&#0;", "&amp", "<pre>", "<br>", "<img src=a.png>"),
    *("# ", "- ", "1. ", "> ", "|", "|---|", "```", "---", "[a](", "[^1]", "**", "{% if a %}", "{{", "\\", '"'),
    *(";", ",", "\n", "\n", "\n\n", "    ", "\t", "\r", "\u200b", "\u202e", "Rule. ", "Except ", "z. B. ", "é", "字"),
]


def outline(rng):
    """Sections of paragraphs, lists and tables, in which no word stands twice."""
    numbers = itertools.count()

    def words(most):
        return " ".join(f"wort{next(numbers)}ä" for _ in range(rng.randint(1, most))).capitalize()

    def block():
        kind = rng.choice(["paragraph", "paragraph", "list", "table"])
        if kind == "table":
            return kind, [[words(3) for _ in range(3)] for _ in range(rng.randint(2, 12))]
        return kind, [f"{words(rng.choice([5, 25, 90]))}." for _ in range(rng.randint(1, 12))]

    return [(words(3), [block() for _ in range(rng.randint(1, 3))]) for _ in range(rng.randint(1, 4))]


def markdown(sections):
    def written(kind, parts):
        if kind == "table":
            return "\n".join(f"| {' | '.join(row)} |" for row in [parts[0], ["---"] * 3, *parts[1:]])
        return " ".join(parts) if kind == "paragraph" else "\n".join(f"- {item}" for item in parts)

    parts = [text for heading, blocks in sections for text in (f"## {heading}", *itertools.starmap(written, blocks))]
    return "\n\n".join(["# Title", *parts])


def html(sections):
    def each(tag, parts):
        return "".join(f"<{tag}>{part}</{tag}>" for part in parts)

    def written(kind, parts):
        if kind == "table":
            return each("table", [each("tr", [each("th", parts[0]), *(each("td", row) for row in parts[1:])])])
        return each("p", [" ".join(parts)]) if kind == "paragraph" else each("ul", [each("li", parts)])

    parts = [f"<h2>{heading}</h2>{''.join(itertools.starmap(written, blocks))}" for heading, blocks in sections]
    return f"<h1>Title</h1>{''.join(parts)}"


def word(sections):
    document = docx.Document()
    document.add_heading("Title", 1)
    for heading, blocks in sections:
        document.add_heading(heading, 2)
        for kind, parts in blocks:
            if kind == "table":
                for row, texts in zip(document.add_table(len(parts), 3).rows, parts, strict=True):
                    for cell, text in zip(row.cells, texts, strict=True):
                        cell.text = text
            else:
                for text in parts if kind == "list" else [" ".join(parts)]:
                    document.add_paragraph(text, "List Bullet" if kind == "list" else None)
    return saved(document)


@pytest.mark.parametrize(("name", "write", "seeds"), [("a.md", markdown, 9), ("a.html", html, 9), ("a.docx", word, 3)])
def test_every_word_can_be_found_and_only_under_its_own_heading(name, write, seeds):
    for seed in range(seeds):
        sections = outline(random.Random(seed))
        found = {}
        for window in read(name, write(sections)).windows:
            text = " ".join(piece.shown for piece in window.pieces)
            found.setdefault(window.passage.section, set()).update(WORD.findall(text))
        assert found == {heading: set(WORD.findall(str(blocks))) for heading, blocks in sections}, seed


@pytest.mark.parametrize("name", ["a.md", "a.html", "a.txt", "a.csv"])
def test_any_jumble_of_markup_is_read_or_refused(name):
    passages = 0
    for seed in range(40):
        rng = random.Random(seed)
        with suppress(BadFile):
            document = read(name, "".join(rng.choices(SCRAPS, k=rng.randint(1, 60))))
            passages += len(document.passages)
            # Postgres cannot store that character.
            assert all(each.pieces and "\0" not in each.heading + each.text for each in document.passages), seed
            assert all(0 <= each.first <= each.last < len(each.passage.pieces) for each in document.windows), seed
    assert passages
