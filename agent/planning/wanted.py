"""What a pattern can give, and how well that fits what the question asks for."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from agent.language.graph_words import phrase_senses, senses_that_are, small_words
from agent.language.pattern_words import PatternWords
from agent.planning.candidates import WantedBy
from agent.planning.clues import Clues
from agent.planning.directions import leads_to_noun
from agent.planning.mentions import LOOSE, PARTIAL, WHOLE, Strengths
from agent.planning.routes import Walk, lasts
from agent.planning.vocabulary import Element
from graph_schema.plans import Pattern

# How well a pattern fits the request where no word for a class says what is wanted, but one of these does.
_FIT = {"related_word": 0.9, "last_verb": 0.8, "acting_thing": 0.6, "other_verb": 0.55}


class Wanted:
    """For the walks of one pattern: its branches, and then its tail."""

    def __init__(self, clues: Clues, walks: Sequence[Walk]) -> None:
        self._clues, self._request, self._mentions = clues, clues.request, clues.mentions
        self._walks, self._lasts, self._end = walks, lasts(walks), walks[-1].route.end

    def forms(self, pattern: Pattern) -> Iterator[tuple[Pattern, float, Strengths]]:
        """Each with its fit, and the further words that it accounts for."""
        request, is_direct = self._request, bool(pattern.branches) and not self._lasts
        yield from self._properties(pattern, is_direct)
        if request.form == "whether":
            stays = [each for each in pattern.branches if not each.route.steps]
            # "Is it A or B?" asks which.
            is_choice = any(len(each.anchors) > 1 for each in pattern.branches)
            if len(pattern.branches) > 1 and any(len(each.anchors) > 1 or not is_choice for each in stays):
                yield replace(pattern, gives="entities" if is_choice else "evidence"), WHOLE, {}
        elif is_direct:  # "Which is longer, A or B?"
            if pattern.filters and (request.head is None or request.head in self._nouns()):
                yield pattern, WHOLE, {}
        elif not self._stops_short() and (fit := self._fit()) >= LOOSE:
            yield replace(pattern, gives="count" if request.form == "count" else "entities"), fit, {}

    def by(self) -> WantedBy:
        if any(walk.shifts_subject for walk in self._walks):
            return "guess"
        if any(self._is_loose(walk) or not self._mentions.reversible.isdisjoint(walk.said) for walk in self._walks):
            return "guess"
        if (head := self._request.head) is None:
            # In "what has Ann published", the verb says as much as the noun "publication" would.
            is_named = any(self._nouns().get(walk.said[-1] or -1, 0) >= PARTIAL for walk in self._lasts)
            return "guess" if 0 < self._last_support() < PARTIAL and not is_named else "other"
        return "class" if self._nouns().get(head, 0) >= PARTIAL else "other"

    def _properties(self, pattern: Pattern, is_direct: bool) -> Iterator[tuple[Pattern, float, Strengths]]:
        request, mentions = self._request, self._mentions
        for element in mentions.properties(self._end):
            kind = self._clues.vocabulary.classes[self._end].properties[element.property].type
            said = self._clues.counted(mentions.of(element))
            if request.form == "count" and kind not in ("integer", "number"):
                continue
            if request.head is not None:
                fit = mentions.strength(element, request.head)
            elif request.form == "when":
                fit = WHOLE if kind in ("date", "integer") else 0
            else:
                is_open = is_direct and (request.asked is None or request.form == "how")
                plain = (each for i, each in said.items() if not any(i in d.words for d in self._clues.degrees))
                fit = _FIT["related_word"] * max(plain, default=0) * is_open
            if fit >= LOOSE:
                yield replace(pattern, gives="property", property=element.property), fit, said

    def _stops_short(self) -> bool:
        """Whether the walks end at a noun that the question only starts from, as "where is Ann's editor?" does."""
        question, request, grammar = self._clues.question, self._request, self._clues.question.grammar
        for walk in (each for each in self._lasts if each.link and request.head not in each.link):
            if request.head is None:
                # In "who takes care of the upkeep of X", the noun only repeats the verb.
                relation = Element("relation", walk.route.steps[-1].relation)
                if walk.said[-1] not in walk.link and walk.link.start in self._mentions.of(relation) and walk.said[-1]:
                    return any(self._mentions.best(i, "class") == WHOLE for i in walk.link)
                return request.asked == "who" or self._end not in self._clues.fitting
            # "Which person is Ann's editor?" is the same as "who is Ann's editor?".
            between = range(request.head + 1, self._clues.chains[walk.start].phrase(walk.taken).start)
            small = grammar.queries.copulas | grammar.articles | grammar.prepositions | grammar.that
            return any(not self._mentions.best(i) for i in question.skip(between, small))
        if request.head is not None or request.asked not in ("who", "where") or not self._lasts:
            return False
        # So do "who has the person that edits it" and "where is the shop that sells it".
        nouns = (i for i, each in self._clues.counted(self._nouns()).items() if each == WHOLE)
        is_passed = any(self._end in walk.route.classes[:-1] for walk in self._walks)
        return not is_passed and any(question.follows(i, grammar.definite) for i in nouns)

    def _fit(self) -> float:
        request, is_guess = self._request, any(walk.is_guess for walk in self._walks)
        if request.kind is not None:
            return _FIT["related_word"] * any(request.kind in w.start and len(w.route.steps) == 1 for w in self._lasts)
        if request.head is None:
            # Where no noun says what is wanted, a step that the question leaves out is likely another question.
            return 0.0 if is_guess else self._fit_of_question_word()
        by_relation = 0 if is_guess else max((self._head_in(walk, request.head) for walk in self._lasts), default=0)
        return max(self._nouns().get(request.head, 0), _FIT["related_word"] * by_relation)

    def _fit_of_question_word(self) -> float:
        asked, fitting, support = self._request.asked, self._clues.fitting, self._last_support()
        if asked == "why":
            return fitting.get(self._end, 0.0) * (support == WHOLE)
        if (
            asked == "who"
            and not support
            and not self._clues.vocabulary.asked_by("who")
            and self._lasts
            and self._asks_whose()
        ):
            return 0.0
        if not fitting:
            return _FIT["last_verb"] * bool(support) * (asked != "when")
        # A firm can be a "who" too, unless the ontology says who is. Its relation must then be said outright.
        question, is_said = self._clues.question, support == WHOLE or (support >= PARTIAL and self._is_doer())
        may_act = asked == "who" and not self._clues.vocabulary.asked_by("who") and is_said
        asks_whence = asked == "where" and question.says(question.whole, small_words(question.language).whence)
        if asks_whence and self._mentions.listed and not support:
            return 0.0  # "Where do we get it from?" does not ask where it is.
        is_place = (asks_whence and is_said) or (asked == "where" and self._is_locative())
        fit = fitting.get(self._end, _FIT["acting_thing"] * (may_act or is_place))
        return fit * _FIT["other_verb"] if asked == "who" and self._is_not_who_does_it() else fit

    def _is_not_who_does_it(self) -> bool:
        """ "Who heads ..." asks for the one who heads: not for what is headed, nor for whom a further step leads to."""
        question, opening = self._clues.question, self._request.opening
        verb, is_object = opening + 1, question.has([opening], question.grammar.queries.oblique)
        for step in (walk.route.steps[-1] for walk in self._lasts if walk.said[-1] == verb):
            phrase = self._mentions.phrases[Element("relation", step.relation)][verb]
            return phrase.is_passive and not step.forward and not is_object
        return any(verb in walk.said for walk in self._walks)

    def _asks_whose(self) -> bool:
        """Elsewhere "belongs" is a harmless word. After "who" it is all that says which relation is meant."""
        question = self._clues.question
        words = (question.words[i] for i in question.content(question.whole) if i not in self._clues.named)
        return any("belong" in phrase_senses("relations", word) for word in words)

    def _head_in(self, walk: Walk, head: int) -> float:
        """How well the head speaks of a walk's last step. A noun, such as "author", must name the end it leads to."""
        clues, mentions, step = self._clues, self._mentions, walk.route.steps[-1]
        relation, own = Element("relation", step.relation), clues.small_words
        particles = mentions.phrases[relation][head].words[1:][-1:] if head in mentions.of(relation) else ()
        has_particle = clues.question.has(clues.question.after(head)[:1], frozenset(particles) - own.genitives)
        is_verb = (has_particle or not self._request.is_noun) and mentions.best(head, "class") < PARTIAL
        # Along a relation from a class to itself, the grammar has settled the way.
        is_settled = is_verb or (bool(walk.start) and relation in clues.vocabulary.loops)
        related = [relation] * (is_settled or step.forward == leads_to_noun(clues, head, relation))
        return max(
            (mentions.strength(each, head) for each in (*related, *mentions.properties(step.relation))), default=0
        )

    def _is_doer(self) -> bool:
        """Whether the last step leads to who does what its word says: forward along "made by", back along "makes"."""
        steps = ((walk.route.steps[-1], walk.said[-1]) for walk in self._lasts)
        said = ((step, self._mentions.phrases[Element("relation", step.relation)][at], at) for step, at in steps if at)
        states, listed = senses_that_are("belonging") | senses_that_are("impersonal"), self._mentions.listed
        return any(
            phrase.senses.isdisjoint(states) and (step.forward or not phrase.is_passive)
            if at in listed
            else step.forward == phrase.is_passive
            for step, phrase, at in said
        )

    def _is_locative(self) -> bool:
        """Whether the last step is said outright, by a phrase such as "is stored in"."""
        steps = ((walk.route.steps[-1], walk.said[-1]) for walk in self._lasts)
        said = ((Element("relation", step.relation), at) for step, at in steps if at is not None and step.forward)
        phrases = (self._mentions.phrases[each][at] for each, at in said if self._mentions.strength(each, at) > PARTIAL)
        return any(each.words[-1] in PatternWords.load().locative for each in phrases)

    def _is_loose(self, walk: Walk) -> bool:
        """Whether a word that is merely related chooses among several ways between two classes."""
        relations = self._clues.vocabulary.relations.values()
        for start, step, at in zip(walk.route.classes, walk.route.steps, walk.said, strict=False):
            if at is not None and self._mentions.strength(Element("relation", step.relation), at) < PARTIAL:
                ends = ((start, step.to_class), (step.to_class, start))
                if sum(a in each.origins and b in each.targets for each in relations for a, b in ends) > 1:
                    return True
        return False

    def _last_support(self) -> float:
        said = ((Element("relation", walk.route.steps[-1].relation), walk.said[-1]) for walk in self._lasts)
        return max((self._mentions.strength(element, at) for element, at in said if at is not None), default=0)

    def _nouns(self) -> Strengths:
        return self._mentions.of(Element("class", self._end))
