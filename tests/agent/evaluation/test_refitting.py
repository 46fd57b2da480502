"""From labels and ratings to weights."""

import json

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from agent.documents.passages import Passage, Piece, Window
from agent.evaluation import refitting
from agent.evaluation.catalogue import Expected, read_catalogue
from agent.evaluation.examples import Example, comparisons, examples_from
from agent.evaluation.grading import GradedAnswer
from agent.evaluation.refitting import examples_of_ratings, pulled_towards, refitted
from agent.evaluation.running import Evaluator
from agent.models.weights import BIAS, ScoredOptions, Scorer, shipped_weights, weights_digest
from agent.stores.calibrations import SHIPPED_THRESHOLD, scoring_versions, store_calibration
from agent.stores.reports import rated_answers, record_feedback
from connectors.jsonl import numbered_lines
from tests.benchmarks.sites import catalogue_of, quietly
from tests.fitting.fit import DOMAINS, fit_scorer
from tests.support.folders import MAY_LEND
from tests.support.site import run_command

PASSAGE = shipped_weights()["passage"]
SIGNALS = sorted(PASSAGE.keys() - {BIAS})


def drawn(weights, count, options=1):
    """Examples whose labels follow these weights."""
    random, names = np.random.default_rng(0), sorted(weights.keys() - {BIAS})
    for number in range(count):
        signals = [dict(zip(names, random.normal(size=len(names)), strict=True)) for _ in range(options)]
        odds = np.exp([*(Scorer({"action_quick": weights}).score("action_quick", each) for each in signals), 0])
        taken = random.choice(options + 1, p=odds / odds.sum())
        yield str(number), tuple(signals[taken : taken + 1]), tuple(signals[:taken] + signals[taken + 1 :])


def test_the_fit_finds_the_weights_by_which_one_of_several_or_none_was_taken():
    true = {BIAS: -1.5, "one": 2.0, "other": -0.5}
    examples = [Example("action_quick", *each) for each in drawn(true, 3000, options=4)]
    assert fit_scorer(examples, list(true)) == pytest.approx(true, abs=0.15)


def test_with_no_pull_a_refit_is_a_logistic_regression_even_from_far_off():
    true = {BIAS: 0.5, "one": 1.0}
    rows, counts = comparisons([Example("action_quick", *each) for each in drawn(true, 300)], list(true))
    model = LogisticRegression(C=1e9, fit_intercept=False, tol=1e-9)
    model.fit(np.vstack([rows, -rows]), np.repeat([1, 0], len(rows)))
    assert pulled_towards(np.array([30.0, -40.0]), rows, counts, 1e-6) == pytest.approx(model.coef_[0], abs=1e-3)


def test_weights_follow_a_model_that_scores_otherwise_and_other_scorers_stay():
    turned = {**PASSAGE, SIGNALS[0]: PASSAGE[SIGNALS[0]] + 4}
    found = refitted([Example("passage", *each) for each in drawn(turned, 400)])
    assert found["passage"][SIGNALS[0]] > PASSAGE[SIGNALS[0]] + 2
    assert {**found, "passage": PASSAGE} == shipped_weights()


def test_few_examples_or_right_answers_alone_change_nothing():
    examples = [Example("passage", *each) for each in drawn({**PASSAGE, BIAS: PASSAGE[BIAS] + 6}, 200)]
    assert refitted(examples) != shipped_weights()
    assert refitted(examples[:19]) == refitted([each for each in examples if each.right]) == shipped_weights()


def window(document, text):
    return Window(Passage(document, 0, "", "", (Piece("text", text, text, False),)), 0, 0)


def labelled(scorer, keys, grade="handed_over", **line):
    """The keys that count as right, or None if there is no example."""
    outcome = "escalated" if grade == "handed_over" else "answered"
    answer = GradedAnswer(id="q", kind="", question="", why="", shares={}, grade=grade, outcome=outcome)
    scored = [ScoredOptions(scorer, {key: {"place": n} for n, key in enumerate(keys)})] * 2
    stated_in = {("lend", "docs/a.md"), ("sell", "docs/a.md"), ("copy", "docs/b.md")}
    line = Expected(**{"id": "q", "question": "?", "outcome": "answered"} | line)
    found = [[keys[each["place"]] for each in e.right] for e in examples_from(scored, line, answer, stated_in)]
    assert len(found) <= 1
    return found[0] if found else None


