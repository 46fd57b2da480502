"""Whom a permission question is about. Naming a role changes the subject, never what may be read."""

from collections.abc import Sequence
from dataclasses import dataclass

from agent.language.grammar import key_words
from agent.language.words import fold, likeness
from agent.understanding.anchors import Anchor
from agent.understanding.lexicon import Lexicon
from agent.understanding.parsing import ParsedQuestion
from graph_schema.service_desk import ROLE


@dataclass(frozen=True)
class Subject:
    """One person who holds all of `roles`, or else one of `candidates`, which is still to be settled."""

    roles: tuple[str, ...] = ()
    candidates: tuple[str, ...] = ()


def find_subject(
    question: ParsedQuestion, anchors: Sequence[Anchor], action: str, own_roles: Sequence[str], lexicon: Lexicon
) -> Subject:
    grammar, request = question.grammar, question.request
    every_role = Subject(candidates=tuple(lexicon.keys(ROLE)))
    mentioned = [anchor for anchor in anchors if anchor.type == ROLE]
    if chosen := [anchor for anchor in mentioned if anchor.method == "chosen"]:
        return _named(chosen)
    if question.asks_who_may:
        return every_role

    def lead(position: int) -> str:
        return question.joined(range(question.clause_of(position).start, position))

    def is_denied(anchor: Anchor) -> bool:
        return question.has(question.clause_of(anchor.span.start), grammar.negations - grammar.without | grammar.past)

    spoken_as = [a for a in mentioned if _speaks_as(question, a.span.start)]
    if spoken_as:
        return every_role if any(map(is_denied, spoken_as)) else _named(spoken_as)

    strangers = _unexplained(question, anchors, action, lexicon)
    if any(_speaks_as(question, i, only_in_request=True) for i in strangers):
        return every_role
    if not question.has(request, grammar.first_person):
        in_request = [a for a in mentioned if a.span.start in request]
        acting = [a for a in in_request if not question.is_adjunct(a.span.start)]
        if named := acting or [a for a in in_request if grammar.for_role.search(lead(a.span.start))]:
            return _named(named)
        if question.has(request, grammar.third_person):
            earlier = [a for a in mentioned if a.span.start < request.start and not question.is_adjunct(a.span.start)]
            return _named(earlier) if earlier else every_role
        if not question.has(request, grammar.for_me) and _subject_position(question) in strangers:
            return every_role
    visible = tuple(role for role in own_roles if role in lexicon.entities and lexicon.type(role) == ROLE)
    return Subject(roles=visible) if visible else every_role


def _named(anchors: Sequence[Anchor]) -> Subject:
    keys = tuple(dict.fromkeys(anchor.key for anchor in anchors))
    return Subject(roles=keys) if len(keys) == 1 else Subject(candidates=keys)


def _speaks_as(question: ParsedQuestion, position: int, only_in_request: bool = False) -> bool:
    """After "as a" or "I am a", with no preposition or other content between."""
    grammar = question.grammar
    before = range(question.clause_of(position).start, position)
    found = grammar.as_role.search(question.joined(before))
    if not found or question.is_adjunct(position):
        return False
    # "As" also introduces objects ("send it as a PDF"), so an unknown word counts only next to the speaker.
    marker = position - len(found[0].split())
    return not only_in_request or (
        not question.content(range(before.start, position))
        and position in question.request
        and (marker == before.start or question.has([marker - 1], grammar.first_person) or marker - 1 == question.modal)
        and not question.has([marker], grammar.affirmations)
    )


def _subject_position(question: ParsedQuestion) -> int | None:
    """Where the subject stands, if it is a noun."""
    if question.modal is None:
        return None
    before = question.content(range(question.request.start, question.modal))
    after = range(question.modal + 1, question.request.stop)
    if before:
        # "Is sending invoices allowed?" has no one as its subject.
        is_impersonal = question.has(question.request[:1], question.grammar.affirmations) or not question.content(after)
        return None if is_impersonal else before[0]
    if not question.grammar.subject_follows_modal or question.has(question.request[:3], question.grammar.impersonal):
        return None
    first = next((i for i in question.content(after) if not question.is_adjunct(i)), None)
    # In "ok to send it?" the first word is the verb.
    is_verb = first is not None and question.has(range(question.modal, first), question.grammar.infinitive_marks)
    return None if is_verb else first


def _unexplained(question: ParsedQuestion, anchors: Sequence[Anchor], action: str, lexicon: Lexicon) -> set[int]:
    anchored = {i for anchor in anchors for i in anchor.span}
    known = [fold(word) for name in lexicon.names(action) for word in key_words(name)]
    content = (i for i in question.content(range(len(question.words))) if i not in anchored)
    return {i for i in content if not any(likeness(question.words[i], word, question.language) for word in known)}
