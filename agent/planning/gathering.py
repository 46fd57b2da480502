"""Gathers a question's clues: sorts its words into those that a plan must account for, and the rest."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from agent.language.grammar import grammar as grammar_of
from agent.language.graph_words import said_senses, small_words
from agent.language.pattern_words import PatternWords
from agent.language.words import LANGUAGES
from agent.models.search_models import Models
from agent.planning.chains import Chain, ChainReader
from agent.planning.clues import Clues
from agent.planning.degrees import bounds_before, find_degrees
from agent.planning.filters import GENERAL_SCALES, FilterFinder, FilterReading
from agent.planning.heads import by_name, fitting_classes, past_the_chain
from agent.planning.markers import Marker, find_counts, find_denials
from agent.planning.mentions import PARTIAL, WHOLE, Mentions
from agent.planning.names import NamedEntities, may_be_a_name, read_names
from agent.planning.request import AnswerType, opening_words, read_request
from agent.planning.restrictions import harmless_words, modifiers, narrower
from agent.planning.series import find_series
from agent.planning.vocabulary import vocabulary
from agent.understanding.anchors import Anchor, anchors_by_part, find_spellings
from agent.understanding.lexicon import Lexicon
from agent.understanding.parsing import ParsedQuestion
from graph_schema.plans import COMPARISONS

# With more, a question tells a story, and no pattern accounts for it.
_MOST_WORDS = 14
_MOST_NAMES = 4


def gather_clues(question: ParsedQuestion, anchors: Sequence[Anchor], lexicon: Lexicon, models: Models) -> Clues | None:
    """None for a question that no pattern can answer."""
    known, queries = vocabulary(lexicon.ontology), question.grammar.queries
    anchors = [anchor for anchor in anchors if anchor.span and anchor.type in known.classes]
    anchored, asking = _positions(each.span for each in anchors), opening_words(question)
    harmless = harmless_words(question) - anchored
    if len({each.span for each in anchors}) > 1:
        harmless |= question.positions(small_words(question.language).together) - anchored
    free = [i for i in question.whole if i not in anchored and i not in asking and i not in harmless]
    words = question.skip(question.content(free), queries.persons | queries.same)
    if not question.words or len(words) > _MOST_WORDS:
        return None
    return _Gatherer(question, anchors, free, words, asking, harmless, lexicon).clues(models)


class _Gatherer:
    def __init__(
        self,
        question: ParsedQuestion,
        anchors: list[Anchor],
        free: list[int],
        words: list[int],
        asking: set[int],
        harmless: set[int],
        lexicon: Lexicon,
    ) -> None:
        """`free` are the words that neither name nor ask nor are harmless, and `words` those with content."""
        self._question, self._anchors, self._free, self._lexicon = question, anchors, free, lexicon
        self._known, self._own = vocabulary(lexicon.ontology), PatternWords.load(question.language)
        self._asking = asking
        self._mentions = mentions = Mentions(
            question, self._known, [i for i in question.whole if i not in self._asking]
        )
        for span in (each.span for each in anchors if any(mentions.best(i) < WHOLE for i in each.span)):
            mentions.forget_relations(span)
        self._degrees = find_degrees(question, [i for i in free if mentions.best(i, "class", "relation") < WHOLE])
        self._denials = find_denials(question, [i for i in free if mentions.best(i) < PARTIAL])
        self._graded = _positions(each.words for each in self._degrees)
        self._marked = self._graded | _positions(each.words for each in self._denials)
        self._harmless = harmless.union(
            self._kind_words(), self._amount_words(), question.select(free, self._own.someone) if self._denials else ()
        )
        self._harmless |= self._firm_words() | self._impact_words()
        self._words = [i for i in words if i not in self._harmless]
        self._finder = FilterFinder(question, self._known, mentions, self._degrees, lexicon)

    @property
    def _anchored(self) -> set[int]:
        return _positions(each.span for each in self._anchors)

    def clues(self, models: Models) -> Clues | None:
        question, mentions = self._question, self._mentions
        if not self._may_be_for_the_graph():
            return None
        values = [each for each in find_spellings(question, self._lexicon) if not each.name.key]
        valued = _positions(each.span for each in values)
        self._account_for_the_unknown(valued, models)
        series = self._series(valued)
        names, optional = read_names(question, self._anchors), self._optional()
        plain_values = {i for i in valued if not mentions.best(i, "class")}
        chains = self._chains(names, optional, plain_values)
        filters = self._finder.find(values, self._anchors, chains)

        compared, sorting = _positions(each.words for each in filters), _positions(each.words for each in series)
        markers = self._markers(compared)
        denied = _positions(each.words for each in markers if each.kind != "counting")
        marked = self._marked | _positions(each.words for each in markers) - self._anchored
        request, turning = self._request(names, chains, filters, plain_values), self._turning()
        if request is None or len(names) > _MOST_NAMES or turning - compared - marked:
            return None
        if (request.form == "count" or any(each.is_extreme for each in self._degrees)) and self._asks_by_group():
            return None
        # A pattern can only offer a choice of anchors.
        outside = set(self._free).difference(*(readings[0].span for readings in names), compared)
        if question.has(outside, question.grammar.alternatives) or (
            denied and not self._denies_a_fact(request, optional)
        ):
            return None

        linked = _positions(question.content(link) for readings in names for link in chains[readings[0].span].links)
        return Clues(
            question,
            self._known,
            request,
            names,
            words=frozenset(self._words).union(
                self._anchored, self._small_but_telling(names, request), linked, marked, optional
            ),
            optional=optional - linked,
            modifiers=self._modifiers() | self._graded | sorting,
            turning=turning | denied | sorting,
            mentions=mentions,
            chains=chains,
            filters=[*series, *filters],
            degrees=self._degrees,
            markers=markers,
            fitting=fitting_classes(request.asked, self._known, models) if request.asked else {},
        )

    def _may_be_for_the_graph(self) -> bool:
        """A relation's or a property's word is enough only in a question that lists, denies or compares."""
        is_selecting = self._marked or self._asking or bounds_before(self._question)
        kinds = ("class", "relation", "property") if is_selecting else ("class",)
        is_named = self._anchors or any(self._mentions.best(i, *kinds) >= PARTIAL for i in self._words)
        return bool(is_named) or self._question.language not in self._known.languages

    def _kind_words(self) -> set[int]:
        """A kind of colour is a colour, while a kind of book is no book."""
        leaves = (
            self._mentions.of(each) for each in self._mentions.elements("class") if self._known.is_leaf(each.name)
        )
        near = {i + n for each in leaves for i, strength in each.items() if strength == WHOLE for n in (-2, 1)}
        return near.intersection(self._question.select(self._free, self._own.kinds))

    def _firm_words(self) -> set[int]:
        """In "which company made it", the verb says what is wanted, unless a class is called just that."""
        question, known = self._question, self._known
        asked = (
            i
            for i in question.positions(small_words(question.language).firm)
            if question.follows(i, question.grammar.which)
        )
        own = {senses for phrase, senses in known.senses.items() if len(phrase.content) == 1}
        return {
            i
            for i in asked
            if self._mentions.best(i) < WHOLE
            and said_senses("things", question.words[i], question.language).get("") not in own
        }

    def _impact_words(self) -> set[int]:
        """ "What is affected if X fails" asks for what is linked to X, unless the ontology has these words."""
        question, words = self._question, small_words(self._question.language)
        if len(self._anchors) != 1 or not (said := question.positions(words.affected)):
            return set()
        found = (said | question.positions(words.failing)) - self._anchored
        return set() if any(self._mentions.best(i) >= PARTIAL for i in found) else found

    def _amount_words(self) -> set[int]:
        """In "how high is it rated", the adjective only asks for the amount of the property."""
        question = self._question
        after = (i + 1 for i in question.select(question.whole[:-1], question.grammar.queries.how))
        found = {i for i in after if (grade := self._own.grade(question.words[i])) and grade.scale in GENERAL_SCALES}
        is_named = any(self._mentions.best(i, "property") == WHOLE for i in self._free if i not in found)
        return found if is_named else set()

    def _account_for_the_unknown(self, valued: set[int], models: Models) -> None:
        """As another form of a word, as a part of a name, or by its meaning."""
        question, mentions = self._question, self._mentions
        known = valued.union(self._marked, *self._finder.numbers, question.select(self._words, self._own.between))
        mentions.add_small_words()
        mentions.add_forms(i for i in self._words if i not in known)
        strange = [i for i in self._words if mentions.best(i) < PARTIAL and i not in known]
        parts = anchors_by_part(question, (i for i in strange if may_be_a_name(question, i)), self._lexicon)
        self._anchors += [anchor for anchor in parts if anchor.type in self._known.classes]
        unnamed = set(self._words) - known - self._anchored
        mentions.add_senses(sorted((unnamed | self._small_verbs()) - known - self._anchored))
        bounds = _positions(bounds_before(question).values())
        mentions.add_meanings(sorted(unnamed.intersection(strange) - bounds), models)

    def _series(self, valued: set[int]) -> list[FilterReading]:
        """None after a denial or a number: what counts "no ferries" would count all ships."""
        question, mentions = self._question, self._mentions
        taken = valued | self._anchored | mentions.listed
        stop = min(self._marked.union(*self._finder.numbers) - self._anchored, default=len(question.words))
        unknown = [i for i in self._words if i < stop and i not in taken and mentions.best(i) < WHOLE]
        found = [] if self._lexicon.has_rules else [*find_series(question, unknown, self._known.classes, self._lexicon)]
        for each in found:
            mentions.forget_relations(each.words)
            mentions.add_class(each.filters[0].entity_class, each.place)
        return found

    def _small_verbs(self) -> set[int]:
        """The small and harmless words that may say a relation, as "needs" does. "I need" only asks."""
        question = self._question
        found = self._harmless.union(self._free) - question.positions(self._own.asking)
        found -= {i for i in self._harmless if self._mentions.best(i + 1, "relation") == WHOLE}
        asks_whence = question.says(question.whole, small_words(question.language).whence)
        return {i for i in found if asks_whence or not question.follows(i, question.grammar.first_person)}

    def _optional(self) -> set[int]:
        small = self._harmless.union(set(self._free).difference(self._question.content(self._free))) - self._marked
        spelt = {i for i in small if self._mentions.best(i, "class", "relation", "property") == WHOLE}
        return spelt | (small & self._mentions.listed)

    def _chains(
        self, names: Sequence[Sequence[NamedEntities]], optional: set[int], values: set[int]
    ) -> dict[range, Chain]:
        question, mentions, anchored = self._question, self._mentions, self._anchored
        nouns = {
            i for i in question.content(question.whole) if i not in anchored or mentions.best(i, "relation") == WHOLE
        }
        nouns = nouns.difference(self._harmless, self._asking, self._marked) | optional
        before_nouns = (i for i in self._words if mentions.best(i + 1, "class", "relation") == WHOLE)
        describing = values.union(i for i in before_nouns if mentions.best(i, "property", "value") == WHOLE) - anchored
        passable = self._harmless.difference(optional, question.select(self._harmless, self._own.naming))
        reader = ChainReader(question, mentions, nouns, passable | describing | self._graded)
        return reader.chains(readings[0] for readings in names)

    def _markers(self, compared: set[int]) -> list[Marker]:
        found = (each for each in find_counts(self._question, self._finder, self._degrees))
        counts = [
            each
            for each in found
            if self._harmless.isdisjoint(each.words) and not self._anchored.issuperset(each.words)
        ]
        # The "no" of "no more than" denies nothing.
        bounding = compared | _positions(each.words for each in counts)
        denials = (each for each in self._denials if not bounding.issuperset(each.words))
        return sorted((*denials, *counts), key=lambda each: each.words.start)

    def _turning(self) -> set[int]:
        grammar = self._question.grammar
        turns = grammar.negations | grammar.limiters | grammar.queries.most | grammar.queries.least | self._own.earlier
        return {i for i in self._question.select(self._free, turns) if self._mentions.best(i) < PARTIAL}

    def _asks_by_group(self) -> bool:
        """A pattern has one count and one highest, and not one "per" entity. A "price per seat" is a property."""
        question, mentions = self._question, self._mentions
        nouns = {i + 1 for i in question.select(self._free, self._own.grouping)} - self._anchored
        return any(mentions.best(i, "class", "relation") >= PARTIAL > mentions.best(i, "property") for i in nouns)

    def _denies_a_fact(self, request: AnswerType, optional: set[int]) -> bool:
        """What should not be, or is no longer, is not what the facts lack."""
        question, grammar = self._question, self._question.grammar
        # Before a participle, "werden" makes a passive and no future.
        is_passive = grammar.verb_comes_last and not question.words[-1].endswith("n")
        modals = (grammar.wishes | self._own.liking) - (self._own.finite if is_passive else frozenset())
        is_modal = question.has(set(self._free) - optional, modals)
        return not (is_modal or request.form == "whether" or question.says(question.whole, grammar.no_longer))

    def _request(
        self,
        names: Sequence[Sequence[NamedEntities]],
        chains: Mapping[range, Chain],
        filters: Sequence[FilterReading],
        values: set[int],
    ) -> AnswerType | None:
        question, mentions, compared = self._question, self._mentions, _positions(each.words for each in filters)
        skipped = values.union(self._graded, (i for i in compared if mentions.best(i, "class", "property") <= PARTIAL))
        # The "rated" of "the highest rated film".
        lasts = (max(each.words) for each in filters if each.filters[0].operator not in COMPARISONS)
        skipped.update(i for i in lasts if mentions.best(i + 1, "class", "relation") >= PARTIAL)
        # One word of a longer name, as the letters of an identifier are, is no noun.
        spans = (each.span for each in self._anchors if any(mentions.best(i, "class") < PARTIAL for i in each.span))
        if (request := read_request(question, skipped.union(*spans), self._harmless, mentions)) is None:
            return None
        if request.opening + 1 in self._firm_words():
            return replace(request, head=None)
        # "Who is paid less than ..." does not ask for the pay, nor "of the books, which has the most pages" for pages.
        if request.head in compared and mentions.best(request.head, "class", "relation") < PARTIAL:
            if request.form == "who":
                return replace(request, head=None)
            nouns = [i for i in range(request.opening) if mentions.best(i, "class") == WHOLE]
            if request.form == "which" and nouns and nouns[0] not in self._anchored:
                return replace(request, head=nouns[0], is_noun=True)
        alone = (readings[0] for readings in names if not chains[readings[0].span].links)
        return by_name(past_the_chain(request, chains, question, mentions), alone, question, mentions)

    def _small_but_telling(self, names: Sequence[Sequence[NamedEntities]], request: AnswerType) -> set[int]:
        """ "After 2020" is not 2020, "my editor" is not any editor, and "in every book" is not in any book."""
        question, mentions, own, finder = self._question, self._mentions, self._own, self._finder
        queries, spans = question.grammar.queries, [readings[0].span for readings in names]
        numbers = {i for i in question.whole if question.words[i].isdigit()}
        numbers |= {each.start for each in spans if not numbers.isdisjoint(each)}
        found = _positions(finder.comparison(each).words for each in numbers)
        # Before a name, such a word may belong to a phrase of the ontology: "named after".
        particles = queries.about.union(each.words[-1] for each in self._known.phrases)
        found.update(question.skip(_positions(finder.comparison(each.start).words for each in spans), particles))
        found.update(
            i for i in question.select(self._free, own.personal) if not names and mentions.best(i + 1) >= PARTIAL
        )
        for i in question.select(self._free, own.universal) if request.kind is None else ():
            nouns = (each for each in question.content(question.after(i))[:1] if each != request.head)
            if any(mentions.best(each, "class") == WHOLE for each in nouns) and not question.follows(i, own.genitives):
                found.add(i)
        return found.union(question.select(self._free, queries.same)).intersection(self._free)

    def _modifiers(self) -> set[int]:
        question, mentions, words, anchored = self._question, self._mentions, self._words, self._anchored
        # In any language, since a name can make a short question seem to be in another.
        asking = frozenset[str]().union(*(grammar_of(language).question_words for language in LANGUAGES))
        unknown = {i for i in question.skip(words, asking) if i not in anchored and mentions.best(i) < WHOLE}
        classes = {i for i in words if mentions.best(i, "class") >= PARTIAL}
        verbs = {i for i in words if mentions.best(i, "relation") == WHOLE}
        # A property's word, or a part of one of the ontology's phrases, is weighed as it is anywhere else.
        unknown -= {i for i in unknown if mentions.best(i, "property") >= PARTIAL or mentions.is_part(i)}
        # So is a synonym of a class, unless it stands beside another word for one.
        unknown -= {i for i in classes if classes.isdisjoint((i - 1, i + 1))}
        return modifiers(question, anchored | classes, verbs, unknown) | narrower(
            question, set(words) - anchored, self._known
        )


def _positions(spans: Iterable[Iterable[int]]) -> set[int]:
    return set[int]().union(*spans)
