"""Sources, what each says about its documents and people, and the documents on their way in."""

from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.execute("""
        CREATE TABLE sources (
            name text PRIMARY KEY,
            -- As in sources.yaml. Null for a folder that is only ever ingested by hand.
            declaration jsonb,
            is_removed boolean NOT NULL DEFAULT false,
            memory text NOT NULL DEFAULT '',
            sync_every interval,
            refresh_every interval,
            sync_due timestamptz NOT NULL DEFAULT now(),
            refresh_due timestamptz NOT NULL DEFAULT now(),
            -- When the last complete scan began, and for how long its permissions are trusted.
            checked_at timestamptz,
            max_age interval,
            tried_at timestamptz,
            synced_at timestamptz,
            sync_messages jsonb NOT NULL DEFAULT '[]',
            refresh_messages jsonb NOT NULL DEFAULT '[]'
        );

        -- A source's user or group, and one of Proviso's principals that counts as it.
        CREATE TABLE memberships (
            member text NOT NULL,
            principal text NOT NULL,
            source text NOT NULL REFERENCES sources ON DELETE CASCADE,
            PRIMARY KEY (member, principal)
        );

        CREATE TABLE ledger (
            id text COLLATE "C" PRIMARY KEY,
            source text NOT NULL REFERENCES sources ON DELETE CASCADE,
            -- Audiences: by the newest scan, when the stored text was last known to be current, and as published.
            readers integer NOT NULL,
            text_readers integer,
            audience integer,
            version text NOT NULL DEFAULT '',
            validator text NOT NULL DEFAULT '',
            url text,
            date date
        );
        CREATE INDEX ON ledger (source);
        CREATE INDEX ON ledger (audience) WHERE readers <> audience;

        CREATE TABLE staged (
            id text COLLATE "C" PRIMARY KEY,
            source text NOT NULL REFERENCES sources ON DELETE CASCADE,
            task text NOT NULL,
            result text,
            digests text[] NOT NULL DEFAULT '{}'
        );

        ALTER TABLE documents ADD date date, ADD unread_images integer NOT NULL DEFAULT 0;
        ALTER TABLE published ADD facts text, ADD fact_messages jsonb NOT NULL DEFAULT '[]';

        INSERT INTO sources (name) SELECT 'docs' FROM published WHERE generation > 0;
        INSERT INTO ledger (id, source, readers, text_readers, audience)
            SELECT id, 'docs', audience, audience, audience FROM documents;
    """)
