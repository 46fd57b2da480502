"""A ticket's number at the desk, and its resolution."""

from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.execute("""
        ALTER TABLE tickets ADD number text, ADD url text, ADD resolution text, ADD resolved_at timestamptz,
            DROP CONSTRAINT tickets_status_check,
            ADD CHECK (status IN ('queued', 'delivered', 'failed', 'resolved'));
        CREATE INDEX ON tickets (number);
    """)
