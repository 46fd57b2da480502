"""The audit trail's tables: the hash chain and its index."""
