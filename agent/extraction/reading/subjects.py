"""Who a main clause may address, what is done, and which of its phrases may be conditions."""

import re
from collections.abc import Iterator

from agent.domain.findings import ConditionWording, Interpretation
from agent.language.cues import cues
from agent.language.grammar import grammar
from agent.language.spans import TokenSpan

_SUBJECT_WORDS = 7
# Over one letter a word: d determiner, N capitalised, a may be an adjective, & "and", "or" or a comma.
_GERMAN_NOUNS = re.compile(r"d*(a&?)*N(&d*a*N)*")
_GERMAN_OPENING = re.compile(r"d*(a&?)*N+(&d*a*N+)*")


def parses(main: TokenSpan, verb: int, language: str, is_passive: bool, is_predicate: bool) -> Iterator[Interpretation]:
    """`verb` is where the finite verb stands, and a predicate is "is allowed". The last parse has no subject."""
    own = cues(language)
    before, after = main[:verb], main[verb:]
    marks = [*(main.find_all(own.addressee) if is_predicate else ()), *(main.find_all(own.agent) if is_passive else ())]
    agents = [_noun_phrase(main[found.stop :].without(own.only), language) for found in marks]
    if language == "de":
        following = _noun_phrase(after[1:].without(own.only, own.exceptional, own.negation), language)
        zones = [before, following, *agents] if not is_passive else agents
    else:
        zones = [before, *agents] if not is_passive else agents
    for zone in filter(None, zones[:4]):
        fronted, subject = _fronted(zone, language) if zone is before else ([], zone)
        if zone is not before:
            fronted = [each for each in _fronted(before, language)[0] if each - zone == each]
        heads, attributes = _heads(subject, language)
        if heads:
            marked = [main[found.start : found.stop] for found in marks if zone is not before]
            rest = main - subject
            for mark in marked:
                rest -= mark if mark.tokens[-1].end < zone.tokens[0].start <= mark.tokens[-1].end + 1 else mark[:0]
            yield _parse(heads, rest, [*fronted, *attributes], language)
    yield _parse([], main, _fronted(before, language)[0], language)


def german_verb(main: TokenSpan) -> int:
    """Where no modal shows it, the verb is the first word after the opening nouns."""
    opening = _GERMAN_OPENING.match(_german_tags(main))
    return opening.end() if opening else 0


def coordinated(span: TokenSpan, language: str) -> list[TokenSpan]:
    general = grammar(language)
    return span.split({",", "sowie", *general.both, *general.alternatives})


def _parse(subjects: list[TokenSpan], rest: TokenSpan, circumstances: list[TokenSpan], language: str) -> Interpretation:
    own = cues(language)
    terms = [
        ConditionWording(text=each.text, is_sure=_sets_terms(each, language)) for each in circumstances if each.text
    ]
    for each in circumstances:
        rest -= each if _sets_terms(each, language) else each[:0]
    rest = rest.without(own.exceptional, own.alone)
    rest = rest.without(own.permits, own.forbids, own.enables, own.obliges, own.negation, own.finite)
    for phrase in _phrases(rest, language):
        is_sure = phrase.opens_with(own.terms, own.only)
        terms.append(ConditionWording(text=phrase.text, is_sure=is_sure))
    deed = rest.without(own.only)
    return Interpretation(subjects=tuple(each.text for each in subjects), action=deed.text, terms=tuple(terms))


def _sets_terms(phrase: TokenSpan, language: str) -> bool:
    """What stands before the subject, or narrows it, is seldom a part of the action."""
    own = cues(language)
    return phrase.opens_with(own.terms, own.only, own.phrase, own.without)


def _phrases(clause: TokenSpan, language: str) -> Iterator[TokenSpan]:
    own = cues(language)
    found = [each for cue in (own.terms, own.phrase) for each in clause.find_all(cue)]
    starts = sorted({each.start for each in found if not any(each.start - 1 in other for other in found)})
    for start, end in zip(starts, [*starts[1:], len(clause)], strict=False):
        phrase = clause[start:end].split(",")[0]
        if language == "de":
            # It ends with its nouns; the verbs after them are the clause's.
            last = re.match(r".*?N(d+a*N|&d*N|9)*", _german_tags(phrase))
            phrase = phrase[: last.end()] if last else phrase[:0]
        if len(phrase) > 1:
            yield clause[start - 1 : start] + phrase if start and clause[start - 1 : start].has(own.only) else phrase


def _fronted(before: TokenSpan, language: str) -> tuple[list[TokenSpan], TokenSpan]:
    """The phrases that open the clause, and what is left for the subject."""
    own, general = cues(language), grammar(language)
    fronted, subject = [], before[:0]
    for part in before.without(own.exceptional).split(","):
        if part.words[0] in general.both:
            part = part[1:]
        bare = part.without(own.only)
        if bare and (bare.opens_with(own.terms, own.phrase, own.without) or bare.words[0] in general.prepositions):
            articles = [at for at, word in enumerate(part.words) if word in general.articles]
            # "For goods in bond the staff": an article that follows no preposition opens the subject.
            cut = next((at for at in articles if at > 2 and part.words[at - 1] not in general.function_words), None)
            cut = cut if language != "de" and part.tokens[-1] == before.tokens[-1] else None
            fronted.append(part[:cut])
            subject += part[cut:] if cut else part[:0]
        else:
            subject += part
    commas = TokenSpan(before.sentence, tuple(token for token in before.tokens if token.word == ","))
    return fronted, subject + commas if subject else subject


def _heads(subject: TokenSpan, language: str) -> tuple[list[TokenSpan], list[TokenSpan]]:
    """Each of the subjects, and the phrases that narrow them."""
    own = cues(language)
    narrowing = [found.start for cue in (own.terms, own.phrase, own.without) for found in subject.find_all(cue)]
    cut = min((at for at in narrowing if at), default=len(subject))
    heads = [head for head in coordinated(subject[:cut].without(own.only), language) if len(head) <= _SUBJECT_WORDS]
    return heads, [subject[cut:]]


def _noun_phrase(span: TokenSpan, language: str) -> TokenSpan:
    """The one that the span opens with."""
    if span and span.words[0] in cues(language).pronouns | cues(language).reader:
        return span[:1]
    if language == "de":
        span = span[1:] if span.words[:1] == ("auch",) else span
        nouns = _GERMAN_NOUNS.match(_german_tags(span))
        return span[: nouns.end()] if nouns else span[:0]
    general = grammar(language)
    ends = general.prepositions - general.queries.of | general.infinitive_marks - general.queries.of
    verbs = {found.start for found in span.find_all(cues(language).finite)}
    infinitives = {found.start for found in span.find_all(cues(language).infinitive)}
    # Of two in a row the first is a noun: "aux chefs de chantier de signer".
    verbs |= {at for at in infinitives if at + 2 not in infinitives}
    end = next((at for at, word in enumerate(span.words) if word in ends or at in verbs), len(span))
    return span[: min(end, _SUBJECT_WORDS)]


def _german_tags(span: TokenSpan) -> str:
    own, general = cues("de"), grammar("de")

    def tag(at: int, word: str) -> str:
        if word in general.articles | own.everyone | own.others:
            return "d"
        if word in {",", "sowie"} | general.both | general.alternatives:
            return "&"
        if word in general.function_words:
            return "."
        if word[0].isdigit():
            return "9"
        if span.is_capitalised(at):
            return "N"
        return "a" if re.search("e[mnrs]?$", word) else "."

    return "".join(tag(at, word) for at, word in enumerate(span.words))
