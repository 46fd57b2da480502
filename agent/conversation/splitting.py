"""Finds the several questions of one message."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from agent.conversation.doubts import matter_of
from agent.language.following import FollowingWords
from agent.understanding.parsing import ParsedQuestion

_NUMBERING = re.compile(r"(?<!\S)[1-9][.)]\s")


class MessagePart(NamedTuple):
    """One of a message's questions, in the asker's words."""

    question: str
    # With the statements that belong to it.
    text: str
    # What the message states elsewhere. It holds for each question on a rule.
    background: str


def questions_in(message: ParsedQuestion) -> list[MessagePart]:
    """Empty unless there are several."""
    if len(message.clauses) < 2:
        return []
    is_numbered = [each[0] for each in _NUMBERING.findall(message.text)][:2] == ["1", "2"] and message.text.count(
        "?"
    ) > 1
    return _Splitter(_NUMBERING.sub("", message.text) if is_numbered else message.text, message.language).parts()


class _Splitter(ParsedQuestion):
    def parts(self) -> list[MessagePart]:
        questions, statements = list[range](), list[range]()
        for piece in (each for sentence in self._whole_sentences() for each in self._pieces(sentence)):
            if not self._asks(piece):
                statements += [piece] if self._has_matter(piece) else []
            elif self._is_another(piece) if questions else self._has_matter(range(piece.stop)):
                questions.append(piece)
            elif questions:
                questions[-1] = range(questions[-1].start, piece.stop)
        if len(questions) < 2:
            return []
        ends = [*(each.stop for each in questions[:-1]), len(self.words)]
        statements += self._fronted(questions[0])
        return [
            MessagePart(
                self._as_sentence(asked, "?"),
                self._as_sentence(range(start, stop), "?" * (stop == asked.stop)),
                " ".join(self._as_sentence(each, ".") for each in statements if not start <= each.start < stop),
            )
            for asked, (start, stop) in zip(questions, pairwise([0, *ends]), strict=True)
        ]

    def _whole_sentences(self) -> list[range]:
        """A question goes on past the point of "St." or "II."."""
        found = list[range]()
        for sentence in self.sentences:
            is_cut = found and self._opens_question(found[-1]) and not self.is_asked(found[-1][-1])
            if is_cut and self.is_asked(sentence.start) and not self._opens_question(sentence):
                sentence = range(found.pop().start, sentence.stop)
            found.append(sentence)
        return found

    def _pieces(self, sentence: range) -> Iterator[range]:
        """Cut at each "and" or comma between two questions."""
        starts = [sentence.start]
        for i in sentence[1:-1]:
            left, right = range(starts[-1], i), self._past_lead(range(i, sentence.stop))
            if self.has([i], self.grammar.both):
                is_cut = self._opens_another(left, right) and (self.modal in left or self._has_opening(left))
            else:
                is_cut = self.gap_before(i).strip() in (",", ";") and self._asks_outright(right)
                is_cut = is_cut and self._has_opening(left) and not self.has(left[:1], self.grammar.conjunctions)
            # "When and where …" is one question.
            if is_cut and self._has_matter(left) and not self.has(left[-1:], self.grammar.question_words):
                starts.append(i)
        return (range(start, stop) for start, stop in pairwise([*starts, sentence.stop]))

    def _has_opening(self, span: range) -> bool:
        starts = (i for i in span if i == span.start or self.gap_before(i).strip() in (",", ":"))
        return any(self._opens_question(range(i, span.stop)) for i in starts)

    def _asks_outright(self, span: range) -> bool:
        """As "how long may I" does, and no clause that depends on another."""
        is_open = self.has(span[:1], self.grammar.question_words - self.grammar.conjunctions)
        return is_open and any(self._is_inverted(span[n:]) for n in (1, 2))

    def _opens_another(self, left: range, right: range) -> bool:
        grammar = self.grammar
        if self.has(right[:1], grammar.prepositions - grammar.affirmations):
            return self.has(right[1:2], grammar.question_words - grammar.conjunctions)
        if not self.has(right[:1], grammar.question_words):
            # "Who leads it and is the owner" has one subject.
            has_own_subject = not self.has(left, grammar.who | grammar.which)
            return self._is_inverted(right) or (has_own_subject and self._opens_with(right, self._following.inversions))
        word = self.words[right[0]]
        if word in self.words[left.start + 2 : left.stop] and word != self.words[left.start]:
            return False  # "… staff who travel and who drive"
        # "And when I am ill" sets a circumstance, and the Italian "e come" can be "and as".
        if word in grammar.conjunctions or grammar.as_role.fullmatch(word):
            is_circumstance = self.modal in left or self.has(right[1:2], grammar.first_person)
            return self._is_inverted(right[1:]) or len(right) == 1 or not is_circumstance
        return True

    def _is_inverted(self, span: range) -> bool:
        """Whether it opens as "may I" or "is there" do."""
        grammar = self.grammar
        if self._opens_with(span, self._following.openings):
            return True
        verbs = self._following.auxiliaries | grammar.affirmations - grammar.prepositions
        subjects = grammar.first_person | grammar.impersonal | grammar.third_person
        return (self._opens_with(span, grammar.may) or self.has(span[:1], verbs)) and self.has(span[1:2], subjects)

    def _opens_with(self, span: range, pattern: re.Pattern[str]) -> bool:
        return pattern.match(self.joined(span)) is not None

    def _opens_question(self, span: range) -> bool:
        grammar, span = self.grammar, self._past_lead(span)
        first = self.skip(span[:2], grammar.prepositions)[:1]
        if self.has(first, grammar.question_words & grammar.conjunctions):
            return not self.has(self.after(first[0])[:1], grammar.first_person) or self._is_inverted(span[1:])
        # Without a question mark, the Italian "devo …" is a statement.
        is_inverted = self._opens_with(span, self._following.inversions) and self.is_asked(span.start)
        is_inverted |= self._is_inverted(span)
        return is_inverted or self.has(first, grammar.question_words)

    def _past_lead(self, span: range) -> range:
        """Without an opening "and", and an "if so"."""
        span = span[1:] if self.has(span[:1], self.grammar.both) else span
        lead = self.matching(self._following.if_so, span)
        return span[len(lead) :] if lead and lead.start == span.start else span

    def _asks(self, piece: range) -> bool:
        is_wished = self.says(piece, self.grammar.queries.listing) or self.says(piece, self._following.wanting_to_know)
        return self.is_asked(piece[-1]) or is_wished or self._opens_question(piece)

    def _is_another(self, piece: range) -> bool:
        """Unlike "or not?", "any idea?", "what now?" and "privately?", which belong to the question before."""
        grammar, words, rest = self.grammar, self._following, self._past_lead(piece)
        if not rest or self.has(rest[:1], grammar.alternatives):
            return False
        matter = self._matter.intersection(rest)
        if self.says(rest, grammar.remedy) and not matter - self.positions(grammar.remedy):
            return False
        if not matter:
            return self.has(rest, grammar.question_words) and not self.has(rest, words.grounds | words.checks)
        is_led = rest != piece or self.has(rest[:1], grammar.circumstantial | grammar.too)
        return is_led or len(rest) > 2 or self._opens_question(rest) or self.says(rest, words.also)

    def _fronted(self, asked: range) -> list[range]:
        """What stands before the first question in its sentence: "as an intern, may I …"."""
        opening = next((i for i in asked if self._opens_question(range(i, self.clause_of(i).stop))), asked.start)
        return [before] if self._has_matter(before := range(asked.start, opening)) else []

    @cached_property
    def _following(self) -> FollowingWords:
        return FollowingWords.load(self.language)

    @cached_property
    def _matter(self) -> set[int]:
        return set(matter_of(self)) - self.fillers

    def _has_matter(self, span: range) -> bool:
        return not self._matter.isdisjoint(span)

    def _as_sentence(self, span: range, mark: str) -> str:
        """With the signs around its words, such as those of an amount."""
        start = self.spans[span.start][0] - len(self.gap_before(span.start).rpartition(" ")[2]) if span.start else 0
        after = self.gap_before(span.stop)
        closing = after if span.stop == len(self.words) else after.rpartition(" ")[0]
        text = (self.text[start : self.spans[span[-1]][1]] + closing).rstrip(" ,;")
        return text if text.endswith((".", "?", "!")) else text + mark
