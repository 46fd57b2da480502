"""The knowledge folder that `proviso init` writes."""
