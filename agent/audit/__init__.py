"""The audit trail as people read, export and sign it."""
