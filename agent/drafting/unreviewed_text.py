"""Words the sentences that nobody has reviewed, and the answer that gives a rule together with them."""

from collections.abc import Sequence

from agent.documents.passages import Window
from agent.drafting.draft import Writer
from agent.drafting.proviso_text import name_sections, opening_of, quote_with_lead

MOST_QUOTED = 4


def unreviewed_lines(unreviewed: Sequence[Window], writer: Writer, heading: str = "not_reviewed") -> list[str]:
    """The first are quoted with what they cannot be read without, and the rest are named."""
    quoted, lines = list[Window](), list[str]()
    for sentence in unreviewed[: 1 if writer.plain else MOST_QUOTED]:
        if not any(_holds(each, sentence) for each in quoted):
            quoted.append(window := opening_of(sentence, quoted) if _leans(sentence) else sentence)
            lines.append(f"• {' … '.join(quote_with_lead(writer, window))}")
    rest = [sentence for sentence in unreviewed if not any(_holds(each, sentence) for each in quoted)]
    return ["", writer.say(heading), *lines, *name_sections(writer, "more_unreviewed", rest)] if lines else []


def held_back_lines(action: str, rules: Sequence[str], unreviewed: Sequence[Window], writer: Writer) -> list[str]:
    """`rules` are the lines that give the reviewed ones."""
    opening = writer.say("held_back", action=writer.names([action]))
    return [opening, "", writer.say("reviewed_rules"), *rules, *unreviewed_lines(unreviewed, writer, "may_change")]


def _leans(sentence: Window) -> bool:
    """On the sentence before it, or on the list that it opens."""
    first, last = sentence.pieces[0], sentence.pieces[-1]
    return (first.bound and first.kind == "text") or last.shown.endswith(":")


def _holds(window: Window, part: Window) -> bool:
    return window.passage == part.passage and window.first <= part.first and part.last <= window.last
