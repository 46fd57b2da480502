"""Walks the whole chain and names the first record that is not as it was written. Also mends the index."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import lru_cache, partial
from itertools import groupby
from typing import Literal

from pydantic import BaseModel, Field

from agent.stores.audit import chain, index
from agent.stores.audit.chain import StoredRecord
from agent.stores.database import Connection, Database

# misfiled: the chain holds, but the index would hide the record from a search or show it wrongly.
FaultKind = Literal["changed", "removed", "reordered", "cut", "rewritten", "misfiled"]

_READ_AT_ONCE, _BEYOND_ALL = 256, 2**63 - 1
_MISFILED = "holds, but the search index differs from it. `proviso audit reindex` builds the index anew"


class Checkpoint(BaseModel, frozen=True):
    """A signed statement of where the chain ended. Kept elsewhere, it exposes a cut tail or a rewritten chain."""

    sequence: int = Field(ge=1)
    hash: str
    signed_at: str
    signature: str = ""


@dataclass(frozen=True)
class ChainFault:
    kind: FaultKind
    sequence: int
    trace_id: str | None
    message: str


@dataclass
class Verification:
    # How many records hold, up to any fault in the chain, and how many of them have had their content erased.
    records: int = 0
    erased: int = 0
    # Of the last of them.
    hash: str = chain.FIRST_PREVIOUS_HASH
    checkpoints: int = 0
    fault: ChainFault | None = None


def verify(database: Database, actor: str, checkpoints: Sequence[Checkpoint] = ()) -> Verification:
    """Takes time in proportion to the trail, and holds nothing up. Only a trail that holds gets a record of it."""
    result = Verification()
    with database.connection() as connection:
        with connection.transaction():
            connection.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            result.fault = _first_fault(connection, sorted(checkpoints, key=lambda each: -each.sequence), result)
        # A broken chain is evidence: a new record would take the place of one that was cut off.
        if result.fault is None:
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
            records = {each.sequence: _indexed(each) for each in _records(connection, first - 1, beyond)}
            is_last = not chain.select(connection, "sequence >= %s LIMIT 1", beyond)
            # The last block also takes with it whatever the index has beyond the chain's end.
            end = _BEYOND_ALL if is_last else beyond
            connection.execute("DELETE FROM audit_entries WHERE sequence >= %s AND sequence < %s", [first, end])
            connection.execute("DELETE FROM audit_terms WHERE block >= %s AND block < %s", [block, end // index.BLOCK])
            index.add(connection, records)
            count, block = count + len(records), block + 1
            if is_last:
                chain.append_event(connection, "audit_reindexed", {"summary": f"{count:,} records"}, actor=actor)
                return count


def _first_fault(connection: Connection, pending: list[Checkpoint], sound: Verification) -> ChainFault | None:
    """Counts in `sound` what holds. The latest of the `pending` checkpoints comes first."""
    erased_by = lru_cache(maxsize=256)(partial(chain.erased_by, connection))
    misfiled, unconfirmed = set[int](), 1
    for block, records in groupby(_records(connection), key=lambda record: record.sequence // index.BLOCK):
        indexed = {}
        for record in records:
            if (record.sequence, record.previous_hash) != (sound.records + 1, sound.hash):
                return _out_of_place(connection, record, sound.records + 1, sound.hash)
            if damage := record.damage(erased_by(record.erased_by)):
                return _fault("changed", record.sequence, record.trace_id, f"was changed: {damage}")
            while pending and pending[-1].sequence == record.sequence:
                if (checkpoint := pending.pop()).hash != record.hash:
                    message = (
                        f"The chain was rewritten between records {unconfirmed} and {record.sequence}: "
                        f"it is not the one of the checkpoint signed at {checkpoint.signed_at}."
                    )
                    return ChainFault("rewritten", unconfirmed, None, message)
                sound.checkpoints, unconfirmed = sound.checkpoints + 1, record.sequence + 1
            sound.records, sound.hash = record.sequence, record.hash
            sound.erased += record.text is None
            indexed[record.sequence] = _indexed(record)
        misfiled = misfiled or index.misfiled(connection, block, indexed)
    later = "SELECT FROM audit_entries WHERE sequence > %s LIMIT 1"
    if pending or connection.execute(later, [sound.records]).rowcount:
        witness = "the index has later records"
        if pending:
            witness = f"the checkpoint signed at {pending[0].signed_at} has {pending[0].sequence} records"
        return _fault("cut", sound.records + 1, None, f"and all after it were cut off: {witness}")
    # Last, since a fault of the chain would also cause one of the index.
    return _fault("misfiled", min(misfiled), _trace_id(connection, min(misfiled)), _MISFILED) if misfiled else None


def _out_of_place(connection: Connection, record: StoredRecord, place: int, last_hash: str) -> ChainFault:
    """Says what became of the record that belongs at `place`, where this one was found."""
    if moved := chain.select(connection, "previous_hash = %s ORDER BY sequence LIMIT 1", last_hash):
        return _fault("reordered", place, moved[0].trace_id, f"was moved: it now stands at {moved[0].sequence}")
    if record.sequence > place:
        more = f", with all up to {record.sequence - 1}" if record.sequence > place + 1 else ""
        return _fault("removed", place, None, f"was removed{more}")
    if record.sequence < place:
        return _fault("changed", record.sequence, record.trace_id, "was put in")
    if record.hash_after(record.previous_hash) == record.hash and place > 1:
        said = f"was replaced, or else record {place} was"
        return _fault("changed", place - 1, _trace_id(connection, place - 1), said)
    if record.hash_after(last_hash) == record.hash:
        return _fault("changed", place, record.trace_id, "was changed: its link to the record before is wrong")
    return _fault("removed", place, None, "was removed, and another has taken its number")


def _records(
    connection: Connection, after: int = -_BEYOND_ALL - 1, before: int = _BEYOND_ALL
) -> Iterator[StoredRecord]:
    between = f"sequence > %s AND sequence < %s ORDER BY sequence LIMIT {_READ_AT_ONCE}"
    while records := chain.select(connection, between, after, before):
        yield from records
        after = records[-1].sequence


def _trace_id(connection: Connection, sequence: int) -> str | None:
    return next((each.trace_id for each in chain.select(connection, "sequence = %s", sequence)), None)


def _indexed(record: StoredRecord) -> index.Indexed:
    return index.indexed(record.outcome, record.content if record.has_own_content else None)


def _fault(kind: FaultKind, sequence: int, trace_id: str | None, said: str) -> ChainFault:
    trace = f" (trace {trace_id})" if trace_id else ""
    return ChainFault(kind, sequence, trace_id, f"Record {sequence}{trace} {said}.")
