"""Settles where references lead, among the documents that the asker may read."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from agent.documents.passages import Passage
from agent.documents.references.phrases import longest
from agent.documents.references.reference_words import Stance
from agent.documents.references.references import PhraseMention, Reference
from agent.stores import links as stored
from agent.stores.links import Place, Section, Title
from agent.stores.snapshot import Snapshot

# A title or name that more than this many bear leads nowhere.
NAMESAKES = 5
# Room for a comma and a space between a title and its section.
_NAME_GAP = 2


@dataclass(frozen=True)
class Link:
    source: Place
    piece: int
    start: int
    stance: Stance
    document: str
    # Ordinals of passages, and ranges of numbered paragraphs in them. None at all stands for all.
    passages: tuple[int, ...] = ()
    paragraphs: tuple[tuple[int, int], ...] = ()
    # Less than 1 where several documents could be meant, or the title could be ordinary words.
    certainty: float = 1.0

    def reaches(self, place: Place) -> bool:
        return place[0] == self.document and (not self.passages or place[1] in self.passages)


def place_of(passage: Passage) -> Place:
    return passage.document, passage.ordinal


def certainties(bearers: Sequence[Title]) -> dict[str, float]:
    """A document whose whole title was given is meant sooner than one whose title goes on."""
    shares = {title.document: 1.0 if title.is_whole else 0.25 for title in bearers}
    return {document: share / sum(shares.values()) for document, share in shares.items()}


class Links:
    """For one question, since what it remembers holds for one asker and one generation."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self._links: dict[Place, list[Link]] = {}
        self._entities: dict[Place, list[str]] = {}
        self._sections: dict[str, list[Section]] = {}

    def leaving(self, places: Iterable[Place]) -> list[Link]:
        places = list(dict.fromkeys(places))
        self._load(places)
        return [link for place in places for link in self._links[place]]

    def reaching(self, place: Place, limit: int) -> list[Link]:
        sources = sorted(stored.referrers(self.snapshot, place, limit))
        return [link for link in self.leaving(sources) if link.reaches(place)]

    def qualifying(self, place: Place) -> list[Link]:
        """Those that reach it and make or name an exception. They are never cut."""
        sources = sorted(stored.referrers(self.snapshot, place, None))
        return [link for link in self.leaving(sources) if link.reaches(place) and link.stance != "refers"]

    def entities_in(self, places: Sequence[Place]) -> dict[Place, list[str]]:
        self._load(places)
        return {place: self._entities[place] for place in places}

    def same_section(self, place: Place) -> tuple[int, ...]:
        sections = self._sections_of(place[0])
        return tuple(each.ordinal for each in sections if each.name == sections[place[1]].name)

    def _load(self, places: Iterable[Place]) -> None:
        if not (wanted := set(places) - self._links.keys()):
            return
        mentions, references = stored.mentions(self.snapshot, wanted), stored.references(self.snapshot, wanted)
        phrases = {mention.phrase for found in mentions.values() for mention in found}
        handles = {reference.handle for found in references.values() for reference in found}
        titles = stored.titles(self.snapshot, phrases | handles, NAMESAKES) if phrases | handles else {}
        entities = stored.entities(self.snapshot, phrases, NAMESAKES) if phrases else {}
        for place in wanted:
            # Hidden names go first, or a longer one would swallow a visible one.
            known = longest([m for m in mentions.get(place, ()) if m.phrase in titles or m.phrase in entities])
            self._entities[place] = list(dict.fromkeys(key for m in known for key in entities.get(m.phrase, ())))
            titled = [mention for mention in known if titles.get(mention.phrase)]
            links = self._resolve(place, references.get(place, ()), titled, titles)
            self._links[place] = sorted(dict.fromkeys(links), key=lambda link: link.start)

    def _resolve(
        self,
        place: Place,
        references: Sequence[Reference],
        titled: list[PhraseMention],
        titles: Mapping[str, list[Title]],
    ) -> Iterator[Link]:
        used: set[PhraseMention] = set()
        for reference in references:
            link = Link(place, reference.piece, reference.start, reference.stance, place[0], (), reference.paragraphs)
            if reference.is_hyperlink:
                used.update(m for m in titled if m.start < reference.stop and reference.start < m.stop)
                yield from self._into(titles.get(reference.handle, ()), reference, link)
                continue
            if not reference.low:
                yield replace(link, passages=self.same_section(place))
                continue
            if name := next((mention for mention in titled if _names_document_of(mention, reference)), None):
                stance = name.stance if link.stance == "refers" else link.stance
                found = self._into(_meant(titles[name.phrase], place), reference, replace(link, stance=stance))
                # Without wording that shows another document, the title may stand there by chance.
                if reference.is_foreign or any(each.passages for each in found):
                    used.add(name)
                    yield from found
                    continue
            if not reference.is_foreign:
                own = self._passages(place[0], reference)
                yield from [replace(link, passages=own)] if own else _beside(titles.get(reference.handle, ()), link)
        for mention in (each for each in titled if each not in used and not _is_plain_word(each)):
            for document, certainty in certainties(_meant(titles[mention.phrase], place)).items():
                if document != place[0]:
                    certainty *= 1.0 if mention.is_capitalised else 0.25
                    yield Link(place, mention.piece, mention.start, mention.stance, document, certainty=certainty)

    def _into(self, bearers: Sequence[Title], reference: Reference, link: Link) -> list[Link]:
        """Where the section cannot be found, the link leads to the whole document."""
        links = []
        for document, certainty in certainties(bearers).items():
            passages = self._passages(document, reference)
            if passages or document != link.source[0]:
                paragraphs = link.paragraphs if passages else ()
                links.append(
                    replace(link, document=document, passages=passages, paragraphs=paragraphs, certainty=certainty)
                )
        return links

    def _passages(self, document: str, reference: Reference) -> tuple[int, ...]:
        if not (reference.anchor or reference.low):
            return ()
        addressed = [(each.ordinal, address) for each in self._sections_of(document) for address in each.addresses]
        if reference.anchor:
            return tuple(sorted({ordinal for ordinal, address in addressed if address.anchor == reference.anchor}))
        low, high = reference.low, reference.high
        unit = reference.unit if any(address.unit == reference.unit for _, address in addressed) else ""
        numbered = ((ordinal, address.number) for ordinal, address in addressed if address.unit == unit)
        if len(low) > 1:  # "3.2" is the same section, whether it is called a chapter or a clause.
            numbered = ((ordinal, address.number) for ordinal, address in addressed)
        return tuple(sorted({ordinal for ordinal, number in numbered if low <= number and number[: len(high)] <= high}))

    def _sections_of(self, document: str) -> list[Section]:
        if document not in self._sections:
            self._sections[document] = stored.sections(self.snapshot, document)
        return self._sections[document]


def _names_document_of(mention: PhraseMention, reference: Reference) -> bool:
    follows = reference.stop <= mention.start <= reference.name_start
    return mention.piece == reference.piece and (follows or 0 <= reference.start - mention.stop <= _NAME_GAP)


def _is_plain_word(mention: PhraseMention) -> bool:
    return mention.stance == "refers" and not mention.is_capitalised and " " not in mention.phrase


def _meant(bearers: Sequence[Title], place: Place) -> Sequence[Title]:
    """A document that gives its own title means itself."""
    return [title for title in bearers if title.document == place[0]] or bearers


def _beside(bearers: Sequence[Title], link: Link) -> list[Link]:
    """To the files that are sections of one work."""
    others = (title.document for title in bearers if title.document != link.source[0])
    return [replace(link, document=document, paragraphs=()) for document in others]
