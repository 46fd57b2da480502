"""Makes a whole question of one that leaves its subject to the question before: "what does it cost?", "and the van?".

The words are all the asker's. The documents only tell which of them belong together.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property

from agent.conversation.fragments import Fragment
from agent.conversation.noun_phrases import NounPhrase, noun_phrases
from agent.documents.passages import Window
from agent.domain.memory import Inquiry, Topic
from agent.language.following import FollowingWords
from agent.language.grammar import share_in
from agent.language.terms import query_terms
from agent.stores.snapshot import Snapshot
from agent.understanding.anchors import find_anchors
from agent.understanding.kinds import framings
from agent.understanding.lexicon import Lexicon
from agent.understanding.parsing import ParsedQuestion
from graph_schema.service_desk import ROLE, SCOPE_CLASSES

_WINDOWS_READ = 8


def pointing_words(question: ParsedQuestion, phrases: Sequence[NounPhrase]) -> range:
    """The first that stand for something which the question itself has not named."""
    words = FollowingWords.load(question.language)
    if words.dummies.search(question.joined(question.whole)):
        return range(0)
    found = (span for each in (words.pronouns, words.pointers, words.suffixed) for span in question.matches(each))
    span = min(found, key=lambda each: each.start, default=range(0))
    if not span or (question.written(span).isupper() and not question.text.isupper()):
        return range(0)
    is_possessive = question.has(span, question.grammar.articles) and bool(question.content(question.after(span)[:1]))
    earlier = (each for each in phrases if each.core.stop <= span.start)
    is_own = any(each.is_name or is_possessive or each.core[0] not in question.clause_of(span[0]) for each in earlier)
    return range(0) if is_own else span


class Completer:
    def __init__(self, earlier: Inquiry, topic: Topic | None, lexicon: Lexicon, snapshot: Snapshot) -> None:
        self._inquiry, self._topic, self._lexicon, self._snapshot = earlier, topic, lexicon, snapshot
        self._earlier = ParsedQuestion(earlier.text, earlier.text_language)
        self._found: dict[str, list[Window]] = {}

    def of_fragment(self, fragment: Fragment) -> Inquiry | None:
        """For a follow-up without a verb. It takes the place of its like in the last question, or is added to that."""
        grammar, earlier = fragment.grammar, self._earlier
        if self._topic or not fragment.content(fragment.whole) or fragment.modal is not None:
            return None
        # "And when I am ill?" sets a circumstance, and "and when is it open?" asks.
        is_asking = fragment.has([0], grammar.question_words) and not fragment.has(
            fragment.whole[1:2], grammar.first_person
        )
        if fragment.has([0], grammar.conjunctions) and not is_asking:
            return self._with(fragment.text, ",")
        if is_asking or not fragment.is_verbless:
            return None
        phrases = noun_phrases(fragment, fragment.anchors, has_verb=False)
        if not phrases or self._is_an_aspect(fragment, phrases):
            return None
        new, replaced = phrases[0], self._counterpart(phrases[0])
        if replaced is None:
            is_added = new.preposition or self._narrows(new)
            return self._with(fragment.text if new.preposition else f"({fragment.text})") if is_added else None
        keeps_preposition = not new.preposition or not replaced.preposition
        put = fragment.written(range(new.span.start if keeps_preposition else 0, len(fragment.words)))
        text = earlier.edited({earlier.characters(replaced.span if keeps_preposition else replaced.whole): put}).text
        return self._inquiry.but(text=text) if new.type else self._asking(text, earlier)

    def of_question(self, question: ParsedQuestion, is_led: bool) -> Inquiry | None:
        """For a question that points back, or lacks what it is about. `is_led` if it opened with an "and"."""
        words = FollowingWords.load(question.language)
        for asking, form in ((words.doing_it, words.how_to), (words.who_else, words.who_may)) if self._topic else ():
            if asking.fullmatch(question.joined(question.whole)) and (deed := self._deed()):
                return self._asking(form.format(deed), question)
        phrases = noun_phrases(question, find_anchors(question, self._lexicon))
        own = [each for each in phrases if not self._is_an_aspect(question, [each])]
        pointing = pointing_words(question, phrases)
        if not (pointing or self._lacks_subject(question, own, is_led)):
            return None
        is_beside = any(not each.preposition for each in own)
        if not (meant := self._subject if is_beside and self._subject else self._phrases):
            return None
        if pointing and pointing in question.matches(words.pronouns):
            put = " ".join(self._earlier.written(each.whole if n else each.span) for n, each in enumerate(meant))
            # In "when may I do that?", it stands for the whole deed.
            put = self._deed() or put if self._topic and not question.content(question.whole) else put
            return self._asking(question.edited({question.characters(pointing): put}).text, question)
        put = " ".join(self._earlier.written(each.whole) for each in meant)
        return self._asking(f"{question.text[: question.spans[-1][1]]} ({put})?", question)

    def _deed(self) -> str:
        """What the last question asked to do, without the "may I"."""
        asked = next((each.reworded for each in framings(self._earlier)), self._earlier)
        said = [i for i in asked.content(asked.request) if asked.modal is None or i > asked.modal]
        return asked.written(range(said[0], asked.request.stop)) if said else ""

    def _lacks_subject(self, question: ParsedQuestion, own: Sequence[NounPhrase], is_led: bool) -> bool:
        grammar, aspects = question.grammar, FollowingWords.load(question.language).aspects
        said = set(question.skip(question.content(question.whole), aspects)) - question.positions(grammar.amount)
        asked = " ".join(question.as_written[i] for i in sorted(said))
        is_personal = question.modal is not None or question.has(question.whole, grammar.first_person | grammar.for_me)
        if not said:
            is_open = question.has(question.whole, grammar.question_words - grammar.conjunctions | aspects)
            return (is_open or question.says(question.whole, grammar.amount)) and (is_led or not is_personal)
        if not own:
            is_short = len(said) == 1 and not question.expects_yes_or_no and (is_led or not is_personal)
            return is_short and bool(self._phrases) and self._go_together([asked, *_words_of(self._phrases)])
        # "And what does the service cost?" goes on with a subject only where the documents tell its like apart.
        if not is_led or is_personal or any(each.is_name for each in own) or not self._subject:
            return False
        return not any(map(self._title_of, own)) and self._go_together(_words_of([*own, *self._subject]))

    @cached_property
    def _phrases(self) -> list[NounPhrase]:
        """Of a question on a rule, only what the action is done to: no role, and nothing that it has stated."""
        earlier = self._earlier
        found = noun_phrases(earlier, find_anchors(earlier, self._lexicon))
        asked = [each for each in found if each.core.start in earlier.asking] or found
        if not self._topic:
            return asked
        named = self._lexicon.words_of(self._topic.action, earlier) if self._lexicon.knows(self._topic.action) else ()
        objects = [each for each in found if each.type != ROLE and not each.preposition]
        return (
            [each for each in objects if not set(each.core).isdisjoint(named)]
            or [each for each in objects if each in asked and not each.type]
        )[:1]

    @cached_property
    def _subject(self) -> list[NounPhrase]:
        """What the question was about: a name, or else what a document is about."""
        names = [each for each in self._phrases if each.is_name]
        return names or [each for each in self._phrases if self._title_of(each)][-1:]

    def _counterpart(self, new: NounPhrase) -> NounPhrase | None:
        phrases = self._phrases

        def fits(old: NounPhrase) -> bool:
            return self._go_together(_words_of([new, *(each for each in phrases if each != old)]))

        if peers := [each for each in phrases if self._are_peers(each, new)]:
            return max(peers, key=lambda each: (each.type == new.type, fits(each), each.preposition == new.preposition))
        if new.preposition:
            alike = [each for each in phrases if (each.preposition, each.is_amount) == (new.preposition, new.is_amount)]
            is_further = not alike or self._go_together(_words_of([new, *phrases]))
            return None if is_further else alike[-1]
        if self._narrows(new) or not phrases:
            return None
        best = max(phrases, key=lambda each: (fits(each), each not in self._subject))
        # What has a document of its own, and nothing to do with the rest, is a new matter.
        return None if self._title_of(new) and not (len(phrases) > 1 and fits(best)) else best

    def _narrows(self, new: NounPhrase) -> bool:
        """Whether it says whose case is meant, as "part-timers" may: one sentence has it with all the rest."""
        said = " ".join(_words_of([new, *self._phrases]))
        sentences = (piece.shown for window in self._matching(said) for piece in window.pieces)
        return new.type in (ROLE, *SCOPE_CLASSES) or any(share_in(said, each) == 1 for each in sentences)

    def _are_peers(self, old: NounPhrase, new: NounPhrase) -> bool:
        if old.type and new.type:
            return old.type == new.type
        if (old.is_name and new.is_name) or share_in(old.words, new.words):
            return True
        titles = self._title_of(old), self._title_of(new)
        return all(titles) and titles[0] != titles[1] and share_in(*titles) > 0

    def _is_an_aspect(self, question: ParsedQuestion, phrases: Sequence[NounPhrase]) -> bool:
        aspects = FollowingWords.load(question.language).aspects
        return not any(question.skip(each.core, aspects) for each in phrases)

    def _title_of(self, phrase: NounPhrase) -> str:
        """That of a document which is about it, if there is one."""
        titles = (each.passage.title for each in self._matching(phrase.words))
        return next((each for each in titles if share_in(phrase.words, each) == 1), "")

    def _go_together(self, phrases: Sequence[str]) -> bool:
        said = " ".join(phrases)
        return any(share_in(said, each.searchable) == 1 for each in self._matching(said))

    def _matching(self, text: str) -> list[Window]:
        if text not in self._found:
            self._found[text] = self._snapshot.matching(query_terms(text, self._earlier.language), _WINDOWS_READ)
        return self._found[text]

    def _with(self, text: str, mark: str = "") -> Inquiry:
        end = self._earlier.spans[-1][1]
        closing = ")" * (self._earlier.text[end : end + 1] == ")")
        return self._inquiry.but(text=f"{self._earlier.text[:end]}{closing}{mark} {text}?")

    def _asking(self, text: str, like: ParsedQuestion) -> Inquiry:
        """Another question, about the same day."""
        return Inquiry(text=text, text_language=like.language, language=like.language, day=self._inquiry.day)


def _words_of(phrases: Iterable[NounPhrase]) -> list[str]:
    return [each.words for each in phrases]
