"""Words: folding, stems, and when two spellings are the same word."""

import re
import threading
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

import Stemmer
from rapidfuzz import fuzz
from rapidfuzz.distance import DamerauLevenshtein, Prefix

from agent.language.affixes import are_counterparts, is_negating, share_paradigm
from agent.language.dictionary import lemmas

LANGUAGES = ("de", "fr", "it", "en")
WORD = re.compile(r"[^\W_]+")

SAME, TYPO, COMPOUND = 1.0, 0.85, 0.7

_SIMILAR_KEY = 85
_ENDINGS = frozenset(["", "a", "e", "i", "o", "n", "s", "x", "en", "em", "er", "es", "in", "nen", "innen"])
_UNPRINTABLE = re.compile(
    "\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]"
)
# A participle, or an infinitive with "zu" inside.
_GERMAN_VERB_FORM = re.compile(
    r"^(|ab|an|auf|aus|durch|ein|frei|mit|nach|vor|zu|zuruck|zusammen)(?:ge|zu)(\w{3,}?)(?:e?t|en)$"
)
_MAYBE_ACCENT = re.compile("[^\x00-\u02ff]")
_STEMMERS = {language: Stemmer.Stemmer(language) for language in LANGUAGES}
_stemming = threading.Lock()


def clean(text: str) -> str:
    """Without control characters, which Postgres refuses and terminals obey, and with plain single spaces."""
    return " ".join(unicodedata.normalize("NFC", _UNPRINTABLE.sub("", text)).split())


def fold(text: str) -> str:
    """Lower case without accents."""
    if text.isascii():
        return text.lower()
    return _MAYBE_ACCENT.sub(_unless_accent, unicodedata.normalize("NFKD", text.casefold()))


def _unless_accent(found: re.Match[str]) -> str:
    return "" if unicodedata.combining(found[0]) else found[0]


def words(text: str) -> list[str]:
    return WORD.findall(fold(text))


@lru_cache(maxsize=100_000)
def stem(word: str, language: str) -> str:
    with _stemming:
        return str(_STEMMERS[language].stemWord(word))


def infinitive(word: str) -> str:
    """Of a German participle. Any other word stays as it is."""
    return _GERMAN_VERB_FORM.sub(r"\1\2en", word)


def is_inflection(one: str, other: str) -> bool:
    """Whether two folded words differ by a noun's or adjective's ending at most."""
    if one == other:
        return True
    if not (one.isalpha() and other.isalpha()):
        return False
    if min(len(one), len(other)) == 3 and (one + "s" == other or other + "s" == one):
        return True
    shared = Prefix.similarity(one, other)
    return any(one[cut:] in _ENDINGS and other[cut:] in _ENDINGS for cut in range(max(4, shared - 2), shared + 1))


def is_typo(one: str, other: str) -> bool:
    """One slip in a long word. A different start is another word: un-, in- and de- turn the meaning round."""
    if min(len(one), len(other)) < 7 or one[:2] != other[:2] or not (one.isalpha() and other.isalpha()):
        return False
    spelled_out = [re.sub("([aou])e", r"\1", word) for word in (one, other)]
    return DamerauLevenshtein.distance(one, other, score_cutoff=1) <= 1 or is_inflection(*spelled_out)


def closest(asked: str, known: Iterable[str], language: str) -> float:
    """The best likeness to any of the known words."""
    two, four = asked[:2], asked[:4]
    near = [word for word in known if word[:2] == two or four in word or word[:4] in asked]
    return max(likeness(asked, word, language) for word in near) if near else 0.0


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
    is_near = is_typo(asked, known) or is_typo(asked, known + "en") or is_typo(asked_stem, known_stem)
    # Where only one of them is a word of the language, the other may be its cognate.
    if is_near and not (_is_another_word(asked, known, language) and _is_listed(known, language)):
        return TYPO
    short, long = sorted((asked_stem, known_stem), key=len)
    is_member = long.startswith(short) or (long.endswith(short) and not is_negating(long.removesuffix(short)))
    return COMPOUND if len(short) >= 4 and is_member else 0.0


def is_spelling_of(asked: str, known: str, language: str) -> bool:
    """Whether it is a form of `known` or a slip for it. A shared stem is not enough: "management" is no manager."""
    if likeness(asked, known, language) < TYPO or _is_another_word(asked, known, language):
        return False
    is_derived = stem(asked, language) == stem(known, language) and not _is_form_of(asked, known, language)
    return not is_derived or is_inflection(asked, known) or DamerauLevenshtein.distance(asked, known) <= 1


def _is_another_word(asked: str, known: str, language: str) -> bool:
    """A word that is correctly spelt is no slip."""
    return not _is_form_of(asked, known, language) and _is_listed(asked, language)


def _is_form_of(asked: str, known: str, language: str) -> bool:
    # Every language borrows English words for its roles and teams.
    languages = dict.fromkeys((language, "en"))
    if asked == known or any(share_paradigm(asked, known, each) for each in languages):
        return True
    return any(lemmas(asked, each) & lemmas(known, each) for each in languages)


def _is_listed(word: str, language: str) -> bool:
    return bool(lemmas(word, language) or lemmas(word, "en"))


def resembles_key(written: str, key: str) -> bool:
    """But for punctuation, letter case, a prefix such as `role.`, or a slip."""
    one, other = "".join(words(written)), "".join(words(key))
    if len(one) >= 3 and other.endswith(one):
        return True
    return DamerauLevenshtein.distance(one, other, score_cutoff=1) <= 1 or fuzz.ratio(one, other) >= _SIMILAR_KEY
