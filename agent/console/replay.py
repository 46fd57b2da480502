"""Asks a recorded question again as its asker, and says what differs today."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from agent.audit.records import AuditRecord
from agent.audit.trail import Trail
from agent.domain.answers import Question
from agent.domain.memory import Inquiry
from agent.domain.people import Person
from agent.errors import Refusal, UnknownPerson
from agent.grouping import grouped
from agent.service.assistant import Assistant
from agent.service.turns import Replayed
from agent.stores.audit.index import QUESTIONS
from agent.stores.audit.search import Auditor

_Content = Mapping[str, Any]


@dataclass(frozen=True)
class ReplayDifference:
    what: str
    then: object
    now: object


@dataclass(frozen=True)
class Replay:
    then: AuditRecord
    now: AuditRecord
    # In what the asker is told, and in what that rests on.
    answer: list[ReplayDifference]
    grounds: list[ReplayDifference]

    @property
    def is_withheld(self) -> bool:
        """Today's answer rests on something that the auditor may not read, so only outcome and documents compare."""
        return "answer" not in self.now.content


def replay(assistant: Assistant, auditor: Auditor, trace_id: str, with_roles_of_then: bool = False) -> Replay:
    """It opens no ticket and tells the asker nothing. Its own record names the auditor."""
    trail = Trail(assistant.runtime.database, auditor)
    then = trail.open(trace_id)
    (inquiry, *further), content = _inquiries(then), then.content
    asker = Person(**content["asker"]) if with_roles_of_then else content["asker"]["email"]
    question = Question(
        inquiry.text,
        asker,
        strategy=content["strategy"],
        opens_ticket=False,
        for_everyone=content["conversation"]["for_everyone"],
        via=f"replay of {then.entry.trace_id}",
    )
    try:
        answer = assistant.ask(question, Replayed(inquiry, auditor.name, tuple(further)))
    except UnknownPerson:
        raise Refusal(f"{asker} is no longer known. --as-then asks with the roles and groups in the record.") from None
    now = trail.open(answer.trace_id)
    told = _differences({"outcome": then.entry.outcome}, {"outcome": now.entry.outcome})
    grounds = _differences({"documents": list(then.entry.documents)}, {"documents": list(now.entry.documents)})
    if "answer" in now.content:
        told += _differences(_told(content), _told(now.content))
        grounds += _differences(dict(_grounds(content)), dict(_grounds(now.content)))
    return Replay(then, now, told, grounds)


def _inquiries(record: AuditRecord) -> list[Inquiry]:
    if not record.is_intact:
        raise Refusal("This record was changed after it was written. Run `proviso audit verify`.")
    if record.entry.is_erased:
        raise Refusal("This record's content is erased, so it cannot be asked again.")
    if record.entry.outcome in QUESTIONS and not {"conversation", "other_questions"}.isdisjoint(record.withheld):
        raise Refusal("This record's content is restricted, and only someone who may read it can ask it again.")
    if record.entry.outcome not in QUESTIONS or not record.content["conversation"]["carried"]:
        raise Refusal("This record is not of a question, but of an event or a remark.")
    parts = [each["conversation"] for each in (record.content, *record.content.get("other_questions", ()))]
    return [Inquiry.model_validate(each["carried"]) for each in sorted(parts, key=lambda each: each.get("part", 1))]


def _told(content: _Content) -> dict[str, object]:
    answer = content["answer"]
    told = {part: answer[part] for part in ("verdict", "reason")}
    told |= {part: sorted(each["key"] for each in answer[part]) for part in ("conditions", "entities")}
    # A hand-over ends with a paragraph on its ticket, and a replay has none.
    return told | {"text": answer["text"].rpartition("\n\n")[0] if answer["outcome"] == "escalated" else answer["text"]}


def _grounds(content: _Content) -> Iterator[tuple[str, object]]:
    yield from ((f"asker's {part}", content["asker"][part]) for part in ("roles", "groups"))
    yield "threshold", content["threshold"]
    yield "stale facts", sorted(content["stale_facts"])
    yield from ((f"version of {name}", version) for name, version in content["versions"].items())
    for fact in content["facts"]:
        title = fact.get("key") or f"{fact['from']} {fact['type']} {fact['to']}"
        stated = {key: value for key, value in fact.items() if key in ("name", "quote", "properties")}
        yield f"fact {title} in {fact.get('source', 'the vocabulary')}", stated or "stated"
    cited = [each for each in content["answer"]["citations"] if not each["fact"]]
    quotes = grouped((f"passage {each['document']}, {each['section']}", each["quote"]) for each in cited)
    yield from ((place, " … ".join(own)) for place, own in quotes.items())


def _differences(then: Mapping[str, object], now: Mapping[str, object]) -> list[ReplayDifference]:
    changed = (what for what in {**then, **now} if then.get(what) != now.get(what))
    return [ReplayDifference(what, then.get(what), now.get(what)) for what in changed]
