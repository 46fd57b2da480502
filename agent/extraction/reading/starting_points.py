"""Sentences, lists and rows that read like a rule. A reviewer starts from them in the editor."""

from collections.abc import Iterator

from agent.documents.passages import Passage, Piece, Window
from agent.extraction.reading.cells import CROSSES, TICKS, cells_of
from agent.extraction.reading.languages import spoken_pieces
from agent.extraction.reading.people import is_label_of_people
from agent.language.cues import cues
from agent.language.numbers import AmountWords
from agent.language.quantities import names_approval, quantities
from agent.language.spans import TokenSpan
from agent.language.wording import wording

# How many words may stand between "can" and its verb, where that follows it.
_TO_VERB = 3


def rule_like_sentences(passage: Passage) -> Iterator[Window]:
    """In the order of the text. A sentence that opens a list comes with its items."""
    pieces, last = passage.pieces, -1
    for at, (sentence, language) in enumerate(spoken_pieces(passage)):
        piece = pieces[at]
        is_rule_like = _states_rule(sentence, language) or (
            piece.kind == "row" and _is_rule_row(passage, piece, language)
        )
        if at > last and is_rule_like:
            last = at
            while (
                piece.kind != "item"
                and piece.text.endswith(":")
                and pieces[last + 1 :]
                and pieces[last + 1].kind == "item"
            ):
                last += 1
            yield Window(passage, at, last)


def _states_rule(sentence: TokenSpan, language: str) -> bool:
    own = wording(language)
    if sentence.sentence.rstrip("»”\"' ").endswith("?") and ". " not in sentence.sentence:
        return False
    idle = {at for found in sentence.find_all(own.chatter) for at in found}
    if any(found.start not in idle for found in sentence.find_all(own.rule_like)):
        return True
    for found in (each for each in sentence.find_all(own.modals["can"]) if each.start not in idle):
        verbs = sentence[found.stop :] if language == "de" else sentence[found.stop : found.stop + _TO_VERB]
        is_restricted = verbs.has(cues(language).only) or sentence.find(own.restricting, own.approval, own.unless)
        is_of_some = sentence[max(found.start - 2, 0) : found.stop + 2].has(own.people) and language != "en"
        if is_restricted or is_of_some or sentence.opens_with(cues(language).only):
            return True
        if verbs.find(own.regulated, own.regulated_done) and not sentence[found.stop :].has(own.how_to):
            return True
    return sentence.has(own.unless) or _sets_amount(sentence, language)


def _sets_amount(sentence: TokenSpan, language: str) -> bool:
    """Money and rates nearly always do. A bare duration more often tells how long something takes."""
    own, amounts = wording(language), quantities(sentence.sentence, language)
    if any(each.dimension in AmountWords.load().currencies or each.rate for each in amounts):
        return True
    return bool(amounts and sentence.find(own.amounts, own.modals["can"], cues(language).time_off))


def _is_rule_row(passage: Passage, row: Piece, language: str) -> bool:
    cells = cells_of(row)
    around = TokenSpan.of(" ".join([passage.heading, *(cell.heading for cell in cells)]))
    is_of_people = any(is_label_of_people(text) for cell in cells for text in cell)
    if is_of_people or around.has(cues().permissions):
        said = [TokenSpan.of(text) for cell in cells[1:] for text in cell]
        is_marked = not (TICKS | CROSSES).isdisjoint(row.text) or any(each.folded == "x" for each in said)
        if is_marked or any(each.opens_with(cues().granted, cues().denied, cues().only) for each in said):
            return True
    is_of_limits = is_of_people or around.find(wording().amounts, wording().approval_word, cues().time_off)
    has_amount = any(character.isdigit() for character in row.text) and quantities(row.shown, language)
    has_number = around.has(cues().time_off) and any(cell.text.isdigit() for cell in cells)
    return bool(has_number or (has_amount and (is_of_limits or names_approval(around.text))))
