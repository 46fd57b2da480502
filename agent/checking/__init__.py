"""`proviso check`: faults that lie between facts, each of which is valid by itself."""
