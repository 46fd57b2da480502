"""What a chat model has read. The sections' readings have a new form, so extraction makes them again."""

from alembic import op

revision = "0020"
down_revision = "0019"


def upgrade() -> None:
    op.execute("""
        CREATE TABLE part_readings (
            digest text PRIMARY KEY,
            document text COLLATE "C" NOT NULL,
            -- The digests of the passages that it holds words of.
            passages text[] NOT NULL,
            reading text NOT NULL
        );
        CREATE INDEX ON part_readings (document);

        ALTER TABLE backfill
            ADD calls_left integer NOT NULL DEFAULT 0,
            -- Whether these are so many that they wait for a person, and how many a person has agreed to.
            ADD is_held boolean NOT NULL DEFAULT false,
            ADD calls_agreed integer NOT NULL DEFAULT 0,
            ADD paid_failures jsonb NOT NULL DEFAULT '{}';

        -- The proposals stay, and go on holding verdicts back, until their documents are read again.
        DELETE FROM readings;
        DELETE FROM extracted;
        DELETE FROM linking_results;
        ALTER TABLE readings DROP digest, ADD stamp text NOT NULL;
    """)
