"""The flow as a LangGraph graph.

understand → plan → traverse → gather_evidence → draft → verify → answer
"""

from collections.abc import Callable
from functools import cache
from typing import TypedDict

import langsmith
from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.runtime import Runtime
from langgraph.types import Command

from agent.audit.tracing import span
from agent.flow import finding, replying
from agent.flow.state import Tools, Turn

Step = Callable[[Turn, Tools], str]

# Each step, with those that may follow it.
STEPS: dict[Step, tuple[str, ...]] = {
    finding.understand: ("plan", "clarify"),
    finding.plan: ("traverse", "gather_evidence"),
    finding.traverse: ("gather_evidence", "plan", "clarify"),
    finding.gather_evidence: ("draft", "escalate"),
    replying.draft: ("verify", "clarify", "escalate"),
    replying.verify: ("answer", "draft", "escalate"),
    replying.answer: (END,),
    replying.clarify: (END,),
    replying.escalate: (END,),
}


class State(TypedDict):
    turn: Turn


def run_flow(turn: Turn, tools: Tools) -> None:
    # A stray LANGSMITH_TRACING would send questions and passages to a third party.
    with langsmith.tracing_context(enabled=False):
        flow().invoke({"turn": turn}, context=tools)


@cache
def flow() -> CompiledStateGraph[State, Tools, State, State]:
    graph = StateGraph(State, context_schema=Tools)
    for step, following in STEPS.items():
        _add(graph, step, following)
    graph.add_edge(START, "understand")
    return graph.compile()


def _add(graph: StateGraph[State, Tools, State, State], step: Step, following: tuple[str, ...]) -> None:
    def node(state: State, runtime: Runtime[Tools]) -> Command[str]:
        with span(step.__name__):
            return Command(goto=step(state["turn"], runtime.context), update=state)

    graph.add_node(step.__name__, node, destinations=following)
