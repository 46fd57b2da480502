"""The tables of release 0.1.0. Older databases cannot be upgraded."""

from alembic import op
from langgraph.checkpoint.postgres import PostgresSaver
from procrastinate.schema import SchemaManager

revision = "0015"
down_revision = None

_CHECKPOINTER_STEPS = 10

_KNOWLEDGE = """
    CREATE EXTENSION IF NOT EXISTS vector;

    CREATE TABLE published (
        only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
        generation integer NOT NULL,
        stamp text NOT NULL,
        projection text NOT NULL,
        ontology json,
        folder text,
        -- Which embedder made the vectors.
        space jsonb,
        facts text,
        fact_messages jsonb NOT NULL DEFAULT '[]'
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
    CREATE INDEX ON people (lower(person->>'slack_id'));
    CREATE INDEX ON people (lower(person->>'teams_id'));

    CREATE TABLE groups (
        name text PRIMARY KEY,
        definition jsonb NOT NULL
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
        audience integer NOT NULL REFERENCES audiences,
        date date,
        unread_images integer NOT NULL DEFAULT 0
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

    -- A second embedder's vectors wait beside the first's until `proviso reindex` switches.
    CREATE TABLE embeddings (
        digest text,
        embedding halfvec NOT NULL,
        space text,
        PRIMARY KEY (digest, space)
    );

    CREATE TABLE assertions (
        id text PRIMARY KEY,
        type text NOT NULL,
        -- The ends of a relation; null for an entity.
        origin text,
        target text,
        audience integer NOT NULL REFERENCES audiences,
        added integer NOT NULL,
        assertion jsonb NOT NULL,
        -- Of an entity.
        key text
    );
    CREATE INDEX ON assertions (audience) WHERE origin IS NULL;
    CREATE INDEX ON assertions (origin, type);
    CREATE INDEX ON assertions (target, type);
    CREATE INDEX ON assertions (type, audience);
    CREATE INDEX ON assertions (key) WHERE key IS NOT NULL;
"""

_NAMES_AND_LINKS = """
    CREATE TABLE names (
        signature text COLLATE "C" NOT NULL,
        audience integer NOT NULL,
        key text COLLATE "C" NOT NULL,
        type text NOT NULL,
        name text NOT NULL
    );
    CREATE INDEX ON names (signature, key);
    CREATE INDEX ON names (key);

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
"""

_SOURCES = """
    CREATE TABLE sources (
        name text PRIMARY KEY,
        -- As in sources.yaml. Null for a folder that is only ever ingested by hand.
        declaration jsonb,
        is_removed boolean NOT NULL DEFAULT false,
        memory text NOT NULL DEFAULT '',
        sync_every interval,
        refresh_every interval,
        sync_due timestamptz NOT NULL DEFAULT now(),
        refresh_due timestamptz NOT NULL DEFAULT now(),
        -- When the last complete scan began, and for how long its permissions are trusted.
        checked_at timestamptz,
        max_age interval,
        tried_at timestamptz,
        synced_at timestamptz,
        sync_messages jsonb NOT NULL DEFAULT '[]',
        refresh_messages jsonb NOT NULL DEFAULT '[]'
    );

    -- A source's user or group, and one of Proviso's principals that counts as it.
    CREATE TABLE memberships (
        member text NOT NULL,
        principal text NOT NULL,
        source text NOT NULL REFERENCES sources ON DELETE CASCADE,
        PRIMARY KEY (member, principal)
    );

    CREATE TABLE ledger (
        id text COLLATE "C" PRIMARY KEY,
        source text NOT NULL REFERENCES sources ON DELETE CASCADE,
        -- Audiences: by the newest scan, when the stored text was last known to be current, and as published.
        readers integer NOT NULL,
        text_readers integer,
        audience integer,
        version text NOT NULL DEFAULT '',
        validator text NOT NULL DEFAULT '',
        url text,
        date date
    );
    CREATE INDEX ON ledger (source);
    CREATE INDEX ON ledger (audience) WHERE readers <> audience;

    CREATE TABLE staged (
        id text COLLATE "C" PRIMARY KEY,
        source text NOT NULL REFERENCES sources ON DELETE CASCADE,
        task text NOT NULL,
        result text,
        digests text[] NOT NULL DEFAULT '{}'
    );
"""

