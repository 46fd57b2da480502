"""What was posted to whom: so that a second attempt repeats nothing, and a reply or a click finds its answer."""

from typing import NamedTuple

from agent.domain.answers import Answer
from agent.domain.chat_events import ChatAddress, Event
from agent.domain.memory import KEPT_FOR
from agent.stores.database import Connection


class PostLink(NamedTuple):
    """Ties a private post to its answer."""

    trace_id: str | None = None
    conversation: str | None = None
    # The event in whose room the answer can be shared.
    origin: str | None = None


class PostedAnswer(NamedTuple):
    answer: Answer
    asker: str
    link: PostLink
    address: ChatAddress
    message: str


class Posts:
    """Those of one event's sender."""

    def __init__(self, connection: Connection, event: Event) -> None:
        self.connection, self.event = connection, event
        self._place = f"{event.platform} {event.setting} {event.address.place} "
        # A thread, or the one that the message may start. What was typed in private is never part of a room's.
        self.conversation = f"{self._place}{event.address.thread or event.message or event.id}"

    def record(self, purpose: str, part: int, at: ChatAddress, message: str, link: PostLink) -> None:
        self.connection.execute(
            """INSERT INTO chat_posts (purpose, part, sender, place, thread, message, trace_id, conversation, origin)
               VALUES (%s, %s, %s, %s, %s, %s, %s, %s, %s)""",
            [purpose, part, self.event.sender, at.place, at.thread, message, *link],
        )

    def parts_sent(self, purpose: str) -> set[int]:
        rows = self.connection.execute("SELECT part FROM chat_posts WHERE purpose = %s", [purpose])
        return {row["part"] for row in rows}

    def answer(self, trace_id: str) -> PostedAnswer | None:
        """None if it went to someone else."""
        row = self.connection.execute(
            """SELECT p.*, r.answer, r.asker FROM chat_posts p JOIN replies r USING (trace_id)
               WHERE trace_id = %s AND sender = %s ORDER BY part LIMIT 1""",
            [trace_id, self.event.sender],
        ).fetchone()
        if row is None:
            return None
        link, address = PostLink(trace_id, row["conversation"], row["origin"]), ChatAddress(**row)
        return PostedAnswer(Answer.model_validate(row["answer"]), row["asker"], link, address, row["message"])

    def followed(self, asker: str | None) -> str | None:
        """The answer that the message goes on from, where its thread has no memory of its own yet."""
        event, conversation = self.event, self.conversation
        if event.address.thread:
            test = "conversation = %(conversation)s OR (place = %(place)s AND message = %(thread)s)"
        else:
            test = "starts_with(conversation, %(prefix)s)" if event.setting != "private" else "p.thread = ''"
        own = {"sender": event.sender, "asker": asker, "conversation": conversation, "prefix": self._place}
        row = self.connection.execute(
            f"""SELECT trace_id, conversation FROM chat_posts p JOIN replies r USING (trace_id)
                WHERE sender = %(sender)s AND asker = %(asker)s AND posted_at > now() - %(age)s AND ({test})
                ORDER BY conversation = %(conversation)s DESC, posted_at DESC LIMIT 1""",
            {**own, **event.address.model_dump(), "age": KEPT_FOR},
        ).fetchone()
        return row["trace_id"] if row and row["conversation"] != conversation else None


def forget_old_messages(connection: Connection) -> None:
    """What led to a ticket stays, since its resolution must find the way back."""
    connection.execute(
        """DELETE FROM chat_posts p WHERE posted_at < now() - %s
           AND NOT EXISTS (SELECT FROM tickets WHERE trace_id = p.trace_id)""",
        [KEPT_FOR],
    )
    connection.execute(
        """DELETE FROM chat_events e WHERE status = 'done' AND received_at < now() - %s
           AND NOT EXISTS (SELECT FROM replies JOIN tickets USING (trace_id) WHERE event_id = e.id)""",
        [KEPT_FOR],
    )
