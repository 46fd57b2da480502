"""Posts each message only once, however many attempts its event takes."""

from agent.chat.platform import ChatMessage, Platform, Posted
from agent.domain.chat_events import ChatAddress, Event
from agent.stores.chat import PostLink, Posts
from agent.stores.database import Connection

# By purpose and part. While Postgres takes no writes, each further attempt would post these again.
_unrecorded: dict[tuple[str, int], Posted] = {}


class Outbox(Posts):
    def __init__(self, connection: Connection, event: Event, platform: Platform) -> None:
        super().__init__(connection, event)
        self.platform = platform

    def send(self, purpose: str, message: ChatMessage, to: ChatAddress, link: PostLink | None = None) -> None:
        """Posts those of the message's parts that no earlier attempt has posted for this purpose."""
        sent = self.parts_sent(purpose)
        for part, rendered in enumerate(self.platform.render(message)):
            if part not in sent:
                posted = _unrecorded.get((purpose, part)) or self.platform.post(self.event, to, rendered)
                _unrecorded[purpose, part] = posted
                at = ChatAddress(place=posted.place, thread=to.thread)
                self.record(purpose, part, at, posted.message, link or PostLink())
                _unrecorded.pop((purpose, part), None)
