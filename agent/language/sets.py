"""The words by which a question asks for several things, or for one that only a comparison of several can find."""

import re

from agent.language.lists import Phrases, WordLists, Words


class SetWords(WordLists):
    section = "sets"

    # Each stands before the noun that is asked for.
    several: Phrases  # if that noun is a plural
    all_of: Phrases  # whatever its form
    one: Phrases
    plural: re.Pattern[str]
    plural_by_dictionary: re.Pattern[str]  # of those, the endings that a singular may have as well
    largest: Phrases
    smallest: Phrases
    extreme: Phrases  # other superlatives, which do not say which end of a column is meant
    between: Words
    everywhere: Words  # in a cell, they stand for any value
    totals: Words  # open a row that sums up the others
    beside_totals: Words  # as in "grand total"
    scales: Words  # in a heading, they say that the column counts in thousands or millions
    neutral: Words  # say nothing that a table must account for
