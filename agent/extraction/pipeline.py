"""The two steps of extraction: read each section once, then link all readings to what is known."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager

from agent.documents.passages import Passage
from agent.documents.quotes import fold_markup
from agent.domain.candidates import Known, Proposals
from agent.domain.findings import Cause, Connection, EntityMention, Finding, RelationCue, RuleStatement, SectionReading
from agent.extraction.gates import refusal
from agent.extraction.linking.linker import link
from agent.extraction.linking.meanings import Embed, Meanings, Rerank
from agent.extraction.reading.chat import ChatReader, ExtractionFailed
from agent.extraction.reading.schema_words import SchemaHeadings
from agent.extraction.reading.section import read_section
from agent.faults import RAISED, Faults
from agent.models.chat.client import ChatModel
from agent.models.chat.settings import ChatSettings
from agent.models.search_models import Models
from graph_schema.ontology import Ontology

__all__ = ["Extraction", "ExtractionFailed", "open_extraction"]

# Raise this when a section would be read differently, so that stored readings are made again.
_VERSION = "4"


class Extraction:
    def __init__(self, ontology: Ontology, meanings: Meanings, chat_model: ChatModel | None = None) -> None:
        self._schema, self._meanings = SchemaHeadings(ontology), meanings
        self._chat = ChatReader(chat_model, self._schema) if chat_model else None

    @property
    def stamp(self) -> str:
        """Changes when the same section would be read differently."""
        return f"{_VERSION} {self._schema.ontology.fingerprint} {self._chat.name if self._chat else ''}".strip()

    def digest(self, passage: Passage) -> str:
        """Of all that the passage's reading depends on. Its place in the document is not among that."""
        parts = (self.stamp, passage.document, passage.heading, *(f"{p.kind} {p.shown}" for p in passage.pieces))
        return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:24]

    def read(self, passage: Passage, faults: Faults = RAISED) -> SectionReading:
        """Without what is added to `faults`. Raises ExtractionFailed if the chat model fails."""
        with faults.at(passage.document, passage.heading):
            return self._read(passage, faults)
        return SectionReading(document=passage.document)

    def link(self, readings: Iterable[SectionReading], known: Known, faults: Faults = RAISED) -> Proposals:
        """What the readings add to the known facts. Raises Unavailable if the embedder fails."""
        return link(readings, known, self._schema, self._meanings, faults)

    def _read(self, passage: Passage, faults: Faults) -> SectionReading:
        rejected = Counter[Cause]()

        def passes(finding: Finding) -> bool:
            with faults.at(passage.document, passage.heading, finding.quote):
                if (cause := refusal(finding, passage, self._schema.ontology)) is None:
                    return True
                rejected[cause] += 1
            return False

        claimed = list(filter(passes, self._chat.read(passage))) if self._chat and passage.pieces else []
        own = filter(passes, read_section(passage, self._schema, faults))
        found = [*claimed, *(each for each in own if not _is_among(each, claimed))]
        return SectionReading(
            document=passage.document,
            heading=passage.heading if found else "",
            text=passage.text if any(isinstance(each, RuleStatement) for each in found) else "",
            version=_VERSION,
            mentions=tuple(each for each in found if isinstance(each, EntityMention)),
            connections=tuple(each for each in found if isinstance(each, Connection)),
            remarks=tuple(each for each in found if isinstance(each, RelationCue)),
            norms=tuple(each for each in found if isinstance(each, RuleStatement)),
            rejected=dict(rejected),
        )


@contextmanager
def open_extraction(
    ontology: Ontology,
    models: Models,
    *,
    with_chat_model: bool = True,
    embed: Embed | None = None,
    rerank: Rerank | None = None,
) -> Iterator[Extraction]:
    """With the chat model that the settings name, if any. `embed` and `rerank` may keep the models' results."""
    settings = ChatSettings.from_environment()
    with ExitStack() as opened:
        uses_chat = with_chat_model and settings.chat_model
        chat_model = opened.enter_context(closing(ChatModel(settings))) if uses_chat else None
        yield Extraction(ontology, Meanings(embed or models.embed, rerank or models.rerank), chat_model)


def _is_among(finding: Finding, claimed: Iterable[Finding]) -> bool:
    """Where both read a rule from a sentence, the chat model's division of it counts."""
    if not isinstance(finding, RuleStatement) or finding.force == "tabled":
        return False
    quote = fold_markup(finding.quote)
    same = (
        fold_markup(each.quote) for each in claimed if isinstance(each, RuleStatement) and each.effect == finding.effect
    )
    return any(each in quote or quote in each for each in same)
