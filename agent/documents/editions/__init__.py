"""What a document says of its own edition: when it holds, and what it replaces."""
