"""An index of the entities' names."""

from alembic import op
from psycopg.rows import dict_row

from agent.domain.assertions import EntityAssertion
from agent.stores.names import index_names
from graph_schema.ontology import Ontology

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.execute("""
        ALTER TABLE assertions ADD key text;
        UPDATE assertions SET key = assertion->'fact'->>'key';
        CREATE INDEX ON assertions (key) WHERE key IS NOT NULL;

        CREATE TABLE names (
            signature text COLLATE "C" NOT NULL,
            audience integer NOT NULL,
            key text COLLATE "C" NOT NULL,
            type text NOT NULL,
            name text NOT NULL
        );
        CREATE INDEX ON names (signature, key);
        CREATE INDEX ON names (key);
    """)
    driver = op.get_bind().connection.driver_connection
    assert driver is not None
    cursor = driver.cursor(row_factory=dict_row)
    (published,) = cursor.execute("SELECT ontology FROM published")
    if definition := published["ontology"]:
        rows = cursor.execute("SELECT assertion FROM assertions WHERE key IS NOT NULL").fetchall()
        index_names(driver, [EntityAssertion(**row["assertion"]) for row in rows], Ontology(**definition))