_REVIEW = """
    -- No foreign keys here and in proposals: a changed document is written anew, and its other sections stay.
    CREATE TABLE readings (
        document text COLLATE "C",
        section text,
        ordinal integer NOT NULL,
        digest text NOT NULL,
        -- Null where nothing was found.
        reading text,
        PRIMARY KEY (document, section)
    );

    CREATE TABLE extracted (
        document text COLLATE "C" PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
        -- The extractor that last tried, and why a section failed.
        stamp text NOT NULL,
        failure text,
        tried_at timestamptz NOT NULL DEFAULT now(),
        is_linked boolean NOT NULL DEFAULT false
    );

    CREATE TABLE backfill (
        only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
        -- The generation and the count of decisions that the proposals were linked to.
        generation integer NOT NULL DEFAULT 0,
        linked_decisions bigint NOT NULL DEFAULT 0,
        decisions bigint NOT NULL DEFAULT 0,
        stamp text NOT NULL DEFAULT '',
        rejected jsonb NOT NULL DEFAULT '{}',
        -- After a failure, workers wait until then, or for another generation.
        retry_at timestamptz NOT NULL DEFAULT now(),
        failed_generation integer
    );
    INSERT INTO backfill DEFAULT VALUES;

    -- The embedder's vectors and the reranker's scores.
    CREATE TABLE linking_results (
        digest text PRIMARY KEY,
        result vector NOT NULL
    );

    CREATE TABLE proposals (
        id text PRIMARY KEY,
        document text COLLATE "C" NOT NULL,
        -- The keys that its relations start from and lead to.
        ends text[] NOT NULL,
        candidate text NOT NULL
    );
    CREATE INDEX ON proposals (document);
    CREATE INDEX ON proposals USING gin (ends);

    CREATE TABLE decisions (
        id text PRIMARY KEY,
        sequence bigint GENERATED ALWAYS AS IDENTITY,
        decision text NOT NULL
    );

    -- The summary of the last check.
    CREATE TABLE checkups (summary text NOT NULL, basis text NOT NULL);

    -- The thresholds that `proviso calibrate` has set. The newest is in force.
    CREATE TABLE calibrations (
        id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        threshold float8 NOT NULL CHECK (threshold BETWEEN 0 AND 1),
        grounds jsonb NOT NULL,
        created_at timestamptz NOT NULL DEFAULT now()
    );
"""

_AUDIT = """
    CREATE TABLE audit_records (
        sequence bigint PRIMARY KEY,
        trace_id text NOT NULL UNIQUE,
        recorded_at timestamptz NOT NULL,
        outcome text NOT NULL,
        content_digest text NOT NULL,
        previous_hash text NOT NULL,
        hash text NOT NULL
    );
    CREATE INDEX ON audit_records (recorded_at, sequence);

    CREATE FUNCTION refuse_audit_change() RETURNS trigger LANGUAGE plpgsql AS $$
        BEGIN
            RAISE EXCEPTION 'the audit trail is append-only';
        END $$;
    CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON audit_records
        FOR EACH STATEMENT EXECUTE FUNCTION refuse_audit_change();

    -- Apart from the chain, so that content can be erased. Text, because the digest covers these exact bytes.
    CREATE TABLE audit_contents (
        sequence bigint PRIMARY KEY REFERENCES audit_records,
        salt text,
        content text,
        -- The record of the erasure that took both.
        erased_by bigint
    );
    CREATE INDEX ON audit_contents (sequence) WHERE content IS NOT NULL;

    -- The trail's index, which can be built again: what a list shows of a record, and what it takes to see it.
    CREATE TABLE audit_entries (
        sequence bigint PRIMARY KEY,
        person text,
        asker text,
        thread text,
        documents text[] NOT NULL,
        grounds text[] NOT NULL,
        audiences integer[] NOT NULL,
        summary text NOT NULL,
        verdict text,
        reason text,
        language text
    );
    CREATE INDEX ON audit_entries (asker) WHERE asker IS NOT NULL;
    CREATE INDEX ON audit_entries (thread, sequence) WHERE thread IS NOT NULL;

    -- Which of a block's records have a word, a person or a document. Spare room keeps updates within a page.
    CREATE TABLE audit_terms (
        block integer,
        term text COLLATE "C",
        bits bit(4096) NOT NULL,
        PRIMARY KEY (block, term)
    ) WITH (fillfactor = 70);

    CREATE TABLE audit_days (
        day date,
        outcome text,
        questions integer NOT NULL,
        PRIMARY KEY (day, outcome)
    );
"""

