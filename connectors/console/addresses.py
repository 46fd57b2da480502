"""The addresses of the console's pages."""

from urllib.parse import urlencode

from agent.documents.highlighting import fingerprint
from agent.domain.answers import Answer, Citation
from connectors.console.settings import ROOT


def url(path: str, /, **query: object) -> str:
    given = {name: value for name, value in query.items() if value not in (None, "")}
    return f"{ROOT}/{path}?{urlencode(given)}" if given else f"{ROOT}/{path}"


def source_url(document: str, quote: str | None = "", section: str | None = "") -> str:
    """The document with the quote highlighted. The address holds none of its words, since it lands in logs."""
    at = fingerprint(quote or "", section or "")
    return url("documents/read", id=document, at=at) + ("#quote" if at else "")


def with_console_urls(answer: Answer, origin: str | None) -> Answer:
    def linked(each: Citation) -> Citation:
        address = f"{origin}{source_url(each.document, each.quote, each.section)}" if origin and each.document else None
        return each.model_copy(update={"console_url": address})

    return answer.model_copy(update={"citations": list(map(linked, answer.citations))})
