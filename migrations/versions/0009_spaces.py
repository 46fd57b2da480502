"""Which embedder made the vectors. Those of a second one wait beside them until `proviso reindex` switches."""

from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.execute("""
        ALTER TABLE published ADD space jsonb;
        UPDATE published SET space = jsonb_build_object(
            'embedder', 'an unrecorded embedder', 'revision', 'unknown', 'dimensions', 384) WHERE generation > 0;

        ALTER TABLE embeddings ADD space text NOT NULL DEFAULT '', DROP CONSTRAINT embeddings_pkey,
            ADD PRIMARY KEY (digest, space);
        ALTER TABLE embeddings ALTER space DROP DEFAULT;
    """)
