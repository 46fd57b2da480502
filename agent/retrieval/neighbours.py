"""The documents that a question names, and the passages that links join to them or to the best text hits."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from agent.documents.passages import Window
from agent.documents.references.phrases import Occurrence, longest, runs_of_words
from agent.models.kinds import Vectors
from agent.retrieval.hops import is_asked
from agent.retrieval.links import NAMESAKES, Links, certainties, place_of
from agent.stores import links as stored
from agent.stores.links import Place
from agent.understanding.parsing import ParsedQuestion

# What more passages than this refer to, or mention, says nothing about any of them.
HUB = 20
_NAMED = 5
_SECONDED = 10
_PER_SEED = 3
_PER_ENTITY = 3
# How much a link counts beside one that the passage itself makes.
_BACKWARDS, _SHARED_ENTITY = 0.4, 0.3
# A link that is no surer than this, as a title in lower case is, is not followed backwards.
_DOUBTFUL = 0.25
_LIKE_A_WORD_ASKED = 2.0


@dataclass(frozen=True)
class _Step:
    document: str
    passages: tuple[int, ...]
    weight: float


class Neighbours:
    def __init__(self, question: ParsedQuestion, vector: Vectors, found: Sequence[Window], links: Links) -> None:
        """`found` is what text search has, best first."""
        self._question, self._vector, self._found, self._links = question, vector, found, links

    def named(self) -> list[Window]:
        """A title in lower case may be ordinary words, so it counts only if the question holds no other."""
        runs = list(runs_of_words(self._question.text))
        titles = stored.titles(self._links.snapshot, (run.phrase for run in runs), NAMESAKES)
        known = longest([run for run in runs if run.phrase in titles])
        # One word may be a title by chance, so text search must second it.
        seconded = list(dict.fromkeys(window.passage.document for window in self._found))[:_SECONDED]
        known = [run for run in known if " " in run.phrase or any(t.document in seconded for t in titles[run.phrase])]
        chosen = [run for run in known if self._stands_out(run)] or known
        rankings = []
        for run in sorted(chosen, key=lambda run: run.start - run.stop)[:_NAMED]:
            meant = certainties(titles[run.phrase])
            rankings.append(self._best([_Step(document, (), certainty) for document, certainty in meant.items()]))
        return _in_turns(rankings)[:_NAMED]

    def of_named(self, named: Sequence[Window]) -> list[Window]:
        """A document's opening says what it is about, so its links count beside those of the best passage."""
        rankings = []
        for window in named:
            document = window.passage.document
            steps = self._steps(
                stored.openings(self._links.snapshot, sorted({(document, 0), place_of(window.passage)}))
            )
            others = [step for step in steps if all(step.document != each.passage.document for each in named)]
            rankings.append(self._best(others)[:_PER_SEED])
        return _in_turns(rankings)

    def of_best_hits(self, count: int) -> list[Window]:
        """The hits come first, so that no neighbour passes the hit that led to it."""
        first: dict[Place, Window] = {}
        for window in self._found:
            first.setdefault(place_of(window.passage), window)
        seeds = list(first.values())[:count]
        neighbours = _in_turns([self._best(list(self._steps([seed])))[:_PER_SEED] for seed in seeds])
        return list(dict.fromkeys([*seeds, *neighbours[:_PER_SEED]])) if neighbours else []

    def mentioning(self, keys: Sequence[str]) -> list[Window]:
        return _in_turns([self._best(steps)[:_PER_ENTITY] for steps in self._to_mentions(keys, 1.0)])

    def _steps(self, seeds: Sequence[Window]) -> Iterator[_Step]:
        passages = {place_of(seed.passage): seed.passage for seed in seeds}
        for order, link in enumerate(self._links.leaving(passages)):
            if not (link.reaches(link.source) and link.passages):
                asked = _LIKE_A_WORD_ASKED if is_asked(link, passages[link.source], self._question) else 1.0
                weight = link.certainty * asked * (1 + 1 / (order + 2))
                yield _Step(link.document, link.passages, weight)
        for place in passages:
            for link in self._links.reaching(place, HUB):
                if link.source not in passages and link.certainty > _DOUBTFUL:
                    yield _to(link.source, _BACKWARDS * link.certainty)
        keys = [key for found in self._links.entities_in(list(passages)).values() for key in found]
        for steps in self._to_mentions(keys[:HUB], _SHARED_ENTITY):
            yield from (step for step in steps if (step.document, *step.passages) not in passages)

    def _to_mentions(self, keys: Sequence[str], weight: float) -> list[list[_Step]]:
        """For each entity. The fewer passages mention it, the more each counts."""
        places = stored.mentioning(self._links.snapshot, keys, HUB) if keys else {}
        mentioned = self._links.entities_in([place for found in places.values() for place in found])
        confirmed = ([place for place in places.get(key, ()) if key in mentioned[place]] for key in keys)
        return [[_to(place, weight / len(found)) for place in found] for found in confirmed]

    def _best(self, steps: Sequence[_Step]) -> list[Window]:
        """One window for each step: text search's own where it has one, so that the rankings can agree on it."""
        if not steps:
            return []
        nearest = stored.nearest_within(self._links.snapshot, [(s.document, s.passages) for s in steps], self._vector)
        scored = []
        for index, (window, likeness) in nearest.items():
            step = steps[index]
            hits = (w for w in self._found if w.passage.document == step.document)
            window = next((w for w in hits if not step.passages or w.passage.ordinal in step.passages), window)
            scored.append((-step.weight * (1 + likeness), window.place, window))
        return list(dict.fromkeys(window for *_, window in sorted(scored, key=lambda each: each[:2])))

    def _stands_out(self, run: Occurrence) -> bool:
        written = self._question.text[run.start + (run.start == 0) : run.stop]
        return written != written.lower()


def _to(place: Place, weight: float) -> _Step:
    return _Step(place[0], (place[1],), weight)


def _in_turns(rankings: Sequence[Sequence[Window]]) -> list[Window]:
    return list(dict.fromkeys(window for row in zip_longest(*rankings) for window in row if window))
