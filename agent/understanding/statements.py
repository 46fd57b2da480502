"""What a question clearly states about conditions and system states.

Whatever is in doubt stays open: that costs a longer answer, while a wrong guess costs a wrong one.
"""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from agent.language.grammar import grammar, key_words
from agent.language.words import COMPOUND, LANGUAGES, TYPO, fold, likeness, words
from agent.understanding.anchors import Anchor
from agent.understanding.bounds import Weighing, weigh_amounts
from agent.understanding.lexicon import Lexicon
from agent.understanding.parsing import ParsedQuestion
from graph_schema.service_desk import INSURANCE_TYPE, SYSTEM_STATE

_Mentions = dict[str, set[int]]  # the positions of each entity's words
_Values = dict[str, bool | None]


class Statements:
    def __init__(self, question: ParsedQuestion, anchors: Sequence[Anchor], action: str, lexicon: Lexicon) -> None:
        self._question, self._grammar, self._lexicon = question, question.grammar, lexicon
        named = [anchor for anchor in anchors if anchor.span]
        self._anchored = {i for anchor in named for i in anchor.span}
        # Words that may stand in a statement without changing it: "under the XY scheme", "from the manager".
        self._harmless = {
            i for a in named for i in a.span if a.type == INSURANCE_TYPE or question.is_adjunct(a.span.start)
        }
        self._harmless |= {i for i in question.whole[1:] if question.has([i - 1], self._grammar.since)}
        self._of_action = lexicon.words_of(action, question)

    def settle(self, keys: Sequence[str]) -> _Values:
        """For each entity that is mentioned: whether it holds, or None if that is not clearly said."""
        clauses = self._question.clauses
        mentions = [self._mentions(clause, keys) for clause in clauses]
        values = [self._read_clause(clause, found) for clause, found in zip(clauses, mentions, strict=True)]
        self._share_across_lists(mentions, values)
        self._take_back(mentions, values)
        settled: _Values = {}
        for clause, read in zip(clauses, values, strict=True):
            for key, said in read.items():
                value = None if said and not self._says_status(clause, key) else said
                settled[key] = value if settled.get(key, value) == value else None
        # Word by word, "at most CHF 500,000" would say "at most CHF 500".
        return settled | self.weigh(keys).holds

    def weigh(self, keys: Sequence[str]) -> Weighing:
        """What the question's amounts say about those of the conditions that are bounds."""
        return weigh_amounts(self._question, keys, self._harmless | self._of_action, self._lexicon)

    def _says_status(self, clause: range, key: str) -> bool:
        """To have a licence is not to have a valid one, though to have none is."""
        said = {self._question.words[i] for i in clause}
        names = (name for name in self._lexicon.names(key) if self._name_in(clause, name))
        return any(all(said & status for status in _statuses() if status & set(words(name))) for name in names)

    def _mentions(self, clause: range, keys: Sequence[str]) -> _Mentions:
        found: _Mentions = {}
        for key in keys:
            names = self._lexicon.names(key)
            if hits := [positions for name in names if (positions := self._name_in(clause, name))]:
                own_words = [fold(word) for name in names for word in key_words(name)]
                found[key] = set().union(*hits, (i for i in clause if any(self._like(i, w) for w in own_words)))
        return {key: own for key, own in found.items() if not any(own < other for other in found.values())}

    def _name_in(self, clause: range, name: str) -> set[int] | None:
        all_words, bounds = words(name), self._grammar.negations | self._grammar.limiters
        # A negation or a bound in the name is part of what must be said.
        needed = [*map(fold, key_words(name)), *(word for word in all_words if word in bounds)]
        in_part = len(needed) > 1
        # "Valid" and "completed" need not be said in the name's own words.
        if bare := [word for word in needed if not any(word in status for status in _statuses())]:
            needed, in_part = bare, len(bare) > 1 or (in_part and all(self._says(clause, word) for word in needed))
        places = [{i for i in clause if self._like(i, word, in_part)} for word in needed]
        if not places or not all(places):
            return None
        found = set[int]().union(*places)
        small = [i for i in clause if self._question.words[i] in all_words]
        opening = [i for i in small if i < min(found) and self._question.words[i] == all_words[0]][-1:]
        return found | {i for i in small if i >= min([*opening, *found])}

    def _says(self, clause: range, word: str) -> bool:
        return any(self._like(i, word, in_part=True) for i in clause)

    def _like(self, position: int, word: str, in_part: bool = False) -> bool:
        asked = self._question.words[position]
        score = likeness(asked, word, self._question.language)
        # The head of a compound may stand for it, but "active" is not "inactive".
        return score >= TYPO or (in_part and score == COMPOUND and word.endswith(asked) and len(word) > len(asked) + 3)

    def _read_clause(self, clause: range, mentions: _Mentions) -> _Values:
        question, grammar = self._question, self._grammar
        taken = set[int]().union(*mentions.values())
        if question.modal in clause or question.has(clause, grammar.with_ | grammar.without):
            return {key: self._read_phrase(clause, own, taken) for key, own in mentions.items()}
        rest = [i for i in clause if i not in taken]
        negations = [i for i in rest if question.has([i], grammar.negations | grammar.lapsed)]
        ends_in_particle = clause[-1] in rest and question.has(rest[-1:], grammar.prepositions - grammar.affirmations)
        is_unclear = (
            len(negations) > 1
            or (negations and len(mentions) > 1)
            or ends_in_particle
            or any(question.is_adjunct(min(own)) for own in mentions.values())
            or set(question.content(rest)) - self._beside(clause, mentions, bool(negations)) - set(negations)
            or question.has(rest, grammar.uncertain | grammar.alternatives | grammar.that)
            or question.has(rest, grammar.question_words - grammar.conjunctions)
            or question.is_side_question(clause.start)
        )
        return dict.fromkeys(mentions, None if is_unclear else not negations)

    def _beside(self, clause: range, mentions: _Mentions, is_negated: bool) -> set[int]:
        """The words that may stand beside the names without making the clause about something else."""
        question, grammar = self._question, self._grammar
        if not mentions:
            return set()
        first = min(min(own) for own in mentions.values())
        # "Not signed" need not mean that there is none.
        in_order = grammar.completed | grammar.valid | (frozenset() if is_negated else grammar.granted)
        beside = self._harmless | {i for i in clause if question.has([i], in_order)}
        lead = range(clause.start, first)
        copula = next((i for i in lead if question.has([i], grammar.queries.copulas)), None)
        subject = range(clause.start, clause.start if copula is None else copula)
        # "The carrier is on the list": the name is what is said of one plain noun, and not of "my colleague".
        articles = [i for i in subject if question.has([i], grammar.articles)]
        if len(question.content(subject)) == 1 and all(question.has([i], grammar.definite) for i in articles):
            beside |= set(subject)
        # "The screen says that the vault is locked." A fault that is taken to hold permits nothing.
        if all(self._lexicon.type(key) == SYSTEM_STATE for key in mentions) and grammar.reports.search(
            question.joined(lead)
        ):
            beside |= set(lead)
        return beside

    def _read_phrase(self, clause: range, own: set[int], taken: set[int]) -> bool | None:
        """Reads "with X" or "without X", where nothing else describes X."""
        question, grammar = self._question, self._grammar
        passable = (grammar.articles | grammar.affirmations) - grammar.prepositions
        lead = [i for i in range(clause.start, min(own)) if not question.has([i], passable)][-1:]
        following = [i for i in range(max(own) + 1, clause.stop) if not question.has([i], passable)][:1]
        rest = [i for i in clause if i not in taken]
        is_unclear = (
            set(question.content(following)) - self._of_action - self._harmless - taken
            or question.has(rest, (grammar.negations - grammar.without) | grammar.limiters | grammar.alternatives)
            or (
                question.modal not in clause
                and (question.has(clause, grammar.uncertain) or question.is_side_question(min(own)))
            )
        )
        if is_unclear:
            return None
        if question.has(lead, grammar.without):
            return False
        is_stated = question.has(lead, grammar.with_) or question.has(
            [min(own)], grammar.prepositions | grammar.without
        )
        return True if is_stated and not question.has(range(clause.start, min(own)), grammar.without) else None

    def _share_across_lists(self, mentions: Sequence[_Mentions], values: list[_Values]) -> None:
        """In "without A and B" and in "A and B have expired", the bare name takes its meaning from its neighbour."""
        question, grammar, clauses = self._question, self._grammar, self._question.clauses

        def is_bare(index: int, ignoring: set[int]) -> bool:
            rest = set(clauses[index]).difference(*mentions[index].values(), ignoring)
            has_verb = question.has(clauses[index], grammar.affirmations)
            is_name_only = all(question.has([i], grammar.articles | grammar.both) for i in rest)
            return bool(mentions[index]) and not has_verb and is_name_only

        def shared(index: int) -> bool | None:
            found = set(values[index].values())
            return found.pop() if len(found) == 1 else None

        def opens_with(index: int, word_class: frozenset[str]) -> bool:
            return question.has(clauses[index][:1], word_class)

        neighbours = list(pairwise(range(len(clauses))))
        continuing = {
            right for _, right in neighbours if opens_with(right, grammar.both) and is_bare(right, self._of_action)
        }
        for left, right in neighbours:
            if right in continuing:
                values[right] = dict.fromkeys(mentions[right], shared(left))
        for left, right in reversed(neighbours):
            is_comma = question.gap_before(clauses[right].start).strip() == "," and not opens_with(
                right, grammar.conjunctions
            )
            is_listed = (opens_with(right, grammar.both) or is_comma) and question.modal not in clauses[right]
            if is_listed and left not in continuing and is_bare(left, set()):
                is_denied_after = opens_with(right, grammar.both) and question.has(
                    clauses[right][-2:], grammar.negations | grammar.lapsed
                )
                values[left] = dict.fromkeys(
                    mentions[left], shared(right) if shared(right) or is_denied_after else None
                )

    def _take_back(self, mentions: Sequence[_Mentions], values: list[_Values]) -> None:
        """After "I have A and B", a clause such as "but both have expired" opens them again."""
        question, grammar, clauses = self._question, self._grammar, self._question.clauses
        for index, clause in enumerate(clauses[1:], start=1):
            is_about_them = not mentions[index] and question.modal not in clause and not self._anchored & set(clause)
            if is_about_them and question.has(clause, grammar.negations | grammar.lapsed | grammar.gone):
                sentence = question.sentence_of(clause.start - 1)
                for earlier in (i for i in range(index) if clauses[i].start in sentence):
                    values[earlier] = {key: None if holds else holds for key, holds in values[earlier].items()}


@cache
def _statuses() -> tuple[frozenset[str], ...]:
    """In all languages, since a name does not say which it is in."""
    grammars = [grammar(language) for language in LANGUAGES]
    return frozenset[str]().union(*(g.completed for g in grammars)), frozenset[str]().union(
        *(g.valid for g in grammars)
    )
