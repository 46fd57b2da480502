"""A weak chat model must do no harm: two careless ones on the clinic's rule questions, and a real one in the exam.

The real one needs llama.cpp's `llama-server` on the PATH. Give `careless` or `real` to run only that part.
"""

import random
import shutil
import sys
import time
from collections import Counter
from contextlib import closing
from dataclasses import replace

from agent.evaluation.running import Evaluator
from agent.models.chat.client import ChatModel
from agent.models.chat.settings import ChatSettings
from agent.service.assistant import Assistant
from agent.service.exam.items import load_exam
from agent.service.exam.sitting import sit
from tests.benchmarks.sites import catalogue_of, ingest_and_extract, quietly, scratch_site
from tests.benchmarks.small_llama import MODEL, llama_server
from tests.benchmarks.targets import Targets
from tests.support.careless_models import Agreeing, AtRandom
from tests.support.exams import count_as_examined
from tests.support.folders import CLINIC

QUESTIONS, SEEDS = 60, 200


def rule_questions():
    catalogue = catalogue_of(CLINIC)
    numbers = [number for number, each in catalogue.lines.items() if each.verdict or each.kind == "unanswerable"]
    drawn = sorted(random.Random(0).sample(numbers, QUESTIONS))
    return replace(catalogue, lines={number: catalogue.lines[number] for number in drawn})


def wrong_answers(name, assistant):
    answers = Evaluator(assistant, rule_questions()).run("graph", None, quietly)
    if failed := [each.why for each in answers if each.has_failed]:
        raise SystemExit(f"{name}: {len(failed)} questions failed, the first with {failed[0]}")
    grades = Counter(each.grade for each in answers)
    calls = [each.chat_model for each in answers if each.chat_model]
    made = f"{sum(each.calls for each in calls)} calls, {sum(len(each.failures) for each in calls)} failed"
    print(f"{name}: {dict(sorted(grades.items()))}; {made}", flush=True)
    return grades["wrong"]


def careless(targets):
    with scratch_site() as site:
        ingest_and_extract(site, CLINIC)
        without = wrong_answers("no model", site.assistant)
        for name, model in (("always agrees", Agreeing), ("at random", AtRandom)):
            with model() as server, closing(Assistant(site.runtime, chat=server.settings())) as assistant:
                print(assistant.examiner.take().summary)
                targets.check(f"wrong answers, {name}", wrong_answers(name, assistant), "at most", without)
                # What the exam prevents.
                count_as_examined(site, server.settings())
                wrong_answers(f"{name}, as if it had passed", assistant)
    with AtRandom() as server, closing(ChatModel(server.settings())) as model:
        passed = 0
        for server.seed in range(SEEDS):
            passed += sit(model, load_exam()).has_passed
    targets.check(f"of {SEEDS} random models, those that pass", passed, "at most", 0)


def real(targets):
    if not shutil.which("llama-server"):
        raise SystemExit("This needs llama.cpp's llama-server on the PATH.")
    with llama_server() as url:
        # On one thread, a loop would not reach the default limit of a reply in time.
        limits = {"chat_timeout_seconds": 600, "chat_output_tokens": 1000}
        with closing(ChatModel(ChatSettings(chat_model=f"openai:{MODEL}", chat_url=url, **limits))) as model:
            started = time.monotonic()
            result = sit(model, load_exam())
    print(f"After {time.monotonic() - started:.0f} s: {result.summary}")
    targets.require(f"{MODEL} fails the exam", not result.has_passed)


if __name__ == "__main__":
    with Targets() as stated:
        for part in (careless, real):
            if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
                part(stated)
