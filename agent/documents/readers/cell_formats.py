"""A spreadsheet's value as its number format displays it."""

import datetime
import re
from decimal import ROUND_HALF_UP, Context, Decimal

_TOKEN = re.compile(r'"[^"]*"|\\.|[_*].|\[[^\]]*\]|AM/PM|General|[ydhms]+|[#0?][#0?,.]*|\.[#0?]+|.', re.I | re.S)
_DATE_TOKEN = re.compile(r'"[^"]*"|\\.|[_*].|\[[^\]]*\]|AM/PM|y+|m+|d+|h+|s+|.', re.I | re.S)
# These show in the reader's own notation, so the file does not say how.
_LOCAL_DATES = re.compile(r"mm-dd-yy|m/d/yy h:mm|General|.*\[\$-(F[48]00|x-sys\w+)\].*", re.IGNORECASE)
_MONTHS = {
    "en": "January February March April May June July August September October November December",
    "de": "Januar Februar März April Mai Juni Juli August September Oktober November Dezember",
    "fr": "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
    "it": "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre",
}
_DAYS = {
    "en": "Monday Tuesday Wednesday Thursday Friday Saturday Sunday",
    "de": "Montag Dienstag Mittwoch Donnerstag Freitag Samstag Sonntag",
    "fr": "lundi mardi mercredi jeudi vendredi samedi dimanche",
    "it": "lunedì martedì mercoledì giovedì venerdì sabato domenica",
}
_ROUNDING = Context(prec=600, rounding=ROUND_HALF_UP)


def displayed(value: object, number_format: str, language: str) -> str:
    sections = re.sub(r'"[^"]*"|\\.|;', lambda found: "\0" if found[0] == ";" else found[0], number_format).split("\0")
    if value is None or not any(sections):  # ";;;" hides the cell.
        return ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime.timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}" + (f":{seconds:02}" if "s" in sections[0].lower() else "")
    if isinstance(value, datetime.time):
        value = datetime.datetime.combine(datetime.date(1900, 1, 1), value)
        return _date(value, "hh:mm" if _LOCAL_DATES.fullmatch(sections[0]) else sections[0], language)
    if isinstance(value, datetime.datetime) and not _LOCAL_DATES.fullmatch(sections[0]):
        return _date(value, sections[0], language)
    if isinstance(value, datetime.date):
        return value.strftime("%Y-%m-%d %H:%M" if "h:mm" in sections[0] else "%Y-%m-%d")
    return _number(value, sections, language) if isinstance(value, int | float) else str(value)


def _number(value: float, sections: list[str], language: str) -> str:
    general = f"{value:.15g}"
    at = 1 if value < 0 and len(sections) > 1 else 2 if value == 0 and len(sections) > 2 else 0
    tokens = _TOKEN.findall(sections[at])
    patterns = [token for token in tokens if re.match(r"\.?[#0?]", token)]
    has_conditions = any(re.search(r"\[[<>=]", section) for section in sections)
    if has_conditions or "@" in tokens or (len(patterns) > 1 and {"/", "E", "e"} & set(tokens)):
        return f"{value * 100:.15g}%" if "%" in tokens else general  # A fraction or an exponent: the plain value.
    amount = abs(Decimal(general)) * 100 ** tokens.count("%")
    if len(patterns) > 1:  # Digits in groups, as in a telephone number.
        digits = f"{amount:.0f}".zfill("".join(patterns).count("0"))
        groups = []
        for pattern in reversed(patterns[1:]):
            groups.append(digits[-len(pattern) :])
            digits = digits[: -len(pattern)]
        groups.append(digits)
    else:
        groups = [_digits(amount, pattern, language) for pattern in patterns]
    literals = (general.lstrip("-") if token.lower() == "general" else _literal(token) for token in tokens)
    parts = (groups.pop() if token in patterns else literal for token, literal in zip(tokens, literals, strict=True))
    return ("-" if value < 0 and at == 0 else "") + "".join(parts)


def _digits(amount: Decimal, pattern: str, language: str) -> str:
    amount /= 1000 ** (len(pattern) - len(pattern.rstrip(",")))
    whole_pattern, _, fraction_pattern = pattern.rstrip(",").partition(".")
    rounded = _ROUNDING.quantize(amount, Decimal(1).scaleb(-len(fraction_pattern)))
    whole, _, fraction = format(rounded, ",f" if "," in whole_pattern else "f").partition(".")
    fraction = fraction.rstrip("0").ljust(fraction_pattern.count("0"), "0")
    whole = whole.zfill(whole_pattern.count("0")) if "0" in pattern or rounded else ""
    # To a German, French or Italian reader, 1,500 is one and a half.
    return (whole if language == "en" else whole.replace(",", "'")) + (f".{fraction}" if fraction else "")


def _literal(token: str) -> str:
    if token[0] == "[":
        return token[2:-1].partition("-")[0] if token.startswith("[$") else ""
    if len(token) > 1 and token[0] in '"\\_*':
        return {'"': token[1:-1], "\\": token[1:]}.get(token[0], " ")
    return token


def _date(value: datetime.datetime, section: str, language: str) -> str:
    tokens = _DATE_TOKEN.findall(section)
    codes = [token.lower() for token in tokens]
    letters = [code[0] for code in codes if code[0] in "ymdhs"]
    # For each field, the fields before and after it: these tell minutes from months.
    neighbours = zip(["", *letters], [*letters[1:], ""], strict=False)
    numbers = {"d": value.day, "h": (value.hour - 1) % 12 + 1 if "am/pm" in codes else value.hour, "s": value.second}
    names = {"m": _MONTHS[language].split()[value.month - 1], "d": _DAYS[language].split()[value.weekday()]}
    text = ""
    for token, code in zip(tokens, codes, strict=True):
        if code[0] not in "ymdhs":
            text += ("AM" if value.hour < 12 else "PM") if code == "am/pm" else _literal(token)
            continue
        before, after = next(neighbours)
        numbers["m"] = value.minute if before == "h" or after == "s" else value.month
        if code[0] == "y":
            text += str(value.year)[-2 if len(code) <= 2 else 0 :]
        elif len(code) > 2 and (name := names.get(code[0])):
            text += name if len(code) > 3 or language == "fr" else name[:3]
        else:
            text += str(numbers[code[0]]).zfill(len(code))
    return text
