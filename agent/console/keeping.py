"""Makes catalogue lines of an answered question, and a catalogue of the lines that were kept."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from agent.domain.answers import Named
from agent.errors import Refusal
from agent.evaluation.catalogue import Catalogue, Expected
from agent.stores.browsing import document_titles
from agent.stores.kept_questions import Keeper, RecordedTurn, StoredLines, earlier_turns, visible_lines
from agent.stores.snapshot import Snapshot
from agent.understanding.lexicon import Lexicon
from graph_schema.validation import explain

KEPT = "the kept questions"


@dataclass(frozen=True)
class Expectation:
    """As a form holds it."""

    outcome: str
    verdict: str = ""
    value: str = ""
    conditions: Sequence[str] = ()
    entities: Sequence[str] = ()
    sources: Sequence[str] = ()
    contains: str = ""


class QuestionToKeep:
    """Good for as long as its snapshot is open."""

    def __init__(self, snapshot: Snapshot, keeper: Keeper, turn: RecordedTurn) -> None:
        self.turn, self._snapshot, self._lexicon = turn, snapshot, Lexicon(snapshot)
        self.kept = next((each for each in kept_lines(snapshot) if each.trace_id == turn.trace_id), None)
        # What the asker wrote or chose, from the question that the turn goes on from.
        self.messages = _messages(turn, earlier_turns(snapshot, keeper, turn.talk.get("earlier", ())))

    def expectation(self) -> Expectation:
        """What was kept, or else what was answered."""
        answer = self.turn.answer
        if self.kept:
            line = Expected.model_validate(self.kept.lines[-1])
            value, contains = "" if line.value is None else f"{line.value:.15g}", "\n".join(line.contains)
            return Expectation(
                line.outcome, line.verdict or "", value, line.conditions, line.entities, line.sources, contains
            )
        if not self.turn.is_shown:
            return Expectation("answered")
        cited = (each.document for each in answer.citations if each.document and answer.outcome == "answered")
        return Expectation(
            answer.outcome,
            answer.verdict or "",
            str(answer.value.amount) if answer.value else "",
            [each.key for each in answer.conditions],
            [each.key for each in answer.entities],
            list(dict.fromkeys(cited)),
        )

    def conditions(self) -> list[Named]:
        """All that bear on its action, since a wrong answer may have left one out."""
        lexicon, action = self._lexicon, self._snapshot.holdings.merged.get(self.turn.action or "", self.turn.action)
        related = [*lexicon.conditions_for(action), *sorted(lexicon.scopes_for(action))] if action else []
        return self._named([*self.expectation().conditions, *related])

    def entities(self) -> list[Named]:
        return self._named(self.expectation().entities)

    def sources(self) -> list[Named]:
        retrieved = self.turn.answer.retrieved if self.turn.is_shown else []
        titles = document_titles(self._snapshot, documents := dict.fromkeys([*self.expectation().sources, *retrieved]))
        return [Named(key=each, name=titles[each]) for each in documents if each in titles]

    def lines(self, expected: Expectation) -> list[dict[str, Any]]:
        """A follow-up comes with the turns before it, which may end in any way."""
        offered = (self.conditions(), self.entities(), self.sources())
        for chosen, own in zip((expected.conditions, expected.entities, expected.sources), offered, strict=True):
            if not set(chosen) <= {each.key for each in own}:
                raise Refusal("The knowledge has changed since you opened this page. Check the boxes again.")
        if expected.outcome in ("clarify", "escalated") and (expected.verdict or expected.value or expected.conditions):
            raise Refusal("Only an answer has a verdict, a value or conditions. Clear them, or expect an answer.")
        if expected.conditions and expected.verdict != "conditional":
            raise Refusal("Conditions go with the verdict “It depends”. Choose that, or clear them.")
        name, (*before, question) = f"kept-{self.turn.trace_id[:12]}", self.messages
        own_fields = {"as": self.turn.asker, "conversation": name if before else None}
        found: list[dict[str, Any]] = [
            {"id": f"{name}-{n}", "kind": "lead-in", "question": each, "outcome": "any"}
            for n, each in enumerate(before, 1)
        ]
        contains = [each for each in expected.contains.splitlines() if each.strip()]
        found.append({"id": name, "kind": "kept", "question": question, **vars(expected)} | {"contains": contains})
        try:
            lines = [Expected.model_validate({k: v for k, v in (each | own_fields).items() if v}) for each in found]
        except ValidationError as error:
            raise Refusal(f"{explain(error).capitalize()}.") from None
        return [each.model_dump(mode="json", by_alias=True, exclude_defaults=True) for each in lines]

    def _named(self, keys: Iterable[str]) -> list[Named]:
        now = dict.fromkeys(self._snapshot.holdings.merged.get(key, key) for key in keys)
        return [Named(key=key, name=self._lexicon.names(key)[0]) for key in now if self._lexicon.knows(key)]


def kept_lines(snapshot: Snapshot) -> list[StoredLines]:
    """They follow entities that have been merged since."""
    found = visible_lines(snapshot)
    for line in (each.lines[-1] for each in found):
        for name in line.keys() & {"conditions", "entities"}:
            line[name] = list(dict.fromkeys(snapshot.holdings.merged.get(key, key) for key in line[name]))
    return found


def as_jsonl(kept: Iterable[StoredLines]) -> str:
    return "".join(f"{json.dumps(line, ensure_ascii=False)}\n" for each in kept for line in each.lines)


def with_kept(catalogue: Catalogue | None, snapshot: Snapshot) -> Catalogue | None:
    """For review's preview, which reads each question by itself, and so leaves follow-ups out."""
    lines = dict(catalogue.lines) if catalogue else {}
    alone = (Expected.model_validate(each.lines[0]) for each in kept_lines(snapshot) if len(each.lines) == 1)
    if not (more := [each for each in alone if all(each.id != other.id for other in lines.values())]):
        return catalogue
    name = f"{catalogue.name} and {KEPT}" if catalogue else KEPT
    return Catalogue(name, lines | dict(enumerate(more, max(lines, default=0) + 1)))


def _messages(turn: RecordedTurn, earlier: dict[str, RecordedTurn]) -> list[str]:
    if _stands_alone(turn):
        return [turn.talk["said"]]
    if not (before := earlier.get((turn.talk.get("earlier") or [""])[-1])):
        raise Refusal("This answer goes on from an earlier one that is no longer kept, or not open to you.")
    if choice := turn.talk.get("choice"):
        said = next((each.name for each in before.answer.options if each.key == choice), choice)
    else:
        said = turn.talk["said"]
    return [*_messages(before, earlier), *filter(None, [said])]


def _stands_alone(turn: RecordedTurn) -> bool:
    """Whether it took nothing from the turns before it."""
    talk, carried = turn.talk, turn.talk.get("carried") or {}
    if not talk.get("earlier"):
        return bool(talk.get("said"))
    is_own = not carried["intent"].get("restated") if "intent" in carried else "roles" not in carried
    return bool(is_own and carried.get("text") == talk.get("said"))
