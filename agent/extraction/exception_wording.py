"""Whether a passage reads like an exception to some rule."""

from agent.extraction.findings import Norm
from agent.extraction.reading.prose import prose_norms
from agent.extraction.reading.spans import spoken_pieces
from agent.knowledge.passages import Passage


def exception_sentences(passage: Passage) -> list[str]:
    """The sentences, verbatim, that allow or forbid something by way of exception. It uses no model."""
    norms = prose_norms(passage.pieces, spoken_pieces(passage))
    return list(dict.fromkeys(norm.quote for norm in norms if _reads_like_exception(norm)))


def _reads_like_exception(norm: Norm) -> bool:
    """It says so, or it holds only in some cases. Without a modal verb it takes both."""
    is_marked = norm.is_exceptional or any(term.is_sure for term in norm.unless)
    is_conditional = bool(norm.terms)
    return (is_marked and is_conditional) if norm.force == "implied" else (is_marked or is_conditional)
