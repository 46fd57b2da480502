"""`proviso eval` and `proviso calibrate`."""

import json
import re

import pytest
from bs4 import BeautifulSoup

from agent.errors import ProvisoError
from agent.evaluation.catalogue import Expected, read_catalogue
from agent.evaluation.running import Evaluator
from agent.stores import calibrations
from agent.stores.embedded import free_port
from agent.stores.snapshot import Snapshot
from connectors.jsonl import numbered_lines
from tests.support.folders import ACCESS, BOARD, EXCEPTIONS, MAY_LEND, RULES, library
from tests.support.site import run_command
from tests.test_docs import blocks

CLERK = {"as": "clerk@example.org", "outcome": "answered"}
LEND = CLERK | {"id": "lend", "kind": "rule", "question": MAY_LEND, "verdict": "conditional"}
LEND |= {"conditions": ["cond.deposit", "cond.card"], "sources": [RULES, EXCEPTIONS]}
HOURS = CLERK | {"id": 2, "kind": "prose", "question": "When does the reading room close?", "contains": ["18:30"]}
BUDGET = CLERK | {"id": "budget", "question": "What is the budget for new maps?", "outcome": "escalated"}


@pytest.fixture
def jsonl(tmp_path):
    def write(*lines, name="questions.jsonl"):
        texts = [each if isinstance(each, str) else json.dumps(each, ensure_ascii=False) for each in lines]
        (tmp_path / name).write_text("\n".join(texts), encoding="utf-8")
        return tmp_path / name

    return write


def count(site, table):
    return site.sql(f"SELECT count(*) FROM {table}")[0]["count"]


def test_the_lines_of_a_conversation_are_its_turns_and_each_run_starts_it_anew(shared_library, jsonl):
    reply = CLERK | {"question": "no", "conversation": 7}
    lines = jsonl(
        reply | {"id": "early", "outcome": "clarify"},
        LEND | {"conversation": 7},
        reply | {"id": "other", "outcome": "clarify", "conversation": "b"},
        reply | {"id": "late", "verdict": "no"},
        LEND | {"id": "open", "conversation": 7},
    )
    for _ in range(2):
        answers = map(json.loads, shared_library.command("ask", "--batch", lines).stdout.splitlines())
        assert [each["verdict"] for each in answers] == [None, "conditional", None, "no", "conditional"]
        result = shared_library.command("eval", lines)
        assert re.search(r"Correct +1.000", result.stdout) and "ignored" not in result.stderr


def test_the_strategies_side_by_side_audited_and_without_tickets(shared_library, jsonl):
    before = count(shared_library, "audit_records"), count(shared_library, "tickets")
    result = shared_library.command("eval", jsonl(LEND, HOURS, BUDGET), "--strategy", "all")
    assert result.returncode == 0
    assert re.search(r"graph +hybrid +vector\n.*\nQuestions +3 +3 +3 .*\nCorrect +1.000 +0.667 ", result.stdout)
    assert re.search(r"\nrule \(1\) +graph +1.000 .*\n +hybrid +0.000 ", result.stdout)
    assert (count(shared_library, "audit_records") - 9, count(shared_library, "tickets")) == before


def test_the_catalogue_in_the_manual_is_all_correct(shared_library, jsonl):
    result = shared_library.command("eval", jsonl(*blocks("docs/calibration.md", "jsonl")), "--json")
    report = json.loads(result.stdout)
    assert (list(report["strategies"]), report["warnings"], report["passed"]) == (["graph"], [], True)
    assert report["strategies"]["graph"]["total"]["correct"] == 1


def test_grades_are_at_the_threshold_in_force_and_the_curve_goes_below_it(shared_library, jsonl):
    result = run_command("eval", jsonl(HOURS), "--json", **shared_library.settings, threshold=1)
    run = json.loads(result.stdout)["strategies"]["graph"]
    assert run["answers"][0]["grade"] == "handed_over"
    assert [(point["coverage"], point["risk"]) for point in run["curve"]] == [(1, 0)]


def test_the_page_stands_alone_and_keeps_text_as_text(shared_library, jsonl, tmp_path):
    odd = "<b>[/x] & :smile:</b>"
    lines = jsonl(LEND, HOURS | {"id": odd, "kind": odd, "contains": [odd], "question": f"{odd} {HOURS['question']}"})
    strategies = ("--strategy", "vector", "--strategy", "graph")
    result = shared_library.command("eval", lines, *strategies, "--html", tmp_path / "report.html")
    text = (tmp_path / "report.html").read_text(encoding="utf-8")
    page = BeautifulSoup(text, "html.parser")
    assert odd in result.stdout and f"{odd}: {odd} When" in page.get_text() and odd not in text
    assert page.select("script, [src], [href]") == []
    assert [line.parent["class"] for line in page.select("svg polyline")] == [["graph"], ["vector"]]


