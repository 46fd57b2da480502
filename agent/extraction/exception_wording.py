"""Which of a passage's sentences read like an exception to some rule, or like a restriction."""

from collections.abc import Iterator

from agent.documents.passages import Passage, Window
from agent.domain.findings import Norm
from agent.extraction.reading.cues import cues
from agent.extraction.reading.matrices import has_crosses
from agent.extraction.reading.prose import prose_norms
from agent.extraction.reading.spans import spoken_pieces
from agent.faults import Faults


def exception_sentences(passage: Passage) -> list[str]:
    """The sentences, verbatim, that allow or forbid something by way of exception. It uses no model.

    One that cannot be read is among them, so that a person looks at it.
    """
    faults = Faults()
    norms = filter(_reads_like_exception, prose_norms(passage, spoken_pieces(passage), faults))
    return list(dict.fromkeys([*(norm.quote for norm in norms), *(fault.quote for fault in faults.found)]))


def restricting_sentences(passage: Passage) -> Iterator[tuple[Window, bool]]:
    """Those with a word that denies or narrows, each with whether it speaks of permission too: "must not", "only may".

    It parses nothing, so it serves where extraction has failed.
    """
    for at, (sentence, language) in enumerate(spoken_pieces(passage)):
        own, piece = cues(language), passage.pieces[at]
        is_denied = piece.kind == "row" and (sentence.has(own.denied) or has_crosses(piece.text))
        if is_denied or sentence.find(own.forbids, own.negation, own.only, own.reserves, own.unless, own.carve_out):
            yield Window(passage, at, at), bool(sentence.find(own.forbids, own.permits, own.enables, own.obliges))


def _reads_like_exception(norm: Norm) -> bool:
    """It says so, or it holds only in some cases. Without a modal verb it takes both."""
    is_marked = norm.is_exceptional or any(term.is_sure for term in norm.unless)
    is_conditional = bool(norm.terms)
    return (is_marked and is_conditional) if norm.force == "implied" else (is_marked or is_conditional)
