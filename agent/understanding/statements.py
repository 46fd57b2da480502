"""What a question clearly states about conditions and system states.

Whatever is in doubt stays open: that costs a longer answer, while a wrong guess costs a wrong one.
"""

from collections.abc import Sequence

from agent.domain.memory import Asks
from agent.models.search_models import Models
from agent.understanding.anchors import Anchor
from agent.understanding.circumstances import Weighing, weigh_amounts
from agent.understanding.conditions.ages import age_bound
from agent.understanding.conditions.points import BEING_THERE, Backdrop, Point
from agent.understanding.conditions.reader import ConditionReader
from agent.understanding.conditions.time_limits import time_ago, time_limit
from agent.understanding.lexicon import Lexicon
from agent.understanding.parsing import ParsedQuestion
from agent.understanding.word_meanings import WordMeanings
from graph_schema.service_desk import ROLE, SCOPE_CLASSES, SYSTEM_STATE

# Whether a rule's condition helps the asker by holding, or by not holding.
_FAVOURED = {"permit": {True}, "waive": {True}, "forbid": {False}, "require": {False}}


class Statements:
    def __init__(
        self,
        question: ParsedQuestion,
        anchors: Sequence[Anchor],
        action: str,
        lexicon: Lexicon,
        models: Models | None = None,
        asks: Asks = "may",
    ) -> None:
        self._question, self._action, self._lexicon = question, action, lexicon
        # Words that may stand in a statement without changing it: "under the XY scheme", "since May".
        harmless = {i for each in anchors for i in each.span if each.type in SCOPE_CLASSES}
        harmless |= {i + 1 for i in question.select(question.whole[:-1], question.grammar.since)}
        self._setting = Backdrop(
            frozenset(lexicon.words_of(action, question)),
            frozenset(harmless),
            _has_one_object(question, anchors, lexicon.words_of(action, question)),
            asks_for_a_duty=asks == "must",
        )
        action_words, cosine = lexicon.name_words(action), WordMeanings(lexicon, models).cosine if models else None
        self._reader = ConditionReader(question.text, question.language, action_words, self._setting, cosine)

    def settle(self, keys: Sequence[str]) -> Weighing:
        """For each of these entities that is mentioned: whether it holds, or None if that is not clearly said."""
        # A bound that measures a quantity is settled by the amount alone.
        keys = [key for key in keys if key not in self._lexicon.terms.bounds]
        said = self._reader.settle([self._point(key) for key in keys])
        # Word by word, "at most CHF 500,000" would say "at most CHF 500".
        amounts = weigh_amounts(
            self._question, keys, {*self._setting.harmless, *self._setting.of_action}, self._lexicon
        )
        bounds = {
            key: said.holds.get(key) if self._is_timed(key, said) else holds for key, holds in amounts.holds.items()
        }
        return Weighing(said.holds | bounds, said.weighed | amounts.weighed, amounts.ambiguous)

    def tells_who_is_there(self, key: str) -> bool:
        """Apart from the request, whose "with a warden present" is about the day that it asks for."""
        point, question = Point(key, tuple(self._lexicon.names(key))), self._question
        if not point.notions & BEING_THERE:
            return False
        named = self._reader.settle([point]).weighed
        supposing = question.grammar.additions.supposing
        return not any(i in question.request or question.has(question.clause_of(i)[:1], supposing) for i in named)

    def _is_timed(self, key: str, said: Weighing) -> bool:
        """Whether the reader has weighed it itself, as a bound on an age or on the time since an event."""
        names = self._lexicon.names(key)
        if time_ago(self._reader) and any(time_limit(each, self._lexicon.name_words(self._action)) for each in names):
            return True
        return said.holds.get(key) is not None and any(map(age_bound, names))

    def _point(self, key: str) -> Point:
        lexicon, names = self._lexicon, self._lexicon.names(key)
        if lexicon.type(key) == SYSTEM_STATE:
            return Point(key, tuple(names), is_state=True)
        if any(each.notions & {"approval", "refusal", "signed"} for each in self._reader.units):
            approvers = (each.target for each in lexicon.terms.approvals(key) if lexicon.knows(each.target))
            names += (f"approval of {name}" for approver in approvers for name in lexicon.names(approver))
        effects = lexicon.effects_with(self._action, key) or {"unknown"}
        return Point(key, tuple(names), frozenset().union(*(_FAVOURED.get(each, {True, False}) for each in effects)))


def _has_one_object(question: ParsedQuestion, anchors: Sequence[Anchor], of_action: set[int]) -> bool:
    """Whether the request names nothing and nobody beside what the action is done to."""
    grammar, request = question.grammar, question.request
    places = {i for each in anchors if each.type in SCOPE_CLASSES for i in each.span}
    telling = set(question.content(request)) - places - question.fillers - of_action

    def is_recipient(position: int) -> bool:
        """The "to" of "allowed to lend" stands before the action, that of "lend it to Acme" after it."""
        is_led = question.follows(position, grammar.infinitive_marks, 2)
        return is_led and not of_action.isdisjoint(question.before(position)[:-2])

    return not (
        any(each.type == ROLE and each.span.start in request for each in anchors)
        or any(question.is_adjunct(i) or is_recipient(i) for i in telling)
        or len(question.select(request, grammar.articles)) > 1
        or question.has(request[1:], grammar.both | grammar.alternatives | grammar.third_person)
    )
