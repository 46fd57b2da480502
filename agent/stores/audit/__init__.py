"""The audit trail's tables: the hash chain and its index, and how they are searched, verified and erased."""
