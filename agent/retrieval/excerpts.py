"""Which sentences of the best passage an answer shows."""

from collections.abc import Callable, Iterable, Iterator

from agent.documents.passages import Window
from agent.language.grammar import detect_language, grammar
from agent.language.words import words
from agent.retrieval.coverage import Coverage
from agent.retrieval.evidence import Evidence
from agent.retrieval.provisos import overlap
from agent.retrieval.ranking import Hit
from agent.understanding.parsing import ParsedQuestion

# Of a window with its neighbours, of a section that is shown whole, and of all that is shown.
_RUN_CHARACTERS, _SHORT_SECTION, _ALL_CHARACTERS = 750, 450, 1400
# How far another window may be behind the best one: in closeness to the question, or in the reranker's logits.
_AS_CLOSE, _AS_CLOSE_OPENING, _AS_WELL = 0.1, 0.16, 3.0
_MOSTLY, _SEVERAL = 0.5, 2


def excerpts(
    question: ParsedQuestion,
    evidence: Evidence,
    coverage: Coverage,
    stands_alone: Callable[[Window], bool],
    is_covered: Callable[[Window], bool],
) -> list[Window]:
    """First the run with the best window. Further sentences are added only where they stand alone.

    `is_covered` tells whether the answer goes into all the rules and exceptions that are linked to a window.
    """
    best, provisos = evidence.hits[0].window, evidence.provisos.windows
    # Rules and exceptions were looked up for these very words.
    grown = best if provisos else _answering(question, best, coverage)
    # It may have grown into a paragraph with an exception of its own. The baselines follow no links.
    runs = [grown if grown == best or not evidence.hits[0].closeness or is_covered(grown) else best]
    for further in (each.widened() for each in _further(runs[0], evidence, coverage)):
        joined = _joined(runs, further)
        is_short = not _has_row(further) and sum(each.widened().characters for each in joined) <= _ALL_CHARACTERS
        if joined != runs and is_short and not any(overlap(further, w) for w in provisos) and stands_alone(further):
            runs = joined
    return runs


def fits(window: Window) -> bool:
    return window.widened().characters <= _RUN_CHARACTERS and not _has_row(window.widened())


def _has_row(window: Window) -> bool:
    """A table row is shown only where it is the best window: its neighbours are other cases."""
    return any(piece.kind == "row" for piece in window.pieces)


def _answering(question: ParsedQuestion, shown: Window, coverage: Coverage) -> Window:
    """The best window, with the sentences that it refers back to or that go on from it."""
    passage, pieces = shown.passage, shown.passage.pieces
    refers_back = grammar(detect_language(passage.text)).refers_back

    def grown(first: int, last: int) -> Window:
        return wider if fits(wider := Window(passage, first, last)) else shown

    def goes_on(position: int) -> bool:
        return 0 < position < len(pieces) and bool(refers_back.search(" ".join(words(pieces[position].text))))

    steps = [n for n, piece in enumerate(pieces) if piece.kind == "item"]
    if question.asks_how_to and steps:
        return Window(passage, min(steps[0], shown.first), max(steps[0], shown.last))
    if goes_on(shown.first):
        shown = grown(shown.first - 1, shown.last)
    is_alone, following = shown.first == shown.last and coverage.share_in(shown) < _MOSTLY, shown.last + 1
    return grown(shown.first, following) if goes_on(following) or (is_alone and following < len(pieces)) else shown


def _further(shown: Window, evidence: Evidence, coverage: Coverage) -> Iterator[Window]:
    """What else in the passage may hold the answer, the likeliest first."""
    passage, best = shown.passage, evidence.hits[0]
    if (whole := Window(passage, 0, len(passage.pieces) - 1)).characters <= _SHORT_SECTION:
        yield whole
    found = (hit for hit in evidence.hits[1:] if hit.window.passage == passage and hit.closeness)
    likely = [hit for hit in found if _answers_as_well(hit, best)]
    yield from (hit.window for hit in sorted(likely, key=lambda hit: (hit.reranker is None, -hit.closeness)))
    lacking = coverage.missing_in(shown.widened())
    others = [Window(passage, n, n) for n, piece in enumerate(passage.pieces) if piece.kind == "text"]
    counts = {each: len(lacking - coverage.missing_in(each)) for each in others} if len(lacking) >= _SEVERAL else {}
    yield from [each for each in counts if counts[each] == max(*counts.values(), _SEVERAL)][:1]


def _answers_as_well(hit: Hit, best: Hit) -> bool:
    # A section opens with its rule, and goes on to the details.
    behind, is_opening = best.closeness - hit.closeness, hit.window.first == 0
    if behind <= _AS_CLOSE or (is_opening and (behind <= _AS_CLOSE_OPENING or "bm25" in hit.ranks)):
        return True
    return hit.reranker is not None and hit.reranker >= (best.reranker or 0.0) - _AS_WELL


def _joined(runs: Iterable[Window], further: Window) -> list[Window]:
    """The runs that it touches become one, in the place of the first."""
    wide = {each: each.widened() for each in runs}
    touched = [each for each, own in wide.items() if own.first <= further.last + 1 and further.first <= own.last + 1]
    if not touched:
        return [*wide, further]
    parts = [further, *(wide[each] for each in touched)]
    one = Window(further.passage, min(each.first for each in parts), max(each.last for each in parts))
    kept = touched[0] if one == wide[touched[0]] else one
    return [kept if each == touched[0] else each for each in wide if each not in touched[1:]]
