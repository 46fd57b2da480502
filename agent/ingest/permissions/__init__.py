"""Who may read the documents of a folder."""
