"""Reads one sentence as permissions and prohibitions."""

from collections.abc import Iterator, Sequence

from agent.domain.findings import ConditionText, Effect, Force, Interpretation, RuleStatement
from agent.extraction.reading.subjects import ClauseReader
from agent.language.clauses import divide
from agent.language.cues import cues
from agent.language.grammar import grammar
from agent.language.spans import TokenSpan

_CONFIDENCE: dict[Force, float] = {"stated": 0.95, "possible": 0.85, "implied": 0.75}
_LEAD_WORDS = 14
# Beyond this the clauses cannot be told apart.
_SENTENCE_WORDS = 120


def terms_of(clauses: Sequence[TokenSpan], language: str) -> tuple[ConditionText, ...]:
    """One for each of the conditions that a clause joins with "and". Single words are a list within one."""
    terms = []
    for clause in clauses:
        parts = clause.split(cues(language).both)
        is_divisible = all(len(part) > 1 for part in parts) and "- " not in clause.text
        terms += [ConditionText(text=part.text) for part in (parts if is_divisible else [clause]) if part.text]
    return tuple(terms)


class StatementReader:
    def __init__(self, language: str) -> None:
        self._language, self._cues, self._grammar = language, cues(language), grammar(language)
        self._clauses = ClauseReader(language)

    def may_state_rule(self, sentence: TokenSpan) -> bool:
        own = self._cues
        return bool(sentence.find(own.permits, own.forbids, own.enables, own.negation, own.alone))

    def read(self, sentence: TokenSpan) -> Iterator[RuleStatement]:
        if len(sentence) > _SENTENCE_WORDS or sentence.sentence.rstrip("»”\"' ").endswith("?"):
            return
        for part in sentence.split(";"):
            *leads, rest = part.split(":") or [part]
            if leads and not self.may_state_rule(rest):
                rest = leads.pop() + rest
            lead = leads[-1] if leads and len(leads[-1]) <= _LEAD_WORDS else part[:0]
            if set(lead.words) <= cues().labels or lead.find(self._cues.permits, self._cues.forbids):
                lead = part[:0]
            previous = None
            for each in self._separated(rest):
                if statement := self._statement(each, lead, previous):
                    yield (previous := statement)

    def _separated(self, sentence: TokenSpan) -> list[TokenSpan]:
        """ "A may do this but must not do that" is two statements."""
        own, language = self._cues, self._language
        for found in sentence.find_all(own.contrast):
            first, second = sentence[: found.start], sentence[found.start :]
            is_and = second.words[0] in self._grammar.both
            verbs = (own.permits, own.forbids, own.enables, own.obliges)
            stands_alone = divide(second[1:], language).main.find(*verbs, *(() if is_and else (own.negation,)))
            if stands_alone and divide(first, language).main.find(*verbs) and not (is_and and first.has(own.condition)):
                return [first, *self._separated(second[1:] if second.words[0] != "nicht" else second)]
        return [sentence]

    def _statement(self, span: TokenSpan, lead: TokenSpan, previous: RuleStatement | None) -> RuleStatement | None:
        """`lead` stands before its colon."""
        own, clauses = self._cues, divide(span, self._language)
        if not (found := self._modality(main := clauses.main, is_qualified=bool(clauses.conditions or lead))):
            return None
        effect, force, verb = found
        if main[verb:].has(own.stative) and not main.has(own.forbids):
            return None
        unless = [ConditionText(text=clause.text) for clause in clauses.unless]
        if effect == "forbid" and (without := main.find(own.without)) and without.start > verb:
            unless.append(ConditionText(text=self._opening_phrase(main[without.stop :]), is_sure=False))
        predicate = main.find(own.forbids, own.permits)
        is_predicate = predicate is not None and not main[predicate.start : predicate.stop].has(own.finite)
        is_passive = not is_predicate and main[verb:].has(own.passive)
        options = list(self._clauses.interpret(main, verb, is_passive, is_predicate))
        if previous and not main[:verb].without(own.negation, own.exceptional):
            options = [options[-1].model_copy(update={"subjects": each.subjects}) for each in previous.parses]
        return RuleStatement(
            quote=span.sentence,
            extractor="wording",
            confidence=_CONFIDENCE[force],
            effect=effect,
            force=previous.force if previous and force == "implied" else force,
            language=self._language,
            parses=tuple(dict.fromkeys(self._with_lead(options, lead) if lead else options)),
            terms=terms_of([*clauses.conditions, *clauses.relatives], self._language),
            unless=tuple(unless),
            despite=tuple(clause.text for clause in clauses.concessions),
            is_exceptional=bool(clauses.concessions) or TokenSpan.of(span.sentence).has(own.exceptional),
            is_exclusive=effect == "permit" and self._is_exclusive(main, verb),
            is_impersonal=is_passive or is_predicate,
        )

    def _modality(self, main: TokenSpan, is_qualified: bool) -> tuple[Effect, Force, int] | None:
        """The effect, how plainly it is said, and where the finite verb stands."""
        own, is_german = self._cues, self._language == "de"
        verbs, negations = ([found.start for found in main.find_all(cue)] for cue in (own.finite, own.negation))
        if not (cue := main.find(own.forbids, own.permits, own.enables, own.obliges)):
            if not negations and not (is_qualified and main.has(own.alone)):
                return None
            if is_german:
                verb = min(verbs, default=self._clauses.german_verb(main) or int(main.words[0] == ","))
            else:
                verb = min((*verbs, *filter(None, negations)), default=0)
            return "forbid" if negations else "permit", "implied", verb
        # Further on, a negation belongs to the object: "may approve loans that are not secured".
        is_negated = any(self._grammar.verb_comes_last or at <= cue.stop + 2 for at in negations)
        is_prohibition, is_stated = main.has(own.forbids), bool(main.find(own.forbids, own.permits))
        # After an article, "forbidden" is an adjective.
        is_adjective = is_prohibition and not self._grammar.articles.isdisjoint(main[: cue.start].words[-1:])
        if is_adjective or not (is_stated or is_negated or main.has(own.enables)):
            return None
        verb = min((at for at in verbs if at <= cue.start and (is_german or at >= cue.start - 4)), default=cue.start)
        force: Force = "stated" if is_stated or own.can_permits or not main.has(own.enables) else "possible"
        return "forbid" if is_prohibition != is_negated else "permit", force, verb

    def _with_lead(self, options: list[Interpretation], lead: TokenSpan) -> list[Interpretation]:
        """What stands before a colon says either to whom the rest applies, or when."""
        subjects, terms = tuple(each.text for each in self._clauses.coordinated(lead)), terms_of([lead], self._language)
        qualified = [each.model_copy(update={"terms": each.terms + terms}) for each in options]
        return [*qualified[:-1], options[-1].model_copy(update={"subjects": subjects}), qualified[-1]]

    def _opening_phrase(self, span: TokenSpan) -> str:
        phrase = next(iter(span.split(",")), span[:0])
        nouns = [at for at in range(len(phrase)) if phrase.is_capitalised(at)]
        return (phrase[: nouns[-1] + 1] if self._language == "de" and nouns else phrase).text

    def _is_exclusive(self, main: TokenSpan, verb: int) -> bool:
        """Whether "only" stands before who acts, and not before a condition or the object."""
        own = self._cues
        for found in main.find_all(own.only):
            following = main[found.stop :]
            is_by = not self._grammar.queries.by.isdisjoint(following.words[:1])
            if is_by or (found.start == 0 and verb > found.stop and not following.opens_with(own.terms, own.phrase)):
                return True
        return main.has(own.reserves)
