"""Reads the lines of a JSONL file: a batch, a catalogue or a saved run."""

from pathlib import Path

from agent.documents.listing import decode
from agent.documents.report import BadFile
from agent.errors import Refusal


def numbered_lines(path: Path) -> list[tuple[int, str]]:
    """Those that are not blank."""
    try:
        lines = decode(path.read_bytes()).replace("\r\n", "\n").replace("\r", "\n").split("\n")
    except (OSError, BadFile) as error:
        raise Refusal(f"Cannot read {path}: {getattr(error, 'strerror', error)}") from error
    return [(number, line) for number, line in enumerate(lines, start=1) if line.strip()]
