"""What a question adds to its action that no rule speaks of: another person, a means, a purpose, a place, an amount.

Greetings, background and the thing that the action is done to add nothing.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from agent.domain.memory import AdditionKind
from agent.language.grammar import detect_language, key_words
from agent.language.morphology import lemmas
from agent.language.nouns import at_work, of_like_sense
from agent.language.quantities import Quantity
from agent.language.text import ParsedText
from agent.language.verbs import VAGUE, senses_of_any_form
from agent.language.words import TYPO, closest, fold, words
from agent.models.search_models import Models
from agent.understanding.action_parts import RequestVerbs, action_parts
from agent.understanding.action_words import ActionWords, words_for
from agent.understanding.lexicon import Lexicon
from agent.understanding.parsing import ParsedQuestion
from agent.understanding.request import ParsedRequest, Phrase
from graph_schema.service_desk import SCOPE

# other_action: a verb in place of the action's own. detail: it adds something only if the documents restrict it.
Kind = Literal["other_action"] | AdditionKind

# Cosines. Below the first, the embedder rates a neighbouring verb as high as a synonym.
_SYNONYM, _SAME_CONDITION = 0.8, 0.6
# How much less the request must resemble the action without a phrase, for that phrase to be part of the action.
_PART_OF_THE_ACTION = 0.02
_MOST = 6


@dataclass(frozen=True)
class Addition:
    kind: Kind
    # As the asker wrote it.
    text: str
    # Its folded words that the rules do not have.
    terms: tuple[str, ...]
    amount: Quantity | None = None


class _Found(NamedTuple):
    kind: Kind
    span: range
    is_amount: bool = False


class AdditionReader(ParsedRequest):
    def __init__(
        self, asked: ParsedQuestion, action: str, subject: set[int], stated: set[int], lexicon: Lexicon, models: Models
    ) -> None:
        """`subject` and `stated` are the positions of the words that say who acts, and that settle a condition."""
        super().__init__(asked, words_for(action, asked, lexicon), stated | subject)
        self.harmless |= set(self.content(self.positions(self.grammar.when_may))) - self.named
        self._action, self._stated, self._lexicon, self._models = action, stated, lexicon, models
        self._at_work = at_work(asked) - self.named
        self.harmless -= self._at_work
        self._served = self.positions(self.markers.served)
        # Those of the action's names and conditions, and of its rules and their headings where these do not deny.
        texts = [name for key in (action, *lexicon.conditions_for(action)) for name in lexicon.names(key)]
        texts += [passage.heading for passage in lexicon.passages_on(action)]
        texts += [" ".join(_undenied(quote)) for quote in lexicon.quotes_on(action)]
        self._rule_words, self._of_like_sense = set(words(" ".join(texts))), of_like_sense(asked, texts)

    def find(self) -> Iterator[Addition]:
        marked = self._marked()
        found = [each for phrase in self.phrases for each in self._in(phrase, marked)]
        found.sort(key=lambda each: each.kind == "detail")
        added = [each for each in found[:_MOST] if not self._is_said_in_other_words(each)] or found[_MOST:][:1]
        for kind, span, _ in added:
            terms = tuple(self.words[i] for i in self._foreign(span) or self._kinds(span) if i not in self._served)
            amounts = [amount for at, amount in self.amounts.items() if at[-1] in span]
            # With the signs of its amounts.
            edges = [self.spans[span[0]][0], self.spans[span[-1]][1], *(at for a in amounts for at in (a.start, a.end))]
            yield Addition(kind, self.text[min(edges) : max(edges)], terms, next(iter(amounts), None))

    def _marked(self) -> list[_Found]:
        """What is an addition wherever it stands, unless the rules say the same."""
        found = [_Found("another_person", span) for span in self.matches(self.markers.another_person)]
        found += (_Found("circumstance", span) for span in self.matches(self.markers.circumstances))
        found += (_Found("circumstance", span, is_amount=True) for span in (*self.amounts, *self.large_counts()))
        accounted_for = self.weighed | self.times | self.harmless
        found = [each for each in found if not accounted_for.issuperset(self.content(each.span) or each.span)]
        return [each for each in found if not all(map(self._is_in_rules, each.span))]

    def _in(self, phrase: Phrase, all_marked: list[_Found]) -> Iterator[_Found]:
        marked, foreign = [each for each in all_marked if each.span.start in phrase.span], self._foreign(phrase.span)
        if phrase.form == "core":
            yield from marked
            unmarked = (i for i in foreign if not any(i in each.span for each in marked))
            yield from (_Found(kind, range(i, i + 1)) for i in unmarked if (kind := self._kind_in_core(i)))
            yield from (_Found("detail", range(i, i + 1)) for i in self._kinds(phrase.span))
        elif (self._stated - self.named.intersection(self.request)).intersection(phrase.span):
            return  # It states a condition, and has been read whole for that.
        elif marked:
            yield marked[0]._replace(span=phrase.span)
        elif foreign and phrase.form != "aside":
            yield _Found("detail" if self._is_detail(phrase, foreign) else "circumstance", phrase.span)

    def _kind_in_core(self, position: int) -> Kind | None:
        if self._is_made_to_act(position):
            return "another_person"
        if position in self.times or self.describes_a_noun(position):
            return "detail"
        whole = self._longest_name()
        # The plural in "order tools" is its object, though it has no article.
        if (
            whole == 1
            and self.verb in self.named
            and self.words[position].endswith("s")
            and not self.grammar.verb_comes_last
        ):
            return "detail"
        if position == self.verb and whole < 2:
            return "other_action" if self.named and not self._is_synonym(position) else None
        return "circumstance" if whole or (self.named and self.is_adverb(position)) else None

    def _is_made_to_act(self, position: int) -> bool:
        """As the visitor is in "have a visitor lock the door"."""
        verbs = [word for name in self._lexicon.names(self._action) for word in words(name)[:1]]
        following = self.skip(self.after(position), self.grammar.infinitive_marks)[:1]
        acts = any(closest(self.words[i], verbs, self.language) >= TYPO for i in following)
        return acts and self.has(self.before(position), self.markers.causing | self.grammar.causatives)

    def _is_detail(self, phrase: Phrase, foreign: Sequence[int]) -> bool:
        """Whether it only says when, or to which thing or customer the action is done."""
        if phrase.form == "relative" or self.times.issuperset(foreign) or all(map(self._is_own_name, foreign)):
            return True
        if phrase.form != "phrase" or not self.has(phrase.span[:1], self.markers.recipients):
            return False
        has_number = not all(self.words[i].isalpha() for i in foreign)
        is_one_thing = has_number or self.has(phrase.span[1:2], self.grammar.definite)
        return foreign[0] in self._served or (is_one_thing and self.has(phrase.span[:1], self.markers.for_))

    def _is_own_name(self, position: int) -> bool:
        """Whether it is a name, as of the firm's software, that the rules' passages use and never deny."""
        word, lexicon = self.words[position], self._lexicon
        if not self.as_written[position].istitle() or lemmas(word, self.language):
            return False
        texts = [passage.text for passage in lexicon.passages_on(self._action)]
        count = sum(words(text).count(word) for text in texts)
        is_plain = count > 0 and count == sum(each == word for text in texts for each in _undenied(text))
        return is_plain and not any(word in lexicon.name_words(key) for key in lexicon.keys(SCOPE))

    def _foreign(self, span: range) -> list[int]:
        content = self.skip(self.content(span), self.markers.opens | self.markers.supposing)
        return [i for i in content if i not in self.weighed | self.harmless | self.named and not self._is_in_rules(i)]

    def _kinds(self, span: range) -> list[int]:
        """Compounds that name one kind of the action's thing, as "Mietvertrag" does of "Vertrag"."""
        loosely_named = (i for i in span if i in self.named - self.weighed and not self._is_in_rules(i))
        return [i for i in loosely_named if not any(self.words[i] in word for word in self._rule_words)]

    def _is_in_rules(self, position: int) -> bool:
        return position in self._of_like_sense or closest(self.words[position], self._rule_words, self.language) >= TYPO

    def _longest_name(self, without: range = range(0)) -> int:
        """How many words the action's longest name has that the request holds whole."""
        stating = {i for form, span in self.phrases if form not in ("clause", "aside") for i in self.content(span)}
        return ActionWords(self, stating.difference(without), self._lexicon).longest_name(self._action)

    def _is_synonym(self, position: int) -> bool:
        verbs, parts = RequestVerbs(self), action_parts(*self._lexicon.names(self._action))
        senses = verbs.listed.get(position) or senses_of_any_form(self.words[position], self.language)
        if senses & parts.senses or (VAGUE in senses and not verbs.contradicts(parts)):
            return True
        if closest(self.words[position], words(" ".join(self._lexicon.quotes_on(self._action))), self.language) >= TYPO:
            return True
        if verbs.contradicts(parts):
            return False
        own = {word for name in self._lexicon.names(self._action) for word in key_words(name)}
        unsaid = sorted(word for word in own if not closest(fold(word), self.words, self.language))
        asked, *vectors = self._models.embed([self.as_written[position], *unsaid])
        return any(asked @ vector >= _SYNONYM for vector in vectors)

    def _is_said_in_other_words(self, found: _Found) -> bool:
        """Whether it is one of the action's conditions, or the action itself, in words that their names do not have."""
        if found.is_amount or found.kind in ("other_action", "detail"):
            return False
        # The embedder rates "for work" as like "privately", its opposite.
        if self._at_work.intersection(found.span):
            return False
        conditions = list(filter(self._lexicon.knows, self._lexicon.conditions_for(self._action)))
        if conditions and self._likeness(self.written(found.span), *conditions) >= _SAME_CONDITION:
            return True
        is_named = self._longest_name() > 0 if found.kind == "another_person" else self._longest_name(found.span) > 1
        if is_named or found.span.start not in self.request:
            return False
        whole, rest = (" ".join(self.as_written[i] for i in self.request if i not in out) for out in ((), found.span))
        return self._likeness(whole, self._action) - self._likeness(rest or "?", self._action) > _PART_OF_THE_ACTION

    def _likeness(self, text: str, *keys: str) -> float:
        (vector,) = self._models.embed([text])
        return max(float(vector @ self._lexicon.vectors[name]) for key in keys for name in self._lexicon.names(key))


def _undenied(quote: str) -> Iterator[str]:
    """Of "staff may use the van, except for removals", the words before "except"."""
    text = ParsedText(quote, detect_language(quote))
    denying, excepting = text.grammar.negations | text.grammar.prohibitions, text.grammar.additions.excepting
    for clause in filter(None, text.clauses):
        if not text.has(clause, denying):
            opening = text.sentence_of(clause.start).start
            yield from (text.words[i] for i in clause if not text.has(range(opening, i), excepting))
