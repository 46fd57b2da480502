"""The closed word classes and question forms of each language, and which language a text is in."""

import re
from collections import Counter
from functools import cache, cached_property, lru_cache
from typing import Any

from agent.language.lists import WordLists, Words
from agent.language.morphology import roots
from agent.language.words import LANGUAGES, WORD, fold, words
from graph_schema.plans import Operator

_SURE = 0.6


class Dialogue(WordLists):
    """What people say between questions."""

    greeting: re.Pattern[str]
    thanks: re.Pattern[str]  # also "fine" and "goodbye"
    fillers: re.Pattern[str]
    help: re.Pattern[str]
    human: re.Pattern[str]
    agree: re.Pattern[str]
    deny: re.Pattern[str]
    unknown: re.Pattern[str]
    other: re.Pattern[str]
    lead: re.Pattern[str]  # opens a follow-up
    echoes: Words  # add nothing to a reply: "yes, that applies"
    why: re.Pattern[str]  # asks for the reasons of the last answer
    # Each turns "and X?" into a question.
    may_i: str
    must_i: str
    how_much: str
    who_approves: str

    @cached_property
    def courtesy(self) -> str:
        return "|".join(each.pattern for each in (self.greeting, self.thanks, self.fillers))

    def without_courtesies(self, said: str) -> str:
        return " ".join(re.sub(self.courtesy, "", said).split())


class AdditionWords(WordLists):
    """How a request says more than its action, and what only seems to."""

    opens: Words  # open a phrase, as the prepositions do
    for_: Words
    recipients: Words  # prepositions before those to whom something is done
    causing: Words  # before a person and a verb, they have that person do it
    relatives: Words  # open a clause about the noun before
    supposing: Words  # open a clause that sets a circumstance
    reasons: Words  # open a clause of background
    excepting: Words  # what follows them is not permitted
    reserving: Words  # keep a thing for some, as the limiters do
    anyway: re.Pattern[str]  # makes the background a circumstance
    purpose: re.Pattern[str]  # opens a further clause that surely tells what the action is for, or how it is done
    conditional_mood: re.Pattern[str]  # after the request, marks a clause that may tell how the action would be done
    for_them: re.Pattern[str]  # stands for someone whom the background names
    adverb: re.Pattern[str]  # the ending of a word that cannot describe a noun
    harmless: re.Pattern[str]
    times: re.Pattern[str]  # within an ordinary working day
    served: re.Pattern[str]  # those whom a firm serves, and the titles before their names
    another_person: re.Pattern[str]  # someone else acts, benefits or lends their things
    circumstances: re.Pattern[str]  # add something wherever they stand: "private", "abroad"
    general_headings: re.Pattern[str]  # do not narrow the rules under them


class Queries(WordLists):
    """How a question asks for things in the graph."""

    count: re.Pattern[str]
    listing: re.Pattern[str]  # opens an order
    which: Words
    who: Words
    where: Words
    when: Words
    why: Words
    how: Words
    standalone: Words  # of `which`, those that need no noun
    oblique: Words  # question words that are not the subject
    copulas: Words
    of: Words
    by: Words
    same: Words  # "shares a ... with"
    persons: Words
    about: Words  # "tell me about"
    vague: Words  # say nothing that a plan must account for
    most: Words
    least: Words
    comparisons: dict[Operator, re.Pattern[str]]  # stand before a value
    head_comes_last: bool  # of two nouns
    adjective_follows: bool


class FunctionWords(WordLists):
    """The classes whose words are no content. The search index leaves them out, so they decide the stored terms."""

    articles: Words
    prepositions: Words
    infinitive_marks: Words
    first_person: Words
    for_me: Words
    impersonal: Words
    third_person: Words
    question_words: Words
    which: Words
    who: Words
    negations: Words
    without: Words  # negations that reach across "and" and "or"
    conjunctions: Words
    both: Words
    prohibitions: Words
    alternatives: Words
    affirmations: Words  # say that something is there or done, and nothing else
    doubts: Words
    wishes: Words  # say what should or will be, not what is
    past: Words
    limiters: Words
    bounds: Words  # stand before an amount
    with_: Words  # prepositions that state what follows them
    definite: Words
    we: Words
    anyone: Words
    that: Words
    too: Words
    since: Words
    namesakes: Words  # modals that are names when they have a capital
    others: Words

    @cached_property
    def function_words(self) -> frozenset[str]:
        return frozenset[str]().union(*(getattr(self, name) for name in FunctionWords.model_fields))

    def content_words(self, text: str) -> list[str]:
        return [word for word in words(text) if word not in self.function_words]


