"""Whether a claim says what its sources say: nothing added, nothing turned round, and no condition left out."""

from collections.abc import Iterator, Sequence

from agent.documents.passages import Piece
from agent.drafting.free_text.alignment import Aligner, Restated
from agent.drafting.free_text.clauses import ClaimWords, Clause, Sentence
from agent.drafting.free_text.sources import Brief, TaggedSource
from agent.language.words import words
from graph_schema.facts import Relation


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
