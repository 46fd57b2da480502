"""What each document says of itself, and when and for whom it is in force. The next ingest fills both."""

from alembic import op

revision = "0019"
down_revision = "0018"


def upgrade() -> None:
    op.execute("""
        ALTER TABLE ledger ADD is_archived boolean NOT NULL DEFAULT false;

        CREATE TABLE claims (
            document text COLLATE "C" PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
            reader integer NOT NULL,
            -- What the editions of one document have in common.
            family text NOT NULL,
            claims jsonb NOT NULL
        );
        CREATE INDEX ON claims (family);

        -- No foreign key: a document's row is deleted whenever its text changes, and its standing must outlast that.
        CREATE TABLE standings (document text COLLATE "C" PRIMARY KEY, standing jsonb NOT NULL);
    """)
