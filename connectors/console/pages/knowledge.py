"""Knowledge: entities, verdicts, findings and sources."""

from fastapi import APIRouter, Response

from agent.checking.checkup import MOST_OF_A_KIND, check
from agent.checking.findings import NOUNS
from agent.console.knowledge import VerdictGrid, find_entities, neighbourhood
from agent.console.rule_tables import rule_table
from agent.stores.browsing import document_titles, source_states
from agent.stores.standings import described
from connectors.console.pictures.graph import draw_graph
from connectors.console.visits import PageNumber, Visiting, Word
from graph_schema import service_desk as desk

_ACTIONS_A_PAGE = 25
_RELATIONS_LISTED = 200

router = APIRouter()


@router.get("")
def search(visit: Visiting, q: Word = "", kind: Word = "") -> Response:
    if not visit.has_knowledge():
        return visit.page("no_knowledge", tab="")
    with visit.snapshot() as snapshot:
        found, has_more = find_entities(snapshot, q, kind or None)
    classes = sorted(snapshot.ontology.classes)
    return visit.page("entities", q=q, kind=kind, classes=classes, found=found, has_more=has_more)


@router.get("/entity")
def entity(visit: Visiting, key: Word = "") -> Response:
    with visit.snapshot() as snapshot:
        statements, relations = neighbourhood(snapshot, key)
        named = {each: assertions[0].fact for each, assertions in statements.items()}
        sections = []
        if named[key].type in desk.of_pack((desk.ACTION, desk.QUANTITY), snapshot.ontology):
            grid = VerdictGrid(snapshot, visit.runtime.graph)
            sections = [(rule_table(key, row.rules, grid.lexicon), grid.by_result(row)) for row in grid.rows(key)]
        cited = [each.fact.source for each in statements[key]] + [each.fact.source for each in relations]
        cited += (row.unit.source for table, _ in sections for row in table.rows)
        titles = document_titles(snapshot, filter(None, cited))
    return visit.page(
        "entity",
        titles=titles,
        entity=named[key],
        named=named,
        statements=statements[key],
        relations=relations[:_RELATIONS_LISTED],
        total=len(relations),
        picture=draw_graph(named.values(), [each.fact for each in relations], marked=[key]),
        sections=sections,
    )


@router.get("/verdicts")
def verdict_table(visit: Visiting, q: Word = "", page: PageNumber = 1) -> Response:
    if not visit.has_knowledge():
        return visit.page("no_knowledge", tab="/verdicts")
    with visit.snapshot() as snapshot:
        grid = VerdictGrid(snapshot, visit.runtime.graph)
        actions = list(grid.governed(q).items())
        shown = actions[(page - 1) * _ACTIONS_A_PAGE : page * _ACTIONS_A_PAGE]
        rows = [(key, name, row) for key, name in shown for row in grid.rows(key)]
    has_more = len(actions) > page * _ACTIONS_A_PAGE
    return visit.page("verdicts", q=q, roles=grid.roles, rows=rows, page=page, has_more=has_more)


@router.get("/findings")
def findings(visit: Visiting) -> Response:
    if not visit.has_knowledge():
        return visit.page("no_knowledge", tab="/findings")
    with visit.snapshot() as snapshot:
        checkup = check(snapshot)
        cited = (place.document for finding in checkup.findings for place in finding.places)
        titles = document_titles(snapshot, filter(None, cited))
    return visit.page("findings", checkup=checkup, titles=titles, nouns=NOUNS, most=MOST_OF_A_KIND)


@router.get("/sources")
def sources(visit: Visiting) -> Response:
    if not visit.has_knowledge():
        return visit.page("no_knowledge", tab="/sources")
    with visit.snapshot() as snapshot:
        states, standings = source_states(visit.database, snapshot), described(snapshot)
        titles, generation = document_titles(snapshot, standings), snapshot.published.generation
    return visit.page("sources", states=states, standings=standings, titles=titles, generation=generation)
