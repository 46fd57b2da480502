"""A draft, and the writer that gives out its citation tags."""

import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from agent.documents.passages import Window
from agent.domain.amounts import Amount
from agent.domain.answers import MAX_REPLY_CHARACTERS, Citation, Named, Typed, Verdict
from agent.domain.memory import Offer
from agent.drafting.wording import TAG, Wording, inert
from agent.language.splitting import split_text
from agent.understanding.fact_sources import SourceFinder
from agent.understanding.lexicon import Lexicon
from graph_schema.facts import Fact, Relation
from graph_schema.service_desk import UNITS

# Leaves room for a line on the ticket, and one that says that the text was cut.
_MOST_CHARACTERS = MAX_REPLY_CHARACTERS - 300
_ASKER_CHARACTERS = 120


@dataclass(frozen=True)
class Draft:
    text: str = ""
    verdict: Verdict | None = None
    value: Amount | None = None
    conditions: list[Named] = field(default_factory=list)
    entities: list[Typed] = field(default_factory=list)
    prompt: str | None = None
    options: list[Named] = field(default_factory=list)
    citations: list[Citation] = field(default_factory=list)
    # FACTS and EVIDENCE, by tag.
    facts: dict[str, Fact] = field(default_factory=dict)
    passages: dict[str, Window] = field(default_factory=dict)
    # Text with numbers that no fact holds: counts, the ontology's labels, the question's bounds.
    given: list[str] = field(default_factory=list)

    @property
    def fits(self) -> bool:
        return len(self.text) <= _MOST_CHARACTERS

    @property
    def whole(self) -> str:
        """As a conversation keeps it."""
        return "\n\n".join(filter(None, (self.text, self.prompt)))

    @property
    def cited_quotes(self) -> list[str]:
        return [each.quote for each in self.citations]

    def followed_by(self, heading: str, other: "Draft") -> "Draft":
        """With the other's tags numbered on from this one's. It has no verdict and asks nothing."""
        before = {"G": len(self.facts), "S": len(self.passages)}
        tags = {tag: f"{tag[0]}{int(tag[1:]) + before[tag[0]]}" for tag in (*other.facts, *other.passages)}
        text = TAG.sub(lambda found: f"[{tags[found[1]]}]", other.text)
        return Draft(
            text=f"{self.text}\n\n{heading}\n{text}".strip(),
            conditions=[*self.conditions, *(each for each in other.conditions if each not in self.conditions)],
            entities=[*self.entities, *(each for each in other.entities if each not in self.entities)],
            citations=[*self.citations, *(each.model_copy(update={"tag": tags[each.tag]}) for each in other.citations)],
            facts=self.facts | {tags[tag]: fact for tag, fact in other.facts.items()},
            passages=self.passages | {tags[tag]: window for tag, window in other.passages.items()},
        )

    def with_text(self, lines: Sequence[str]) -> "Draft":
        """It keeps the citations whose tags the text has, in the text's order."""
        text = "\n".join(lines).strip()
        order = TAG.findall(text)
        cited = sorted((each for each in self.citations if each.tag in order), key=lambda each: order.index(each.tag))
        return replace(self, text=text, citations=cited)


