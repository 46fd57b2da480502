"""The plain wordings of a rule in each language, and the words that show a sentence to be less than plain."""

import re
from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import BeforeValidator

from agent.language.lists import Phrases, WordLists, whole_words

# "Can" and "cannot" more often tell of a possibility than of a rule.
Modal = Literal["permit", "forbid", "require", "waive", "can", "cannot"]
# Parted by spaces, and each a pattern for one word.
Forms = Annotated[re.Pattern[str], BeforeValidator(lambda entry: whole_words(entry.split()))]


class RuleWording(WordLists):
    """Punctuation counts as words here."""

    section = "wording"

    # Of two that start at one word, the first counts.
    modals: dict[Modal, Phrases]
    impersonal: dict[Modal, Phrases]  # open a sentence: "it is forbidden to"
    verdicts: dict[Modal, Phrases]  # end one that opens with an activity: "is forbidden"
    activity: Forms  # a verb used as a noun
    verb: Forms  # the form of an infinitive
    passive: Forms
    by: Forms
    regulated: Forms  # verbs with which even "can" or a passive states a rule
    regulated_done: Forms  # their participles
    not_acts: Forms  # verbs with which even "may" states none
    complete: Forms  # verbs that need no object
    gerunds: Mapping[str, str] = {}  # those that a dictionary has only as nouns
    fillers: Forms
    further: Forms  # after "may", shows a permission to be one more
    prefaces: Phrases  # open a sentence, and add nothing
    pointer: Phrases  # ends one, and adds nothing
    particles: Forms  # belong to the verb before them
    unclear_bounds: Forms  # before an amount, they need not bound it: "carry over 5 days"
    contrast: Phrases  # makes its sentence an exception
    negation: Phrases = whole_words([])  # where it stands apart from the modal verb
    vague_object: Forms  # in the subject of a passive
    # Who acts.
    reader: Forms
    determiners: Forms
    vague: Forms  # leave open which of them are meant
    people: Forms
    relative: Forms
    # No name of an action holds one of these.
    refers_back: Forms
    hedged: Forms
    how_to: Forms  # with these, "may" and "can" give directions
    # Conditions.
    wishes: Forms  # make an "if" an offer
    if_: Phrases
    unless: Phrases
    restricting: Phrases  # "only", before a phrase
    approval: Phrases  # opens a phrase that names one
    approval_word: Forms
    lacking: Phrases
    with_: str
    finite: Forms
    # Before a list or a table.
    as_follows: Phrases
    any_of: Phrases
    all_of: Phrases
    # Around a sentence.
    explains: Phrases  # opens one that only explains the one before
    qualifying: Phrases  # may narrow a permission nearby
    excepting: Phrases  # may set any rule nearby aside
    sets_case: Phrases  # opens a sentence, or stands in a heading
    places: Phrases  # prepositions that narrow a heading
    sites: Forms  # other words that do
    first_person: Forms  # a heading with one tells of somebody's case
    duty: Forms  # shows that a matrix is not about permission
    # Sentences to start from.
    amounts: Forms  # with these, an amount is a limit or an entitlement
    rule_like: Phrases
    chatter: Phrases  # only seems so


wording = RuleWording.load
