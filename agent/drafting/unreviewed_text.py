"""Words the sentences that nobody has reviewed, and the answer that gives a rule together with them."""

from collections.abc import Callable, Sequence

from agent.documents.passages import Window
from agent.drafting.draft import Writer
from agent.drafting.proviso_text import name_sections, opening_of, quote_with_lead

MOST_QUOTED = 4
# Beside what a chat model has picked for the question, the rest matters less.
_QUOTED_BESIDE_PICKS = 2
# A longer one is a list or a table that was not taken apart, and is only named.
_SENTENCE_CHARACTERS = 450


def unreviewed_lines(unreviewed: Sequence[Window], writer: Writer, heading: str = "not_reviewed") -> list[str]:
    """The first are quoted with what they cannot be read without, and the rest are named."""
    quoted, lines = list[Window](), list[str]()
    short = [each for each in unreviewed if not _is_long(each)] or unreviewed[:1]
    for sentence in short[: 1 if writer.plain else MOST_QUOTED]:
        if not any(_holds(each, sentence) for each in quoted):
            quoted.append(window := opening_of(sentence, quoted) if _leans(sentence) else sentence)
            lines.append(f"• {' … '.join(quote_with_lead(writer, window))}")
    rest = [sentence for sentence in unreviewed if not any(_holds(each, sentence) for each in quoted)]
    return ["", writer.say(heading), *lines, *name_sections(writer, "more_unreviewed", rest)] if lines else []


def held_back_lines(
    action: str,
    picked: Sequence[Window],
    rules: Callable[[], Sequence[str]],
    unreviewed: Sequence[Window],
    writer: Writer,
) -> list[str]:
    """`picked` is what a chat model has found on the question, and `rules` words the reviewed ones."""
    lines = [writer.say("held_back", action=writer.names([action]))]
    lines += ["", writer.say("on_addition"), *(f"• {writer.quote(each)}" for each in picked)] if picked else []
    lines += ["", writer.say("reviewed_rules"), *rules()]
    left = [sentence for sentence in unreviewed if not any(_holds(each, sentence) for each in picked)]
    shown = sorted(left, key=_is_long)[:_QUOTED_BESIDE_PICKS] if picked else left
    more = [writer.more(len(left) - len(shown))] if len(left) > len(shown) else []
    return [*lines, *unreviewed_lines(shown, writer, "may_change"), *more]


def _is_long(sentence: Window) -> bool:
    return sentence.characters > _SENTENCE_CHARACTERS


def _leans(sentence: Window) -> bool:
    """On the sentence before it, or on the list that it opens."""
    first, last = sentence.pieces[0], sentence.pieces[-1]
    return (first.bound and first.kind == "text") or last.shown.endswith(":")


def _holds(window: Window, part: Window) -> bool:
    return window.passage == part.passage and window.first <= part.first and part.last <= window.last
