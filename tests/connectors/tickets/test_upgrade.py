from contextlib import closing

import psycopg
import sqlalchemy
from alembic import command, config
from psycopg.types.json import Jsonb

from agent.domain.ticket_content import TicketContent
from agent.settings import Settings
from agent.stores.database import MIGRATIONS, Database
from agent.stores.tickets import find_ticket


def test_a_ticket_from_before_the_desks_gets_todays_shape(databases):
    url = databases.url(databases.create("template0"))
    engine = sqlalchemy.create_engine(
        "postgresql+psycopg://", creator=lambda: psycopg.connect(url), poolclass=sqlalchemy.NullPool
    )
    with engine.begin() as connection:
        alembic = config.Config(attributes={"connection": connection})
        alembic.set_main_option("script_location", str(MIGRATIONS))
        command.upgrade(alembic, "0003")
    old = {
        "question": "Who?",
        "language": "en",
        "reason": "no_rule",
        "asker": {"email": None, "name": "", "roles": ["role.clerk"]},
        "passages": [{"document": "docs/rules.md", "section": "Loans", "quote": "No loans."}],
    }
    with psycopg.connect(url) as connection:
        connection.execute("INSERT INTO audit_records VALUES (1, 'trace', now(), 'escalated', '', '', '')")
        connection.execute("INSERT INTO tickets (id, trace_id, content) VALUES ('T-1', 'trace', %s)", [Jsonb(old)])
    with closing(Database(Settings(database_url=url))) as database:
        content = TicketContent.model_validate(find_ticket(database, "T-1").content)
    assert (content.asker.roles[0].key, content.passages[0].quote) == ("role.clerk", "No loans.")
