"""The last pass: which rules of the collection a part's rules set aside or repeat, from retrieved candidates."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest
from typing import Any

from pydantic import Field

from agent.domain.candidates import Known
from agent.domain.findings import Effect, RuleStatement, Thing
from agent.domain.model_readings import Comparison, PartReading
from agent.domain.written_facts import entities_in
from agent.extraction.keys import label_of
from agent.extraction.linking.known_rules import known_rules, may_override
from agent.extraction.model import terms
from agent.extraction.model.glossary import Glossaries
from agent.extraction.model.meanings import Meanings
from agent.grouping import grouped
from agent.models.chat.client import ChatRequest, Shape
from graph_schema import service_desk as desk

# For each rule: so many on its own action, and so many that are near in meaning. A call is filled up with further ones.
_ON_ITS_ACTION, _NEAREST, _FURTHER = 12, 3, 16
_CANDIDATES_A_CALL = 40
_QUOTE_CHARACTERS = 300

_INSTRUCTIONS = f"""\
You link the rules of one part of a company's document to the rules of the whole collection. {terms.DATA}

`rules` are that part's, and `candidates` were retrieved from the collection. Most candidates have nothing to do with \
them. Give a link only for a rule that overrides or repeats something. Judge by the sentences, since the same deed \
can have different names in two documents.

`overrides`: the numbers of all the candidates or rules that it sets aside. It does if it is about the same deed or \
amount, and says the opposite, or gives another value, for only some of the people or cases that the other covers. \
The narrower one is the exception, never the general one. If it takes back an exception, it overrides that exception \
and not the rule below. Of a rule with several editions or tiers, it overrides each that it bears on. Give these too:
- `effect`: the opposite of what it overrides, or set.
- `is_narrower_deed`: whether its deed is only a special case of the other's, in a way that its `only_if` does not \
say.
- `is_for_the_same_people`: whether its roles are all of those whom the other addresses, perhaps under another name.
These override nothing: a rule for people or cases that the other does not cover; a rule without conditions for a \
narrower role than a general rule's, which comes first anyway; another edition of the same rule; and a contradiction \
that neither text resolves.

`repeats`: the number of a candidate that covers all its people and cases and says the same, or says the same in \
more detail and with conditions that this one leaves out. A summary repeats the full rule, and never the other way \
round. Another edition of a document, and a document for other people or sites, repeat nothing."""


class ClaimedLink(Shape):
    rule: int
    overrides: list[int]
    effect: Effect | None
    is_narrower_deed: bool
    is_for_the_same_people: bool
    repeats: int | None


class ClaimedLinks(Shape):
    links: list[ClaimedLink] = Field(max_length=terms.MOST_ITEMS)


@dataclass(frozen=True, eq=False)
class ComparedRule:
    label: str
    document: str
    effect: str
    governs: frozenset[str]
    # As the model sees it, and as it is searched for.
    shown: Mapping[str, Any]
    searched: str


@dataclass(frozen=True)
class Comparing:
    """One call's rules."""

    rules: Sequence[ComparedRule]
    candidates: Sequence[ComparedRule]

    def request(self) -> ChatRequest[ClaimedLinks]:
        listed = [{"number": number, **rule.shown} for number, rule in self._numbered.items()]
        material = {"rules": listed[: len(self.rules)], "candidates": listed[len(self.rules) :]}
        return ChatRequest.of("extract", _INSTRUCTIONS, ClaimedLinks, {}, material)

    def result(self, links: Sequence[ClaimedLink]) -> dict[str, Comparison]:
        numbered = self._numbered
        seen = tuple(each.label for each in numbered.values())
        found = {rule.label: Comparison(seen=seen) for rule in self.rules}
        for link in (each for each in links if 1 <= each.rule <= len(self.rules)):
            rule, others = numbered[link.rule], {n: each for n, each in numbered.items() if n != link.rule}
            effect = link.effect or rule.effect
            # "Does not apply" can be a waiver or a permission, but a yes never becomes a no, nor a deed an amount.
            if effect != rule.effect and {effect, rule.effect} not in ({"permit", "waive"}, {"forbid", "require"}):
                effect = rule.effect
            targets = [others[n] for n in link.overrides if n in others and may_override(effect, others[n].effect)]
            repeated = others.get(link.repeats or 0)
            found[rule.label] = Comparison(
                seen=seen,
                overrides=tuple(each.label for each in targets),
                effect=link.effect if targets and effect != rule.effect else None,
                is_narrower=link.is_narrower_deed and any(not rule.governs & each.governs for each in targets),
                is_for_all=link.is_for_the_same_people and bool(targets),
                repeats=repeated.label if repeated and repeated.effect == rule.effect else "",
            )
        return found

    @property
    def _numbered(self) -> dict[int, ComparedRule]:
        return dict(enumerate([*self.rules, *self.candidates], start=1))