_REPLIES = """
    CREATE TABLE replies (
        event_id text PRIMARY KEY,
        trace_id text NOT NULL UNIQUE REFERENCES audit_records (trace_id),
        asker text,
        answer jsonb NOT NULL,
        -- What it was worked out from.
        audiences integer[] NOT NULL DEFAULT '{}',
        generation integer,
        roles text[],
        -- Where the checkpointer keeps the conversation as it was after this reply.
        thread text NOT NULL DEFAULT '',
        checkpoint text,
        -- The answer that the asker wanted a human for.
        about text
    );
    CREATE INDEX ON replies (about) WHERE about IS NOT NULL;
    CREATE INDEX ON replies (asker);

    CREATE SEQUENCE ticket_numbers;
    CREATE TABLE tickets (
        id text PRIMARY KEY,
        trace_id text NOT NULL UNIQUE REFERENCES audit_records (trace_id),
        opened_at timestamptz NOT NULL DEFAULT now(),
        content jsonb NOT NULL,
        status text NOT NULL DEFAULT 'queued' CHECK (status IN ('queued', 'delivered', 'failed', 'resolved')),
        attempts integer NOT NULL DEFAULT 0,
        last_error text,
        -- At the desk.
        number text,
        url text,
        resolution text,
        resolved_at timestamptz,
        unconfirmed_since timestamptz
    );
    CREATE INDEX ON tickets (number);
    CREATE INDEX ON tickets (unconfirmed_since) WHERE status = 'queued';

    -- The digests of the ids of the desk's messages, so that a repeated one is dropped.
    CREATE TABLE ticket_resolutions (
        ticket text REFERENCES tickets ON DELETE CASCADE,
        message text,
        PRIMARY KEY (ticket, message)
    );

    CREATE TABLE feedback (
        trace_id text PRIMARY KEY REFERENCES replies (trace_id) ON DELETE CASCADE,
        rating text NOT NULL CHECK (rating IN ('helpful', 'wrong')),
        comment text NOT NULL,
        given_at timestamptz NOT NULL DEFAULT now()
    );
    CREATE INDEX ON feedback (given_at);

    CREATE TABLE rates (
        sender text PRIMARY KEY,
        since timestamptz NOT NULL DEFAULT now(),
        messages integer NOT NULL DEFAULT 1
    );

    CREATE TABLE chat_events (
        id text PRIMARY KEY,
        sender text NOT NULL,
        received_at timestamptz NOT NULL DEFAULT now(),
        event jsonb NOT NULL,
        status text NOT NULL DEFAULT 'queued' CHECK (status IN ('queued', 'done', 'failed')),
        last_error text
    );
    CREATE INDEX ON chat_events (received_at) WHERE status = 'failed';

    -- One row for each post that went out, so that a second attempt does not repeat it.
    CREATE TABLE chat_posts (
        purpose text,
        part integer,
        sender text NOT NULL,
        posted_at timestamptz NOT NULL DEFAULT now(),
        place text NOT NULL,
        thread text NOT NULL,
        message text NOT NULL,
        -- Of a private answer: its trace id, its conversation, and the event whose room it can be shared in.
        trace_id text,
        conversation text,
        origin text,
        PRIMARY KEY (purpose, part)
    );
    CREATE INDEX ON chat_posts (sender, posted_at);
    CREATE INDEX ON chat_posts (trace_id);
"""

_SIGN_INS = """
    CREATE TABLE api_keys (
        id text PRIMARY KEY,
        digest text NOT NULL UNIQUE,
        name text NOT NULL,
        person text,
        asks_for_others boolean NOT NULL,
        created_at timestamptz NOT NULL DEFAULT now(),
        revoked_at timestamptz,
        CHECK (person IS NOT NULL OR asks_for_others)
    );

    CREATE TABLE console_sessions (
        digest text PRIMARY KEY,
        -- A link opens no page. It is exchanged for a session, once.
        is_link boolean NOT NULL,
        email text,
        roles text[] NOT NULL,
        began_at timestamptz NOT NULL DEFAULT now(),
        seen_at timestamptz NOT NULL DEFAULT now(),
        ends_at timestamptz NOT NULL
    );
"""


def upgrade() -> None:
    for tables in (_KNOWLEDGE, _NAMES_AND_LINKS, _SOURCES, _REVIEW, _AUDIT, _REPLIES, _SIGN_INS):
        op.execute(tables)
    # Straight to the driver: SQLAlchemy would read the schema's colons and percent signs as placeholders.
    driver = op.get_bind().connection.driver_connection
    assert driver is not None
    driver.execute(SchemaManager.get_schema())
    # The checkpointer's own `setup` cannot run inside a transaction.
    for number, step in enumerate(PostgresSaver.MIGRATIONS[:_CHECKPOINTER_STEPS]):
        op.execute(step.replace(" CONCURRENTLY", ""))
        op.execute(f"INSERT INTO checkpoint_migrations (v) VALUES ({number})")