class Writer(Wording):
    """Collects a draft's tags. With `plain`, the repair after a failed gate, facts are cited without their quotes."""

    def __init__(self, language: str, lexicon: Lexicon, sources: SourceFinder, plain: bool = False) -> None:
        super().__init__(language)
        self.lexicon, self.sources, self.plain = lexicon, sources, plain
        self.citations: list[Citation] = []
        # As in `Draft`.
        self.facts: dict[str, Fact] = {}
        self.passages: dict[str, Window] = {}
        self.given: list[str] = []
        self.entities: list[Typed] = []

    def name(self, key: str) -> str:
        return inert(self.lexicon.called(key, self.language))

    def names(self, keys: Iterable[str], conjunction: str = "and", quoted: bool = True) -> str:
        names = map(self.name, dict.fromkeys(keys))
        return self.join(map(self.quoted, names) if quoted else names, conjunction)

    def asker_words(self, said: Iterable[str]) -> str:
        """Parts of the question, quoted. Their numbers need no source."""
        parts = [textwrap.shorten(each, _ASKER_CHARACTERS, placeholder=" …") for each in said]
        self.given += parts
        return self.join(map(self.quoted, parts))

    def named(self, keys: Iterable[str]) -> list[Named]:
        return [Named(key=key, name=self.name(key)) for key in keys]

    def typed(self, keys: Iterable[str]) -> list[Typed]:
        return [Typed(key=key, name=self.name(key), type=self.lexicon.type(key)) for key in keys]

    def relation(self, fact: Relation) -> str:
        label = self.lexicon.ontology.label(fact.type, self.language)
        return f"{self.quoted(self.name(fact.origin))} {inert(label)} {self.quoted(self.name(fact.target))}"

    def more(self, count: int) -> str:
        self.given.append(str(count))
        return self.say("and_more", count=count)

    def cite(self, *facts: Fact) -> str:
        return "".join(f"[{tag}]" for tag in dict.fromkeys(map(self._tag_fact, facts)))

    def quote(self, window: Window, limit: int | None = None, place: str | None = None) -> str:
        """The window's words with their tag and place, by default all its headings. `limit` is never for an answer."""
        tag = self._tag_of(window)
        verbatim, display = " ".join(piece.text for piece in window.pieces), shown(window)
        if limit and len(display) > limit:
            display = textwrap.shorten(display, limit, placeholder=" …")
            verbatim = textwrap.shorten(verbatim, limit, placeholder="")
        if tag is None:
            tag = f"S{len(self.passages) + 1}"
            self.passages[tag] = window
            self.citations.append(_citation(tag, window.passage.document, window, verbatim))
        place = inert(window.passage.heading or window.passage.document if place is None else place)
        return f"{self.quoted(display)} ({place}) [{tag}]" if place else f"{self.quoted(display)} [{tag}]"

    def supported(self, claim: str, fact: Fact, limit: int | None = None) -> str:
        """A claim with its fact's tag and, on the next line, the fact's quote."""
        window = self.sources.locate(fact)
        if window is None or self.plain or not fact.quote:
            place = (window.passage.heading if window else "") or fact.source
            return f"{claim} ({inert(place or '')}) {self.cite(fact)}."
        if tag := self._tag_of(window):
            return f"{claim} {self.cite(fact)}[{tag}]."
        return f"{claim} {self.cite(fact)}:\n  {self.quote(window, limit)}"

    def briefly_supported(self, claim: str, fact: Fact) -> str:
        """In one line, and with only the document's title as the place."""
        window = self.sources.locate(fact)
        if window is None or self.plain or not fact.quote or self._tag_of(window):
            return self.supported(claim, fact)
        quote = self.quote(window, place=window.passage.title or window.passage.document)
        return self.say("entry", name=claim, text=f"{quote}{self.cite(fact)}")

    def finish(self, lines: Sequence[str]) -> Draft:
        tagged = Draft(citations=self.citations, facts=dict(self.facts), passages=dict(self.passages))
        return replace(tagged, given=list(self.given), entities=self.entities).with_text(lines)

    def asking(self, draft: Draft, offer: Offer) -> Draft:
        """The draft with what it asks in turn."""
        prompt = self.say("ask_desk") if offer.kind == "desk" else draft.prompt
        if offer.kind in ("condition", "scope", "amount"):
            unit = self.lexicon.terms.units.get(offer.keys[0], "")
            unit = self.say(f"unit_{unit}", number="").strip() or "1, 2, 3 …" if unit in UNITS else unit
            prompt = self.say(f"ask_{offer.kind}", name=self.names(offer.keys[:1]), unit=unit)
        labels = {key: self.name(key) if key in offer.keys else self.say(f"choice_{key}") for key in offer.choices}
        return replace(draft, prompt=prompt, options=[Named(key=key, name=name) for key, name in labels.items()])

    def cut_to_fit(self, draft: Draft) -> Draft:
        """For a hand-over or a question back, which claim nothing. An answer is given whole or not at all."""
        return (
            draft
            if draft.fits
            else draft.with_text([split_text(draft.text, _MOST_CHARACTERS)[0], self.say("list_cut")])
        )

    def _tag_of(self, window: Window) -> str | None:
        return next((tag for tag, known in self.passages.items() if known == window), None)

    def _tag_fact(self, fact: Fact) -> str:
        if known := [tag for tag, cited in self.facts.items() if cited == fact]:
            return known[0]
        tag = f"G{len(self.facts) + 1}"
        self.facts[tag] = fact
        window = self.sources.locate(fact)
        quote = fact.quote or (" ".join(piece.text for piece in window.pieces) if window else "")
        self.citations.append(_citation(tag, fact.source or "", window, quote, fact.title))
        return tag


def _citation(tag: str, document: str, window: Window | None, quote: str, fact: str | None = None) -> Citation:
    if window is None:
        return Citation(tag=tag, document=document, quote=quote, fact=fact)
    return Citation.at(window, tag=tag, document=document, quote=quote, fact=fact)


def shown(window: Window) -> str:
    text, previous = "", None
    for piece in window.pieces:
        runs_on = piece.kind == previous and piece.kind in ("text", "warning")
        text += ("" if previous is None else " " if runs_on else "\n  ") + piece.shown
        previous = piece.kind
    return text
