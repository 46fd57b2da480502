"""What a search has found."""

from dataclasses import dataclass, field

from agent.documents.passages import Window
from agent.retrieval.addressees import Addressees


@dataclass
class Hit:
    window: Window
    fused: float
    ranks: dict[str, int]
    # The rest is known only of the few that are reranked.
    reranker: float | None = None
    is_in_other_language: bool = False
    # In log-odds against the other hits.
    relevance: float = 0.0
    addressees: Addressees = field(default_factory=Addressees)
