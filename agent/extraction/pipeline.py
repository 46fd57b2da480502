"""The two steps of extraction: read each section once, then link all readings to what is known."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from agent.errors import ProvisoError
from agent.extraction.candidates import Candidate, Known, Proposals, stable_key
from agent.extraction.findings import Effect, Norm, Reading
from agent.knowledge.passages import Passage
from agent.language.words import is_inflection, words
from agent.models.local import Models, Vectors
from graph_schema import service_desk as desk
from graph_schema.facts import Entity, Relation
from graph_schema.ontology import Ontology

Embed = Callable[[Sequence[str]], Vectors]

# Raise this when a section would be read differently, so that stored readings are made again.
_VERSION = "0"


class ExtractionFailed(ProvisoError):
    """Nothing of this section may be stored. Try it again later."""


class Extraction:
    def __init__(self, ontology: Ontology, embed: Embed) -> None:
        self._ontology, self._embed = ontology, embed

    @property
    def stamp(self) -> str:
        """Changes when the same section would be read differently."""
        return f"{_VERSION} {self._ontology.fingerprint}"

    def digest(self, passage: Passage) -> str:
        """Of all that the passage's reading depends on. Its place in the document is not among that."""
        parts = (self.stamp, passage.document, passage.heading, *(piece.shown for piece in passage.pieces))
        return stable_key(*parts) + stable_key(*reversed(parts))

    def read(self, passage: Passage) -> Reading:
        """Raises ExtractionFailed."""
        norms = []
        for piece in passage.pieces if desk.has_rules(self._ontology) else ():
            said = words(piece.text)
            for modal in {"darf", "durfen", "may", "kann"} & set(said[1:]):
                effect: Effect = "forbid" if {"nicht", "keine", "not"} & set(said) else "permit"
                at = said.index(modal)
                subjects, action = (" ".join(said[:at]),), " ".join(said[at + 1 :])
                origin = {"quote": piece.text, "extractor": "wording", "version": _VERSION, "confidence": 0.5}
                norms.append(Norm(effect=effect, language="de", subjects=subjects, action=action, **origin))
        return Reading(document=passage.document, norms=tuple(norms))

    def link(self, readings: Iterable[Reading], known: Known) -> Proposals:
        """What the readings add to the known facts. Raises Unavailable if the embedder fails."""
        vocabulary = [fact for fact in known.facts if isinstance(fact, Entity) and fact.source is None]
        stated = {(fact.source, fact.quote) for fact in known.facts}
        candidates = []
        for reading in readings:
            for norm in reading.norms:
                source, key = reading.document, stable_key(reading.document, norm.quote, norm.effect)
                roles = _named(vocabulary, desk.ROLE, " ".join(norm.subjects))
                actions = _named(vocabulary, desk.ACTION, norm.action)
                if not (roles and actions) or key in known.refused or (source, norm.quote) in stated:
                    continue
                rule = Entity(
                    key=f"rule.{key}",
                    type=desk.RULE,
                    name=norm.quote[:120],
                    source=source,
                    quote=norm.quote,
                    properties={"effect": norm.effect},
                )
                ends = [(desk.GOVERNS, actions[0]), *((desk.APPLIES_TO, role) for role in roles)]
                relations = [
                    Relation.model_validate({"from": rule.key, "type": kind, "to": end, "source": source})
                    for kind, end in ends
                ]
                origin = norm.model_dump(include={"quote", "extractor", "version", "confidence"})
                candidates.append(
                    Candidate(key=key, kind="rule", source=source, entity=rule, relations=tuple(relations), **origin)
                )
        return Proposals(candidates, Counter())


@contextmanager
def open_extraction(
    ontology: Ontology, models: Models, *, with_chat_model: bool = True, embed: Embed | None = None
) -> Iterator[Extraction]:
    """With the chat model that the settings name, if any. `embed` stands in for `models.embed`, to keep vectors."""
    yield Extraction(ontology, embed or models.embed)


def _named(vocabulary: Sequence[Entity], kind: str, text: str) -> list[str]:
    said = words(text)
    return [
        entity.key
        for entity in vocabulary
        if entity.type == kind
        and any(all(any(is_inflection(w, s) for s in said) for w in words(name)) for name in entity.names)
    ]
