"""A CMS on loopback, with a sitemap index, a packed sitemap, and entity tags."""

import gzip
import hashlib
from xml.sax.saxutils import escape

from tests.support.loopback import Loopback

_NAMESPACE = 'xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"'


class Website(Loopback):
    def __init__(self):
        self.pages, self.lastmod, self.also_listed = {}, {}, []
        super().__init__(
            {"/sitemap.xml": self._index, r"/maps/(\d)\.xml(\.gz)?": self._map, "(/.*)": self._page}.items()
        )

    def _index(self, call):
        maps = "".join(f"<sitemap><loc>{self.url}/maps/{name}</loc></sitemap>" for name in ("0.xml", "1.xml.gz"))
        return f'\n<?xml version="1.0"?><sitemapindex {_NAMESPACE}>{maps}</sitemapindex>'.encode()

    def _map(self, call, number, is_packed):
        listed = [(self.url + path, self.lastmod.get(path, "")) for path in self.pages]
        urls = [
            f"<url><loc> {escape(url)} </loc>{lastmod and f'<lastmod>{lastmod}</lastmod>'}</url>"
            for url, lastmod in [*listed, *((each, "") for each in self.also_listed)][int(number) :: 2]
        ]
        data = f"<urlset {_NAMESPACE}>{''.join(urls)}</urlset>".encode()
        return gzip.compress(data) if is_packed else data

    def _page(self, call, path):
        data = self.pages[path] if isinstance(self.pages[path], bytes) else self.pages[path].encode()
        headers = {"etag": f'"{hashlib.sha256(data).hexdigest()[:12]}"', "content-type": "text/html; charset=utf-8"}
        return (304, b"", headers) if call.headers.get("if-none-match") == headers["etag"] else (200, data, headers)
