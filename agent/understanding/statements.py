"""What a question clearly states about conditions and system states.

Whatever is in doubt stays open: that costs a longer answer, while a wrong guess costs a wrong one.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from agent.language.asking import StatingWords
from agent.language.grammar import any_language, key_words
from agent.language.words import COMPOUND, TYPO, fold, likeness, words
from agent.understanding.anchors import Anchor
from agent.understanding.circumstances import Weighing, weigh_amounts
from agent.understanding.lexicon import Lexicon
from agent.understanding.parsing import ParsedQuestion
from agent.understanding.stand_ins import StandIns
from graph_schema.service_desk import SCOPE_CLASSES, SYSTEM_STATE


class _ReadClause(NamedTuple):
    span: range
    # The positions of its words that name one of the entities.
    named: set[int]
    holds: dict[str, bool | None]


class Statements(ParsedQuestion):
    def __init__(self, question: ParsedQuestion, anchors: Sequence[Anchor], action: str, lexicon: Lexicon) -> None:
        super().__init__(question.text, question.language)
        self._lexicon, self._of_action = lexicon, lexicon.words_of(action, question)
        self._stating = StatingWords.load(self.language)
        self._stand_ins = StandIns(question, anchors, lexicon.name_words(action))
        self._anchored = {i for anchor in anchors for i in anchor.span}
        # Words that may stand in a statement without changing it: "under the XY scheme", "from the manager".
        self._harmless = {i for a in anchors for i in a.span if a.type in SCOPE_CLASSES or self.is_adjunct(a.span[0])}
        self._harmless |= {i + 1 for i in self.select(self.whole[:-1], self.grammar.since)}

    def settle(self, keys: Sequence[str]) -> Weighing:
        """For each of these entities that is mentioned: whether it holds, or None if that is not clearly said."""
        # A bound that measures a quantity is settled by the amount alone.
        keys = [key for key in keys if key not in self._lexicon.terms.bounds]
        clauses = [self._read(clause, keys) for clause in self.clauses]
        self._share_across_lists(clauses)
        self._take_back(clauses)
        settled: dict[str, bool | None] = {}
        for clause in clauses:
            for key, said in clause.holds.items():
                value = None if said and not self._says_status(clause.span, key) else said
                settled[key] = value if settled.get(key, value) == value else None
        # Word by word, "at most CHF 500,000" would say "at most CHF 500".
        amounts = weigh_amounts(self, keys, self._harmless | self._of_action, self._lexicon)
        return Weighing(settled | amounts.holds, amounts.weighed, amounts.ambiguous)

    def _says_status(self, clause: range, key: str) -> bool:
        """To have a licence is not to have a valid one, though to have none is."""
        statuses = any_language().completed, any_language().valid
        names = (set(words(name)) for name in self._lexicon.names(key) if self._name_in(clause, name))
        return any(all(self.has(clause, status) for status in statuses if status & name) for name in names)

    def _read(self, clause: range, keys: Sequence[str]) -> _ReadClause:
        found: dict[str, set[int]] = {}
        for key in keys:
            if hits := set[int]().union(*(self._name_in(clause, name) for name in self._lexicon.names(key))):
                found[key] = hits.union(*(self._places(clause, word) for word in self._lexicon.name_words(key)))
        mentions = {key: own for key, own in found.items() if not any(own < other for other in found.values())}
        named = set[int]().union(*mentions.values())
        if self.modal in clause or self.has(clause, self.grammar.with_ | self.grammar.without):
            holds = {key: self._read_phrase(clause, own, named) for key, own in mentions.items()}
        else:
            holds = dict.fromkeys(mentions, self._read_statement(clause, mentions, named) if mentions else None)
        return _ReadClause(clause, named, holds)

    def _name_in(self, clause: range, name: str) -> set[int]:
        """The positions of its words, if it stands there whole."""
        if standing_in := self._stand_ins.name_in(clause, name):
            return standing_in
        all_words, bounds = words(name), self.grammar.negations | self.grammar.limiters
        # A negation or a bound in the name is part of what must be said.
        needed = [*map(fold, key_words(name)), *(word for word in all_words if word in bounds)]
        in_part = len(needed) > 1
        # "Valid" and "completed" need not be said in the name's own words.
        if bare := [word for word in needed if word not in any_language().completed | any_language().valid]:
            is_all_said = in_part and all(self._places(clause, word, in_part=True) for word in needed)
            needed, in_part = bare, len(bare) > 1 or is_all_said
        others = [word for word in needed if word not in self._stating.presence] or needed
        places = [self._places(clause, word, in_part) for word in others]
        if others != needed and all(places):
            places.append(self._presence(clause, min(map(min, places))))
        if not places or not all(places):
            return set()
        found, small = set[int]().union(*places), self.select(clause, frozenset(all_words))
        opening = [i for i in small if i < min(found) and self.words[i] == all_words[0]][-1:]
        return found | {i for i in small if i >= min([*opening, *found])}

    def _presence(self, clause: range, person: int) -> set[int]:
        """The words that say whether someone is there. After "without", the person alone says it."""
        grammar, later = self.grammar, range(clause.stop, self.sentence_of(clause.start).stop)
        # The German "ist dabei, etwas zu tun" tells what someone is busy with.
        goes_on = self.modal not in later and self.has(later, grammar.infinitive_marks)
        if (said := self.select(clause, self._stating.presence)) and not goes_on:
            return {*said, *self.select(clause, self._stating.lying)}
        return {person} if self.has(self.skip(self.before(person), grammar.articles)[-1:], grammar.without) else set()

    def _is_without_that(self, position: int) -> bool:
        """The "dass" of "ohne dass", which denies what follows."""
        return self.has([position], self.grammar.that) and self.has(self.whole[:position][-1:], self.grammar.without)

    def _places(self, clause: range, word: str, in_part: bool = False) -> set[int]:
        """Where the word stands. With `in_part` the head of a compound may stand for it."""
        scores = {i: likeness(self.words[i], word, self.language) for i in clause}
        # At least four letters come before a head: "active" is not "inactive".
        heads = {i for i in clause if in_part and word[4:].endswith(self.words[i]) and scores[i] == COMPOUND}
        return heads | {i for i in clause if scores[i] >= TYPO}

    def _read_statement(self, clause: range, mentions: dict[str, set[int]], named: set[int]) -> bool | None:
        grammar, rest = self.grammar, [i for i in clause if i not in named]
        negations = self.select(rest, grammar.negations | grammar.lapsed)
        if self._is_without_that(clause.start):
            negations, rest = [clause.start, *negations], rest[1:]
        # "Not signed" need not mean that there is none.
        in_order = grammar.completed | grammar.valid | (frozenset() if negations else grammar.granted)
        beside = self._harmless.union(negations, self._opening(range(clause.start, min(named)), mentions))
        is_unclear = (
            len(negations) > 1
            or (negations and len(mentions) > 1)
            or (clause[-1] in rest and self.has(rest[-1:], grammar.prepositions - grammar.affirmations))
            or any(self.is_adjunct(min(own)) for own in mentions.values())
            or not beside.issuperset(self.skip(self.content(rest), in_order))
            or self.has(rest, grammar.uncertain | grammar.alternatives | grammar.that)
            or self.has(rest, grammar.question_words - grammar.conjunctions)
            or self.is_side_question(clause.start)
        )
        return None if is_unclear else not negations

    def _opening(self, lead: range, mentions: dict[str, set[int]]) -> range:
        """Of the words before the first name, those that do not make the clause about something else."""
        # "The screen says that the vault is locked." A fault that is taken to hold permits nothing.
        if all(self._lexicon.type(key) == SYSTEM_STATE for key in mentions) and self.says(lead, self.grammar.reports):
            return lead
        # "The carrier is on the list": the name is what is said of one plain noun, and not of "my colleague".
        subject = range(lead.start, min(self.select(lead, self.grammar.queries.copulas), default=lead.start))
        is_plain = not self.has(subject, self.grammar.articles - self.grammar.definite)
        return subject if is_plain and len(self.content(subject)) == 1 else range(0)

    def _read_phrase(self, clause: range, own: set[int], named: set[int]) -> bool | None:
        """Reads "with X" or "without X", where nothing else describes X."""
        grammar, before = self.grammar, range(clause.start, min(own))
        passable = (grammar.articles | grammar.affirmations) - grammar.prepositions
        leading = [i for i in before if not self._is_without_that(i)]
        lead, following = self.skip(leading, passable)[-1:], self.skip(self.after(max(own)), passable)[:1]
        is_unclear = (
            set(self.content(following)) - self._of_action - self._harmless - named
            or self.has(set(clause) - named, grammar.denials | grammar.limiters | grammar.alternatives)
            or (self.modal not in clause and (self.has(clause, grammar.uncertain) or self.is_side_question(min(own))))
        )
        if is_unclear:
            return None
        if self.has(lead, grammar.without):
            return False
        is_stated = self.has(lead, grammar.with_) or self.has([min(own)], grammar.prepositions | grammar.without)
        return True if is_stated and not self.has(before, grammar.without) else None

    def _share_across_lists(self, clauses: Sequence[_ReadClause]) -> None:
        """In "without A and B" and in "A and B have expired", the bare name takes its meaning from its neighbour."""
        grammar, continuing = self.grammar, set[range]()

        def is_bare(clause: _ReadClause, ignoring: set[int]) -> bool:
            rest = self.skip(set(clause.span) - clause.named - ignoring, grammar.articles | grammar.both)
            return bool(clause.named) and not rest and not self.has(clause.span, grammar.affirmations)

        def shared(clause: _ReadClause) -> bool | None:
            found = set(clause.holds.values())
            return found.pop() if len(found) == 1 else None

        for left, right in pairwise(clauses):
            if self.has(right.span[:1], grammar.both) and is_bare(right, self._of_action):
                continuing.add(right.span)
                right.holds.update(dict.fromkeys(right.holds, shared(left)))
        for right, left in pairwise(reversed(clauses)):
            first = right.span.start
            is_and = self.has([first], grammar.both)
            is_comma = self.gap_before(first).strip() == "," and not self.has([first], grammar.conjunctions)
            is_listed = (is_and or is_comma) and self.modal not in right.span
            if is_listed and left.span not in continuing and is_bare(left, set()):
                is_denied_after = is_and and self.has(right.span[-2:], grammar.negations | grammar.lapsed)
                value = shared(right)
                left.holds.update(dict.fromkeys(left.holds, value if value or is_denied_after else None))

    def _take_back(self, clauses: Sequence[_ReadClause]) -> None:
        """After "I have A and B", a clause such as "but both have expired" opens them again."""
        for span, named, _ in clauses[1:]:
            is_about_them = not named and self.modal not in span and self._anchored.isdisjoint(span)
            if is_about_them and self.has(span, self.grammar.negations | self.grammar.lapsed | self.grammar.gone):
                earlier = range(self.sentence_of(span.start - 1).start, span.start)
                for holds in (each.holds for each in clauses if each.span.start in earlier):
                    holds.update({key: None for key in holds if holds[key]})
