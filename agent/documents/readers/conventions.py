"""How writers mark lists, warnings, ticks and footnotes, whatever the format."""

import datetime
import re
from collections.abc import Sequence

from agent.documents.outline import Block

BULLET, INNER_BULLET = "•", "◦"
MARKER = re.compile(r"[-•◦▪▫■□●○‣⁃∙·►▶▸➢➤❖◆*–—\uf020-\uf0ff]|\d{1,3}[.)]|\(?[a-z]\)|[a-z]\.|\(?[ivx]{1,5}[.)]")
_SIGNAL = re.compile(
    r"\W*(warning|caution|danger|important|note|attention|achtung|warnung|vorsicht|gefahr|wichtig|hinweis"
    r"|avertissement|remarque|attenzione|avvertenza|avviso|pericolo|importante|nota)( ?[:!]|$)",
    re.IGNORECASE,
)
# In Wingdings these letters are ticks, crosses and boxes, which carry a permission matrix's whole meaning.
_WINGDINGS = {"ü": "✓", "û": "✗", "þ": "☑", "ý": "☒", "x": "☒", "¨": "☐", "o": "☐", "à": "→", "è": "→"}
_WINGDINGS_2 = {"P": "✓", "O": "✗", "R": "☑", "T": "☒", "£": "☐"}
_SYMBOL = {0xF000 + ord(code): sign for code, sign in zip("<=>%+-£³±´°®¹m", "<=>%+−≤≥±×°→≠µ", strict=True)}
_ROMAN = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40, "x": 10, "ix": 9}
_ROMAN |= {"v": 5, "iv": 4, "i": 1}
_TIME_STAMP = re.compile(r"\s*(?:D:)?(?P<year>\d{4})-?(?P<month>\d\d)-?(?P<day>\d\d)")
_DOTTED_DATE = re.compile(r"\s*(?P<day>\d\d?)\.(?P<month>\d\d?)\.(?P<year>\d{4})")


def split_marker(line: str) -> tuple[str, str]:
    """A typed bullet or step number, and the rest. The first is empty where there is none."""
    first, _, rest = line.partition(" ")
    if not (rest and MARKER.fullmatch(first)) or re.match(r"[A-Za-z]\.", rest):  # not "z. B."
        return "", line
    return first if len(first) > 1 else BULLET, rest


def paragraph(text: str, marker: str = "", is_boxed: bool = False, bound: bool = False) -> Block:
    if re.fullmatch(r"\(\d+\w?\)|\d+(\.\d+)+\.?|(§|[^\W\d]{3,}\.?) ?\d+\.?", marker):
        # A clause's number, by which other text refers to it.
        text, marker = f"{marker} {text}", ""
    if marker:
        return Block("item", text, shown=f"{marker} {text}", bound=bound)
    return Block("warning" if is_boxed or _SIGNAL.match(text) else "text", text, bound=bound)


def may_be_heading(text: str, is_larger: bool = False) -> bool:
    """For a paragraph that has only its type to show for it."""
    is_sentence = text.endswith(tuple(".,;" if is_larger else ".,;:!"))
    return len(text.split()) <= 16 and not is_sentence and not _SIGNAL.match(text) and any(map(str.isalpha, text))


def leading_title(blocks: Sequence[Block]) -> str:
    """The first heading, if it opens the document and no other is as high."""
    headings = [block for block in blocks if block.kind == "heading"]
    if not headings or headings[0] not in [block for block in blocks if block.text][:3]:
        return ""
    return headings[0].text if all(other.level > headings[0].level for other in headings[1:]) else ""


def in_font(text: str, font: str) -> str:
    name = re.sub(r"[\W_]", "", font).lower()
    if "symbol" in name:
        return text.translate(_SYMBOL)
    if "dingbat" in name:
        return re.sub("[!-~]", BULLET, text)
    if "wingdings" not in name or "wingdings3" in name:
        return text
    symbols = _WINGDINGS_2 if "wingdings2" in name else _WINGDINGS
    codes = (chr(ord(c) - 0xF000) if "\uf000" <= c <= "\uf0ff" else c for c in text)
    return "".join(symbols.get(c, c if c.isspace() or ord(c) > 0xFF else BULLET) for c in codes)


def raised(text: str, before: str) -> str:
    """Run on, a footnote's mark would turn 500 into 5001."""
    if not text.strip().isdecimal():
        return text
    if text in ("2", "3") and re.search(r"(?<![^\W\d])[cdkm]?m$", before[-3:]):
        return "²" if text == "2" else "³"
    return f"[{text.strip()}]"


def counted(number: int, style: str) -> str:
    """`style` is how the first is written: 1, a, A, i or I."""
    if style not in ("a", "A", "i", "I") or not 0 < number < 4000:
        return str(number)
    if style in "aA":
        return chr(ord(style) + (number - 1) % 26) * ((number - 1) // 26 + 1)
    written = ""
    for letters, value in _ROMAN.items():
        times, number = divmod(number, value)
        written += letters * times
    return written.upper() if style.isupper() else written


def read_date(written: str) -> datetime.date | None:
    """Of a time stamp that begins with the year, or of 31.12.2025. Other forms are ambiguous."""
    found = _TIME_STAMP.match(written) or _DOTTED_DATE.match(written)
    try:
        return datetime.date(int(found["year"]), int(found["month"]), int(found["day"])) if found else None
    except ValueError:
        return None
