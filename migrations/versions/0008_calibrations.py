"""The thresholds that `proviso calibrate` has set. The newest is in force."""

from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.execute("""
        CREATE TABLE calibrations (
            id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
            threshold float8 NOT NULL CHECK (threshold BETWEEN 0 AND 1),
            grounds jsonb NOT NULL,
            created_at timestamptz NOT NULL DEFAULT now()
        );
    """)
