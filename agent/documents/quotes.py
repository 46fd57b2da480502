"""Whether a quote stands in a text, with white space and inline markup folded."""

import re
import unicodedata
from functools import lru_cache

from agent.documents.readers.markdown import read_markdown

_PLAIN = str.maketrans(
    dict.fromkeys("*_`\\") | {"|": " "} | dict.fromkeys("‘’‚‹›", "'") | dict.fromkeys("“”„«»", '"') | {"‐": "-"}
)


def fold_markup(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).translate(_PLAIN).split())


def find_quote(quote: str, folded_text: str) -> tuple[int, int] | None:
    """Where the quote stands. It must not end inside a word or number: "up to 50" is not in "up to 500"."""
    for form in quote_forms(quote):
        if form in folded_text:
            before = r"(?<!\w)(?<!\d[.,'])" if form[0].isdigit() else r"(?<!\w)" if form[0].isalpha() else ""
            after = r"(?!\w|[.,']\d)" if form[-1].isdigit() else r"(?!\w)" if form[-1].isalpha() else ""
            if found := re.search(before + re.escape(form) + after, folded_text):
                return found.span()
    return None


@lru_cache(maxsize=20_000)
def quote_forms(quote: str) -> tuple[str, ...]:
    """A quote may be copied from the page as it is shown, or from its Markdown or HTML source."""
    has_markup = re.search(r"[<>\[&#~\n]|^([-+*]|\d+[.)])\s", quote)
    forms = (fold_markup(quote), fold_markup(read_markdown(quote).text) if has_markup else "")
    return tuple(form for form in dict.fromkeys(forms) if form)
