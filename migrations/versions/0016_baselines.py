"""What stood around a fact before its document changed, and who could read a document that is gone."""

from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    op.execute("""
        -- No foreign key: a changed document is written anew, and a deleted one may come back changed.
        CREATE TABLE baselines (
            document text COLLATE "C" PRIMARY KEY,
            content text NOT NULL
        );

        ALTER TABLE documents ADD front_matter text NOT NULL DEFAULT '';
        -- The audience is null where the readers are not known.
        ALTER TABLE deleted_documents ADD audience integer, ADD is_moved boolean NOT NULL DEFAULT false;
    """)
