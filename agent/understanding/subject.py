"""Whom a permission question is about. Naming a role changes the subject, never what may be read."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile

from agent.language.grammar import any_language
from agent.language.staff import names_all_staff
from agent.language.verbs import senses_of_any_form
from agent.language.words import resembles_key, words
from agent.understanding.anchors import Anchor
from agent.understanding.lexicon import Lexicon
from agent.understanding.parsing import ParsedQuestion
from graph_schema.service_desk import ROLE

# The senses of the verbs whose past is formed with "to be": "je suis resté" names no role.
_MOVING = frozenset({"stay", "leave", "enter", "resume"})
_SHORTEST_CLIPPED = 3


@dataclass(frozen=True)
class Subject:
    """One person who holds all of `roles`, or else one of `candidates`, which is still to be settled."""

    roles: tuple[str, ...] = ()
    candidates: tuple[str, ...] = ()
    # The asker's further roles. They permit nothing here, but naming one role is no way round a ban on another.
    also: tuple[str, ...] = ()
    # The person may hold none of the candidates, so even a verdict that all of these share need not be theirs.
    may_be_other: bool = False
    # Of a colleague who is asked about, as the asker wrote it.
    name: str | None = None
    # The positions of the words that say who it is.
    words: tuple[int, ...] = field(default=(), compare=False)


def asker(own_roles: Sequence[str], lexicon: Lexicon) -> Subject:
    everyone = tuple(lexicon.keys(ROLE))
    if known := _in_graph(own_roles, lexicon):
        # A slip in the profile must not lose the role that a ban is for.
        slips = [role for role in own_roles if role not in known]
        meant = [key for key in everyone if key not in known and any(_may_mean(each, key, lexicon) for each in slips)]
        return Subject(candidates=(*known, *meant)) if meant else Subject(roles=known)
    # The graph has only the roles that its rules name, and one of them alone tells nothing of the others.
    has_all_staff = any(names_all_staff(name) for role in everyone for name in lexicon.names(role))
    return Subject(candidates=everyone, may_be_other=not has_all_staff and (bool(own_roles) or len(everyone) < 2))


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


def _subject(roles: Iterable[str]) -> Subject:
    keys = tuple(dict.fromkeys(roles))
    return Subject(roles=keys) if len(keys) == 1 else Subject(candidates=keys)


def _one_of(roles: Sequence[Anchor], more_roles: Sequence[str] = (), more_words: Sequence[int] = ()) -> Subject:
    said = (*(i for role in roles for i in role.span), *more_words)
    return replace(_subject([*(role.key for role in roles), *more_roles]), words=said)


class SubjectReader(ParsedQuestion):
    def __init__(
        self,
        question: ParsedQuestion,
        anchors: Sequence[Anchor],
        action: str | None,
        own: Sequence[str],
        lexicon: Lexicon,
    ) -> None:
        super().__init__(question.text, question.language)
        self._lexicon, self._asker, self._own = lexicon, asker(own, lexicon), _in_graph(own, lexicon)
        self._anyone = Subject(candidates=tuple(lexicon.keys(ROLE)))
        self._stranger = replace(self._anyone, may_be_other=True)
        self._roles = [anchor for anchor in anchors if anchor.type == ROLE]
        self._of_action = lexicon.words_naming(action, question) if action else set()
        self._harmless = question.fillers.difference(self._of_action, *(role.span for role in self._roles))
        self._unknown = set(self._telling(self.whole)).difference(self._of_action, *(each.span for each in anchors))

    def find(self) -> Subject:
        if self.asks_who_may:
            return self._anyone
        if (speaker := self._first_person()) is None:
            return self._third_party()
        in_request = [role for role in self._roles if role.span.start in self.request]
        if in_request and (causing := self.select(self.request, self.grammar.causatives)):
            return _one_of(in_request, more_words=causing)
        # "May we clerks ...", but not "may I bill managers".
        apposed = [role for role in in_request if role.span.start == speaker + 1 and self._is_plain(role)]
        return _one_of(apposed, self._own) if apposed and self.has([speaker], self.grammar.we) else self._speaker()

    def concerned(self, is_personal: bool, has_actor: bool = False) -> Subject:
        """Whose value, list or approval is asked for: "how many days do clerks get?"."""
        named = [role for role in self._roles if role.span.start in self.asking and not self._is_introduced(role.span)]
        if named and not is_personal:
            return _one_of(named) if all(map(self._is_plain, named)) else self._stranger
        if has_actor:
            return self.find()
        return self._speaker() if is_personal or self._roles else self._asker

    def _first_person(self) -> int | None:
        """The position of an "I" that goes with the modal."""
        modal, found = self.modal, self.select(self.request, self.grammar.first_person)
        return next((i for i in found if modal is None or not self._telling(range(min(i, modal), max(i, modal)))), None)

    def _telling(self, span: range) -> list[int]:
        return [i for i in self.content(span) if i not in self._harmless]

    def _speaker(self) -> Subject:
        if spoken_as := [role for role in self._roles if self._is_introduced(role.span)]:
            denials = self.grammar.negations | self.grammar.past
            if any(self.has(self.before(role.span.start), denials) or not self._is_plain(role) for role in spoken_as):
                return replace(self._stranger, words=tuple(i for role in spoken_as for i in role.span))
            subject = speaking_as([role.key for role in spoken_as], self._own, self._lexicon)
            return replace(subject, words=tuple(i for role in spoken_as for i in self._description(role)))
        unknown = tuple(filter(self._is_unknown_role, sorted(self._unknown)))
        if not self.skip(unknown, any_language().staff):
            return replace(self._asker, words=unknown)
        # "I am new" names no role, and in French and Italian it reads like "I am a nurse".
        is_bare = all(map(self._may_be_an_adjective, unknown))
        return replace(self._anyone if is_bare and self._own else self._stranger, words=unknown)

    def _description(self, role: Anchor) -> range:
        """The role's name. The asker's own role also accounts for the words around it: "a clerk in my second year"."""
        lead, after = self.matching(self.grammar.as_role, self.before(role.span.start)), self.after(role.span)
        start = lead.start if lead else role.span.start
        if role.key not in self._lexicon.lineage(self._own):
            return role.span if self.content(lead[-1:]) else range(start, role.span.stop)
        if role.key in self._own or not self.has(after[:1], self.grammar.prepositions):
            return range(start, role.span.stop)
        return range(start, next((i for i in after if i == self.modal or i in self._of_action), after.stop))

    def _third_party(self) -> Subject:
        noun, any_employee = self._subject_noun(), asker((), self._lexicon)
        if noun is not None and noun in self._unknown:
            name = tuple(takewhile(self._unknown.__contains__, self.whole[noun:]))
            if clipped := [key for key in self._anyone.candidates if self._is_short_for(name, key)]:
                return _one_of([], clipped, name)
            is_anyone = self.has([noun], any_language().staff | self.grammar.a_person)
            return replace(any_employee if is_anyone else self._stranger, words=name)
        others = [role for role in self._roles if not self._is_introduced(role.span) or role.span.start == noun]
        if any(role.span.start == noun for role in others):
            acting = [role for role in others if role.span.start == noun or self._is_listed(role.span.start)]
            return _one_of(acting) if all(map(self._is_plain, acting)) else self._stranger
        if self.has(self.request, self.grammar.third_person):
            earlier = [role for role in others if role.span.start < self.request.start and self._is_plain(role)]
            return _one_of(earlier) if earlier else any_employee
        # A role in any other place may be the one who acts, or a bystander.
        return _one_of(others, self._own) if others else self._speaker()

    def _is_short_for(self, said: Sequence[int], role: str) -> bool:
        """As "sales reps" is. One word alone may be short for anything."""
        *first, last = (self.words[i] for i in said)
        names, start = map(words, self._lexicon.names(role)), last.removesuffix("s")
        is_telling = bool(first) and len(start) >= _SHORTEST_CLIPPED
        return is_telling and any(each[:-1] == first and each[-1].startswith(start) for each in names)

    def _subject_noun(self) -> int | None:
        if (modal := self.modal) is None:
            return None
        grammar, role_starts = self.grammar, {role.span.start for role in self._roles}
        rest = range(modal + 1, self.request.stop)
        before, after = self._telling(self.before(modal)), self._telling(rest)
        if before:
            # "Is sending it allowed?" has no one as its subject; "is a guest allowed to send it?" has.
            is_inverted = self.has(self.request[:1], grammar.affirmations)
            acts = bool(after) and (not is_inverted or self.has(rest, grammar.infinitive_marks))
            return before[0] if acts or before[0] in role_starts or self.is_adjunct(before[0]) else None
        if not after:
            return None
        lead = range(modal + 1, after[0])
        has_pronoun = self.has([*self.before(modal), *lead], grammar.impersonal | grammar.for_me)
        may_follow = grammar.subject_follows_modal or (lead and (after[0] in role_starts or len(after) > 1))
        is_subject = may_follow and not (has_pronoun or self.has(lead, grammar.prepositions))
        return after[0] if is_subject or self.says(lead, grammar.for_role) else None

    def _is_introduced(self, span: range) -> bool:
        """After "as a" or "I am a", and not the subject of a clause of its own."""
        grammar, before = self.grammar, self.before(span.start)
        verb_follows = self.has(self.after(span)[:1], grammar.affirmations) and not self._is_owner(span)
        has_own_verb = verb_follows and span.start not in self.request
        # "As the manager ..." is about the manager; "I am the manager" is about the asker.
        is_other = self.has(before[-2:][1:], grammar.definite) and not self.has(before[-2:-1], grammar.affirmations)
        return self.says(before, grammar.as_role) and not (has_own_verb or is_other or self.is_adjunct(span.start))

    def _is_unknown_role(self, position: int) -> bool:
        grammar, before = self.grammar, self.before(position)
        # "These are new" has the verb of "we are new".
        subject = range(before.start, min(self.select(before, grammar.affirmations), default=before.start))
        is_other = self.has(subject, grammar.articles | grammar.third_person | grammar.impersonal)
        if self.content(before) or (is_other and not self.has(subject, grammar.first_person)):
            return False
        # Where a noun would have an article or a capital, this is an adjective: "I am new".
        has_capitals = not self.text.islower() and grammar.verb_comes_last
        if self._may_be_an_adjective(position) and (has_capitals or grammar.queries.head_comes_last):
            return False
        if self._may_be_an_adjective(position) and _MOVING & senses_of_any_form(self.words[position], self.language):
            return False
        # Past the verb, "as" introduces an object: "send it as a copy".
        is_object = position not in self.request and self.content(self.after(position))
        return not is_object and self._is_introduced(range(position, position + 1))

    def _may_be_an_adjective(self, position: int) -> bool:
        return self.as_written[position].islower() and self.follows(position, self.grammar.affirmations)

    def _is_plain(self, role: Anchor) -> bool:
        """Not "a non-manager", and not "the manager's assistant"."""
        return not self.follows(role.span.start, self.grammar.negations) and not self._is_owner(role.span)

    def _is_owner(self, span: range) -> bool:
        return any(self.words[i] == "s" and self.gap_before(i) in ("'", "’") for i in self.after(span)[:1])

    def _is_listed(self, position: int) -> bool:
        lead = self.skip(self.before(position), self.grammar.articles)[-1:]
        return position in self.request and self.has(lead, self.grammar.both | self.grammar.alternatives)
