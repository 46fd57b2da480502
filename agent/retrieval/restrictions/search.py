"""Scores the sentences that may go against a probe.

A sentence's score depends on nothing that only some of its readers may read. So hidden text is the same as absent,
and a reviewer finds all that an asker does. No model runs: the vectors are the stored ones.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from agent.documents.passages import Window
from agent.language.force import Force
from agent.language.staff import names_all_staff
from agent.language.terms import query_terms
from agent.retrieval.links import Links
from agent.retrieval.provisos import linked_exceptions, section_of
from agent.retrieval.restrictions.probes import Probe
from agent.retrieval.restrictions.wording import Opposition, Worded, worded
from agent.stores.restrictions import Arrival, Nearness, NearWindows
from agent.stores.snapshot import Snapshot

# Scores are roughly the log-odds that a sentence is an exception to the rule. The weights were fitted to the
# exceptions of the two demos and then rounded; those of a link and of the rule's own section were set by judgement.
LIKELY = -3.6
_BASE, _PER_COSINE, _PER_NAME, _WHOLE_NAME, _OWN_ROLE, _OWN_DOCUMENT = -12.0, 9.0, 2.5, 1.0, 0.5, 0.5
_ANY_ROLE, _OTHER_VALUE = 1.0, 2.5
_OPPOSITION = {Opposition.NONE: 0.0, Opposition.POSSIBLE: 0.5, Opposition.PROBABLE: 2.0, Opposition.PLAIN: 3.5}
_SUPPOSES, _EXPLICIT, _MERE_CAN = 1.5, 1.0, -1.25
_OWN_SECTION, _ATTACHED, _LINKED = 1.0, 3.0, 6.0
# The embedder sets a prohibition apart from the permission of the same thing. With a condition, it has enough.
_DENIED = 0.5
_MOST_OF_A_NAME, _ALL_OF_A_NAME = 0.6, 0.99
# The cosine from which a sentence can be plain, and the same with the action's whole name.
_PLAINLY_NEAR, _NEAR_IF_NAMED = 0.5, 0.4
# What a sentence that stands out needs of its cosine and its share of the name, by how it opposes the rule.
_ON_SUBJECT = {Opposition.POSSIBLE: 0.44, Opposition.PROBABLE: 0.4, Opposition.PLAIN: 0.36}
_COSINE_OF_A_NAME = 0.25
# A longer one may have a name's words by chance.
_PLAIN_CHARACTERS = 300


@dataclass(frozen=True)
class Restriction:
    sentence: Window
    score: float
    # Whether it so clearly speaks against the rule that the rule's author would not have left it out on purpose.
    is_plain: bool
    # Whether it counts whatever its score: a paraphrase has a low cosine, and yet little else is as near.
    stands_out: bool
    arrival: Arrival


class RestrictionSearch:
    """Good for as long as its snapshot is open."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._near, self._links = NearWindows(snapshot), Links(snapshot)
        self._worded: dict[tuple[str, int], list[Worded]] = {}

    def against(self, probe: Probe) -> list[Restriction]:
        """The likely ones, the likeliest first. Documents that are not in force are among them."""
        linked = linked_exceptions(probe.stated, self._links)
        terms = query_terms(" ".join(probe.action_names), "en")
        near = self._near.around(probe.vector, terms, probe.document, [*probe.stated, *linked])
        scorer, found = _Scorer(probe, linked), []
        for sentence, nearness in near.items():
            if (place := sentence.place[:2]) not in self._worded:
                self._worded[place] = worded(sentence.passage)
            score, is_plain, stands_out = scorer.judge(sentence, self._worded[place][sentence.first], nearness)
            if is_plain or stands_out or score >= LIKELY:
                found.append(Restriction(sentence, score, is_plain, stands_out, self._near.arrival(sentence)))
        return sorted(found, key=lambda each: (-each.score, each.sentence.place))


