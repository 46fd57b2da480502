"""The third pass: the rules and relations of one part, written in the settled vocabulary."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from pydantic import create_model

from agent.documents.passages import Passage
from agent.domain.findings import (
    Connection,
    Effect,
    EntityMention,
    Finding,
    RuleStatement,
    SectionReading,
    StatedCondition,
    Thing,
)
from agent.domain.model_readings import PartReading
from agent.extraction.gates import Gates
from agent.extraction.keys import with_keys
from agent.extraction.model import terms
from agent.extraction.model.glossary import Glossary
from agent.extraction.model.naming import VERSION
from agent.extraction.model.parts import DocumentPart
from agent.language.words import clean
from agent.models.chat.client import ChatRequest, Shape
from graph_schema import service_desk as desk
from graph_schema.facts import MAX_NAME_LENGTH
from graph_schema.ontology import Ontology

_LOST_EXCEPTION = "Its section makes an exception to it that could not be read. Add that in the editor."
_UNKNOWN = Thing(type="?", name="?")

_TASK = f"""\
You write down the facts of one part of a company's document, for a person to review. State only what the text says. \
{terms.DATA}

`vocabulary` has the part's terms, under the names that the whole collection uses for them. Refer to terms by their \
ids. `context` is other text of the document: it tells whom and what the sections are about, and gives no facts of \
its own.
`first` and `last` are the numbers of the sentences that state a fact, within one section. They become its quote, so \
keep them to what it needs: mostly one sentence or row.

`new_terms`: what the facts need and the vocabulary lacks, each with an id of your own. `name` is in the document's \
language. `translations` are null for proper names and codes. Write numbers plainly, as 1234.5.
`relations`: what the text plainly states between two terms, by one of the ontology's relations, read from -> to."""

_OF_RULES = f"""
 INHERITS leads from a role to a more general one whose rules hold for it too. PART_OF leads from a scope to a wider \
one.

{terms.WHAT_RULES_ARE}

`rules`: every rule and exception. Each is applied by a machine exactly as you write it, so it must be neither wider \
nor narrower than the text. Leave out one that cannot be written faithfully, as when its conditions are only pointed \
to.
- `effect`: permit or forbid for "may I?", require or waive ("need not") for "must I?", and set with a `value` for \
"how much?". `governs` is the Action, or with set the Quantity. A deed that is permitted up to some number gives a \
permit with that limit, and a set too if the number is an entitlement.
- `roles` are those whom it addresses. It holds for their sub-roles too, and a rule for a narrower role comes first. \
Roles to which a sentence or row says the same share one rule. "Only A may" is a permit for A and a forbid for all \
employees.
- `conditions` must all hold, and of `scopes` one in each dimension. Take them from wherever the text sets them: the \
sentence, its list, a following sentence, the heading, or what the document says of whom it covers. If the sentence \
covers less than the Action's name in the vocabulary does, the difference is a condition too. A rule's own "if" and \
"if not" stay in that rule, as a Condition worded negatively if need be. Separate rules are alternatives, of which \
one is enough. So a permit has all that this part requires for the deed, and a single further requirement for a deed \
that is ruled on elsewhere is a duty.
- Whoever meets the conditions of none of their permits is told "no". So "only if" and "needs approval" make a permit \
with conditions, and need no forbid or duty beside it. And where the text names just one of several grounds, or a \
typical situation, that is no condition: put it into the name of a new Action, or leave the rule out. A cell such as \
"conditional" gives no rule.
- A limit on a number is a new Condition with `measures` (its Quantity) and at_least, more_than, at_most or less_than \
as properties, in the text's own figures and unit. Its name says both: "rent up to EUR 80". Each tier of a table is \
a rule, with a lower and an upper bound where it has both.
- An approval is a new Condition named like "approval by the fleet manager", with the Role or Team in `approvers`. Of \
several there, one is enough: if two must approve, these are two conditions.
- An exception sets another rule aside for some cases: "unless", "except", "instead", "does not apply", a footnote. \
It holds only where that rule does. It has `is_exception`, the opposite effect or another value, and only its own \
further conditions. If that rule is in this part, give its id in `overrides`. Else describe the exception as fully as \
the text allows, and its rule is looked for later.
- `refers_to`: a Team that the rule tells people to turn to. `valid_from`, `valid_until`: YYYY-MM-DD, only if the \
rule has dates of its own, apart from its document's.
- `doubt`: nearly always null, since the reviewer reads the text anyway. Only if you had to guess at something that \
turns an answer round: one English sentence that tells the reviewer what to check."""


class ClaimedRule(Shape):
    id: str
    first: int
    last: int
    effect: Effect
    roles: list[str]
    governs: str | None
    value: float | None
    conditions: list[str]
    scopes: list[str]
    refers_to: list[str]
    valid_from: str | None
    valid_until: str | None
    is_exception: bool
    overrides: list[str]
    doubt: str | None


