"""The other words that a chat model has proposed for actions and conditions."""

from alembic import op

revision = "0024"
down_revision = "0023"


def upgrade() -> None:
    op.execute("CREATE TABLE phrasings (digest text PRIMARY KEY, key text NOT NULL, phrasings text NOT NULL)")
