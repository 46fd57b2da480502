"""The console's sections by path, and the roles that open each. An admin opens all."""

from dataclasses import dataclass

from agent.console.sessions import Role


@dataclass(frozen=True)
class Section:
    title: str
    roles: tuple[Role, ...]


SECTIONS = {
    "ask": Section("Ask", (Role.AUDITOR, Role.REVIEWER, Role.DESK)),
    "traces": Section("Traces", (Role.AUDITOR,)),
    "review": Section("Review", (Role.REVIEWER,)),
    "knowledge": Section("Knowledge", (Role.AUDITOR, Role.REVIEWER, Role.DESK)),
    "desk": Section("Desk", (Role.DESK,)),
    "overview": Section("Overview", (Role.AUDITOR, Role.REVIEWER, Role.DESK)),
}
