"""Reads one sentence as a rule, if all of its words can be accounted for."""

import re
from dataclasses import dataclass, field

from agent.domain.findings import Effect, RuleStatement, StatedCondition, Thing
from agent.extraction.reading.actions import as_object, check_plain, checked_name, infinitive_of
from agent.extraction.reading.amounts import StatedAmount
from agent.extraction.reading.conditions import bounded, conditions_of, take_bound, take_conditions
from agent.extraction.reading.people import Unsure, all_staff, is_abbreviation, roles_in
from agent.language.cues import cues
from agent.language.grammar import grammar
from agent.language.numbers import numbers
from agent.language.spans import TokenSpan
from agent.language.wording import Modal, wording
from graph_schema import service_desk as desk

_EFFECTS: dict[Modal, Effect] = {
    **{"permit": "permit", "can": "permit", "forbid": "forbid", "cannot": "forbid"},
    **{"require": "require", "waive": "waive"},
}
_OPPOSITE: dict[Effect, Effect] = {"permit": "forbid", "forbid": "permit", "require": "waive", "waive": "require"}
_SENTENCE_WORDS = 50
# A question, a quotation, markup, a footnote's mark, or more than an abbreviation in brackets.
_NOT_PLAIN = re.compile(
    r"[?*†‡¹²³⁴-⁹\[\]{}<>@#/|“”„«»\"…]|\((?![A-Z]{2,8}\))|[^\W\d][.,]\d|[a-z]{3}\d|[.!] +\S*[A-Z][a-z]"
)

_COUNTED = re.compile(r"(?<=\d )(?P<what>(?:[A-Za-z]+ )?[A-Za-z]+) (?P<unit>hours|days|weeks)\b")


@dataclass
class Statement:
    """What a sentence says, before its surroundings are weighed."""

    language: str
    modal: Modal = "permit"
    roles: tuple[Thing, ...] = ()
    action: str = ""
    conditions: list[StatedCondition] = field(default_factory=list)
    unless: list[StatedCondition] = field(default_factory=list)
    is_exceptional: bool = False
    # "Only A may": all others may not.
    is_exclusive: bool = False
    # It says "you" or names nobody, so its surroundings tell who is meant, and when.
    is_unaddressed: bool = False

    @property
    def effect(self) -> Effect:
        return _EFFECTS[self.modal]

    def rules(self, quote: str, doubt: str = "") -> list[RuleStatement]:
        label = f"{self.action}: {quote}" if self.unless else ""
        rule = RuleStatement(
            quote=quote,
            extractor="wording",
            confidence=0.85 if self.modal in ("can", "cannot") else 0.9,
            doubt=doubt,
            effect=self.effect,
            roles=self.roles,
            governs=Thing(type=desk.ACTION, name=self.action),
            conditions=tuple(self.conditions),
            is_exceptional=self.is_exceptional,
            label=label,
        )
        others: list[dict[str, object]] = []
        if self.unless:
            carved = {"roles": (), "conditions": tuple(self.unless), "overrides": (label,), "is_exceptional": True}
            others.append({"effect": _OPPOSITE[self.effect], "label": "", **carved})
        if self.is_exclusive:
            others.append({"effect": "forbid", "roles": (all_staff(self.language),), "conditions": (), "label": ""})
        return [rule, *(rule.model_copy(update=each) for each in others)]