@pytest.mark.parametrize(
    ("line", "right"),
    [
        ({"action": "sell"}, ["sell"]),
        ({"action": "none"}, []),
        ({"action": "burn"}, []),
        ({"outcome": "escalated"}, []),
        ({"verdict": "yes", "sources": ["docs/b.md"]}, ["copy"]),
        ({"verdict": "yes", "sources": ["docs/a.md"]}, None),
        ({"outcome": "any"}, None),
    ],
)
def test_the_action_that_a_line_means(line, right):
    assert labelled("action_quick", ["lend", "sell", "copy"], **line) == right


def test_the_window_that_a_line_means():
    own, copy, other = (
        window("docs/a.md", "Closes at 6."),
        window("docs/b.md", "Closes at 6."),
        window("docs/a.md", "No."),
    )
    assert labelled("ranking", [other, own, copy], contains=["at 6"], sources=["docs/a.md"]) == [own]
    assert labelled("ranking", [other, own, copy], evidence=["Closes at 6."]) == [own, copy]
    assert labelled("ranking", [other], contains=["at 6"]) is None
    assert [labelled("passage", [own], grade) for grade in ("correct", "wrong", "handed_over")] == [[own], [], None]


def test_the_labelled_domains_are_catalogues():
    catalogues = [catalogue_of(each) for each in DOMAINS.iterdir()]
    assert catalogues and not any(each.unknown_fields() for each in catalogues)


def test_refitted_weights_are_used_kept_set_aside_for_other_models_and_reset(site, tmp_path, monkeypatch):
    monkeypatch.setattr(refitting, "_FEWEST_EXAMPLES", 4)
    hours = "When does the reading room close?"
    answers = [site.ask(question, "clerk") for question in (*[hours] * 6, MAY_LEND)]
    for answer, rating in zip(answers, ("helpful", *["wrong"] * 6), strict=True):
        record_feedback(site.runtime.database, answer.trace_id, "clerk@example.org", rating)
    assert not list(examples_of_ratings(rated_answers(site.runtime.database), {"another/model": "1"}))
    line = {"id": "lend", "question": MAY_LEND, "as": "clerk@example.org", "outcome": "answered"}
    (catalogue := tmp_path / "questions.jsonl").write_text(json.dumps(line))

    assert "without PROVISO_CHAT_MODEL" in run_command("calibrate", catalogue, "--refit", chat_model="ollama:x").stderr
    assert "refitted" in site.command("calibrate", catalogue, "--refit", "--dry-run").stdout
    assert site.ask(hours, "clerk").confidence == answers[0].confidence

    (repeating := tmp_path / "rated.jsonl").write_text(json.dumps(line | {"question": hours}))
    evaluator = Evaluator(site.assistant, read_catalogue("rated", numbered_lines(repeating)))
    fitted = refitting.refit(evaluator, site.runtime, quietly)
    assert fitted.weights != shipped_weights()
    assert fitted.held_out_answers[0].confidence == fitted.shipped_answers[0].confidence

    found = json.loads(site.command("calibrate", catalogue, "--refit", "--json").stdout)
    assert (found["ratings"], found["in_force"]["weights"]) == (6, "refitted")
    assert [each["scorer"] for each in found["refit"] if each["is_changed"]] == ["passage"]
    doubted = site.ask(hours, "clerk")
    assert doubted.outcome == "escalated"
    assert site.audit(doubted)["versions"]["weights"] == weights_digest(found["weights"])
    kept = site.command("calibrate", catalogue, "--json")
    assert json.loads(kept.stdout)["weights"] == found["weights"] and "not out of sample" in kept.stderr

    with monkeypatch.context() as changed:
        changed.setattr(type(site.runtime.models), "versions", lambda models: {"new/model": "1"})
        assert site.ask(hours, "clerk").confidence == answers[0].confidence
        assert "refitted weights are not used" in site.command("calibrate").stderr
    site.command("calibrate", "--reset")
    assert site.ask(hours, "clerk").confidence == answers[0].confidence


def test_a_low_threshold_holds_only_under_the_weights_that_it_was_chosen_for(site):
    versions = scoring_versions(site.runtime.models)
    for then, threshold in ((versions, 0.3), (site.runtime.models.versions(), SHIPPED_THRESHOLD)):
        store_calibration(site.runtime.database, 0.3, {"versions": then})
        assert site.audit(site.ask(MAY_LEND, "clerk"))["threshold"] == threshold
