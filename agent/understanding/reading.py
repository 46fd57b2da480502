"""The local reader: puts together the case that a question asks about, without a chat model."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from agent import clock
from agent.domain.people import Person
from agent.language.asking import AskingWords
from agent.language.grammar import detect_language
from agent.models.search_models import Models
from agent.understanding.action_words import words_for
from agent.understanding.actions import ActionMatch, actions_asked, match_actions, may_be_a_neighbour
from agent.understanding.anchors import Anchor, find_anchors, unknown_codes
from agent.understanding.case import Case, Permission
from agent.understanding.dates import AskedPeriod, changes_in, read_period
from agent.understanding.kinds import (
    Framing,
    asks_for_a_list,
    asks_what_held,
    framings,
    is_only_the_occasion,
    is_turned,
)
from agent.understanding.lexicon import Lexicon
from agent.understanding.parsing import ParsedQuestion
from agent.understanding.permissions import PermissionReader
from agent.understanding.profiles import crosses_a_bound
from agent.understanding.schema_words import find_schema_words
from agent.understanding.scopes import read_scopes, scope_mentions
from agent.understanding.stated_amounts import AmountReader
from agent.understanding.subject import SubjectReader
from agent.understanding.values import valued_quantities
from graph_schema import service_desk as desk

# Below this, an action is not even worth suggesting.
_PLAUSIBLE = 0.3
# From here on, a duty has the verb that is asked about, and little of the thing: gloves to wear, for a mask.
_OTHER_THING = 0.6
_PLAINLY_NAMED = 0.85
_WINDOWS_NEAR = 5


def parse(text: str, person: Person) -> ParsedQuestion:
    return ParsedQuestion(text, detect_language(text, person.language or "en"))


def understand(
    question: ParsedQuestion,
    person: Person,
    chosen: str | None,
    lexicon: Lexicon,
    models: Models,
    today: date | None = None,
) -> Case:
    """`chosen` is the action or quantity that the asker picked after being asked back."""
    anchors = find_anchors(question, lexicon)
    if chosen and lexicon.knows(chosen):
        anchors.append(Anchor(chosen, lexicon.type(chosen), "chosen", 1.0))
    schema = find_schema_words(question, lexicon.ontology, any(anchor.type == desk.ERROR_CODE for anchor in anchors))
    case = Case(question, anchors, unknown_codes(question, anchors, lexicon.ontology), schema)
    return LocalReader(case, PermissionReader(question, person, lexicon, models, today or clock.today())).read()


class LocalReader:
    def __init__(self, case: Case, reader: PermissionReader) -> None:
        self._case, self._reader, self._is_past = case, reader, asks_what_held(case.question)
        self._lexicon, self._models, self._today = reader.lexicon, reader.models, reader.today
        self._chosen = [anchor for anchor in case.anchors if anchor.method == "chosen"]

    def read(self) -> Case:
        case, lexicon = self._case, self._lexicon
        period, undated = read_period(case.question, self._today, self._is_past)
        scopes = read_scopes(case.question, scope_mentions(case.question, case.anchors, lexicon), lexicon.terms)
        self._case = case = replace(case, scopes=frozenset(key for key, holds in scopes.items() if holds))
        if not lexicon.has_rules:
            return self._dated(case, period)
        if overview := self._overview(undated):
            return self._dated(overview, period)
        ways, found = framings(case.question), list[Case]()
        for way in filter(self._has_rules_for, ways):
            own_period, question = read_period(way.reworded, self._today, self._is_past)
            if question.modal is None:
                continue
            anchors = [*find_anchors(question, lexicon), *self._chosen]
            read = (
                self._on_quantity(question, anchors)
                if way.asks == "how_much"
                else self._on_action(way, question, anchors)
            )
            if read.permission:
                return self._dated(read, own_period)
            found.append(read)
        if case.question.modal is None and not any(each.suggestions or each.actions for each in found):
            found = [self._without_modal(ways)]
        return self._dated(max(found, key=lambda each: bool(each.suggestions), default=case), period)

    def _has_rules_for(self, way: Framing) -> bool:
        if way.asks == "approval":
            return self._lexicon.terms.has_approvals
        if way.asks == "how_much":
            return bool(valued_quantities(self._lexicon))
        return way.asks == "may" or any(
            "must" in self._lexicon.kinds_of(key) for key in self._lexicon.keys(desk.ACTION)
        )

    def _answers(self, way: Framing, action: str) -> bool:
        """The kinds never answer for each other. An action without any rule is handed over as such."""
        lexicon, asked = self._lexicon, self._case.question
        kinds = lexicon.kinds_of(action)
        if way.asks == "approval":
            # "Who must sign the contract?" asks who does it.
            is_the_action = not lexicon.words_naming(action, asked).isdisjoint(asked.content(way.words))
            return "may" in kinds and not (is_the_action and asked.has(way.words, asked.grammar.who))
        skips = asked.positions(AskingWords.load(asked.language).skipping).intersection(asked.asking)
        if "must" in kinds and skips - lexicon.words_of(action, asked):
            return False
        return way.asks in kinds or (way.asks == "may" and not kinds)

    def _on_action(self, way: Framing, question: ParsedQuestion, anchors: list[Anchor]) -> Case:
        case, lexicon, schema = self._case, self._lexicon, self._case.schema
        is_as_asked = question.text == case.question.text
        schema_words = set[int]().union(*schema.mentioned.values()) if schema.wanted and is_as_asked else set()
        matches = self._matches(way, question, anchors, schema_words)
        if (action := _action(matches, anchors)) is None:
            plausible = (each.key for each in matches if each.probability >= _PLAUSIBLE)
            return replace(
                case, actions=matches, suggestions=tuple(key for key in plausible if self._answers(way, key))
            )
        found, is_guessed = self._with_action(action, matches), action.method != "chosen"
        if not self._answers(way, action.key):
            return found
        if is_guessed and len(asked := actions_asked(question, matches, lexicon)) > 1:
            return replace(found, suggestions=tuple(asked))
        permission = self._reader.on_action(way.asks, question, anchors, action)
        has_other_verb = any(each.kind == "other_action" for each in permission.additions)
        if way.asks != "may" and has_other_verb:
            # "Must I pay for the helmet?" is not answered by the duty to wear one.
            return replace(found, suggestions=(action.key,))
        if is_guessed and way.asks == "must" and matches[0].signals.other_thing > _OTHER_THING:
            return replace(found, suggestions=(action.key,))
        if is_guessed and way.asks != "must" and may_be_a_neighbour(matches[0], has_other_verb):
            return replace(found, suggestions=(action.key,))
        if is_guessed and matches[0].substitutes and way.asks != "must":
            permission = replace(permission, is_clear=False, substitutes=matches[0].substitutes)
        is_mixed = way.asks == "may" and is_turned(question)
        return replace(found, permission=replace(permission, is_clear=permission.is_clear and not is_mixed))

    def _matches(
        self, way: Framing, question: ParsedQuestion, anchors: list[Anchor], schema_words: set[int]
    ) -> list[ActionMatch]:
        lexicon, actions = self._lexicon, self._lexicon.keys(desk.ACTION)
        said = {
            key: AmountReader(question, anchors, key, lexicon, self._today).read()
            for key in actions
            if lexicon.quantities_for(key)
        }
        # A price makes a question resemble every text with prices, whatever these are about.
        priced = (
            each
            for each in said.values()
            if each.foreign or any(lexicon.terms.units[key] not in desk.UNITS for key in each.amounts)
        )
        if (prices := next((each.used for each in priced), None)) and not schema_words:
            question = question.edited(dict.fromkeys(prices, ""))
            anchors = find_anchors(question, lexicon)
        occasions = [
            key
            for key in actions
            if way.asks == "must"
            and lexicon.words_naming(key, question)
            and is_only_the_occasion(question, words_for(key, question, lexicon))
        ]
        measured = [key for key, each in said.items() if each.used]
        return match_actions(question, anchors, schema_words, lexicon, self._models, measured, occasions)

    def _without_modal(self, ways: Sequence[Framing]) -> Case:
        """A question on the graph may name an action. An action's name and nothing else asks whether one may."""
        case, question, lexicon = self._case, self._case.question, self._lexicon
        grammar, schema = question.grammar, case.schema
        is_bare = not (
            ways or question.has(question.whole, grammar.question_words | grammar.negations | grammar.wishes)
        )
        if not (is_bare or schema.wanted) or any(anchor.method == "identifier" for anchor in case.anchors):
            return case
        schema_words = set[int]().union(*schema.mentioned.values()) if schema.wanted else set()
        matches = match_actions(question, case.anchors, schema_words, lexicon, self._models)
        if (action := _action(matches, case.anchors)) is None:
            return replace(case, actions=matches)
        found = self._with_action(action, matches)
        is_plain = is_bare and matches and matches[0].signals.plain >= _PLAINLY_NAMED and not is_turned(question)
        if not (is_plain and self._answers(Framing("may", question), action.key)):
            return found
        return replace(found, permission=self._reader.on_action("may", question, list(case.anchors), action))

    def _with_action(self, action: Anchor, matches: Sequence[ActionMatch] = ()) -> Case:
        anchors = self._case.anchors
        is_new = all(anchor.key != action.key for anchor in anchors)
        added = [replace(action, span=range(0))] if is_new else []
        return replace(self._case, actions=matches, anchors=[*anchors, *added])

    def _on_quantity(self, question: ParsedQuestion, anchors: list[Anchor]) -> Case:
        keys = valued_quantities(self._lexicon)
        chosen = [anchor for anchor in self._chosen if anchor.key in keys]
        read = [self._reader.on_quantity(question, anchors, key) for key in [each.key for each in chosen] or keys]
        if chosen:
            return replace(self._case, permission=replace(read[0][1], action=chosen[0]))
        sure = [(match, permission) for match, permission in read if match.is_sure]
        best = max((match.score for match, _ in sure), default=0)
        if len(leading := [each for each in sure if each[0].score == best]) == 1:
            match, permission = leading[0]
            action = replace(permission.action, confidence=match.score)
            return replace(self._with_action(action), permission=replace(permission, action=action))
        near = [match for match, _ in leading or read if match.score]
        most = max((len(match.naming) * match.score for match in near), default=0)
        return replace(self._case, suggestions=tuple(m.key for m in near if len(m.naming) * m.score == most))

    def _overview(self, question: ParsedQuestion) -> Case | None:
        """For "what may I do?", if the question says no more than whose list it asks for."""
        lexicon, words = self._lexicon, AskingWords.load(question.language)
        if not (opening := asks_for_a_list(question)) or not lexicon.actions_of:
            return None
        anchors = find_anchors(question, lexicon)
        named = [*(each for each in anchors if each.type == desk.ROLE), *scope_mentions(question, anchors, lexicon)]
        known = question.fillers.union(
            opening, question.positions(question.grammar.may), *(each.span for each in named)
        )
        if set(question.skip(question.content(question.whole), words.doing)) - known:
            return None
        is_personal = question.has(question.whole, question.grammar.first_person | question.grammar.for_me)
        subject = SubjectReader(question, anchors, None, self._reader.person.roles, lexicon).concerned(is_personal)
        return replace(self._case, kind="what_may", subject=subject)

    def _dated(self, case: Case, period: AskedPeriod | None) -> Case:
        """Where the answer may differ between the days that can be meant, the asker is asked for the day."""
        lexicon, permission, today = self._lexicon, case.permission, self._today
        if period is None and self._is_past and permission:
            period = AskedPeriod(date.min, today, is_named=False)
        if period is None:
            return case
        if permission or case.kind:
            changes = changes_in(lexicon, lexicon.rules_of(permission.action.key) if permission else lexicon.actions_of)
        elif lexicon.standings and period.first < period.last:
            near = lexicon.nearest_windows(self._models.embed([case.question.text])[0], _WINDOWS_NEAR)
            changes = changes_in(lexicon, documents=(each.passage.document for each in near))
        else:
            changes = set()
        if period.is_split_by(changes) or (permission and self._crosses_a_bound(permission, period.first, period.last)):
            return replace(case, is_day_open=True)
        day = period.day(today, changes)
        if (
            day is None
            and permission
            and self._crosses_a_bound(permission, today, min(max(today, period.first), period.last))
        ):
            day = min(max(today, period.first), period.last)
        return replace(case, day=day, permission=permission and replace(permission, day=day))

    def _crosses_a_bound(self, permission: Permission, first: date, last: date) -> bool:
        conditions = self._lexicon.conditions_for(permission.action.key)
        return crosses_a_bound(permission, self._reader.person, self._lexicon.terms, conditions, (first, last))


def _action(matches: Sequence[ActionMatch], anchors: Sequence[Anchor]) -> Anchor | None:
    named = {anchor.key: anchor for anchor in anchors if anchor.type == desk.ACTION}
    chosen = next((anchor for anchor in named.values() if anchor.method == "chosen"), None)
    if chosen or not matches or not matches[0].is_sure:
        return chosen
    best = matches[0]
    return replace(named.get(best.key, Anchor(best.key, desk.ACTION, "semantic", 0)), confidence=best.probability)
