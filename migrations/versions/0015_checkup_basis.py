"""A check also depends on the proposals and the reviewers' decisions, which belong to no generation."""

from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    op.execute("DELETE FROM checkups; ALTER TABLE checkups DROP generation, DROP day, ADD basis text NOT NULL")
