"""A chat model that knows the exam's answers, and a way round the exam for tests of other things."""

import json
from dataclasses import astuple

from psycopg.types.json import Jsonb

from agent.service.exam.examiner import examinee_of
from agent.service.exam.items import FindingItem, PlanItem, load_exam
from agent.stores.exams import ExamResult
from tests.support.chat_providers import ProviderServer


def count_as_examined(site, settings, has_passed=True):
    """The model of these `ChatSettings` then gets no exam. It holds from the next question on, and leaves no record."""
    result = ExamResult(model=settings.chat_model, has_passed=has_passed, items=0, right=0)
    site.sql(
        """INSERT INTO exam_results VALUES (%s, %s, %s, %s, %s)
           ON CONFLICT (model, url, reasoning_effort, exam_digest) DO UPDATE SET result = excluded.result""",
        *astuple(examinee_of(settings)),
        Jsonb(result.model_dump()),
    )


def item_of(sent):
    """None if what was sent is no item of the exam."""
    return next((item for item, request in load_exam().items if json.loads(request.material) == sent), None)


def found(picks=(), lead="", confidence=0.95):
    rest = {"also": [], "entities": [], "unanswered": None, "searches": [], "traversals": [], "around": []}
    return {
        "outcome": "answer" if picks else "nothing",
        "picks": [*picks],
        "lead": lead,
        "confidence": confidence,
    } | rest


def read(actions=(), stated=(), role=None, amounts=(), **more):
    """`stated` are (key, words, holds)."""
    permission = {
        "actions": [*actions],
        "who": "role" if role else "asker",
        "roles": [role] if role else [],
        "name": None,
        "stated": [dict(zip(("key", "words", "holds"), each, strict=True)) for each in stated],
        "additions": [],
        "amounts": [*amounts],
        "yes_means_allowed": True,
    }
    question = {"continues": False, "restated": None, "kind": "may", "entities": [], "permission": permission}
    question |= {"day": None, "plan": None, "queries": [], "confidence": 0.95}
    return {"language": "en", "move": "asks", "questions": [question | more]}


def right_reply(item):
    if isinstance(item, FindingItem):
        return found(item.picks)
    if isinstance(item, PlanItem):
        plan = {"branches": [{"key": item.start, "steps": [item.step.model_dump()]}], "start_class": None, "then": []}
        return read(kind="lookup", permission=None, plan=plan | {"filters": [], "gives": "entities", "property": None})
    stated = [(key, item.message, values[0]) for key, values in item.stated.items()]
    exact = {"words": item.message, "relation": "exactly", "currency": None}
    amounts = [exact | {"key": key, "value": value} for key, value in item.amounts.items()]
    return read(filter(None, [item.action]), stated, item.role, amounts, kind=item.asks)


class ExaminedModel(ProviderServer):
    """`in_exam` gives its reply to an item, and `otherwise` that to anything else that is sent."""

    def __init__(
        self,
        in_exam=right_reply,
        otherwise=lambda sent: found() if "passages" in sent else read(kind="text", permission=None),
    ):
        super().__init__()
        self.in_exam, self.otherwise = in_exam, otherwise

    @property
    def exam_requests(self):
        return [each for each in self.requests if item_of(each.sent)]

    def reply_to(self, sent):
        return self.in_exam(item) if (item := item_of(sent)) else self.otherwise(sent)
