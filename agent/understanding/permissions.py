"""Reads what a question says of its case, once the action or quantity that it asks about is known."""

from dataclasses import dataclass, replace
from datetime import date

from agent.domain.memory import Asks
from agent.domain.people import Person
from agent.language.asking import AskingWords
from agent.models.search_models import Models
from agent.understanding.additions import Addition, AdditionReader
from agent.understanding.anchors import Anchor, find_anchors
from agent.understanding.case import Permission
from agent.understanding.circumstances import Stated, codes_holding
from agent.understanding.dates import read_period
from agent.understanding.lexicon import Lexicon
from agent.understanding.parsing import ParsedQuestion
from agent.understanding.scopes import read_scopes, scope_mentions
from agent.understanding.stated_amounts import AmountReader
from agent.understanding.statements import Statements
from agent.understanding.subject import SubjectReader
from agent.understanding.values import QuantityMatch, QuantityReader
from graph_schema import service_desk as desk

# To name one of these adds nothing that a verdict leaves out.
_WEIGHED = (desk.ERROR_CODE, desk.MODULE)


@dataclass(frozen=True)
class Weighed:
    """A permission without its additions, and the text that these are to be found in."""

    permission: Permission
    question: ParsedQuestion
    anchors: list[Anchor]
    # The positions of the words that settle something.
    stated: set[int]


@dataclass(frozen=True)
class PermissionReader:
    # As it was asked.
    asked: ParsedQuestion
    person: Person
    lexicon: Lexicon
    models: Models
    today: date

    def on_action(self, asks: Asks, question: ParsedQuestion, anchors: list[Anchor], action: Anchor) -> Permission:
        read = self._weigh(asks, question, anchors, action)
        subject = set(read.permission.subject.words)
        found = AdditionReader(read.question, action.key, subject, read.stated, self.lexicon, self.models).find()
        # An asker who has picked the action has said that their verb means it.
        is_own_verb = action.method == "chosen"
        supplying = AskingWords.load().supplying if asks == "must" else frozenset()
        supplying = supplying if supplying & self.lexicon.name_words(action.key) else frozenset()
        additions = (
            each for each in found if each.kind != "other_action" or not (is_own_verb or supplying & {*each.terms})
        )
        return replace(read.permission, additions=tuple(additions))

    def on_quantity(
        self, question: ParsedQuestion, anchors: list[Anchor], key: str
    ) -> tuple[QuantityMatch, Permission]:
        read = self._weigh("how_much", question, anchors, Anchor(key, desk.QUANTITY, "name", 1.0))
        text, lexicon = read.question, self.lexicon
        # A place may have a value of its own in the text, so the answer says that it was not weighed.
        named = (each.span for each in read.anchors if each.type == desk.SCOPE and each.span.start in text.asking)
        places = [span for span in named if span.start not in read.stated]
        weighed = read.stated.union(read.permission.subject.words, *places)
        bearing = (*lexicon.conditions_for(key), *lexicon.quantities_for(key))
        weighed.update(*(lexicon.words_of(each, text) - lexicon.words_of(key, text) for each in bearing))
        match = QuantityReader(text, self.asked, lexicon, self.models).match(key, weighed)
        added = [*places, *(range(i, i + 1) for i in match.unexplained if i not in match.naming)]
        additions = (Addition("circumstance", text.written(each), tuple(text.joined(each).split())) for each in added)
        return match, replace(read.permission, additions=tuple(additions))

    def _is_for_a_later_day(self) -> bool:
        period, _ = read_period(self.asked, self.today, is_past=False)
        return period is not None and period.first > self.today

    def _weigh(self, asks: Asks, question: ParsedQuestion, anchors: list[Anchor], action: Anchor) -> Weighed:
        lexicon, terms = self.lexicon, self.lexicon.terms
        amounts = AmountReader(question, anchors, action.key, lexicon, self.today).read(self.models)
        if amounts.used:
            question = question.edited(dict.fromkeys(amounts.used, ""))
            anchors = find_anchors(question, lexicon)
        statements = Statements(question, anchors, action.key, lexicon, self.models, asks)
        conditions = statements.settle(lexicon.conditions_for(action.key))
        states = statements.settle(lexicon.keys(desk.SYSTEM_STATE)).holds
        settled = {key: holds for key, holds in conditions.holds.items() if holds is not None}
        # Who is there today need not be there on the day that is asked about.
        if settled and self._is_for_a_later_day():
            settled = {key: holds for key, holds in settled.items() if not statements.tells_who_is_there(key)}
        mentions = scope_mentions(question, anchors, lexicon, terms.by_dimension(lexicon.scopes_for(action.key)))
        scopes = read_scopes(question, mentions, terms)
        reader = SubjectReader(question, anchors, action.key, self.person.roles, lexicon)
        is_personal = self.asked.has(self.asked.asking, question.grammar.first_person | question.grammar.for_me)
        subject = reader.find() if asks in ("may", "must") else reader.concerned(is_personal, asks == "approval")
        stated = conditions.weighed.union(*(each.span for each in anchors if each.type in _WEIGHED))
        # An unclear scope must not pass for weighed.
        stated.update(*(each.span for each in mentions if each.type != desk.SCOPE or scopes[each.key] is not None))
        for key in (*settled, *(key for key, holds in states.items() if holds is not None)):
            stated |= lexicon.words_of(key, question)
        permission = Permission(
            action,
            subject,
            Stated.of(settled, scopes, amounts.amounts),
            frozenset([*codes_holding(question, anchors), *(key for key, holds in states.items() if holds)]),
            is_clear=question.is_plain_may and len(settled) == len(conditions.holds),
            asks_who=asks == "may" and question.asks_who_may,
            ambiguous=(*conditions.ambiguous, *amounts.ambiguous),
            asks=asks,
            foreign=amounts.foreign,
            unread=frozenset(amounts.unread),
            is_about_others=subject.may_be_other and bool(subject.words) and not is_personal,
        )
        return Weighed(permission, question, anchors, stated)
