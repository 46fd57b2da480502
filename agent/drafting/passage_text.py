"""Answers from the text alone: the best passage, never cut off from its conditions or its known exceptions."""

from collections.abc import Collection, Iterator, Sequence
from datetime import date

from agent.documents.passages import Window
from agent.domain.assertions import EntityAssertion
from agent.drafting.draft import Draft, Writer
from agent.drafting.proviso_text import name_sections, quote_opening, quote_with_lead, select
from agent.language.grammar import detect_language, key_words
from agent.language.words import closest, fold, words
from agent.retrieval.evidence import Evidence
from agent.retrieval.provisos import section_of
from agent.understanding.case import Case
from agent.understanding.fact_sources import states_quote
from agent.understanding.lexicon import Lexicon
from agent.verdicts.rules import in_force

_EXCERPT_CHARACTERS = 1500


def excerpt(window: Window) -> tuple[Window, bool]:
    """The window with all that is bound to it, and whether that was too long and had to be cut."""
    wide = window.widened()
    if wide.characters <= _EXCERPT_CHARACTERS:
        return wide, False
    return window, True


def rules_in(window: Window, lexicon: Lexicon) -> list[str]:
    """The rules and exceptions that the window states."""
    return [key for key in sorted(lexicon.actions_of) if _states(window, key, lexicon)]


def states_stale_rule(window: Window, lexicon: Lexicon) -> bool:
    """Its words still stand, but what qualifies or repeals them may lie outside the window."""
    stale = (a.fact for key in rules_in(window, lexicon) for a in lexicon.entities[key] if a.flaw == "stale")
    own = (rule for rule in stale if rule.source == window.passage.document)
    return any(not rule.quote or lexicon.rule_passages.get(rule.key) for rule in own)


def _states(window: Window, key: str, lexicon: Lexicon) -> bool:
    if lexicon.rule_passages.get(key):
        return states_quote(window, key, lexicon)
    # With no quote to go by, any words of its source that touch on its action may be the rule.
    if all(assertion.fact.source != window.passage.document for assertion in lexicon.entities[key]):
        return False
    present, language = set(words(window.searchable)), detect_language(window.passage.text)
    names = (name for action in lexicon.actions_of[key] for name in lexicon.names(action))
    return any(closest(fold(word), present, language) for name in names for word in key_words(name))


def exceptions_to(
    windows: Sequence[Window], lexicon: Lexicon, day: date, left_out: Collection[str]
) -> list[EntityAssertion]:
    """What overrides the rules in the windows, and what overrides that."""
    quoted = list(dict.fromkeys(key for window in windows for key in rules_in(window, lexicon)))

    def overriding(key: str) -> Iterator[EntityAssertion]:
        return (a for other in sorted(lexicon.overridden_by.get(key, ())) for a in lexicon.entities[other])

    found: list[EntityAssertion] = []
    for key in quoted:
        for assertion in overriding(key):
            holds = in_force(assertion.fact, day) and assertion.fact.source not in left_out
            if holds and assertion.fact.key not in quoted:
                quoted.append(assertion.fact.key)
                found.append(assertion)
    return found


def describe_passage(
    writer: Writer,
    reading: Case,
    window: Window,
    further: Sequence[Window],
    evidence: Evidence,
    exceptions: list[EntityAssertion],
) -> Draft:
    """The rule comes first, even where the best passage is the exception."""
    shown, is_cut = excerpt(window)
    linked = select(evidence.provisos, shown)
    lines = [writer.say("passage_no_rule" if reading.asks_permission else "passage")]
    if addressees := evidence.hits[0].for_other_roles:
        lines.insert(0, writer.say("other_addressees", roles=writer.names(addressees, quoted=False)))
    # What stands before the best passage in its own section is read before it.
    own = (each for each in linked.exceptions if section_of(each.passage) == section_of(shown.passage))
    earlier = [each for each in own if linked.rules and each.place < shown.place]
    for each in (*linked.rules, *earlier):
        lines += [*quote_opening(writer, each), writer.say("linked_exception")]
    for each in sorted((shown, *(w for w in further if w.passage == shown.passage)), key=lambda w: w.first):
        lines += quote_with_lead(writer, each) + ([writer.say("excerpt_cut")] if is_cut and each == shown else [])
    for each in (each for each in linked.exceptions if each not in earlier):
        lines += [writer.say("linked_exception"), *quote_opening(writer, each)]
    for fact in (exception.fact for exception in exceptions):
        lines.append(writer.supported(writer.say("has_exception", name=writer.names([fact.key])), fact))
    lines += name_sections(writer, "named_rules", linked.named_rules)
    lines += name_sections(writer, "named_exceptions", linked.named_exceptions)
    for each in (each for each in further if each.passage != shown.passage):
        lines += [writer.say("second_passage"), *quote_with_lead(writer, each)]
    return writer.finish(lines)
