"""What a rule's sentence says and the rule does not. A dropped condition widens a permission."""

from collections.abc import Iterator
from datetime import date

from agent.console.editor.drafts import RuleDraft
from agent.domain.written_facts import entities_in, quotes_overlap, relations_in
from agent.grouping import grouped
from agent.language.cues import cues
from agent.language.numbers import numbers
from agent.language.spans import TokenSpan
from agent.review.known_facts import KnownFacts, WholeRule
from agent.review.sentences import listed
from graph_schema import service_desk as desk
from graph_schema.facts import keys_in

_ANOTHER = "“Save and add another from this sentence”"


def cautions(draft: RuleDraft, known: KnownFacts, language: str) -> list[str]:
    return [*_of_words(draft, known, language), *_of_numbers(draft, known, language), *_of_roles(draft, known)]


def _of_words(draft: RuleDraft, known: KnownFacts, language: str) -> Iterator[str]:
    rule, own = draft.rule, cues(language)
    sentence = TokenSpan.of(rule.head.quote or "")
    only, unless, condition = (sentence.find(cue) for cue in (own.only, own.unless, own.condition))
    limits = len(rule.targets(desk.REQUIRES)) + len(rule.targets(desk.LIMITED_TO))
    others = [each for each in known.rules if not each.proposal and each.head.key != rule.head.key]
    beside = [
        e for e in others if e.document == rule.document and quotes_overlap(e.head.quote or "", sentence.sentence)
    ]

    def says(words: range) -> str:
        return f"The sentence says “{sentence[words.start : words.stop].text}”"

    if condition and not limits:
        yield f"{says(condition)}, but the rule has no condition."
    elif not limits and _is_total(rule, known):
        # A condition needs no word of its own: "Should it rain, …".
        yield (
            "This exception has no condition, so it always takes the place of its rule. "
            "If the sentence says when it holds, add that under “When it holds”."
        )
    elif only and not limits and not any(e.head.properties.get("effect") in ("forbid", "waive") for e in beside):
        yield (
            f"{says(only)}, but nothing limits the rule. Add the condition. If it means that others may not, "
            f"that is a further rule: {_ANOTHER}."
        )
    is_excepted = rule.targets(desk.OVERRIDES) or any(rule.head.key in e.targets(desk.OVERRIDES) for e in beside)
    if unless and not is_excepted and limits <= bool(condition):
        yield f"{says(unless)}, but the rule has no exception. Use {_ANOTHER}, and write that as an exception to this."


def _is_total(rule: WholeRule, known: KnownFacts) -> bool:
    """Whether it is an exception for all roles of what it overrides, and on all days."""
    chain, own = known.reach(rule.targets(desk.OVERRIDES), desk.OVERRIDES), rule.targets(desk.APPLIES_TO)
    covered = {role for key in chain for role in known.targets(key, desk.APPLIES_TO)}
    is_for_all = not own or all(set(own).intersection(known.reach([role], desk.INHERITS)) for role in covered)
    return bool(chain) and is_for_all and rule.head.properties.keys().isdisjoint(("valid_from", "valid_until"))


def _of_numbers(draft: RuleDraft, known: KnownFacts, language: str) -> Iterator[str]:
    head, quote = draft.rule.head, draft.rule.head.quote or ""
    named = (each for key in keys_in(draft.facts) - {head.key} for each in known.versions(key))
    entities = [each for each in (*entities_in(draft.declared), *named) if each.type not in desk.RULE_CLASSES]
    used = {value for each in (head, *entities) for name, value in each.properties.items() if name in desk.FIGURES}
    used |= {value for each in entities for name in each.names for n in numbers(name, None) for value in n.values}
    days = [
        date.fromisoformat(str(day)) for name, day in head.properties.items() if name in ("valid_from", "valid_until")
    ]
    used |= {part for day in days for part in (day.day, day.month, day.year)}
    # As a word, "one" is mostly an article. What is no number in any language is a date or a reference.
    found = (each for each in numbers(quote, language) if each.values and used.isdisjoint(each.values))
    written = {quote[each.start : each.end]: each.values for each in found}
    if missing := [f"“{text}”" for text, values in written.items() if values != (1,) or text.isdigit()]:
        yield f"The sentence has the number{'s' * bool(missing[1:])} {listed(missing)}, which the rule does not use."


def _of_roles(draft: RuleDraft, known: KnownFacts) -> Iterator[str]:
    """An exception acts only where its target does."""
    chain = known.reach(draft.rule.targets(desk.OVERRIDES), desk.OVERRIDES)
    covered = {role for key in chain for role in known.targets(key, desk.APPLIES_TO)}
    parents = grouped((e.origin, e.target) for e in relations_in(draft.declared) if e.type == desk.INHERITS)
    names, above = {each.key: each.name for each in entities_in(draft.declared)}, known.reach(covered, desk.INHERITS)
    for role in draft.rule.targets(desk.APPLIES_TO) if covered else ():
        if role not in above and covered.isdisjoint(known.reach([role, *parents.get(role, ())], desk.INHERITS)):
            theirs = listed((f"“{name}”" for name in sorted(map(known.name, covered))), "or")
            yield (
                f"The overridden rule is for {theirs}, and “{names.get(role) or known.name(role)}” is not a kind of "
                "that, so this exception does nothing for them. Say under Who what they are a kind of."
            )
