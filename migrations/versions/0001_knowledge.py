"""Documents, passages, vectors, facts and who may read them."""

from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.execute("""
        CREATE EXTENSION IF NOT EXISTS vector;

        CREATE TABLE published (
            only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
            generation integer NOT NULL,
            stamp text NOT NULL,
            projection text NOT NULL,
            ontology json,
            folder text
        );
        INSERT INTO published (generation, stamp, projection) VALUES (0, '', '');

        CREATE TABLE audiences (
            id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
            digest text NOT NULL UNIQUE,
            readers jsonb NOT NULL
        );

        CREATE TABLE people (
            email text PRIMARY KEY,
            person jsonb NOT NULL
        );

        CREATE TABLE source_files (
            path text PRIMARY KEY,
            text text NOT NULL
        );

        CREATE TABLE documents (
            id text COLLATE "C" PRIMARY KEY,
            title text NOT NULL,
            digest text NOT NULL,
            folded_text text NOT NULL,
            audience integer NOT NULL REFERENCES audiences
        );

        -- Tells a fact whose document was deleted from one whose source is mistyped.
        CREATE TABLE deleted_documents (id text COLLATE "C" PRIMARY KEY);

        CREATE TABLE passages (
            document text COLLATE "C" REFERENCES documents ON DELETE CASCADE,
            ordinal integer,
            section text NOT NULL,
            pieces jsonb NOT NULL,
            PRIMARY KEY (document, ordinal)
        );

        CREATE TABLE windows (
            id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
            document text COLLATE "C" NOT NULL REFERENCES documents ON DELETE CASCADE,
            passage integer NOT NULL,
            first_piece integer NOT NULL,
            last_piece integer NOT NULL,
            audience integer NOT NULL,
            length integer NOT NULL,
            digest text NOT NULL,
            embedding halfvec NOT NULL
        );
        CREATE INDEX ON windows (audience) INCLUDE (length);
        CREATE INDEX ON windows (document);

        CREATE TABLE postings (
            window_id bigint NOT NULL REFERENCES windows ON DELETE CASCADE,
            term text COLLATE "C" NOT NULL,
            audience integer NOT NULL,
            frequency integer NOT NULL,
            length integer NOT NULL
        );
        CREATE INDEX ON postings (term, audience) INCLUDE (window_id, frequency, length);
        CREATE INDEX ON postings (window_id);

        CREATE TABLE embeddings (
            digest text PRIMARY KEY,
            embedding halfvec NOT NULL
        );

        CREATE TABLE assertions (
            id text PRIMARY KEY,
            type text NOT NULL,
            -- The ends of a relation; null for an entity.
            origin text,
            target text,
            audience integer NOT NULL REFERENCES audiences,
            added integer NOT NULL,
            assertion jsonb NOT NULL
        );
        CREATE INDEX ON assertions (audience) WHERE origin IS NULL;
        CREATE INDEX ON assertions (origin, type);
        CREATE INDEX ON assertions (target, type);
        CREATE INDEX ON assertions (type, audience);
    """)
