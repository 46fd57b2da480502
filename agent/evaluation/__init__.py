"""Scores answers against a catalogue of labelled questions, and sets the threshold from one."""