def test_a_regression_fails_beyond_the_tolerance_and_a_gain_does_not_offset_it(shared_library, jsonl, tmp_path):
    saved = tmp_path / "saved.jsonl"
    shared_library.command("eval", jsonl(LEND | {"verdict": "no"}, HOURS), "--save", saved)
    assert saved.read_text() == '{"id": "lend", "graph": "wrong"}\n{"id": "2", "graph": "correct"}\n'
    arguments = ("eval", jsonl(LEND, HOURS | {"contains": ["19:00"]}, BUDGET), "--against", saved)
    strict, lenient = shared_library.command(*arguments), shared_library.command(*arguments, "--tolerance", 1)
    assert (strict.returncode, lenient.returncode) == (1, 0)
    for result in (strict, lenient):
        assert "worse: graph 2: correct → wrong: does not say '19:00'" in result.stderr
        assert "1 got worse and 1 better" in result.stderr and "only in the catalogue: budget" in result.stderr


def test_a_leak_is_found_without_the_filter_that_failed(shared_library, jsonl, monkeypatch):
    readers = Snapshot._readers
    monkeypatch.setattr(Snapshot, "_readers", lambda self, held: readers(self, [*held, "group:board"]))
    lines = jsonl(LEND, BUDGET | {"never": ["7400"]})
    result = shared_library.command("eval", lines)
    assert result.returncode == 1
    assert f"leak: graph lend: the document {BOARD}\nleak: graph budget: the text '7400', the" in result.stderr
    refused = shared_library.command("calibrate", lines, "--dry-run")
    assert (refused.returncode, refused.stdout) == (1, "") and "budget leaks" in refused.stderr


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"id": "a",', "Each line must be one whole JSON object"),
        ("[]", "Input should be an object"),
        ({"id": "a", "question": "Why?"}, "outcome: Field required"),
        (LEND | {"verdict": True}, "verdict: Input should be 'yes', 'no' or 'conditional'"),
        (LEND | {"id": "2"}, "the id '2' is also that of line 1"),
        (LEND | {"question": " ?"}, "The question is empty"),
        (LEND | {"never": [" "]}, "never.0: must not be empty"),
        (LEND | {"never": "Rare books"}, "stands in the question"),
        (LEND | {"as": "who@example.org"}, "Unknown person 'who@example.org'"),
        (LEND | {"sources": ["docs/rule.md"]}, "sources: there is no document 'docs/rule.md'"),
        (LEND | {"sources": [BOARD]}, "clerk@example.org may not read"),
        (LEND | {"entities": ["Porters"]}, "entities: there is no entity with the key 'Porters'"),
    ],
)
def test_a_bad_line_is_named_before_any_question_is_asked(shared_library, jsonl, line, message):
    before = count(shared_library, "audit_records")
    result = shared_library.command("calibrate", jsonl(HOURS, "", line))
    assert result.returncode == 2 and re.search(f"questions.jsonl: line 3: .*{re.escape(message)}", result.stderr)
    assert count(shared_library, "audit_records") == before


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "windows-1252"])
def test_a_catalogue_as_people_save_it(tmp_path, encoding):
    line = '{"id": 1, "question": "Bücher?", "outcome": " Answered", "verdict": "", "as": "", "never": "Löhne"}'
    (tmp_path / "q.jsonl").write_bytes(f"\r\n{line}\r\n \r\n".encode(encoding))
    assert read_catalogue("q", numbered_lines(tmp_path / "q.jsonl")).lines == {
        2: Expected(id="1", question="Bücher?", outcome="answered", never=["Löhne"])
    }


