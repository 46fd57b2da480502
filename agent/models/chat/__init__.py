"""The client of the optional chat model."""
