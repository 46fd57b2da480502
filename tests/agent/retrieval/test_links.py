"""Which links exist for whom, and what they do to the ranks."""

from copy import deepcopy

from agent.retrieval.links import NAMESAKES, Links
from agent.retrieval.neighbours import HUB
from agent.stores.links import Place, place_of
from agent.stores.snapshot import open_snapshot
from tests.support.folders import Folder
from tests.support.site import what_the_asker_gets

TABLES = ("titles", "phrases", "names", "mentions", "addresses", "referrals")
HARBOUR = """# Hafengesetz (HafG)

## § 3 Liegeplätze

Boote dürfen höchstens zwei Nächte am Steg liegen.

## § 4 Gebühren

Die Gebühr beträgt 12 Franken.
"""
CLUB = """# Clubordnung

## § 3 Schlüssel

Schlüssel gibt das Sekretariat aus.

## § 5 Regatten

Abweichend von § 3 des Hafengesetzes bleiben Teilnehmende eine Woche.
"""


def folder_of(**pages):
    folder = Folder()
    folder.files |= {f"docs/{name.replace('__', '/')}.md": text for name, text in pages.items()}
    return folder


def links(site, person="clerk"):
    """As source, stance and target, each place by its file's name and its section."""
    with open_snapshot(site.runtime.database, f"{person}@example.org") as snapshot:
        passages = snapshot.passages(row["id"] for row in site.sql("SELECT id FROM documents"))
        names = {place_of(p): f"{p.document[5:-3]} {p.section}".strip() for p in passages}
        found = Links(snapshot).leaving(names)
        for link in found:
            assert link in Links(snapshot).reaching(Place(link.document, (*link.passages, 0)[0]), 1000)
    return {
        (names[link.source], link.stance, target)
        for link in found
        for target in [names[link.document, ordinal] for ordinal in link.passages] or [link.document[5:-3]]
    }


def test_links_follow_the_folder_in_any_order(new_site):
    exception = {("club § 5 Regatten", "departs", "harbour § 3 Liegeplätze")}
    site = new_site(folder_of(club=CLUB))
    assert links(site) == set()
    site.ingest(folder_of(club=CLUB, harbour=HARBOUR))
    assert links(site) == exception

    def rows():
        return [site.sql(f"SELECT xmin::text, * FROM {table}") for table in TABLES]

    before = rows()
    site.ingest(folder_of(club=CLUB, harbour=HARBOUR))
    assert rows() == before

    site.ingest(folder_of(club=CLUB, harbour=HARBOUR.replace("Hafengesetz", "Seegesetz")))
    assert links(site) == set()
    site.ingest(folder_of(harbour=HARBOUR))
    site.ingest(folder_of(harbour=HARBOUR, club=CLUB))
    assert links(site) == exception
    site.ingest(Folder(), allows_deletions=True)
    assert rows() == [[]] * len(TABLES)


def test_each_kind_of_reference_reaches_its_section(new_site):
    guide = (
        "# Guide\n\n## 1 Start\n\nSee [fees](../harbour.html#4-gebühren), sections 2 to 3 and chapter 7.\n\n"
        "## 2 Ropes\n\n### 2.1 Knots\n\nSee HafG § 3.\n\n## 3 Sails\n\nRead the Clubordnung, and [this](none.md).\n\n"
        "## 4 Oars\n\nSubject to [§ 5](../club.md), oars stay here."
    )
    site = new_site(folder_of(harbour=HARBOUR, club=CLUB, g__guide=guide, g__seven="# Chapter 7: Winter\n\nIce."))
    assert {link for link in links(site) if link[0].startswith("g/")} == {
        ("g/guide 1 Start", "refers", "harbour § 4 Gebühren"),
        ("g/guide 1 Start", "refers", "g/guide 2 Ropes › 2.1 Knots"),
        ("g/guide 1 Start", "refers", "g/guide 3 Sails"),
        ("g/guide 1 Start", "refers", "g/seven"),
        ("g/guide 2 Ropes › 2.1 Knots", "refers", "harbour § 3 Liegeplätze"),
        ("g/guide 3 Sails", "refers", "club"),
        ("g/guide 4 Oars", "yields", "club § 5 Regatten"),
    }


def atlas():
    return folder_of(
        atlas="# The Salt Atlas\n\nThe Salt Atlas is a book by Ilva Brenn Torvik, printed by Quay Press.",
        author="# Ilva Brenn\n\nShe grew up on Skarholm and studied geology.",
        review="# Spring reading\n\nWe liked The Salt Atlas.",
        printer="# Invoices\n\nThe Wharf Works are paid monthly.",
        **{f"n{n}": f"# Writer {n}\n\nThe author of an atlas of salt lakes was born in town {n}." for n in range(6)},
    )


BORN = "Where was the author of The Salt Atlas born?"


def ranks(site, answer):
    return [(each["document"], each.get("ranks"), each.get("fused")) for each in site.audit(answer)["passages"]]


