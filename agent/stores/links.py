"""A question's side of the links. Every limit is applied after the viewer's audiences, so hidden rows count nowhere."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from pgvector import HalfVector
from pydantic import TypeAdapter

from agent.documents.passages import Window
from agent.documents.references.references import PhraseMention, Reference
from agent.documents.references.sections import SectionAddress
from agent.models.kinds import Vectors
from agent.stores.snapshot import Snapshot

# A document, and the ordinal of a passage in it.
Place = tuple[str, int]

_REFERENCE = TypeAdapter(Reference)
_AT_PLACES = """JOIN unnest(%(documents)s::text[], %(ordinals)s::integer[]) wanted (document, passage)
                USING (document, passage) JOIN documents d ON d.id = document AND d.audience = ANY(%(audiences)s)"""
_REFERRERS = """
    WITH names AS (SELECT phrase FROM titles JOIN documents d ON d.id = document
                   WHERE document = %(document)s AND d.audience = ANY(%(audiences)s))
    (SELECT DISTINCT 'sections' AS way, document, passage FROM referrals r JOIN documents d ON d.id = document
     WHERE document = %(document)s AND d.audience = ANY(%(audiences)s) AND (stance <> 'refers' OR %(any_stance)s)
     AND (handle = '' OR EXISTS (SELECT FROM addresses a WHERE a.document = r.document AND a.passage = %(passage)s
                                 AND low <> '{}' AND number >= low AND number[1:cardinality(high)] <= high))
     LIMIT %(limit)s)
    UNION ALL
    (SELECT DISTINCT 'hyperlinks', document, passage FROM referrals JOIN documents d ON d.id = document
     WHERE handle IN (SELECT phrase FROM names) AND d.audience = ANY(%(audiences)s)
     AND (stance <> 'refers' OR %(any_stance)s) LIMIT %(limit)s)
    UNION ALL
    (SELECT DISTINCT 'titles', document, passage FROM mentions m JOIN documents d ON d.id = document
     WHERE phrase IN (SELECT phrase FROM names) AND d.audience = ANY(%(audiences)s)
     AND (stance <> 'refers' OR %(any_stance)s OR EXISTS (
         SELECT FROM referrals r WHERE r.document = m.document AND r.passage = m.passage AND r.stance <> 'refers'))
     LIMIT %(limit)s)"""


@dataclass(frozen=True)
class Title:
    document: str
    is_whole: bool


@dataclass(frozen=True)
class Section:
    """Where one passage stands in its document."""

    ordinal: int
    name: str
    addresses: tuple[SectionAddress, ...]


def titles(snapshot: Snapshot, phrases: Iterable[str], limit: int) -> dict[str, list[Title]]:
    """The documents that bear each phrase or handle. One that more than `limit` of them bear points to none."""
    rows = snapshot.query(
        "SELECT titles",
        """SELECT wanted, t.* FROM unnest(%(phrases)s::text[]) wanted, LATERAL (
               SELECT document, is_whole FROM titles JOIN documents d ON d.id = document
               WHERE phrase = wanted AND d.audience = ANY(%(audiences)s) LIMIT %(limit)s) t
           ORDER BY is_whole DESC, document""",
        phrases=sorted(set(phrases)),
        limit=limit + 1,
    )
    found = defaultdict(list)
    for row in rows:
        found[row.pop("wanted")].append(Title(**row))
    return {phrase: each if len(each) <= limit else [] for phrase, each in found.items()}


def entities(snapshot: Snapshot, phrases: Iterable[str], limit: int) -> dict[str, list[str]]:
    """The keys of the entities that bear each phrase, bounded as titles are."""
    rows = snapshot.query(
        "SELECT entity_phrases",
        """SELECT wanted, array_agg(key ORDER BY key) AS keys FROM unnest(%(phrases)s::text[]) wanted, LATERAL (
               SELECT DISTINCT key FROM entity_phrases WHERE phrase = wanted AND audience = ANY(%(audiences)s)
               LIMIT %(limit)s) e GROUP BY wanted""",
        phrases=sorted(set(phrases)),
        limit=limit + 1,
    )
    return {row["wanted"]: row["keys"] if len(row["keys"]) <= limit else [] for row in rows}


def mentions(snapshot: Snapshot, places: Collection[Place]) -> dict[Place, list[PhraseMention]]:
    """Also of phrases that only hidden titles and names bear: `titles` and `entities` tell which count."""
    text = f"""SELECT document, passage, piece, start, stop, stance, phrase, is_capitalised FROM mentions {_AT_PLACES}
               ORDER BY start, stop"""
    found = defaultdict(list)
    for row in snapshot.query("SELECT mentions", text, **_columns(places)):
        place = row.pop("document"), row.pop("passage")
        found[place].append(PhraseMention(**row))
    return found


def references(snapshot: Snapshot, places: Collection[Place]) -> dict[Place, list[Reference]]:
    text = f"SELECT document, passage, reference FROM referrals {_AT_PLACES} ORDER BY low, high, reference"
    found = defaultdict(list)
    for row in snapshot.query("SELECT referrals", text, **_columns(places)):
        found[row["document"], row["passage"]].append(_REFERENCE.validate_python(row["reference"]))
    return found


def sections(snapshot: Snapshot, document: str) -> list[Section]:
    rows = snapshot.query(
        "SELECT addresses",
        """SELECT ordinal, section, ARRAY(SELECT json_build_array(anchor, unit, number) FROM addresses a
                                          WHERE a.document = p.document AND a.passage = p.ordinal) AS addresses
           FROM passages p JOIN documents d ON d.id = p.document
           WHERE p.document = %(document)s AND d.audience = ANY(%(audiences)s) ORDER BY ordinal""",
        document=document,
    )
    return [
        Section(row["ordinal"], row["section"], tuple(SectionAddress(a, u, tuple(n)) for a, u, n in row["addresses"]))
        for row in rows
    ]


def referrers(snapshot: Snapshot, place: Place, limit: int | None) -> set[Place]:
    """The passages that may refer to this one, except by a way that more than `limit` take.

    Without a limit, all that may make or name an exception, and no others.
    """
    rows = snapshot.query(
        "SELECT referrals",
        _REFERRERS,
        document=place[0],
        passage=place[1],
        any_stance=limit is not None,
        limit=None if limit is None else limit + 1,
    )
    ways = defaultdict(list)
    for row in rows:
        ways[row["way"]].append((row["document"], row["passage"]))
    return {each for found in ways.values() if limit is None or len(found) <= limit for each in found}


def mentioning(snapshot: Snapshot, keys: Sequence[str], limit: int) -> dict[str, list[Place]]:
    """The passages that hold a name of each entity, unless more than `limit` do."""
    rows = snapshot.query(
        "SELECT mentions",
        """SELECT wanted, m.* FROM unnest(%(keys)s::text[]) wanted, LATERAL (
               SELECT DISTINCT document, passage FROM entity_phrases e JOIN mentions USING (phrase)
               JOIN documents d ON d.id = document
               WHERE key = wanted AND e.audience = ANY(%(audiences)s) AND d.audience = ANY(%(audiences)s)
               LIMIT %(limit)s) m ORDER BY document, passage""",
        keys=sorted(set(keys)),
        limit=limit + 1,
    )
    found = defaultdict(list)
    for row in rows:
        found[row["wanted"]].append((row["document"], row["passage"]))
    return {key: places for key, places in found.items() if len(places) <= limit}


def nearest_within(
    snapshot: Snapshot, targets: Sequence[tuple[str, Sequence[int]]], vector: Vectors
) -> dict[int, tuple[Window, float]]:
    """By a target's index, its window nearest to the vector, among the given passages or else all, with its likeness.

    A passage that is not searched has none.
    """
    rows = snapshot.query(
        "SELECT windows",
        """SELECT n, w.* FROM unnest(%(documents)s::text[], %(ordinals)s::text[]) WITH ORDINALITY t (id, ordinals, n),
           LATERAL (SELECT document, passage, first_piece, last_piece, -(embedding <#> %(vector)s) AS likeness
                    FROM windows WHERE document = t.id AND audience = ANY(%(audiences)s)
                    AND (ordinals = '{}' OR passage = ANY(ordinals::integer[]))
                    ORDER BY likeness DESC, passage, first_piece LIMIT 1) w ORDER BY n""",
        documents=[document for document, _ in targets],
        ordinals=[f"{{{','.join(map(str, ordinals))}}}" for _, ordinals in targets],
        vector=HalfVector(vector),
    )
    return {row["n"] - 1: (window, row["likeness"]) for row, window in zip(rows, snapshot.windows(rows), strict=True)}


def openings(snapshot: Snapshot, places: Iterable[Place]) -> list[Window]:
    """The first piece of each of these passages."""
    return snapshot.windows([{"document": d, "passage": n, "first_piece": 0, "last_piece": 0} for d, n in places])


def _columns(places: Collection[Place]) -> dict[str, Any]:
    return {"documents": [document for document, _ in places], "ordinals": [ordinal for _, ordinal in places]}
