"""Where a cited passage stands in its original, and how that is shown."""

from collections.abc import Sequence
from typing import TypeVar

from agent.documents.originals import blocks_of, link_into
from agent.domain.answers import Citation, Location
from agent.drafting.wording import Wording
from agent.settings import Settings
from agent.stores.snapshot import DocumentOrigin, Snapshot

_Placed = TypeVar("_Placed", bound=Location)


def with_origins(places: Sequence[_Placed], snapshot: Snapshot, settings: Settings) -> list[_Placed]:
    """With each document's date and link."""
    origins = snapshot.origins(place.document for place in places) if places else {}

    def completed(place: _Placed) -> _Placed:
        if (origin := origins.get(place.document)) is None:
            return place
        url = original_url(place.document, origin, settings)
        url = url and link_into(url, place.page, blocks_of(place.quote) if isinstance(place, Citation) else ())
        return place.model_copy(update={"url": url, "date": origin.date and origin.date.isoformat()})

    return list(map(completed, places))


def original_url(document: str, origin: DocumentOrigin, settings: Settings) -> str | None:
    url = origin.url or (settings.link_to(document) if origin.is_in_knowledge_folder else None)
    return url if url and url.lower().startswith(("https://", "http://")) else None


def by_document(citations: Sequence[Citation]) -> dict[str, list[Citation]]:
    grouped: dict[str, list[Citation]] = {}
    for citation in citations:
        grouped.setdefault(citation.document, []).append(citation)
    return grouped


def whereabouts(places: Sequence[Location], language: str) -> list[str]:
    """The pages, slides or sheets of places in one document, and its date."""
    parts = []
    for unit, fields in {"page": ("page", "last_page"), "slide": ("slide",), "sheet": ("sheet",)}.items():
        if which := sorted({each for place in places for field in fields if (each := getattr(place, field))}):
            parts.append(Wording(language).say(f"at_{unit}", which=", ".join(map(str, which))))
    return [*parts, *filter(None, [places[0].date])]
