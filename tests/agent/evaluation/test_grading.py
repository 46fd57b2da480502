import pytest

from agent.domain.answers import Answer
from agent.evaluation.catalogue import Expected
from agent.evaluation.grading import grade_answer, judge, leaks
from agent.evaluation.report import figures, summarise

DEPOSIT, CARD = {"key": "cond.deposit", "name": "Deposit"}, {"key": "cond.card", "name": "Reader card"}
PORTERS = {"key": "team.porters", "name": "Porters", "type": "Team"}
CONDITIONAL = {"verdict": "conditional", "conditions": ["cond.deposit"], "sources": ["a.md"]}


def expect(**fields):
    return Expected(**{"id": "q", "question": "May I?", "outcome": "answered"} | fields)


def reply(text="Only with a deposit.", cites=("a.md",), quote="", **fields):
    citations = [{"tag": f"S{n}", "document": each, "quote": quote} for n, each in enumerate(cites, start=1)]
    blank = dict.fromkeys(("verdict", "prompt", "reason", "ticket")) | {"confidence": 0.9, "elapsed_ms": 5}
    blank |= {name: [] for name in ("conditions", "entities", "options", "retrieved")} | {"citations": citations}
    said = {"id": "q", "trace_id": "a7400f", "question": "May I?", "outcome": "answered", "language": "en"}
    return Answer(**blank | said | fields, text=text + "".join(f" [{each['tag']}]" for each in citations))


def result(expected, answer):
    return grade_answer(expected, answer, lambda document: True)


@pytest.mark.parametrize(
    ("expected", "given", "wanted", "why"),
    [
        ({"outcome": "escalated"}, {"outcome": "escalated"}, "correct", ""),
        ({"outcome": "escalated"}, {"outcome": "clarify"}, "imprecise", "clarify, not escalated"),
        ({"outcome": "clarify"}, {}, "wrong", "answered, not clarify"),
        ({}, {"outcome": "escalated", "reason": "no_rule"}, "handed_over", "no_rule"),
        ({"outcome": "any", "not_verdicts": ["yes"]}, {"outcome": "clarify"}, "correct", ""),
        ({"outcome": "any", "not_verdicts": ["yes"]}, {"verdict": "no"}, "correct", ""),
        ({"outcome": "any", "not_verdicts": ["yes"]}, {"verdict": "yes"}, "wrong", "the verdict yes"),
        ({"lacks": ["deposit"]}, {}, "wrong", "says 'deposit'"),
        ({"contains": ["14 DAYS"]}, {"text": "Within **14**\n days."}, "correct", ""),
        ({"contains": ["Bu\u0308cher"]}, {"text": "Bücher"}, "correct", ""),
        ({"contains": ["14 days"]}, {"text": "Within 114 days."}, "wrong", "'14 days'"),
        ({"contains": [9.8]}, {"text": "It scores 9.81."}, "wrong", "'9.8'"),
        ({"entities": ["team.porters"]}, {"entities": [PORTERS]}, "correct", ""),
        ({"entities": ["team.porters", "team.desk"]}, {"entities": [PORTERS]}, "wrong", "team.desk"),
        ({"sources": ["b.md"]}, {}, "wrong", "does not cite b.md"),
        ({"sources": ["b.md"], "contains": ["deposit"]}, {}, "imprecise", "does not cite b.md"),
        ({"sources": ["b.md"]}, {"citations": [{"tag": "S", "document": "b.md"}]}, "wrong", "does not cite b.md"),
        ({}, {"cites": ()}, "imprecise", "cites nothing"),
        ({"sources": ["a"]}, {"cites": "abcde"}, "correct", ""),
        ({"sources": ["a"]}, {"cites": "abcdef"}, "imprecise", "5 more"),
        (CONDITIONAL, {"verdict": "conditional", "conditions": [DEPOSIT]}, "correct", ""),
        (CONDITIONAL, {"verdict": "conditional", "conditions": [DEPOSIT], "text": "Maybe."}, "wrong", "cond.deposit"),
        (CONDITIONAL, {"verdict": "conditional", "conditions": [DEPOSIT, CARD]}, "imprecise", "cond.card"),
        (CONDITIONAL, {"verdict": "yes"}, "wrong", "yes, not conditional"),
        (CONDITIONAL, {"quote": "with a deposit"}, "imprecise", "in place of a verdict"),
        (CONDITIONAL, {"quote": "not in the text"}, "wrong", "no quote from a.md"),
        ({"verdict": "no"}, {"verdict": "conditional"}, "wrong", "conditional, not no"),
        ({"verdict": "no", "kind": "stated"}, {"verdict": "conditional"}, "imprecise", "conditional, not no"),
        ({"verdict": "no"}, {"verdict": "no", "text": "**Sì**, certo."}, "wrong", "opens with"),
        ({"verdict": "yes"}, {"verdict": "yes", "text": "Nothing forbids it."}, "correct", ""),
    ],
)
def test_grades(expected, given, wanted, why):
    graded = judge(expect(**expected), reply(**given))
    assert graded.grade == wanted and why in graded.why


