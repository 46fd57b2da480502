"""One HTML file that needs nothing else: no script, no font, no request."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from agent.evaluation.grading import GRADES
from agent.evaluation.report import EvaluationReport
from connectors.reports.tables import by_kind, side_by_side

_RISK_TICKS = 5
_RISK_STEPS = (0.01, 0.02, 0.05, 0.1, 0.2)


def page(report: EvaluationReport) -> str:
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
        risk_step=min(step for step in _RISK_STEPS if step * _RISK_TICKS >= highest),
    )
