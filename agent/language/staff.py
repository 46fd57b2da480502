"""Whether a name is one for all who work here."""

from agent.language.cues import cues
from agent.language.grammar import any_language, telling_words


def names_all_staff(name: str) -> bool:
    """As "Employees" and "tout le personnel" do, and "Kitchen staff" does not."""
    own = set(telling_words(name)) - cues().everyone
    return bool(own) and own <= any_language().staff