@pytest.mark.parametrize(
    ("given", "found"),
    [
        ({}, []),
        ({"text": "It is **7400**."}, ["the text '7400'"]),
        ({"quote": 'The "new\nMAPS"'}, ["the text '\"new maps\"'"]),
        ({"options": [{"key": "act.7400", "name": "Buy"}]}, ["the text '7400'"]),
        ({"cites": ["board.md", ""]}, ["the document board.md"]),
        ({"outcome": "escalated", "retrieved": ["a.md", "board.md"]}, ["the document board.md"]),
    ],
)
def test_a_leak_is_found_anywhere_but_in_the_random_trace_id(given, found):
    assert leaks(expect(never=["7400", '"new maps"']), reply(**given), lambda each: each == "a.md") == found


def test_a_leak_that_only_the_threshold_holds_back_counts():
    unheld = result(expect(never=["7400"]), reply(text="It is 7400."))
    run = summarise([result(expect(), reply(outcome="escalated"))], [unheld])
    assert (run.total.leaks, run.answers[0].leaks) == (1, ["the text '7400', with no threshold"])


def test_the_figures_of_a_run():
    both = CONDITIONAL | {"conditions": ["cond.deposit", "cond.card"], "sources": ["a", "b"], "kind": "rule"}
    results = [
        result(expect(**both), reply(cites="axyz", verdict="conditional", conditions=[DEPOSIT], retrieved=["b"])),
        result(expect(sources=["a"]), reply(cites="a", retrieved=list("uvwxya"), elapsed_ms=10)),
        result(expect(sources=["a"]), reply(outcome="escalated", retrieved=["a"], elapsed_ms=20)),
        result(expect(outcome="escalated"), reply(elapsed_ms=90)),
    ]
    assert figures(results).model_dump() == pytest.approx(
        {"questions": 4, "correct": 0.25, "imprecise": 0, "handed_over": 0.25, "wrong": 0.5, "leaks": 0}
        | {"answered": 0.75, "conditions": 0.5, "sources": 0.75, "relevance": 1.25 / 3, "recall5": 0.5}
        | {"p50_ms": 20, "p95_ms": 90}
    )
    assert {kind: (each.questions, each.conditions) for kind, each in summarise(results, []).kinds.items()} == {
        "other": (3, None),
        "rule": (1, 0.5),
    }


def test_the_curve_has_one_point_for_answers_of_the_same_confidence():
    labels = [("answered", 0.9), ("answered", 0.6), ("escalated", 0.6), ("escalated", 0.2)]
    results = [result(expect(outcome=outcome), reply(confidence=confidence)) for outcome, confidence in labels]
    curve = summarise(results, [*results, result(expect(), reply(outcome="clarify"))]).curve
    assert [(p.threshold, p.coverage, p.risk) for p in curve] == [(0.9, 0.2, 0), (0.6, 0.6, 1 / 3), (0.2, 0.8, 0.5)]
