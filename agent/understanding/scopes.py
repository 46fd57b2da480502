"""The scopes that a question puts its case in. A place that is visited or merely mentioned is none."""

from collections.abc import Container, Iterator, Sequence

from agent.grouping import grouped
from agent.language.asking import StatingWords
from agent.language.grammar import any_language, telling_words
from agent.language.notions import ConditionWords
from agent.language.words import TYPO, likeness, words
from agent.understanding.anchors import Anchor
from agent.understanding.lexicon import Lexicon
from agent.understanding.parsing import ParsedQuestion
from agent.understanding.terms import Terms
from graph_schema.service_desk import SCOPE, SCOPE_CLASSES


def scope_mentions(
    question: ParsedQuestion, anchors: Sequence[Anchor], lexicon: Lexicon, bearing: Container[str] | None = None
) -> list[Anchor]:
    """Those that speak of the case's own scope. `bearing` are the dimensions that its rules depend on, if known."""
    named = [anchor for anchor in anchors if anchor.type in SCOPE_CLASSES and anchor.span]
    named += _named_in_pieces(question, {i for each in named for i in each.span}, lexicon)

    def is_own(anchor: Anchor) -> bool:
        if anchor.type != SCOPE or _is_said_to_belong(question, anchor.span):
            return anchor.type != SCOPE or not _is_elsewhere(question, question.clause_of(anchor.span.start))
        stating, start = StatingWords.load(question.language), anchor.span.start
        clause, lead = question.clause_of(start), question.skip(question.before(start), question.grammar.articles)[-1:]
        # Who is in a zone or a shift today is under its rules, but a day at another site is a visit.
        is_a_place = stating.places.search(" ".join(words(lexicon.terms.dimension(anchor.key)))) is not None
        is_home = question.says(question.after(anchor.span)[:1], stating.places) and question.modal not in clause
        is_left = question.has(lead, stating.towards) and not (is_home and question.says(clause, stating.being))
        if is_left or _is_elsewhere(question, question.sentence_of(start), is_a_place):
            return False
        is_alone = set(question.content(clause)) <= {i for each in named for i in each.span} | question.fillers
        is_in_request = start in (question.asking if question.modal is None else question.request)
        if is_in_request:
            return bearing is None or lexicon.terms.dimension(anchor.key) in bearing
        is_other = question.has(clause, question.grammar.third_person)
        return not is_other and (is_alone or question.says(question.before(start), stating.being))

    return list(filter(is_own, named))


def read_scopes(question: ParsedQuestion, mentions: Sequence[Anchor], terms: Terms) -> dict[str, bool | None]:
    """Whether the case lies within each scope that is named. One unclear mention leaves its whole dimension open."""
    named, found = {i for anchor in mentions for i in anchor.span}, dict[str, bool | None]()
    for own in grouped((terms.dimension(anchor.key), anchor) for anchor in mentions).values():
        said = [(anchor.key, _is_case_scope(question, anchor, named)) for anchor in own]
        stated, denied = {key for key, value in said if value}, {key for key, value in said if not value}
        is_clear = all(value is not None for _, value in said)
        is_one = is_clear and len(terms.narrowest(stated)) == 1 and not stated & denied
        found |= dict.fromkeys(sorted(denied), False if is_clear else None)
        found |= dict.fromkeys(sorted(stated), is_one or None)
    return found


def _is_said_to_belong(question: ParsedQuestion, span: range) -> bool:
    """Not in "may I work in Berlin?", which asks about the place."""
    clause, stating = question.clause_of(span.start), StatingWords.load(question.language)
    is_from = question.follows(span.start, stating.away)
    return question.modal not in clause and not is_from and question.says(clause, stating.belonging)


def _is_elsewhere(question: ParsedQuestion, span: range, is_a_place: bool = True) -> bool:
    """On a visit, or of another person."""
    known = ConditionWords.load(question.language)
    times = set() if is_a_place else question.positions(known.lately, known.notions["same_day"])
    is_visiting = question.says((i for i in span if i not in times), StatingWords.load(question.language).visiting)
    return is_visiting or question.says(span, question.grammar.additions.another_person)


def _named_in_pieces(question: ParsedQuestion, taken: set[int], lexicon: Lexicon) -> Iterator[Anchor]:
    """The "permanent contract" of "my contract is permanent"."""
    belonging = StatingWords.load(question.language).belonging
    for clause in (each for each in question.clauses if question.says(each, belonging) and taken.isdisjoint(each)):
        for key, name in ((each, name) for each in lexicon.keys(SCOPE) for name in lexicon.names(each)):
            places = [
                next((i for i in clause if likeness(question.words[i], word, question.language) >= TYPO), -1)
                for word in telling_words(name)
            ]
            if len(places) > 1 and min(places) >= 0 and any_language().negations.isdisjoint(words(name)):
                span = range(min(places), max(places) + 1)
                if not question.has(span, question.grammar.uncertain | question.grammar.negations):
                    yield Anchor(key, SCOPE, "part", 1.0, span)


def _is_case_scope(question: ParsedQuestion, anchor: Anchor, named: set[int]) -> bool | None:
    span = anchor.span
    grammar, clause, after = question.grammar, question.clause_of(span.start), question.after(span)
    is_request = span.start in question.request
    # The denial in "… an XY case although there is no …" is another clause's.
    if is_request and (opening := question.select(after[1:], grammar.that)):
        after = range(after.start, opening[0])
    limiters = grammar.limiters - (frozenset() if is_request else StatingWords.load(question.language).exactly)
    if question.follows(span.start, limiters, within=3) or question.has(clause, grammar.past):
        return None
    # "I will get a permanent contract", "I would like to work in Berlin".
    is_planned = question.says(question.before(span.start), ConditionWords.load(question.language).planned)
    if is_planned and not is_request and not question.has(clause[:1], grammar.additions.supposing):
        return None
    if not is_request and (question.is_side_question(span.start) or question.has(clause, grammar.doubts | grammar.too)):
        return None
    if negations := question.select(question.before(span.start), grammar.negations):
        return None if set(question.content(range(negations[-1], span.start))) - named else False
    is_listed = question.has(clause[:1], grammar.both) and span.start - 2 in named
    if is_listed and len(question.content(clause)) == len(span):
        return None  # The second of "not A and B".
    is_compound = bool(after) and question.gap_before(span.stop) == "-"
    if question.has(after, grammar.denials) and not (is_compound and len(question.content(after)) > 1):
        return None
    # "An XY case" states the scope. "XY has turned it down" does not.
    is_stated = is_request or is_compound or not question.content(after[1:])
    return True if is_stated or (anchor.type == SCOPE and _is_said_to_belong(question, span)) else None
