"""The phrases by which texts name an entity join its other signatures in the index of names."""

from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    op.execute("""
        INSERT INTO names (signature, audience, key, type, name)
        SELECT 't:' || phrase, audience, key, '', '' FROM entity_phrases;
        DROP TABLE entity_phrases;
    """)
