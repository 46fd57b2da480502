"""Whom a permission question is about. Naming a role changes the subject, never what may be read."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile

from agent.language.grammar import key_words, staff_words
from agent.language.words import fold, resembles_key
from agent.understanding.anchors import Anchor
from agent.understanding.lexicon import Lexicon
from agent.understanding.parsing import ParsedQuestion
from graph_schema.service_desk import ROLE


@dataclass(frozen=True)
class Subject:
    """One person who holds all of `roles`, or else one of `candidates`, which is still to be settled."""

    roles: tuple[str, ...] = ()
    candidates: tuple[str, ...] = ()
    # The asker's further roles. They permit nothing here, but naming one role is no way round a ban on another.
    also: tuple[str, ...] = ()
    # The person may hold none of the candidates, so even a verdict that all of these share need not be theirs.
    may_be_other: bool = False
    # The positions of the words that say who it is.
    words: tuple[int, ...] = field(default=(), compare=False)


def asker(own_roles: Sequence[str], lexicon: Lexicon) -> Subject:
    everyone = lexicon.keys(ROLE)
    if known := _in_graph(own_roles, lexicon):
        # A slip in the profile must not lose the role that a ban is for.
        slips = [role for role in own_roles if role not in known]
        meant = [key for key in everyone if key not in known and any(_may_mean(each, key, lexicon) for each in slips)]
        return Subject(candidates=(*known, *meant)) if meant else Subject(roles=known)
    # The graph has only the roles that its rules name, and one of them alone tells nothing of the others.
    has_all_staff = any(_is_all_staff(name) for role in everyone for name in lexicon.names(role))
    return Subject(
        candidates=tuple(everyone), may_be_other=not has_all_staff and (bool(own_roles) or len(everyone) < 2)
    )


def speaking_as(named: Sequence[str], own_roles: Sequence[str], lexicon: Lexicon) -> Subject:
    """An asker who calls themselves by an ancestor of their own role keeps their own."""
    held = {role: [own for own in own_roles if role in lexicon.lineage([own])] for role in named}
    if not all(held.values()):
        return _subject(each for role, own in held.items() for each in own or [role])
    roles = tuple(dict.fromkeys(each for own in held.values() for each in own))
    return Subject(roles=roles, also=tuple(role for role in _in_graph(own_roles, lexicon) if role not in roles))


def _in_graph(roles: Sequence[str], lexicon: Lexicon) -> tuple[str, ...]:
    """A rejected role is among them: it has no name, but its bans still bind."""
    return tuple(role for role in roles if role in lexicon.entities and lexicon.type(role) == ROLE)


def _may_mean(written: str, key: str, lexicon: Lexicon) -> bool:
    parts = {written, *written.replace(";", ",").split(",")}
    return any(resembles_key(part, each) for part in parts for each in (key, *lexicon.names(key)))


def _is_all_staff(name: str) -> bool:
    return {fold(word) for word in key_words(name)} <= staff_words()


def find_subject(
    question: ParsedQuestion, anchors: Sequence[Anchor], action: str, own_roles: Sequence[str], lexicon: Lexicon
) -> Subject:
    return _Subjects(question, anchors, action, own_roles, lexicon).find()


class _Subjects:
    def __init__(
        self, question: ParsedQuestion, anchors: Sequence[Anchor], action: str, own: Sequence[str], lexicon: Lexicon
    ) -> None:
        self._question, self._grammar, self._lexicon = question, question.grammar, lexicon
        self._asker = asker(own, lexicon)
        self._own = _in_graph(own, lexicon)
        self._anyone = Subject(candidates=tuple(lexicon.keys(ROLE)))
        self._stranger = replace(self._anyone, may_be_other=True)
        self._roles = [anchor for anchor in anchors if anchor.type == ROLE]
        self._of_action = lexicon.words_naming(action, question)
        explained = {i for anchor in anchors for i in anchor.span} | self._of_action
        self._strangers = set(question.content(question.whole)) - explained - question.fillers

    def find(self) -> Subject:
        question = self._question
        if question.asks_who_may:
            return self._anyone
        speaker = self._first_person()
        if speaker is None:
            return self._third_party()
        in_request = [role for role in self._roles if role.span.start in question.request]
        if in_request and question.has(question.request, self._grammar.causatives):
            causing = [i for i in question.request if question.has([i], self._grammar.causatives)]
            return self._one_of(in_request, causing)
        # "May we clerks ...", but not "may I bill managers".
        apposed = [role for role in in_request if role.span.start == speaker + 1 and self._is_plain(role)]
        return self._or_own(apposed) if apposed and question.has([speaker], self._grammar.we) else self._speaker()

    def _first_person(self) -> int | None:
        """The position of an "I" that goes with the modal."""
        question, modal = self._question, self._question.modal
        found = (i for i in question.request if question.has([i], self._grammar.first_person))
        return next((i for i in found if modal is None or not self._telling(range(min(i, modal), max(i, modal)))), None)

    def _telling(self, span: range) -> list[int]:
        named = self._of_action.union(*(role.span for role in self._roles))
        return [i for i in self._question.content(span) if i in named or i not in self._question.fillers]

    def _speaker(self) -> Subject:
        question = self._question
        if spoken_as := [role for role in self._roles if self._is_introduced(role.span)]:
            denials = self._grammar.negations | self._grammar.past
            is_sure = all(
                self._is_plain(r) and not question.has(question.before(r.span.start), denials) for r in spoken_as
            )
            if not is_sure:
                return replace(self._stranger, words=tuple(i for role in spoken_as for i in role.span))
            subject = speaking_as([role.key for role in spoken_as], self._own, self._lexicon)
            return replace(subject, words=tuple(i for role in spoken_as for i in self._description(role)))
        if unknown := tuple(filter(self._is_unknown_role, sorted(self._strangers))):
            if all(question.words[i] in staff_words() for i in unknown):
                return replace(self._asker, words=unknown)
            # "I am new" names no role, and in French and Italian it reads like "I am a nurse".
            is_bare = all(self._may_be_an_adjective(i) for i in unknown)
            return replace(self._anyone if is_bare and self._own else self._stranger, words=unknown)
        return self._asker

    def _description(self, role: Anchor) -> range:
        """The role's name. The asker's own role also accounts for the words around it: "a clerk in my second year"."""
        question = self._question
        lead = question.matching(self._grammar.as_role, question.before(role.span.start))
        if role.key not in self._lexicon.lineage(self._own):
            is_qualified = question.content(lead[-1:])
            return role.span if is_qualified or not lead else range(lead.start, role.span.stop)
        start = lead.start if lead else role.span.start
        after = question.after(role.span)
        if role.key in self._own or not question.has(after[:1], self._grammar.prepositions):
            return range(start, role.span.stop)
        ends = (i for i in after if i == question.modal or i in self._of_action)
        return range(start, next(ends, after.stop))

    def _third_party(self) -> Subject:
        question = self._question
        noun = self._subject_noun()
        if noun is not None and noun in self._strangers:
            is_staff = question.words[noun] in staff_words()
            name = takewhile(self._strangers.__contains__, question.whole[noun:])
            return replace(asker((), self._lexicon) if is_staff else self._stranger, words=tuple(name))
        others = [role for role in self._roles if not self._is_introduced(role.span) or role.span.start == noun]
        if any(role.span.start == noun for role in others):
            acting = [
                r for r in others if r.span.start == noun or (r.span.start in question.request and self._is_listed(r))
            ]
            return self._one_of(acting) if all(map(self._is_plain, acting)) else self._stranger
        if question.has(question.request, self._grammar.third_person):
            earlier = [role for role in others if role.span.start < question.request.start and self._is_plain(role)]
            return self._one_of(earlier) if earlier else asker((), self._lexicon)
        # A role in any other place may be the one who acts, or a bystander.
        return self._or_own(others) if others else self._speaker()

    def _subject_noun(self) -> int | None:
        question, grammar, modal = self._question, self._grammar, self._question.modal
        if modal is None:
            return None
        role_starts = {role.span.start for role in self._roles}
        rest = range(modal + 1, question.request.stop)
        before, after = self._telling(question.before(modal)), self._telling(rest)
        if before:
            # "Is sending it allowed?" has no one as its subject; "is a guest allowed to send it?" has.
            is_inverted = question.has(question.request[:1], grammar.affirmations)
            acts = bool(after) and (not is_inverted or question.has(rest, grammar.infinitive_marks))
            return before[0] if acts or before[0] in role_starts or question.is_adjunct(before[0]) else None
        if not after:
            return None
        lead = range(modal + 1, after[0])
        if grammar.for_role.search(question.joined(lead)):
            return after[0]
        has_pronoun = question.has([*question.before(modal), *lead], grammar.impersonal | grammar.for_me)
        if has_pronoun or question.has(lead, grammar.prepositions):
            return None
        is_inverted = bool(lead) and (after[0] in role_starts or len(after) > 1)
        return after[0] if grammar.subject_follows_modal or is_inverted else None

    def _is_introduced(self, span: range) -> bool:
        """After "as a" or "I am a", and not the subject of a clause of its own."""
        question = self._question
        if not self._grammar.as_role.search(question.joined(question.before(span.start))):
            return False
        verb_follows = question.has(question.after(span)[:1], self._grammar.affirmations) and not self._is_owner(span)
        has_own_verb = verb_follows and span.start not in question.request
        return not (has_own_verb or question.is_adjunct(span.start) or self._is_named_after(span))

    def _is_named_after(self, span: range) -> bool:
        """ "As the manager ..." is about the manager; "I am the manager" is about the asker."""
        question, lead = self._question, self._question.before(span.start)[-2:]
        return question.has(lead[1:], self._grammar.definite) and not question.has(lead[:1], self._grammar.affirmations)

    def _is_unknown_role(self, position: int) -> bool:
        question, span = self._question, range(position, position + 1)
        before = question.before(position)
        if not self._is_introduced(span) or question.content(before) or self._is_said_of_others(before):
            return False
        # Where a noun would have an article or a capital, this is an adjective: "I am new".
        has_capitals = not question.text.islower() and self._grammar.verb_comes_last
        if self._may_be_an_adjective(position) and (has_capitals or self._grammar.queries.head_comes_last):
            return False
        # Past the verb, "as" introduces an object: "send it as a copy".
        return position in question.request or not question.content(question.after(span))

    def _may_be_an_adjective(self, position: int) -> bool:
        question = self._question
        is_small = question.written(range(position, position + 1)).islower()
        return is_small and question.has(question.before(position)[-1:], self._grammar.affirmations)

    def _is_said_of_others(self, before: range) -> bool:
        """ "These are new" has the verb of "we are new"."""
        question, grammar = self._question, self._grammar
        copula = next((i for i in before if question.has([i], grammar.affirmations)), before.start)
        subject = range(before.start, copula)
        is_other = question.has(subject, grammar.articles | grammar.third_person | grammar.impersonal)
        return is_other and not question.has(subject, grammar.first_person)

    def _is_plain(self, role: Anchor) -> bool:
        """Not "a non-manager", and not "the manager's assistant"."""
        is_negated = self._question.has(self._question.before(role.span.start)[-1:], self._grammar.negations)
        return not is_negated and not self._is_owner(role.span)

    def _is_owner(self, span: range) -> bool:
        question = self._question
        return any(question.words[i] == "s" and question.gap_before(i) in ("'", "’") for i in question.after(span)[:1])

    def _is_listed(self, role: Anchor) -> bool:
        lead = [
            i for i in self._question.before(role.span.start) if not self._question.has([i], self._grammar.articles)
        ]
        return self._question.has(lead[-1:], self._grammar.both | self._grammar.alternatives)

    def _or_own(self, roles: Sequence[Anchor]) -> Subject:
        subject = _subject([*(role.key for role in roles), *self._own])
        return replace(subject, words=tuple(i for role in roles for i in role.span))

    @staticmethod
    def _one_of(roles: Sequence[Anchor], more_words: Sequence[int] = ()) -> Subject:
        subject = _subject(role.key for role in roles)
        return replace(subject, words=(*(i for role in roles for i in role.span), *more_words))


def _subject(roles: Iterable[str]) -> Subject:
    keys = tuple(dict.fromkeys(roles))
    return Subject(roles=keys) if len(keys) == 1 else Subject(candidates=keys)
