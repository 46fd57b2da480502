"""Joins the replies to the questions of one message into one reply."""

from collections.abc import Sequence
from dataclasses import replace

from agent.conversation.moves import Ask
from agent.domain.answers import Outcome
from agent.domain.memory import WHY, Offer
from agent.drafting.draft import Draft, Writer
from agent.flow.results import Reply

_BEST_FIRST: tuple[Outcome, ...] = ("answered", "clarify", "escalated")


def joined(parts: Sequence[Reply], writer: Writer) -> Reply:
    """The conversation goes on with the part that most needs the asker. A part without an answer says so."""
    outcome = min((each.outcome for each in parts), key=_BEST_FIRST.index)
    main = min(parts, key=_urgency)
    draft, offer = Draft(), main.offer
    for part in parts:
        words = part.turn.move.words if isinstance(part.turn.move, Ask) else None
        heading = writer.asker_words([words or part.turn.case.question.text])
        own = Draft(part.draft.text.partition("\n")[0]) if part.reason and outcome != "escalated" else part.draft
        if part.outcome == "clarify" and part is not main:
            own = Draft(writer.say("ask_separately"))
        if words and _repeats(part, draft):
            own = Draft(writer.say("same_passage"))
        longer = draft.followed_by(heading, own)
        draft = longer if longer.fits else draft.followed_by(heading, Draft(writer.say("ask_separately")))
    if isinstance(move := main.turn.move, Ask) and move.leaves_some_out:
        draft = draft.followed_by(writer.say("further_questions"), Draft())
    # One field cannot hold two verdicts, and a yes must not seem to be for a part that has none.
    verdicts = {each.draft.verdict for each in parts if each.turn.case.asks_permission}
    draft = replace(draft, verdict=verdicts.pop() if len(verdicts) == 1 else None)
    draft = replace(draft, prompt=main.draft.prompt, options=main.draft.options)
    if main.outcome == "escalated" and outcome != "escalated":
        draft = writer.asking(draft, offer := Offer(kind="desk", keys=()))
    confidence = min(each.drafted.confidence for each in parts if each.outcome == outcome)
    return Reply(
        main.turn,
        main.found,
        replace(main.drafted, draft=draft, confidence=confidence),
        outcome,
        main.reason if outcome == "escalated" else None,
        offer,
        others=tuple(each for each in parts if each is not main),
    )


def _repeats(part: Reply, so_far: Draft) -> bool:
    """Whether it only quotes what an earlier part has."""
    is_quoted = part.outcome == "answered" and not part.found.adopted and bool(part.draft.citations)
    return is_quoted and part.draft.cited_quotes == so_far.cited_quotes


def _urgency(part: Reply) -> tuple[bool, ...]:
    """Lowest first. The offer to explain asks nothing of the asker."""
    has_offer = part.offer is not None and part.offer.choices != (WHY,)
    return part.outcome != "clarify", not has_offer, part.outcome != "escalated", part.offer is None
