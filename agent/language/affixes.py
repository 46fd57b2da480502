"""The endings and prefixes that keep a word what it is, and those that turn it into its opposite number."""

import re
from functools import lru_cache

# Each line gives the endings that one noun or adjective takes, for number, case and gender.
_PARADIGMS = {
    "en": ("|s|es", "y|ies", "m[ae]n|wom[ae]n|person"),
    "de": (
        "|e|en|n|s|es|in|innen",
        "er|ern|ers|erin|erinnen|ende[mnr]?",
        "(?:(?<=end)|(?<=ich)|(?<=sch)|(?<=ig)|(?<=al)|(?<=ell)|(?<=ern)|(?<=iv)|(?<=[glmrz]t))(?:e[mnrs]?)?",
        "(?<=leit)(?:er|erin|ung)",
        "mann|frau|frauen|leute|person|personen",
    ),
    "fr": (
        "|e|s|es|x",
        "eurs?|euses?|rices?",
        "(?<=[eo]n)(?:s|nes?)?",
        "(?<=el)(?:s|les?)?",
        "ale?s?|aux",
        "ifs?|ives?",
    ),
    "it": ("h?[aeio]", "tor[aei]|tric[ei]|toress[ae]"),
}
# Each pair gives the two sides of one dealing: who does it and to whom, or a thing and its contrary.
_DOER = r"(.{3,})[eo]rs?"
_SIDES = {
    "en": ((_DOER, r"(.{3,})ees?"),),
    "de": (
        (_DOER, r"(.{3,})ees?"),
        (r"(.{3,})er(?:n|s|in|innen)?", r"(.{3,})ling(?:e|en|s)?"),
        (r"(.{4,})er(?:in|innen)?", r"(.{4,})te[mnr]"),
        (r"(.{3,})geb(?:er|end)\w*", r"(.{3,})nehm(?:er|end)\w*"),
        (r"(?:ge|ein)?(kauf|miet|leih|pacht)(?:e\w*|t)?", r"ver(kauf|miet|leih|pacht)(?:e\w*|t)?"),
    ),
    "fr": ((r"(.{4,})(?:eur|euse)s?", r"(.{4,}?)(?:ee?|aire)s?"),),
    "it": ((_DOER, r"(.{3,})ees?"), (r"(.{3,})(?:ator[ei]|atric[ei]|ant[ei])", r"(.{3,})(?:at[aeio]|atari[aeo]?)")),
}
_CONTRARIES = ((r"i[nm](.{4,}?)(?:e[mnrs]?|[aios])?", r"e[xs](.{4,}?)(?:e[mnrs]?|[aios])?"),)
_NEGATING = re.compile("un|in|im|ir|il|non|nicht|dis|des|ex|sub|sous|sotto")
# British and American spelling.
_VARIANTS = (
    ("([iy])z", r"\1s"),
    ("ence", "ense"),
    ("our", "or"),
    (r"(?<=...)or(?=s?$)", "er"),
    ("ll", "l"),
    ("tre\\b", "ter"),
    ("gue?", "g"),
    ("mme", "m"),
)


def share_paradigm(one: str, other: str, language: str) -> bool:
    """Whether they differ by number, case or gender at most."""
    return not _roots(one, language).isdisjoint(_roots(other, language))


def are_counterparts(one: str, other: str, language: str) -> bool:
    """As employer and employee are, or internal and external."""
    return any((pair, root, not side) in _sides(other, language) for pair, root, side in _sides(one, language))


def is_negating(prefix: str) -> bool:
    return _NEGATING.fullmatch(prefix) is not None


@lru_cache(maxsize=50_000)
def _roots(word: str, language: str) -> frozenset[tuple[str, str]]:
    for variant, plain in _VARIANTS if language == "en" else ():
        word = re.sub(variant, plain, word)
    return frozenset(
        (word[:cut], endings)
        for endings in _PARADIGMS[language]
        for cut in range(max(3, len(word) - 8), len(word) + 1)
        if re.compile(endings).fullmatch(word, cut)
    )


@lru_cache(maxsize=50_000)
def _sides(word: str, language: str) -> frozenset[tuple[int, str, bool]]:
    return frozenset(
        (number, found[1], bool(side))
        for number, pair in enumerate((*_SIDES[language], *_CONTRARIES))
        for side, pattern in enumerate(pair)
        if (found := re.fullmatch(pattern, word))
    )
