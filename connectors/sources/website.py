"""A website, by its sitemap. Its readers are those that sources.yaml states."""

import hashlib
import json
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from datetime import UTC, date, datetime, timedelta
from fnmatch import fnmatchcase
from functools import cache, partial
from pathlib import PurePosixPath
from urllib.parse import unquote

import httpx
from lxml import etree

from agent.documents.document import Original
from agent.documents.listing import document_id
from agent.documents.readers.formats import is_supported
from agent.documents.readers.limits import within_size
from agent.documents.report import BadFile
from agent.domain.sources import Denied, Fetched, Scan, SourceEntry
from connectors.sources.client import Rejected, SourceClient, basic
from connectors.sources.declarations import DeclaredWebsite, secret

_CONDITIONS = {"etag": "if-none-match", "last-modified": "if-modified-since"}
_ID_CHARACTERS = 400
# The sitemap protocol's own limit.
_SITEMAP_BYTES = 50 * 2**20
_MAX_SITEMAPS, _MAX_URLS = 1000, 200_000
_GZIP = b"\x1f\x8b"


class Website:
    max_age = None

    def __init__(self, name: str, declared: DeclaredWebsite, resources: ExitStack) -> None:
        self.name, self._declared = name, declared
        authorization = self._authorization if declared.token_env else None
        self._client = SourceClient("the website", str(declared.sitemap), authorization, resources)

    def scan(self, scan: Scan) -> None:
        # First, so that a change of readers holds even while the site is down.
        scan.members[principal := scan.principal("readers")] = set(self._declared.readers)
        elsewhere = 0
        for url, lastmod in _listed_pages(self._client, str(self._declared.sitemap)):
            if (document := self._document_at(url)) is None:
                elsewhere += 1
            elif self._is_included(unquote(httpx.URL(url).path)):
                version, day = _read_lastmod(lastmod)
                scan.add(SourceEntry(id=document, readers=((principal,),), version=version, url=url, date=day))
        if elsewhere:
            scan.report.warn(self.name, f"skipped {elsewhere} URLs whose scheme, host or port is not the sitemap's")

    def fetch(self, entry: SourceEntry, validator: str) -> Fetched | None:
        url = httpx.URL(entry.url or "")
        try:
            reply = self._client.get(str(url), json.loads(validator or "{}"))
        except Rejected as error:
            if error.response.status_code in (httpx.codes.UNAUTHORIZED, httpx.codes.GONE):
                raise Denied(str(error)) from None
            raise
        if reply.url.path.rstrip("/").lower() != url.path.rstrip("/").lower():
            # As likely as not a login form, which would take the place of the page.
            raise Denied(f"it redirects to {reply.url.path}; the sitemap must list final addresses")
        if reply.status_code == httpx.codes.NOT_MODIFIED:
            return None
        media_type = reply.headers.get("content-type", "")
        form = media_type if is_supported(media_type) else PurePosixPath(url.path).name
        original = Original(entry.id, reply.content, form, images=cache(partial(self._image, reply.url)))
        conditions = {sent: reply.headers[name] for name, sent in _CONDITIONS.items() if name in reply.headers}
        return Fetched(original, json.dumps({k: v for k, v in conditions.items() if v.isascii()}), self._document_at)

    def _image(self, page: httpx.URL, reference: str) -> bytes | None:
        """One that is missing or barred goes unread. An outage fails the page, so that it is tried again."""
        with suppress(httpx.InvalidURL, Denied, Rejected):
            url = page.join(reference)
            if self._client.is_home(url) and not self._is_excluded(unquote(url.path)):
                return self._client.get(str(url)).content
        return None

    def _document_at(self, url: str) -> str | None:
        if not self._client.is_home(url):
            return None
        parts = httpx.URL(url)
        path = parts.path + "index" * parts.path.endswith("/") + (f"?{parts.query.decode()}" if parts.query else "")
        if len(path) > _ID_CHARACTERS:
            path = f"{path[:_ID_CHARACTERS]}-{hashlib.sha256(path.encode()).hexdigest()[:16]}"
        return document_id(self.name + path)

    def _is_included(self, path: str) -> bool:
        return any(fnmatchcase(path, pattern) for pattern in self._declared.include) and not self._is_excluded(path)

    def _is_excluded(self, path: str) -> bool:
        return any(fnmatchcase(path.lower(), pattern.lower()) for pattern in self._declared.exclude)

    def _authorization(self) -> str:
        token = secret(self._declared.token_env or "")
        if not (self._declared.user or (token.isascii() and token.isprintable())):
            raise BadFile(f"{self._declared.token_env} holds a character that no token has")
        return basic(self._declared.user, token) if self._declared.user else f"Bearer {token}"


def _listed_pages(client: SourceClient, sitemap: str) -> Iterator[tuple[str, str]]:
    """Each URL with its `lastmod`, through indexes and gzip. Raises BadFile unless every sitemap could be read."""
    sitemaps, count = [sitemap], 0
    for url in sitemaps:
        try:
            root = _parsed_sitemap(client.get(url, limit=_SITEMAP_BYTES).content)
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


def _parsed_sitemap(data: bytes) -> etree._Element:
    if data.startswith(_GZIP):
        unpacker = zlib.decompressobj(wbits=zlib.MAX_WBITS | 16)
        try:
            data = unpacker.decompress(data, _SITEMAP_BYTES + 1)
        except zlib.error:
            raise BadFile("it is not valid gzip") from None
        within_size(len(data), _SITEMAP_BYTES)
    try:
        # Strict, since half a sitemap would delete the other half. Many a CMS sends a blank line first.
        root = etree.fromstring(data.lstrip(), etree.XMLParser(resolve_entities=False, no_network=True))
    except etree.XMLSyntaxError as error:
        raise BadFile(f"it is not valid XML in line {error.lineno}") from None
    if etree.QName(root).localname not in ("urlset", "sitemapindex"):
        raise BadFile("it is not a sitemap")
    return root


def _read_lastmod(lastmod: str) -> tuple[str, date | None]:
    """The version and the day. A day without a time is no version while the page can still change on it."""
    try:
        day = datetime.fromisoformat(lastmod).date()
    except ValueError:
        return "", None
    is_open = "T" not in lastmod and day >= datetime.now(UTC).date() - timedelta(days=1)
    return "" if is_open else lastmod, day
