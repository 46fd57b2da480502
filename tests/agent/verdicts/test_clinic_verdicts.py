"""Every role and action of the sample, through the graph, against a separate implementation of the rules."""

import csv
from datetime import date
from pathlib import Path

from agent.retrieval.traversal import Traversal
from agent.stores.snapshot import open_snapshot
from agent.understanding.circumstances import Stated
from agent.understanding.lexicon import Lexicon
from agent.verdicts.decide import decide
from agent.verdicts.rules import RuleContext, assemble
from graph_schema.plans import RuleClosure

EXPECTED = Path(__file__).parents[2] / "data/clinic-verdicts.csv"


def test_all_220_verdicts(new_clinic, engine):
    site = new_clinic(**engine)
    expected = list(csv.DictReader(EXPECTED.read_text().splitlines()))
    found = []
    with open_snapshot(site.runtime.database, None) as snapshot:
        context = RuleContext.of(Lexicon(snapshot), date.today())
        for role, action in ((row["role"], row["action"]) for row in expected):
            closure = Traversal(site.runtime.graph, snapshot).run(RuleClosure(action, (role,)))
            decision = decide(assemble(action, "may", closure, context), [role], Stated())
            conditions = "|".join(sorted(decision.open_points))
            found.append({"role": role, "action": action, "verdict": decision.result, "conditions": conditions})
    assert len(found) == 220
    assert found == expected
