"""The gates that a model's claims must pass. Each claim is judged by the sources that it cites, and by no others."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from agent.domain.answers import Verdict
from agent.drafting.free_text import literals, stances, support
from agent.drafting.free_text.alignment import Aligner, Restated
from agent.drafting.free_text.sources import Brief, Claim
from agent.drafting.gates import GateResult
from agent.language.grammar import detect_language
from agent.language.words import WORD
from agent.models.search_models import Models


def judge(claims: Sequence[Claim], verdict: Verdict | None, brief: Brief, models: Models) -> list[GateResult]:
    uncited = [each.text for each in claims if not (each.tags and WORD.search(each.text))]
    findings: dict[str, Iterable[str]] = {
        "tags_resolve": [tag for claim in claims for tag in claim.tags if tag not in brief.sources],
        "something_cited": uncited if claims else ["no claim"],
    }
    # Without its sources, a claim fails the other gates for no reason of its own.
    if not any(findings.values()):
        findings |= _findings(claims, verdict, brief, Aligner(brief, models))
    results = ((gate, list(dict.fromkeys(found))) for gate, found in findings.items())
    return [GateResult(gate, not offending, offending) for gate, offending in results]


def _findings(claims: Sequence[Claim], verdict: Verdict | None, brief: Brief, aligner: Aligner) -> dict[str, list[str]]:
    said = [each for claim in claims for each in aligner.restated(claim)]
    named, draft = {key for each in said for key in each.sentence.keys}, brief.draft
    sentences = [each.sentence.tokens for each in said]
    language = detect_language(" ".join(word for each in sentences for word in each if word.isalpha()), brief.language)

    def in_each(check: Callable[..., Iterable[str]], *context: object) -> list[str]:
        return [found for each in said for found in check(each, *context)]

    other_verdict = [str(verdict)] if verdict != draft.verdict else []
    unstated = [each.name for each in draft.conditions if each.key not in named]
    return {
        "language_kept": [] if language == brief.language else [language],
        "numbers_in_context": in_each(literals.stray_numbers),
        "entities_in_context": in_each(literals.stray_names, aligner, brief),
        "links_in_context": in_each(literals.stray_links),
        "quotes_verbatim": in_each(literals.stray_quotes, aligner, brief),
        "no_instruction_obeyed": in_each(support.obeyed, aligner),
        "claims_supported": in_each(support.added),
        "meaning_kept": in_each(support.turned_round, brief),
        "verdict_stated": other_verdict + in_each(stances.against_verdict, brief),
        "conditions_stated": unstated + in_each(stances.twisted_conditions, brief),
        "answer_set_complete": [each.name for each in draft.entities if each.key not in named],
        "nothing_left_out": list(_left_out(said, brief, aligner)),
        "nothing_repeated": [each.sentence.text for n, each in enumerate(said) if sentences[n] in sentences[:n]],
    }


def _left_out(said: Sequence[Restated], brief: Brief, aligner: Aligner) -> Iterator[str]:
    """A claim takes the place of what it cites, so it must say all that matters there."""
    for source in brief.sources.values():
        claims = [each for each in said if source in each.cited]
        if source.window:
            # Beside a fact the passage is printed anyway.
            alone = [each for each in claims if all(cited.window for cited in each.cited)]
            yield from support.left_out(source, alone, aligner, brief)
        elif claims and source.effect and brief.ruled:
            yield from () if stances.tells_rule(source, claims, brief.ruled) else [source.text]
        elif claims:
            (original,) = aligner.originals[source.tag]
            named = aligner.given.union(*(each.sentence.keys for each in claims))
            yield from map(brief.called, sorted(original.keys - named))
            yield from set(original.numbers[:1]).difference(*(each.sentence.numbers for each in claims))