def next_comparings(
    parts: Sequence[PartReading], glossaries: Glossaries, known: Known, meanings: Meanings
) -> Iterator[tuple[PartReading, Comparing]]:
    """For parts with the same readers: their rules that are not compared, or for which a new candidate has come up."""
    first = parts[0].document
    read = (each for each in glossaries.of(first).parts if each.reading and each.reading.rules)
    stated = {part.digest: list(_stated(part, glossaries)) for part in read}
    pool = [rule for own in stated.values() for rule in own]
    labels = {rule.label for rule in pool}
    pool += (rule for rule in _reviewed(first, known, glossaries) if rule.label not in labels)
    on_subject = grouped((key, rule) for rule in pool for key in rule.governs)
    own = [rule for part in parts for rule in stated.get(part.digest, ())]
    ranked = meanings.nearest([each.searched for each in own], [each.searched for each in pool], 4 * _FURTHER)
    nearest = {rule: [pool[at] for at in places] for rule, places in zip(own, ranked, strict=True)}
    for part in (each for each in parts if each.digest in stated):
        due, likely, further = [], list[ComparedRule](), []
        for rule in stated[part.digest]:
            same = [each for key in sorted(rule.governs) for each in on_subject[key] if each is not rule]
            same.sort(key=lambda each: not may_override(rule.effect, each.effect))
            near = [each for each in nearest[rule] if each is not rule and each not in same]
            opposed = [each for each in near if may_override(rule.effect, each.effect)]
            found = [*same[:_ON_ITS_ACTION], *opposed[:_NEAREST]]
            earlier = (part.comparisons or {}).get(rule.label)
            rivals = (each for each in found if desk.KIND_OF_EFFECT[each.effect] == desk.KIND_OF_EFFECT[rule.effect])
            if earlier is None or any(each.label not in earlier.seen for each in rivals):
                due.append(rule)
                likely += [*found, *near[:1], *(each for each in pool if earlier and _is_linked(each, earlier))]
                further.append(near[:_FURTHER])
        if due:
            likely = list(dict.fromkeys(each for each in likely if each not in due))
            others = dict.fromkeys(each for each in chain(*zip_longest(*further)) if each and each not in due)
            filled = list(dict.fromkeys([*likely, *others]))[: max(len(likely), _CANDIDATES_A_CALL)]
            yield part, Comparing(due, sorted(filled, key=pool.index))


def _is_linked(rule: ComparedRule, comparison: Comparison) -> bool:
    return rule.label in (*comparison.overrides, comparison.repeats)


def _stated(part: PartReading, glossaries: Glossaries) -> Iterator[ComparedRule]:
    """As they were read. What comparisons have found is left out, so that none depends on another."""
    rules = glossaries.settled_reading(part.model_copy(update={"comparisons": None})).rules
    for rule in rules:
        limits = [*(each.thing for each in rule.conditions), *rule.scopes]
        governs = [rule.governs] if rule.governs else []
        values = rule.properties | {"effect": rule.effect} | _as_exception(rule)
        yield _listed(rule.label, part.document, rule.quote, values, rule.roles, governs, limits)


def _as_exception(rule: RuleStatement) -> dict[str, bool]:
    return {"reads_as_exception": True} if rule.is_exceptional else {}


def _reviewed(document: str, known: Known, glossaries: Glossaries) -> Iterator[ComparedRule]:
    entries, may_draw_on = glossaries.of(document).entries, glossaries.readership.may_draw_on
    visible = [fact for fact in known.facts if may_draw_on(document, fact.source)]
    names = {each.key: each.name for each in entities_in(visible)}
    for rule in known_rules(visible):
        keys = (rule.addressed, rule.governs, rule.limits)
        if rule.effect in desk.KIND_OF_EFFECT and all(key in entries for own in keys for key in own):
            roles, governs, limits = ([entries[key].thing for key in sorted(own)] for own in keys)
            values = rule.properties | ({"reads_as_exception": True} if rule.targets else {})
            yield _listed(
                label_of(rule.key), rule.source, rule.quote or names[rule.key], values, roles, governs, limits
            )


def _listed(
    label: str,
    document: str,
    quote: str,
    values: Mapping[str, Any],
    roles: Sequence[Thing],
    governs: Sequence[Thing],
    limits: Sequence[Thing],
) -> ComparedRule:
    named = {"roles": roles, "governs": governs, "only_if": limits}
    names = {part: [each.labels.get("en", each.name) for each in things] for part, things in named.items() if things}
    shown = {"document": document, **values, **names, "sentence": quote[:_QUOTE_CHARACTERS]}
    searched = ". ".join([*names.get("governs", ()), quote[:_QUOTE_CHARACTERS]])
    return ComparedRule(label, document, values["effect"], frozenset(each.key for each in governs), shown, searched)
