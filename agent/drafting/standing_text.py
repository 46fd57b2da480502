"""Says when and for whom a quoted document holds, and shows the other version where two differ."""

from collections.abc import Collection, Iterator, Sequence
from datetime import date

from agent.domain.answers import Citation
from agent.domain.standing import Standing, Standings
from agent.drafting.citations import by_document
from agent.drafting.draft import Draft, Writer
from agent.drafting.wording import TAG, inert
from agent.grouping import grouped
from agent.retrieval.provisos import overlap
from agent.retrieval.versions import Disagreement, DocumentVersion


def standing_lines(
    writer: Writer, cited: Sequence[Citation], standings: Standings, today: date, scopes: Collection[str] | None
) -> list[str]:
    """For each document that is not in force today, or that the case's scopes are not known to meet."""
    lines = []
    for document, (first, *_) in by_document(cited).items():
        title = writer.quoted(first.title or document)
        for message, values in _notes(writer, standings[document], today, scopes):
            writer.given += values.values()
            lines.append(writer.say(message, title=title, **values))
    return lines


def with_other_versions(writer: Writer, draft: Draft, disagreements: Sequence[Disagreement]) -> Draft:
    """`writer` has written the draft."""
    quoted, further = list(draft.passages.values()), []
    for each in disagreements:
        if not any(overlap(each.other_words, window) for window in quoted):
            quoted.append(each.other_words)
            further += [writer.say("other_version", version=_called(writer, each.other)), writer.quote(quoted[-1])]
    openings = []
    for own, others in grouped((each.own.id, each) for each in disagreements).items():
        versions = {own: others[0].own} | {each.other.id: each.other for each in others}
        named = (f"{_called(writer, version)} {_tag(writer, key)}" for key, version in versions.items())
        title = writer.quoted(others[0].own.edition.title or own)
        openings.append(writer.say("versions_differ", title=title, versions=writer.join(named)))
    return writer.finish([*openings, draft.text, *further])


def _notes(
    writer: Writer, standing: Standing, today: date, scopes: Collection[str] | None
) -> Iterator[tuple[str, dict[str, str]]]:
    days = {"first": standing.valid_from, "last": standing.valid_until}
    days = {name: day for name, day in days.items() if day and date.min < day < date.max}
    if not standing.holds_on(today):
        message = {("first", "last"): "in_force_between", ("first",): "in_force_from", ("last",): "in_force_until"}
        yield message.get(tuple(days), "not_in_force"), {name: str(day) for name, day in days.items()}
    dimensions = (terms := writer.lexicon.terms).by_dimension(standing.scopes).values()
    if scopes is not None and any(terms.within(keys).isdisjoint(scopes) for keys in dimensions):
        named = ([writer.name(key) if writer.lexicon.knows(key) else inert(key) for key in keys] for keys in dimensions)
        yield "only_for", {"scopes": writer.join(writer.join(each, "or") for each in named)}


def _called(writer: Writer, version: DocumentVersion) -> str:
    """By its date, and by its id where it has none."""
    message, day = ("version_from", version.start) if version.start else ("version_dated", version.edition.day)
    writer.given.append(str(day))
    return writer.say(message, day=day) if day else writer.say("version_undated", document=inert(version.id))


def _tag(writer: Writer, document: str) -> str:
    window = next(each for each in writer.passages.values() if each.passage.document == document)
    return f"[{TAG.findall(writer.quote(window))[-1]}]"
