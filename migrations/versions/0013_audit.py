"""The audit trail's index, which is derived from the records and can be built again."""

from alembic import op

revision = "0013"
down_revision = "0010"


def upgrade() -> None:
    op.execute("""
        CREATE INDEX ON audit_records (recorded_at, sequence);
        ALTER TABLE audit_contents ALTER salt DROP NOT NULL, ALTER content DROP NOT NULL,
            -- The record of the erasure that took both.
            ADD erased_by bigint;
        CREATE INDEX ON audit_contents (sequence) WHERE content IS NOT NULL;
        CREATE INDEX ON replies (asker);

        -- What a list shows of a record, and what it takes to see its content.
        CREATE TABLE audit_entries (
            sequence bigint PRIMARY KEY,
            person text,
            asker text,
            thread text,
            documents text[] NOT NULL,
            grounds text[] NOT NULL,
            audiences integer[] NOT NULL,
            summary text NOT NULL,
            verdict text,
            reason text,
            language text
        );
        CREATE INDEX ON audit_entries (asker) WHERE asker IS NOT NULL;
        CREATE INDEX ON audit_entries (thread, sequence) WHERE thread IS NOT NULL;

        -- Which of a block's records have a word, a person or a document. Spare room keeps updates within a page.
        CREATE TABLE audit_terms (
            block integer,
            term text COLLATE "C",
            bits bit(4096) NOT NULL,
            PRIMARY KEY (block, term)
        ) WITH (fillfactor = 70);

        CREATE TABLE audit_days (
            day date,
            outcome text,
            questions integer NOT NULL,
            PRIMARY KEY (day, outcome)
        );
        CREATE INDEX ON feedback (given_at);
    """)
