"""What was posted to whom: so that a second attempt repeats nothing, and a reply or a click finds its answer."""

from dataclasses import dataclass

from agent.chat.platform import ChatMessage, Platform, Posted
from agent.domain.answers import Answer
from agent.domain.chat_events import ChatAddress, Event
from agent.domain.memory import KEPT_FOR
from agent.stores.database import Connection

# By purpose and part. While Postgres takes no writes, each further attempt would post these again.
_unrecorded: dict[tuple[str, int], Posted] = {}


@dataclass(frozen=True)
class PostLink:
    """Ties a private post to its answer."""

    trace_id: str | None = None
    conversation: str | None = None
    # The event in whose room the answer can be shared.
    origin: str | None = None


@dataclass(frozen=True)
class PostedAnswer:
    answer: Answer
    asker: str
    link: PostLink
    address: ChatAddress
    message: str


class Posts:
    """Those of one event's sender."""

    def __init__(self, connection: Connection, platform: Platform, event: Event) -> None:
        self._connection, self._platform, self._event = connection, platform, event

    def send(self, purpose: str, message: ChatMessage, to: ChatAddress, link: PostLink | None = None) -> None:
        link = link or PostLink()
        sent = self._parts_sent(purpose)
        for part, rendered in enumerate(self._platform.render(message)):
            if part in sent:
                continue
            if (posted := _unrecorded.get((purpose, part))) is None:
                posted = _unrecorded[purpose, part] = self._platform.post(self._event, to, rendered)
            self._connection.execute(
                """INSERT INTO chat_posts
                       (purpose, part, sender, place, thread, message, trace_id, conversation, origin)
                   VALUES (%s, %s, %s, %s, %s, %s, %s, %s, %s)""",
                [
                    *(purpose, part, self._event.sender, posted.place, to.thread, posted.message),
                    *(link.trace_id, link.conversation, link.origin),
                ],
            )
            _unrecorded.pop((purpose, part), None)

    def has_sent(self, purpose: str) -> bool:
        return bool(self._parts_sent(purpose))

    def answer(self, trace_id: str) -> PostedAnswer | None:
        """None if it went to someone else."""
        row = self._connection.execute(
            """SELECT p.*, r.answer, r.asker FROM chat_posts p JOIN replies r USING (trace_id)
               WHERE trace_id = %s AND sender = %s ORDER BY part LIMIT 1""",
            [trace_id, self._event.sender],
        ).fetchone()
        if row is None:
            return None
        link, address = PostLink(trace_id, row["conversation"], row["origin"]), ChatAddress(**row)
        return PostedAnswer(Answer.model_validate(row["answer"]), row["asker"], link, address, row["message"])

    def conversation(self) -> str:
        """A thread, or the one that the message may start. What was typed in private is never part of a room's."""
        event = self._event
        return f"{self._room_prefix()}{event.address.thread or event.message or event.id}"

    def followed(self, asker: str | None) -> str | None:
        """The answer that the message goes on from, where its thread has no memory of its own yet."""
        event, conversation = self._event, self.conversation()
        if event.address.thread:
            test = "conversation = %(conversation)s OR (place = %(place)s AND message = %(thread)s)"
        else:
            test = "starts_with(conversation, %(prefix)s)" if event.setting != "private" else "p.thread = ''"
        row = self._connection.execute(
            f"""SELECT trace_id, conversation FROM chat_posts p JOIN replies r USING (trace_id)
                WHERE sender = %(sender)s AND asker = %(asker)s AND posted_at > now() - %(kept)s AND ({test})
                ORDER BY conversation = %(conversation)s DESC, posted_at DESC LIMIT 1""",
            {
                "sender": event.sender,
                "asker": asker,
                "conversation": conversation,
                "prefix": self._room_prefix(),
                "kept": KEPT_FOR,
                **event.address.model_dump(),
            },
        ).fetchone()
        return row["trace_id"] if row and row["conversation"] != conversation else None

    def _room_prefix(self) -> str:
        event = self._event
        return f"{event.platform} {event.setting} {event.address.place} "

    def _parts_sent(self, purpose: str) -> set[int]:
        rows = self._connection.execute("SELECT part FROM chat_posts WHERE purpose = %s", [purpose])
        return {row["part"] for row in rows}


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
