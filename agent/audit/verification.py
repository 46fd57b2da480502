"""Walks the whole chain and names the first record that is not as it was written."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import lru_cache, partial
from itertools import groupby
from typing import Any, Literal

from agent.audit.checkpoints import Checkpoint
from agent.stores.audit import chain, index
from agent.stores.database import Connection, Database

# misfiled: the chain holds, but the index would hide the record from a search or show it wrongly.
Kind = Literal["changed", "removed", "reordered", "cut", "rewritten", "misfiled"]

_READ_AT_ONCE = 256


@dataclass(frozen=True)
class ChainFault:
    kind: Kind
    sequence: int
    trace_id: str | None
    message: str


@dataclass(frozen=True)
class Verification:
    # How many records hold, up to any fault in the chain, and how many of them have had their content erased.
    records: int
    erased: int
    # Of the last of them.
    hash: str
    checkpoints: int
    fault: ChainFault | None


def verify(database: Database, actor: str, checkpoints: Sequence[Checkpoint] = ()) -> Verification:
    """Takes time in proportion to the trail, and holds nothing up. Only a trail that holds gets a record of it."""
    with database.transaction() as connection:
        connection.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        result = _Walk(connection, checkpoints).run()
    # A broken chain is evidence: a new record would take the place of one that was cut off.
    if result.fault is None:
        with database.connection() as connection:
            content = {"summary": f"{result.records:,} records hold", **asdict(result)}
            chain.append_event(connection, "audit_verified", content, actor=actor)
    return result


def rebuild_index(database: Database, actor: str) -> int:
    """A block at a time, so that questions go on. Returns the number of records."""
    count, block = 0, 0
    while True:
        with database.transaction() as connection:
            chain.lock_chain(connection)
            first, beyond = block * index.BLOCK, (block + 1) * index.BLOCK
            records = {row["sequence"]: _indexed(row) for row in _rows(connection, first - 1, beyond)}
            connection.execute("DELETE FROM audit_entries WHERE sequence >= %s AND sequence < %s", [first, beyond])
            connection.execute("DELETE FROM audit_terms WHERE block = %s", [block])
            if records:
                index.add(connection, records)
            count, block = count + len(records), block + 1
            if not connection.execute("SELECT FROM audit_records WHERE sequence >= %s LIMIT 1", [beyond]).rowcount:
                connection.execute("DELETE FROM audit_entries WHERE sequence >= %s", [beyond])
                connection.execute("DELETE FROM audit_terms WHERE block >= %s", [block])
                chain.append_event(connection, "audit_reindexed", {"summary": f"{count:,} records"}, actor=actor)
                return count


class _Walk:
    def __init__(self, connection: Connection, checkpoints: Sequence[Checkpoint]) -> None:
        self._connection = connection
        self._checkpoints = sorted(checkpoints, key=lambda each: each.sequence, reverse=True)
        self._erased_by = lru_cache(maxsize=256)(partial(_erased_by, connection))
        self._records = self._erased = self._confirmed = self._last_confirmed = 0
        self._hash = chain.FIRST_PREVIOUS_HASH

    def run(self) -> Verification:
        fault = self._first_fault()
        return Verification(self._records, self._erased, self._hash, self._confirmed, fault)

    def _first_fault(self) -> ChainFault | None:
        """A fault of the chain outranks one of the index, which it would also cause."""
        misfiled = None
        for block, rows in groupby(_rows(self._connection), key=lambda row: row["sequence"] // index.BLOCK):
            expected = {}
            for row in rows:
                if fault := self._out_of_place(row) or self._changed(row) or self._against_checkpoints(row):
                    return fault
                self._records, self._hash = row["sequence"], row["hash"]
                self._erased += row["content"] is None
                expected[row["sequence"]] = _indexed(row)
            misfiled = misfiled or self._misfiled(block, expected)
        return self._cut() or misfiled

    def _out_of_place(self, row: Mapping[str, Any]) -> ChainFault | None:
        place = self._records + 1
        if row["sequence"] == place and row["previous_hash"] == self._hash:
            return None
        text = "SELECT sequence, trace_id FROM audit_records WHERE previous_hash = %s ORDER BY sequence LIMIT 1"
        if successor := self._connection.execute(text, [self._hash]).fetchone():
            said = f"was moved: it now stands at {successor['sequence']}"
            return _fault("reordered", place, successor["trace_id"], said)
        if row["sequence"] > place:
            more = f", with all up to {row['sequence'] - 1}" if row["sequence"] > place + 1 else ""
            return _fault("removed", place, None, f"was removed{more}")
        if row["sequence"] < place:
            return _fault("changed", row["sequence"], row["trace_id"], "was put in")
        if chain.hash_of(row) == row["hash"] and place > 1:
            return _fault("changed", place - 1, self._trace_id(place - 1), f"was replaced, or else record {place} was")
        if chain.hash_of({**row, "previous_hash": self._hash}) == row["hash"]:
            return _fault("changed", place, row["trace_id"], "was changed: its link to the record before is wrong")
        return _fault("removed", place, None, "was removed, and another has taken its number")

    def _changed(self, row: Mapping[str, Any]) -> ChainFault | None:
        if chain.hash_of(row) != row["hash"]:
            said = "was changed: its time, outcome, trace id or a digest does not match its hash"
        elif row["content"] is not None and not chain.has_own_content(row):
            said = "was changed: its content does not match its digest"
        elif row["content"] is None and row["sequence"] not in self._erased_by(row["erased_by"]):
            said = "was changed: its content is gone, and no erasure accounts for that"
        else:
            return None
        return _fault("changed", row["sequence"], row["trace_id"], said)

    def _against_checkpoints(self, row: Mapping[str, Any]) -> ChainFault | None:
        while self._checkpoints and self._checkpoints[-1].sequence == row["sequence"]:
            checkpoint = self._checkpoints.pop()
            if checkpoint.hash != row["hash"]:
                first = self._last_confirmed + 1
                message = (
                    f"The chain was rewritten between records {first} and {row['sequence']}: "
                    f"it is not the one of the checkpoint signed at {checkpoint.signed_at}."
                )
                return ChainFault("rewritten", first, None, message)
            self._confirmed, self._last_confirmed = self._confirmed + 1, row["sequence"]
        return None

    def _cut(self) -> ChainFault | None:
        if self._checkpoints:
            last = self._checkpoints[0]
            witness = f"the checkpoint signed at {last.signed_at} has {last.sequence} records"
        elif self._connection.execute(
            "SELECT FROM audit_entries WHERE sequence > %s LIMIT 1", [self._records]
        ).rowcount:
            witness = "the index has later records"
        else:
            return None
        return _fault("cut", self._records + 1, None, f"and all after it were cut off: {witness}")

    def _misfiled(self, block: int, expected: Mapping[int, index.Indexed]) -> ChainFault | None:
        text = f"SELECT sequence, {index.ENTRY_COLUMNS} FROM audit_entries WHERE sequence BETWEEN %s AND %s"
        entries = {row.pop("sequence"): row for row in self._connection.execute(text, [min(expected), max(expected)])}
        wrong = {sequence for sequence, each in expected.items() if entries.get(sequence) != each.entry}
        wanted, stored = index.bitmaps(expected), index.stored_bitmaps(self._connection, block)
        for term in wanted.keys() | stored.keys():
            wrong.update(index.sequences_in(block, wanted.get(term, 0) ^ stored.get(term, 0)))
        if not wrong:
            return None
        said = "holds, but the search index differs from it. `proviso audit reindex` builds the index anew"
        return _fault("misfiled", min(wrong), self._trace_id(min(wrong)), said)

    def _trace_id(self, sequence: int) -> str | None:
        row = self._connection.execute("SELECT trace_id FROM audit_records WHERE sequence = %s", [sequence]).fetchone()
        return row["trace_id"] if row else None


def _rows(connection: Connection, after: int = -(2**63), before: int = 2**63 - 1) -> Iterator[dict[str, Any]]:
    text = f"{chain.ROWS} WHERE sequence > %s AND sequence < %s ORDER BY sequence LIMIT {_READ_AT_ONCE}"
    while rows := connection.execute(text, [after, before]).fetchall():
        yield from rows
        after = rows[-1]["sequence"]


def _indexed(row: Mapping[str, Any]) -> index.Indexed:
    is_whole = row["content"] is not None and chain.has_own_content(row)
    return index.indexed(row["outcome"], chain.content_of(row) if is_whole else None)


def _erased_by(connection: Connection, sequence: int | None) -> frozenset[int]:
    return frozenset(each for run in chain.erased_by(connection, sequence) for each in run)


def _fault(kind: Kind, sequence: int, trace_id: str | None, said: str) -> ChainFault:
    return ChainFault(
        kind, sequence, trace_id, f"Record {sequence}{f' (trace {trace_id})' if trace_id else ''} {said}."
    )
