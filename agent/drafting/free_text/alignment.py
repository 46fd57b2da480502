"""Finds, for each sentence of a claim, the sentences of its cited sources that it restates."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from rapidfuzz.distance import Postfix

from agent.drafting.free_text.clauses import Clause, Names, Sentence, tokens
from agent.drafting.free_text.sources import Brief, Claim, TaggedSource
from agent.language.splitting import sentences
from agent.language.words import COMPOUND, TYPO, likeness
from agent.models.search_models import Models
from agent.models.vectors import Vectors
from graph_schema.service_desk import RULE_CLASSES

# Cosines. Opposites are close too, up to about the first of these, so many a true synonym is refused.
_SYNONYM = 0.78
_TRANSLATION = 0.7
_LONGER_IN_TRANSLATION = 1.7
_WORDS_COMPARED = 12
_ITEM_MARK = re.compile(r"^(\d{1,2}[.)]|[•◦-]) ")


@dataclass
class Restated:
    """One sentence of a claim."""

    sentence: Sentence
    cited: list[TaggedSource]
    originals: list[Sentence]
    # For each of its words, those of the sources that mean the same.
    meanings: dict[str, set[str]] = field(default_factory=dict)
    # The sentences in another language that it translates.
    translates: list[Sentence] = field(default_factory=list)

    @property
    def unsupported(self) -> list[str]:
        return [] if self.translates else sorted(word for word, same in self.meanings.items() if not same)

    @cached_property
    def drawn_on(self) -> list[Sentence]:
        """As few sentences of the sources as hold its words."""
        if self.translates:
            return self.translates
        left, found = set(self.sentence.content) - set(self.unsupported), list[Sentence]()

        def fit(original: Sentence) -> tuple[int, int]:
            return len(self._shared(left, original.content)), len({*original.numbers} & {*self.sentence.numbers})

        while (best := max(self.originals, key=fit)) not in found and fit(best)[0]:
            found.append(best)
            left -= self._shared(left, best.content)
        return found

    def nearest(self, clause: Clause) -> list[tuple[Sentence, Clause]]:
        """Of those sentences, the clauses that share the most words with this one."""
        pairs = [(original, each) for original in self.drawn_on for each in original.clauses]
        scores = [len(self._shared(clause.content, each.content)) for _, each in pairs]
        return [pair for pair, score in zip(pairs, scores, strict=True) if score == max(scores)]

    def _shared(self, own: Iterable[str], other: Iterable[str]) -> set[str]:
        return {word for word in own if self.meanings[word].intersection(other)}


class Aligner:
    def __init__(self, brief: Brief, models: Models) -> None:
        self._brief, self._models, lexicon = brief, models, brief.lexicon
        self._vectors: dict[str, Vectors] = {}
        ruled, sources = brief.ruled, brief.sources.values()
        # What was asked about may be named in any claim.
        self.given = {*([ruled.action, *ruled.roles, *ruled.settled] if ruled else [])}
        keys = [*(key for each in sources for key in each.limits), *sorted(self.given)]
        keys += sorted(key for each in sources for key in each.keys)
        lexicon.entities.load(keys)
        names = {key: lexicon.names(key) for key in keys if lexicon.knows(key)}
        # A rule's name is often a statement, which only quotation marks keep from being read as one.
        self.names = Names(names, {key for key in names if lexicon.has_rules and lexicon.type(key) in RULE_CLASSES})
        self.originals = {source.tag: self._originals(source) for source in sources}

    def restated(self, claim: Claim) -> list[Restated]:
        language, cited = self._brief.language, self._brief.cited(claim)
        originals = [each for source in cited for each in self.originals[source.tag]]
        texts = sentences(_ITEM_MARK.sub("", claim.text), language)
        found = [Restated(Sentence(text, language, self.names), cited, originals) for text in texts]
        for each in found:
            self._match_words(each)
            is_foreign = all(original.language != language for original in originals)
            if is_foreign or each.unsupported:
                each.translates = self._translated(each.sentence, [o for o in originals if o.language != language])
        return found

    def _originals(self, source: TaggedSource) -> list[Sentence]:
        # In a template, a colon ends no clause: "It blocks: X".
        texts = [piece.shown for piece in source.window.pieces] if source.window else [source.text.replace(": ", " ")]
        return [Sentence(_ITEM_MARK.sub("", text), source.language, self.names) for text in texts]

    def closest_to_question(self, source: TaggedSource) -> int:
        """Of a passage's sentences."""
        texts = [each.text for each in self.originals[source.tag]]
        logits = self._models.rerank(self._brief.question, texts) if len(texts) > 1 else [0.0]
        return logits.index(max(logits))

    def _match_words(self, restated: Restated) -> None:
        language, lexicon = self._brief.language, self._brief.lexicon
        keys = self.given.union(*(source.keys for source in restated.cited))
        own = {word for original in restated.originals for word in original.content}
        headings = [source.window.passage.heading for source in restated.cited if source.window]
        texts = [*headings, *(source.text for source in restated.cited)]
        texts += [name for key in keys if lexicon.knows(key) for name in lexicon.names(key)]
        known = own | {word for text in texts for word in tokens(text)} | self.names.keys.keys()
        for word in restated.sentence.content:
            restated.meanings[word] = {other for other in known if _is_spelled_alike(word, other, language)}
        new = [word for word in restated.unsupported if word.isalpha()]
        if new and len(new) <= _WORDS_COMPARED:
            others = sorted(word for word in own if word.isalpha())
            vectors = self._embedded([*new, *others])
            for word in new:
                near = (other for other in others if vectors[word] @ vectors[other] >= _SYNONYM)
                restated.meanings[word] = {other for other in near if not _differs_by_prefix(word, other)}

    def _translated(self, sentence: Sentence, foreign: list[Sentence]) -> list[Sentence]:
        spans = [*([each] for each in foreign), *map(list, pairwise(foreign))]
        texts = {" ".join(each.text for each in span): span for span in spans}
        vectors = self._embedded([sentence.text, *texts]) if texts else {}
        closeness = {text: float(vectors[text] @ vectors[sentence.text]) for text in texts}
        best = max(closeness, key=closeness.__getitem__, default="")
        fits = best and closeness[best] >= _TRANSLATION and len(sentence.text) <= _LONGER_IN_TRANSLATION * len(best)
        return texts[best] if fits else []

    def _embedded(self, texts: Sequence[str]) -> dict[str, Vectors]:
        new = [text for text in dict.fromkeys(texts) if text not in self._vectors]
        self._vectors.update(zip(new, self._models.embed(new), strict=True))
        return self._vectors


def _differs_by_prefix(one: str, other: str) -> bool:
    """A prefix can turn a word round, and hardly moves its vector."""
    short, long = sorted((one, other), key=len)
    return short[:-1] in long[1:] or Postfix.similarity(short, long) >= max(4, len(short) - 2)


def _is_spelled_alike(word: str, other: str, language: str) -> bool:
    """A German compound has its members; a word with a mere prefix may be the opposite."""
    score = max(likeness(word, other, language), likeness(other, word, language))
    return score >= TYPO or (language == "de" and score == COMPOUND and len(other) - len(word) > 3)
