"""Sentences that may restrict a rule of the graph, and that no rule or exception quotes."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from agent.checking.findings import CheckFinding, FindingLocation, finding, listed
from agent.checking.stated_rules import StatedRules
from agent.documents.passages import Window
from agent.domain.standing import ALWAYS
from agent.domain.written_facts import targets
from agent.retrieval.restrictions.unsettled import UnsettledSentences, dismissal_id
from agent.stores.proposals import proposal_id, proposals_at
from agent.stores.snapshot import Snapshot
from agent.understanding.fact_sources import first_quoted
from agent.understanding.lexicon import Lexicon
from graph_schema import service_desk as desk
from graph_schema.facts import Entity

_RULES_SHOWN = 3
_LINK_IT = "If it is an exception, add an Exception that quotes it and OVERRIDES its rule."


class _Suspect(NamedTuple):
    sentence: Window
    rules: Sequence[Entity]
    sign: str
    remedy: str


def find_unlinked(stated: StatedRules, snapshot: Snapshot, today: date) -> Iterator[CheckFinding]:
    if not stated.by_action:
        return
    suspects: dict[tuple[str, int, int], _Suspect] = {}
    for suspect in (*_proposed(stated, snapshot, today), *_searched(snapshot, today)):
        suspects.setdefault(suspect.sentence.place, suspect)
    for _, (sentence, rules, sign, remedy) in sorted(suspects.items()):
        passage, quote = sentence.passage, " ".join(piece.text for piece in sentence.pieces)
        place = FindingLocation(document=passage.document, section=passage.section or None, quote=quote)
        keys = listed(rule.key for rule in rules)
        message = f"A sentence in {passage.document} {sign} {keys}, but no reviewed fact states it."
        yield finding("unlinked_exception", message, remedy, place, *rules[:_RULES_SHOWN])


def _proposed(stated: StatedRules, snapshot: Snapshot, today: date) -> Iterator[_Suspect]:
    """The exceptions to reviewed rules that extraction has found, and that wait for a reviewer."""
    waiting = [each for each in proposals_at(snapshot, stated.by_key) if each.kind == "exception"]
    passages = snapshot.passages({each.source for each in waiting})
    for each in waiting:
        rules = [rule.fact for rule in stated.with_keys(targets(each.facts, desk.OVERRIDES))]
        is_over = (stated.standings.get(each.source, ALWAYS).valid_until or today) < today
        if rules and not is_over and (sentence := first_quoted(each.quote, each.source, passages)):
            remedy = f"Approve or reject it: `proviso review show {proposal_id(each)}`."
            yield _Suspect(sentence, rules, "is proposed as an exception to", remedy)


def _searched(snapshot: Snapshot, today: date) -> Iterator[_Suspect]:
    for found in UnsettledSentences(snapshot, Lexicon(snapshot), today).of_all():
        dismiss = f"`proviso review reject {dismissal_id(found)} --reason TEXT`"
        remedy = f"{_LINK_IT} If not, dismiss it: {dismiss}. Until then, these rules give no verdict."
        yield _Suspect(found[0].sentence, [each.rule for each in found], "may restrict", remedy)
