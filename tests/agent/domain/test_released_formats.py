"""Conversations and audit records of release 0.1.0 name an insurance type where there are scopes now."""

from agent.domain.memory import Memory

ASKED = {"text": "May I?", "text_language": "en", "language": "en"}


def test_a_stored_conversation_keeps_what_was_said_of_the_insurance():
    exchange = {"trace_id": "t", "said": "May I?", "choice": None, "reply": "It depends."}
    memory = Memory.model_validate(
        {
            "exchanges": [exchange | {"case": ASKED | {"insurance": {"type": "ins.a", "not_types": ["ins.b"]}}}],
            "offer": {"kind": "insurance", "keys": ["ins.c"]},
            "topic": {"action": "act.x", "roles": [], "not_types": ["ins.b"]},
        }
    )
    assert (memory.inquiry.scopes, memory.topic.scopes) == ({"ins.a": True, "ins.b": False}, {"ins.b": False})
    assert (memory.offer.kind, memory.offer.choices) == ("scope", ("ins.c", "other", "unknown"))
