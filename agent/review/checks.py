"""Reads and checks what a reviewer wants to approve. Each check sees only what the reviewer may read."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from pydantic import TypeAdapter, ValidationError

from agent.documents.document import Document, Original, read_document
from agent.documents.quotes import find_quote
from agent.documents.report import BadFile
from agent.domain.people import Person
from agent.domain.readers import Readers
from agent.domain.sources import RESOLUTIONS
from agent.domain.written_facts import ends_of, entities_in, is_rule, relations_in, targets
from agent.errors import Refusal
from agent.ingest.facts.fact_files import read_facts
from agent.ingest.facts.typed_facts import TypedFacts
from agent.ingest.permissions.access_file import Principals
from agent.review.view import ReviewerView
from graph_schema import service_desk as desk
from graph_schema.facts import Entity, Fact, keys_in
from graph_schema.ontology import Ontology
from graph_schema.validation import InvalidFact, as_record, explain, read_entity, read_relation

_MAX_EDIT_CHARACTERS, _MAX_DOCUMENT_CHARACTERS = 50_000, 20_000
_LACKING = {desk.GOVERNS: "action", desk.APPLIES_TO: "role", desk.OVERRIDES: "rule that it overrides"}


def check_length(what: str, text: str, limit: int) -> None:
    if len(text) > limit:
        raise Refusal(f"The {what} has {len(text):,} characters; the limit is {limit:,}.")


def read_resolution(ticket: str, text: str) -> Document:
    check_length("text", text, _MAX_DOCUMENT_CHARACTERS)
    try:
        document = read_document(Original(f"{RESOLUTIONS}/{ticket}.md", text.encode(errors="replace")))
    except BadFile as error:
        raise Refusal(f"The text cannot be read: {error}.") from None
    if not document.passages:
        raise Refusal("The text is empty: it needs a sentence below its title.")
    return document


def read_readers(given: Iterable[str], reviewer: Person) -> Readers:
    try:
        principals: tuple[str, ...] = TypeAdapter(Principals).validate_python(list(given))
    except ValidationError as error:
        raise Refusal(f"Readers: {explain(error)}.") from None
    if set(principals).isdisjoint(reviewer.principals):
        raise Refusal("The readers must include the reviewer, who could not take the document back otherwise.")
    return (principals,)


def read_edited(text: str, source: str | None, view: ReviewerView) -> list[Fact]:
    """From the form of a facts file. Rules come first, and each fact has the item's source."""
    check_length("edit", text, _MAX_EDIT_CHARACTERS)
    try:
        records = read_facts("edit.yaml", text) if text.strip() else []
    except BadFile as error:
        raise Refusal(f"The edit cannot be read: {error}.") from None
    if not records:
        raise Refusal("The edit holds no fact. To drop the item, reject it.")
    ontology = view.snapshot.ontology
    types = {each.entity.key: each.entity.type for each in view.proposals.values() if each.entity}
    named = {record.text(end) for record in records for end in ("from", "to")}
    types |= {key: known[0].fact.type for key in named if (known := view.reviewed(key))}
    facts: list[Fact] = []
    for record in sorted(records, key=lambda each: (not each.is_entity, each.text("type") not in desk.RULE_CLASSES)):
        if record.source not in (None, source):
            raise Refusal(f"{record.title}: its source must stay {source or 'empty'}.")
        fields = record.fields | {"source": source}
        try:
            facts.append(read_entity(fields, ontology) if record.is_entity else read_relation(fields, ontology, types))
        except InvalidFact as error:
            raise Refusal(f"{record.title}: {error}.") from None
        if isinstance(entity := facts[-1], Entity):
            types[entity.key] = entity.type
    return facts


def check_facts(groups: Sequence[Sequence[Fact]], removed: Sequence[Fact], view: ReviewerView) -> None:
    """`groups` holds the facts of each decision."""
    added, ontology = [fact for group in groups for fact in group], view.snapshot.ontology
    view.entities.load(keys := keys_in(added))
    gone = {(fact.title, fact.source) for fact in removed}
    staying = [a.fact for key in keys for a in view.reviewed(key) if (key, a.fact.source) not in gone]
    types = {entity.key: entity.type for entity in (*entities_in(added), *staying)}
    stated = {(entity.key, entity.source) for entity in staying}
    texts = view.snapshot.folded_texts({fact.source for fact in added if fact.source})
    for group in groups:
        for fact in group:
            try:
                _check_against_ontology(fact, group, types, ontology)
                if desk.has_rules(ontology) and is_rule(fact):
                    _check_rule(fact, group, stated)
                if fact.quote and not find_quote(fact.quote, texts.get(fact.source or "", "")):
                    raise InvalidFact("its quote is not in its document")
            except InvalidFact as error:
                raise _refusal(fact, str(error), added, view) from None
    if desk.has_rules(ontology):
        _check_fit(added, gone, view)