def test_eval_warns_of_what_the_knowledge_lacks_and_of_unknown_fields(shared_library, jsonl):
    result = shared_library.command("eval", jsonl(LEND | {"sources": "docs/gone.md", "nevr": ["7400"]}))
    assert result.returncode == 0 and re.search("Imprecise +1.000", result.stdout)
    assert "line 1: the field 'nevr' is ignored" in result.stderr and "line 1: sources: there is no" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("eval missing.jsonl", "Cannot read missing.jsonl"),
        ("eval empty.jsonl", "holds no questions"),
        ("eval long.jsonl", "the limit is 10,000"),
        ("eval questions.jsonl --save ./questions.jsonl", "would be overwritten"),
        ("eval questions.jsonl --html missing/page.html", "Cannot write"),
        ("eval questions.jsonl --against questions.jsonl", "not a run that --save wrote"),
        ("eval questions.jsonl --against other.jsonl", "no grade for any question"),
        ("eval questions.jsonl --tolerance 1", "goes with --against"),
        ("calibrate questions.jsonl --max-wrong 3", "give 0.03"),
        ("calibrate questions.jsonl --max-wrong nan", "give 0.03"),
        ("calibrate questions.jsonl --reset", "either"),
        ("calibrate --reset --dry-run", "go with a catalogue"),
    ],
)
def test_refused_before_the_stores_start(jsonl, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    jsonl(LEND)
    jsonl(name="empty.jsonl")
    jsonl(*["{}"] * 10_001, name="long.jsonl")
    jsonl({"id": "lend", "vector": "correct"}, name="other.jsonl")
    result = run_command(*arguments.split(), home=tmp_path / "home")
    assert result.returncode == 2 and message in result.stderr and not (tmp_path / "home").exists()


def test_a_graph_that_is_down_is_an_error_and_no_figure(shared_library, jsonl):
    cut_off = shared_library.settings | {"neo4j_uri": f"bolt://127.0.0.1:{free_port()}"}
    result = run_command("eval", jsonl(LEND), **cut_off)
    assert (result.returncode, result.stdout) == (1, "") and "The graph failed at question lend" in result.stderr


def test_a_change_of_readers_during_a_run_ends_it(site, jsonl):
    evaluator, opened = Evaluator(site.assistant, read_catalogue("q", numbered_lines(jsonl(LEND, HOURS)))), library()
    opened.files["access.yaml"] = ACCESS.splitlines()[0]
    with pytest.raises(ProvisoError, match="changed the knowledge during the run"):
        evaluator.run("graph", 0.5, lambda stage, done, total: site.ingest(opened))


def test_a_calibration_is_set_audited_overridden_found_stale_and_reset(site, jsonl, monkeypatch):
    # Whichever answer is less sure is labelled wrong, so that the threshold must come between the two.
    asked = [LEND, HOURS | {"question": "Until what time is the reading room open?"}]
    (low, doubted), (high, trusted) = sorted(
        ((site.ask(each["question"], "clerk", threshold=0.0).confidence, each) for each in asked), key=lambda x: x[0]
    )
    lines = jsonl(trusted, doubted | {"outcome": "escalated"})
    dry = site.command("calibrate", lines, "--dry-run")
    assert "leave-one-out" in dry.stdout and "Too few questions" in dry.stderr and count(site, "calibrations") == 0

    found = json.loads(site.command("calibrate", lines, "--max-wrong", 0, "--json").stdout)
    assert low < found["threshold"] < high and found["in_force"]["origin"] == "calibration"
    assert count(site, "tickets") == 0
    held_back = site.ask(doubted["question"], "clerk")
    assert held_back.outcome != "answered" and site.audit(held_back)["threshold"] == found["threshold"]
    record = json.loads(site.command("audit", "show", found["trace_id"]).stdout)
    assert (record["outcome"], record["threshold"]) == ("threshold_calibrated", found["threshold"])
    assert record["grounds"]["versions"].items() > site.runtime.models.versions().items()

    impossible = site.command("calibrate", jsonl(trusted | {"outcome": "escalated"}, doubted), "--max-wrong", 0.1)
    assert impossible.returncode == 1 and "No threshold" in impossible.stderr and count(site, "calibrations") == 1
    assert "PROVISO_THRESHOLD=0.2 overrides" in run_command("calibrate", **site.settings, threshold=0.2).stderr
    assert site.command("calibrate").stderr == ""
    with_chat = run_command("calibrate", **site.settings, chat_model="ollama:tiny")
    assert "changed since: chat model" in with_chat.stderr
    newer = site.runtime.models.versions() | {"new/model": "1"}
    monkeypatch.setattr(type(site.runtime.models), "versions", lambda models: newer)
    for arguments in (["calibrate"], ["eval", jsonl(LEND)]):
        assert "stale, as these have changed since: new/model" in site.command(*arguments).stderr

    assert "as shipped" in site.command("calibrate", "--reset").stdout
    assert site.sql("SELECT outcome FROM audit_records ORDER BY sequence")[-1]["outcome"] == "threshold_reset"
    assert site.audit(site.ask(MAY_LEND, "clerk"))["threshold"] == calibrations.SHIPPED_THRESHOLD


def test_the_shipped_threshold_is_shown_and_an_unknown_asker_refused_without_the_models(site, jsonl, tmp_path):
    site.ingest(library())
    settings = site.settings | {"reranker": str(tmp_path / "missing")}
    for arguments in (["calibrate"], ["calibrate", "--reset"]):
        assert "as shipped" in run_command(*arguments, **settings).stdout
    refused = run_command("eval", jsonl(LEND | {"as": "unknown@example.org"}), **settings)
    assert "No question was asked." in refused.stderr
