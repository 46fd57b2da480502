"""An HTTP receiver on loopback, standing in for a ticket system or a collector."""

from tests.support.http import LocalServer, QuietHandler


class Receiver(LocalServer):
    """Answers with the queued `(status, headers)` replies, then with 200."""

    def __init__(self):
        super().__init__(_Handler)
        self.requests, self.replies = [], []


class _Handler(QuietHandler):
    def do_POST(self):
        body = self.read_body()
        self.server.requests.append((self.path, dict(self.headers), body))
        status, headers = self.server.replies.pop(0) if self.server.replies else (200, {})
        self.respond(status, headers)
