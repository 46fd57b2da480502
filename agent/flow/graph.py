"""The flow as a LangGraph graph, whose edges are read from the steps' return types."""

import os
import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Annotated, TypedDict, get_args, get_type_hints

import langsmith
from langgraph.channels import UntrackedValue
from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.runtime import Runtime
from langgraph.types import Command

from agent.domain.memory import Memory
from agent.flow.results import NextQuestion, Reply
from agent.flow.steps.base import FlowStep
from agent.flow.steps.reading import RecallStep, UnderstandStep
from agent.flow.tools import Tools
from agent.stores.checkpoints import Checkpoints
from agent.telemetry.tracing import span


class State(TypedDict, total=False):
    # As JSON. It alone is checkpointed: facts and passages must be read anew, under that day's permissions.
    memory: str
    # The next step with its input, and in the end the reply.
    step: Annotated[FlowStep | Reply, UntrackedValue]


def run_flow(
    first: RecallStep,
    tools: Tools,
    checkpoints: Checkpoints | None = None,
    watch: Callable[[FlowStep], None] | None = None,
) -> Reply:
    """`watch` is shown each step before it runs."""
    graph = flow().copy({"checkpointer": checkpoints}) if checkpoints else flow()
    # A stray LANGSMITH_TRACING would send questions and passages to a third party.
    with langsmith.tracing_context(enabled=False):
        for state in graph.stream(
            State(step=first),
            {"configurable": {"thread_id": first.thread}},
            context=tools,
            stream_mode="values",
            durability="exit" if checkpoints else None,
        ):
            if isinstance(result := state["step"], FlowStep) and watch:
                watch(result)
    assert isinstance(result, Reply)
    return result


def drop_retired_tracer() -> None:
    """For the start of a process. With the variables of a tracer that it no longer has, LangChain refuses to run."""
    for name in ("LANGCHAIN_TRACING", "LANGCHAIN_HANDLER"):
        os.environ.pop(name, None)


@cache
def flow() -> CompiledStateGraph[State, Tools, State, State]:
    graph = StateGraph(State, context_schema=Tools)
    steps: list[type[FlowStep]] = [RecallStep]
    for step in steps:
        following = _successors(step)
        graph.add_node(_name(step), _run_step, destinations=tuple(map(_name, following)))
        steps += [each for each in following if issubclass(each, FlowStep) and each not in steps]
    graph.add_edge(START, _name(RecallStep))
    return graph.compile()


def _run_step(state: State, runtime: Runtime[Tools]) -> Command[str]:
    step = state["step"]
    assert isinstance(step, FlowStep)
    with span(_name(type(step))):
        if isinstance(step, RecallStep) and step.memory is None:
            step = replace(step, memory=Memory.model_validate_json(state.get("memory", "{}")))
        result = step.run(runtime.context)
    if isinstance(result, NextQuestion):
        result = UnderstandStep(result.turn)
    remembered = {"memory": result.turn.memory.model_dump_json()} if isinstance(result, Reply) else {}
    return Command(goto=_name(type(result)), update={"step": result, **remembered})


def _successors(step: type[FlowStep]) -> tuple[type, ...]:
    """The last step cannot name an early one without a circle of imports, so NextQuestion stands for it."""
    returned = get_type_hints(step.run)["return"]
    return tuple(UnderstandStep if each is NextQuestion else each for each in get_args(returned) or (returned,))


def _name(step: type) -> str:
    """Of its node and its span: gather_evidence for GatherEvidenceStep."""
    return END if step is Reply else re.sub(r"(?<=.)(?=[A-Z])", "_", step.__name__.removesuffix("Step")).lower()
