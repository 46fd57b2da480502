"""The words that narrow what a question asks for, as "legal" does in "the legal team". No answer may drop them."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from agent.language import signatures
from agent.language.graph_words import small_words
from agent.language.morphology import is_inflection
from agent.language.pattern_words import PatternWords
from agent.language.words import closest, fold, words
from agent.planning.chains import ChainReader
from agent.planning.degrees import bounds_before
from agent.planning.mentions import PARTIAL, WHOLE, Mentions
from agent.planning.request import opening_words
from agent.planning.vocabulary import OntologyWords, vocabulary
from agent.understanding.anchors import Anchor
from agent.understanding.case import Case
from agent.understanding.lexicon import Lexicon
from agent.understanding.parsing import ParsedQuestion

_NAMES_TRIED = 5
_ONE_MISSING_IN = 3


class QuestionRestrictions:
    """Those of a question that is read with these anchors, but not by the search for patterns."""

    def __init__(self, case: Case, anchors: Iterable[Anchor], lexicon: Lexicon) -> None:
        self._case, self._lexicon, self._known = case, lexicon, vocabulary(lexicon.ontology)
        question, mentioned = case.question, case.schema.mentioned
        # The positions of the words for classes, and of those for relations.
        self._classes = {i for name in mentioned.keys() & lexicon.ontology.classes for i in mentioned[name]}
        self._verbs = set[int]().union(*mentioned.values()) - self._classes
        named = (lexicon.words_of(anchor.key, question).union(anchor.span) for anchor in anchors)
        explained = harmless_words(question).union(opening_words(question), *mentioned.values(), *named)
        self.unexplained = set(question.content(question.whole)) - explained

    def dropped_by_chain(self, anchor: Anchor) -> tuple[str, ...]:
        """As written. A chain can do without an unknown verb, and without the story around the question."""
        question, grammar, schema = self._case.question, self._case.question.grammar, self._case.schema
        clauses = {question.clause_of(i) for i in (*self._verbs, *schema.mentioned.get(schema.wanted or "", ()))}
        clauses |= {each for each in question.clauses if question.has(each[:1], grammar.since | grammar.question_words)}
        asked = {i for clause in clauses for i in clause if i in self.unexplained}
        # "Blocked by the system" only spells the relation out.
        asked -= {i for i in asked if question.words[i] in self._known.words and question.is_adjunct(i)}
        # An action that was found by its meaning is described in other words than its own.
        opening = grammar.articles | grammar.queries.copulas if anchor.method != "semantic" else frozenset()
        dropped = {i for i in asked if question.is_adjunct(i) or question.has(question.before(i)[-1:], opening)}
        dropped |= {i for i in asked if question.words[i].isdigit()} | narrower(question, asked, self._known)
        # In "who leads the team that ...", the team is only a step on the way.
        wanted = (i for i in schema.mentioned.get(schema.wanted or "", ()) if question.follows(i, grammar.definite))
        dropped |= asked & {i - 2 for i in wanted}
        dropped |= modifiers(question, self._classes.union(anchor.span), self._verbs, asked)
        return tuple(question.written(range(i, i + 1)) for i in sorted(dropped))

    def are_ignored_by(self, text: str, left_out: Iterable[str]) -> bool:
        """Whether a text that is to answer in place of the graph is silent on what the graph could not check.

        `left_out` are the words that the best plan does not account for.
        """
        present = words(text)

        def is_there(said: str) -> bool:
            if " " in said:
                return f" {said} " in f" {' '.join(present)} "
            # "Team" does not speak of the "Rechtsteam".
            others = [word for word in present if word == said or not said.endswith(word)]
            return closest(said, others, self._case.language) > 0

        asked = [fold(word) for word in left_out] if self._verbs else []
        if (further := self._further_hop()) is not None and not (further and all(map(is_there, further))):
            return True
        if (lacking := self._beyond_the_graph()) is not None:
            missing = sum(not is_there(word) for word in lacking)
            if not lacking or missing > len(lacking) // _ONE_MISSING_IN:
                return True
        negations = self._case.question.grammar.negations
        if any(
            word not in present and (word not in negations or negations.isdisjoint(present)) for word in self._turning()
        ):
            return True
        needed = (*self._other_numbers(), *self._narrowing())
        return not all(map(is_there, needed)) or (bool(asked) and not any(map(is_there, asked)))

    def _beyond_the_graph(self) -> list[str] | None:
        """Of a "who", "which" or "where" about a named entity, the words that the ontology lacks. None for any other.

        The entity's own passage matches any such question well. It answers only one that it has these words of.
        """
        case, question, queries = self._case, self._case.question, self._case.question.grammar.queries
        named = {i for each in case.anchors for i in each.span}
        if self._lexicon.ontology.extends or not (named or (case.schema.wanted and bounds_before(question))):
            return None
        if not question.has(question.asking, queries.who | queries.where | queries.which):
            return None
        said = set(question.content(question.asking)) - named - harmless_words(question)
        # "What is Night Ferry?" asks for just that passage.
        is_bare = not said and len({each.span for each in case.anchors}) == 1
        is_bare &= question.has(question.asking, queries.copulas)
        if is_bare and not question.has(question.asking, queries.where):
            return None
        unknown = question.skip(said & self.unexplained, queries.persons)
        return [question.words[i] for i in unknown if self._mentions.best(i) < WHOLE]

    def _further_hop(self) -> list[str] | None:
        """Of a question that goes on from "Ann's editor", the words that the ontology lacks. None for any other.

        A passage on Ann that has only the others speaks of her, and not of her editor.
        """
        question, anchors = self._case.question, [each for each in self._case.anchors if each.span]
        if not anchors:
            return None
        harmless, mentions = harmless_words(question), self._mentions
        said = set(question.content(question.whole)).difference(*(a.span for a in anchors), opening_words(question))
        said = said.union(i for i in question.whole if mentions.best(i) == WHOLE) - harmless
        unknown = [question.words[i] for i in sorted(said) if mentions.best(i) < PARTIAL]
        chains = ChainReader(question, mentions, said, harmless).chains(anchors)
        for links in (chains[each.span].links for each in anchors if chains[each.span].links):
            is_step = any(mentions.best(i, "relation") == WHOLE for link in links for i in link)
            # The pack's classes, such as "team", are words of any text.
            is_step |= not self._lexicon.has_rules and any(mentions.best(i) == WHOLE for i in said)
            if is_step and (len(links) > 1 or said.difference(links[0])):
                return unknown
        # So it does from "the book that Ann edits".
        nouns = (i - 1 for i in question.select(question.whole[1:], PatternWords.load(question.language).relatives))
        is_relative = any(mentions.best(i, "class") == WHOLE for i in nouns) and not self._lexicon.has_rules
        return unknown if is_relative and any(mentions.best(i, "relation") == WHOLE for i in said) else None

    def _turning(self) -> list[str]:
        """The "not" or "only" of a question on a relation. A passage without it says the opposite, or less."""
        case, question, grammar = self._case, self._case.question, self._case.question.grammar
        named = {i for each in case.anchors for i in each.span}
        turns = grammar.negations | grammar.limiters | PatternWords.load(case.language).earlier
        found = [question.words[i] for i in question.select(question.whole, turns) if i not in named]
        is_on_the_graph = found and (case.schema.wanted or (named and not self._lexicon.has_rules))
        return (
            found
            if is_on_the_graph and any(self._mentions.best(i, "relation") >= PARTIAL for i in question.whole)
            else []
        )

    @cached_property
    def _mentions(self) -> Mentions:
        question, named = self._case.question, {i for each in self._case.anchors for i in each.span}
        return Mentions(question, self._known, [i for i in question.whole if i not in named])

    def _narrowing(self) -> list[str]:
        case, question = self._case, self._case.question
        compounds = narrower(question, self.unexplained, self._known)
        # Any text may hold a word such as "team". A question for the graph has two of its words, or asks for a list.
        kinds = len(case.schema.mentioned) + len(compounds) + any(anchor.span for anchor in case.anchors)
        if kinds + bool(opening_words(question)) < 2:
            return []
        modifying = compounds | modifiers(question, self._classes, self._verbs, self.unexplained)
        if modifying or case.anchors or not self._verbs:
            return [question.words[i] for i in modifying]
        return [question.joined((i - 1, i)) for i in unnamed(question, self._classes, self._known)]

    def _other_numbers(self) -> Iterator[str]:
        """Such as "Tier 3", where the graph has a Tier 1 and a Tier 2."""
        question, anchored = self._case.question, {i for anchor in self._case.anchors for i in anchor.span}
        for i in (i for i in question.whole[1:] if question.words[i].isdigit() and i not in anchored):
            word = question.words[i - 1]
            filed = (
                self._lexicon.first_under([signatures.part(word)], _NAMES_TRIED) if question.content([i - 1]) else {}
            )
            if any(re.search(rf"\b{word} \d", " ".join(name.words)) for names in filed.values() for name in names):
                yield question.joined((i - 1, i))


def harmless_words(question: ParsedQuestion) -> set[int]:
    """Greetings, "please", "currently" and their like."""
    grammar, talk = question.grammar, question.grammar.dialogue
    own = PatternWords.load(question.language)
    found = set(question.select(question.whole, grammar.queries.vague | own.linking))
    found |= question.positions(own.asking, own.asides, small_words(question.language).idle)
    for clause in question.clauses:
        # "Great" and "top" are courtesies only on their own.
        if not talk.without_courtesies(question.joined(clause)):
            found.update(clause)
        found.update(question.matching(talk.fillers, clause), question.matching(talk.greeting, clause[:3]))
    return found


def modifiers(question: ParsedQuestion, nouns: set[int], verbs: set[int], unknown: set[int]) -> set[int]:
    """The `unknown` words that stand right beside one of the `nouns` or `verbs`, and are no verb themselves."""
    grammar, found = question.grammar, set[int]()
    subjects = grammar.who | grammar.that - grammar.which | grammar.first_person | grammar.impersonal
    for noun in nouns:
        clause = question.clause_of(noun)
        start, stop = noun, noun + 1
        while start - 1 in clause and start - 1 in unknown:
            start -= 1
        while stop in clause and stop in unknown:
            stop += 1
        needs_verb = verbs.isdisjoint(clause)
        # In "which team runs Billing" and "who runs Billing", the verb comes first.
        lead = question.before(start)[-1:]
        found.update(range(start + (question.has(lead, subjects) or (needs_verb and not nouns.isdisjoint(lead))), noun))
        # So it does in "quelle équipe traite ...", where an adjective would stand as well.
        is_subject = needs_verb and question.has(question.before(noun)[-2:], grammar.question_words | grammar.which)
        for i in range(noun + 1, stop):
            is_verb = is_subject and i == noun + 1 and not question.words[i].endswith(("s", "x"))
            if (grammar.queries.adjective_follows and not is_verb) or not question.written(range(i, i + 1)).islower():
                found.add(i)
    # Beside the verb stands who does it, or how: "does Legal own", "owns jointly".
    return found | {i for i in unknown if {i - 1, i + 1} & verbs & set(question.clause_of(i))}


def narrower(question: ParsedQuestion, positions: Iterable[int], known: OntologyWords) -> set[int]:
    """The German compounds of a class's word and one that the ontology lacks: "Rechtsteam"."""

    def is_narrower(word: str) -> bool:
        compounds = (re.fullmatch(f"(.{{2,}}){re.escape(noun)}(e|en|n|s)?", word) for noun in known.nouns)
        firsts = [found[1] for found in compounds if found]
        return bool(firsts) and not any(is_inflection(each, own) for each in (word, *firsts) for own in known.words)

    return {i for i in positions if question.grammar.verb_comes_last and is_narrower(question.words[i])}


def unnamed(question: ParsedQuestion, nouns: Iterable[int], known: OntologyWords) -> set[int]:
    """The nouns that mean one thing of their class and do not say which: "my team", "the other team"."""

    def has_article(noun: int) -> bool:
        lead = question.before(noun)[-2:]
        is_asked_for = question.has(lead, question.grammar.which | question.grammar.queries.copulas)
        return question.has(lead, question.grammar.articles) and not is_asked_for

    return {i for i in nouns if question.words[i] in known.nouns and has_article(i)}
