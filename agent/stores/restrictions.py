"""What the search for restricting sentences reads: the windows near a rule, and who has seen what since when."""

import json
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
from pgvector import HalfVector

from agent.documents.passages import Passage, Window
from agent.models.vectors import Vectors
from agent.stores.decisions import ReviewDecision
from agent.stores.embeddings import stored_passage
from agent.stores.snapshot import Snapshot

# Of each audience, by meaning and again by words. One audience's text cannot crowd out another's.
_NEAREST, _LEAST_COSINE = 100, 0.2
# With fewer windows, the farthest may still be on the same subject.
_ENOUGH_FOR_A_FLOOR = 20
# A window stands out if fewer than these are nearer in the rule's own audience, which all its readers see.
_STANDING_OUT = 5

# Some embedders give even unrelated texts a high cosine, so it is taken from the lowest in the rule's own audience.
_NEAR = """
    WITH raw AS MATERIALIZED (
        SELECT id, document, passage, first_piece, last_piece, audience, -(embedding <#> %(vector)s) AS cosine
        FROM windows WHERE audience = ANY(%(audiences)s)),
    lowest AS (
        SELECT CASE WHEN count(*) >= %(enough)s THEN least(greatest(min(cosine), 0), 0.9) ELSE 0 END AS floor
        FROM raw WHERE audience = (SELECT audience FROM documents WHERE id = %(document)s)),
    bar AS (
        SELECT min(cosine) AS bar FROM (
            SELECT cosine FROM raw WHERE audience = (SELECT audience FROM documents WHERE id = %(document)s)
            ORDER BY cosine DESC LIMIT %(few)s) nearest),
    named AS (SELECT window_id AS id, count(*) AS terms FROM postings
              WHERE term = ANY(%(terms)s) AND audience = ANY(%(audiences)s) GROUP BY window_id),
    scored AS (
        SELECT document, passage, first_piece, last_piece, audience, (cosine - floor) / (1 - floor) AS cosine, terms,
               coalesce(cosine >= bar, false) AS stands_out, (document, passage) IN (
                   SELECT p.document, p.ordinal FROM unnest(%(documents)s::text[], %(ordinals)s::integer[]) n (id, at)
                   JOIN passages own ON (own.document, own.ordinal) = (n.id, n.at)
                   JOIN passages p ON p.document = n.id
                   AND (p.ordinal = n.at OR p.section = own.section AND p.section <> '')) AS is_wanted
        FROM raw LEFT JOIN named USING (id), lowest, bar),
    ranked AS (
        SELECT *, rank() OVER (PARTITION BY audience ORDER BY cosine DESC) AS by_meaning,
                  rank() OVER (PARTITION BY audience ORDER BY terms DESC NULLS LAST, cosine DESC) AS by_words
        FROM scored WHERE cosine >= %(least)s OR terms > 0 OR is_wanted)
    SELECT document, passage, first_piece, last_piece, cosine, stands_out FROM ranked
    WHERE is_wanted OR by_meaning <= %(limit)s OR (terms > 0 AND by_words <= %(limit)s)"""


class Arrival(NamedTuple):
    audience: int
    # 0 for what is older than this record.
    generation: int


class Nearness(NamedTuple):
    cosine: float
    stands_out: bool


class _Stored(NamedTuple):
    passage: Passage
    audience: int
    arrived: list[int]