def _check_fit(added: Sequence[Fact], gone: set[tuple[str, str | None]], view: ReviewerView) -> None:
    """As ingest will. What did not fit before is not this decision's fault."""
    is_of_terms = any(each.type in (*desk.TERM_RELATIONS, desk.CONDITION, desk.QUANTITY, desk.SCOPE) for each in added)
    terms = view.snapshot.relations_of_type(desk.TERM_RELATIONS).values() if is_of_terms else []
    kept = [each.fact for each in terms if each.flaw != "marker" and (each.fact.title, each.fact.source) not in gone]
    view.entities.load(keys := keys_in([*added, *kept]))
    known = (each.fact for key in keys for each in view.reviewed(key) if (key, each.fact.source) not in gone)
    entities: dict[str, dict[str | None, Entity]] = defaultdict(dict)
    for entity in (*known, *entities_in(added)):
        # A further name comes without the properties.
        if entity.properties or entity.source not in entities[entity.key]:
            entities[entity.key][entity.source] = entity
    changed = {each.key for each in entities_in(added)}
    for misfit in TypedFacts(entities, [*kept, *relations_in(added)], view.snapshot.ontology).misfits():
        if misfit.fact in added or not changed.isdisjoint(keys_in([misfit.fact])):
            raise _refusal(misfit.fact, misfit.reason, [*added, *kept], view)


def check_dependants(added: Iterable[Fact], removed: Iterable[Fact], view: ReviewerView) -> None:
    """An entity cannot go while a reviewed relation leads to it."""
    gone = {(fact.title, fact.source) for fact in removed}
    keys = {entity.key for entity in entities_in(removed)} - {entity.key for entity in entities_in(added)}
    keys = {key for key in keys if all((key, each.fact.source) in gone for each in view.reviewed(key))}
    for outgoing in (False, True) if keys else ():
        found = view.snapshot.relations_at(keys, view.snapshot.ontology.relations, outgoing).values()
        # One without a source is the vocabulary's, and goes with its ends.
        stated_in = (r.fact for r in found if r.fact.source and not r.flaw)
        if left := [each for each in stated_in if (each.title, each.source) not in gone]:
            first = min(left, key=lambda each: each.title)
            stated = _described(first, _names([first], view), view.snapshot.ontology)
            raise Refusal(f"A reviewed fact depends on this: {stated}. Take that out first, or with it.")


def _refusal(fact: Fact, reason: str, among: Sequence[Fact], view: ReviewerView) -> Refusal:
    """The checks are those of facts files, and speak in keys. A reviewer knows the names."""
    names = _names([fact, *among], view)
    near = keys_in([fact]) | ends_of(each for each in relations_in(among) if each.origin in keys_in([fact]))
    keys = "|".join(map(re.escape, sorted(near, key=len, reverse=True)))
    worded = re.sub(rf"(?<![\w.-])({keys})(?![\w-]|\.\w)", lambda found: names[found[0]], reason)
    return Refusal(f"{_described(fact, names, view.snapshot.ontology)}: {worded}.")


def _names(facts: Sequence[Fact], view: ReviewerView) -> dict[str, str]:
    """In quotes, by key."""
    view.entities.load(keys := keys_in(facts))
    proposed = (each.entity for each in view.proposals.values() if each.entity)
    reviewed = (each.fact for key in keys for each in view.reviewed(key)[:1])
    names = {each.key: f"“{each.name}”" for each in (*proposed, *entities_in(facts), *reviewed)}
    return {key: names.get(key, "something that is no longer known") for key in keys}


def _described(fact: Fact, names: Mapping[str, str], ontology: Ontology) -> str:
    if isinstance(fact, Entity):
        return f"“{fact.name}”"
    label = ontology.label(fact.type, "en") if fact.type in ontology.relations else fact.type
    return f"{names[fact.origin]} {label} {names[fact.target]}"


def _check_against_ontology(fact: Fact, group: Sequence[Fact], types: dict[str, str], ontology: Ontology) -> None:
    if isinstance(fact, Entity):
        read_entity(as_record(fact), ontology)
        if types[fact.key] != fact.type:
            raise InvalidFact(f"it is already known, and of class {types[fact.key]}")
        return
    if unknown := [key for key in (fact.origin, fact.target) if key not in types]:
        raise InvalidFact(f"{unknown[0]} is not reviewed; approve it too, or correct this to name another")
    read_relation(as_record(fact), ontology, types)
    is_part_of_rule = desk.has_rules(ontology) and types[fact.origin] in desk.RULE_CLASSES
    if is_part_of_rule and all(each.key != fact.origin for each in entities_in(group)):
        raise InvalidFact(f"it must be decided with {fact.origin}; what a document adds to a rule is an Exception")


def _check_rule(rule: Fact, group: Sequence[Fact], stated: set[tuple[str, str | None]]) -> None:
    if (rule.title, rule.source) in stated:
        raise InvalidFact("this document has it as a reviewed rule already; correct that one")
    stated.add((rule.title, rule.source))
    if not rule.quote:
        raise InvalidFact("it needs a quote, by which a change to its document is noticed")
    own = [each for each in relations_in(group) if each.origin == rule.title]
    for kind in (desk.GOVERNS, desk.APPLIES_TO) if rule.type == desk.RULE else (desk.OVERRIDES,):
        if not targets(own, kind):
            raise InvalidFact(f"it names no {_LACKING[kind]}, so it would never apply; correct it to add one")
