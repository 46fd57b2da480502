"""Counts each person's messages by the minute, in Postgres, so that the limit holds across replicas."""

from collections import Counter
from collections.abc import Iterable

from agent.errors import Refusal
from agent.stores.database import Connection, Database


class RateExceeded(Refusal):
    """The person may try again in a minute."""


def check_rate(database: Database, sender: str, limit: int, of_what: str) -> None:
    """Counts one message."""
    with database.connection() as connection:
        if count_messages(connection, [sender])[sender] > limit:
            raise RateExceeded(f"That is more than {limit} {of_what}.")


def count_messages(connection: Connection, senders: Iterable[str]) -> dict[str, int]:
    """How many each sender has sent, these included, in the minute that their first one began."""
    sent = Counter(senders)
    # In order, so that two transactions cannot wait for each other.
    counted = connection.execute(
        """INSERT INTO rates AS r (sender, messages) SELECT * FROM unnest(%s::text[], %s::integer[]) ORDER BY 1
           ON CONFLICT (sender) DO UPDATE SET
               messages = excluded.messages
                   + CASE WHEN r.since > now() - interval '1 minute' THEN r.messages ELSE 0 END,
               since = CASE WHEN r.since > now() - interval '1 minute' THEN r.since ELSE now() END
           RETURNING sender, messages""",
        [list(sent), list(sent.values())],
    )
    return {row["sender"]: row["messages"] for row in counted}
