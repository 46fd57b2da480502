"""What extraction has read and proposed, and what reviewers have decided."""

from alembic import op

revision = "0011"
down_revision = "0012"


def upgrade() -> None:
    op.execute("""
        -- No foreign keys here and in proposals: a changed document is written anew, and its other sections stay.
        CREATE TABLE readings (
            document text COLLATE "C",
            section text,
            ordinal integer NOT NULL,
            digest text NOT NULL,
            -- Null where nothing was found.
            reading text,
            PRIMARY KEY (document, section)
        );

        CREATE TABLE extracted (
            document text COLLATE "C" PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
            -- The extractor that last tried, and why a section failed.
            stamp text NOT NULL,
            failure text,
            tried_at timestamptz NOT NULL DEFAULT now(),
            is_linked boolean NOT NULL DEFAULT false
        );

        CREATE TABLE backfill (
            only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
            -- The generation and the count of decisions that the proposals were linked to.
            generation integer NOT NULL DEFAULT 0,
            linked_decisions bigint NOT NULL DEFAULT 0,
            decisions bigint NOT NULL DEFAULT 0,
            stamp text NOT NULL DEFAULT '',
            rejected jsonb NOT NULL DEFAULT '{}',
            -- After a failure, workers wait until then, or for another generation.
            retry_at timestamptz NOT NULL DEFAULT now(),
            failed_generation integer
        );
        INSERT INTO backfill DEFAULT VALUES;

        -- The embedder's vectors and the reranker's scores.
        CREATE TABLE linking_results (
            digest text PRIMARY KEY,
            result vector NOT NULL
        );

        CREATE TABLE proposals (
            id text PRIMARY KEY,
            document text COLLATE "C" NOT NULL,
            -- The keys that its relations start from and lead to.
            ends text[] NOT NULL,
            candidate text NOT NULL
        );
        CREATE INDEX ON proposals (document);
        CREATE INDEX ON proposals USING gin (ends);

        CREATE TABLE decisions (
            id text PRIMARY KEY,
            sequence bigint GENERATED ALWAYS AS IDENTITY,
            decision text NOT NULL
        );
    """)
