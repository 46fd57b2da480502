"""What an audit record says about the chat model's part in a turn."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict

from agent.drafting.model.finding import Round
from agent.flow.results import Reply
from agent.models.chat.calls import TurnCalls
from agent.models.chat.client import Call
from agent.stores.snapshot import Snapshot


def describe_model(reply: Reply, chat: TurnCalls, snapshot: Snapshot) -> dict[str, object]:
    calls = []
    for call in chat.made:
        # The record is shown by what the asker may read now, and an earlier view may have held more.
        is_current = (call.request, snapshot.view) in chat.prompts
        sent, received = (json.loads(call.request.material), call.text) if is_current else (None, None)
        outcome = {"failure": call.failure, "elapsed_ms": call.elapsed_ms, "tokens": _tokens([call])}
        calls.append({"purpose": call.request.purpose, "sent": sent, "received": received, **outcome})
    return {
        "name": chat.name,
        "has_passed_exam": chat.has_passed,
        "calls": calls,
        "tokens": _tokens(chat.made),
        "rounds": [each for part in (reply, *reply.others) for each in _rounds(part)],
        "suggestions": reply.turn.hints and asdict(reply.turn.hints),
    }


def _tokens(calls: Sequence[Call]) -> dict[str, int]:
    return {
        "input": sum(each.input_tokens for each in calls),
        "output": sum(each.output_tokens for each in calls),
        "cached": sum(each.cached_tokens for each in calls),
    }


def _rounds(reply: Reply) -> Iterator[dict[str, object]]:
    searched = [reply.turn.case.question.text, *reply.turn.case.queries]
    for number, each in enumerate(reply.found.rounds, start=1):
        shown = {"passages": len(each.shown.blocks), "facts": len(each.shown.facts)}
        yield {"round": number, "searched": searched, **shown, "outcome": each.reply.outcome, "picked": _picked(each)}
        searched = list(_asked_for(each)) if each.reply.outcome == "more" else []


def _asked_for(last: Round) -> Iterator[str]:
    reply, blocks = last.reply, last.shown.blocks
    yield from reply.searches
    yield from (
        f"facts of {each.entity}{f' along {each.relation}' if each.relation else ''}" for each in reply.traversals
    )
    yield from (f"more of {blocks[n - 1].passage.document}" for n in reply.around if 0 < n <= len(blocks))


def _picked(last: Round) -> list[dict[str, object]]:
    shown, picks = last.shown, last.reply.picks
    facts = [shown.numbered_facts[each] for each in dict.fromkeys(picks) if each in shown.numbered_facts]
    picked = [(each.source, each.title) for each in facts]
    picked += [(each.passage.document, each.pieces[0].shown) for each in shown.picked(picks)]
    return [{"document": document, "text": text} for document, text in picked]
