"""What a question clearly states about conditions, insurance types and system states.

Whatever is in doubt stays open: that costs a longer answer, while a wrong guess costs a wrong one.
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from agent.language.grammar import key_words
from agent.language.words import COMPOUND, TYPO, fold, likeness, words
from agent.understanding.anchors import Anchor
from agent.understanding.lexicon import Lexicon
from agent.understanding.parsing import ParsedQuestion
from agent.verdicts.cases import Stated
from graph_schema import service_desk as desk

_Mentions = dict[str, set[int]]  # the positions of each entity's words


def read_statements(question: ParsedQuestion, anchors: Sequence[Anchor], action: str, lexicon: Lexicon) -> Stated:
    conditions = {key for rule in lexicon.rules_of(action) for key in lexicon.conditions_of.get(rule, ())}
    insurance, not_insurance = _insurance(question, anchors)
    settled = _Statements(question, anchors, action, lexicon).settle(sorted(conditions))
    return Stated(settled, insurance, not_insurance)


def read_faults(question: ParsedQuestion, anchors: Sequence[Anchor], action: str, lexicon: Lexicon) -> frozenset[str]:
    """The system states and error codes that the question says hold now."""
    grammar = question.grammar
    settled = _Statements(question, anchors, action, lexicon).settle(lexicon.keys(desk.SYSTEM_STATE))
    codes = [a for a in anchors if a.type == desk.ERROR_CODE and a.method == "identifier"]
    is_over = question.has(range(len(question.words)), grammar.gone)
    present = [
        code.key
        for code in codes
        if not is_over and not question.has(question.clause_of(code.span.start), grammar.negations | grammar.past)
    ]
    return frozenset([*present, *(key for key, holds in settled.items() if holds)])


def _insurance(question: ParsedQuestion, anchors: Sequence[Anchor]) -> tuple[str | None, frozenset[str]]:
    grammar, stated, denied = question.grammar, set(), set()
    for anchor in (anchor for anchor in anchors if anchor.type == desk.INSURANCE_TYPE):
        clause = question.clause_of(anchor.span.start)
        before, after = range(clause.start, anchor.span.start), range(anchor.span.stop, clause.stop)
        if question.has(before[-3:], grammar.limiters) or question.has(clause, grammar.past):
            return None, frozenset()
        if question.has(clause, grammar.doubts) and question.modal not in clause:
            return None, frozenset()
        if question.has(before[-4:], grammar.negations):
            if question.content(before[-4:]):
                return None, frozenset()
            denied.add(anchor.key)
        elif question.has(after, grammar.negations - grammar.without) and len(question.content(after)) <= 1:
            return None, frozenset()
        else:
            stated.add(anchor.key)
    return (stated.pop() if len(stated) == 1 and not stated & denied else None), frozenset(denied - stated)


class _Statements:
    def __init__(self, question: ParsedQuestion, anchors: Sequence[Anchor], action: str, lexicon: Lexicon) -> None:
        self._question, self._grammar, self._lexicon = question, question.grammar, lexicon
        # Words that may stand in a statement without changing it: "under the XY scheme", "from the manager".
        self._harmless = {
            i for a in anchors for i in a.span if a.type == desk.INSURANCE_TYPE or question.is_adjunct(a.span.start)
        }
        action_words = [fold(word) for name in lexicon.names(action) for word in key_words(name)]
        self._of_action = {i for i in range(len(question.words)) if any(self._like(i, w) for w in action_words)}

    def settle(self, keys: Sequence[str]) -> dict[str, bool]:
        clauses = self._question.clauses
        mentions = [self._mentions(clause, keys) for clause in clauses]
        values = [self._read_clause(clause, found) for clause, found in zip(clauses, mentions, strict=True)]
        self._share_across_lists(clauses, mentions, values)
        heard = [(key, value) for read in values for key, value in read.items()]
        # Said twice in different ways, it is not clearly said.
        return {
            key: value for key, value in heard if value is not None and {v for k, v in heard if k == key} == {value}
        }

    def _mentions(self, clause: range, keys: Sequence[str]) -> _Mentions:
        found: _Mentions = {}
        for key in keys:
            names = self._lexicon.names(key)
            if hits := [positions for name in names if (positions := self._name_in(clause, name))]:
                own_words = [fold(word) for name in names for word in key_words(name)]
                found[key] = set().union(*hits, (i for i in clause if any(self._like(i, w) for w in own_words)))
        return {key: own for key, own in found.items() if not any(own < other for other in found.values())}

    def _name_in(self, clause: range, name: str) -> set[int] | None:
        all_words = words(name)
        # A negation or a bound in the name is part of what must be said.
        needed = [
            *map(fold, key_words(name)),
            *(w for w in all_words if w in self._grammar.negations | self._grammar.limiters),
        ]
        places = [{i for i in clause if self._like(i, word, in_part=len(needed) > 1)} for word in needed]
        if not places or not all(places):
            return None
        return set().union(*places, (i for i in clause if self._question.words[i] in all_words))

    def _like(self, position: int, word: str, in_part: bool = False) -> bool:
        asked = self._question.words[position]
        score = likeness(asked, word, self._question.language)
        # The head of a compound may stand for it, but "active" is not "inactive".
        return score >= TYPO or (in_part and score == COMPOUND and word.endswith(asked) and len(word) > len(asked) + 3)

    def _read_clause(self, clause: range, mentions: _Mentions) -> dict[str, bool | None]:
        taken = set[int]().union(*mentions.values())
        if self._question.modal in clause or self._question.has(clause, self._grammar.with_ | self._grammar.without):
            return {key: self._read_phrase(clause, own, taken) for key, own in mentions.items()}
        rest = [i for i in clause if i not in taken]
        negations = sum(self._question.has([i], self._grammar.negations) for i in rest)
        ends_in_particle = self._question.has(rest[-1:], self._grammar.prepositions - self._grammar.affirmations)
        is_unclear = (
            negations > 1
            or (negations and len(mentions) > 1)
            or (ends_in_particle and rest[-1] == clause[-1])
            or set(self._question.content(rest)) - self._harmless
            or self._question.has(
                rest, self._grammar.uncertain | self._grammar.alternatives | self._grammar.question_words
            )
            or self._is_own_question(clause)
        )
        return dict.fromkeys(mentions, None if is_unclear else not negations)

    def _read_phrase(self, clause: range, own: set[int], taken: set[int]) -> bool | None:
        """ "With X" or "without X", where nothing else describes X."""
        question, grammar = self._question, self._grammar
        passable = grammar.articles | grammar.affirmations
        lead = [i for i in range(clause.start, min(own)) if not question.has([i], passable)][-1:]
        first = min(own)
        if question.has([first], grammar.without | grammar.with_ | grammar.prepositions):
            lead = [first]
        following = [i for i in range(max(own) + 1, clause.stop) if not question.has([i], passable)][:1]
        is_described = set(question.content(following)) - self._of_action - self._harmless - taken
        is_unclear = (
            is_described
            or question.has(following, grammar.alternatives)
            or question.has(
                (i for i in clause if i not in taken), (grammar.negations - grammar.without) | grammar.limiters
            )
            or (question.modal not in clause and question.has(clause, grammar.uncertain))
        )
        if is_unclear or not lead:
            return None
        if question.has(lead, grammar.without):
            return lead[0] in own
        return True if question.has(lead, grammar.with_) or lead[0] in own else None

    def _is_own_question(self, clause: range) -> bool:
        """ "Do I have X?" states nothing; "may I, if I have X?" does."""
        question = self._question
        start = clause.start
        while start > 0 and not set(".?!") & set(question.gap_before(start)):
            start -= 1
        end = clause.stop
        while end < len(question.words) and not set(".?!") & set(question.gap_before(end)):
            end += 1
        return "?" in question.gap_before(end) and question.modal not in range(start, end)

    def _share_across_lists(
        self, clauses: Sequence[range], mentions: Sequence[_Mentions], values: list[dict[str, bool | None]]
    ) -> None:
        """In "without A and B" and in "A and B have expired", the bare name takes its meaning from its neighbour."""
        question, grammar = self._question, self._grammar

        def is_bare(index: int, trailing: Iterable[int] = ()) -> bool:
            rest = set(clauses[index]) - set[int]().union(*mentions[index].values()) - set(trailing)
            has_verb = question.has(clauses[index], grammar.affirmations)
            return (
                bool(mentions[index])
                and not has_verb
                and all(question.has([i], grammar.articles | grammar.both) for i in rest)
            )

        def shared(index: int) -> bool | None:
            found = set(values[index].values())
            return found.pop() if len(found) == 1 else None

        def starts_with_and(index: int) -> bool:
            return question.has(clauses[index][:1], grammar.both)

        inherited = set()
        for left, right in pairwise(range(len(clauses))):
            if starts_with_and(right) and is_bare(right, self._of_action):
                values[right] = dict.fromkeys(mentions[right], shared(left))
                inherited.add(right)
        for left, right in reversed(list(pairwise(range(len(clauses))))):
            is_listed = starts_with_and(right) or question.gap_before(clauses[right].start).strip() == ","
            turns = question.has(clauses[right][:1], grammar.conjunctions - grammar.both)
            if (
                is_bare(left)
                and left not in inherited
                and is_listed
                and not turns
                and question.modal not in clauses[right]
            ):
                denied_after = starts_with_and(right) and question.has(clauses[right][-2:], grammar.negations)
                value = shared(right)
                values[left] = dict.fromkeys(mentions[left], value if value or denied_after else None)
