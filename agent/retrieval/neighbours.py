"""The documents that a question names, and the passages that links join to them or to the best text hits."""

from collections.abc import Iterator, Sequence

from agent.documents.passages import Passage, Window
from agent.documents.references.phrases import Occurrence, longest, runs_of_words
from agent.language.grammar import detect_language
from agent.language.words import closest, words
from agent.models.vectors import Vectors
from agent.retrieval.coverage import words_of
from agent.retrieval.hops import Hops
from agent.retrieval.links import NAMESAKES, Link, Links, certainties
from agent.retrieval.next_hops import NextHops
from agent.retrieval.ranking import Rankings, in_turns
from agent.stores.links import Place, Target, place_of
from agent.understanding.descriptions import description_in
from agent.understanding.parsing import ParsedQuestion

# What more passages than this refer to, or mention, says nothing about any of them.
HUB = 20
_NAMED = 5
_SECONDED = 10
_PER_SEED = _PER_ENTITY = 3
# How much a link counts beside one that the passage itself makes.
_BACKWARDS, _SHARED_ENTITY = 0.4, 0.3
# A link that is no surer than this, as a title in lower case is, is not followed backwards.
_DOUBTFUL = 0.25
_SURE = 0.5
_LIKE_A_WORD_ASKED = 2.0
_LEAD_CHARACTERS, _LEAD_WORDS = 60, 2
_FOLLOWED = 20


