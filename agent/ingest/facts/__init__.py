"""From facts files and reviewers' decisions to the assertions of a generation."""
