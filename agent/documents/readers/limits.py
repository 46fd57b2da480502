"""What one document may cost. The table in docs/documents.md states these."""

from agent.documents.report import BadFile

MAX_DOCUMENT_BYTES = 100 * 2**20
MAX_TEXT_BYTES = 10 * 2**20
MAX_UNPACKED_BYTES = 400 * 2**20
# Parsed, XML takes about ten times its size.
MAX_XML_BYTES = 80 * 2**20
MAX_PARTS = 20_000
MAX_PAGES = 2_000
MAX_OBJECTS_A_PAGE = 100_000
MAX_CHARACTERS = 10_000_000
MAX_CELLS = 250_000
MAX_COLUMNS = 1_000
MAX_IMAGES = 5_000
MAX_PIXELS = 50_000_000


def within(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise BadFile(f"it has more than the limit of {limit:,} {what}")


def within_size(size: int, limit: int, subject: str = "it") -> None:
    if size > limit:
        raise BadFile(f"{subject} is larger than the limit of {limit // 2**20} MB")
