"""Whether a sentence is worded so that it could change a rule. It parses nothing, so no sentence can fail."""

import re
from collections import Counter
from collections.abc import Sequence
from enum import Flag, auto
from functools import cache
from pathlib import Path

import yaml

from agent.language.grammar import grammar
from agent.language.lists import whole_words
from agent.language.words import LANGUAGES, words

# For how many of a sentence's own small words those around it count, in telling its language.
_WORDS_AROUND = 4


class Force(Flag):
    ALLOWS = auto()  # "may", whether or not it is denied
    ENABLES = auto()  # "can", which as often tells of a possibility
    BANS = auto()  # "forbidden", "no longer"
    OBLIGES = auto()
    WAIVES = auto()
    LIFTS = auto()  # "does not apply", "is exempt": goes against a rule of any effect
    DENIES = auto()  # "not"
    NARROWS = auto()  # "only", "at most"
    EXCEPTS = auto()  # "unless", "however", "even"
    SUPPOSES = auto()  # "if", "during"


def forces(sentences: Sequence[str]) -> list[Force]:
    """Of neighbouring sentences, which help to tell each other's language."""
    small = {language: grammar(language).function_words for language in LANGUAGES}
    spoken = map(words, sentences)
    votes = [Counter({each: sum(word in small[each] for word in own) for each in LANGUAGES}) for own in spoken]
    around = sum(votes, Counter[str]())
    weight = _WORDS_AROUND / (around.total() or 1)
    languages = (max(LANGUAGES, key=lambda each: own[each] + around[each] * weight) for own in votes)
    return list(map(_force, sentences, languages))


def _force(sentence: str, language: str) -> Force:
    """A label such as "Note:" does not hide how a sentence opens, and a clause that gives a reason does not count."""
    patterns, found = _patterns()[language], Force(0)
    for part in re.split("[:;]", sentence):
        clauses = (" ".join(words(clause)) for clause in part.split(","))
        said = " ".join(each for n, each in enumerate(clauses) if not (n and patterns["purpose"].match(each)))
        for name, force in Force.__members__.items():
            if patterns[name.lower()].search(said):
                found |= force
    return found


@cache
def _patterns() -> dict[str, dict[str, re.Pattern[str]]]:
    file = yaml.safe_load((Path(__file__).parent / "wordlists" / "force.yaml").read_bytes())
    return {language: {name: whole_words(each) for name, each in own.items()} for language, own in file.items()}
