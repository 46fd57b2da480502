"""The words that tell which kind of question is asked of the rules, and whose an amount or a scope is."""

from typing import Literal

from agent.language.lists import Phrases, WordLists, Words


class AskingWords(WordLists):
    section = "asking"

    # By the words that take their place, so that the question reads as a "may I".
    must: dict[str, Phrases]
    approval: dict[str, Phrases]
    past_may: dict[str, Phrases]
    approval_rest: Phrases  # the part of "who must approve" that stands further on
    how_much: Phrases
    how_many: Phrases  # of those, the ones that count
    how_long: Phrases
    may_word: str
    what_may: Phrases
    doing: Words  # all that else stands in "what may I do?"
    why: Phrases
    wondering: Words  # lead up to an indirect question
    skipping: Phrases  # ask about not doing it
    supplying: Words  # verbs that are all one where a paper is due
    getting: Words  # fit any value that is asked for
    spending: Words  # ask for a limit only beside one of `limits`, and else for a price
    limits: Words
    per: Words
    in_past: Phrases  # asks what held once


class StatingWords(WordLists):
    section = "stating"

    price_leads: Words  # stand before a price
    one: Phrases  # the indefinite article, where a price can follow its noun as a bound would
    exactly: Words
    other_sums: Words  # money that is not what the thing costs
    earlier: Words  # in the background, they tell of another purchase
    other_times: Words  # beside a span of time, they make it a point in time or a deadline
    per_piece: Words
    measures: Words  # in a quantity's name, they do not say what is measured
    it: Words  # stand for a thing that was just named; Italian has only its verb for that
    lying: Words  # verbs that say no more than "is"
    was: Words  # what a thing was, it need not be any more
    presence: Words  # say that someone is there, one as well as another
    # How people say a span of their own life, and what a quantity for it is called.
    spans: dict[str, dict[Literal["said", "named"], Phrases]]
    belonging: Phrases  # "I work in"
    being: Phrases  # "I am in", which a visitor says too
    towards: Words  # stand before a place that one is not in
    away: Words  # of those, the ones that stand before a place that one has left
    visiting: Phrases
