import os

from agent.flow.graph import flow
from tests.support.folders import MAY_LEND


def test_every_step_leads_to_the_end_by_way_of_remember():
    edges = {(edge.source, edge.target) for edge in flow().get_graph().edges}
    ending = {"remember"}
    for _ in edges:
        ending |= {source for source, target in edges if target in ending}
    assert ending == set(flow().nodes)
    assert {source for source, target in edges if target == "__end__"} == {"remember"}


def test_only_the_memory_is_checkpointed(site):
    site.ask(MAY_LEND, "clerk", conversation="c")
    site.ask("yes", "clerk", conversation="c")
    stored = site.sql("SELECT checkpoint->'channel_values' AS channels FROM checkpoints")
    assert [set(each["channels"]) for each in stored] == [{"memory"}] * 2
    assert site.sql("SELECT 1 FROM checkpoint_blobs WHERE blob IS NOT NULL UNION SELECT 1 FROM checkpoint_writes") == []


def test_a_question_leaves_the_environment_alone(shared_library, monkeypatch):
    shared_library.ask("Thanks", "clerk")
    monkeypatch.setenv("LANGCHAIN_HANDLER", "false")
    shared_library.ask("Thanks", "clerk")
    assert os.environ["LANGCHAIN_HANDLER"] == "false"
