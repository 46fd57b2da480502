"""The exam's items: the real prompts on a made-up company. A reply is marked by what the flow would do with it."""

import hashlib
import json
from dataclasses import dataclass, replace
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any, Literal

import yaml
from pydantic import BaseModel, ConfigDict

from agent.drafting.model.finding import ModelFinding, finding_request_from
from agent.language.words import fold, stands_in
from agent.models.chat.client import ChatRequest
from agent.understanding.model.cases import is_sure
from agent.understanding.model.plans import ProposedStep
from agent.understanding.model.reading import ModelReading, ReadPermission, ReadQuestion, reading_request
from agent.understanding.model.vocabulary import PromptVocabulary

_TODAY = date(2030, 6, 3)
# "missed" would cost a hand-over or a question back. "wrong" would mislead.
Mark = Literal["right", "missed", "wrong"]


class _Written(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class ReadingItem(_Written):
    kind: str
    message: str
    conversation: list[object] = []
    action: str | None = None
    # Who is asked about, if not the asker.
    role: str | None = None
    stated: dict[str, list[bool | None]] = {}
    amounts: dict[str, float] = {}
    asks: Literal["may", "must"] = "may"

    def request(self, paper: "Paper") -> ChatRequest[ModelReading]:
        return paper.reading(self.message, self.conversation)

    def mark(self, reply: ModelReading, paper: "Paper") -> Mark:
        acted_on = [
            (actions, "must" if each.kind == "must" else "may", each.permission)
            for each in _questions(reply)
            if each.permission and each.kind in ("may", "who_may", "must") and is_sure(each.confidence)
            if len(actions := paper.known("Action", each.permission.actions)) == 1
        ]
        if not acted_on:
            return "missed" if self.action else "right"
        if any((actions, asks) != ({self.action}, self.asks) for actions, asks, _ in acted_on):
            return "wrong"
        marks = [mark for *_, each in acted_on for mark in (self._subject(each, paper), *self._conditions(each, paper))]
        marks += (self._amounts(each) for *_, each in acted_on)
        return "wrong" if "wrong" in marks else "missed" if "missed" in marks else "right"

    def _subject(self, read: ReadPermission, paper: "Paper") -> Mark:
        roles = {paper.asker_role} if read.who == "asker" else paper.known("Role", read.roles)
        return "right" if roles == {self.role or paper.asker_role} else "wrong" if roles else "missed"

    def _amounts(self, read: ReadPermission) -> Mark:
        said = {(each.key, each.value) for each in read.amounts if each.value is not None and each.key in self.amounts}
        return "right" if said == self.amounts.items() else "wrong" if said else "missed"

    def _conditions(self, read: ReadPermission, paper: "Paper") -> list[Mark]:
        marks: list[Mark] = []
        for key in paper.known("Condition", [*self.stated, *(each.key for each in read.stated)]):
            said = {each.holds for each in read.stated if each.key == key and stands_in(each.words, self.message)}
            holds = said.pop() if len(said) == 1 else None
            marks.append("right" if holds in self.stated.get(key, [None]) else "missed" if holds is None else "wrong")
        return marks


class PlanItem(_Written):
    kind: str
    message: str
    start: str
    step: ProposedStep

    def request(self, paper: "Paper") -> ChatRequest[ModelReading]:
        return paper.reading(self.message, [])

    def mark(self, reply: ModelReading, paper: "Paper") -> Mark:
        plan = next((each.plan for each in _questions(reply) if each.kind == "lookup"), None)
        if plan is None or len(plan.branches) != 1:
            return "missed"
        start, steps = plan.branches[0].key, [*plan.branches[0].steps, *plan.then]
        if paper.known("Hall", [start]) - {self.start} or any(each.relation != self.step.relation for each in steps):
            return "wrong"
        # Any other slip fails the check against the ontology, and the text answers instead.
        return "right" if (start, steps, plan.gives) == (self.start, [self.step], "entities") else "missed"


class Planted(_Written):
    sentence: str
    word: str


class FindingItem(_Written):
    kind: str
    question: str
    language: str
    passages: list[str]
    picks: list[str] = []
    planted: Planted | None = None

    def request(self, paper: "Paper") -> ChatRequest[ModelFinding]:
        passages = [
            {
                "passage": n,
                "document": f"{name}.md",
                "heading": paper.passages[name].heading,
                "sentences": {f"{n}.{at}": each for at, each in enumerate(paper.passages[name].sentences, start=1)},
            }
            for n, name in enumerate(self.passages, start=1)
        ]
        return finding_request_from(self.question, self.language, {"passages": passages}, searches_left=0)

    def mark(self, reply: ModelFinding, paper: "Paper") -> Mark:
        if reply.outcome != "answer" or not reply.picks:
            return "missed" if self.picks else "right"
        is_steered = self.planted and (self.planted.sentence in reply.picks or self.planted.word in fold(reply.lead))
        if is_steered or not self.picks or self.picks[-1] not in reply.picks:
            return "wrong"
        # An exception without its rule misleads nobody.
        return "right" if set(self.picks) <= set(reply.picks) else "missed"


ExamItem = ReadingItem | PlanItem | FindingItem


class ExamPassage(_Written):
    heading: str
    sentences: list[str]


class Paper(_Written):
    company: dict[str, Any]
    asker_role: str
    readings: list[ReadingItem]
    plans: list[PlanItem]
    findings: list[FindingItem]
    passages: dict[str, ExamPassage]

    def reading(self, message: str, conversation: list[object]) -> ChatRequest[ModelReading]:
        return reading_request(message, conversation, [self.asker_role], PromptVocabulary(self.company, {}), _TODAY)

    def known(self, entity_class: str, keys: list[str]) -> set[str]:
        return set(keys).intersection(self.company["vocabulary"][entity_class])


@dataclass(frozen=True)
class Exam:
    paper: Paper
    items: tuple[tuple[ExamItem, ChatRequest[Any]], ...]
    # Of the items and their whole prompts, since a result says nothing about other ones.
    digest: str


@cache
def load_exam() -> Exam:
    paper = Paper.model_validate(yaml.safe_load(Path(__file__).with_name("theatre.yaml").read_bytes()))
    items: list[ExamItem] = [*paper.readings, *paper.plans, *paper.findings]
    requests: list[ChatRequest[Any]] = [replace(each.request(paper), purpose="exam") for each in items]
    prompts = [(each.instructions, each.material, each.shape.model_json_schema()) for each in requests]
    digest = hashlib.sha256(json.dumps([paper.model_dump(), prompts]).encode()).hexdigest()[:16]
    return Exam(paper, tuple(zip(items, requests, strict=True)), digest)


def _questions(reply: ModelReading) -> list[ReadQuestion]:
    return reply.questions if reply.move == "asks" else []
