from pathlib import Path

import pytest
import yaml

from agent.language.terms import query_terms
from agent.retrieval.ranking import fuse, weights_for
from agent.stores.snapshot import open_snapshot
from agent.understanding.anchors import Anchor
from tests.support.folders import Folder

FUSION_CASES = yaml.safe_load(Path(__file__).with_name("fusion_cases.yaml").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", FUSION_CASES, ids=[case["why"] for case in FUSION_CASES])
def test_the_weights_give_the_expected_top(case):
    scores = fuse(case["lists"], weights_for([Anchor("key", "Class", method, 1.0) for method in case["anchors"]]))
    assert list(scores) == case["top"]
    assert {name: round(scores[name], 5) for name in case.get("scores", ())} == case.get("scores", {})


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


@pytest.mark.parametrize(
    ("title", "second_time", "outcome"),
    [("Hours", "18:30", "answered"), ("Hours", "17:15", "answered"), ("Opening times", "17:15", "escalated")],
)
def test_a_differing_passage_is_a_rival_unless_it_is_shown_as_a_version(new_site, title, second_time, outcome):
    page = "# {}\n\nThe reading room closes at {} on weekdays."
    folder = Folder()
    folder.files |= {
        "docs/a.md": page.format("Hours", "18:30"),
        "docs/b.md": page.format(title, second_time),
        "docs/c.md": "Otters swim.",
    }
    answer = new_site(folder).ask("When does the reading room close?")
    assert (answer.outcome, "18:30" in answer.text, second_time in answer.text) == (outcome, True, True)
