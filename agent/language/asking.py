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
    money: Words  # of `getting`, those that ask for a sum, also at the end of a compound
    on_duty: Phrases  # goes without saying where a firm pays
    per: Words
    in_past: Phrases  # asks what held once


class StatingWords(WordLists):
    section = "stating"

    price_leads: Words  # stand before a price
    one: Phrases  # the indefinite article, where a price can follow its noun as a bound would
    exactly: Words
    other_sums: Words  # money that is not what the thing costs
    side_sums: Phrases  # outside the request, they name a sum that is not the one at stake
    partly: Phrases  # with "@" for the sum: it is a part, a change or the price of one
    ordering: Phrases  # with "#" for a number: several are wanted
    earlier: Words  # in the background, they tell of another purchase
    priced: Phrases  # what stands before a bare number that is a price: "it comes to"
    worth: Words
    including: Words  # beside one of `other_sums`, they make it a part of the price
    again: Words  # in the request, they make it another case than the one that was told of
    one_span: Phrases  # "for a week"
    per_distance: Words  # name a value by its unit
    other_times: Words  # beside a span of time, they make it a point in time or a deadline
    per_piece: Words
    measures: Words  # in a quantity's name, they do not say what is measured
    # How people say a span of their own life, and what a quantity for it is called.
    spans: dict[str, dict[Literal["said", "named"], Phrases]]
    belonging: Phrases  # "I work in"
    being: Phrases  # "I am in", which a visitor says too
    towards: Words  # stand before a place that one is not in
    away: Words  # of those, the ones that stand before a place that one has left
    places: Phrases  # what a firm's places, and their dimension, are called
    visiting: Phrases
