"""Reads a section's sentences and lists as norms, each with the sentences that go on to qualify it."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from agent.documents.passages import Passage, Piece, Window
from agent.domain.findings import ConditionWording, RuleStatement
from agent.extraction.reading.languages import spoken_pieces
from agent.extraction.reading.matrices import has_crosses
from agent.extraction.reading.statements import may_state_norm, read_norms, terms_of
from agent.faults import Faults
from agent.language.clauses import divide
from agent.language.cues import cues
from agent.language.grammar import grammar
from agent.language.spans import TokenSpan


def prose_norms(passage: Passage, spoken: Sequence[tuple[TokenSpan, str]], faults: Faults) -> list[RuleStatement]:
    """`spoken` gives each piece's words and language."""
    norms: list[RuleStatement] = []
    # Whether the sentence before gave the last of them.
    is_open = False
    pieces, skipped = passage.pieces, 0
    for at, (piece, (sentence, language)) in enumerate(zip(pieces, spoken, strict=True)):
        may_qualify, is_open = is_open, False
        if at < skipped or piece.kind == "row":
            continue
        with faults.at(passage.document, passage.heading, piece.text):
            if may_qualify and sentence.find(cues(language).carve_out, cues(language).proviso):
                # Taken out meanwhile: without what qualifies it, it would be too wide.
                last = norms.pop()
                qualified = _qualified(last, sentence, language)
                norms.append(qualified or last)
                if is_open := qualified is not None:
                    continue
            if not may_state_norm(sentence, language):
                continue
            opens_list = piece.text.endswith(":") and piece.kind != "item"
            items = list(takewhile(lambda each: each.kind == "item", pieces[at + 1 :])) if opens_list else []
            found = list(_with_list(sentence, items, language) if items else read_norms(sentence, language))
            if is_open := bool(found):
                norms += found
                skipped = at + 1 + len(items)
    return norms


def _qualified(norm: RuleStatement, sentence: TokenSpan, language: str) -> RuleStatement | None:
    """The norm with what this sentence adds: "This applies only if", "This does not apply to"."""
    own = cues(language)
    opening = sentence.find(own.carve_out, own.proviso)
    if not opening or not (rest := sentence[opening.stop :]).text:
        return None
    clauses = divide(rest, language)
    if clauses.main.find(own.permits, own.forbids, own.enables):
        return None
    said = [*clauses.conditions, *clauses.relatives] if not clauses.main.text else [rest]
    quote = f"{norm.quote} {sentence.sentence}"
    if sentence.has(own.carve_out):
        unless = (*norm.unless, *(ConditionWording(text=each.text) for each in said))
        return norm.model_copy(update={"quote": quote, "unless": unless})
    return norm.model_copy(update={"quote": quote, "terms": norm.terms + terms_of(said, language)})


def _with_list(opening: TokenSpan, items: Sequence[Piece], language: str) -> Iterator[RuleStatement]:
    """The items are either the conditions of the opening sentence, or its actions."""
    own, texts = cues(language), [item.text for item in items]
    stem = opening[:-1]
    cut = stem.find(own.unless, own.condition)
    if cut or stem.has(own.lists_conditions):
        quote, listed = " ".join([opening.sentence, *texts]), list(filter(None, map(TokenSpan.of, texts)))
        joins = grammar(language).both | grammar(language).alternatives
        has_or = any(each.words[-1] in grammar(language).alternatives for each in listed)
        terms = [ConditionWording(text=(each[:-1] if each.words[-1] in joins else each).text) for each in listed]
        for norm in read_norms(stem[: cut.start] if cut and cut.start else stem, language):
            parses = tuple(each.model_copy(update={"terms": ()}) for each in norm.parses)
            norm = norm.model_copy(update={"quote": quote, "parses": parses})
            if stem.has(own.unless):
                yield norm.model_copy(update={"unless": (*norm.unless, *terms)})
                continue
            for together in [[term] for term in terms] if has_or or stem.has(own.any_of) else [terms]:
                yield norm.model_copy(update={"terms": (*norm.terms, *together)})
        return
    for number, text in enumerate(texts, start=1):
        quote = " ".join([opening.sentence, *texts[:number]])
        whole = TokenSpan.of(f"{opening.sentence[:-1]} {text}")
        for norm in read_norms(whole, language):
            if norm.force != "implied":
                yield norm.model_copy(update={"quote": quote})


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


def _reads_like_exception(norm: RuleStatement) -> bool:
    """It says so, or it holds only in some cases. Without a modal verb it takes both."""
    is_marked = norm.is_exceptional or any(term.is_sure for term in norm.unless)
    is_conditional = bool(norm.terms)
    return (is_marked and is_conditional) if norm.force == "implied" else (is_marked or is_conditional)
