"""Numbers as people write them in a file. One that has two readings is refused."""

import re
from decimal import Decimal

_FIGURE = re.compile(
    r"(?P<sign>[-+]?)(?P<whole>0|[1-9]\d{0,14}|[1-9]\d{0,2}(?P<mark>[ '.,])\d{3}(?:(?P=mark)\d{3}){0,3}|(?=[.,]\d))"
    r"(?:(?!(?P=mark))[.,](?:(?P<decimals>\d{1,20})|[-–—]{1,2}))?",
    re.ASCII,
)
_DECIMALS_OR_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
_MARKS = str.maketrans("’‘`´ʼ\xa0\u202f\u2009−", "'''''   -")


class AmbiguousFigure(ValueError):
    """As 5.000 is: five in London, and five thousand in Berlin."""


def read_figure(written: str) -> float:
    """Raises ValueError with the reason."""
    text = written.strip().translate(_MARKS)
    if _DECIMALS_OR_THOUSANDS.fullmatch(text):
        whole, decimal = re.sub("[.,]", "", text), text.replace(",", ".")
        decimal = decimal.rstrip("0").rstrip(".") if decimal.endswith("0") else f"{decimal}0"
        raise AmbiguousFigure(f"can be read in two ways; write {text} as {whole} or as {decimal}")
    if not (parts := _FIGURE.fullmatch(text)):
        raise ValueError(f"must be a number without a unit, such as 5000 or 7.5, not {written!r}")
    digits = re.sub(r"\D", "", parts["whole"])
    return float(f"{parts['sign']}{digits}.{parts['decimals'] or 0}")


def plain_figure(number: float) -> str:
    """Without an exponent or needless zeros."""
    return format(Decimal(repr(number)).normalize(), "f")


def written_figure(number: float) -> int | float | str:
    """For a file, from which `read_figure` reads it back."""
    text = plain_figure(number)
    if _DECIMALS_OR_THOUSANDS.fullmatch(text):
        return f"{text}0"
    return int(text) if "." not in text else number if text == repr(number) else text
