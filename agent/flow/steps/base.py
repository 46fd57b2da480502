"""What every step is."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from agent.flow.results import Drafted, Findings, Reply, Turn
from agent.flow.tools import Tools


class FlowStep(ABC):
    @abstractmethod
    def run(self, tools: Tools) -> "FlowStep | Reply": ...


@dataclass(frozen=True)
class LateStep(FlowStep):
    """One that comes after the search."""

    turn: Turn
    found: Findings
    drafted: Drafted
