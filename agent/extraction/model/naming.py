"""The first pass: the terms that one part of a document uses. The model sees that part and the ontology alone."""

import json
from typing import Any

from pydantic import create_model

from agent.domain.candidates import stable_key
from agent.domain.findings import EntityMention, SectionReading
from agent.domain.model_readings import PartReading
from agent.extraction.gates import Gates
from agent.extraction.model import terms
from agent.extraction.model.parts import DocumentPart
from agent.models.chat.client import ChatRequest, Shape
from graph_schema import service_desk as desk
from graph_schema.ontology import Ontology

# Raise this when a part would be read differently. Every installation then pays for reading all of them again.
VERSION = "1"

_TASK = f"""\
You list the terms of one part of a company's document. They become the vocabulary in which its facts are then \
written down. {terms.DATA}

`terms`: the things of the ontology's classes that the numbered sentences state facts or rules about, each once. \
Leave out what is only mentioned in passing. `context` is other text of the document: it tells whom and what the \
sections are about, and gives no terms of its own.
- `name` is in the document's language and close to its words. `other_names` are the other words and abbreviations \
that this text uses for the very same thing.
- `translations` give the name in German, French, Italian and English. They are null for proper names and codes.
- `properties` are those of its class that the text states. Write numbers plainly, as 1234.5, and dates as \
YYYY-MM-DD.
- `sentence` is the number of the sentence that best shows what it means.
`states_facts`: whether the sentences state any rule or any of the ontology's relations."""

_OF_RULES = f"""

{terms.WHAT_RULES_ARE}

List the terms of every rule and exception, also the action that an exception only implies, and the roles and \
scopes that the text arranges in a hierarchy. Limits on a number and approvals are no terms: list the Quantity, and \
the Role or Team that approves."""


class NamingPass:
    def __init__(self, ontology: Ontology, model: str) -> None:
        self._ontology, self._model = ontology, model
        self._instructions = _TASK + _OF_RULES * desk.has_rules(ontology)
        term = create_model("Term", __base__=Shape, **terms.term_fields(ontology), sentence=int)
        self._shape = create_model("Terms", __base__=Shape, terms=terms.list_of(term), states_facts=bool)

    def digest(self, part: DocumentPart) -> str:
        return stable_key(VERSION, self._model, self._ontology.fingerprint, json.dumps(part.material))

    def request(self, part: DocumentPart) -> ChatRequest[Any]:
        stable = {"ontology": terms.described(self._ontology)}
        return ChatRequest.of("extract", self._instructions, self._shape, stable, part.material)

    def result(self, part: DocumentPart, reply: Any) -> PartReading:
        gates = Gates(part.passages, self._ontology, (text for _, text in part.context))
        found: dict[str, EntityMention] = {}
        for term in reply.terms:
            thing, (quote, _) = terms.as_thing(term, self._ontology), part.quoted(term.sentence, term.sentence)
            mention = EntityMention(
                thing=thing, quote=quote, extractor=f"chat {self._model}", confidence=terms.CONFIDENCE
            )
            # A limit is read with its rule, where it gets its quantity.
            if thing.properties.keys().isdisjoint(desk.of_pack(desk.BOUNDS, self._ontology)) and gates.admit(mention):
                found.setdefault(thing.key, mention)
        first = part.passages[0]
        return PartReading(
            document=part.document,
            heading=first.heading,
            ordinal=first.ordinal,
            digest=self.digest(part),
            passages=tuple(each.digest for each in part.passages),
            context=tuple(each.digest for each, _ in part.context),
            ontology=self._ontology.fingerprint,
            terms=tuple(found.values()),
            rejected=dict(gates.rejected),
            reading=None if found or reply.states_facts else SectionReading(document=part.document),
        )
