"""Review: the queue, its items beside their quotes, and the decisions on them."""

from connectors.console.pages.review import extraction, item, phrasings, restrictions, stale, together
from connectors.console.pages.review.listing import router

for pages in (extraction, item, together, phrasings, restrictions, stale):
    router.include_router(pages.router)
