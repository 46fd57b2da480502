"""What an audit record says about a turn: copies, not references, since documents and facts change."""

from dataclasses import asdict
from typing import Any

from agent.conversation.moves import Ask
from agent.flow.audit_filing import file_reply
from agent.flow.audit_model import describe_model
from agent.flow.in_force import day_of, out_of_force
from agent.flow.results import Findings, Reply, Turn
from agent.flow.tools import Tools
from agent.models.weights import weights_digest
from agent.planning.candidates import PlanCandidate
from agent.settings import own_version
from agent.stores.snapshot import Snapshot
from agent.understanding.case import Permission
from graph_schema.facts import Relation
from graph_schema.plans import outline, recorded

_HITS_KEPT, _LEFT_OUT_KEPT = 10, 200


def describe_reply(reply: Reply, tools: Tools, actor: str | None) -> dict[str, object]:
    """Call while the snapshot is open."""
    snapshot = tools.snapshot
    content: dict[str, Any] = {
        "asker": _asker(reply, tools),
        "audiences": [{"id": key, "readers": readers} for key, readers in snapshot.readers.items()],
        "strategy": reply.turn.question.strategy,
        **_question(reply, tools),
        **({"other_questions": [_question(each, tools) for each in reply.others]} if reply.others else {}),
        "cypher": [{"text": query.text, "parameters": query.parameters} for query in tools.traversal.queries],
        "passages": _passages(reply, snapshot),
        "chat_model": describe_model(reply, tools.chat, snapshot) if tools.chat else None,
        "threshold": tools.threshold_for(reply.turn, reply.found),
        "versions": {
            "proviso": own_version(),
            "knowledge": snapshot.published.generation,
            "ontology": snapshot.ontology.fingerprint,
            "models": tools.models.versions(),
            "weights": weights_digest(tools.models.scorer.weights),
        },
    }
    return content | {"filing": file_reply(reply, content, snapshot, actor).model_dump(exclude_defaults=True)}


def _asker(reply: Reply, tools: Tools) -> dict[str, object]:
    """Of the profile, only the columns that the answer could depend on."""
    person, lexicon = tools.snapshot.person, tools.lexicon
    asked = filter(None, (each.turn.case.permission for each in (reply, *reply.others)))
    used = {lexicon.terms.columns.get(key) for each in asked for key in lexicon.quantities_for(each.action.key)}
    profile = [each for each in person.profile if each[0] in used]
    return person.model_dump(include={"email", "name", "roles", "scopes", "groups"}) | {"profile": profile}


def _question(reply: Reply, tools: Tools) -> dict[str, object]:
    """How one of the message's questions was read and worked out."""
    case, found, drafted = reply.turn.case, reply.found, reply.drafted
    left_out = out_of_force(case, tools) if isinstance(reply.turn.move, Ask) and reply.reason != "timed_out" else {}
    return {
        "question": case.question.text,
        "conversation": _conversation(reply.turn),
        "anchors": [
            {"key": a.key, "type": a.type, "method": a.method, "confidence": round(a.confidence, 3)}
            for a in case.anchors
        ],
        "day": day_of(case, tools).isoformat(),
        "left_out": [{"document": key, "by": reason} for key, reason in list(left_out.items())[:_LEFT_OUT_KEPT]],
        "unknown_identifiers": list(case.unknown_codes),
        "action_matches": [asdict(match) for match in case.actions],
        "case": _permission(case.permission, tools) if case.permission else None,
        **({"listed": {each.key: each.result for each in found.overview.listed}} if found.overview else {}),
        "candidates": [_candidate(each, found) for each in found.candidates],
        "plan": [recorded(candidate.plan) | {"purpose": candidate.purpose} for candidate in found.tried],
        "facts": _facts(reply),
        "subgraph": _subgraph(reply, tools),
        "stale_facts": _stale(found),
        "gates": [
            asdict(result) | {"draft": n} for n, results in enumerate(drafted.gates, start=1) for result in results
        ],
        "confidence": drafted.confidence,
        "confidence_features": dict(drafted.features),
        "failure": found.failure,
    }


