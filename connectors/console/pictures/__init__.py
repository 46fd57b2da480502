"""Where the parts of each picture go. The templates draw them, so that all text is escaped."""
