"""Reads one sentence as permissions and prohibitions."""

from collections.abc import Iterator, Sequence
from functools import cache

from agent.domain.findings import ConditionWording, Effect, Force, Interpretation, RuleStatement
from agent.extraction.reading.subjects import coordinated, german_verb, parses
from agent.language.clauses import divide
from agent.language.cues import cues
from agent.language.grammar import grammar
from agent.language.spans import TokenSpan

EXTRACTOR = "wording"

_CONFIDENCE: dict[Force, float] = {"stated": 0.95, "possible": 0.85, "implied": 0.75}
_LEAD_WORDS = 14
# Beyond this the clauses cannot be told apart.
_SENTENCE_WORDS = 120


def may_state_norm(sentence: TokenSpan, language: str) -> bool:
    own = cues(language)
    return any(map(sentence.has, (own.permits, own.forbids, own.enables, own.negation, own.alone)))


def read_norms(sentence: TokenSpan, language: str) -> Iterator[RuleStatement]:
    if len(sentence) > _SENTENCE_WORDS or sentence.sentence.rstrip("»”\"' ").endswith("?"):
        return
    for part in sentence.split(";"):
        *leads, statement = part.split(":") or [part]
        if leads and not may_state_norm(statement, language):
            leads, statement = leads[:-1], leads[-1] + statement
        lead = leads[-1] if leads and len(leads[-1]) <= _LEAD_WORDS else part[:0]
        if set(lead.words) <= cues().labels or lead.find(cues(language).permits, cues(language).forbids):
            lead = part[:0]
        previous = None
        for each in _statements(statement, language):
            if norm := _read(each, lead, previous, language):
                yield norm
                previous = norm


def terms_of(clauses: Sequence[TokenSpan], language: str) -> tuple[ConditionWording, ...]:
    """One for each of the conditions that a clause joins with "and". Single words are a list within one."""
    terms = []
    for clause in clauses:
        parts = clause.split({"sowie", *grammar(language).both})
        is_divisible = all(len(part) > 1 for part in parts) and "- " not in clause.text
        terms += [ConditionWording(text=part.text) for part in (parts if is_divisible else [clause]) if part.text]
    return tuple(terms)


def _statements(sentence: TokenSpan, language: str) -> list[TokenSpan]:
    """ "A may do this but must not do that" is two."""
    own = cues(language)
    for found in sentence.find_all(own.contrast):
        first, second = sentence[: found.start], sentence[found.start :]
        is_and = second.words[0] in grammar(language).both
        verbs = (own.permits, own.forbids, own.enables, own.obliges)
        stands_alone = divide(second[1:], language).main.find(*verbs, *(() if is_and else (own.negation,)))
        if stands_alone and divide(first, language).main.find(*verbs) and not (is_and and first.has(own.condition)):
            return [first, *_statements(second[1:] if second.words[0] != "nicht" else second, language)]
    return [sentence]


def _read(statement: TokenSpan, lead: TokenSpan, previous: RuleStatement | None, language: str) -> RuleStatement | None:
    own, clauses = cues(language), divide(statement, language)
    main = clauses.main
    is_qualified = bool(clauses.conditions or lead)
    if not (found := _modality(main, language, is_qualified)):
        return None
    effect, force, verb = found
    if main[verb:].has(own.stative) and not main.has(own.forbids):
        return None
    unless = [ConditionWording(text=clause.text) for clause in clauses.unless]
    if effect == "forbid" and (without := main.find(own.without)) and without.start > verb:
        unless.append(ConditionWording(text=_phrase_at(main, without, language).text, is_sure=False))
    predicate = main.find(own.forbids, own.permits)
    is_predicate = predicate is not None and not main[predicate.start : predicate.stop].has(own.finite)
    is_passive = not is_predicate and main[verb:].has(own.passive)
    options = list(parses(main, verb, language, is_passive, is_predicate))
    if previous and not main[:verb].without(own.negation, own.exceptional):
        options = [options[-1].model_copy(update={"subjects": each.subjects}) for each in previous.parses]
    if lead:
        options = _with_lead(options, lead, language)
    return RuleStatement(
        quote=statement.sentence,
        extractor=EXTRACTOR,
        confidence=_CONFIDENCE[force],
        effect=effect,
        force=previous.force if previous and force == "implied" else force,
        language=language,
        parses=tuple(dict.fromkeys(options)),
        terms=terms_of([*clauses.conditions, *clauses.relatives], language),
        unless=tuple(unless),
        despite=tuple(clause.text for clause in clauses.concessions),
        is_exceptional=bool(clauses.concessions) or TokenSpan.of(statement.sentence).has(own.exceptional),
        is_exclusive=effect == "permit" and _is_exclusive(main, verb, language),
        is_impersonal=is_passive or is_predicate,
    )