class WordClasses(FunctionWords):
    gone: Words  # say that a fault is over
    causatives: Words  # have someone else do it
    lapsed: Words  # say that something once held or does not yet
    completed: Words
    valid: Words
    granted: Words  # like the two before, say that something is in order
    reversing: Words  # prefixes that turn a verb round
    undoing: Words  # verbs that turn the action that they name round: "lift the block"
    cases: Words  # end a compound that names the kind of case
    staff: Words  # all who work here
    a_person: Words  # stand for any one of them
    outsiders: Words  # work here, and are no staff
    light_verbs: Words  # leave the meaning to their noun: "place an order"
    sums: Words  # say no more of an amount than that it is one
    abbreviations: Words

    @cached_property
    def denials(self) -> frozenset[str]:
        """The negations that deny a clause, and not only the noun after them."""
        return self.negations - self.without

    @cached_property
    def uncertain(self) -> frozenset[str]:
        """With one of these, a clause does not say what is the case now."""
        return self.doubts | self.wishes | self.past | self.limiters

    @cached_property
    def circumstantial(self) -> frozenset[str]:
        """These open a phrase that says when, where or on which terms."""
        return self.prepositions | self.conjunctions | self.with_ | self.without


class Grammar(WordClasses):
    reports: re.Pattern[str]  # "the screen says"
    no_longer: re.Pattern[str]
    conditions: re.Pattern[str]  # opens a subsection that restricts its parent
    may: re.Pattern[str]  # asks for permission
    not_may: re.Pattern[str]  # where a match of `may`, which has an @ before it, is a noun, a name or "can you tell me"
    when_may: re.Pattern[str]  # question words that still ask for permission
    which_role: re.Pattern[str]  # another way to ask "who"
    as_role: re.Pattern[str]  # stands before a role that the asker speaks as
    for_role: re.Pattern[str]  # stands before the role in "is it allowed for ..."
    subject_follows_modal: bool
    verb_comes_last: bool
    remedy: re.Pattern[str]  # asks what to do
    amount: re.Pattern[str]  # asks for a number, a time or a date
    addresses: re.Pattern[str]  # stands before those whom a document is for
    how_to: re.Pattern[str]
    refers_back: re.Pattern[str]  # opens a sentence that goes on from the one before
    in_its_place: re.Pattern[str]  # opens a sentence that says what to do instead
    qualifiers: re.Pattern[str]  # marks a sentence that restricts the one before
    dialogue: Dialogue
    additions: AdditionWords
    queries: Queries


grammar, any_language = Grammar.load, WordClasses.load


@lru_cache(maxsize=20_000)
def key_words(name: str) -> tuple[str, ...]:
    """The words that carry a name's meaning, as written. A name does not say which language it is in."""
    written, small = WORD.findall(name), (WordClasses.load(language).function_words for language in LANGUAGES)
    shortest: list[str] = min(([w for w in written if w.isupper() or fold(w) not in each] for each in small), key=len)
    return tuple(shortest or written)


@lru_cache(maxsize=100_000)
def telling_words(text: str) -> tuple[str, ...]:
    """Its key words, folded, and each once."""
    return tuple(dict.fromkeys(map(fold, key_words(text))))


def share_in(text: str, other: str) -> float:
    """How many of the text's key words have a root in common with one of the other's, from 0 to 1."""
    own, there = telling_words(text), {root for word in telling_words(other) for root in roots(word)}
    return sum(not there.isdisjoint(roots(word)) for word in own) / len(own) if own else 0.0


def detect_language(text: str, fallback: str = "en") -> str:
    """Function words decide where they clearly can, since the classifier takes over a second to load."""
    sample = text[:5000]
    spoken, small = words(sample), {language: WordClasses.load(language).function_words for language in LANGUAGES}
    votes = Counter({language: sum(word in own for word in spoken) for language, own in small.items()})
    (leader, most), (_, second) = votes.most_common(2)
    if most >= second + 2:
        return leader
    language, probability = _classifier().classify(sample)
    if probability >= _SURE and votes[language] >= second:
        return str(language)
    return leader if most > second else fallback


@cache
def _classifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    classifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    classifier.set_languages(LANGUAGES)
    return classifier
