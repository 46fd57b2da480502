"""Links from passages to documents, sections and entities."""

from alembic import op
from psycopg.rows import dict_row

from agent.domain.assertions import EntityAssertion
from agent.stores.link_index import index_entities

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.execute("""
        -- What a document is called, and, with a leading slash, what hyperlinks reach it by.
        CREATE TABLE titles (
            phrase text COLLATE "C",
            document text COLLATE "C" REFERENCES documents ON DELETE CASCADE,
            is_whole boolean NOT NULL,
            PRIMARY KEY (phrase, document)
        );
        CREATE INDEX ON titles (document);

        CREATE TABLE entity_phrases (
            phrase text COLLATE "C" NOT NULL,
            key text COLLATE "C" NOT NULL,
            audience integer NOT NULL
        );
        CREATE INDEX ON entity_phrases (phrase, key);
        CREATE INDEX ON entity_phrases (key);

        -- The titles and names that every stored passage has been searched for.
        CREATE TABLE phrases (phrase text COLLATE "C" PRIMARY KEY);

        CREATE TABLE mentions (
            document text COLLATE "C" NOT NULL REFERENCES documents ON DELETE CASCADE,
            passage integer NOT NULL,
            phrase text COLLATE "C" NOT NULL,
            piece integer NOT NULL,
            start integer NOT NULL,
            stop integer NOT NULL,
            stance text NOT NULL,
            is_capitalised boolean NOT NULL
        );
        CREATE INDEX ON mentions (document, passage);
        CREATE INDEX ON mentions (phrase, document, passage);

        CREATE TABLE addresses (
            document text COLLATE "C" NOT NULL REFERENCES documents ON DELETE CASCADE,
            passage integer NOT NULL,
            anchor text NOT NULL,
            unit text NOT NULL,
            number integer[] NOT NULL
        );
        CREATE INDEX ON addresses (document, passage);

        CREATE TABLE referrals (
            document text COLLATE "C" NOT NULL REFERENCES documents ON DELETE CASCADE,
            passage integer NOT NULL,
            handle text COLLATE "C" NOT NULL,
            stance text NOT NULL,
            low integer[] NOT NULL,
            high integer[] NOT NULL,
            reference jsonb NOT NULL
        );
        CREATE INDEX ON referrals (document, passage);
        CREATE INDEX ON referrals (handle);
    """)
    # Documents get their links at the next ingest, which reads them anew.
    driver = op.get_bind().connection.driver_connection
    assert driver is not None
    rows = driver.cursor(row_factory=dict_row).execute("SELECT assertion FROM assertions WHERE key IS NOT NULL")
    index_entities(driver, [EntityAssertion(**row["assertion"]) for row in rows.fetchall()])
