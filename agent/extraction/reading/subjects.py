"""Who a main clause may address, what is done, and which of its phrases may be conditions."""

import re
from collections.abc import Iterator
from itertools import pairwise

from agent.domain.findings import ConditionText, Interpretation
from agent.language.cues import cues
from agent.language.grammar import grammar
from agent.language.spans import TokenSpan

_SUBJECT_WORDS = 7
# Over one letter a word: d determiner, N capitalised, a may be an adjective, & "and", "or" or a comma.
_GERMAN_NOUNS = re.compile(r"d*(a&?)*N(&d*a*N)*")
_GERMAN_OPENING = re.compile(r"d*(a&?)*N+(&d*a*N+)*")


class ClauseReader:
    def __init__(self, language: str) -> None:
        self._cues, self._grammar, self._is_german = cues(language), grammar(language), language == "de"
        self._joins = {",", *self._cues.both, *self._grammar.alternatives}
        # What stands before the subject, or narrows it, and opens with one of these is seldom a part of the action.
        self._narrowing = (self._cues.terms, self._cues.phrase, self._cues.without)

    def interpret(self, main: TokenSpan, verb: int, is_passive: bool, is_predicate: bool) -> Iterator[Interpretation]:
        """`verb` is where the finite verb stands, and a predicate is "is allowed". The last one has no subject."""
        own, before, after = self._cues, main[:verb], main[verb + 1 :]
        marks = [*main.find_all(own.addressee)] * is_predicate + [*main.find_all(own.agent)] * is_passive
        zones = [self._noun_phrase(main[found.stop :].without(own.only)) for found in marks]
        if not is_passive and self._is_german:
            zones.insert(0, self._noun_phrase(after.without(own.only, own.exceptional, own.negation)))
        fronted, opening = self._fronted(before)
        for zone in filter(None, (zones if is_passive else [before, *zones])[:4]):
            subject = opening if zone is before else zone
            heads, attribute = self._heads(subject)
            if heads:
                rest = main - subject
                for mark in (main[found.start : found.stop] for found in marks if zone is not before):
                    rest -= mark if mark.tokens[-1].end < zone.tokens[0].start <= mark.tokens[-1].end + 1 else mark[:0]
                phrases = [each for each in fronted if zone is before or each - zone == each]
                yield self._interpretation(heads, rest, [*phrases, attribute])
        yield self._interpretation([], main, fronted)

    def german_verb(self, main: TokenSpan) -> int:
        """Where no modal shows it, the verb is the first word after the opening nouns."""
        opening = _GERMAN_OPENING.match(self._german_tags(main))
        return opening.end() if opening else 0

    def coordinated(self, span: TokenSpan) -> list[TokenSpan]:
        return span.split(self._joins)

    def _interpretation(self, subjects: list[TokenSpan], rest: TokenSpan, phrases: list[TokenSpan]) -> Interpretation:
        own, terms = self._cues, []
        for phrase in phrases:
            is_sure = phrase.opens_with(own.only, *self._narrowing)
            terms += [ConditionText(text=phrase.text, is_sure=is_sure)] if phrase.text else []
            rest -= phrase if is_sure else phrase[:0]
        rest = rest.without(own.exceptional, own.alone)
        rest = rest.without(own.permits, own.forbids, own.enables, own.obliges, own.negation, own.finite)
        terms += (ConditionText(text=p.text, is_sure=p.opens_with(own.terms, own.only)) for p in self._phrases(rest))
        return Interpretation(subjects=[s.text for s in subjects], action=rest.without(own.only).text, terms=terms)

    def _phrases(self, clause: TokenSpan) -> Iterator[TokenSpan]:
        found = [each for cue in (self._cues.terms, self._cues.phrase) for each in clause.find_all(cue)]
        starts = sorted({each.start for each in found if not any(each.start - 1 in other for other in found)})
        for start, end in pairwise([*starts, len(clause)]):
            phrase, before = clause[start:end].split(",")[0], clause[:start][-1:]
            if self._is_german:
                # It ends with its nouns; the verbs after them are the clause's.
                last = re.match(r".*?N(d+a*N|&d*N|9)*", self._german_tags(phrase))
                phrase = phrase[: last.end() if last else 0]
            if len(phrase) > 1:
                yield before + phrase if before.has(self._cues.only) else phrase

    def _fronted(self, before: TokenSpan) -> tuple[list[TokenSpan], TokenSpan]:
        """The phrases that open the clause, and what is left for the subject."""
        general, fronted, subject = self._grammar, [], before[:0]
        for part in before.without(self._cues.exceptional).split(","):
            part = part[1:] if part.words[0] in general.both else part
            bare = part.without(self._cues.only)
            if bare and (bare.opens_with(*self._narrowing) or bare.words[0] in general.prepositions):
                articles = [at for at, word in enumerate(part.words) if word in general.articles and at > 2]
                # "For goods in bond the staff": an article that follows no preposition opens the subject.
                cuts = [at for at in articles if part.words[at - 1] not in general.function_words]
                cut = cuts[0] if cuts and not self._is_german and part.tokens[-1] == before.tokens[-1] else len(part)
                fronted.append(part[:cut])
                part = part[cut:]
            subject += part
        commas = TokenSpan(before.sentence, tuple(token for token in before.tokens if token.word == ","))
        return fronted, subject + commas if subject else subject

    def _heads(self, subject: TokenSpan) -> tuple[list[TokenSpan], TokenSpan]:
        """Each of the subjects, and the phrase that narrows them."""
        cut = min((f.start for cue in self._narrowing for f in subject.find_all(cue) if f.start), default=len(subject))
        heads = self.coordinated(subject[:cut].without(self._cues.only))
        return [head for head in heads if len(head) <= _SUBJECT_WORDS], subject[cut:]

    def _noun_phrase(self, span: TokenSpan) -> TokenSpan:
        """The one that the span opens with."""
        own, general = self._cues, self._grammar
        if span and span.words[0] in own.pronouns | own.reader:
            return span[:1]
        if self._is_german:
            span = span[1:] if self._cues.also.intersection(span.words[:1]) else span
            nouns = _GERMAN_NOUNS.match(self._german_tags(span))
            return span[: nouns.end() if nouns else 0]
        ends = (general.prepositions | general.infinitive_marks) - general.queries.of
        verbs, infinitives = ({found.start for found in span.find_all(cue)} for cue in (own.finite, own.infinitive))
        # Of two in a row the first is a noun: "aux chefs de chantier de signer".
        verbs |= {at for at in infinitives if at + 2 not in infinitives}
        end = next((at for at, word in enumerate(span.words) if word in ends or at in verbs), len(span))
        return span[: min(end, _SUBJECT_WORDS)]

    def _german_tags(self, span: TokenSpan) -> str:
        return "".join(self._german_tag(word, span.is_capitalised(at)) for at, word in enumerate(span.words))

    def _german_tag(self, word: str, is_capitalised: bool) -> str:
        if word in self._grammar.articles | self._cues.everyone | self._cues.others:
            return "d"
        if word in self._joins:
            return "&"
        if word in self._grammar.function_words:
            return "."
        if word[0].isdigit():
            return "9"
        return "N" if is_capitalised else "a" if re.search("e[mnrs]?$", word) else "."
