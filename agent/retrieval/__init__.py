"""Plans, graph traversal and text evidence."""
