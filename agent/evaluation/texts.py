"""Compares a catalogue's texts with an answer's, whatever their letter case, spacing and inline markup."""

import re
import unicodedata

_WITHOUT_MARKUP = str.maketrans("", "", "*_`\\")


def plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).translate(_WITHOUT_MARKUP).casefold().split())


def says(text: str, phrase: str) -> bool:
    """A number must be whole: "114 days" does not say "14 days"."""
    if not (wanted := plain(phrase)):
        return False
    # Each guard forbids a place that lies between two digits.
    whole = r"(?!(?<=\d)\d)"
    return re.search(whole + re.escape(wanted) + whole, plain(text)) is not None
