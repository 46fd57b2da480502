"""Errors whose message is meant for the person who ran the command or asked the question."""


class ProvisoError(Exception):
    """Says what went wrong and who must do what."""


class Refusal(ProvisoError):
    """The input cannot be accepted as it is."""


class NotFound(Refusal):
    """It does not exist, or it is someone else's. The two are not told apart."""


class UnknownPerson(Refusal):
    """A guest, an outsider, or a deactivated or unknown account."""


class DeliveryFailed(ProvisoError):
    """An outside service did not do what it was asked. The message holds no secret and none of the content."""

    def __init__(self, reason: str, retry_after: float | None = None, is_final: bool = False) -> None:
        super().__init__(reason)
        self.retry_after, self.is_final = retry_after, is_final


class Unavailable(ProvisoError):
    """Postgres or a model cannot be reached, so nothing can be answered or recorded."""


class GraphUnavailable(ProvisoError):
    """The graph cannot be reached, or does not hold the published knowledge."""


class GenerationGone(GraphUnavailable):
    """The graph answers, but without the generation that the question has pinned."""
