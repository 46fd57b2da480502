"""The pages that a sitemap lists, through indexes and gzip."""

import zlib
from collections.abc import Iterator

from lxml import etree

from agent.documents.readers.limits import within_size
from agent.documents.report import BadFile
from connectors.sources.client import SourceClient

# The protocol's own limit.
_MAX_BYTES = 50 * 2**20
_MAX_SITEMAPS = 1000
_MAX_URLS = 200_000
_GZIP = b"\x1f\x8b"


def listed_pages(client: SourceClient, sitemap: str) -> Iterator[tuple[str, str]]:
    """Each URL with its `lastmod`, as written. Raises BadFile unless every sitemap could be read."""
    sitemaps, count = [sitemap], 0
    for url in sitemaps:
        try:
            root = _parsed(client.get(url, limit=_MAX_BYTES).data)
        except BadFile as error:
            raise BadFile(f"{url.partition('?')[0]}: {error}") from None
        for element in root.iterchildren("{*}url", "{*}sitemap"):
            location = (element.findtext("{*}loc") or "").strip()
            if etree.QName(element).localname == "url":
                count += 1
                yield location, (element.findtext("{*}lastmod") or "").strip()
            elif location not in sitemaps:
                sitemaps.append(location)
            if len(sitemaps) > _MAX_SITEMAPS or count > _MAX_URLS:
                raise BadFile(f"the limits are {_MAX_SITEMAPS:,} sitemaps and {_MAX_URLS:,} URLs")


def _parsed(data: bytes) -> etree._Element:
    if data.startswith(_GZIP):
        unpacker = zlib.decompressobj(wbits=zlib.MAX_WBITS | 16)
        try:
            data = unpacker.decompress(data, _MAX_BYTES + 1)
        except zlib.error:
            raise BadFile("it is not valid gzip") from None
        within_size(len(data), _MAX_BYTES)
    try:
        # Strict, since half a sitemap would delete the other half. Many a CMS sends a blank line first.
        root = etree.fromstring(data.lstrip(), etree.XMLParser(resolve_entities=False, no_network=True))
    except etree.XMLSyntaxError as error:
        raise BadFile(f"it is not valid XML in line {error.lineno}") from None
    if etree.QName(root).localname not in ("urlset", "sitemapindex"):
        raise BadFile("it is not a sitemap")
    return root
