"""Makes an inquiry of one question as a chat model has read it, once each claim in that reading is checked."""

from collections.abc import Iterable
from datetime import date
from functools import cached_property

from agent.domain.memory import AdditionKind, Inquiry, Intent, Memory
from agent.grouping import grouped
from agent.language.markup import links_in
from agent.language.words import clean, stands_in, words
from agent.understanding.anchors import codes_in, find_anchors, unknown_codes
from agent.understanding.circumstances import codes_holding, weigh_amounts
from agent.understanding.lexicon import Lexicon
from agent.understanding.model.amounts import in_another_currency, interval_of
from agent.understanding.model.cases import is_sure, mentions_in
from agent.understanding.model.plans import ProposedPlan
from agent.understanding.model.reading import QUERY_CHARACTERS, ReadPermission, ReadQuestion, StatedPoint
from agent.understanding.parsing import ParsedQuestion
from graph_schema import service_desk as desk

_QUERIES, _ENTITIES, _ACTIONS_OFFERED = 4, 10, 3
_TEXT_CHARACTERS = 1000
_CARRIED = ("conditions", "scopes", "amounts", "foreign")
_FOR_RULES = ("may", "must", "how_much", "approval", "who_may", "what_may")


def last_inquiry(memory: Memory, lexicon: Lexicon) -> Inquiry | None:
    """With all that it has settled. Where the local reader has read it, some of that stands only in its text."""
    inquiry, topic = memory.inquiry, memory.topic
    if inquiry is None or inquiry.intent:
        return inquiry
    faults = _codes_holding(ParsedQuestion(inquiry.text, inquiry.text_language), lexicon)
    if topic is None:
        return inquiry.but(intent=Intent(kind="text", confidence=1.0, faults=faults))
    return inquiry.but(
        conditions=topic.conditions | inquiry.conditions,
        scopes=topic.scopes | inquiry.scopes,
        amounts=topic.amounts | inquiry.amounts,
        day=topic.day,
        intent=Intent(kind=topic.asks, confidence=1.0, faults=tuple(dict.fromkeys([*topic.faults, *faults]))),
    )


def _codes_holding(said: ParsedQuestion, lexicon: Lexicon) -> tuple[str, ...]:
    return tuple(codes_holding(said, find_anchors(said, lexicon)))