def _modality(main: TokenSpan, language: str, is_qualified: bool) -> tuple[Effect, Force, int] | None:
    """The effect, how plainly it is said, and where the finite verb stands."""
    own = cues(language)
    cue = main.find(own.forbids, own.permits, own.enables, own.obliges)
    verbs = [found.start for found in main.find_all(own.finite)]
    negations = [found.start for found in main.find_all(own.negation)]
    if cue and not grammar(language).verb_comes_last:
        # Further on, a negation belongs to the object: "may approve loans that are not secured".
        negations = [at for at in negations if at <= cue.stop + 2]
    if cue:
        near = [at for at in verbs if at <= cue.start and (language == "de" or at >= cue.start - 4)]
        verb = min(near, default=cue.start)
        is_prohibition, is_stated = main.has(own.forbids), main.find(own.forbids, own.permits) is not None
        if not (is_stated or negations or main.has(own.enables)):
            return None
        if is_prohibition and main[: cue.start].words[-1:] in _articles(language):
            return None
        effect: Effect = "forbid" if is_prohibition != bool(negations) else "permit"
        return effect, "stated" if is_stated or own.can_permits or not main.has(own.enables) else "possible", verb
    if not negations and not (is_qualified and main.has(own.alone)):
        return None
    if language == "de":
        verb = min(verbs, default=german_verb(main) or int(main.words[0] == ","))
    else:
        verb = min((*verbs, *(at for at in negations if at)), default=0)
    return "forbid" if negations else "permit", "implied", verb


@cache
def _articles(language: str) -> frozenset[tuple[str]]:
    """After one, "forbidden" is an adjective."""
    return frozenset((word,) for word in grammar(language).articles)


def _with_lead(options: list[Interpretation], lead: TokenSpan, language: str) -> list[Interpretation]:
    """What stands before a colon says either to whom the rest applies, or when."""
    terms = terms_of([lead], language)
    addressed = options[-1].model_copy(update={"subjects": tuple(each.text for each in coordinated(lead, language))})
    qualified = [each.model_copy(update={"terms": each.terms + terms}) for each in options]
    return [*qualified[:-1], addressed, qualified[-1]]


def _phrase_at(main: TokenSpan, opener: range, language: str) -> TokenSpan:
    phrase = main[opener.stop :].split(",")[:1] or [main[:0]]
    nouns = [at for at in range(len(phrase[0])) if phrase[0].is_capitalised(at)]
    return phrase[0][: nouns[-1] + 1] if language == "de" and nouns else phrase[0]


def _is_exclusive(main: TokenSpan, verb: int, language: str) -> bool:
    """Whether "only" stands before who acts, and not before a condition or the object."""
    own = cues(language)
    if main.has(own.reserves):
        return True
    for found in main.find_all(own.only):
        following = main[found.stop :]
        is_by = bool(following) and following.words[0] in grammar(language).queries.by
        if is_by or (found.start == 0 and verb > found.stop and not following.opens_with(own.terms, own.phrase)):
            return True
    return False
