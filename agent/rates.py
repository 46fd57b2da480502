"""Counts each person's messages by the minute, in Postgres, so that the limit holds across replicas."""

from agent.stores.database import Connection, one


def count_message(connection: Connection, sender: str) -> int:
    """How many the sender has sent, this one included, in the minute that their first one began."""
    counted = connection.execute(
        """INSERT INTO rates AS r (sender) VALUES (%s) ON CONFLICT (sender) DO UPDATE SET
               messages = CASE WHEN r.since > now() - interval '1 minute' THEN r.messages + 1 ELSE 1 END,
               since = CASE WHEN r.since > now() - interval '1 minute' THEN r.since ELSE now() END
           RETURNING messages""",
        [sender],
    )
    return int(one(counted)["messages"])
