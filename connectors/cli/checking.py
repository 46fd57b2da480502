"""`proviso check`."""

import textwrap
from collections.abc import Iterator

from agent.checking.checkup import MOST_OF_A_KIND, check
from agent.checking.findings import NOUNS, CheckFinding, FindingLocation
from agent.language.words import clean
from connectors.cli.viewing import open_view

_PLACES, _QUOTE_CHARACTERS = 8, 240


def run(viewer: str | None, as_json: bool) -> int:
    with open_view(viewer) as snapshot:
        checkup = check(snapshot)
    if as_json:
        print(checkup.model_dump_json())
    else:
        for finding in checkup.findings:
            print("\n".join(_lines(finding)), end="\n\n")
        is_cut = len(checkup.findings) < sum(checkup.counts.values())
        print(f"Check: {checkup.summary}." + f" The first {MOST_OF_A_KIND} of a kind are shown." * is_cut)
    return int(checkup.has_errors)


def _lines(finding: CheckFinding) -> Iterator[str]:
    yield f"{finding.level}: {NOUNS[finding.kind][0]}: {clean(finding.message)}"
    for place in finding.places[:_PLACES]:
        yield f"  {_where(place)}"
        if place.quote:
            yield f'    "{textwrap.shorten(clean(place.quote), _QUOTE_CHARACTERS, placeholder=" …")}"'
    if finding.places[_PLACES:]:
        yield "  … more with --json"
    yield f"  To do: {finding.remedy}"


def _where(place: FindingLocation) -> str:
    document = " › ".join(filter(None, (place.document, place.section))) or "shared vocabulary"
    return clean(": ".join(filter(None, (document, place.key))))
