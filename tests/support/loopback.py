"""What the fakes of the sources share: routes on loopback, a log of calls, and failures on demand."""

import json
import re
import threading
from dataclasses import dataclass
from urllib.parse import parse_qsl, unquote, urlsplit

from tests.support.http import LocalServer, QuietHandler


@dataclass
class Call:
    path: str
    query: dict
    headers: dict
    form: dict


class Loopback(LocalServer):
    """A route is a pattern for the path and a function, which gives a body or `(status, body, headers)`."""

    def __init__(self, routes=()):
        super().__init__(_Handler)
        self.routes, self.calls, self._upsets, self._lock = list(routes), [], [], threading.Lock()

    def upset(self, pattern, status, headers=None, times=10**6, after=0, body=b"{}"):
        """The calls whose path and query match get this reply, but for the first `after` of them."""
        self._upsets.append([pattern, (status, body, headers or {}), times, after])

    def recover(self):
        self._upsets.clear()

    def count(self, pattern):
        return sum(bool(re.search(pattern, call.path)) for call in self.calls)

    def turned_away(self, call):
        return None

    def reply(self, target, call):
        with self._lock:
            self.calls.append(call)
            for upset in (each for each in self._upsets if re.search(each[0], target) and each[2]):
                upset[3] -= 1
                if upset[3] < 0:
                    upset[2] -= 1
                    return upset[1]
        for pattern, answer in self.routes:
            if found := re.fullmatch(pattern, call.path):
                try:
                    return self.turned_away(call) or answer(call, *found.groups())
                except KeyError:
                    break
        return 404, {"message": "not found"}, {}


class _Handler(QuietHandler):
    def do_GET(self):
        parts, sent = urlsplit(self.path), self.read_body().decode()
        headers = {name.lower(): value for name, value in self.headers.items()}
        call = Call(unquote(parts.path), dict(parse_qsl(parts.query)), headers, dict(parse_qsl(sent)))
        reply = self.server.reply(self.path, call)
        status, body, headers = reply if isinstance(reply, tuple) else (200, reply, {})
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.respond(status, {"content-type": "application/json", **headers}, data)

    do_POST = do_GET
