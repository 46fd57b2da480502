"""For each piece of a passage, the generation that brought it. What is stored already counts as older than any rule."""

from alembic import op

revision = "0021"
down_revision = "0020"


def upgrade() -> None:
    op.execute("ALTER TABLE passages ADD arrived integer[] NOT NULL DEFAULT '{}'")
