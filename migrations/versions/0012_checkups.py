"""The summary of the last check."""

from alembic import op

revision = "0012"
down_revision = "0013"


def upgrade() -> None:
    op.execute("CREATE TABLE checkups (generation integer NOT NULL, day date NOT NULL, summary text NOT NULL)")
