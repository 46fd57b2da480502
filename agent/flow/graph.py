"""The flow as a LangGraph graph.

recall → understand → plan → traverse → gather_evidence → draft → verify → word → answer → remember
"""

import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import TypedDict

import langsmith
from langgraph.checkpoint.postgres import PostgresSaver
from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.runtime import Runtime
from langgraph.types import Command

from agent.domain.memory import Memory
from agent.flow import conversing, finding, phrasing, replying
from agent.flow.state import Tools, Turn
from agent.telemetry.tracing import span

Step = Callable[[Turn, Tools], str]

# Each step, with those that may follow it.
STEPS: dict[Step, tuple[str, ...]] = {
    conversing.recall: ("understand", "remark", "escalate"),
    finding.understand: ("plan", "clarify"),
    finding.plan: ("traverse", "gather_evidence"),
    finding.traverse: ("gather_evidence", "plan", "clarify"),
    finding.gather_evidence: ("draft", "clarify", "escalate"),
    replying.draft: ("verify", "clarify", "escalate"),
    replying.verify: ("word", "answer", "draft", "clarify", "escalate"),
    phrasing.word: ("answer", "clarify", "escalate"),
    replying.answer: ("remember",),
    replying.clarify: ("remember",),
    replying.escalate: ("remember",),
    conversing.remark: ("remember",),
    conversing.remember: (END,),
}


class State(TypedDict, total=False):
    """All that is checkpointed: a `Memory` as JSON. Facts and passages are not, as they must be read anew."""

    memory: str


@dataclass(frozen=True)
class _Run:
    turn: Turn
    tools: Tools


def run_flow(turn: Turn, tools: Tools, checkpointer: PostgresSaver | None = None, start: State | None = None) -> None:
    """Goes on from `start`, or else from the last checkpoint of the turn's thread."""
    graph = flow().copy({"checkpointer": checkpointer}) if checkpointer else flow()
    # With one of these, which switched on a tracer that is gone, LangChain refuses to run at all.
    for name in ("LANGCHAIN_TRACING", "LANGCHAIN_HANDLER"):
        os.environ.pop(name, None)
    # A stray LANGSMITH_TRACING would send questions and passages to a third party.
    with langsmith.tracing_context(enabled=False):
        graph.invoke(
            start or State(),
            {"configurable": {"thread_id": turn.thread}},
            context=_Run(turn, tools),
            durability="exit" if checkpointer else None,
        )


def memory_in(state: State) -> Memory:
    return Memory.model_validate_json(state.get("memory", "{}"))


@cache
def flow() -> CompiledStateGraph[State, _Run, State, State]:
    graph = StateGraph(State, context_schema=_Run)
    for step, following in STEPS.items():
        _add(graph, step, following)
    graph.add_edge(START, "recall")
    return graph.compile()


def _add(graph: StateGraph[State, _Run, State, State], step: Step, following: tuple[str, ...]) -> None:
    def node(state: State, runtime: Runtime[_Run]) -> Command[str]:
        turn = runtime.context.turn
        with span(step.__name__):
            if step is conversing.recall:
                turn.memory = memory_in(state)
            goto = step(turn, runtime.context.tools)
        return Command(goto=goto, update=State(memory=turn.memory.model_dump_json()) if goto == END else None)

    graph.add_node(step.__name__, node, destinations=following)
