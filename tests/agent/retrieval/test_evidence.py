import pytest

from agent.language.terms import query_terms
from agent.retrieval.fusion import GRAPH_WEIGHT_FOR_IDENTIFIER, fuse
from agent.stores.snapshot import open_snapshot
from tests.support.folders import Folder


def test_fusion_weighs_ranks():
    scores = fuse(
        [(1.0, ["dense", "both"]), (GRAPH_WEIGHT_FOR_IDENTIFIER, ["graph"]), (1.0, ["x", "both"]), (0, ["y"])]
    )
    assert list(scores) == ["graph", "both", "dense", "x"]
    assert scores["graph"] == pytest.approx(2 / 61) and scores["both"] == pytest.approx(2 / 62)


def test_term_statistics_come_from_readable_documents_only(new_site):
    folder = Folder()
    folder.files |= {"docs/1.md": "The otter.", "docs/2.md": "The heron.", "docs/3.md": "The heron."}
    folder.files |= {f"docs/board/{n}.md": "The otter." for n in range(5)}
    site = new_site(folder)

    def best(person):
        with open_snapshot(site.runtime.database, f"{person}@example.org") as snapshot:
            return snapshot.matching(query_terms("otters and herons", "en"), 1)[0].passage.document

    assert (best("clerk"), best("insider")) == ("docs/1.md", "docs/2.md")


def test_ten_documents_are_retrieved_even_if_one_fills_the_search(new_site):
    folder = Folder()
    folder.files["docs/long.md"] = "".join(f"## Part {n}\n\nOtters swim in river {n}.\n\n" for n in range(40))
    folder.files |= {f"docs/{n}.md": f"Invoice {n} is paid." for n in range(11)}
    retrieved = new_site(folder).ask("Where do otters swim?").retrieved
    assert retrieved[0] == "docs/long.md" and len(set(retrieved)) == 10


@pytest.mark.parametrize(("second_time", "outcome"), [("18:30", "answered"), ("17:15", "escalated")])
def test_a_copy_of_a_passage_is_no_rival_but_a_differing_version_is(new_site, second_time, outcome):
    page = "# Hours\n\nThe reading room closes at {} on weekdays."
    folder = Folder()
    folder.files |= {
        "docs/a.md": page.format("18:30"),
        "docs/b.md": page.format(second_time),
        "docs/c.md": "Otters swim.",
    }
    assert new_site(folder).ask("When does the reading room close?").outcome == outcome
