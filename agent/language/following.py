"""The words by which a message leans on the one before it."""

import re

from agent.language.lists import Phrases, WordLists, Words


class FollowingWords(WordLists):
    section = "following"

    grounds: Words  # ask for the reasons or the source of an answer, or deny it
    checks: Words  # do so only in a question or with a negation: "sure?", "not true"
    talk: Words  # speak of the conversation, and not of its matter
    exceptions: Words
    also: Phrases  # opens a follow-up that widens the last question: "does that also apply"
    also_last: Phrases  # closes one
    again: Phrases  # opens one by asking for the same permission: "may I do that"
    pronouns: Phrases  # stand for something in the last question, and their place can take it
    pointers: Phrases  # likewise, but it goes to the end: "its", "there"
    suffixed: Phrases  # verbs with such a word attached
    dummies: re.Pattern[str]  # with these, those words stand for nothing earlier: "is it true that"
    doing_it: Phrases  # a whole question on how to do what was asked about
    how_to: str  # puts that question
    who_else: Phrases  # likewise, on who may do it
    who_may: str
    aspects: Words  # nouns that are always of something: "the exceptions"
    many: Words  # stand before a noun, as an article does
    auxiliaries: Words  # open a question, and leave its verb for later
    participle: re.Pattern[str]  # a word that ends a clause, and no noun phrase
    if_so: Phrases  # may stand before a further question
    openings: Phrases  # open a question, beside a verb before its pronoun
    inversions: Phrases  # a verb before its noun
    wanting_to_know: Phrases  # asks without a question mark
