"""Measures a verdict, and the check for hidden prohibitions, with 200 rules on one action against 20.

There is a rule for each tier of an amount at each site, which takes one or two of eight approvals.
A confidential exception overrides them all.
"""

import statistics
import time
from datetime import date
from itertools import product

from agent.domain.amounts import Interval
from agent.retrieval.traversal import Traversal
from agent.stores.snapshot import open_snapshot
from agent.understanding.circumstances import Stated
from agent.understanding.lexicon import Lexicon
from agent.verdicts.decide import decide
from agent.verdicts.hidden import HiddenProhibitions
from agent.verdicts.rules import RuleContext, assemble
from graph_schema.plans import RuleClosure
from tests.benchmarks.sites import scratch_site
from tests.benchmarks.targets import Targets
from tests.support.folders import BOARD, RULES, Folder

# By the number of rules: tiers and sites.
SIZES = {20: (5, 4), 200: (20, 10)}
_APPROVALS, _ROUNDS, _ROLES = 8, 15, ("role.clerk",)
_AMOUNT, _SITE = {"qty.price": Interval.exactly(2500)}, {"site.1": True}
STATED = {
    "nothing stated": Stated(),
    "site stated": Stated(scopes=_SITE),
    "amount stated": Stated(amounts=_AMOUNT),
    "both stated": Stated(scopes=_SITE, amounts=_AMOUNT),
}


def tiered():
    folder = Folder()
    folder.entity("role.clerk", "Role", "Clerk")
    folder.entity("role.chief", "Role", "Chief")
    folder.entity("qty.price", "Quantity", "Price", unit="CHF")
    folder.entity("cond.embargo", "Condition", "Embargo", source=BOARD)
    for n in range(_APPROVALS):
        folder.entity(f"team.{n}", "Team", f"Committee {n}")
        folder.entity(f"cond.ok-{n}", "Condition", f"Approval of committee {n}")
        folder.relate(f"cond.ok-{n}", "APPROVED_BY", f"team.{n}", RULES)
    most_tiers, most_sites = SIZES[max(SIZES)]
    for n in range(most_sites):
        folder.entity(f"site.{n}", "Scope", f"Branch {n}", dimension="site")
    for n in range(most_tiers):
        folder.entity(f"cond.tier-{n}", "Condition", f"Tier {n}", at_least=1000 * n, less_than=1000 * (n + 1))
        folder.relate(f"cond.tier-{n}", "MEASURES", "qty.price", RULES)
    for size, (tiers, sites) in SIZES.items():
        folder.entity(f"act.{size}", "Action", f"Order from catalogue {size}")
        keys = {f"rule.{size}-{tier}-{site}": (tier, site) for tier, site in product(range(tiers), range(sites))}
        for key, (tier, site) in keys.items():
            approvals = {f"cond.ok-{n % _APPROVALS}" for n in (tier, tier + site)}
            links = {"REQUIRES": " ".join([f"cond.tier-{tier}", *sorted(approvals)]), "LIMITED_TO": f"site.{site}"}
            folder.rule(key, "permit", RULES, f"See {key}.", GOVERNS=f"act.{size}", APPLIES_TO="role.clerk", **links)
        folder.rule(f"exc.{size}", "forbid", BOARD, f"Not {size}.", OVERRIDES=" ".join(keys), REQUIRES="cond.embargo")
    return folder


def steps(action, stated, snapshot, graph):
    context = RuleContext.of(Lexicon(snapshot), date.today())
    closure = Traversal(graph, snapshot).run(RuleClosure(action, _ROLES))
    return {
        "verdict": lambda: decide(assemble(action, "may", closure, context), _ROLES, stated).result,
        "hidden check": lambda: HiddenProhibitions(snapshot, action, _ROLES, context).take_back([_ROLES], stated),
    }


def main(targets):
    with scratch_site() as site:
        assert site.ingest(tiered()).errors == []
        with open_snapshot(site.runtime.database, "clerk@example.org") as snapshot:
            for name, stated in STATED.items():
                by_size = {size: steps(f"act.{size}", stated, snapshot, site.runtime.graph) for size in SIZES}
                for step in ("verdict", "hidden check"):
                    times, results = {size: [] for size in SIZES}, {}
                    for _, size in product(range(_ROUNDS), SIZES):
                        started = time.perf_counter()
                        results[size] = by_size[size][step]()
                        times[size].append(time.perf_counter() - started)
                    few, many = map(statistics.median, times.values())
                    print(f"{step}, {name}: {few * 1000:.1f} and {many * 1000:.1f} ms, giving {results}")
                    # Ten times the rules may take ten times as long, and half as much again for noise.
                    targets.check(f"{step}, {name}, 200 rules against 20", many / few, "at most", 15)
                    if step == "hidden check" or stated.amounts:
                        targets.require("  with the right result", results[200] in (True, "conditional"))


if __name__ == "__main__":
    with Targets() as stated_targets:
        main(stated_targets)