class StatementReader:
    def __init__(self, language: str) -> None:
        self._language, self._own, self._grammar = language, wording(language), grammar(language)
        self._cues, self._limiting = cues(language), (self._own.qualifying, self._own.excepting, self._own.if_)

    def read(self, sentence: TokenSpan) -> Statement:
        """Raises Unsure."""
        if (pointer := sentence.find(self._own.pointer)) and not sentence[pointer.start :].find(*self._limiting):
            sentence = TokenSpan.of(sentence[: pointer.start].text)
        found, sentence = Statement(self._language), self._with_unit_first(self.plain(sentence))
        if sentence.words[1] == ":" and sentence.words[0] in self._cues.labels:
            found.is_exceptional, sentence = sentence[:1].has(self._own.excepting), sentence[2:]
        if sentence.opens_with(self._own.prefaces) and (preface := sentence.find(self._own.prefaces)):
            sentence = sentence[preface.stop :]
        main = self._after_opening(self._without_contrast(sentence, found), found)
        subject, predicate = self._divide(main, found)
        is_restricted = predicate.opens_with(self._cues.only) and not predicate.opens_with(self._own.restricting)
        is_restricted = is_restricted or (main - subject - predicate).has(self._cues.only)
        rest, conditions, found.unless = take_conditions(predicate, self._language)
        rest = rest[1:] if rest.opens_with(self._cues.only) and not self._grammar.verb_comes_last else rest
        found.conditions += conditions
        if self._grammar.verb_comes_last:
            subject, rest = self._german_order(subject, rest, found)
        self._read_action(subject, self._without_approval(rest, found), found)
        # "Only" turns any other effect round: "need not … only if".
        is_only = is_restricted or found.is_exclusive or predicate.has(self._cues.only)
        if (is_only and found.effect != "permit") or (is_restricted and not conditions):
            raise Unsure
        if found.is_exclusive and (found.effect != "permit" or all_staff(self._language) in found.roles):
            raise Unsure
        return found

    @staticmethod
    def plain(sentence: TokenSpan) -> TokenSpan:
        if not 1 < len(sentence) <= _SENTENCE_WORDS or _NOT_PLAIN.search(sentence.sentence):
            raise Unsure
        return sentence

    def _with_unit_first(self, sentence: TokenSpan) -> TokenSpan:
        """ "20 annual leave days" are "20 days of annual leave"."""
        counted = _COUNTED.search(sentence.text)
        if not counted or not TokenSpan.of(counted["what"])[-1:].has(self._cues.time_off):
            return sentence
        return TokenSpan.of(_COUNTED.sub(r"\g<unit> of \g<what>", sentence.text, count=1))

    def _without_contrast(self, sentence: TokenSpan, found: Statement) -> TokenSpan:
        if not (mark := sentence.find(self._own.contrast)):
            return sentence
        found.is_exceptional, words = True, sentence.words
        is_set_off = words[mark.stop : mark.stop + 1] == (",",)
        start = mark.start - (is_set_off and mark.start > 0 and words[mark.start - 1] == ",")
        return sentence[:start] + sentence[mark.stop + is_set_off :]

    def _after_opening(self, sentence: TokenSpan, found: Statement) -> TokenSpan:
        """What follows "If …," or "With the approval of …,"."""
        own = self._own
        if "," not in sentence.words or not sentence.opens_with(own.if_, own.approval):
            return sentence
        comma = sentence.words.index(",")
        opener = sentence.find(own.if_) if sentence.opens_with(own.if_) else None
        if sentence[:comma].has(self._cues.only):
            raise Unsure
        is_gerund = opener and not self._grammar.verb_comes_last and sentence[opener.stop :].opens_with(own.activity)
        found.conditions += conditions_of(
            sentence[opener.stop if opener and not is_gerund else 0 : comma], self._language
        )
        return sentence[comma + 1 :]

    def _divide(self, main: TokenSpan, found: Statement) -> tuple[TokenSpan, TokenSpan]:
        """What stands before the modal verb, and what after it."""
        own = self._own
        for found.modal, cue in own.impersonal.items():
            if main.opens_with(cue) and (opening := main.find(cue)):
                found.roles, found.is_unaddressed = (all_staff(self._language),), True
                return main[:0], main[opening.stop :]
        modals = [(place, modal) for modal, cue in own.modals.items() if (place := main.find(cue))]
        if modals:
            place, found.modal = min(modals, key=lambda each: each[0].start)
            # Italian leaves "you" to the verb.
            is_reader = place.start == 0 and main[: place.stop].has(own.reader)
            subject = main[place.stop - 1 : place.stop] if is_reader else main[: place.start]
            return subject, main[place.stop :]
        for found.modal, cue in own.verdicts.items():
            if place := main.find(cue):
                found.roles, found.is_unaddressed = (all_staff(self._language),), True
                found.action = self._activity(main[: place.start])
                return main[:0], main[place.stop :]
        raise Unsure

    def _activity(self, subject: TokenSpan) -> str:
        """Of "Smoking in the yard" or "Das Füttern von Tauben"."""
        is_german = self._grammar.verb_comes_last
        name = subject[1:] if is_german and subject.words[:1] == ("das",) else subject[:0] if is_german else subject
        if not name.opens_with(self._own.activity) or not name.is_capitalised(0):
            raise Unsure
        check_plain(name, self._language)
        if is_german:
            return name.text
        verb = self._own.gerunds.get(name.words[0]) or infinitive_of(name[:1].text, self._language)
        return checked_name(f"{verb} {name[1:].text}".strip(), self._language, must_be_regulated=False)

    def _german_order(self, first: TokenSpan, rest: TokenSpan, found: Statement) -> tuple[TokenSpan, TokenSpan]:
        """The negation stands among the objects, and so does the subject if something else opens the sentence."""
        own = self._own
        if found.effect in ("forbid", "waive") and not found.action:
            if not (negation := rest.find(own.negation)):
                raise Unsure
            if not self._denies_all(rest, negation):
                raise Unsure
            rest = rest[: negation.start] + rest[negation.stop :]
        if found.action or (first and not first.opens_with(own.approval)):
            return first, rest
        found.conditions += conditions_of(first, self._language) if first else []
        noun = next((at for at in range(len(rest)) if rest.is_capitalised(at) or rest[at:].opens_with(own.reader)), -1)
        if rest[: noun + 1].text == "Sie":
            found.roles, found.is_unaddressed = (all_staff(self._language),), True
        return rest[: 0 if found.roles else noun + 1], rest[noun + 1 :]

    def _denies_all(self, predicate: TokenSpan, negation: range) -> bool:
        """Not in "nicht bezahlte Rechnungen mahnen", "mit keinem Wort" or "A tun und B nicht tun"."""
        general, before, after = self._grammar, predicate[: negation.start], predicate[negation.stop :]
        is_before_adjective = (
            predicate.words[negation.start] == "nicht"
            and len(after) > 2
            and after.words[0] not in general.function_words
            and re.search("e[mnrs]?$", after.words[0]) is not None
            and (not after.is_capitalised(0) and after.is_capitalised(1))
        )
        joints = (at for at, word in enumerate(before.words) if word in general.both | general.alternatives)
        follows_verb = any(at > 0 and not before.is_capitalised(at - 1) for at in joints)
        return not (is_before_adjective or follows_verb or general.prepositions.intersection(before.words[-1:]))

    def _without_approval(self, predicate: TokenSpan, found: Statement) -> TokenSpan:
        """What is forbidden "without approval" is permitted with it."""
        own, mark = self._own, predicate.find(self._own.lacking)
        if not mark:
            return predicate
        end = len(predicate) - self._grammar.verb_comes_last
        lacked = predicate[mark.stop : end]
        if found.effect == "permit" and not lacked.has(own.approval_word):
            return predicate
        if found.effect != "forbid" or found.unless or not lacked.has(own.approval_word):
            raise Unsure
        found.unless = conditions_of(TokenSpan.of(f"{own.with_} {lacked.text}"), self._language)
        return predicate[: mark.start] + predicate[end:]

    def _read_action(self, subject: TokenSpan, predicate: TokenSpan, found: Statement) -> None:
        own, language = self._own, self._language
        if found.action:
            if predicate:
                raise Unsure
            return
        while predicate.opens_with(own.fillers) and found.effect in ("permit", "require"):
            predicate = predicate[1:]
        bound: StatedAmount | None = None
        if found.effect != "require":
            predicate, bound = take_bound(predicate, language)
        is_weak = found.modal in ("can", "cannot")
        if (predicate[-1:] if self._grammar.verb_comes_last else predicate[:1]).has(own.passive):
            name = self._made_active(subject, predicate, found)
            # "May be" tells of a possibility as often as "can" does, and "can be" nearly always.
            is_weak = is_weak or found.effect == "permit" or self._grammar.queries.adjective_follows
            if found.modal == "can" or (found.effect == "permit" and found.is_unaddressed and not found.conditions):
                raise Unsure
        else:
            name = predicate.text
            if not found.roles:
                self._read_subject(subject, found)
            is_weak = is_weak or (
                found.is_unaddressed and found.modal == "permit" and bool(subject) and language == "en"
            )
        found.action = checked_name(name, language, must_be_regulated=is_weak)
        said = TokenSpan.of(name)
        if found.effect != "require" and numbers(name, language) and not self._has_only_articles(name):
            raise Unsure
        is_used = found.modal == "can" and said.words[0] == "use" and len(said) > 2
        names_tool = is_used and said.is_capitalised(1) and not said.has(self._cues.time_off)
        if names_tool or ((found.is_unaddressed or is_weak) and found.effect != "forbid" and said.has(own.how_to)):
            raise Unsure
        if bound:
            written = predicate.sentence[bound.start : bound.end]
            found.conditions.append(bounded(written, bound, f"{name} ({bound.unit})"))

    def _has_only_articles(self, name: str) -> bool:
        """ "Ein" and "un" are numbers too."""
        return all(
            name[each.start : each.end].lower() in self._grammar.articles for each in numbers(name, self._language)
        )

    def _read_subject(self, subject: TokenSpan, found: Statement) -> None:
        own, language = self._own, self._language
        if found.modal in ("permit", "can") and subject.opens_with(self._cues.only):
            found.is_exclusive, subject = True, subject[1:]
        if relative := subject.find(own.relative):
            found.conditions += conditions_of(subject[relative.stop :], language)
            subject = subject[: relative.start]
        found.is_unaddressed = own.reader.fullmatch(subject.folded) is not None
        # Only people are the subject of an active "dürfen", so there an abbreviation needs no explaining.
        if is_abbreviation(subject) and self._grammar.verb_comes_last and found.modal in ("permit", "forbid"):
            found.roles = (Thing(type=desk.ROLE, name=subject.text),)
        else:
            found.roles = roles_in(subject, language)

    def _made_active(self, subject: TokenSpan, predicate: TokenSpan, found: Statement) -> str:
        """ "Laptops cannot be connected to A" is about "connect laptops to A"."""
        own, general, language = self._own, self._grammar, self._language
        verb, rest = (predicate[-2:-1], predicate[:-2]) if general.verb_comes_last else (predicate[1:2], predicate[2:])
        if not (subject and verb) or found.roles or subject.find(own.people, own.reader, own.vague_object):
            raise Unsure
        if subject.words[0] in general.prepositions or not general.content_words(subject.text):
            raise Unsure
        if agent := rest.find(own.by):
            found.is_exclusive = rest[: agent.start][-1:].has(self._cues.only)
            found.roles = roles_in(rest[agent.stop :], language)
            rest = rest[: agent.start - found.is_exclusive]
        else:
            # Who must do it is not said, and "the list" is one that another sentence has named.
            is_known = subject.words[0] in general.definite and not general.queries.adjective_follows
            if found.effect in ("require", "waive") or is_known:
                raise Unsure
            found.roles, found.is_unaddressed = (all_staff(language),), True
        if {*general.both, *general.alternatives}.intersection(
            rest.words[-1:] if general.verb_comes_last else rest.words
        ):
            raise Unsure
        parts = [as_object(subject, language), rest.text]
        parts.insert(2 if general.verb_comes_last else 0, infinitive_of(verb.text, language))
        return " ".join(filter(None, parts))