class ReadingPass:
    def __init__(self, ontology: Ontology, model: str) -> None:
        self._ontology, self._has_rules = ontology, desk.has_rules(ontology)
        self._origin: dict[str, Any] = {"extractor": f"chat {model}", "confidence": terms.CONFIDENCE}
        self._instructions = _TASK + _OF_RULES.removeprefix("\n") * self._has_rules
        defined: dict[str, Any] = {"measures": str | None, "approvers": list[str]} if self._has_rules else {}
        term = create_model("NewTerm", __base__=Shape, id=str, **terms.term_fields(ontology), **defined)
        ends: dict[str, Any] = {"origin": str, "type": terms.one_of(terms.relations_of(ontology)), "target": str}
        properties = terms.list_of(terms.Setting)
        relation = create_model("Relation", __base__=Shape, first=int, last=int, **ends, properties=properties)
        lists = {"new_terms": terms.list_of(term), "relations": terms.list_of(relation)}
        lists |= {"rules": terms.list_of(ClaimedRule)} if self._has_rules else {}
        self._shape = create_model("Facts", __base__=Shape, **lists)

    def request(self, part: DocumentPart, state: PartReading, glossary: Glossary) -> ChatRequest[Any]:
        vocabulary = {}
        for name, own in _by_id(state).items():
            entry = glossary.entry(own.key, state)
            is_renamed = entry is not None and entry.thing.name != own.name
            vocabulary[name] = terms.shown(entry.thing if entry else own) | ({"here": own.name} if is_renamed else {})
        stable = {"ontology": terms.described(self._ontology)}
        material = part.material | {"vocabulary": vocabulary}
        return ChatRequest.of("extract", self._instructions, self._shape, stable, material)

    def take(self, part: DocumentPart, state: PartReading, reply: Any) -> None:
        """Gives `state` its reading, and the further terms that this has brought, which are settled in turn."""
        gates = Gates(part.passages, self._ontology, (text for _, text in part.context))
        things = _by_id(state)
        for term in reply.new_terms:
            # An id with two meanings has none.
            thing = terms.as_thing(term, self._ontology)
            things[term.id] = thing if things.get(term.id, thing).key == thing.key else _UNKNOWN
        connections = (
            Connection(
                origin=things.get(each.origin, _UNKNOWN),
                type=each.type or "?",
                target=things.get(each.target, _UNKNOWN),
                properties=terms.values_of(each.properties),
                quote=part.quoted(each.first, each.last)[0],
                **self._origin,
            )
            for each in reply.relations
        )
        defined = {each.id: each for each in reply.new_terms}
        rules = [self._statement(each, part, things, defined) for each in getattr(reply, "rules", ())]
        reading = SectionReading(
            document=part.document,
            heading=state.heading,
            version=VERSION,
            mentions=tuple(filter(self._stands_alone, state.terms)),
            connections=tuple(filter(gates.admit, connections)),
            rules=tuple(_admitted(rules, gates)),
            rejected=dict(gates.rejected),
        )
        terms_used = {term.thing.key: term for term in (*_terms_in(reading), *state.terms)}
        state.reading, state.terms = reading, tuple(terms_used.values())

    def _stands_alone(self, term: EntityMention) -> bool:
        """The pack's terms are of use only in a rule or a relation."""
        is_of_pack = self._has_rules and term.thing.type in desk.default_ontology().classes
        return term.thing.type == desk.ERROR_CODE or not is_of_pack

    def _statement(
        self, rule: ClaimedRule, part: DocumentPart, things: Mapping[str, Thing], defined: Mapping[str, Any]
    ) -> tuple[RuleStatement, Passage]:
        def named(ids: Iterable[str]) -> tuple[Thing, ...]:
            return tuple(things.get(each, _UNKNOWN) for each in dict.fromkeys(ids))

        def condition(name: str) -> StatedCondition:
            measures, approvers = (defined[name].measures, defined[name].approvers) if name in defined else (None, [])
            quantity = things.get(measures, _UNKNOWN) if measures else None
            return StatedCondition(thing=things.get(name, _UNKNOWN), measures=quantity, approvers=named(approvers))

        quote, passage = part.quoted(rule.first, rule.last)
        values = {"value": rule.value, "valid_from": rule.valid_from, "valid_until": rule.valid_until}
        statement = RuleStatement(
            quote=quote,
            effect=rule.effect,
            roles=named(rule.roles),
            governs=things.get(rule.governs, _UNKNOWN) if rule.governs else None,
            conditions=tuple(map(condition, dict.fromkeys(rule.conditions))),
            scopes=named(rule.scopes),
            # Whom to turn to decides nothing, so a slip in it is no reason to lose the rule.
            refers_to=tuple(each for each in named(rule.refers_to) if each.type == desk.TEAM),
            properties={name: value for name, value in values.items() if value is not None and value != ""},
            is_exceptional=rule.is_exception,
            label=rule.id,
            overrides=tuple(rule.overrides),
            doubt=clean(rule.doubt or "")[:MAX_NAME_LENGTH],
            **self._origin,
        )
        return statement, passage


def _admitted(rules: Iterable[tuple[RuleStatement, Passage]], gates: Gates) -> list[RuleStatement]:
    """A rule that has lost its exception at the gates says so."""
    judged = [(rule, passage, gates.admit(rule)) for rule, passage in rules]
    widened = {label for rule, _, is_admitted in judged if not is_admitted for label in rule.overrides}
    return with_keys(
        (rule.model_copy(update={"doubt": _LOST_EXCEPTION}) if rule.label in widened else rule, passage)
        for rule, passage, is_admitted in judged
        if is_admitted
    )


def _terms_in(reading: SectionReading) -> Iterator[EntityMention]:
    """Without limits and approvals, which are told apart by what they mean."""
    used: list[tuple[Finding, Thing | None]] = [(c, end) for c in reading.connections for end in (c.origin, c.target)]
    for rule in reading.rules:
        parts = (
            end for c in rule.conditions for end in (c.measures, *(c.approvers or [None if c.measures else c.thing]))
        )
        used += ((rule, each) for each in (*rule.roles, rule.governs, *rule.scopes, *rule.refers_to, *parts))
    for finding, thing in used:
        if thing:
            yield EntityMention(thing=thing, **finding.model_dump(include={"quote", "extractor", "confidence"}))


def _by_id(state: PartReading) -> dict[str, Thing]:
    return {f"t{number}": term.thing for number, term in enumerate(state.terms, start=1)}
