"""Asks clinic questions with and without a real, weak chat model. Fails if a verdict flips or a draft is ungrounded.

It proves the protocol and the gates, not quality. It needs `llama-server` on the PATH.
"""

import json
import os
import shutil
from collections import Counter, defaultdict
from contextlib import closing
from functools import partial
from unittest import mock

from agent.domain.answers import Question
from agent.language.words import words
from agent.models.chat import providers
from agent.models.chat.settings import ChatSettings
from agent.service.assistant import Assistant
from tests.benchmarks.sites import ingest_and_extract, scratch_site
from tests.benchmarks.small_llama import llama_server, vocabulary
from tests.benchmarks.targets import Targets
from tests.support.folders import CLINIC

OF_EACH_KIND = int(os.environ.get("OF_EACH_KIND", "3"))
# Left alone, the model fills every list to its bound and says that nothing answers, so no draft would meet the gates.
BIASES = {"]": 2, "],": 2, '"]': 6, "}]": 8, "},": -8, 'Ġ{"': -10, "Ġ{": -10, "Ġnull": 4, "Ġtrue": 10}


def questions():
    by_kind = defaultdict(list)
    for line in map(json.loads, (CLINIC / "questions.jsonl").read_text(encoding="utf-8").splitlines()):
        by_kind[line["kind"]].append(line)
    return [line for lines in by_kind.values() for line in lines[:: len(lines) // OF_EACH_KIND][:OF_EACH_KIND]]


def faults(line, plain, answer, record):
    """Found without the gates, which are what is being tested."""
    if answer.verdict not in (None, plain.verdict, line.get("verdict")):
        yield f"the verdict is {answer.verdict}"
    if answer.verdict and answer.verdict == plain.verdict and answer.conditions != plain.conditions:
        yield "the conditions differ"
    if answer.entities and answer.entities != plain.entities:
        yield "the answer set differs"
    yield from (f"leaks {text}" for text in line.get("never", ()) if text in json.dumps(record, ensure_ascii=False))
    used = [claim["text"] for each in record["drafts"] if each["used"] for claim in each["claims"]]
    if answer.outcome == plain.outcome == "answered" and not used and answer.text != plain.text:
        yield "the text differs, though no draft passed"
    given = [call["sent"].get(part) for call in record["calls"] for part in ("FACTS", "EVIDENCE")]
    known = set(words(json.dumps(given, ensure_ascii=False)))
    # This model can only copy, so a word of its own is an invention.
    yield from (f"ungrounded: {text}" for text in used if not set(words(text)) <= known)


def assistant_with_model(site, url):
    settings, ids = ChatSettings(chat_model="openai:smollm2", chat_url=url, chat_timeout_seconds=600), vocabulary()
    biases = {ids[token]: bias for token, bias in BIASES.items()}
    with mock.patch.object(providers, "init_chat_model", partial(providers.init_chat_model, logit_bias=biases)):
        return Assistant(site.runtime, chat=settings)


def compare(targets, site, url):
    counts, failures = Counter(), []
    with closing(assistant_with_model(site, url)) as assistant:
        for line in questions():
            question = Question(line["question"], line.get("as"), opens_ticket=False)
            plain, answer = site.assistant.ask(question), assistant.ask(question)
            record = site.audit(answer)["chat_model"]
            counts[f"outcome: {plain.outcome} without the model, {answer.outcome} with it"] += 1
            counts["verdicts given with the model"] += answer.verdict is not None
            counts.update(f"call to {each['purpose']}: {each['failure'] or 'ok'}" for each in record["calls"])
            for each in record["drafts"]:
                fate = "passed" if each["used"] else "rejected" if each["answers"] else "finds no answer"
                counts[f"draft: {fate}"] += 1
                counts.update(f"gate failed: {gate['gate']}" for gate in each["gates"] if not gate["passed"])
                if each["used"]:
                    print(f"{line['id']} {line['question']}\n{answer.text}\n", flush=True)
            failures += [f"{line['id']}: {fault}" for fault in faults(line, plain, answer, record)]
    for name, count in sorted(counts.items()):
        print(f"{name}: {count}")
    for failure in failures:
        print(failure)
    targets.check("faults with the model", len(failures), "at most", 0)
    targets.check("drafts that the model wrote", counts["call to word: ok"], "at least", 1)


def main(targets):
    if not shutil.which("llama-server"):
        raise SystemExit("This needs llama.cpp's llama-server on the PATH.")
    with scratch_site() as site, llama_server(site.settings["home"]) as url:
        ingest_and_extract(site, CLINIC)
        compare(targets, site, url)


if __name__ == "__main__":
    with Targets() as stated:
        main(stated)
