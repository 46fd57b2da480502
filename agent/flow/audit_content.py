"""What an audit record says about a turn: copies, not references, since documents and facts change."""

import json
from dataclasses import asdict
from importlib import metadata
from typing import Any

from agent.conversation.moves import Ask
from agent.flow.consultation import Consultation
from agent.flow.grounds import audiences_of, file_turn
from agent.flow.state import Tools, Turn
from agent.planning.planner import PlanCandidate
from agent.stores.snapshot import Snapshot
from graph_schema.facts import Relation
from graph_schema.outlines import outline

_HITS_KEPT = 10


def describe_turn(turn: Turn, tools: Tools, actor: str | None = None) -> dict[str, object]:
    """Call while the snapshot is open."""
    content = _described(turn, tools)
    return content | {"filing": file_turn(turn, content, tools.snapshot, actor).model_dump(exclude_defaults=True)}


def _described(turn: Turn, tools: Tools) -> dict[str, Any]:
    snapshot, reading = tools.snapshot, turn.reading
    return {
        "asker": snapshot.person.model_dump(include={"email", "name", "roles", "groups"}),
        "audiences": [{"id": key, "readers": readers} for key, readers in snapshot.readers.items()],
        "question": reading.question.text,
        "conversation": _conversation(turn),
        "strategy": turn.question.strategy,
        "anchors": [
            {"key": a.key, "type": a.type, "method": a.method, "confidence": round(a.confidence, 3)}
            for a in reading.anchors
        ],
        "unknown_identifiers": list(reading.unknown_codes),
        "action_matches": [asdict(match) for match in reading.actions],
        "case": _case(turn),
        "candidates": [_candidate(each, turn) for each in turn.candidates],
        "plan": [asdict(candidate.plan) | {"purpose": candidate.purpose} for candidate in turn.tried],
        "cypher": [{"text": query.text, "parameters": query.parameters} for query in tools.traversal.queries],
        "facts": _facts(turn),
        "subgraph": _subgraph(turn, tools),
        "stale_facts": _stale(turn),
        "passages": _passages(turn, snapshot),
        "gates": [asdict(result) | {"draft": n} for n, results in enumerate(turn.gates, start=1) for result in results],
        "chat_model": _chat_model(turn, tools.reader) if tools.reader else None,
        "confidence": turn.confidence,
        "confidence_features": turn.features,
        "threshold": tools.threshold,
        "failure": turn.failure,
        "versions": {
            "proviso": metadata.version("proviso"),
            "knowledge": snapshot.published.generation,
            "ontology": snapshot.ontology.fingerprint,
            "models": tools.models.versions(),
        },
    }


def _conversation(turn: Turn) -> dict[str, object]:
    question = turn.question
    return {
        "thread": turn.thread,
        "earlier": [each.trace_id for each in turn.memory.exchanges if each.trace_id != turn.trace_id],
        "follows": question.follows,
        "event_id": question.event_id,
        "via": question.via,
        "said": question.text,
        "choice": question.choice,
        "for_everyone": question.for_everyone,
        "carried": turn.case.model_dump(exclude_defaults=True) if isinstance(turn.move, Ask) else None,
    }


def _chat_model(turn: Turn, chat: Consultation) -> dict[str, object]:
    calls = [
        {"purpose": purpose, "sent": json.loads(each.request.material), "received": each.text}
        | {"failure": each.failure, "elapsed_ms": each.elapsed_ms}
        for purpose, each in chat.calls.items()
    ]
    heard = turn.heard and asdict(turn.heard) | {"plan": turn.heard.plan and turn.heard.plan.model_dump()}
    drafts = [
        each.draft.model_dump() | {"gates": list(map(asdict, each.gates)), "used": each.is_used}
        for each in turn.attempts
    ]
    return {"name": chat.name, "calls": calls, "reading": heard, "drafts": drafts, "computed": turn.draft.computed}


def _candidate(candidate: PlanCandidate, turn: Turn) -> dict[str, object]:
    fate = "run" if candidate in turn.tried else "not run"
    if candidate in turn.matched:
        fate = f"found {len(turn.matched[candidate].paths)}"
    return {
        "reading": outline(candidate.plan),
        "score": candidate.score,
        "confidence": round(candidate.confidence, 3),
        "unexplained": list(candidate.unexplained),
        "fate": f"{fate}, used" if candidate == turn.adopted else fate,
    }


def _case(turn: Turn) -> dict[str, object] | None:
    if not (permission := turn.reading.permission):
        return None
    return {
        "action": permission.action.key,
        "subject": asdict(permission.subject),
        "conditions": dict(permission.stated.conditions),
        "insurance": permission.stated.insurance,
        "not_insurance": sorted(permission.stated.not_insurance),
        "faults": sorted(permission.faults),
        "additions": [{"kind": each.kind, "words": each.text} for each in permission.additions],
    }


def _facts(turn: Turn) -> list[dict[str, object]]:
    tags = {(fact.title, fact.source): tag for tag, fact in turn.draft.facts.items()}
    return [
        {"tag": tags.get((fact.title, fact.source)), **fact.model_dump(exclude_defaults=True)} for fact in turn.facts
    ]


def _subgraph(turn: Turn, tools: Tools) -> dict[str, object]:
    lexicon, relations = tools.lexicon, [fact for fact in turn.facts if isinstance(fact, Relation)]
    keys = [*(a.key for a in turn.reading.anchors), *(key for each in relations for key in (each.origin, each.target))]
    return {
        "entities": [
            {"key": key, "type": lexicon.type(key), "name": lexicon.called(key, turn.language)}
            for key in dict.fromkeys(keys)
            if lexicon.knows(key)
        ],
        "relations": [each.model_dump(include={"origin", "type", "target", "source"}) for each in relations],
    }


def _stale(turn: Turn) -> list[str]:
    units = [unit.key for unit in turn.ruling.rules.units if unit.flawed or unit.missing] if turn.ruling else []
    return units + [relation.fact.title for relation in turn.subgraph.relations if relation.flaw]


def _passages(turn: Turn, snapshot: Snapshot) -> list[dict[str, object]]:
    tags = {window: tag for tag, window in turn.draft.passages.items()}
    hits = {hit.window: hit for hit in turn.evidence.hits[:_HITS_KEPT]}
    audiences = audiences_of(snapshot, (window.passage.document for window in [*tags, *hits]))
    return [
        {
            "tag": tags.get(window),
            "document": window.passage.document,
            "audience": audiences[window.passage.document],
            "section": window.passage.section,
            "text": " ".join(piece.shown for piece in window.pieces),
            **({"ranks": hit.ranks, "fused": hit.fused, "reranker": hit.reranker} if (hit := hits.get(window)) else {}),
        }
        for window in dict.fromkeys([*tags, *hits])
    ]
