"""Words what an answer asks in turn."""

from agent.domain.answers import Named
from agent.domain.memory import Offer
from agent.drafting.draft import Draft, Writer


def add_offer(draft: Draft, offer: Offer, writer: Writer) -> None:
    if offer.kind == "desk":
        draft.prompt = writer.say("ask_desk")
    elif offer.kind in ("condition", "insurance"):
        draft.prompt = writer.say(f"ask_{offer.kind}", name=writer.names(offer.keys[:1]))
    draft.options = [
        Named(key=key, name=writer.name(key) if key in offer.keys else writer.say(f"choice_{key}"))
        for key in offer.choices
    ]
