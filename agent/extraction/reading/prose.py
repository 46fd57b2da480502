"""Reads a section's sentences and lists as statements of rules, each with the sentences that go on to qualify it."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from agent.documents.passages import Passage, Window
from agent.domain.findings import ConditionText, RuleStatement
from agent.extraction.reading.languages import spoken_pieces
from agent.extraction.reading.statements import StatementReader, terms_of
from agent.extraction.reading.tables import CROSSES
from agent.faults import Faults
from agent.language.clauses import divide
from agent.language.cues import cues
from agent.language.grammar import grammar
from agent.language.spans import TokenSpan


def read_prose(passage: Passage, spoken: Sequence[tuple[TokenSpan, str]], faults: Faults) -> list[RuleStatement]:
    """`spoken` gives each piece's words and language."""
    statements: list[RuleStatement] = []
    # Whether the sentence before gave the last of them.
    is_open = False
    pieces, skipped = passage.pieces, 0
    for at, (piece, (sentence, language)) in enumerate(zip(pieces, spoken, strict=True)):
        may_qualify, is_open = is_open, False
        if at < skipped or piece.kind == "row":
            continue
        with faults.at(passage.document, passage.heading, piece.text):
            if may_qualify and (opening := sentence.find(cues(language).carve_out, cues(language).proviso)):
                # Taken out meanwhile: without what qualifies it, it would be too wide.
                last = statements.pop()
                statements.append(_qualified(last, sentence, opening, language))
                if is_open := statements[-1] is not last:
                    continue
            if (reader := StatementReader(language)).may_state_rule(sentence):
                following = pieces[at + 1 :] if piece.text.endswith(":") and piece.kind != "item" else ()
                items = [each.text for each in takewhile(lambda each: each.kind == "item", following)]
                found = list(_with_list(sentence, items, language) if items else reader.read(sentence))
                if is_open := bool(found):
                    statements += found
                    skipped = at + 1 + len(items)
    return statements


def exception_sentences(passage: Passage) -> list[str]:
    """The sentences, verbatim, that allow or forbid something by way of exception. It uses no model.

    One that cannot be read is among them, so that a person looks at it.
    """
    found = filter(_reads_like_exception, read_prose(passage, spoken_pieces(passage), faults := Faults()))
    return list(dict.fromkeys([*(each.quote for each in found), *(fault.quote for fault in faults.found)]))


def restricting_sentences(passage: Passage) -> Iterator[tuple[Window, bool]]:
    """Those with a word that denies or narrows, each with whether it speaks of permission too: "must not", "only may".

    It parses nothing, so it serves where extraction has failed.
    """
    for at, (sentence, language) in enumerate(spoken_pieces(passage)):
        own, piece = cues(language), passage.pieces[at]
        is_denied = piece.kind == "row" and (sentence.has(own.denied) or not CROSSES.isdisjoint(piece.text))
        if is_denied or sentence.find(own.forbids, own.negation, own.only, own.reserves, own.unless, own.carve_out):
            yield Window(passage, at, at), bool(sentence.find(own.forbids, own.permits, own.enables, own.obliges))


def _reads_like_exception(statement: RuleStatement) -> bool:
    """It says so, or it holds only in some cases. Without a modal verb it takes both."""
    signs = (statement.is_exceptional or any(term.is_sure for term in statement.unless), statement.terms)
    return all(signs) if statement.force == "implied" else any(signs)


def _qualified(statement: RuleStatement, sentence: TokenSpan, opening: range, language: str) -> RuleStatement:
    """With what this sentence adds, if it does: "This applies only if", "This does not apply to"."""
    own, rest = cues(language), sentence[opening.stop :]
    if not rest.text or (clauses := divide(rest, language)).main.find(own.permits, own.forbids, own.enables):
        return statement
    said = [rest] if clauses.main.text else [*clauses.conditions, *clauses.relatives]
    quote = f"{statement.quote} {sentence.sentence}"
    if sentence.has(own.carve_out):
        return _extended(statement, quote, unless=[ConditionText(text=each.text) for each in said])
    return _extended(statement, quote, terms=terms_of(said, language))


def _with_list(opening: TokenSpan, items: Sequence[str], language: str) -> Iterator[RuleStatement]:
    """The items are either the conditions of the opening sentence, or its actions."""
    own, general, stem, read = cues(language), grammar(language), opening[:-1], StatementReader(language).read
    if not ((cut := stem.find(own.unless, own.condition)) or stem.has(own.lists_conditions)):
        for number, item in enumerate(items, start=1):
            quote, whole = " ".join([opening.sentence, *items[:number]]), f"{opening.sentence[:-1]} {item}"
            yield from (_extended(each, quote) for each in read(TokenSpan.of(whole)) if each.force != "implied")
        return
    quote, listed = " ".join([opening.sentence, *items]), list(filter(None, map(TokenSpan.of, items)))
    is_choice = any(each.words[-1] in general.alternatives for each in listed) or stem.has(own.any_of)
    joins = general.both | general.alternatives
    terms = [ConditionText(text=(each[:-1] if each.words[-1] in joins else each).text) for each in listed]
    for statement in read(stem[: cut.start] if cut and cut.start else stem):
        parses = tuple(each.model_copy(update={"terms": ()}) for each in statement.parses)
        bare = statement.model_copy(update={"parses": parses})
        if stem.has(own.unless):
            yield _extended(bare, quote, unless=terms)
        else:
            yield from (_extended(bare, quote, terms=each) for each in ([[t] for t in terms] if is_choice else [terms]))


def _extended(statement: RuleStatement, quote: str, **further: Sequence[ConditionText]) -> RuleStatement:
    """With further `terms` or `unless`."""
    longer = {name: (*getattr(statement, name), *added) for name, added in further.items()}
    return statement.model_copy(update={"quote": quote, **longer})
