"""Web pages, Confluence pages, Markdown from site generators, and plain text."""

import datetime

import pytest

from agent.documents.readers.formats import CONFLUENCE_STORAGE
from tests.support.documents import outlined, pieces, read, shown

LINKS = '<a href="/">Home</a> <a href="/hr">People</a>'
CONTENT = '<p>Lend with care.</p><aside>Not maps.</aside><div class="menu">Soup is served at noon.</div>'


@pytest.mark.parametrize(
    "page",
    [
        f"<header>Intranet</header><div>{LINKS}</div><main><h1>Loans</h1>{CONTENT}</main><div>Imprint</div>",
        f'<div><h1>Loans</h1><p>Search</p></div><div role="main">{CONTENT}<nav>Next</nav></div>',
        f'<div role="banner">Intranet</div><div id="sidebar">{LINKS}</div><article><header><h1>Loans</h1></header>'
        f'{CONTENT}</article><aside>{LINKS}</aside><div class="cookie-banner">Accept</div><div id="footer">Us</div>',
        f'<title>Loans</title><body class="has-sidebar"><ul class="breadcrumb"><li>{LINKS}</li></ul>{CONTENT}',
    ],
)
def test_a_web_page_reads_without_its_navigation(page):
    document = read("a.html", page)
    assert document.title == "Loans"
    assert [piece.shown for piece in pieces(document)] == ["Lend with care.", "Not maps.", "Soup is served at noon."]


def test_a_warning_beside_the_main_content_stays():
    page = (
        '<meta name="dcterms.modified" content="2031-05-04"><main>Lend.</main><div><p class="alert">Not now.</p></div>'
    )
    assert (shown("a.html", page), read("a.html", page).date) == (["Lend.", "Not now."], datetime.date(2031, 5, 4))


def test_a_table_in_a_step_keeps_its_headings():
    table = "<table><tr><th>Grade</th><th>Days</th></tr><tr><td>G5</td><td>25<sup>1</sup></td></tr></table>"
    assert shown("a.html", f'<ol type="a"><li>Look up:{table}</li><li value="4">Sign.</li></ol>') == [
        "a. Look up:",
        "Grade: G5; Days: 25[1]",
        "d. Sign.",
    ]


def test_the_html_of_sharepoint_s_web_parts(no_ocr):
    parts = """<h2>Fees</h2><p>Pay <span style="text-decoration:line-through;">9 </span>5&nbsp;francs.</p>
    <div class="canvasRteResponsiveTable"><div class="tableWrapper"><table><tbody><tr><td role="columnheader">Item</td>
    <td role="columnheader">Payer</td></tr><tr><td>Card</td><td>Reader</td></tr></tbody></table></div></div>
    <div class="imagePlugin" data-imageurl="/sites/a/form.png"></div>"""
    document = read("sharepoint:1", parts, form="text/html; charset=utf-8", title="Desk")
    assert outlined(document) == [("Fees", "text", "Pay 5 francs."), ("Fees", "row", "Item: Card; Payer: Reader")]
    assert (document.title, document.unread_images) == ("Desk", 1)


def macro(name, body="", **parameters):
    given = "".join(f'<ac:parameter ac:name="{key}">{value}</ac:parameter>' for key, value in parameters.items())
    return f'<ac:structured-macro ac:name="{name}">{given}{body}</ac:structured-macro>'


def rich(text):
    return f"<ac:rich-text-body><p>{text}</p></ac:rich-text-body>"


