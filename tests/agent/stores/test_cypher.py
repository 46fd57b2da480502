import pytest

from agent.stores.cypher import GraphView
from graph_schema.plans import InvalidPlan, Route, Step
from graph_schema.service_desk import FAULT_CHAINS, default_ontology

VIEW = GraphView(default_ontology(), "p", 3, (1, 4))


def test_keys_are_parameters_and_never_text():
    key = "x'}) DETACH DELETE n0 //"
    query = VIEW.along(FAULT_CHAINS[1], [key], 10)
    assert "DELETE" not in query.text
    assert query.parameters["anchors"] == [f"p:{key}"]
    assert query.parameters["readable"] == {"1": True, "4": True}
    assert query.text.endswith("LIMIT $limit")


def test_a_plan_outside_the_ontology_does_not_compile():
    with pytest.raises(InvalidPlan, match="no Team BLOCKS Action"):
        VIEW.along(Route("Team", (Step("BLOCKS", True, "Action"),)), ["t"], 10)
    with pytest.raises(InvalidPlan, match="1 to 4 steps"):
        VIEW.along(Route("Role", (Step("INHERITS", True, "Role"),) * 5), ["r"], 10)
    with pytest.raises(InvalidPlan):
        VIEW.hop(["t"], ["INVENTED"], True, None)


def test_a_stretch_of_a_route_can_be_walked_backwards():
    back = FAULT_CHAINS[1].between("Team", "SystemState")
    assert back == Route("Team", (Step("OWNS", True, "Procedure"), Step("RESOLVED_BY", False, "SystemState")))
