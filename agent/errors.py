"""Errors whose message is meant for the person who ran the command or asked the question."""


class ProvisoError(Exception):
    """Says what went wrong and who must do what."""


class Refusal(ProvisoError):
    """The input cannot be accepted as it is."""


class Unavailable(ProvisoError):
    """Postgres or a model cannot be reached, so nothing can be answered or recorded."""


class GraphUnavailable(ProvisoError):
    """The graph cannot be reached, or does not hold the published knowledge."""


class GenerationGone(GraphUnavailable):
    """The graph answers, but without the generation that the question has pinned."""
