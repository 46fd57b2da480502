import pytest

from graph_schema.cypher import Scope, compile_hop, compile_route
from graph_schema.plans import InvalidPlan, Route, Step
from graph_schema.service_desk import FAULT_CHAINS, default_ontology

ONTOLOGY, SCOPE = default_ontology(), Scope("p", 3, (1, 4))


def test_keys_are_parameters_and_never_text():
    key = "x'}) DETACH DELETE n0 //"
    query = compile_route(FAULT_CHAINS[1], [key], 10, ONTOLOGY, SCOPE)
    assert "DELETE" not in query.text
    assert query.parameters["anchors"] == [f"p:{key}"]
    assert query.parameters["readable"] == {"1": True, "4": True}
    assert query.text.endswith("LIMIT $limit")


def test_a_plan_outside_the_ontology_does_not_compile():
    with pytest.raises(InvalidPlan, match="no Team BLOCKS Action"):
        compile_route(Route("Team", (Step("BLOCKS", True, "Action"),)), ["t"], 10, ONTOLOGY, SCOPE)
    with pytest.raises(InvalidPlan, match="1 to 4 steps"):
        compile_route(Route("Role", (Step("INHERITS", True, "Role"),) * 5), ["r"], 10, ONTOLOGY, SCOPE)
    with pytest.raises(InvalidPlan):
        compile_hop(["t"], ["INVENTED"], True, ONTOLOGY, SCOPE)


def test_a_stretch_of_a_route_can_be_walked_backwards():
    back = FAULT_CHAINS[1].between("Team", "SystemState")
    assert back == Route("Team", (Step("OWNS", True, "Procedure"), Step("RESOLVED_BY", False, "SystemState")))