class _Scorer:
    def __init__(self, probe: Probe, linked: Sequence[Window]) -> None:
        stated = probe.stated
        own = (each for window in stated for each in worded(window.passage)[window.first : window.last + 1])
        self._probe, self._amounts = probe, [amount for each in own for amount in each.amounts]
        self._linked, self._sections = {each.place for each in linked}, {section_of(each.passage) for each in stated}
        self._is_for_all = any(map(names_all_staff, probe.role_names))
        self._stated = {(*each.place[:2], n) for each in stated for n in range(each.first, each.last + 1)}
        self._attached = {(*each.place[:2], n) for each in stated for n in _attached(each)}

    def judge(self, sentence: Window, said: Worded, nearness: Nearness) -> tuple[float, bool, bool]:
        """Its score, whether it is plain, and whether it stands out."""
        probe, cosine = self._probe, nearness.cosine
        opposition = said.against(probe.effect, probe.is_limited, self._amounts)
        is_linked, is_plain = sentence.place in self._linked, opposition == Opposition.PLAIN
        is_attached = sentence.place in self._attached
        is_question = said.text.endswith("?")
        if not (opposition or is_linked or is_attached) or is_question or sentence.place in self._stated:
            return -math.inf, False, False
        name, has_role = said.share_of(probe.action_names), said.share_of(probe.role_names) >= _MOST_OF_A_NAME
        is_named = name >= _ALL_OF_A_NAME
        score = _BASE + _PER_COSINE * cosine + _OPPOSITION[opposition] + _of_wording(said, probe.effect)
        score += _PER_NAME * name + _WHOLE_NAME * is_named + _OTHER_VALUE * (probe.effect == "set" and is_plain)
        score += _DENIED * (probe.effect == "permit" and said.effect == "forbid" and Force.SUPPOSES not in said.force)
        # "Staff must not" opens rules on any subject, and brings them nearer than they are.
        is_alike_in_form = has_role and self._is_for_all and not name and cosine < _NEAR_IF_NAMED
        if not is_alike_in_form:
            score += _OWN_ROLE * has_role + _ANY_ROLE * (has_role or said.share_of(probe.other_names) >= _ALL_OF_A_NAME)
        score += _OWN_DOCUMENT * (sentence.passage.document == probe.document) + _LINKED * is_linked
        score += _OWN_SECTION * (section_of(sentence.passage) in self._sections) + _ATTACHED * is_attached
        is_among_few = nearness.stands_out or (name >= _MOST_OF_A_NAME and opposition >= Opposition.PROBABLE)
        # Or it is near only by the role's name, the document's title, or the sentence that it leans on.
        is_borrowed = has_role or sentence.passage.document == probe.document or sentence.pieces[0].bound
        is_among_few &= bool(name) or not is_borrowed
        # One that repeats a limited rule is as near as can be.
        contrary = said.against(probe.effect, False, self._amounts)
        is_on_subject = cosine + _COSINE_OF_A_NAME * name >= _ON_SUBJECT.get(contrary, math.inf)
        is_for_role = has_role and not self._is_for_all and Force.SUPPOSES in said.force
        is_meant = is_for_role or (
            nearness.stands_out and name >= _MOST_OF_A_NAME and probe.effect in ("permit", "forbid")
        )
        is_on_action = (is_named and cosine >= _NEAR_IF_NAMED) or (is_meant and cosine >= _PLAINLY_NEAR)
        is_on_action = is_on_action and len(said.text) <= _PLAIN_CHARACTERS
        lifts_it = (is_attached and Force.LIFTS in said.force) or (is_linked and score >= LIKELY)
        is_plain = lifts_it or (is_plain and is_on_action and not said.text.endswith(":"))
        return score, is_plain, is_among_few and is_on_subject


def _attached(rule: Window) -> Iterator[int]:
    """The "however", the footnote or the list of conditions that follows it. The steps of a procedure are none."""
    passage, is_rules_list = rule.passage, rule.pieces[-1].shown.endswith(":")
    for n in range(rule.last + 1, rule.widened().last + 1):
        piece, force = passage.pieces[n], worded(passage)[n].force
        if piece.kind != "item":
            is_rules_list = bool(force) and piece.shown.endswith(":")
        if is_rules_list or (force and piece.kind in ("text", "warning")):
            yield n


def _of_wording(said: Worded, effect: str) -> float:
    force = said.force
    is_explicit = bool(force & (Force.ALLOWS | Force.BANS | Force.WAIVES | Force.LIFTS))
    is_explicit |= Force.OBLIGES in force and (effect in ("require", "waive") or Force.DENIES in force)
    is_mere_can = Force.ENABLES in force and not (is_explicit or force & (Force.SUPPOSES | Force.NARROWS))
    return _SUPPOSES * (Force.SUPPOSES in force) + _EXPLICIT * is_explicit + _MERE_CAN * is_mere_can
