"""Which reader a file name or media type calls for."""

from pathlib import PurePosixPath

from agent.documents.report import BadFile

# The body of a Confluence page in storage format. Atlassian names no media type for it.
CONFLUENCE_STORAGE = "application/x-confluence-storage"

_OFFICE = "application/vnd.openxmlformats-officedocument"
_MEDIA_TYPES = {
    "application/pdf": "pdf",
    f"{_OFFICE}.wordprocessingml.document": "docx",
    f"{_OFFICE}.presentationml.presentation": "pptx",
    f"{_OFFICE}.spreadsheetml.sheet": "xlsx",
    "text/csv": "csv",
    "text/html": "html",
    "application/xhtml+xml": "html",
    CONFLUENCE_STORAGE: "confluence",
    "text/markdown": "markdown",
    "text/plain": "text",
    "image/png": "image",
    "image/jpeg": "image",
}
_SUFFIXES = {f".{name}": name for name in ("pdf", "docx", "pptx", "xlsx", "csv", "html")}
_SUFFIXES |= {".htm": "html", ".md": "markdown", ".markdown": "markdown", ".txt": "text"}
_SUFFIXES |= dict.fromkeys([".png", ".jpg", ".jpeg"], "image")
SUFFIXES = tuple(_SUFFIXES)


def is_supported(form: str) -> bool:
    """`form` is a file name or a media type."""
    return _find(form) is not None


def format_of(form: str) -> str:
    if (found := _find(form)) is None:
        raise BadFile(f"its type is not supported; the supported types are {', '.join(SUFFIXES)}")
    return found


def _find(form: str) -> str | None:
    media_type = form.partition(";")[0].strip().lower()
    return _MEDIA_TYPES.get(media_type) or _SUFFIXES.get(PurePosixPath(form).suffix.lower())
