"""One HTML file that needs nothing else: no script, no font, no request."""

import math

from jinja2 import Environment, PackageLoader, StrictUndefined

from agent.evaluation.grading import GRADES
from agent.evaluation.report import Report
from connectors.reports.tables import by_kind, side_by_side

_RISK_TICKS = 5


def page(report: Report) -> str:
    environment = Environment(
        loader=PackageLoader(__package__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    highest = max((point.risk for run in report.strategies.values() for point in run.curve), default=0)
    return environment.get_template("page.html").render(
        report=report,
        totals=side_by_side(report),
        kinds=by_kind(report),
        worst_first=GRADES[:0:-1],
        risk_ticks=_RISK_TICKS,
        # In whole per cent, so that the ticks are round.
        risk_step=max(1, math.ceil(100 * highest / _RISK_TICKS)) / 100,
    )
