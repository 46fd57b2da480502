"""The knowledge folder's facts as they were written. They are kept, since a change in any source can make one stale."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, LiteralString

from psycopg.types.json import Jsonb
from pydantic import BaseModel
from pydantic_core import from_json, to_json

from agent.domain.sources import BatchSummary, FactBatch
from agent.domain.written_facts import FactRecord, title_key
from agent.grouping import grouped
from agent.stores.database import Connection, one

# A record, after its batch and its position there.
Filed = tuple[str, int, FactRecord]

_MANY = 1000


class LastCheck(BaseModel, frozen=True):
    """What one check of the facts leaves for the next."""

    # Of all that bears on every fact.
    basis: str = ""
    # The titles that are checked again whatever has changed.
    unsettled: list[str] = []
    entities: int = 0
    relations: int = 0


class FactRecords:
    def __init__(self, connection: Connection) -> None:
        self._connection, self._run = connection, connection.execute

    def summaries(self) -> dict[str, BatchSummary]:
        return {row.pop("name"): BatchSummary(**row) for row in self._run("SELECT * FROM fact_batches").fetchall()}

    def digests(self) -> dict[str, str]:
        return {row["name"]: row["digest"] for row in self._run("SELECT name, digest FROM fact_batches")}

    def read(self, titles: Collection[str] | None = None, but: Collection[str] = ()) -> Iterator[Filed]:
        """All, or those with these titles. `but` are the batches to leave out."""
        test: LiteralString = "true" if titles is None else "title = ANY(%(titles)s)"
        text = f"SELECT batch, position, place, record FROM fact_records WHERE {test} AND batch <> ALL(%(but)s)"
        for row in self._run(text, {"titles": list(titles or ()), "but": list(but)}):
            yield row["batch"], row["position"], stored_record(row)

    def differing(self, batches: Mapping[str, Sequence[FactRecord]]) -> set[str]:
        """The titles of which these say anything else than the stored ones. Another line in the file is no change."""
        text = "SELECT batch, title, record FROM fact_records WHERE batch = ANY(%s) ORDER BY batch, position"
        old = grouped(((row["batch"], row["title"]), row["record"]) for row in self._run(text, [list(batches)]))
        new = grouped(((name, title_key(each)), _written(each)) for name, own in batches.items() for each in own)
        return {place[1] for place in old.keys() | new.keys() if old.get(place) != new.get(place)}

    def write(self, batches: Iterable[FactBatch], replaced: Mapping[str, Sequence[FactRecord]]) -> None:
        """`replaced` has the records of the batches that have changed, and none for those that are gone."""
        if not replaced:
            return
        self._run("DELETE FROM fact_batches WHERE name = ANY(%s)", [list(replaced)])
        self._run("DELETE FROM fact_records WHERE batch = ANY(%s)", [list(replaced)])
        with self._connection.cursor().copy("COPY fact_batches (name, digest, sources, units) FROM STDIN") as copy:
            for name, (digest, sources, units), _ in (each for each in batches if each.name in replaced):
                copy.write_row((name, digest, sources, Jsonb(units)))
        with self._connection.cursor().copy("COPY fact_records FROM STDIN") as copy:
            for name, records in replaced.items():
                for position, record in enumerate(records):
                    copy.write_row((name, position, title_key(record), record.place, _written(record)))
        if sum(map(len, replaced.values())) > _MANY:
            self._run("ANALYZE fact_records")

    def last_check(self) -> LastCheck:
        return LastCheck.model_validate_json(one(self._run("SELECT last_check FROM published"))["last_check"])

    def note_check(self, check: LastCheck) -> None:
        update = "UPDATE published SET last_check = %(new)s WHERE last_check <> %(new)s"
        self._run(update, {"new": check.model_dump_json()})


def stored_record(row: Mapping[str, Any]) -> FactRecord:
    return FactRecord(place=row["place"], **from_json(row["record"]))


def _written(record: FactRecord) -> str:
    fields: dict[str, Any] = {name: value for name, value in vars(record).items() if name != "place"}
    return to_json(fields).decode()