class Neighbours:
    def __init__(self, question: ParsedQuestion, vector: Vectors, found: Sequence[Window], links: Links) -> None:
        """`found` is what text search has, best first."""
        self._question, self._vector, self._found, self._links = question, vector, found, links
        titles, self._titled = self._titled_in_question()
        self._named = {window.passage.document for window in self._titled}
        self._linked, self._hops = in_turns(map(self._of_titled, self._titled)), None
        if description := description_in(question, (question.words_at(each.start, each.stop) for each in titles)):
            search = NextHops(question, vector, links.store)
            self._hops = Hops(question, description, found, self._titled, self._linked, search)

    def rankings(self, keys: Sequence[str]) -> Rankings:
        """`keys` are the question's entities."""
        is_best_named = self._found[0].passage.document in self._named
        return {
            "title": self._titled,
            "title_links": self._linked,
            "hops": self._hops.chain() if self._hops else [],
            "links": [] if is_best_named else self._of_best_hits(1 if self._named else 2),
            "mentions": in_turns(self._best(targets)[:_PER_ENTITY] for targets in self._mentions_of(keys, 1.0)),
        }

    def leads_on(self) -> bool:
        """Whether the question only starts at the best passage, and needs another document too.

        A title in the question makes its document win by a wide margin, whatever is asked about it.
        """
        question, best = self._question, self._found[0].passage
        if self._hops and self._hops.is_one_hop_of_several():
            return True
        # What askers say of themselves is background, and no chain. Words cannot be compared across languages.
        is_personal = question.has(question.whole, question.grammar.first_person)
        is_foreign = detect_language(best.text, question.language) != question.language
        if best.document not in self._named or is_personal or is_foreign:
            return False
        asked, present = set(question.grammar.content_words(question.text)), words_of(best)
        missing = {word for word in asked if not closest(word, present, question.language)}
        if any(missing.intersection(words(each.passage.title)) for each in self._titled):
            return True
        if not missing:
            return False

        sources = dict(reversed(self._with_opening(best).items()))  # The best passage's own links first.
        leaving = (link for link in self._links.leaving(sources) if link.certainty >= _SURE)
        onward = [link for link in leaving if link.stance == "refers" and link.document != best.document][:_FOLLOWED]
        is_mostly_missing = 2 * len(missing) > len(asked.difference(words(best.title)))
        if any(is_mostly_missing or self._is_asked(link, sources[link.source]) for link in onward):
            return True
        targets = self._links.store.openings(Place(link.document, (*link.passages, 0)[0]) for link in onward)
        return any(closest(word, words_of(each.passage), question.language) for each in targets for word in missing)

    def _titled_in_question(self) -> tuple[list[Occurrence], list[Window]]:
        """The titles that are surely names, and a window of each document that is named.

        A title in lower case may be ordinary words, so it counts only if the question holds no other.
        """
        runs = list(runs_of_words(self._question.text))
        titles = self._links.store.titles((run.phrase for run in runs), NAMESAKES)
        known = longest([run for run in runs if run.phrase in titles])
        # One word may be a title by chance, so text search must second it.
        seconded = list(dict.fromkeys(window.passage.document for window in self._found))[:_SECONDED]
        known = [run for run in known if " " in run.phrase or any(t.document in seconded for t in titles[run.phrase])]
        standing_out = [run for run in known if self._stands_out(run)]
        chosen = sorted(standing_out or known, key=lambda run: run.start - run.stop)
        meant = (certainties(titles[run.phrase]).items() for run in chosen[:_NAMED])
        windows = in_turns(self._best([Target(document, (), sure) for document, sure in each]) for each in meant)
        is_uncased = self._question.text[1:].islower()
        return [run for run in known if " " in run.phrase] if is_uncased else standing_out, windows[:_NAMED]

    def _of_titled(self, window: Window) -> list[Window]:
        targets = self._targets(self._with_opening(window.passage))
        return self._best([each for each in targets if each.document not in self._named])[:_PER_SEED]

    def _of_best_hits(self, count: int) -> list[Window]:
        """The hits come first, so that no neighbour passes the hit that led to it."""
        first: dict[Place, Window] = {}
        for window in self._found:
            first.setdefault(place_of(window.passage), window)
        seeds = list(first.values())[:count]
        targets = (list(self._targets({place_of(seed.passage): seed.passage})) for seed in seeds)
        neighbours = in_turns(self._best(each)[:_PER_SEED] for each in targets)
        return list(dict.fromkeys([*seeds, *neighbours[:_PER_SEED]])) if neighbours else []

    def _with_opening(self, passage: Passage) -> dict[Place, Passage]:
        """A document's opening says what it is about, so its links count beside those of the passage."""
        (opening,) = self._links.store.openings([Place(passage.document, 0)])
        return {place_of(each): each for each in (opening.passage, passage)}

    def _targets(self, seeds: dict[Place, Passage]) -> Iterator[Target]:
        for order, link in enumerate(self._links.leaving(seeds)):
            if not (link.reaches(link.source) and link.passages):
                asked = _LIKE_A_WORD_ASKED if self._is_asked(link, seeds[link.source]) else 1.0
                yield Target(link.document, link.passages, link.certainty * asked * (1 + 1 / (order + 2)))
        for link in (link for place in seeds for link in self._links.reaching(place, HUB)):
            if link.source not in seeds and link.certainty > _DOUBTFUL:
                yield Target(link.source.document, (link.source.ordinal,), _BACKWARDS * link.certainty)
        keys = [key for found in self._links.entities_in(seeds).values() for key in found]
        for targets in self._mentions_of(keys[:HUB], _SHARED_ENTITY):
            yield from (each for each in targets if (each.document, *each.passages) not in seeds)

    def _mentions_of(self, keys: Sequence[str], weight: float) -> list[list[Target]]:
        """For each entity. The fewer passages mention it, the more each counts."""
        places = self._links.store.mentioning(keys, HUB)
        mentioned = self._links.entities_in(place for found in places.values() for place in found)
        confirmed = ([place for place in places.get(key, ()) if key in mentioned[place]] for key in keys)
        return [[Target(each.document, (each.ordinal,), weight / len(found)) for each in found] for found in confirmed]

    def _best(self, targets: Sequence[Target]) -> list[Window]:
        """One window for each target: text search's own where it has one, so that the rankings can agree on it."""
        scored = []
        for (document, passages, weight), nearest, likeness in self._links.store.nearest_within(targets, self._vector):
            hits = (hit for hit in self._found if hit.passage.document == document)
            window = next((hit for hit in hits if not passages or hit.passage.ordinal in passages), nearest)
            scored.append(((-weight * (1 + likeness), window.place), window))
        return list(dict.fromkeys(window for _, window in sorted(scored, key=lambda each: each[0])))

    def _is_asked(self, link: Link, source: Passage) -> bool:
        """Whether the words that lead up to the link are among the question's."""
        question, content = self._question, self._question.grammar.content_words
        lead = content(source.text[max(0, link.start - _LEAD_CHARACTERS) : link.start])[-_LEAD_WORDS:]
        asked = set(content(question.text)) - set(words(source.title))
        return any(closest(word, asked, question.language) for word in lead)

    def _stands_out(self, run: Occurrence) -> bool:
        written = self._question.text[run.start + (run.start == 0) : run.stop]
        return written != written.lower()
