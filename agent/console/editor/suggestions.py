"""What a sentence names, as the form's starting values. A field stays empty where the words allow two readings."""

import math
from collections.abc import Iterable, Sequence

from agent.console.editor.choices import Choices
from agent.console.editor.form import (
    AmountRow,
    ApprovalRow,
    NameRow,
    QuantityRow,
    RoleRow,
    RuleForm,
    ScopeRow,
    amount_row,
    approver_of,
    bound_of,
)
from agent.console.editor.typed_amounts import unit_of
from agent.documents.passages import Window
from agent.documents.quotes import find_quote
from agent.domain.amounts import Interval
from agent.language.cues import cues
from agent.language.grammar import grammar, share_in, telling_words
from agent.language.quantities import Quantity, names_approval, quantities
from agent.language.spans import TokenSpan
from agent.language.words import SAME, closest, words
from agent.review.known_facts import KnownFacts, WholeRule
from graph_schema import service_desk as desk

# How many words may stand between a word for approval and who gives it.
_APPROVAL_REACH = 4
# An amount's open end lies a millionth beside its number.
_DECIMALS = 4


def suggest(form: RuleForm, sentence: str, heading: str, language: str, choices: Choices) -> None:
    known, said = choices.known, _Mentions(sentence, language, choices)
    above = _Mentions(heading, language, choices)
    approvers = [key for key in said.of(desk.ROLE, desk.TEAM) if said.approves(key)]
    form.approvals = [ApprovalRow(known.name(key), known.versions(key)[0].type) for key in approvers]
    roles = [key for key in said.of(desk.ROLE) if key not in approvers] or above.of(desk.ROLE)
    form.roles = [RoleRow(known.name(key)) for key in roles]
    form.actions = [NameRow(known.name(key)) for key in said.of(desk.ACTION) or above.of(desk.ACTION)[-1:]]
    form.quantities = [QuantityRow(known.name(key)) for key in (said.of(desk.QUANTITY) or above.of(desk.QUANTITY))[:1]]
    form.teams = [NameRow(known.name(key)) for key in said.of(desk.TEAM) if key not in approvers]
    span, own = TokenSpan.of(sentence), cues(language)
    form.effect = _effect(span, language)
    if span.find(own.without, own.unless):
        form.approvals = []  # What such a sentence names is as often what must not hold.
        return
    plain = (key for key in said.of(desk.CONDITION) if not (bound_of(key, known) or approver_of(key, known)))
    form.conditions = [NameRow(known.name(key)) for key in plain]
    form.scopes = [ScopeRow(known.name(key)) for key in said.of(*desk.SCOPE_CLASSES)]
    measured = [*said.of(desk.QUANTITY), *above.of(desk.QUANTITY)]
    form.amounts = list(filter(None, (_amount(each, measured, known) for each in quantities(sentence, language))))


def likeliest_first(
    rules: Iterable[WholeRule], form: RuleForm, sentence: str, nearest: Sequence[Window], known: KnownFacts
) -> list[WholeRule]:
    """Of which the sentence may be an exception. `nearest` are the places closest to it in meaning."""
    kind, roles = desk.KIND_OF_EFFECT.get(form.effect), {row.name for row in form.roles}
    lineage = set(known.reach((key for key in known.keys([desk.ROLE]) if known.name(key) in roles), desk.INHERITS))
    chosen = {row.name for row in form.actions} | set(map(known.name, known.governed(form.overrides)))

    def closeness(rule: WholeRule) -> float:
        own = ((n, each) for n, each in enumerate(nearest) if each.passage.document == rule.document)
        return next((5 / (5 + n) for n, each in own if find_quote(rule.head.quote or "", each.passage.folded)), 0)

    close = {rule.id: (rule, known.governed([rule.head.key]), closeness(rule)) for rule in rules}
    # An action is as likely as its names and the closest of its rules make it.
    of_action: dict[str, float] = {}
    for _, actions, own in close.values():
        for key in actions:
            named = (
                2 if known.name(key) in chosen else max((share_in(n, sentence) for n in known.names(key)), default=0)
            )
            of_action[key] = max(of_action.get(key, 0), named + own)

    def likelihood(rule: WholeRule) -> float:
        _, actions, own = close[rule.id]
        is_opposite = desk.kind_of(rule.head) == kind and rule.head.properties.get("effect") != form.effect
        is_of_role = not lineage.isdisjoint(rule.targets(desk.APPLIES_TO))
        about = max((of_action[key] for key in actions), default=0)
        return 2 * about + 0.3 * own + 0.5 * is_opposite + 0.5 * is_of_role + 0.2 * (rule.head.type == desk.RULE)

    return sorted((rule for rule, _, _ in close.values()), key=likelihood, reverse=True)


class _Mentions:
    """The entities of which a text has a whole name."""

    def __init__(self, text: str, language: str, choices: Choices) -> None:
        self._words, self._language, self._choices = words(text), language, choices
        self._places: dict[str, set[int]] = {}

    def of(self, *classes: str) -> list[str]:
        """In the order of the text. A name within a longer one does not count, nor a second of the same words."""
        found = {key: places for key in self._choices.keys(classes) if (places := self._place(key))}
        longest = {
            frozenset(own): key for key, own in reversed(found.items()) if not any(own < o for o in found.values())
        }
        return [longest[each] for each in sorted(longest, key=min)]

    def approves(self, key: str) -> bool:
        places = self._place(key)
        around = self._words[max(0, min(places) - _APPROVAL_REACH) : max(places) + _APPROVAL_REACH + 1]
        # Who opens the sentence is its subject.
        return min(places) > 1 and names_approval(" ".join(around))

    def _place(self, key: str) -> set[int]:
        if key not in self._places:
            self._places[key] = max(map(self._whole, self._choices.known.names(key)), key=len, default=set())
        return self._places[key]

    def _whole(self, name: str) -> set[int]:
        places = set[int]()
        for word in telling_words(name):
            same = (at for at, each in enumerate(self._words) if closest(each, [word], self._language) >= SAME)
            if (at := next(same, None)) is None:
                return set()
            places.add(at)
        return places


def _effect(sentence: TokenSpan, language: str) -> str:
    own = cues(language)
    may, forbids, must = (
        bool(sentence.find(*each)) for each in ([own.permits, own.enables], [own.forbids], [own.obliges])
    )
    denials = [at for at, word in enumerate(sentence.words) if word in grammar(language).denials]
    if may + forbids + must != 1:
        return ""
    if not (denials or sentence.find(own.negation)):
        return "permit" if may else "forbid" if forbids else "require"
    # "Must not" forbids and "do not have to" waives. And a negation further off may be of a condition.
    cue = sentence.find(own.permits, own.enables)
    return "forbid" if cue and any(cue.start - 2 <= at <= cue.stop + 1 for at in denials) else ""


def _amount(amount: Quantity, measured: Iterable[str], known: KnownFacts) -> AmountRow | None:
    if not (amount.is_bound and len(amount.readings) == 1 and (unit := unit_of(amount))):
        return None
    ends: dict[str, object] = {}
    for (closed, opened), end in zip(desk.BOUNDS_BY_SIDE, amount.readings[0], strict=True):
        if math.isfinite(end):
            ends[closed if round(end, _DECIMALS) == end else opened] = round(
                round(end, _DECIMALS) / amount.unit, _DECIMALS
            )
    name = next((known.name(key) for key in measured if known.stated(key, "unit") == unit), "")
    return amount_row(name, Interval.among(ends), "" if name else unit)
