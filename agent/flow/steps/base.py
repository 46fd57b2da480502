"""What every step is."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from agent.flow.results import Drafted, Findings, NextQuestion, Reply, Turn
from agent.flow.tools import Tools


class FlowStep(ABC):
    @abstractmethod
    def run(self, tools: Tools) -> "FlowStep | NextQuestion | Reply": ...


@dataclass(frozen=True)
class LateStep(FlowStep):
    """A step that comes after the search, and so has the findings and the latest draft."""

    turn: Turn
    found: Findings
    drafted: Drafted
