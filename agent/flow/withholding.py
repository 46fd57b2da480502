"""Withholds a permission that a prohibition takes back which the asker cannot read."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from agent.documents.passages import Window
from agent.domain.assertions import RelationAssertion
from agent.drafting.passage_text import rules_in
from agent.flow.results import Turn
from agent.flow.tools import Tools
from agent.retrieval.coverage import Coverage
from agent.understanding.case import Case, Permission
from agent.understanding.circumstances import Stated
from agent.understanding.lexicon import Lexicon
from agent.understanding.statements import Statements
from agent.verdicts.hidden import HiddenProhibitions
from agent.verdicts.ruling import Ruling, rule_on
from graph_schema import service_desk as desk


def ruling_unless_withheld(
    permission: Permission, closure: Sequence[RelationAssertion], turn: Turn, tools: Tools
) -> Ruling | None:
    """None where the question is to be handed over as if nothing had been found."""
    subject = permission.subject
    roles, context = subject.roles or subject.candidates, tools.rule_context(permission.day)
    hidden = HiddenProhibitions(tools.snapshot, permission.action.key, roles, context, permission.kind)

    def is_whole(relation: RelationAssertion) -> bool:
        return (relation.fact.origin, relation.fact.source) not in hidden.partly_hidden

    ruling = rule_on(permission, list(filter(is_whole, closure)), tools.lexicon, tools.today)
    if ruling.decision:
        is_permitted = ruling.decision.verdict in ("yes", "conditional")
    else:
        # A list that is handed over anyway must keep its reason, or the change would tell of the hidden rule.
        is_permitted = permission.asks_who and not ruling.unresolved
    subjects = [subject.roles] if subject.roles else [(role,) for role in subject.candidates]
    subjects += [subject.roles + subject.also] if subject.also else []
    if not (is_permitted and hidden.take_back(subjects, permission.stated)):
        return ruling
    return None if hidden.take_back(subjects, _all_stated(permission, turn, tools)) else ruling


def quotes_withheld_permission(actions: Collection[str], case: Case, tools: Tools) -> bool:
    """A quoted rule would tell the asker, or a role that the question names, what its action's verdict may not."""
    lexicon, permission = tools.lexicon, case.permission
    own = [role for role in tools.snapshot.person.roles if lexicon.knows(role)]
    named = [anchor.key for anchor in case.anchors if anchor.type == desk.ROLE]
    others = named if named or own else lexicon.keys(desk.ROLE)
    subjects: list[Sequence[str]] = [own, *([role] for role in others)]
    stated = permission.stated if permission else Stated()
    found = (
        HiddenProhibitions(tools.snapshot, action, others, tools.rule_context(case.day)) for action in sorted(actions)
    )
    return any(hidden.take_back(subjects, stated) for hidden in found)


def actions_answered_with(windows: Sequence[Window], coverage: Coverage, lexicon: Lexicon) -> set[str]:
    """Of the quoted rules, unless these merely stand beside a sentence that has more of the question's words."""
    pieces = [Window(each.passage, n, n) for each in windows for n in range(each.first, each.last + 1)]
    rules = {piece: rules_in(piece, lexicon) for piece in pieces}
    rival = max((coverage.share_in(piece) for piece in pieces if not rules[piece]), default=0)
    keys = (key for piece in pieces if rules[piece] and coverage.share_in(piece) >= rival for key in rules[piece])
    return {action for key in keys for action in lexicon.actions_of[key]}


def _all_stated(permission: Permission, turn: Turn, tools: Tools) -> Stated:
    """Also about the conditions that the asker can see, though none of their visible rules has them."""
    lexicon, action, stated = tools.lexicon, permission.action.key, permission.stated
    unused = set(lexicon.keys(desk.CONDITION)).difference(lexicon.conditions_for(action), turn.inquiry.conditions)
    said = Statements(turn.case.question, turn.case.anchors, action, lexicon).settle(sorted(unused)).holds
    return replace(stated, conditions={key: v for key, v in said.items() if v is not None} | dict(stated.conditions))