def test_confluence_s_macros_and_links():
    page = f"""<h1>Desk</h1>{macro("toc", maxLevel=2)}
    <p>See <ac:link><ri:page ri:content-title="Loan rules" /></ac:link> and <ac:link ac:anchor="top">
    <ri:page ri:content-title="Fees"/><ac:plain-text-link-body><![CDATA[the fees]]></ac:plain-text-link-body></ac:link>
    by <time datetime="2031-05-04" />&nbsp;<ac:emoticon ac:name="tick" /> {macro("status", title="Valid", colour="Red")}
    <ac:placeholder>Type here</ac:placeholder></p>
    {macro("warning", rich("Never stamp maps."), title="Maps")}
    <ac:adf-extension><ac:adf-node type="panel"><ac:adf-attribute key="panel-type">note</ac:adf-attribute>
    <ac:adf-content><p>Once.</p></ac:adf-content></ac:adf-node><ac:adf-fallback><p>Once.</p></ac:adf-fallback>
    </ac:adf-extension>
    {macro("code", "<ac:plain-text-body><![CDATA[lend <book> && stamp]]></ac:plain-text-body>", language="sh")}
    {macro("include", rich("Theirs."))}{macro("show-if", rich("Board only."), group="board")}
    {macro("expand", rich("Folded."))}
    <ac:task-list><ac:task><ac:task-id>1</ac:task-id><ac:task-status>complete</ac:task-status>
    <ac:task-body>Count cards</ac:task-body></ac:task></ac:task-list>"""
    document = read("confluence:1", page, form=CONFLUENCE_STORAGE, title="Loans")
    assert outlined(document) == [
        ("Desk", "text", "See Loan rules and the fees by 2031-05-04 ✓ Valid"),
        ("Desk", "warning", "Maps:"),
        ("Desk", "warning", "Never stamp maps."),
        ("Desk", "warning", "Once."),
        ("Desk", "text", "lend <book> && stamp"),
        ("Desk", "text", "Folded."),
        ("Desk", "item", "• Count cards"),
    ]
    assert [link.target for link in pieces(document)[0].hyperlinks] == ["Loan%20rules", "Fees#top"]


@pytest.mark.parametrize(
    "front", ['title:\n  "Loans:\n  rules"\n', "# A comment\nTitle: 'Loans: rules'\n", "title: Loans: rules\n"]
)
def test_front_matter_gives_title_and_date(front):
    document = read("a.md", f"---\n{front}date: 2030-01-01\nupdated: 04.05.2031\n---\nLend.")
    assert (document.title, document.date, document.folded_text) == ("Loans: rules", datetime.date(2031, 5, 4), "Lend.")


def test_liquid_tags_read_as_the_site_shows_them(no_ocr):
    page = """---\ntitle: Loans\n---\n{% include "banner.html" %}
See [the fees]({% page "/fees/#cash" %}) or [us]({{ site.url }}/us) in {% chat_channel "desk" %}.
{% comment %}Ask {% x "Ann" %}.{% endcomment %}

{% alert "Careful" %} Never stamp **maps**. {% endalert %}

Write {% raw %}{% page "a" %}{% endraw %} for {{name}}. {% image "form.png" "A form" %}"""
    document = read("a.md", page)
    assert [(piece.kind, piece.shown) for piece in pieces(document)] == [
        ("text", "See the fees or us in #desk."),
        ("warning", "Careful"),
        ("warning", "Never stamp maps."),
        ("text", 'Write {% page "a" %} for {{name}}.'),
    ]
    assert [link.target for link in pieces(document)[0].hyperlinks] == ["/fees/#cash", "/us"]
    assert document.unread_images == 1


def test_plain_text_keeps_its_structure_and_is_not_read_as_markup():
    text = """Ausleihe\r\n========\r\n\r\nDie <b>Regel</b> gilt in allen unseren Häusern für *alle* ab
1. Mai und bis auf Weiteres.

Ablauf\n------\n1. Karte lesen,\n   dann warten.\n2.\tStempeln.\n\nWichtig: nie Karten."""
    document = read("a.txt", text.encode("cp1252"))
    assert document.title == "Ausleihe"
    assert outlined(document) == [
        ("", "text", "Die <b>Regel</b> gilt in allen unseren Häusern für *alle* ab 1. Mai und bis auf Weiteres."),
        ("Ablauf", "item", "1. Karte lesen, dann warten."),
        ("Ablauf", "item", "2. Stempeln."),
        ("Ablauf", "warning", "Wichtig: nie Karten."),
    ]
