"""The sentences of the best passage that make the answer."""

from agent.documents.passages import Window
from agent.language.grammar import detect_language, grammar
from agent.language.words import words
from agent.retrieval.coverage import Coverage
from agent.retrieval.evidence import Evidence
from agent.understanding.parsing import ParsedQuestion

_CHARACTERS = 750
# In the reranker's logits: how far behind the best another window of its passage may be.
_ALSO_ANSWERS = 3.0
_MOSTLY, _SEVERAL = 0.5, 2


def answering(question: ParsedQuestion, evidence: Evidence, coverage: Coverage) -> Window:
    """The best window, with the sentences that it refers back to or that go on from it, and those that fit as well."""
    best = evidence.hits[0]
    shown, passage, pieces = best.window, best.window.passage, best.window.passage.pieces
    # Rules and exceptions were looked up for these very words.
    if evidence.provisos.windows:
        return shown
    refers_back = grammar(detect_language(passage.text)).refers_back

    def grown(first: int, last: int) -> Window:
        wider = Window(passage, min(first, shown.first), max(last, shown.last))
        return wider if _fits(wider) else shown

    def goes_on(position: int) -> bool:
        return 0 < position < len(pieces) and bool(refers_back.search(" ".join(words(pieces[position].text))))

    steps = [n for n, piece in enumerate(pieces) if piece.kind == "item"]
    if question.asks_how_to and steps:
        return Window(passage, min(steps[0], shown.first), max(steps[0], shown.last))
    if goes_on(shown.first):
        shown = grown(shown.first - 1, shown.last)
    for hit in evidence.hits[1:]:
        is_close = hit.reranker is not None and hit.reranker >= (best.reranker or 0) - _ALSO_ANSWERS
        if is_close and hit.window.passage == passage:
            shown = grown(hit.window.first, hit.window.last)
    is_alone = shown.first == shown.last and coverage.share_in(shown) < _MOSTLY
    following = shown.last + 1
    return grown(shown.first, following) if goes_on(following) or (is_alone and following < len(pieces)) else shown


def completing(shown: Window, coverage: Coverage) -> Window | None:
    """The sentence elsewhere in the passage that holds most of the asked words that are not shown, if several."""
    lacking, passage = coverage.missing_in(shown.widened()), shown.passage
    others = [Window(passage, n, n) for n, piece in enumerate(passage.pieces) if piece.kind == "text"]
    counts = {each: len(lacking - coverage.missing_in(each)) for each in others}
    best = max(counts, key=counts.__getitem__, default=None)
    return best.widened() if best and counts[best] >= _SEVERAL and _fits(best) else None


def _fits(window: Window) -> bool:
    wide = window.widened()
    return wide.characters <= _CHARACTERS and all(piece.kind != "row" for piece in wide.pieces)
