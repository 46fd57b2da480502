"""What a Word file does not say in its text: the properties that styles give, and the automatic numbers."""

import re
from functools import cache

from agent.documents.readers.conventions import BULLET, INNER_BULLET, counted
from agent.documents.readers.office import Element

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_STYLES = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}
_LEVELS = 9


def child(element: Element | None, path: str) -> Element | None:
    return None if element is None else element.find(W + path.replace("/", f"/{W}"))


def value(element: Element | None, path: str, default: str = "") -> str:
    found = child(element, path)
    return default if found is None else found.get(f"{W}val", default)


def is_on(switch: Element | None) -> bool:
    return switch is not None and switch.get(f"{W}val") not in ("0", "false", "off", "none", "nil")


def is_shaded(shading: Element | None) -> bool:
    return shading is not None and shading.get(f"{W}fill", "auto").upper() not in ("AUTO", "FFFFFF")


class Styles:
    def __init__(self, root: Element) -> None:
        self._by_id = {style.get(f"{W}styleId", ""): style for style in root.iter(f"{W}style")}
        self.chain = cache(self._chain)

    def _chain(self, style_id: str) -> list[Element]:
        """The style, and those that it is based on."""
        chain: list[Element] = []
        while (style := self._by_id.get(style_id)) is not None and style not in chain:
            chain.append(style)
            style_id = value(style, "basedOn")
        return chain

    def names(self, paragraph: Element) -> list[str]:
        """Word stores the names of its own styles in English, whatever its language."""
        return [value(style, "name").lower() for style in self.chain(value(paragraph, "pPr/pStyle"))]

    def of_paragraph(self, paragraph: Element, path: str) -> Element | None:
        holders = [paragraph, *self.chain(value(paragraph, "pPr/pStyle"))]
        return next((found for holder in holders if (found := child(holder, f"pPr/{path}")) is not None), None)

    def of_run(self, run: Element, paragraph: Element) -> dict[str, Element]:
        holders = [run, *self.chain(value(run, "rPr/rStyle")), *self.chain(value(paragraph, "pPr/pStyle"))]
        found = (properties for holder in reversed(holders) for properties in holder.iterchildren(f"{W}rPr"))
        return {str(each.tag).removeprefix(W): each for properties in found for each in properties}

    def is_bold(self, cell: Element) -> bool:
        runs = ((run, owner) for owner in cell.iter(f"{W}p") for run in owner.iter(f"{W}r") if run.findtext(f"{W}t"))
        return all(is_on(self.of_run(run, owner).get("b")) for run, owner in runs)

    def marks_first_row(self, table: Element) -> bool:
        look = child(table, "tblPr/tblLook")
        is_wanted = look is None or look.get(f"{W}firstRow") == "1" or int(look.get(f"{W}val", "0"), 16) & 0x20
        parts = (part for style in self.chain(value(table, "tblPr/tblStyle")) for part in style.iter(f"{W}tblStylePr"))
        return bool(is_wanted) and any(part.get(f"{W}type") == "firstRow" for part in parts)


class Numbering:
    """Counts as Word does: lists of one definition share their counters, unless one says that it starts again."""

    def __init__(self, root: Element | None, styles: Styles) -> None:
        self._styles = styles
        self._lists = {} if root is None else {each.get(f"{W}numId"): each for each in root.iter(f"{W}num")}
        definitions = () if root is None else root.iter(f"{W}abstractNum")
        self._definitions = {each.get(f"{W}abstractNumId"): each for each in definitions}
        self._counters: dict[Element, dict[int, int]] = {}
        self._begun: set[tuple[Element, int]] = set()

    def next_marker(self, paragraph: Element) -> str:
        number, depth = (self._styles.of_paragraph(paragraph, f"numPr/{name}") for name in ("numId", "ilvl"))
        listing = None if number is None else self._lists.get(number.get(f"{W}val"))
        if listing is None or (definition := self._definition(listing)) is None:
            return ""
        at = min(int(depth.get(f"{W}val", "0")), _LEVELS) if depth is not None else 0
        levels = {int(each.get(f"{W}ilvl", "0")): each for own in (definition, listing) for each in own.iter(f"{W}lvl")}
        counters = self._counters.setdefault(definition, {})
        starts = {n: int(value(level, "start", "0")) for n, level in levels.items()}
        for override in listing.iter(f"{W}lvlOverride"):
            if start := value(override, "startOverride"):
                starts[overridden := int(override.get(f"{W}ilvl", "0"))] = int(start)
                if overridden == at and (listing, at) not in self._begun:
                    counters.pop(at, None)
        self._begun.add((listing, at))
        for above in range(at):
            counters.setdefault(above, starts.get(above, 1))
        counters[at] = counters[at] + 1 if at in counters else starts.get(at, 1)
        for below in [n for n in counters if n > at and value(levels.get(n), "lvlRestart") != "0"]:
            del counters[below]
        return _written(levels, counters, at)

    def _definition(self, listing: Element) -> Element | None:
        definition = self._definitions.get(value(listing, "abstractNumId"))
        if link := value(definition, "numStyleLink"):
            return next((each for each in self._definitions.values() if value(each, "styleLink") == link), None)
        return definition


def _written(levels: dict[int, Element], counters: dict[int, int], at: int) -> str:
    if value(levels.get(at), "numFmt") == "bullet":
        return INNER_BULLET if at else BULLET

    def number(placeholder: re.Match[str]) -> str:
        level = int(placeholder[1]) - 1
        style = "" if is_on(child(levels.get(at), "isLgl")) else value(levels.get(level), "numFmt")
        return "" if style == "none" else counted(counters.get(level, 1), _STYLES.get(style, "1"))

    return re.sub(r"%(\d)", number, value(levels.get(at), "lvlText")[:100]).strip()
