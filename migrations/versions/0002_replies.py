"""The audit trail, replies, tickets and the queue that delivers them."""

from alembic import op
from procrastinate.schema import SchemaManager

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.execute("""
        CREATE TABLE audit_records (
            sequence bigint PRIMARY KEY,
            trace_id text NOT NULL UNIQUE,
            recorded_at timestamptz NOT NULL,
            outcome text NOT NULL,
            content_digest text NOT NULL,
            previous_hash text NOT NULL,
            hash text NOT NULL
        );

        CREATE FUNCTION refuse_audit_change() RETURNS trigger LANGUAGE plpgsql AS $$
        BEGIN
            RAISE EXCEPTION 'the audit trail is append-only';
        END $$;
        CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON audit_records
            FOR EACH STATEMENT EXECUTE FUNCTION refuse_audit_change();

        -- Apart from the chain, so that content can be erased. Text, because the digest covers these exact bytes.
        CREATE TABLE audit_contents (
            sequence bigint PRIMARY KEY REFERENCES audit_records,
            salt text NOT NULL,
            content text NOT NULL
        );

        CREATE TABLE replies (
            event_id text PRIMARY KEY,
            trace_id text NOT NULL REFERENCES audit_records (trace_id),
            asker text,
            answer jsonb NOT NULL
        );

        CREATE SEQUENCE ticket_numbers;
        CREATE TABLE tickets (
            id text PRIMARY KEY,
            trace_id text NOT NULL UNIQUE REFERENCES audit_records (trace_id),
            opened_at timestamptz NOT NULL DEFAULT now(),
            content jsonb NOT NULL,
            status text NOT NULL DEFAULT 'queued' CHECK (status IN ('queued', 'delivered', 'failed')),
            attempts integer NOT NULL DEFAULT 0,
            last_error text
        );
    """)
    # Straight to the driver: SQLAlchemy would read the schema's colons and percent signs as placeholders.
    driver = op.get_bind().connection.driver_connection
    assert driver is not None
    driver.execute(SchemaManager.get_schema())
