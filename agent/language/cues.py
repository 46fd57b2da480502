"""The words with which each language permits, forbids, sets conditions and makes exceptions."""

from agent.language.lists import Phrases, WordLists, Words, whole_words


class Cues(WordLists):
    """Punctuation counts as words here."""

    section = "cues"

    permits: Phrases
    forbids: Phrases
    enables: Phrases  # "can", which more often tells of a possibility
    obliges: Phrases  # forbids if it is negated
    reserves: Phrases  # permits to some and forbids to all others
    negation: Phrases
    finite: Phrases  # the verb beside which the subject stands
    verb_form: Phrases = whole_words([])  # any finite verb, where its place tells the kind of clause
    infinitive: Phrases  # one whose mark also means "of"
    passive: Phrases
    stative: Phrases  # verbs that are nobody's act
    agent: Phrases  # stands before who acts, where that is not the subject
    addressee: Phrases  # stands before those to whom something is allowed
    can_permits: bool  # the language has no other verb for "may"
    alone: Phrases  # "themselves"
    only: Phrases
    # These open a clause.
    condition: Phrases
    unless: Phrases
    concession: Phrases
    aside: Phrases
    relative: Phrases
    contrast: Phrases  # may open a second statement
    # These open a phrase.
    terms: Phrases  # one that sets a condition
    phrase: Phrases  # one that may set a condition
    without: Phrases
    exceptional: Phrases
    # These open a sentence that changes the one before.
    carve_out: Phrases
    proviso: Phrases
    lists_conditions: Phrases
    any_of: Phrases
    both: Words  # join the members of a list
    also: Words  # may stand before a subject, and is no part of it
    labels: Words  # say nothing, before a colon
    all_staff: str  # the name of a new role for them
    groups: Words  # say that people are meant, and not which
    everyone: Words
    others: Words
    reader: Words  # pronouns for whoever reads the page
    pronouns: Words
    agent_endings: Words
    # The cells of a permission matrix.
    granted: Phrases
    denied: Phrases
    nothing: Phrases  # fills an empty cell
    # In the headings of a table and above it.
    permissions: Phrases
    may: Phrases
    needed: Phrases
    remarks: Phrases
    time_off: Phrases
    in_general: Words
    from_: Phrases  # stands before who approves
    before_amount: Words  # lead up to one, and say no more
    # Between roles.
    is_a: Phrases
    includes: Phrases
    copula: Phrases
    all_roles: Phrases
    # Further column headings for classes of the pack `service-desk`.
    headings: dict[str, Words]


cues = Cues.load
