"""The words with which each language permits, forbids, sets conditions and makes exceptions."""

from agent.language.lists import Phrases, WordLists, Words


class Cues(WordLists):
    """Punctuation counts as words here."""

    section = "cues"

    permits: Phrases
    forbids: Phrases
    enables: Phrases  # "can", which more often tells of a possibility
    obliges: Phrases  # forbids if it is negated
    negation: Phrases
    only: Phrases
    # These open a clause or a phrase.
    condition: Phrases
    unless: Phrases
    without: Phrases
    # Around the name of who acts.
    labels: Words  # say nothing, before a colon
    all_staff: str  # the name of a new role for them
    groups: Words  # say that people are meant, and not which
    everyone: Words
    others: Words
    reader: Words  # pronouns for whoever reads the page
    # The cells of a permission matrix.
    granted: Phrases
    denied: Phrases
    nothing: Phrases  # fills an empty cell
    # In the headings of a table and above it.
    permissions: Phrases
    may: Phrases
    needed: Phrases
    remarks: Phrases
    description: Phrases
    time_off: Phrases
    in_general: Words
    from_: Phrases  # stands before who approves
    before_amount: Words  # lead up to one, and say no more
    # Between roles.
    is_a: Phrases
    includes: Phrases
    all_roles: Phrases
    # Further column headings for classes of the pack `service-desk`.
    headings: dict[str, Words]


cues = Cues.load
