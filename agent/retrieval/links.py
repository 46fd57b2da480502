"""Settles where references lead, among the documents that the asker may read."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from agent.documents.references.phrases import longest
from agent.documents.references.reference_words import Stance
from agent.documents.references.references import PhraseMention
from agent.documents.references.sections import Reference
from agent.stores.links import LinkStore, Place, Title
from agent.stores.snapshot import Snapshot

# A title or name that more than this many bear leads nowhere.
NAMESAKES = 5
# Room for a comma and a space between a title and its section.
_NAME_GAP = 2
# How much a title counts that goes on beyond the words given, or is written in lower case.
_UNSURE = 0.25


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
        return place.document == self.document and (not self.passages or place.ordinal in self.passages)


def certainties(bearers: Sequence[Title]) -> dict[str, float]:
    """A document whose whole title was given is meant sooner than one whose title goes on."""
    shares = {title.document: 1.0 if title.is_whole else _UNSURE for title in bearers}
    return {document: share / sum(shares.values()) for document, share in shares.items()}


class Links:
    """For one question, since what it remembers holds for one asker and one generation."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.store = LinkStore(snapshot)
        self._links: dict[Place, list[Link]] = {}
        self._entities: dict[Place, list[str]] = {}

    def leaving(self, places: Iterable[Place]) -> list[Link]:
        return [link for place in self._load(places) for link in self._links[place]]

    def reaching(self, place: Place, limit: int | None) -> list[Link]:
        return [link for link in self.leaving(self.store.referrers(place, limit)) if link.reaches(place)]

    def qualifying(self, place: Place) -> list[Link]:
        """Those that reach it and make or name an exception. They are never cut."""
        return [link for link in self.reaching(place, None) if link.stance != "refers"]

    def entities_in(self, places: Iterable[Place]) -> dict[Place, list[str]]:
        return {place: self._entities[place] for place in self._load(places)}

    def same_section(self, place: Place) -> tuple[int, ...]:
        sections = self.store.sections(place.document)
        return tuple(each.ordinal for each in sections if each.name == sections[place.ordinal].name)

    def _load(self, places: Iterable[Place]) -> list[Place]:
        """Returns the places, each once."""
        places = list(dict.fromkeys(places))
        if not (wanted := set(places) - self._links.keys()):
            return places
        mentions, references = self.store.mentions(wanted), self.store.references(wanted)
        phrases = {mention.phrase for found in mentions.values() for mention in found}
        handles = {reference.handle for found in references.values() for reference in found}
        titles, entities = self.store.titles(phrases | handles, NAMESAKES), self.store.entities(phrases, NAMESAKES)
        for place in wanted:
            # Hidden names go first, or a longer one would swallow a visible one.
            known = longest([m for m in mentions.get(place, ()) if m.phrase in titles or m.phrase in entities])
            self._entities[place] = list(dict.fromkeys(key for m in known for key in entities.get(m.phrase, ())))
            titled = [mention for mention in known if titles.get(mention.phrase)]
            links = self._resolve(place, references.get(place, ()), titled, titles)
            self._links[place] = sorted(dict.fromkeys(links), key=lambda link: link.start)
        return places

    def _resolve(
        self, place: Place, references: Sequence[Reference], titled: list[PhraseMention], titles: dict[str, list[Title]]
    ) -> Iterator[Link]:
        here, used = place.document, set[PhraseMention]()
        for reference in references:
            link = Link(place, reference.piece, reference.start, reference.stance, here, (), reference.paragraphs)
            if reference.is_hyperlink:
                used.update(m for m in titled if m.start < reference.stop and reference.start < m.stop)
                yield from self._into(titles.get(reference.handle, ()), reference, link)
                continue
            if not reference.low:
                yield replace(link, passages=self.same_section(place))
                continue
            if name := next((mention for mention in titled if _names_document_of(mention, reference)), None):
                stance = name.stance if link.stance == "refers" else link.stance
                found = list(self._into(_meant(titles[name.phrase], place), reference, replace(link, stance=stance)))
                # Without wording that shows another document, the title may stand there by chance.
                if reference.is_foreign or any(each.passages for each in found):
                    used.add(name)
                    yield from found
                    continue
            if reference.is_foreign:
                continue
            if own := self._passages(here, reference):
                yield replace(link, passages=own)
            else:  # To the files that are sections of one work.
                others = (each for each in titles.get(reference.handle, ()) if each.document != here)
                yield from (replace(link, document=each.document, paragraphs=()) for each in others)
        for mention in (each for each in titled if each not in used and not _is_plain_word(each)):
            for document, certainty in certainties(_meant(titles[mention.phrase], place)).items():
                if document != here:
                    certainty *= 1.0 if mention.is_capitalised else _UNSURE
                    yield Link(place, mention.piece, mention.start, mention.stance, document, certainty=certainty)

    def _into(self, bearers: Sequence[Title], reference: Reference, link: Link) -> Iterator[Link]:
        """Where the section cannot be found, the link leads to the whole document."""
        for document, certainty in certainties(bearers).items():
            if passages := self._passages(document, reference):
                yield replace(link, document=document, passages=passages, certainty=certainty)
            elif document != link.source.document:
                yield replace(link, document=document, paragraphs=(), certainty=certainty)

    def _passages(self, document: str, reference: Reference) -> tuple[int, ...]:
        if not (reference.anchor or reference.low):
            return ()
        addressed = [(each.ordinal, address) for each in self.store.sections(document) for address in each.addresses]
        if reference.anchor:
            return tuple(sorted({ordinal for ordinal, address in addressed if address.anchor == reference.anchor}))
        low, high = reference.low, reference.high
        unit = reference.unit if any(address.unit == reference.unit for _, address in addressed) else ""
        # "3.2" is the same section, whether it is called a chapter or a clause.
        numbered = ((ordinal, each.number) for ordinal, each in addressed if each.unit == unit or len(low) > 1)
        return tuple(sorted({ordinal for ordinal, number in numbered if low <= number and number[: len(high)] <= high}))


def _names_document_of(mention: PhraseMention, reference: Reference) -> bool:
    follows = reference.stop <= mention.start <= reference.name_start
    return mention.piece == reference.piece and (follows or 0 <= reference.start - mention.stop <= _NAME_GAP)


def _is_plain_word(mention: PhraseMention) -> bool:
    return mention.stance == "refers" and not mention.is_capitalised and " " not in mention.phrase


def _meant(bearers: Sequence[Title], place: Place) -> Sequence[Title]:
    """A document that gives its own title means itself."""
    return [title for title in bearers if title.document == place.document] or bearers