def _conversation(turn: Turn) -> dict[str, object]:
    question = turn.question
    return {
        "thread": turn.thread,
        "earlier": turn.earlier,
        "follows": question.follows,
        "event_id": question.event_id,
        "via": question.via,
        "said": question.text,
        "choice": question.choice,
        "for_everyone": question.for_everyone,
        **({"part": len(turn.answered) + 1} if turn.answered or turn.further else {}),
        "carried": turn.inquiry.model_dump(mode="json", exclude_defaults=True) if isinstance(turn.move, Ask) else None,
    }


def _candidate(candidate: PlanCandidate, found: Findings) -> dict[str, object]:
    fate = "run" if candidate in found.tried else "not run"
    if candidate in found.matched and candidate.purpose == "pattern":
        fate = f"found {len(found.matched[candidate].grounds)}"
    return {
        "reading": outline(candidate.plan),
        "score": candidate.score,
        "confidence": round(candidate.confidence, 3),
        "unexplained": list(candidate.unexplained),
        "fate": f"{fate}, used" if candidate == found.adopted else fate,
    }


def _permission(permission: Permission, tools: Tools) -> dict[str, object]:
    stated, used = permission.stated, tools.lexicon.quantities_for(permission.action.key)
    amounts = {key: each for key, each in stated.amounts.items() if key in used}
    return {
        "action": permission.action.key,
        "subject": asdict(permission.subject),
        "conditions": dict(permission.stated.conditions),
        "asks": permission.asks,
        "scopes": dict(permission.stated.scopes),
        "amounts": {key: each.model_dump(exclude_none=True) for key, each in amounts.items()},
        "from_profile": sorted(permission.from_profile & {*stated.scopes, *amounts}),
        "day": permission.day and permission.day.isoformat(),
        "faults": sorted(permission.faults),
        "additions": [{"kind": each.kind, "words": each.text} for each in permission.additions],
    }


def _facts(reply: Reply) -> list[dict[str, object]]:
    tags = {(fact.title, fact.source): tag for tag, fact in reply.draft.facts.items()}
    return [
        {"tag": tags.get((fact.title, fact.source)), **fact.model_dump(exclude_defaults=True)} for fact in reply.facts
    ]


def _subgraph(reply: Reply, tools: Tools) -> dict[str, object]:
    lexicon, relations = tools.lexicon, [fact for fact in reply.facts if isinstance(fact, Relation)]
    keys = [
        *(a.key for a in reply.turn.case.anchors),
        *(key for each in relations for key in (each.origin, each.target)),
    ]
    return {
        "entities": [
            {"key": key, "type": lexicon.type(key), "name": lexicon.called(key, reply.turn.language)}
            for key in dict.fromkeys(keys)
            if lexicon.knows(key)
        ],
        "relations": [each.model_dump(include={"origin", "type", "target", "source"}) for each in relations],
    }


def _stale(found: Findings) -> list[str]:
    units = [unit.key for unit in found.ruling.rules.units if unit.flawed or unit.missing] if found.ruling else []
    return units + [relation.fact.title for relation in found.relations if relation.flaw]


def _passages(reply: Reply, snapshot: Snapshot) -> list[dict[str, object]]:
    tags = {window: tag for tag, window in reply.draft.passages.items()}
    parts = (reply, *reply.others)
    hits = {hit.window: hit for each in parts for hit in each.found.evidence.hits[:_HITS_KEPT]}
    windows = dict.fromkeys([*tags, *hits, *(window for each in parts for window in each.found.shown)])
    audiences = snapshot.audiences_of(window.passage.document for window in windows)
    return [
        {
            "tag": tags.get(window),
            "document": window.passage.document,
            "audience": audiences[window.passage.document],
            "section": window.passage.section,
            "text": " ".join(piece.shown for piece in window.pieces),
            **({"ranks": hit.ranks, "fused": hit.fused, "reranker": hit.reranker} if (hit := hits.get(window)) else {}),
        }
        for window in windows
    ]
