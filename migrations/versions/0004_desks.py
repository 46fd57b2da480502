"""A ticket's number at the desk, its resolutions, and its fuller content."""

from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.execute("""
        ALTER TABLE tickets ADD number text, ADD url text, ADD resolution text, ADD resolved_at timestamptz,
            ADD unconfirmed_since timestamptz,
            DROP CONSTRAINT tickets_status_check,
            ADD CHECK (status IN ('queued', 'delivered', 'failed', 'resolved'));
        CREATE INDEX ON tickets (number);
        CREATE INDEX ON tickets (unconfirmed_since) WHERE status = 'queued';

        -- The digests of the ids of the desk's messages, so that a repeated one is dropped.
        CREATE TABLE ticket_resolutions (
            ticket text REFERENCES tickets ON DELETE CASCADE,
            message text,
            PRIMARY KEY (ticket, message)
        );

        -- Tickets that still wait must be fit for any desk.
        UPDATE tickets SET content = content || jsonb_build_object(
            'asker', (content->'asker') || jsonb_build_object('roles', (
                SELECT coalesce(jsonb_agg(jsonb_build_object('key', role, 'name', role)), '[]')
                FROM jsonb_array_elements(content->'asker'->'roles') role)),
            'passages', (
                SELECT coalesce(jsonb_agg(passage || jsonb_build_object('title', '', 'url', NULL)), '[]')
                FROM jsonb_array_elements(content->'passages') passage),
            'conversation', jsonb_build_array(),
            'understood', jsonb_build_object('entities', jsonb_build_array(), 'settled', jsonb_build_array()),
            'teams', jsonb_build_array());
    """)
