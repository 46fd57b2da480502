"""What a question adds to its action that no rule speaks of: another person, a means, a purpose, a place, an amount.

Greetings, background and the thing that the action is done to add nothing.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from agent.language.grammar import detect_language, key_words
from agent.language.quantities import Quantity
from agent.language.words import TYPO, closest, fold, words
from agent.models.search_models import Models
from agent.understanding.action_words import ActionWords
from agent.understanding.lexicon import Lexicon
from agent.understanding.parsing import ParsedQuestion
from agent.understanding.request import Phrase, RequestedAct

# other_action: a verb in place of the action's own. detail: it adds something only if the documents restrict it.
Kind = Literal["other_action", "another_person", "circumstance", "detail"]

# Cosines. Below the first, the embedder rates a neighbouring verb as high as a synonym.
_SYNONYM, _SAME_CONDITION = 0.8, 0.6
# How much less the request must resemble the action without a phrase, for that phrase to be part of the action.
_PART_OF_THE_ACTION = 0.02
_MOST = 6


@dataclass(frozen=True)
class Addition:
    kind: Kind
    # As the asker wrote it.
    text: str
    # Its folded words that the rules do not have.
    terms: tuple[str, ...]
    amount: Quantity | None = None


@dataclass(frozen=True)
class _Found:
    kind: Kind
    span: range
    is_amount: bool = False


def find_additions(
    question: ParsedQuestion, action: str, subject: set[int], stated: set[int], lexicon: Lexicon, models: Models
) -> tuple[Addition, ...]:
    """`subject` and `stated` are the positions of the words that say who acts, and that settle a condition."""
    return _Additions(question, action, subject, stated, lexicon, models).find()


class _Additions:
    def __init__(
        self,
        question: ParsedQuestion,
        action: str,
        subject: set[int],
        stated: set[int],
        lexicon: Lexicon,
        models: Models,
    ) -> None:
        self._question, self._said = question, question.grammar.additions
        self._action, self._lexicon, self._models = action, lexicon, models
        self._named = lexicon.words_naming(action, question)
        self._stated, self._weighed = stated, stated | subject
        self._request = RequestedAct(question, self._named, self._weighed)
        self._served = question.positions(self._said.served)

    def find(self) -> tuple[Addition, ...]:
        question, found = self._question, list[_Found]()
        for phrase in self._request.phrases:
            found += self._in(phrase)
        found.sort(key=lambda each: each.kind == "detail")
        kept = [each for each in found[:_MOST] if not self._is_said_in_other_words(each)] or found[_MOST:][:1]
        return tuple(
            Addition(
                each.kind,
                self._written(each.span),
                tuple(
                    question.words[i]
                    for i in self._foreign(each.span) or self._kinds(each.span)
                    if i not in self._served
                ),
                next((amount for span, amount in question.amounts.items() if span[-1] in each.span), None),
            )
            for each in kept
        )

    def _in(self, phrase: Phrase) -> Iterator[_Found]:
        marked = [each for each in self._marked if each.span.start in phrase.span]
        foreign = self._foreign(phrase.span)
        if phrase.form == "core":
            yield from marked
            yield from self._in_core([i for i in foreign if not any(i in each.span for each in marked)])
            yield from (_Found("detail", range(i, i + 1)) for i in self._kinds(phrase.span))
        elif (self._stated - self._named.intersection(self._question.request)).intersection(phrase.span):
            return  # It states a condition, and has been read whole for that.
        elif marked:
            yield replace(marked[0], span=phrase.span)
        elif foreign and phrase.form != "aside":
            yield _Found("detail" if self._is_detail(phrase, foreign) else "circumstance", phrase.span)

    @cached_property
    def _marked(self) -> list[_Found]:
        """What is an addition wherever it stands, unless the rules say the same."""
        request = self._request
        found = [_Found("another_person", span) for span in self._question.matches(self._said.another_person)]
        found += (_Found("circumstance", span) for span in self._question.matches(self._said.manner))
        found += (_Found("circumstance", span, is_amount=True) for span in request.amounts())
        return [
            each
            for each in found
            if not (self._weighed | request.times | request.harmless).issuperset(
                self._question.content(each.span) or each.span
            )
            and not all(map(self._is_in_rules, each.span))
        ]

    def _in_core(self, foreign: Sequence[int]) -> Iterator[_Found]:
        request, whole = self._request, self._named_whole(without=range(0))
        for i in foreign:
            if self._is_made_to_act(i):
                yield _Found("another_person", range(i, i + 1))
            elif i in request.times or request.describes_a_noun(i):
                yield _Found("detail", range(i, i + 1))
            elif i == request.verb and whole < 2:
                if self._named and not self._is_synonym(i):
                    yield _Found("other_action", range(i, i + 1))
            elif whole or (self._named and request.is_adverb(i)):
                yield _Found("circumstance", range(i, i + 1))

    def _is_made_to_act(self, position: int) -> bool:
        """As the visitor is in "have a visitor lock the door"."""
        question = self._question
        verbs = [word for name in self._lexicon.names(self._action) for word in words(name)[:1]]
        after = question.after(range(position, position + 1))
        following = [i for i in after if not question.has([i], question.grammar.infinitive_marks)][:1]
        acts = any(closest(question.words[i], verbs, question.language) >= TYPO for i in following)
        return acts and question.has(question.before(position), self._said.causing | question.grammar.causatives)

    def _is_detail(self, phrase: Phrase, foreign: Sequence[int]) -> bool:
        """Whether it only says when, or to which thing or customer the action is done."""
        question, opening = self._question, phrase.span[:1]
        if phrase.form == "relative" or self._request.times.issuperset(foreign):
            return True
        if phrase.form != "phrase" or not question.has(opening, self._said.recipients):
            return False
        has_number = not all(question.words[i].isalpha() for i in foreign)
        is_one_thing = has_number or question.has(phrase.span[1:2], question.grammar.definite)
        return foreign[0] in self._served or (is_one_thing and question.has(opening, self._said.for_))

    def _foreign(self, span: range) -> list[int]:
        question, known = self._question, self._weighed | self._request.harmless | self._named
        small = self._said.opens | self._said.supposing
        return [
            i for i in question.content(span) if not (i in known or question.has([i], small) or self._is_in_rules(i))
        ]

    def _kinds(self, span: range) -> list[int]:
        """Compounds that name one kind of the action's thing, as "Mietvertrag" does of "Vertrag"."""
        loosely_named = (i for i in span if i in self._named and i not in self._weighed and not self._is_in_rules(i))
        return [i for i in loosely_named if not any(self._question.words[i] in word for word in self._rule_words)]

    def _is_in_rules(self, position: int) -> bool:
        return closest(self._question.words[position], self._rule_words, self._question.language) >= TYPO

    @cached_property
    def _rule_words(self) -> set[str]:
        """Those of the action's names and conditions, and of its rules and their headings where these do not deny."""
        lexicon, rules = self._lexicon, self._lexicon.rules_of(self._action)
        names = [name for key in (self._action, *lexicon.conditions_for(self._action)) for name in lexicon.names(key)]
        headings = [passage.heading for passage in lexicon.passages_on(self._action)]
        found = {word for text in (*names, *headings) for word in words(text)}
        return found.union(*(_undenied(quote) for rule in rules for quote in lexicon.quotes(rule)))

    def _named_whole(self, without: range) -> int:
        """How many words the action's longest name has that the request holds whole."""
        question = self._question
        stating = (i for phrase in self._request.phrases if phrase.form not in ("clause", "aside") for i in phrase.span)
        asked = [question.words[i] for i in question.content(stating) if i not in without]
        return ActionWords(asked, question.language, self._lexicon).best_name(self._action)[0] if asked else 0

    def _is_synonym(self, position: int) -> bool:
        question, lexicon = self._question, self._lexicon
        quotes = (quote for rule in lexicon.rules_of(self._action) for quote in lexicon.quotes(rule))
        if closest(question.words[position], words(" ".join(quotes)), question.language) >= TYPO:
            return True
        own = {word for name in lexicon.names(self._action) for word in key_words(name)}
        unsaid = sorted(word for word in own if not closest(fold(word), question.words, question.language))
        asked, *vectors = self._models.embed([question.written(range(position, position + 1)), *unsaid])
        return any(asked @ vector >= _SYNONYM for vector in vectors)

    def _is_said_in_other_words(self, found: _Found) -> bool:
        """Whether it is one of the action's conditions, or the action itself, in words that their names do not have."""
        if found.is_amount or found.kind in ("other_action", "detail"):
            return False
        question, lexicon = self._question, self._lexicon

        def likeness(text: str, keys: Iterable[str]) -> float:
            (vector,) = self._models.embed([text])
            return max(float(vector @ lexicon.vectors[name]) for key in keys for name in lexicon.names(key))

        conditions = [key for key in lexicon.conditions_for(self._action) if lexicon.knows(key)]
        if conditions and likeness(question.written(found.span), conditions) >= _SAME_CONDITION:
            return True
        is_named = (
            self._named_whole(range(0)) > 0 if found.kind == "another_person" else self._named_whole(found.span) > 1
        )
        if is_named or found.span.start not in question.request:
            return False
        said = {i: question.written(range(i, i + 1)) for i in question.request}
        without = " ".join(word for i, word in said.items() if i not in found.span)
        whole = likeness(" ".join(said.values()), [self._action])
        return whole - likeness(without or "?", [self._action]) > _PART_OF_THE_ACTION

    def _written(self, span: range) -> str:
        """With the signs of its amounts."""
        question = self._question
        inside = [amount for each, amount in question.amounts.items() if each[-1] in span]
        start = min([question.spans[span[0]][0], *(amount.start for amount in inside)])
        return question.text[start : max([question.spans[span[-1]][1], *(amount.end for amount in inside)])]


def _undenied(quote: str) -> Iterator[str]:
    """Of "staff may use the van, except for removals", the words before "except"."""
    text = ParsedQuestion(quote, detect_language(quote))
    grammar = text.grammar
    for clause in filter(None, text.clauses):
        if not text.has(clause, grammar.negations | grammar.prohibitions):
            opening = text.sentence_of(clause.start).start
            yield from (text.words[i] for i in clause if not text.has(range(opening, i), grammar.additions.excepting))
