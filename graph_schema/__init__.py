"""The ontology, facts, plans and their Cypher. Pure: no database, no network."""
