"""Questions of several hops: how they are recognised, what is retrieved for them, and that one hop is no answer."""

import pytest

from agent.retrieval import next_hops
from agent.understanding.descriptions import description_in
from agent.understanding.parsing import ParsedQuestion
from tests.support.folders import Folder
from tests.support.site import what_the_asker_gets


def read(text):
    """As "start | inner | outer", with a "+" if it is nested."""
    language, _, said = text.partition(": ")
    question = ParsedQuestion(said, language)
    if found := description_in(question):
        parts = (question.joined(sorted(each)) for each in (found.start, found.inner, found.outer))
        return " | ".join(parts) + " +" * found.is_nested
    return None


@pytest.mark.parametrize(
    ("question", "reading"),
    [
        ("en: Where was the founder of Quay Press born?", "quay press | founder | born"),
        ("en: Where did Ilva Brenn's mentor study?", "ilva brenn | mentor | study"),
        ("en: Who is the deputy of the head of Quay Press?", "quay press | head | deputy +"),
        ("en: Who founded the yard that bought Quay Press?", "quay press | yard bought | founded +"),
        ("de: Wo wurde der Gründer von Quay Press geboren?", "quay press | grunder | geboren"),
        ("de: Wer leitet das Werk, in dem Ilva Brenn arbeitet?", "ilva brenn | werk arbeitet | leitet +"),
        ("fr: Qui dirige l'usine où travaille Ilva Brenn ?", "ilva brenn | usine travaille | dirige +"),
        ("fr: Qui est l'adjoint du directeur de Quay Press ?", "quay press | directeur | adjoint +"),
        ("it: Chi dirige la fabbrica in cui lavora Ilva Brenn?", "ilva brenn | fabbrica lavora | dirige +"),
        ("it: Dove abita il fondatore di Quay Press?", "quay press | fondatore | abita"),
        ("en: Who is the head of Quay Press?", None),
        ("en: What is the name of the firm that bought Quay Press?", None),
        ("en: Can I keep the laptop which I was given last year?", None),
        ("de: Wie heisst das Werk, in dem Ilva Brenn arbeitet?", None),
        ("de: Wer zahlt die Kosten der Reise, die ich gebucht habe?", None),
        ("fr: Qui paie le cours que je veux suivre ?", None),
        ("en: ?", None),
    ],
)
def test_a_description_is_read_only_if_more_is_asked(question, reading):
    assert read(question) == reading


def pages(**texts):
    folder = Folder()
    folder.files |= {f"docs/{name.replace('__', '/')}.md": text for name, text in texts.items()}
    return folder


# No title joins these: only the names that they share.
PAGES = {
    "press": "# Quay Press\n\nQuay Press was founded by Ilva Brenn in 1921. The founder of Quay Press retired in 1950.",
    "minutes": "# Anniversary notes\n\nIlva Brenn was born on Skarholm.",
    "survey": "# Coastal survey\n\nSkarholm has 412 inhabitants.",
    "werk": "# Personalien\n\nOrla Vennik arbeitet im Werk Tessmar.",
    "wahl": "# Mitteilung\n\nSeit Mai leitet Jorin Falke Tessmar.",
    **{f"n{n}": f"# Town {n}\n\nThe founder of a press was born in this town of {n}00 inhabitants." for n in range(6)},
}
INHABITANTS = "How many inhabitants has the town where the founder of Quay Press was born?"


@pytest.fixture(scope="module")
def site(module_site):
    return module_site(pages(**PAGES))


def test_all_hops_are_retrieved_and_none_is_the_answer(site):
    answer = site.ask(INHABITANTS, "clerk", threshold=0.01)
    assert {"docs/press.md", "docs/minutes.md", "docs/survey.md"} < set(answer.retrieved[:5])
    assert answer.outcome == "escalated"
    assert "docs/minutes.md" not in site.ask(INHABITANTS, "clerk", strategy="hybrid").retrieved[:5]

    answer = site.ask("Wer leitet das Werk, in dem Orla Vennik arbeitet?", "clerk", threshold=0.01)
    assert (answer.outcome, set(answer.retrieved[:2])) == ("escalated", {"docs/werk.md", "docs/wahl.md"})


def test_a_passage_that_holds_both_hops_answers_without_a_further_search(site):
    answer = site.ask("When did the founder of Quay Press retire?", "clerk")
    assert answer.outcome == "answered" and "1950" in answer.text
    assert all("hops" not in each.get("ranks", ()) for each in site.audit(answer)["passages"])


def test_hidden_passages_neither_join_hops_nor_make_a_name_common(site, module_site, monkeypatch):
    monkeypatch.setattr(next_hops, "_COMMON", 3)
    hidden = {f"board__{n}": f"# Note {n}\n\nIlva Brenn was born in a town on Skarholm." for n in range(3)}
    sites = (module_site(pages(**PAGES, **hidden)), site)
    one, other = (each.ask(INHABITANTS, "clerk", opens_ticket=False) for each in sites)
    assert what_the_asker_gets(one) == what_the_asker_gets(other)
    assert "docs/minutes.md" in one.retrieved[:5]
