"""Directories that know people and their groups."""