def test_a_second_hop_is_retrieved_but_not_taken_for_the_answer(new_site):
    folder = atlas()
    site = new_site(folder)
    answer = site.ask(BORN, "clerk")
    assert answer.retrieved[0] == "docs/atlas.md" and {"docs/author.md", "docs/review.md"} < set(answer.retrieved[:5])
    assert answer.outcome == "escalated"
    assert next(found for document, found, _ in ranks(site, answer) if document == "docs/atlas.md")["title"] == 1
    for strategy in ("vector", "hybrid"):
        baseline = site.ask(BORN, "clerk", strategy=strategy)
        assert "docs/author.md" not in baseline.retrieved[:5]
        assert {name for _, found, _ in ranks(site, baseline) for name in found or ()} <= {"dense", "bm25"}

    # A fact that arrives later joins two passages that use different names.
    assert "docs/printer.md" not in answer.retrieved[:5]
    folder.entity("team.press", "Team", "Quay Press", aliases=["Wharf Works"])
    site.ingest(folder)
    assert "docs/printer.md" in site.ask(BORN, "clerk").retrieved[:5]


def test_a_named_document_answers_only_what_it_says_itself(new_site):
    site = new_site(
        folder_of(
            atlas="# The Salt Atlas\n\nThe Salt Atlas is a book of 1921, written by Ilva Brenn.",
            author="# Ilva Brenn\n\nShe grew up on Skarholm.",
            tides="# Northern Tides\n\nIt came out in 1930.",
        )
    )
    assert site.ask("Who has written The Salt Atlas?").outcome == "answered"
    for question in (
        "Where did the writer of the book The Salt Atlas grow up?",
        "Which book was written first, The Salt Atlas or Northern Tides?",
    ):
        assert [site.ask(question, strategy=each).outcome for each in ("hybrid", "graph")] == ["answered", "escalated"]


def test_hidden_titles_names_and_links_change_nothing(new_site):
    visible = atlas()
    visible.files |= folder_of(harbour=HARBOUR, club=CLUB + "\n## § 6 Gäste\n\nSiehe § 3 Winterlager.").files
    visible.entity("team.press", "Team", "Quay Press")
    whole = deepcopy(visible)
    whole.files |= folder_of(
        board__longer="# Ilva Brenn Torvik\n\nA longer title would swallow the shorter.",
        board__winter="# Winterlager\n\n## § 3 Kran\n\n§ 3 des Hafengesetzes gilt nicht für den Vorstand.",
        board__hub="# Notes\n\n" + "".join(f"## N{n}\n\nThe Salt Atlas, Quay Press.\n\n" for n in range(HUB + 1)),
        **{f"board__{n}": "# The Salt Atlas\n\nA namesake." for n in range(NAMESAKES)},
    ).files
    whole.entity("team.press", "Team", "Quay Press", aliases=["Wharf Works"], source="docs/board/hub.md")
    whole.entity("team.fans", "Team", "by Ilva Brenn", source="docs/board/hub.md")
    with_hidden, without = new_site(whole), new_site(visible)

    assert links(with_hidden) == links(without) > {("atlas", "refers", "author")}
    assert links(without) - links(with_hidden, "insider") == {
        ("atlas", "refers", "author"),
        ("review", "refers", "atlas"),
        ("club § 6 Gäste", "refers", "club § 3 Schlüssel"),
    }
    for question in (BORN, "Wie viele Nächte dürfen Boote am Steg liegen?", "What does Quay Press print?"):
        one, other = with_hidden.ask(question, "clerk"), without.ask(question, "clerk")
        assert what_the_asker_gets(one) == what_the_asker_gets(other)
        assert ranks(with_hidden, one) == ranks(without, other)

    # Readers change without the documents being read again.
    visible.files["access.yaml"] += "- {match: docs/author.md, readers: [group:board]}\n"
    without.ingest(visible)
    assert links(without, "insider") - links(without) == {("atlas", "refers", "author")}


def test_a_hub_loses_its_referrers_but_not_its_exceptions(new_site):
    notes = "".join(f"## N{n}\n\nSiehe Hafengesetz.\n\n" for n in range(HUB + 1))
    site = new_site(folder_of(harbour=HARBOUR, club=CLUB, notes=notes))
    with open_snapshot(site.runtime.database, "clerk@example.org") as snapshot:
        assert Links(snapshot).reaching(Place("docs/harbour.md", 0), HUB) == []
        assert [link.source for link in Links(snapshot).qualifying(Place("docs/harbour.md", 0))] == [
            ("docs/club.md", 1)
        ]


def test_a_title_in_lower_case_is_not_followed_backwards(new_site):
    pages = {
        "shifts": "# Night shifts\n\nA supplement is paid from ten.",
        "named": "# Payroll\n\nSee Night shifts for the rest.",
        "chance": "# Canteen\n\nSoup is kept warm for night shifts.",
    }
    site = new_site(folder_of(**pages))
    found = ranks(site, site.ask("What does Night shifts say on the supplement?", "clerk"))
    assert {document for document, lists, _ in found if "title_links" in (lists or ())} == {"docs/named.md"}