class NearWindows:
    """Reads each passage once, however many rules it is near to."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot, self._passages = snapshot, dict[tuple[str, int], _Stored]()

    def around(
        self, vector: Vectors, terms: Sequence[str], document: str, wanted: Sequence[Window]
    ) -> dict[Window, Nearness]:
        """Each piece of the near windows and of the `wanted` ones' sections, with the nearness of its best window."""
        places = {"documents": [w.passage.document for w in wanted], "ordinals": [w.passage.ordinal for w in wanted]}
        limits = {"limit": _NEAREST, "least": _LEAST_COSINE, "enough": _ENOUGH_FOR_A_FLOOR, "few": _STANDING_OUT}
        asked = {"vector": HalfVector(vector), "terms": list(terms), "document": document}
        rows = self._snapshot.query("SELECT windows", _NEAR, **asked, **places, **limits)
        self._load({(row["document"], row["passage"]) for row in rows} - self._passages.keys())
        found = dict[Window, Nearness]()
        for row in sorted(rows, key=lambda row: -row["cosine"]):
            passage = self._passages[row["document"], row["passage"]].passage
            for n in range(row["first_piece"], row["last_piece"] + 1):
                found.setdefault(Window(passage, n, n), Nearness(row["cosine"], row["stands_out"]))
        return found

    def arrival(self, sentence: Window) -> Arrival:
        _, audience, arrived = self._passages[sentence.passage.document, sentence.passage.ordinal]
        return Arrival(audience, arrived[sentence.first] if arrived else 0)

    def _load(self, places: Collection[tuple[str, int]]) -> None:
        text = """SELECT document, ordinal, title, section, pieces, audience, arrived
                  FROM passages JOIN documents ON id = document WHERE audience = ANY(%(audiences)s)
                  AND (document, ordinal) IN (SELECT * FROM unnest(%(documents)s::text[], %(ordinals)s::integer[]))"""
        asked = {"documents": [each for each, _ in places], "ordinals": [each for _, each in places]}
        for row in self._snapshot.query("SELECT passages", text, **asked) if places else ():
            stored = _Stored(stored_passage(row), row["audience"], row["arrived"])
            self._passages[row["document"], row["ordinal"]] = stored


def stored_vectors(snapshot: Snapshot, windows: Sequence[Window]) -> Vectors:
    """Of those that are search windows."""
    text = """SELECT embedding FROM windows WHERE audience = ANY(%(audiences)s)
              AND (document, passage, first_piece) = (%(document)s, %(passage)s, %(first)s)"""
    places = (dict(zip(("document", "passage", "first"), each.place, strict=True)) for each in windows)
    found = [row["embedding"].to_numpy() for each in places for row in snapshot.query("SELECT windows", text, **each)]
    return np.array(found, np.float32).reshape(-1, snapshot.space.dimensions)


def text_state(snapshot: Snapshot) -> object:
    """Changes whenever the visible documents or their readers do."""
    text = """SELECT audience, count(*), sum(id), sum(hashtext(id || digest)) AS digests FROM windows
              WHERE audience = ANY(%(audiences)s) GROUP BY audience ORDER BY audience"""
    return snapshot.published.projection, *(tuple(row.values()) for row in snapshot.query("SELECT windows", text))


def rule_origins(snapshot: Snapshot, keys: Collection[str]) -> dict[tuple[str, str | None], int]:
    """By key and source, the generation since which a facts file states it. Those that a reviewer made are left out."""
    text = """SELECT key, assertion->'fact'->>'source' AS source, added FROM assertions
              WHERE key = ANY(%(keys)s) AND audience = ANY(%(audiences)s)"""
    rows = snapshot.query("SELECT assertions", text, keys=list(keys))
    text = """SELECT decision FROM decisions
              WHERE EXISTS (SELECT FROM unnest(%(keys)s::text[]) key WHERE strpos(decision, key) > 0)"""
    quoted = [json.dumps(key, ensure_ascii=False) for key in keys]
    decisions = (row["decision"] for row in snapshot.query("SELECT decisions", text, keys=quoted))
    made = {(fact.title, fact.source) for each in decisions for fact in ReviewDecision.model_validate_json(each).facts}
    return {(row["key"], row["source"]): row["added"] for row in rows if (row["key"], row["source"]) not in made}


def decision_ids(snapshot: Snapshot, openings: Collection[str], length: int) -> list[str]:
    """Of the decisions on sentences that the viewer has been given, whoever may read those decisions."""
    text = "SELECT id FROM decisions WHERE left(id, %(length)s) = ANY(%(openings)s)"
    return [row["id"] for row in snapshot.query("SELECT decisions", text, openings=list(openings), length=length)]
