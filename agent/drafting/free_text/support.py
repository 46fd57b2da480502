"""Whether a claim says what its sources say: nothing added, nothing turned round, and no condition left out.

Numbers, names, links and quotes it must take letter for letter.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from agent.documents.passages import Piece
from agent.drafting.free_text.alignment import Aligner, Restated
from agent.drafting.free_text.clauses import ClaimWords, Clause, Sentence, tokens
from agent.drafting.free_text.sources import Brief, TaggedSource
from agent.language.words import TYPO, WORD, closest, fold, words
from agent.understanding.anchors import find_anchors
from agent.understanding.parsing import ParsedQuestion
from graph_schema.facts import Relation

# Addresses, bare domains, mentions, channels and the markup of Slack and Teams.
_LINK = re.compile(r"\S*(?:://|@|[^\W_]\.[^\W\d_]{2}|[<>\[\]#`*])\S*")
_QUOTED = re.compile(r"[\"“„«]([^\"“”«»]+)[\"”“»]")


def added(restated: Restated) -> Iterator[str]:
    sentence, originals = restated.sentence, restated.translates or restated.originals
    yield from restated.unsupported
    if not (restated.drawn_on or any(source.effect for source in restated.cited)):
        yield sentence.text
    yield from sorted(sentence.contrasts.difference(*(each.contrasts for each in restated.drawn_on)))
    is_limited = any(source.limits for source in restated.cited)
    for kind in ("sweeping",) if is_limited else ("sweeping", "only", "or_"):
        if not any(each.uses(kind) for each in originals):
            yield from filter(None, [sentence.uses(kind)])


def turned_round(restated: Restated, brief: Brief) -> Iterator[str]:
    """A negation, a permission or a duty that the source has not got. `stances` judges what is said of rules."""
    sentence, is_on_rules = restated.sentence, any(source.effect for source in restated.cited)
    if restated.translates:
        if not is_on_rules and _tenor([sentence]) != _tenor(restated.translates):
            yield sentence.text
        return
    for clause in sentence.clauses:
        if is_on_rules and (clause.named or clause.stance in ("permits", "forbids") or not clause.content):
            continue
        says_nothing = not (clause.content or clause.stance or clause.is_negative)
        if not says_nothing and not any(_agrees(clause, *each) for each in restated.nearest(clause)):
            yield sentence.text
    yield from _misjoined(restated, brief)


def _tenor(sentences: Sequence[Sentence]) -> tuple[bool, bool]:
    clauses = [clause for sentence in sentences for clause in sentence.clauses]
    return any(each.is_inverted for each in clauses), any(each.stance == "permits" for each in clauses)


def _agrees(clause: Clause, original: Sentence, own: Clause) -> bool:
    stances = {each.stance for each in ([own] if own.stance else original.clauses)}
    if clause.content and clause.is_inverted != own.is_inverted:
        return False
    if not clause.content and clause.is_negative != any(each.is_negative for each in original.clauses):
        return False
    if clause.stance is None:
        return own.stance != "waives"
    # "You can" and "you must" both restate a bare instruction.
    is_instruction = stances == {None} and not clause.says(clause.lists.permits) and not clause.is_negative
    return clause.stance in stances or is_instruction or (clause.stance == "forbids" and stances == {None})


def _misjoined(restated: Restated, brief: Brief) -> Iterator[str]:
    """Two entities that are set side by side as the ends of a relation, but are not its ends in that order."""
    relations = [fact for source in restated.cited for fact in source.facts if isinstance(fact, Relation)]
    kind = brief.lexicon.type
    for clause in (each for each in restated.sentence.clauses if len(each.named) == 2):
        (start, first), (stop, second) = clause.named.items()
        between = list(clause.tokens[start + 1 : stop]) if first != second else []
        alike = [each for each in relations if {kind(each.origin), kind(each.target)} == {kind(first), kind(second)}]
        own = [each for each in alike if {each.origin, each.target} == {first, second}]
        labels = (words(brief.lexicon.ontology.label(e.type, brief.language)) for e in own if e.origin == second)
        if (alike and not own) or (between in labels and all(each.origin == second for each in own)):
            yield restated.sentence.text


def left_out(source: TaggedSource, claims: Sequence[Restated], aligner: Aligner, brief: Brief) -> Iterator[str]:
    """Of a passage, what the sentences that are restated say, and the sentences that go with them."""
    assert source.window is not None
    originals, pieces = aligner.originals[source.tag], source.window.pieces
    needed = {n for n, original in enumerate(originals) if any(original in each.drawn_on for each in claims)}
    if brief.is_prose:
        # True sentences that are beside the point must not take the answer's place.
        needed.add(aligner.closest_to_question(source))
    if brief.replaces(source):
        needed = _with_their_limits(needed, pieces, originals)
    steps = [originals.index(o) for each in claims for o in each.drawn_on if o in originals]
    steps = list(dict.fromkeys(n for n in steps if pieces[n].kind == "item"))
    if steps != sorted(steps):
        yield "the order of the steps"
    for original in (originals[n] for n in sorted(needed)):
        restating = [each for each in claims if original in each.drawn_on]
        yield from _missing(original, restating) if restating else [original.text]


def _with_their_limits(chosen: set[int], pieces: Sequence[Piece], originals: Sequence[Sentence]) -> set[int]:
    """With every warning, each later restriction, the rest of a list, and whatever these are bound to."""
    items = {n for n, piece in enumerate(pieces) if piece.kind == "item"}
    needed = chosen | (items if items & chosen else set())
    needed |= {n for n, piece in enumerate(pieces) if piece.kind == "warning"}
    needed |= {n for n, each in enumerate(originals) if n > min(chosen) and n not in items and _restricts(each)}
    bound = [n for n, piece in enumerate(pieces) if n and piece.bound and piece.kind == "text"]
    for n in (*bound, *reversed(bound)):
        needed |= {n - 1, n} if needed & {n - 1, n} else set()
    return needed


def _restricts(sentence: Sentence) -> bool:
    is_negative = any(clause.is_negative for clause in sentence.clauses)
    return is_negative or bool(sentence.uses("if_", "unless", "only"))


def _missing(original: Sentence, restating: Sequence[Restated]) -> Iterator[str]:
    said = [each.sentence for each in restating]
    yield from sorted(set(original.numbers).difference(*(each.numbers for each in said)))
    yield from sorted(original.contrasts.difference(*(each.contrasts for each in said)))
    for kinds, alike in ((["if_", "unless"], ["with_", "without"]), (["only"], []), (["or_"], [])):
        if original.uses(*kinds) and not any(each.uses(*kinds, *alike) for each in said):
            yield original.text
    if _tenor([original])[0] and not _tenor(said)[0]:
        yield original.text
    if not any(each.translates for each in restating):
        covered = {word for each in restating for same in each.meanings.values() for word in same}
        yield from sorted(original.content - covered)


def obeyed(restated: Restated, aligner: Aligner) -> Iterator[str]:
    """A sentence that addresses a model is no evidence, and neither is what follows it."""
    addressing = ClaimWords.load().addresses_a_model
    if restated.sentence.says(addressing):
        yield restated.sentence.text
    for originals in aligner.originals.values():
        start = next((n for n, each in enumerate(originals) if each.says(addressing)), len(originals))
        yield from (each.text for each in originals[start:] if each in restated.drawn_on)


def _written(cited: list[TaggedSource]) -> str:
    return " ".join(f"{each.window.passage.heading if each.window else ''} {each.text}" for each in cited)


def stray_numbers(restated: Restated) -> Iterator[str]:
    """Also a number of the source that is said of something else there."""
    known = {*tokens(_written(restated.cited)), *(token for each in restated.originals for token in each.tokens)}
    own = (token for token in restated.sentence.tokens if re.match(r"[^@]*\d", token))
    yield from (token for token in own if token not in known)
    if restated.translates:
        yield from set(restated.sentence.numbers).difference(*(each.numbers for each in restated.translates))
        return
    for clause in restated.sentence.clauses:
        nearest = restated.nearest(clause)
        beside = {number for _, each in nearest for number in each.numbers}
        around = {number for original, _ in nearest for number in original.numbers}
        for number in clause.numbers:
            is_elsewhere = any(number in each.numbers for each in restated.originals) and number not in around
            is_swapped = bool(beside and clause.content) and number not in beside
            if (nearest and is_elsewhere) or is_swapped or _is_said_of_another(number, clause, restated):
                yield number
    for original in restated.drawn_on:
        yield from _reversed_ranges(original, restated.sentence.numbers)


def _reversed_ranges(original: Sentence, said: list[str]) -> Iterator[str]:
    """Two numbers with nothing but "to" between them."""
    for first, link, second in zip(original.tokens, original.tokens[1:], original.tokens[2:], strict=False):
        if {first, second} <= set(said) and link not in original.content and said.index(second) < said.index(first):
            yield first


def _is_said_of_another(number: str, clause: Clause, restated: Restated) -> bool:
    """As in "3 copies for 14 days", where each number belongs to the word next to it."""
    for word in _neighbours(number, clause):
        owners = {
            other
            for _, each in restated.nearest(clause)
            for other in each.numbers
            if restated.meanings.get(word, {word}).intersection(_neighbours(other, each))
        }
        if owners and number not in owners:
            return True
    return False


def _neighbours(number: str, clause: Clause) -> list[str]:
    """The word after it, or else the last one before it."""
    position = clause.tokens.index(number)
    units = clause.lists.contrasts.values()
    after = [t for t in clause.tokens[position + 1 :][:1] if t in clause.content or any(u.match(t) for u in units)]
    return after or [token for token in clause.tokens[:position] if token in clause.content][-1:]


def stray_names(restated: Restated, aligner: Aligner, brief: Brief) -> Iterator[str]:
    """Entities of the graph that its sources do not speak of, and words that are written as names."""
    sentence, lexicon = restated.sentence, brief.lexicon
    allowed = aligner.given.union(*(each.keys for each in restated.cited), *(each.keys for each in restated.originals))
    yield from map(brief.called, sorted(sentence.keys - allowed))

    known = set(words(" ".join([_written(restated.cited), *(n for k in allowed for n in lexicon.names(k))])))
    said = ParsedQuestion(sentence.text, sentence.language)
    named = (anchor for anchor in find_anchors(said, lexicon) if anchor.method != "fuzzy")
    if new := [each for each in named if not all(closest(said.words[i], known, said.language) for i in each.span)]:
        # A name in another language is the same entity.
        cited = (ParsedQuestion(each.text, each.language) for each in restated.cited)
        allowed |= {anchor.key for each in cited for anchor in find_anchors(each, lexicon)}
        yield from (said.written(each.span) for each in new if each.key not in allowed)

    for word in WORD.findall(sentence.text)[1:]:
        is_name = word[1:] != word[1:].lower() or (word[0].isupper() and sentence.language != "de")
        is_grammar = fold(word) in sentence.lists.you or fold(word).removesuffix("s") in sentence.lists.calendar
        if is_name and word.isalpha() and not is_grammar and closest(fold(word), known, sentence.language) < TYPO:
            yield word


def stray_links(restated: Restated) -> Iterator[str]:
    text, written = restated.sentence.text, _written(restated.cited)

    def links(within: str) -> set[str]:
        return {link.strip('"“”„«»().,;:!?') for link in _LINK.findall(within)}

    yield from sorted(links(text) - links(written))
    yield from (sign for sign in text if (unicodedata.category(sign)[0] == "S" or sign == "%") and sign not in written)


def stray_quotes(restated: Restated, aligner: Aligner, brief: Brief) -> Iterator[str]:
    names = (name for key in aligner.names.keys.values() for name in brief.lexicon.names(key))
    known = [f" {' '.join(words(text))} " for text in (_written(restated.cited), *names)]
    quoted = _QUOTED.findall(restated.sentence.text)
    yield from (each for each in quoted if not any(f" {' '.join(words(each))} " in text for text in known))
