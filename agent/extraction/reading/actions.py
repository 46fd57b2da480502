"""The name of an action: a short verb phrase that says all by itself. Raises Unsure where there is none."""

import re

from agent.extraction.reading.people import Unsure, is_abbreviation
from agent.language.grammar import grammar
from agent.language.morphology import lemmas
from agent.language.spans import TokenSpan
from agent.language.wording import wording
from agent.language.words import fold

_NAME_WORDS = 16
_FRENCH_PARTICIPLE = re.compile(r"ée?s?$")


def checked_name(text: str, language: str, must_be_regulated: bool) -> str:
    """`must_be_regulated` is for a modal that more often tells of a possibility."""
    own, general, name = wording(language), grammar(language), TokenSpan.of(text)
    check_plain(name, language)
    at = -1 if general.verb_comes_last else 0
    verb = name.words[at]
    if not own.verb.fullmatch(verb) or name.is_capitalised(at) or name[at:].opens_with(own.not_acts):
        raise Unsure
    if verb in general.articles | general.prepositions | general.conjunctions | general.alternatives:
        raise Unsure
    if must_be_regulated and not own.regulated.fullmatch(verb):
        raise Unsure
    # "Les ouvrir" and "approve" alone leave their object to another sentence.
    if len(name) == 1 and not own.complete.fullmatch(verb):
        raise Unsure
    if name.words[-1] in general.articles | general.prepositions | general.both | general.alternatives:
        raise Unsure
    return text


def check_plain(name: TokenSpan, language: str) -> None:
    own = wording(language)
    spelled = TokenSpan(
        name.sentence, tuple(t for at, t in enumerate(name.tokens) if not is_abbreviation(name[at:][:1]))
    )
    if not 0 < len(name) <= _NAME_WORDS or {",", ";", ":", "="}.intersection(name.words):
        raise Unsure
    if spelled.find(own.refers_back, own.hedged, own.if_, own.unless) or name.text.count("(") != name.text.count(")"):
        raise Unsure


def infinitive_of(form: str, language: str) -> str:
    """Of a participle or a gerund, as written."""
    form = form.lower()
    listed = {*lemmas(form, language), _FRENCH_PARTICIPLE.sub("er", form)} - {form}
    found = [each for each in listed if wording(language).verb.fullmatch(fold(each))]
    if len(set(map(fold, found))) != 1:
        raise Unsure
    return min(found)


def as_object(subject: TokenSpan, language: str) -> str:
    """Without the capital that it has only for opening its sentence."""
    text, first = subject.text, subject[:1].text
    is_noun = grammar(language).verb_comes_last and subject.words[0] not in grammar(language).articles
    is_noun = is_noun and not (len(subject) > 1 and subject.is_capitalised(1))
    is_name = first[1:] != first[1:].lower() or (language == "en" and len(subject) > 1 and subject[1:2].text.istitle())
    return text if is_noun or is_name else text[0].lower() + text[1:]
