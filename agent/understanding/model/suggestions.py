"""What is made of the reading of a model that has failed the exam: all that it adds is put to the asker as a question.

Its agreement with a local guess is no corroboration: a model that always agrees would make every near miss an answer.
"""

from dataclasses import dataclass, replace

from agent.domain.memory import Inquiry
from agent.understanding.case import Case

# From this local probability on, the model's doubt counts for nothing.
_BEYOND_DOUBT = 0.9
_SUGGESTED = 3


@dataclass(frozen=True)
class ModelHints:
    asks_permission: bool
    action: str | None
    # The conditions, scopes and quantities that the question seems to state.
    conditions: tuple[str, ...]
    # As JSON.
    plan: str | None


def hints_from(read: Inquiry) -> ModelHints:
    assert read.intent is not None
    asks_permission, points = read.intent.kind == "may", (*read.conditions, *read.scopes, *read.amounts)
    action = read.action if read.intent.kind in ("may", "who_may") else None
    return ModelHints(asks_permission, action, points, read.intent.plan)


def with_hinted_action(local: Case, hints: ModelHints) -> Case:
    if permission := local.permission:
        own = permission.action
        if own.confidence >= _BEYOND_DOUBT or hints.action == own.key or not hints.asks_permission:
            return local
        return replace(local, permission=None, suggestions=(own.key, *filter(None, [hints.action])))
    if hints.action is None or local.unknown_codes:
        return local
    return replace(local, suggestions=tuple(dict.fromkeys([hints.action, *local.suggestions]))[:_SUGGESTED])
