"""What a chat model has made of one part of a document, pass by pass."""

from pydantic import BaseModel

from agent.domain.findings import Cause, Effect, EntityMention, SectionReading


class Comparison(BaseModel, frozen=True):
    """Of one rule with the rules of the collection. All rules are named by their keys."""

    # Another comparison is due only when a rule comes up that was not among these.
    seen: tuple[str, ...] = ()
    overrides: tuple[str, ...] = ()
    # Given with `overrides`, since "this does not apply" has an effect only beside its rule.
    effect: Effect | None = None
    # Whether its own action is a special case of theirs, and whether it holds for all whom they address.
    is_narrower: bool = False
    is_for_all: bool = False
    repeats: str = ""


class PartReading(BaseModel):
    """Its terms go by keys of their own, so that it holds no other document's words and outlasts other documents."""

    document: str
    heading: str
    ordinal: int
    # Of all that the model was shown, and the digests of the passages that it read and of those given as context.
    digest: str
    passages: tuple[str, ...]
    context: tuple[str, ...]
    ontology: str
    terms: tuple[EntityMention, ...]
    rejected: dict[Cause, int] = {}
    # The collection's key for each term's own.
    settled: dict[str, str] = {}
    # None until the part is read.
    reading: SectionReading | None = None
    # By rule. None until the rules are compared.
    comparisons: dict[str, Comparison] | None = None

    @property
    def is_finished(self) -> bool:
        return self.reading is not None and (self.comparisons is not None or not self.reading.rules)