class ReadingChecker:
    """Keeps the keys that are visible and of the right class, and the claims whose words the asker has written."""

    def __init__(self, message: str, language: str, memory: Memory, has_role: bool, lexicon: Lexicon) -> None:
        self._message, self._memory, self._lexicon = ParsedQuestion(message, language), memory, lexicon
        self._has_role, self._last = has_role, last_inquiry(memory, lexicon)
        self._messages = [*(each.said for each in memory.exchanges), message]
        self._all_said = " ".join(self._messages)

    def inquiry(self, read: ReadQuestion) -> Inquiry:
        message, language = self._message.text, self._message.language
        before, restated = self._last if read.continues else None, self._restated(read)
        queries = tuple(
            dict.fromkeys(filter(None, (clean(each)[:QUERY_CHARACTERS] for each in read.queries[:_QUERIES])))
        )
        plan = self._with_keys(read.plan) if read.plan and read.kind == "lookup" else None
        starts = [each.key for each in (plan.branches if plan else ())]
        entities = [key for key in self._known([*starts, *read.entities[:_ENTITIES]]) if not self._is_guessed(key)]
        intent = Intent(
            kind=read.kind,
            restated=restated,
            queries=queries,
            mentions=tuple(sorted(mentions_in([restated, *queries], language, self._lexicon))),
            entities=tuple(entities),
            plan=plan.model_dump_json() if plan and set(starts) <= set(entities) else None,
            faults=self._faults({}, before),
            confidence=min(max(read.confidence, 0.0), 1.0),
        )
        # The asker's own words only, since a ticket shows them to the desk.
        text = f"{before.text[-_TEXT_CHARACTERS:]} {message}" if before else message
        inquiry = Inquiry(text=text, text_language=language, language=language, intent=intent)
        if before:
            inquiry = inquiry.but(**{name: getattr(before, name) for name in _CARRIED})
        day, day_words = self._day(read, before)
        intent = intent.but(day_words=day_words)
        inquiry = inquiry.but(day=day, intent=intent)
        if read.permission and read.kind in _FOR_RULES and self._lexicon.has_rules:
            return self._with_permission(inquiry, intent, read.permission, before)
        return inquiry

    def _day(self, read: ReadQuestion, before: Inquiry | None) -> tuple[date | None, str | None]:
        """With its words. An earlier day holds until the question is put anew without it, as in "and today?"."""
        if read.day:
            return read.day.checked, clean(read.day.words)[:QUERY_CHARACTERS] or read.day.date[:QUERY_CHARACTERS]
        said = before.intent.day_words if before and before.intent else None
        is_dropped = said and read.restated and not stands_in(said, read.restated)
        return (before.day, said) if before and before.day and not is_dropped else (None, None)

    def _restated(self, read: ReadQuestion) -> str | None:
        """Not if it has a link or an identifier that the asker has not written."""
        restated, said = clean(read.restated or "")[:_TEXT_CHARACTERS], "".join(words(self._all_said))
        has_new_code = any("".join(words(code)) not in said for code in codes_in(restated))
        return restated if restated and not (has_new_code or links_in(restated) - links_in(self._all_said)) else None

    def _is_guessed(self, key: str) -> bool:
        """An identifier is never taken for its neighbour."""
        kind = self._lexicon.type(key)
        has_identifier = kind == desk.ERROR_CODE or self._lexicon.ontology.classes[kind].identifier
        return bool(has_identifier) and key not in self._named

    @cached_property
    def _named(self) -> set[str]:
        return mentions_in(self._messages, self._message.language, self._lexicon)

    def _with_permission(
        self, inquiry: Inquiry, intent: Intent, read: ReadPermission, before: Inquiry | None
    ) -> Inquiry:
        lexicon, actions = self._lexicon, self._governed(read.actions, intent.kind)
        action = actions[0] if len(actions) == 1 and is_sure(intent.confidence) and intent.kind != "what_may" else None
        is_same = before is not None and self._memory.topic is not None and self._memory.topic.action == action
        # Words that the asker has not written cannot be shown as theirs, but still keep a plain yes back.
        additions: dict[str, AdditionKind] = {
            clean(each.words) if stands_in(each.words, self._all_said) else self._message.text: each.kind
            for each in sorted(read.additions, key=lambda each: each.kind != "detail")
        }
        said = self._stated(read)
        relevant = set[str]().union(*map(lexicon.circumstances_of, actions))
        for each in read.stated:
            is_stray = each.key in said and each.key not in relevant and lexicon.type(each.key) == desk.CONDITION
            if is_stray and actions and stands_in(each.words, self._all_said):
                additions.setdefault(clean(each.words), "detail")
        measured = {*actions, *lexicon.terms.columns}.union(*map(lexicon.quantities_for, actions))
        for amount in read.amounts:
            if actions and amount.key not in measured and stands_in(amount.words, self._all_said):
                additions.setdefault(clean(amount.words), "circumstance")
        conditions = {key: holds for key, holds in said.items() if lexicon.type(key) == desk.CONDITION}
        offered = self._memory.offer.keys if self._memory.offer else ()
        unknown = {*(key for key in said if said[key] is None), *(a.key for a in read.amounts if a.value is None)}
        skipped = (*(before.skipped if before and is_same else ()), *(key for key in offered if key in unknown))
        is_named = read.who == "person" and read.name and stands_in(read.name, self._all_said)
        intent = intent.but(
            actions=() if action else actions if intent.kind == "what_may" else actions[:_ACTIONS_OFFERED],
            person=clean(read.name or "") if is_named else None,
            is_about_others=read.who == "person" or (read.who == "role" and not self._known(read.roles, desk.ROLE)),
            faults=self._faults(said, before),
            unknown_codes=tuple(unknown_codes(self._message, find_anchors(self._message, lexicon), lexicon.ontology)),
            additions=additions,
            yes_means_allowed=read.yes_means_allowed,
        )
        has_roles = read.who != "asker" and not is_named and intent.kind != "who_may"
        roles = self._known(read.roles, desk.ROLE) if has_roles else None
        # What one person has done or holds says nothing of the next.
        is_another_person = before is not None and before.intent is not None and before.intent.person != intent.person
        keeps_role = before is not None and before.speaks_as and read.who == "asker" and not self._has_role
        if is_another_person:
            inquiry = inquiry.but(conditions={}, scopes={}, amounts={}, foreign={})
        scopes = {key: holds for key, holds in said.items() if key in lexicon.terms.dimensions}
        return self._with_amounts(inquiry, read).but(
            intent=intent,
            action=action,
            roles=before.roles if before and keeps_role else roles,
            speaks_as=keeps_role or (has_roles and read.who == "asker_as"),
            conditions=inquiry.conditions | conditions,
            scopes=lexicon.terms.updated(inquiry.scopes, scopes),
            skipped=skipped,
        )

    def _stated(self, read: ReadPermission) -> dict[str, bool | None]:
        """What is said twice over in two ways stays open."""
        said: dict[str, bool | None] = {}
        for each in read.stated:
            if self._lexicon.knows(each.key):
                holds = each.holds if stands_in(each.words, self._all_said) and self._fits_amount(each) else None
                said[each.key] = holds if said.get(each.key, holds) == holds else None
        return said

    def _fits_amount(self, point: StatedPoint) -> bool:
        """False for a bound that the amount in its words contradicts, or meets in only one of two readings."""
        said = ParsedQuestion(clean(point.words), self._message.language)
        weighed = weigh_amounts(said, [point.key], set(said.whole), self._lexicon)
        return not weighed.ambiguous and weighed.holds.get(point.key) in (None, point.holds)

    def _governed(self, keys: Iterable[str], kind: str) -> tuple[str, ...]:
        """The actions or quantities that have rules for this kind of question. For the rest, the text is searched."""
        lexicon = self._lexicon
        known = self._known(keys, desk.QUANTITY if kind == "how_much" else desk.ACTION)
        if kind == "approval":
            return tuple(key for key in known if lexicon.terms.has_approvals and "may" in lexicon.kinds_of(key))
        return tuple(key for key in known if kind not in ("must", "how_much") or kind in lexicon.kinds_of(key))

    def _with_amounts(self, inquiry: Inquiry, read: ReadPermission) -> Inquiry:
        units, language = self._lexicon.terms.units, self._message.language
        for key, own in grouped((each.key, each) for each in read.amounts if each.key in units).items():
            if not all(stands_in(each.words, self._all_said) for each in own):
                inquiry = inquiry.with_amount(key, None)
            elif foreign := [each for each in own if in_another_currency(each, units[key], language)]:
                inquiry = inquiry.with_amount(key, clean(foreign[0].words))
            else:
                inquiry = inquiry.with_amount(key, interval_of(own, units[key], language))
        return inquiry

    def _faults(self, said: dict[str, bool | None], before: Inquiry | None) -> tuple[str, ...]:
        named = _codes_holding(self._message, self._lexicon)
        holding = dict.fromkeys([*(before.intent.faults if before and before.intent else ()), *named], True) | said
        return self._known((key for key, holds in holding.items() if holds), desk.SYSTEM_STATE, desk.ERROR_CODE)

    def _with_keys(self, plan: ProposedPlan) -> ProposedPlan:
        """A branch may start at a name, where the vocabulary was too large to hold its entity."""

        def key_of(start: str) -> str:
            if self._lexicon.knows(start):
                return start
            name = ParsedQuestion(start, self._message.language)
            found = [each for each in find_anchors(name, self._lexicon) if each.span == name.whole]
            return found[0].key if len(found) == 1 and found[0].method == "name" else start

        branches = [each.model_copy(update={"key": key_of(clean(each.key))}) for each in plan.branches]
        return plan.model_copy(update={"branches": branches})

    def _known(self, keys: Iterable[str], *classes: str) -> tuple[str, ...]:
        known = [key for key in dict.fromkeys(keys) if self._lexicon.knows(key)]
        return tuple(key for key in known if not classes or self._lexicon.type(key) in classes)
