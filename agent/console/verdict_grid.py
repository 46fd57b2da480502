"""The verdict for every role and action, with nothing stated, worked out as for a question."""

from collections.abc import Iterable
from datetime import date

from agent.language.words import fold, words
from agent.retrieval.traversal import Traversal
from agent.stores.graph import Graph
from agent.stores.snapshot import Snapshot
from agent.understanding.anchors import Anchor
from agent.understanding.case import Permission
from agent.understanding.circumstances import Stated
from agent.understanding.lexicon import Lexicon
from agent.understanding.subject import Subject
from agent.verdicts.decide import Decision
from agent.verdicts.hidden import HiddenProhibitions
from agent.verdicts.ruling import rule_on
from graph_schema import service_desk as desk
from graph_schema.plans import RuleClosure


class VerdictGrid:
    """Good for as long as its snapshot is open."""

    def __init__(self, snapshot: Snapshot, graph: Graph) -> None:
        self._lexicon, self._traversal = Lexicon(snapshot), Traversal(graph, snapshot)
        self._snapshot = snapshot
        self.roles = self.named(self._lexicon.keys(desk.ROLE))

    def actions(self, text: str = "") -> dict[str, str]:
        """Those whose names hold every word of the text."""
        lexicon, wanted = self._lexicon, words(text)
        names = {key: fold(" ".join(lexicon.names(key))) for key in lexicon.keys(desk.ACTION)}
        return self.named(key for key, known in names.items() if all(word in known for word in wanted))

    def named(self, keys: Iterable[str]) -> dict[str, str]:
        """By key, in the order of the names."""
        names = {key: self._lexicon.names(key)[0] for key in keys if self._lexicon.knows(key)}
        return dict(sorted(names.items(), key=lambda each: fold(each[1])))

    def row(self, action: str) -> dict[str, Decision]:
        """By role."""
        closure = self._traversal.run(RuleClosure(action, tuple(self.roles)))
        anchor, today = Anchor(action, desk.ACTION, "name", 1.0), date.today()
        asked = {role: Permission(anchor, Subject((role,)), Stated(), frozenset(), True) for role in self.roles}
        rulings = {role: rule_on(permission, closure, self._lexicon, today) for role, permission in asked.items()}
        decisions = {role: ruling.decision for role, ruling in rulings.items() if ruling.decision}
        hidden = HiddenProhibitions(self._snapshot, action, self.roles, today)
        permitted = (role for role, decision in decisions.items() if decision.verdict in ("yes", "conditional"))
        return decisions | {role: Decision("none") for role in permitted if hidden.take_back([[role]], Stated())}
