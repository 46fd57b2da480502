"""A plan on one line, for people who read traces."""

from graph_schema.plans import Pattern, Plan, Route, RuleClosure


def outline(plan: Plan) -> str:
    if isinstance(plan, RuleClosure):
        return f"rule closure of {plan.action} for {', '.join(plan.roles)}"
    if not isinstance(plan, Pattern):
        return f"neighbourhood of {', '.join(plan.anchors)}"
    joint = " | " if plan.gives == "paths" else " & "
    start = joint.join("|".join(each.anchors) + _steps(each.route) for each in plan.branches)
    tests = (
        f"{each.entity_class}.{each.property} {each.operator} {'' if each.value is None else each.value}"
        for each in plan.filters
    )
    where = f" where {' and '.join(map(str.strip, tests))}" if plan.filters else ""
    return f"{plan.property or plan.gives}: ({start or f'every {plan.tail.from_class}'}){_steps(plan.tail)}{where}"


def _steps(route: Route) -> str:
    return "".join(
        f" -{s.relation}-> {s.to_class}" if s.forward else f" <-{s.relation}- {s.to_class}" for s in route.steps
    )
