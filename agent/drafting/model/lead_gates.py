"""The gates for what a chat model has picked, and for its lead: all that the lead names must be in what it cites."""

import re
from collections.abc import Iterator

from agent.drafting.draft import Draft
from agent.drafting.gates import GateResult, results_of
from agent.drafting.model.finding import Round
from agent.language.calendar import calendar_numbers, is_weekday, months
from agent.language.grammar import detect_language
from agent.language.markup import links_in
from agent.language.numbers import AmountWords, numbers
from agent.language.words import TYPO, WORD, clean, closest, fold, words
from agent.understanding.anchors import find_anchors
from agent.understanding.lexicon import Lexicon
from agent.understanding.parsing import ParsedQuestion
from graph_schema.facts import keys_in

_LEAD_CHARACTERS, _STEM_LETTERS = 600, 4
_MARKUP = frozenset("<>[]`*")
_IDENTIFIER = re.compile(r"[^\W\d_]+[-_]?\d+(?:[-_.]\d+)*")


def judge_finding(last: Round, draft: Draft, question: ParsedQuestion, lexicon: Lexicon) -> list[GateResult]:
    said = clean(last.reply.lead)
    reply, shown, lead = last.reply, last.shown, ParsedQuestion(said[: _LEAD_CHARACTERS + 1], question.language)
    cited = keys_in(draft.facts.values())
    names = [name for key in sorted(cited) for name in lexicon.names(key)]
    quoted = " ".join([*(each.searchable for each in draft.passages.values()), *names, *draft.cited_quotes])
    # A quote's "he" or "this form" is named earlier in its passage.
    around = " ".join([quoted, question.text, *(each.passage.text for each in draft.passages.values())])
    return results_of(
        {
            "picks_resolve": (n for n in reply.picks if n not in shown.sentences and n not in shown.numbered_facts),
            "answer_set_in_facts": (key for key in reply.entities if cited and key not in cited),
            "lead_numbers_in_context": _stray_numbers(lead, f"{quoted} {question.text}"),
            "lead_names_in_context": _stray_names(lead, around, detect_language(quoted, lead.language), lexicon),
            "lead_links_in_context": (
                link for link in sorted(links_in(lead.text)) if link not in quoted or _is_active(link)
            ),
            "lead_length": [f"{len(said)} characters"] if len(said) > _LEAD_CHARACTERS else [],
        }
    )


def _is_active(link: str) -> bool:
    """A name such as an address or a channel may be repeated from a quote. What a chat acts on may not."""
    return "://" in link or link.startswith("@") or not _MARKUP.isdisjoint(link)


def _stray_numbers(lead: ParsedQuestion, context: str) -> Iterator[str]:
    """By value, so that "six weeks" bears out "6 Wochen". A number word counts only before a unit."""
    values = {value for each in numbers(context, None) for value in each.values}
    parts = values | calendar_numbers(context) | {0}
    for number in numbers(lead.text, lead.language):
        written = lead.text[number.start : number.end]
        digits = set(map(int, re.findall(r"\d+", written)))
        has_unit = AmountWords.load().unit_after.match(fold(lead.text[number.end :]))
        # The context can have a number word inside a compound.
        is_claimed = digits or (has_unit and number.values != (1,) and fold(written) not in fold(context))
        is_date = written.isdigit() or calendar_numbers(lead.text[number.start : number.end + 1])
        if is_claimed and values.isdisjoint(number.values) and not (is_date and digits <= parts):
            yield written
    known = re.sub(r"[-_ ]", "", fold(context))
    yield from (each for each in _IDENTIFIER.findall(lead.text) if re.sub(r"[-_]", "", fold(each)) not in known)


def _stray_names(lead: ParsedQuestion, context: str, language: str, lexicon: Lexicon) -> Iterator[str]:
    """Entities of the graph, and words that are written as names, that the context lacks."""
    known, dates = set(words(context)), calendar_numbers(context)

    def is_known(word: str) -> bool:
        if is_weekday(word) or months().get(word) in dates:
            return True
        # A place's adjective bears out its name.
        stem = word[: max(_STEM_LETTERS, len(word) // 2)]
        return (
            any(word in each or each.startswith(stem) for each in known) or closest(word, known, lead.language) >= TYPO
        )

    for anchor in find_anchors(lead, lexicon):
        # A role or an action has many wordings. A name in another language is the same entity.
        is_proper = anchor.method != "fuzzy" and not lexicon.is_in_rulebook(anchor.key)
        spellings = (words(name) for name in (lead.written(anchor.span), *lexicon.names(anchor.key)))
        if is_proper and not any(all(map(is_known, each)) for each in spellings):
            yield lead.written(anchor.span)
    # German gives every noun a capital, and a translation spells places in its own way.
    if language == lead.language and not lead.grammar.verb_comes_last:
        openings = {sentence.start for sentence in lead.sentences}
        for at, word in enumerate(lead.as_written):
            is_name = word[0].isupper() and len(word) > 2 and at not in openings and lead.gap_before(at).isspace()
            if is_name and WORD.fullmatch(word) and lead.content([at]) and not is_known(lead.words[at]):
                yield word
