"""A scripted chat model on loopback."""

from contextlib import contextmanager

from agent.service.assistant import Assistant
from tests.support.chat_providers import ProviderServer
from tests.support.exams import count_as_examined


def question(kind="text", **given):
    blank = {
        "continues": False,
        "restated": None,
        "entities": [],
        "day": None,
        "permission": None,
        "plan": None,
        "queries": [],
    }
    return blank | {"kind": kind, "confidence": 0.95} | given


def amount(key, words, value, relation="exactly", currency=None):
    return {"key": key, "words": words, "relation": relation, "value": value, "currency": currency}


def may(
    *actions, kind="may", stated=(), amounts=(), additions=(), who="asker", roles=(), name=None, plain=True, **given
):
    """`stated` are (key, words, holds), and `additions` (kind, words)."""
    permission = {
        "actions": actions,
        "who": who,
        "roles": roles,
        "name": name,
        "stated": [dict(zip(("key", "words", "holds"), each, strict=True)) for each in stated],
        "additions": [dict(zip(("kind", "words"), each, strict=True)) for each in additions],
        "amounts": amounts,
        "yes_means_allowed": plain,
    }
    return question(kind, permission=permission, **given)


def reading(*questions, move="asks", language="en"):
    return {"language": language, "move": move, "questions": questions or [question()] * (move == "asks")}


def plan(key, *steps, **more):
    """`steps` are (relation, forward, class)."""
    steps = [dict(zip(("relation", "forward", "to_class"), step, strict=True)) for step in steps]
    rest = {"start_class": None, "then": [], "filters": [], "gives": "entities", "property": None}
    return {"branches": [{"key": key, "steps": steps}], **rest, **more}


def numbered_texts(sent):
    sentences = {n: text for each in sent.get("passages", ()) for n, text in each["sentences"].items()}
    return sentences | sent.get("facts", {})


def numbers_of(parts, sent):
    """Of the first sentence or fact that holds each part. A part that none holds stands for itself."""
    shown = numbered_texts(sent)
    return [next((n for n, text in shown.items() if part in text), part) for part in parts]


def finding(*parts, outcome="answer", also=(), **given):
    blank = {"lead": "", "entities": [], "unanswered": None, "searches": [], "traversals": [], "around": []}
    blank |= {"outcome": outcome, "confidence": 0.95} | given
    return lambda sent: blank | {"picks": numbers_of(parts, sent), "also": numbers_of(also, sent)}


def check(restricting=(), bearing=(), covered=()):
    """`covered` are (the asker's words, the rule's)."""
    return lambda sent: {
        "restricting": numbers_of(restricting, sent),
        "bearing": numbers_of(bearing, sent),
        "covered": [{"words": words, "by": by} for words, by in covered],
    }


NOTHING = finding(outcome="nothing")


class ScriptedModel(ProviderServer):
    """A reply is JSON, raw text, a `Status`, a `Trickle`, or a function from what was sent to one of these."""

    def __init__(self):
        super().__init__()
        self.script()

    def script(self, *findings, read=None, checked=None):
        """The findings are given in turn, and the last from then on. With none, the model finds no answer."""
        self.requests, self.read, self.findings = [], read or reading(), [*(findings or [NOTHING])]
        self.checked = checked or check()

    @contextmanager
    def serving(self, site, provider="openai", has_passed=True, **settings):
        """The site, answering with this model, which has taken the exam."""
        count_as_examined(site, self.settings(provider, **settings), has_passed)
        plain, site.assistant = site.assistant, Assistant(site.runtime, chat=self.settings(provider, **settings))
        try:
            yield site
        finally:
            site.assistant.close()
            site.assistant = plain

    def reply_to(self, sent):
        if "message" in sent or "verdict" in sent:
            reply = self.read if "message" in sent else self.checked
        else:
            reply = self.findings.pop(0) if len(self.findings) > 1 else self.findings[0]
        return reply(sent) if callable(reply) else reply
