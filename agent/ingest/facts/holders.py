"""Works out a generation's holdings: what its roles and scopes are called, and who holds them."""

from collections.abc import Collection, Iterable, Sequence

from agent.domain.assertions import Assertion, EntityAssertion, RelationAssertion
from agent.domain.holdings import Holdable, Holdings
from agent.domain.role_hierarchy import lineage
from agent.domain.vocabulary_changes import WRITTEN, links
from agent.grouping import grouped
from agent.ingest.facts.all_staff import names_the_served
from agent.ingest.facts.next_generation import NextGeneration
from agent.stores.credentials import listed_groups
from graph_schema import service_desk as desk


def holdings_of(coming: NextGeneration, assertions: Sequence[Assertion]) -> Holdings:
    """Call after the check of the facts."""
    overlay, classes = coming.vocabulary, (desk.ROLE, *desk.SCOPE_CLASSES) if coming.has_rules else ()
    stated = (each for each in assertions if isinstance(each, EntityAssertion) and each.fact.type in classes)
    linked, roles, scopes = links(overlay.changes), dict[str, Holdable](), dict[str, Holdable]()
    for key, own in sorted(grouped((each.fact.key, each) for each in stated).items()):
        sound = [each for each in own if each.flaw != "marker"]
        names = {each.audience: tuple[str, ...]() for each in own}
        for each in sound:
            names[each.audience] += each.fact.names
        is_role = own[0].fact.type == desk.ROLE
        (roles if is_role else scopes)[key] = Holdable(
            names=names,
            holders=tuple(sorted(holder for holder, holds in linked.get(key, {}).items() if holds)),
            dimension="" if is_role or not sound else desk.dimension_of(sound[0].fact),
            is_all_staff=key in overlay.all_staff,
        )
    holdings = Holdings(roles=roles, scopes=scopes, merged=overlay.merged, changes=overlay.digest)
    if not overlay.all_staff:
        return holdings
    written = {value for each in coming.record.people().values() for value in each.roles}
    written |= {value for each in listed_groups(coming.record.connection).values() for value in each.roles}
    relations = [each for each in assertions if isinstance(each, RelationAssertion)]
    return holdings.model_copy(update={"unheld": _unheld(holdings, written, relations)})


def _unheld(
    holdings: Holdings, written: Iterable[str], relations: Collection[RelationAssertion]
) -> dict[str, tuple[int, ...]]:
    """`written` are the roles in people.csv and groups.csv. A known person is no visitor or patient."""
    roles = holdings.roles
    given = {key for value in written for key in holdings.meaning(value, roles)}
    given |= {
        k for k, each in roles.items() if each.is_all_staff or any(not h.startswith(WRITTEN) for h in each.holders)
    }
    steps = grouped((each.fact.origin, each.fact.target) for each in relations if each.fact.type == desk.INHERITS)
    held = lineage(given, {key: set(own) for key, own in steps.items()})
    ruled = grouped((each.fact.target, each.audience) for each in relations if each.fact.type == desk.APPLIES_TO)
    return {
        key: tuple(sorted(set(ruled[key])))
        for key in sorted((ruled.keys() & roles.keys()) - held)
        if not any(names_the_served(name) for own in roles[key].names.values() for name in own[:1])
    }
