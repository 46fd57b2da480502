"""Works out every document's standing for the next generation, and tells the admin what was inferred."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from datetime import date

from agent import clock
from agent.documents.editions.claims import Claims, family_of, read_claims
from agent.documents.listing import name_of
from agent.domain.assertions import Assertion, EntityAssertion
from agent.domain.standing import ALWAYS, NOT_YET, DeclaredStanding, Standing, StoredStanding, Succession
from agent.grouping import grouped
from agent.ingest.facts.next_generation import NextGeneration
from agent.ingest.standings.declared import Declarations, day_before
from agent.ingest.standings.succession import claimed_successions
from agent.stores.standings import Edition, StandingStore
from graph_schema.service_desk import SCOPE_CLASSES


def publish_standings(coming: NextGeneration, assertions: Iterable[Assertion], archived: Collection[str]) -> bool:
    """Call once the documents are written. Returns whether any standing has changed."""
    store, report = StandingStore(coming.record.connection), coming.report
    store.write_claims(list(_read_new(store)))
    editions, stored = store.editions(), store.standings()
    before = _carried_over(stored, editions, coming)
    entities = (each for each in assertions if isinstance(each, EntityAssertion) and each.flaw != "marker")
    scopes = grouped((each.fact.key, each.audience) for each in entities if each.fact.type in SCOPE_CLASSES)
    merged, file = coming.vocabulary.merged, coming.facts.documents
    entries = (
        e.model_copy(update={"scopes": e.scopes and tuple(merged.get(k, k) for k in e.scopes)}) for e in file.entries
    )
    declarations = Declarations(file.model_copy(update={"entries": tuple(entries)}), editions, scopes, report)
    declared = declarations.after({key: each.declared for key, each in before.items()})

    found, shared = {}, coming.audience(None)
    claiming = editions.of(store.claiming())
    for key, edition in editions.of(sorted({*declared, *claiming, *archived})).items():
        if key in declared or edition.claims.quotes or key in archived:
            said = [] if key in declarations.are_for_all else [merged.get(k, k) for k in edition.claims.scopes]
            # A scope that only other readers know of is as good as none.
            own = [each for each in said if {shared, coming.audience(key)} & {*scopes.get(each, ())}]
            for unknown in (each for each in said if each not in own):
                report.warn(key, f"its front matter names {unknown!r}, which is no Scope that its readers know")
            since = (key in before and before[key].withdrawn_by) or clock.today()
            found[key] = _standing(edition.claims, own, declared.get(key, DeclaredStanding()), key in archived, since)
    claimed = claimed_successions(claiming.values(), editions, lambda name: editions.of(store.family(name)).values())
    _add_claimants(found, dict.fromkeys((new.id, old.id) for new, old in claimed), editions, declarations)

    found = {key: each for key, each in found.items() if each != StoredStanding()}
    changed = {key: each for key, each in found.items() if each != stored.get(key)}
    store.write_standings(changed, gone := stored.keys() - found.keys())
    for key, each in changed.items():
        if grounds := each.inferences(editions):
            report.note(key, f"{each.seen_with(editions)}: {'; '.join(grounds)}")
    return bool(changed or gone)


def _read_new(store: StandingStore) -> Iterator[tuple[str, str, Claims]]:
    for document, front_matter, passages in store.unread():
        title = passages[0].title
        yield document, family_of(document, title), read_claims(title, front_matter, passages)


def _carried_over(
    stored: Mapping[str, StoredStanding], editions: Mapping[str, Edition], coming: NextGeneration
) -> dict[str, StoredStanding]:
    """A standing follows its document to another folder, name or format."""
    arrivals = {name_of(key): key for key in coming.changes.written.keys() - coming.edited - coming.read_again}
    gone = (key for key in stored if key not in editions)
    moved = {coming.new_ids.get(key) or arrivals.get(name_of(key), ""): stored[key] for key in gone}
    return {key: each for key, each in {**moved, **stored}.items() if key in editions}


def _standing(
    claims: Claims, scopes: list[str], declared: DeclaredStanding, is_archived: bool, since: date
) -> StoredStanding:
    """documents.yaml outranks the rest, field by field."""
    own = Standing(
        valid_from=None if declared.valid_from else NOT_YET if claims.is_draft else claims.valid_from,
        valid_until=None if declared.valid_until else claims.valid_until,
        scopes=() if declared.scopes else tuple(scopes),
    )
    is_withdrawn = (claims.is_withdrawn or is_archived) and not declared.valid_until
    grounds = ["it is archived at its source"] * (is_archived and is_withdrawn)
    if own != ALWAYS or is_withdrawn:
        grounds += (f'it says "{each}"' for each in dict.fromkeys(claims.quotes))
    withdrawn_by = since if is_withdrawn else None
    return StoredStanding(declared=declared, own=own, withdrawn_by=withdrawn_by, grounds=tuple(grounds))


def _add_claimants(
    found: dict[str, StoredStanding],
    pairs: Collection[tuple[str, str]],
    editions: Mapping[str, Edition],
    file: Declarations,
) -> None:
    for new, old in pairs:
        later, earlier = (found.get(key, StoredStanding()) for key in (new, old))
        is_overruled = new in file.replace_nothing or earlier.declared.valid_until or earlier.declared.successors
        is_disputed = (old, new) in pairs or old in later.declared.successors
        start = later.seen_with(()).valid_from
        scopes, scopes_before = (file.known_scopes(each.seen_with(())) for each in (later, earlier))
        # One site's document does not end what holds for the others.
        if not (is_overruled or is_disputed or start == NOT_YET) and scopes == scopes_before:
            claim = Succession(last_day=day_before(start), quote=editions[new].claims.replacing)
            found[old] = earlier.model_copy(update={"claimants": earlier.claimants | {new: claim}})
