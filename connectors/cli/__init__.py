"""The `proviso` command."""
