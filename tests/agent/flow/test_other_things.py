"""A question that keeps an action's verb and swaps its thing gets no yes and no duty until the asker confirms it."""

import pytest

from agent.models.weights import BIAS, Scorer, shipped_weights
from tests.support.folders import RULES, Folder


@pytest.fixture(scope="module")
def ask(module_site):
    folder = Folder()
    folder.entity("role.clerk", "Role", "Clerk")
    for key, effect, action, quote in (
        ("lend", "permit", "Lend a ladder", "Clerks may lend a ladder."),
        ("wear", "require", "Wear gloves", "Clerks must wear gloves."),
    ):
        folder.entity(f"act.{key}", "Action", action)
        folder.rule(f"rule.{key}", effect, RULES, quote, GOVERNS=f"act.{key}", APPLIES_TO="role.clerk")
    site = module_site(folder)
    # Weights under which the nearest action is always sure.
    weights = {name: {**own, BIAS: 20.0} if "action" in name else own for name, own in shipped_weights().items()}
    return lambda text, **options: site.ask(text, "clerk", scorer=Scorer(weights), **options)


@pytest.mark.parametrize(
    ("own", "other", "action"),
    [
        ("May I lend a ladder?", "May I lend a trailer?", "act.lend"),
        ("Must I wear gloves?", "Must I wear goggles?", "act.wear"),
    ],
)
def test_it_is_asked_back(ask, own, other, action):
    assert ask(own).verdict == "yes"
    asked = ask(other, conversation=action)
    assert (asked.outcome, asked.verdict, [each.key for each in asked.options]) == ("clarify", None, [action])
    assert ask("", conversation=action, choice=action).outcome == "answered"
