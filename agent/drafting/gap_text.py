"""Words the reply to a question that goes beyond its rules: what they cover, and what the documents say on the rest."""

from dataclasses import dataclass, replace

from agent.documents.passages import Window
from agent.domain.memory import Offer
from agent.drafting.draft import Draft, Writer
from agent.drafting.verdict_text import VerdictText
from agent.understanding.additions import Addition
from agent.verdicts.decide import Decision


@dataclass(frozen=True)
class Gap:
    """What a question adds to an action that keeps it from a verdict, and the passages on that."""

    action: str
    additions: tuple[Addition, ...]
    passages: tuple[Window, ...]
    # Whether the passages have the addition's words, and are not merely the nearest.
    is_spelt_out: bool

    @property
    def offer(self) -> Offer:
        """Where only a verb stands in the way, the asker can say that it means the action."""
        is_only_a_verb = all(each.kind == "other_action" for each in self.additions)
        return Offer(kind="action", keys=(self.action,)) if is_only_a_verb else Offer(kind="desk", keys=())


def describe_gap(gap: Gap, decision: Decision, verdict: VerdictText, writer: Writer) -> Draft:
    action, words = writer.names([gap.action]), writer.asker_words(each.text for each in gap.additions)
    prompt = writer.say("ask_action", name=action) if gap.offer.kind == "action" else None
    opening = writer.say("other_action" if prompt else "not_covered", action=action, words=words)

    def quoted(message: str) -> list[str]:
        return ["", writer.say(message), *(f"• {writer.quote(each)}" for each in gap.passages)] if gap.passages else []

    lines = [opening, *(quoted("on_addition") if gap.is_spelt_out else [])]
    lines += ["", writer.say("covered"), *verdict.reasons(decision)]
    return replace(writer.finish(lines if gap.is_spelt_out else lines + quoted("nearest")), prompt=prompt)
