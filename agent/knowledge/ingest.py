"""Makes the stored knowledge match a source, as one new generation."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache, partial

from agent.knowledge.access import EVERYONE
from agent.knowledge.assertions import Assertion, EntityAssertion
from agent.knowledge.changes import find_changes
from agent.knowledge.control_files import ControlFiles
from agent.knowledge.fact_check import FactCheck, Sources
from agent.knowledge.groups import Group, with_groups
from agent.knowledge.listing import GROUPS_FILE, PEOPLE_FILE, Listing
from agent.knowledge.pack_files import read_pack_files
from agent.knowledge.people import Person
from agent.knowledge.report import Report
from agent.runtime import Runtime
from agent.stores.database import Lock
from agent.stores.embeddings import embed_missing, published_space, require_same_vectors, require_space
from agent.stores.projection import Projection
from agent.stores.record import Generation, Record
from graph_schema.service_desk import ROLE, default_ontology

# Called with a stage's name, how much of it is done, and its size.
Progress = Callable[[str, int, int], None]


def ingest(listing: Listing, runtime: Runtime, progress: Progress) -> Report:
    database, graph, models, report = runtime.database, runtime.graph, runtime.models, Report()
    for folder, reason in listing.gaps.items():
        report.error(folder, f"{reason} (what it held stays)")
    with database.exclusively(Lock.INGEST) as connection:
        require_space(published_space(connection), models)
        require_same_vectors(connection, models)
        record = Record(connection)
        published, stored = record.published(), record.assertions()
        projection = Projection(graph, published.projection)
        # Asked first, so that a graph that is down is known before the long work.
        is_projected = projection.holds(published.stamp)

        generation = _read(listing, record, stored.values(), report, progress)
        report.embedded = embed_missing(connection, generation.embedded_texts(), models, partial(progress, "Embedding"))

        progress("Publishing", 0, 1)
        with connection.transaction():
            report.published = record.write(generation, stored, published.generation + 1, models.space)
            report.generation = published.generation + report.published
            if not is_projected:
                projection = Projection.fresh(graph)
                record.publish(projection.fill(generation.assertions.values(), report.generation))
            elif report.published:
                record.publish(projection.advance(published, stored, generation.assertions))
        progress("Publishing", 1, 1)
    return report


def rebuild_graph(runtime: Runtime) -> int:
    """Project the record anew, beside the old projection, and then switch over. Returns the number of relations."""
    graph = runtime.graph
    with runtime.database.exclusively(Lock.INGEST) as connection:
        record = Record(connection)
        published, assertions = record.published(), record.assertions().values()
        record.publish(Projection.fresh(graph).fill(assertions, published.generation))
        Projection(graph, published.projection).drop()
    return sum(not isinstance(assertion, EntityAssertion) for assertion in assertions)


def _read(
    listing: Listing, record: Record, stored: Iterable[Assertion], report: Report, progress: Progress
) -> Generation:
    files = ControlFiles(listing, record.source_files(), report)
    readers, ontology = files.readers(record.document_readers()), files.ontology()
    pages = read_pack_files(listing, files, ontology, readers, report)

    digests, composed = record.document_digests(), {page.source: page.document for page in pages}
    changes = find_changes(listing, composed, digests, readers, report, partial(progress, "Reading"))
    present = (digests.keys() - changes.deleted) | changes.written.keys() | changes.unread
    files.check_patterns(present)
    intern = cache(record.audience)

    @cache
    def audience(source: str | None) -> int:
        return intern(readers(source) if source else EVERYONE)

    @cache
    def folded_text(document: str) -> str | None:
        return changes.written[document].folded_text if document in changes.written else record.folded_text(document)

    audience(None)  # Every asker belongs to it, even if no document does.
    audiences = {document: audience(document) for document in sorted(present)}
    deleted = (record.deleted_documents() | (changes.deleted - changes.moved)) - present
    sources = Sources(frozenset(present), frozenset(deleted), audience, folded_text)
    facts = [*(fact for page in pages for fact in page.facts), *files.facts()]
    previous = [
        assertion.fact for assertion in stored if isinstance(assertion, EntityAssertion) and assertion.flaw != "marker"
    ]
    assertions = FactCheck(ontology, sources, previous, report).run(facts) if ontology else []
    people, groups = files.people(), files.groups()
    _count_and_check_roles(assertions, people, groups, report)
    return Generation(
        folder=listing.location,
        ontology=ontology or default_ontology(),
        documents=changes,
        audiences=audiences,
        assertions={assertion.id: assertion for assertion in assertions},
        people={
            email: with_groups(person, (groups[name] for name in person.groups if name in groups))
            for email, person in people.items()
        },
        groups=groups,
        source_files=files.good,
    )


def _count_and_check_roles(
    assertions: list[Assertion], people: Mapping[str, Person], groups: Mapping[str, Group], report: Report
) -> None:
    assertions = [assertion for assertion in assertions if assertion.flaw != "marker"]
    entities = [assertion.fact for assertion in assertions if isinstance(assertion, EntityAssertion)]
    report.entities, report.relations, report.people = len(entities), len(assertions) - len(entities), len(people)
    roles = {entity.key for entity in entities if entity.type == ROLE}
    holders: dict[str, Mapping[str, Person | Group]] = {PEOPLE_FILE: people, GROUPS_FILE: groups}
    for path, listed in holders.items():
        for name, holder in listed.items():
            for role in (role for role in holder.roles if role not in roles):
                report.warn(path, f"{role!r} is not the key of a Role, so no rule applies through it", name)
