"""The newest result of the exam, for each chat model and each version of the exam."""

from alembic import op

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    op.execute("""
        CREATE TABLE exam_results (
            model text NOT NULL,
            url text NOT NULL,
            reasoning_effort text NOT NULL,
            exam_digest text NOT NULL,
            result jsonb NOT NULL,
            taken_at timestamptz NOT NULL DEFAULT now(),
            PRIMARY KEY (model, url, reasoning_effort, exam_digest)
        );
    """)
