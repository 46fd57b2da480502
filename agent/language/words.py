"""Words: folding, and when two spellings are the same word."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from rapidfuzz import fuzz
from rapidfuzz.distance import DamerauLevenshtein, Prefix

from agent.language.morphology import Affixes, are_counterparts, infinitive, is_inflection, lemmas, share_paradigm, stem

LANGUAGES = ("de", "fr", "it", "en")
WORD = re.compile(r"[^\W_]+")

SAME, TYPO, COMPOUND = 1.0, 0.85, 0.7

_SIMILAR_KEY = 85
_UNPRINTABLE = re.compile(
    "\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]"
)
_MAYBE_ACCENT = re.compile("[^\x00-\u02ff]")


def clean(text: str) -> str:
    """Without control characters, which Postgres refuses and terminals obey, and with plain single spaces."""
    return " ".join(unicodedata.normalize("NFC", _UNPRINTABLE.sub("", text)).split())


def fold(text: str) -> str:
    """Lower case without accents."""
    if text.isascii():
        return text.lower()
    decomposed = unicodedata.normalize("NFKD", text.casefold())
    return _MAYBE_ACCENT.sub(lambda found: "" if unicodedata.combining(found[0]) else found[0], decomposed)


@lru_cache(maxsize=100_000)
def fold_word(word: str, *accented: str) -> str:
    """Always one word, though a few letters fold to none or several. Words that need it stay `accented`."""
    return word.lower() if word.lower() in accented else fold(word).replace(" ", "") or word


def words(text: str) -> list[str]:
    return WORD.findall(fold(text))


def stands_in(part: str, text: str) -> bool:
    """Whether the text has these words in a row, whatever their case and punctuation."""
    return bool(words(part)) and f" {' '.join(words(part))} " in f" {' '.join(words(text))} "


def _is_typo(one: str, other: str) -> bool:
    """One slip in a long word. A different start is another word: un-, in- and de- turn the meaning round."""
    if min(len(one), len(other)) < 7 or one[:2] != other[:2] or not (one.isalpha() and other.isalpha()):
        return False
    spelled_out = [re.sub("([aou])e", r"\1", word) for word in (one, other)]
    return DamerauLevenshtein.distance(one, other, score_cutoff=1) <= 1 or is_inflection(*spelled_out)


def closest(asked: str, known: Iterable[str], language: str) -> float:
    """The best likeness to any of the known words."""
    two, four = asked[:2], asked[:4]
    near = [word for word in known if word[:2] == two or four in word or word[:4] in asked]
    return max((likeness(asked, word, language) for word in near), default=0.0)


@lru_cache(maxsize=100_000)
def likeness(asked: str, known: str, language: str) -> float:
    """How surely a question's word means a word of the knowledge: SAME, TYPO, COMPOUND or 0."""
    if asked == known:
        return SAME
    if not (asked.isalpha() and known.isalpha()) or are_counterparts(asked, known, language):
        return 0.0
    if is_inflection(asked, known) or (language == "de" and infinitive(asked) == known):
        return SAME
    asked_stem, known_stem = stem(asked, language), stem(known, language)
    if asked_stem == known_stem and len(asked_stem) >= 3:
        return SAME
    if Prefix.similarity(asked, known) >= 5 and share_paradigm(asked, known, language):
        return SAME
    is_near = _is_typo(asked, known) or _is_typo(asked, known + "en") or _is_typo(asked_stem, known_stem)
    # Where only one of them is a word of the language, the other may be its cognate.
    if is_near and (_is_form_of(asked, known, language) or not _are_listed([asked, known], language)):
        return TYPO
    short, long = sorted((asked_stem, known_stem), key=len)
    # One letter more makes no compound: "plant" and "handy" are no kinds of plan and hand.
    if language == "en" and long[:-1] == short and _are_listed([asked, known], language):
        return COMPOUND if len(short) >= 4 and _is_form_of(asked, known, language) else 0.0
    is_head = long.endswith(short) and long.removesuffix(short) not in Affixes.load().negating_prefixes
    return COMPOUND if len(short) >= 4 and (is_head or long.startswith(short)) else 0.0


def is_spelling_of(asked: str, known: str, language: str) -> bool:
    """Whether it is a form of `known` or a slip for it. A shared stem is not enough: "management" is no manager."""
    if likeness(asked, known, language) < TYPO:
        return False
    is_derived = stem(asked, language) == stem(known, language)
    is_close = not is_derived or is_inflection(asked, known) or DamerauLevenshtein.distance(asked, known) <= 1
    return _is_form_of(asked, known, language) or (is_close and not _are_listed([asked], language))


def _is_form_of(asked: str, known: str, language: str) -> bool:
    # Every language borrows English words for its roles and teams.
    languages = dict.fromkeys((language, "en"))
    if asked == known or any(share_paradigm(asked, known, each) for each in languages):
        return True
    return any(lemmas(asked, each) & lemmas(known, each) for each in languages)


def _are_listed(spelt: list[str], language: str) -> bool:
    """A word that the dictionary has is no slip."""
    return all(lemmas(word, language) or lemmas(word, "en") for word in spelt)


def resembles_key(written: str, key: str) -> bool:
    """But for punctuation, letter case, a prefix such as `role.`, or a slip."""
    one, other = "".join(words(written)), "".join(words(key))
    if len(one) >= 3 and other.endswith(one):
        return True
    return DamerauLevenshtein.distance(one, other, score_cutoff=1) <= 1 or fuzz.ratio(one, other) >= _SIMILAR_KEY
