"""The console's sections by path, and the roles that open each. An admin opens all."""

from dataclasses import dataclass

from agent.access.sessions import Role


@dataclass(frozen=True)
class MenuItem:
    title: str
    roles: tuple[Role, ...]


SECTIONS = {
    "ask": MenuItem("Ask", (Role.AUDITOR, Role.REVIEWER, Role.DESK)),
    "traces": MenuItem("Traces", (Role.AUDITOR,)),
    "review": MenuItem("Review", (Role.REVIEWER,)),
    "knowledge": MenuItem("Knowledge", (Role.AUDITOR, Role.REVIEWER, Role.DESK)),
    "desk": MenuItem("Desk", (Role.DESK,)),
    "overview": MenuItem("Overview", (Role.AUDITOR, Role.REVIEWER, Role.DESK)),
}
