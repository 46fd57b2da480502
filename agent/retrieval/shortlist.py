"""The passages and facts that a chat model is shown in one round, each sentence and fact under a number."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from agent.documents.passages import Passage, Window
from agent.language.grammar import detect_language
from agent.language.markup import addresses_a_model
from agent.language.terms import query_terms
from agent.models.search_models import Models
from agent.retrieval.evidence import Evidence
from agent.retrieval.links import Links
from agent.retrieval.provisos import find_provisos
from agent.retrieval.ranking import fuse, in_turns
from agent.stores.links import Place, place_of
from agent.stores.snapshot import SEARCHED, Snapshot
from graph_schema.facts import Relation

_FOUND = 12
# Each search's best are shown even if no other search agrees: in a chain, each search is for another link.
_LEADERS = 2
# The rules and exceptions that are linked to so many of the first passages are shown as well, up to a limit.
_WITH_PROVISOS, _PROVISOS = 4, 4
# Nearly all passages are shorter. A long list or table is shown block by block.
_BLOCK_CHARACTERS = 3000
# On each side of a block whose neighbours are asked for, as far as its section goes.
_BLOCKS_AROUND = 4


@dataclass(frozen=True)
class Shortlist:
    blocks: tuple[Window, ...] = ()
    # Those whose section has more, before or after, that is not shown.
    partial: frozenset[Window] = frozenset()
    facts: tuple[Relation, ...] = ()
    # Whether a traversal found more facts than these.
    has_more_facts: bool = False

    @cached_property
    def sentences(self) -> Mapping[str, Window]:
        """By their numbers, such as 3.2. One that gives orders to a model is no evidence, and is left out."""
        return {
            f"{n}.{at + 1}": Window(block.passage, at, at)
            for n, block in enumerate(self.blocks, start=1)
            for at in sorted({block.list_opening, *range(block.first, block.last + 1)})
            if not addresses_a_model(block.passage.pieces[at].shown)
        }

    @cached_property
    def numbered_facts(self) -> Mapping[str, Relation]:
        return {f"F{n}": fact for n, fact in enumerate(self.facts, start=1)}

    def picked(self, numbers: Iterable[str]) -> list[Window]:
        return [self.sentences[each] for each in dict.fromkeys(numbers) if each in self.sentences]

    def shows(self, window: Window) -> bool:
        return block_of(window) in self.blocks

    def described(self) -> list[dict[str, object]]:
        return [
            {
                "passage": n,
                "document": block.passage.document,
                "heading": "" if addresses_a_model(block.passage.heading) else block.passage.heading,
                "sentences": {
                    at: each.pieces[0].shown for at, each in self.sentences.items() if at.startswith(f"{n}.")
                },
                **({"section_goes_on": True} if block in self.partial else {}),
            }
            for n, block in enumerate(self.blocks, start=1)
        ]


class Shortlister:
    def __init__(self, language: str, snapshot: Snapshot, models: Models) -> None:
        self._language, self._snapshot, self._models, self._links = language, snapshot, models, Links(snapshot)

    def first(self, evidence: Evidence, queries: Sequence[str], limit: int = _FOUND) -> list[Window]:
        """From the search for the question itself, by relevance and by fused rank, and from the reader's queries."""
        by_fusion = sorted(evidence.hits, key=lambda hit: -hit.fused)
        own = [[hit.window for hit in hits] for hits in (evidence.hits, by_fusion)]
        return self._best([*own, *map(self._search, queries)], (), limit)

    def further(self, queries: Sequence[str], seen: Collection[Window]) -> list[Window]:
        return self._best(list(map(self._search, queries)), seen, _FOUND)

    def around(self, block: Window) -> list[Window]:
        """The blocks of its section near it, and one more on each side."""
        place = place_of(block.passage)
        section, count = self._links.same_section(place), len(self._links.store.sections(place.document))
        near = range(max(place.ordinal - _BLOCKS_AROUND, 0), min(place.ordinal + _BLOCKS_AROUND + 1, count))
        places = (Place(place.document, n) for n in near if n in section or abs(n - place.ordinal) == 1)
        blocks = [each for opening in self._links.store.openings(places) for each in _blocks(opening.passage)]
        return blocks[max(blocks.index(block) - _BLOCKS_AROUND, 0) : blocks.index(block) + _BLOCKS_AROUND + 1]

    def _provisos(self, windows: Sequence[Window]) -> list[Window]:
        """The rules and exceptions that links join to any of these."""
        return in_turns(find_provisos([each, *windows], self._links).windows for each in windows)

    def exceptions(self, window: Window) -> list[Window]:
        return find_provisos([window], self._links).exceptions

    def shortlist(self, windows: Iterable[Window], facts: Iterable[Relation] = (), has_more: bool = False) -> Shortlist:
        blocks = tuple(dict.fromkeys(map(block_of, windows)))
        partial = frozenset(block for block in blocks if not set(self._beside(block)) <= _edges(blocks))
        return Shortlist(blocks, partial, tuple({each.title: each for each in facts}.values()), has_more)

    def _search(self, query: str) -> list[Window]:
        (vector,) = self._models.embed([query])
        terms = query_terms(query, detect_language(query, self._language))
        found = {"bm25": self._snapshot.matching(terms, SEARCHED), "dense": self._snapshot.nearest(vector)}
        best = in_turns(found.values())
        order = fuse({name: map(block_of, each) for name, each in found.items()}, dict.fromkeys(found, 1.0))
        # The words' own best match stays near the top, though the embedder may not know a rare name.
        ranked = [next(window for window in best if block_of(window) == block) for block in order]
        return [*ranked[:1], *found["bm25"][:1], *ranked[1:]]

    def _best(self, rankings: Sequence[Sequence[Window]], seen: Collection[Window], limit: int) -> list[Window]:
        hit = {block_of(window): window for window in reversed(in_turns(rankings))}
        blocks = {str(n): list(dict.fromkeys(map(block_of, each))) for n, each in enumerate(rankings)}
        leaders = in_turns(each[:_LEADERS] for each in blocks.values())
        rest = (block for block in fuse(blocks, dict.fromkeys(blocks, 1.0)) if block not in seen)
        chosen = list(dict.fromkeys([*leaders, *rest]))[:limit]
        linked = map(block_of, self._provisos([hit[block] for block in chosen[:_WITH_PROVISOS]]))
        return [*chosen, *[block for block in dict.fromkeys(linked) if block not in chosen][:_PROVISOS]]

    def _beside(self, block: Window) -> Iterator[tuple[Place, int]]:
        """The pieces just before and after it in its section. -1 stands for a passage's last."""
        place = place_of(block.passage)
        section = self._links.same_section(place)
        if block.first > 0:
            yield place, block.first - 1
        elif place.ordinal - 1 in section:
            yield Place(place.document, place.ordinal - 1), -1
        if block.last + 1 < len(block.passage.pieces):
            yield place, block.last + 1
        elif place.ordinal + 1 in section:
            yield Place(place.document, place.ordinal + 1), 0


def block_of(window: Window) -> Window:
    return next(block for block in _blocks(window.passage) if block.last >= window.first)


def _blocks(passage: Passage) -> Iterator[Window]:
    first, size = 0, 0
    for at, piece in enumerate(passage.pieces):
        if size and size + len(piece.shown) > _BLOCK_CHARACTERS:
            yield Window(passage, first, at - 1)
            first, size = at, 0
        size += len(piece.shown)
    yield Window(passage, first, len(passage.pieces) - 1)


def _edges(blocks: Iterable[Window]) -> set[tuple[Place, int]]:
    """Their first and last pieces, as `_beside` names them."""
    ends = ((each, -1 if each.last + 1 == len(each.passage.pieces) else each.last) for each in blocks)
    return {(place_of(block.passage), at) for block, last in ends for at in (block.first, last)}
