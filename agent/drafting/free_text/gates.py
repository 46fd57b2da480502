"""The gates that a model's claims must pass. Each claim is judged by the sources that it cites, and by no others."""

from collections.abc import Iterable, Iterator, Sequence

from agent.domain.answers import Verdict
from agent.drafting.free_text import literals, stances, support
from agent.drafting.free_text.alignment import Aligner, Restated
from agent.drafting.free_text.sources import Brief, Claim
from agent.drafting.gates import GateResult
from agent.language.grammar import detect_language
from agent.language.words import WORD
from agent.models.search_models import Models


def judge(claims: Sequence[Claim], verdict: Verdict | None, brief: Brief, models: Models) -> list[GateResult]:
    findings: dict[str, Iterable[str]] = {
        "tags_resolve": [tag for claim in claims for tag in claim.tags if tag not in brief.sources],
        "something_cited": [each.text for each in claims if not (each.tags and WORD.search(each.text))]
        if claims
        else ["no claim"],
    }
    # Without its sources, a claim fails the other gates for no reason of its own.
    if not any(findings.values()):
        findings |= _findings(claims, verdict, brief, Aligner(brief, models))
    results = ((gate, list(dict.fromkeys(found))) for gate, found in findings.items())
    return [GateResult(gate, not offending, offending) for gate, offending in results]


def _findings(
    claims: Sequence[Claim], verdict: Verdict | None, brief: Brief, aligner: Aligner
) -> dict[str, Iterable[str]]:
    said = [each for claim in claims for each in aligner.restated(claim)]
    named = {key for each in said for key in each.sentence.keys}
    return {
        "language_kept": _other_languages(said, brief),
        "numbers_in_context": (found for each in said for found in literals.stray_numbers(each)),
        "entities_in_context": (found for each in said for found in literals.stray_names(each, aligner, brief)),
        "links_in_context": (found for each in said for found in literals.stray_links(each)),
        "quotes_verbatim": (found for each in said for found in literals.stray_quotes(each, aligner, brief)),
        "no_instruction_obeyed": (found for each in said for found in support.obeyed(each, aligner)),
        "claims_supported": (found for each in said for found in support.added(each)),
        "meaning_kept": (found for each in said for found in support.turned_round(each, brief)),
        "verdict_stated": [
            *([str(verdict)] if verdict != brief.draft.verdict else []),
            *(found for each in said for found in stances.against_verdict(each, brief)),
        ],
        "conditions_stated": [
            *(each.name for each in brief.draft.conditions if each.key not in named),
            *(found for each in said for found in stances.twisted_conditions(each, brief)),
        ],
        "answer_set_complete": (each.name for each in brief.draft.entities if each.key not in named),
        "nothing_left_out": _left_out(said, brief, aligner),
        "nothing_repeated": _repeated(said),
    }


def _other_languages(said: Sequence[Restated], brief: Brief) -> list[str]:
    own_words = " ".join(token for each in said for token in each.sentence.tokens if token.isalpha())
    found = detect_language(own_words, brief.language)
    return [] if found == brief.language else [found]


def _repeated(said: Sequence[Restated]) -> Iterator[str]:
    sentences = [each.sentence.tokens for each in said]
    return (each.sentence.text for n, each in enumerate(said) if sentences[n] in sentences[:n])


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
