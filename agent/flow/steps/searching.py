"""The steps in which the chat model reads passages: find, and check."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from agent.documents.passages import Window
from agent.drafting.model.checking import check_request
from agent.drafting.model.finding import ModelFinding, Round, WantedFacts, finding_request
from agent.errors import GenerationGone, GraphUnavailable
from agent.flow.results import Check, Findings
from agent.flow.steps.base import LateStep
from agent.flow.steps.drafting import DraftStep, unanswered
from agent.flow.steps.replying import ClarifyStep, EscalateStep
from agent.flow.tools import Tools
from agent.language.words import clean
from agent.planning.planner import facts_around
from agent.retrieval.shortlist import Shortlist, Shortlister, block_of
from agent.understanding.anchors import find_anchors
from agent.understanding.model.reading import QUERY_CHARACTERS
from agent.understanding.parsing import ParsedQuestion
from agent.verdicts.rules import is_reliable
from agent.vulnerabilities.answers import current_facts
from graph_schema.facts import Relation, keys_in

_FURTHER_ROUNDS = 3
# Of what the model asks for in one round.
_SEARCHES, _TRAVERSALS, _AROUND, _KEPT = 5, 3, 2, 8


@dataclass(frozen=True)
class FindStep(LateStep):
    """One round: the model picks the sentences that answer, asks for more, or says that nothing answers."""

    shown: Shortlist

    def run(self, tools: Tools) -> "FindStep | DraftStep | ClarifyStep | EscalateStep":
        turn, found, shown = self.turn, self.found, self.shown
        left = min(_FURTHER_ROUNDS, turn.calls_each - 1) - len(found.rounds)
        request = finding_request(turn.case, tools.snapshot.person.roles, shown, found.rounds, left, tools.lexicon)
        if (reply := tools.ask_model(request)) is None:
            # Once the model has found the first passages wanting, the best of them is no answer.
            falls_back = found.adopted or not (found.rounds or found.obstacle)
            return DraftStep(turn, found, self.drafted) if falls_back else unanswered(self, self.drafted)
        if reply.outcome == "answer" and reply.unanswered and left > 0 and not found.rounds:
            # A part is left open only after a search for it, which also brings up what the first had no room for.
            reply = reply.model_copy(update={"outcome": "more", "searches": [reply.unanswered, *turn.case.queries]})
        if found.adopted:
            # The ruling is held back, and a lead would stand in for its verdict.
            reply = reply.model_copy(update={"lead": ""})
        new = (fact for fact in shown.facts if fact not in found.facts)
        found = replace(found, rounds=(*found.rounds, Round(shown, reply)), facts=(*found.facts, *new))
        if reply.outcome == "answer":
            return DraftStep(turn, replace(found, obstacle=None), self.drafted)
        if reply.outcome == "more" and left > 0:
            try:
                return replace(self, found=found, shown=self._more(reply, found, tools))
            except GraphUnavailable as error:
                if isinstance(error, GenerationGone) and tools.may_restart:
                    raise
                return EscalateStep(turn, replace(found, failure=str(error)), self.drafted, "graph_down")
        step = DraftStep(turn, found, self.drafted)
        # A held-back rule is no answer either where the model has searched on, and found that something is missing.
        return step if found.adopted and len(found.rounds) == 1 else unanswered(step, self.drafted)

    def _more(self, reply: ModelFinding, found: Findings, tools: Tools) -> Shortlist:
        shown, shortlister = self.shown, Shortlister(self.turn.case.language, tools.snapshot, tools.models)
        windows = list(dict.fromkeys(map(block_of, shown.picked(reply.picks))))[:_KEPT]
        for block in [shown.blocks[n - 1] for n in reply.around if 0 < n <= len(shown.blocks)][:_AROUND]:
            windows += shortlister.around(block)
        queries = [clean(each)[:QUERY_CHARACTERS] for each in reply.searches[:_SEARCHES] if clean(each)]
        windows += shortlister.further(queries, {block for each in found.rounds for block in each.shown.blocks})
        kept = [shown.numbered_facts[each] for each in reply.picks if each in shown.numbered_facts]
        facts, has_more = self._traversed(reply.traversals[:_TRAVERSALS], tools)
        return shortlister.shortlist(windows, [*kept, *facts], has_more)

    def _traversed(self, wanted: Sequence[WantedFacts], tools: Tools) -> tuple[list[Relation], bool]:
        lexicon, facts, has_more = tools.lexicon, list[Relation](), False
        for each in wanted:
            name = ParsedQuestion(clean(each.entity)[:QUERY_CHARACTERS], self.turn.case.language)
            keys = [name.text] if lexicon.knows(name.text) else [anchor.key for anchor in find_anchors(name, lexicon)]
            if plan := facts_around(keys, lexicon, each.relation):
                relations = tools.traversal.run(plan)
                lexicon.entities.load(keys_in(relation.fact for relation in relations))
                facts += current_facts((r for r in relations if is_reliable(r, lexicon.entities)), lexicon)
                has_more |= len(relations) >= plan.limit
        return facts, has_more


@dataclass(frozen=True)
class CheckStep(LateStep):
    """Before a yes: the model looks for text on what the question adds, and for unreviewed restrictions."""

    shown: Shortlist
    # If the check cannot be made, these hold the verdict back.
    suspects: Sequence[Window]

    def run(self, tools: Tools) -> DraftStep | EscalateStep:
        turn, found = self.turn, self.found
        assert turn.case.permission and found.ruling and found.ruling.decision
        request = check_request(turn.case, turn.case.permission, found.ruling.decision, self.shown, tools.lexicon)
        reply = tools.ask_model(request)
        if reply and all(each in self.shown.sentences for each in reply.restricting):
            return DraftStep(turn, replace(found, check=Check(self.shown, reply)), self.drafted)
        if self.suspects:
            return EscalateStep(turn, found, replace(self.drafted, unreviewed=tuple(self.suspects)), "unreviewed")
        return DraftStep(turn, found, self.drafted)
