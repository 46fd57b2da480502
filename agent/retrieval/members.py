"""Whether the best passage is only one of the several things that a question asks for, or asks to compare."""

import re
from collections.abc import Sequence

from agent.documents.passages import Passage, Window
from agent.language.grammar import any_language
from agent.language.morphology import is_inflection
from agent.language.sets import SetWords
from agent.language.words import TYPO, WORD, closest, words
from agent.retrieval.provisos import section_of
from agent.retrieval.ranking import Hit
from agent.retrieval.row_selection import is_tier
from agent.retrieval.tables import TableRow, tables_in
from agent.understanding.sets import SetQuestion

# In the reranker's logits: how far behind the best another member may be.
_AS_WELL = 3.0
_THOUSANDS = re.compile(r"(?<=\d)\W(?=\d{3})")


def is_one_of_several(asked: SetQuestion, hits: Sequence[Hit]) -> bool:
    """The best of `hits` is first. A passage that holds the whole list, or makes the comparison, is not."""
    if not (asked.wants_several or asked.compares or asked.counts):
        return False
    best, least = hits[0].window, (hits[0].reranker or 0.0) - _AS_WELL
    near = [hit.window for hit in hits[1:] if hit.reranker is not None and hit.reranker >= least]
    others = [hit.window for hit in hits[1:] if hit.reranker is not None]
    if best.pieces[0].kind == "row":
        return _is_one_row(asked, best, near, others)
    if _makes_comparison(asked, best) if asked.compares else _holds_list(asked, best):
        return False
    elsewhere = [each for each in others if section_of(each.passage) != section_of(best.passage)]
    if _is_on_one(asked, best.passage):
        return any(_is_on_one(asked, w.passage) and w.passage.heading != best.passage.heading for w in elsewhere)
    # Without a name in common, another passage with the same words is on the topic, and no further member.
    held = _held(asked, best.widened().searchable)
    is_named = any(asked.question.as_written[i][0].isupper() for i in held if i not in (0, asked.noun))
    alike = (each for each in near if each in elsewhere and not _is_copy(each, best))
    return asked.wants_several and is_named and any(_held(asked, each.searchable) >= held for each in alike)


def _is_one_row(asked: SetQuestion, best: Window, near: Sequence[Window], others: Sequence[Window]) -> bool:
    tables = tables_in(dict.fromkeys(each.passage for each in sorted((best, *others), key=lambda w: w.place)))
    rows = [row for table in tables for row in table.all_rows]
    own = next(row for row in rows if row.window.place == best.place)
    if asked.superlative and _makes_comparison(asked, best):
        return False
    if asked.bounds and is_tier(own, asked) and (not asked.wants_several or _makes_comparison(asked, best)):
        return False
    if asked.counts and not (asked.compares or _is_counted(asked, own)):
        return False
    held, is_by_value = _held(asked, best.searchable), bool(_held(asked, best.pieces[0].text))
    same = (row.window for row in rows if not (own.cells and own.cells.keys().isdisjoint(row.cells)))
    alike = (each for each in same if not _is_copy(each, best) and _held(asked, each.searchable) >= held)
    # Where no word picks the row out, only the reranker can tell whether the others are meant too.
    return any(asked.compares or is_by_value or each in near for each in alike)


def _is_counted(asked: SetQuestion, row: TableRow) -> bool:
    """Whether the row is one of the things to count, and does not give their number."""
    named = [text for column, text in row.cells.items() if asked.noun in _held(asked, column)]
    return bool(named) and not any(character.isdigit() for text in named for character in text)


def _makes_comparison(asked: SetQuestion, window: Window) -> bool:
    """Whether it has a superlative itself, or the threshold's number."""
    said, lists = " ".join(words(_THOUSANDS.sub("", window.widened().searchable))), SetWords.load()
    if asked.superlative:
        return any(each.search(said) for each in (lists.largest, lists.smallest, lists.extreme))
    return any(f"{value:.12g}" in said.split() for bound in asked.bounds for value in bound.values)


def _holds_list(asked: SetQuestion, window: Window) -> bool:
    """By its items, by the plural that is asked for, or by an enumeration."""
    wide, question = window.widened(), asked.question
    if any(piece.kind == "item" for piece in wide.pieces):
        return True
    if asked.noun is not None and question.words[asked.noun] in words(wide.searchable):
        return True
    joints = "|".join(any_language().both)
    return any(re.search(rf", ([^\s,;.]+ ){{1,3}}({joints}) |, [^\s,;.]+, ", piece.text) for piece in wide.pieces)


def _is_on_one(asked: SetQuestion, passage: Passage) -> bool:
    """Whether its heading calls it one of the things asked for, as "Project Heron" does, and "Project rules" not."""
    if asked.noun is None:
        return False
    noun, general = asked.question.words[asked.noun], asked.question.grammar.additions.general_headings
    for heading in (passage.title, passage.section.rpartition(" › ")[2]):
        said, written = words(heading), WORD.findall(heading)
        at = next((n for n, word in enumerate(said) if is_inflection(noun, word)), None)
        if at is None or len(said) < 2 or (said[at] == noun and not asked.compares) or general.search(" ".join(said)):
            continue
        if not any(word.islower() for word in written[at + 1 : at + 2]):
            return True
    return False


def _held(asked: SetQuestion, text: str) -> set[int]:
    question, present = asked.question, set(words(text))
    comparing = {*asked.superlative, *(i for bound in asked.bounds for i in bound.words)}
    content = (i for i in question.content(question.whole) if i not in comparing)
    return {i for i in content if closest(question.words[i], present, question.language) >= TYPO}


def _is_copy(one: Window, other: Window) -> bool:
    return [piece.text for piece in one.pieces] == [piece.text for piece in other.pieces]
