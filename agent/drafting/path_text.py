"""Words what paths have found: the meaning and remedy of a fault, or a list of entities with the chain to each."""

from collections.abc import Sequence

from agent.documents.passages import Window
from agent.drafting.draft import Draft, Writer
from agent.retrieval.traversal import FoundPath, Subgraph
from graph_schema import service_desk as desk
from graph_schema.facts import Fact

_NAMES_SHOWN = 20
_CHAINS_SHOWN = 5
_PROCEDURE_CHARACTERS = 900


def describe_fault(writer: Writer, anchors: Sequence[str], found: Subgraph) -> Draft:
    lines: list[str] = []
    for anchor in anchors:
        paths = [path for path in found.paths if path.relations[0].fact.origin == anchor]
        by_end = {end: [p for p in paths if p.route.classes[-1] == end] for end in {p.route.classes[-1] for p in paths}}
        meanings = [path.relations[-1].fact for path in by_end.get(desk.SYSTEM_STATE, ())]
        lines += [f"{writer.relation(fact)} {writer.cite(fact)}." for fact in meanings] or [
            f"{writer.names([anchor])}:"
        ]
        for message, end in (
            ("fault_blocks", desk.ACTION),
            ("fault_remedy", desk.PROCEDURE),
            ("fault_team", desk.TEAM),
        ):
            if end in by_end:
                lines.append(writer.say(message, names=_ends_with_tags(writer, by_end[end])))
        if len(anchors) == 1 and not writer.plain:
            lines += _instructions(writer, by_end.get(desk.PROCEDURE, []))
        lines.append("")
    return writer.finish([*lines, writer.say("list_cut")] if found.is_cut else lines)


def describe_list(writer: Writer, found: Subgraph) -> Draft:
    first_paths: dict[str, FoundPath] = {}
    for path in found.paths:
        first_paths.setdefault(path.end, path)
    keys = sorted(first_paths, key=lambda key: (writer.name(key), key))
    writer.draft.entities = writer.typed(keys)
    if len(keys) <= _CHAINS_SHOWN:
        facts = {relation.id: relation.fact for key in keys for relation in first_paths[key].relations}
        lines = [f"{writer.names(keys, quoted=False)}.", ""]
        lines += [f"{writer.relation(fact)} {writer.cite(fact)}." for fact in facts.values()]
    else:
        lines = [
            f"• {writer.name(key)} {writer.cite(*(relation.fact for relation in first_paths[key].relations))}"
            for key in keys[:_NAMES_SHOWN]
        ]
        lines += [writer.more(len(keys) - _NAMES_SHOWN)] if len(keys) > _NAMES_SHOWN else []
    return writer.finish([*lines, writer.say("list_cut")] if found.is_cut else lines)


def _ends_with_tags(writer: Writer, paths: Sequence[FoundPath]) -> str:
    last_steps = list({path.end: path.relations[-1].fact for path in paths}.items())
    shown = ", ".join(f"{writer.names([end])} {writer.cite(fact)}" for end, fact in last_steps[:_NAMES_SHOWN])
    return f"{shown} {writer.more(len(last_steps) - _NAMES_SHOWN)}" if len(last_steps) > _NAMES_SHOWN else shown


def _instructions(writer: Writer, paths: Sequence[FoundPath]) -> list[str]:
    """The procedure's own words: its whole section if that is short, since half of the steps would mislead."""
    lines = []
    for path in {path.end: path for path in paths}.values():
        facts: list[Fact] = [path.relations[-1].fact, *(each.fact for each in writer.lexicon.entities[path.end])]
        if window := next(filter(None, map(writer.sources.locate, facts)), None):
            whole = Window(window.passage, 0, len(window.passage.pieces) - 1)
            for option in (window,) if window.pieces[0].kind == "row" else (whole, window.widened()):
                if option.characters <= _PROCEDURE_CHARACTERS:
                    lines += ["", writer.quote(option)]
                    break
    return lines
