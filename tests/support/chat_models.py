"""A scripted chat model on loopback."""

from contextlib import contextmanager

from agent.service.assistant import Assistant
from tests.support.chat_providers import ProviderServer


def reading(kind="other", matches=(), conditions=(), plan=None):
    """`matches` are (key, words), and `conditions` (key, words, holds)."""
    return {
        "kind": kind,
        "matches": [{"key": key, "words": words, "confidence": 1} for key, words in matches],
        "conditions": [{"key": k, "words": words, "confidence": 1, "holds": holds} for k, words, holds in conditions],
        "plan": plan,
    }


def plan(key, *steps, **more):
    """`steps` are (relation, forward, class)."""
    steps = [dict(zip(("relation", "forward", "to_class"), step, strict=True)) for step in steps]
    rest = {"start_class": None, "then": [], "filters": [], "gives": "entities", "property": None, "confidence": 1}
    return {"branches": [{"key": key, "steps": steps}], **rest, **more}


def draft(*claims, verdict="as given"):
    """Each claim is its text and, after a bar, its tags."""
    claims = [{"text": text.strip(), "tags": tags.split()} for text, _, tags in (c.partition("|") for c in claims)]
    return lambda sent: {
        "answers": True,
        "verdict": sent["verdict"] if verdict == "as given" else verdict,
        "claims": claims,
    }


NO_ANSWER = {"answers": False, "verdict": None, "claims": []}


class ScriptedModel(ProviderServer):
    """A reply is JSON, raw text, a `Status`, a `Trickle`, or a function from what was sent to one of these."""

    def __init__(self):
        super().__init__()
        self.script()

    def script(self, *drafts, read=None):
        """The last draft is also the repair. With none, the model finds no answer."""
        self.requests, self.read, self.drafts = [], read or reading(), drafts or [NO_ANSWER]

    @contextmanager
    def serving(self, site, provider="openai", **settings):
        """The site, answering with this model."""
        plain, site.assistant = site.assistant, Assistant(site.runtime, chat=self.settings(provider, **settings))
        try:
            yield site
        finally:
            site.assistant.close()
            site.assistant = plain

    def reply_to(self, sent):
        reply = self.read if "candidates" in sent else self.drafts[-1 if "rejected" in sent else 0]
        return reply(sent) if callable(reply) else reply
