"""Takes a computed draft apart into what a model may word, and puts it together again with the model's claims.

Whatever no claim stands for stays as the templates wrote it: the verdict, what was understood, a rule's own words.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from agent.documents.passages import Window
from agent.drafting.draft import Draft, shown
from agent.drafting.wording import TAG, inert
from agent.language.grammar import detect_language
from agent.language.words import clean
from agent.understanding.lexicon import Lexicon
from agent.verdicts.rules import Rule
from graph_schema import service_desk as desk
from graph_schema.facts import Fact, Relation, keys_in

# An indented line goes on with the one before, unless it is the quote under a fact.
_PART_END = re.compile(r"\n(?!  )|(?<=\]:)\n")
_INLINE_TAGS = re.compile(r" ?\[[GS]\d+(?:, ?[GS]\d+)*\]")


@dataclass(frozen=True)
class Claim:
    text: str
    tags: tuple[str, ...]

    @classmethod
    def of(cls, text: str, tags: Iterable[str]) -> "Claim":
        text = clean(text)
        inline = re.findall(r"[GS]\d+", "".join(_INLINE_TAGS.findall(text)))
        return cls(_INLINE_TAGS.sub("", text).strip(), tuple(dict.fromkeys([*tags, *inline])))


@dataclass(frozen=True)
class TaggedSource:
    """A line of FACTS, under the first of its tags, or a passage of EVIDENCE."""

    tag: str
    text: str
    language: str
    window: Window | None = None
    tags: tuple[str, ...] = ()
    facts: tuple[Fact, ...] = ()
    # Of a rule, an exception or a blocking state: what it does, where all of `needs` and one of `one_of` hold.
    effect: Literal["permits", "forbids"] | None = None
    needs: tuple[str, ...] = ()
    one_of: tuple[str, ...] = ()
    roles: tuple[str, ...] = ()
    # What the asker has said rules it out.
    is_void: bool = False

    @property
    def limits(self) -> tuple[str, ...]:
        return *self.needs, *self.one_of

    @property
    def keys(self) -> set[str]:
        return {*keys_in(self.facts), *self.limits, *self.roles}


@dataclass(frozen=True)
class Ruled:
    """What a verdict was computed for, and from."""

    action: str
    roles: Sequence[str]
    units: Sequence[Rule]
    ruled_out: Sequence[Rule]
    # What the asker has said to hold, or not to.
    settled: dict[str, bool]


@dataclass(frozen=True)
class Brief:
    """All that a model is told about an answer, and all that its claims are judged by."""

    question: str
    language: str
    draft: Draft
    lexicon: Lexicon
    # Whether the answer is a passage rather than the graph's.
    is_prose: bool
    asker_roles: Sequence[str] = ()
    ruled: Ruled | None = None

    def called(self, key: str) -> str:
        return inert(self.lexicon.called(key, self.language))

    @cached_property
    def parts(self) -> list[str]:
        return _PART_END.split(self.draft.text)

    @cached_property
    def opening(self) -> str:
        first = next((n for n, part in enumerate(self.parts) if TAG.search(part)), 0)
        return "\n".join(self.parts[:first]).strip()

    @cached_property
    def places(self) -> dict[int, TaggedSource]:
        """By the number of its part."""
        found: dict[int, TaggedSource] = {}
        for number, part in enumerate(self.parts):
            if source := self._source(part, {each.tag for each in found.values()}):
                found[number] = source
        return found

    @cached_property
    def sources(self) -> dict[str, TaggedSource]:
        return {source.tag: source for source in self.places.values()}

    def cited(self, claim: Claim) -> list[TaggedSource]:
        return [self.sources[tag] for tag in claim.tags if tag in self.sources]

    def replaces(self, source: TaggedSource) -> bool:
        """Whether claims that cite it are printed in its place, rather than beside it."""
        return not source.window or (self.is_prose and source.language == self.language)

    def with_claims(self, claims: Sequence[Claim]) -> Draft:
        """Each claim stands where the first of its sources stood. A translation is followed by its original."""
        text = "\n".join(self._lines(claims))
        order = TAG.findall(text)
        citations = sorted(self.draft.citations, key=lambda citation: order.index(citation.tag))
        return replace(self.draft, text=text, citations=citations, computed=self.draft.text)

    def _lines(self, claims: Sequence[Claim]) -> Iterator[str]:
        place_of = {source.tag: number for number, source in self.places.items()}
        cited = {place_of[tag] for claim in claims for tag in claim.tags}
        is_list = any(piece.kind == "item" for window in self.draft.passages.values() for piece in window.pieces)

        def here(number: int) -> list[Claim]:
            return [claim for claim in claims if min(map(place_of.__getitem__, claim.tags)) == number]

        def is_replaced(number: int) -> bool:
            return number in cited and self.replaces(self.places[number])

        for number, part in enumerate(self.parts):
            if here(number):
                yield ("\n" if is_list else " ").join(map(self._tagged, here(number)))
            leads_nowhere = part.endswith(":") and is_replaced(number + 1) and not here(number + 1)
            if not is_replaced(number) and not (leads_nowhere and not TAG.search(part)):
                yield part

    def _tagged(self, claim: Claim) -> str:
        tags = dict.fromkeys(tag for source in self.cited(claim) for tag in source.tags)
        return f"{claim.text.rstrip('.')} {''.join(f'[{tag}]' for tag in tags)}."

    def _source(self, part: str, taken: set[str]) -> TaggedSource | None:
        tags = tuple(dict.fromkeys(TAG.findall(part)))
        if facts := [tag for tag in tags if tag in self.draft.facts]:
            # Beside a passage, a fact is a warning of an exception, which no model is to touch.
            tag = next((tag for tag in facts if tag not in taken and not self.is_prose), None)
            return self._fact_source(tag, tags, part) if tag else None
        window = self.draft.passages[tags[0]] if len(tags) == 1 else None
        if window is None or tags[0] in taken or inert(shown(window)) not in part:
            return None  # A section that is only named.
        if self.is_prose and part.startswith(" "):
            return None
        return TaggedSource(tags[0], shown(window), detect_language(window.passage.text, self.language), window, tags)

    def _fact_source(self, tag: str, tags: tuple[str, ...], part: str) -> TaggedSource:
        facts = tuple(self.draft.facts[each] for each in tags if each in self.draft.facts)
        text = _INLINE_TAGS.sub("", part).strip().rstrip(":.") + "."
        source = TaggedSource(tag, text, self.language, tags=tags, facts=facts)
        if self.ruled is None:
            return source
        if states := [each.origin for each in facts if isinstance(each, Relation) and each.type == desk.BLOCKS]:
            return replace(source, effect="forbids", one_of=tuple(states))
        units = (*self.ruled.units, *self.ruled.ruled_out)
        if unit := next((unit for unit in units if unit.key == facts[0].title), None):
            needs, one_of, roles = (tuple(sorted(keys)) for keys in (unit.conditions, unit.types, unit.roles))
            effect: Literal["permits", "forbids"] = "permits" if unit.permits else "forbids"
            is_void = unit in self.ruled.ruled_out
            return replace(source, effect=effect, needs=needs, one_of=one_of, roles=roles, is_void=is_void)
        return source
