"""What lets a publication find the facts that a change touches. The next one checks them all, and fills the rest."""

import json

import sqlalchemy
from alembic import op

revision = "0023"
down_revision = "0022"


def upgrade() -> None:
    op.execute("""
        -- A facts file, a feed's record, or the stand-ins for the files that cannot be read.
        CREATE TABLE fact_batches (
            name text PRIMARY KEY,
            digest text NOT NULL,
            sources text[] NOT NULL,
            units jsonb NOT NULL
        );
        CREATE TABLE fact_records (
            batch text COLLATE "C" NOT NULL,
            position integer NOT NULL,
            title text COLLATE "C" NOT NULL,
            place text NOT NULL,
            record text NOT NULL
        );
        CREATE INDEX ON fact_records (batch);
        CREATE INDEX ON fact_records (title);

        CREATE INDEX ON assertions ((left(coalesce(key, origin || ' ' || type || ' ' || target), 300) COLLATE "C"));
        CREATE INDEX ON assertions ((left(assertion->'fact'->>'source', 300) COLLATE "C"));
        CREATE INDEX ON ledger (audience) WHERE text_readers <> audience;
        CREATE INDEX ON assertions (audience) WHERE assertion->>'flaw' = 'marker';
        ALTER TABLE published ADD last_check text NOT NULL DEFAULT '{}';
        ALTER TABLE source_files ADD digest text NOT NULL DEFAULT '';

        -- How many assertions give each property's value that is in the index of names.
        CREATE TABLE name_values (
            audience integer,
            type text,
            value text,
            uses integer NOT NULL,
            PRIMARY KEY (audience, type, value)
        );

        -- The edges that the published generation has removed, and the next one purges from the graph.
        CREATE TABLE retired_edges (id text NOT NULL, type text NOT NULL, origin text NOT NULL, target text NOT NULL);

        -- The vectors that may belong to no window.
        CREATE TABLE loose_embeddings AS SELECT digest FROM embeddings EXCEPT SELECT digest FROM windows;
        CREATE INDEX ON windows (digest);
    """)
    _move_records(op.get_bind())
    # Renamed, so that a process of an older release fails, and does not publish a folder without facts.
    op.execute("ALTER TABLE published RENAME facts TO fact_context")
    op.execute("ANALYZE assertions, fact_records, windows")


def _move_records(connection: sqlalchemy.Connection) -> None:
    """As one batch, which the next ingest replaces."""
    facts = json.loads(connection.execute(sqlalchemy.text("SELECT facts FROM published")).scalar() or "{}")
    if not (records := facts.pop("records", None)):
        return
    rows = []
    for position, record in enumerate(records):
        place = record.pop("place")
        parts = [record["fields"].get(name) for name in (("key",) if record["is_entity"] else ("from", "type", "to"))]
        title = " ".join(parts)[:300] if all(part and isinstance(part, str) for part in parts) else place[:300]
        rows.append({"position": position, "title": title, "place": place, "record": json.dumps(record)})
    insert = "INSERT INTO fact_records VALUES ('(upgraded)', :position, :title, :place, :record)"
    connection.execute(sqlalchemy.text(insert), rows)
    connection.execute(sqlalchemy.text("INSERT INTO fact_batches VALUES ('(upgraded)', '', '{}', '{}')"))
    connection.execute(sqlalchemy.text("UPDATE published SET facts = :facts"), {"facts": json.dumps(facts)})
