"""The trail's index: an entry for each record, and for each term a bitmap of the records in a block that have it.

Filters of any kind are combined by ANDing bitmaps, newest block first. So a search costs a few look-ups for each 4,096
records, however common its words are and however seldom they meet.
"""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from pydantic import BaseModel

from agent.grouping import grouped
from agent.language.words import clean, words
from agent.nested import texts_in
from agent.stores.database import Connection

QUESTIONS = ("answered", "clarify", "escalated")
# An audience that nobody is in.
NO_AUDIENCE = 0
BLOCK = 4096

_ENTRY_COLUMNS = "person, asker, thread, documents, grounds, audiences, summary, verdict, reason, language"
_SUMMARY_CHARACTERS = 500
_WORD_CHARACTERS = 40
_NAME_CHARACTERS = 200
_MOST_WORDS = 1000
_SHORTEST_PREFIX = 4


class Filing(BaseModel, frozen=True):
    """Whose a record is, what it rests on, and so who may see its content. The record holds this under its digest."""

    # Who did it, where that is not the asker.
    actor: str | None = None
    # Whose words it holds, and so with whose content it is erased.
    asker: str | None = None
    thread: str | None = None
    # What it relied on.
    documents: tuple[str, ...] = ()
    facts: tuple[str, ...] = ()
    # To see the content, an auditor must be in these audiences, and be able to read these documents as they are now.
    audiences: tuple[int, ...] = ()
    grounds: tuple[str, ...] = ()
    # A catalogue's question, a try-out, a remark, or an answer that is worked out again for a room.
    is_aside: bool = False

    @classmethod
    def of(cls, content: Mapping[str, Any]) -> "Filing":
        if "filing" in content:
            return cls.model_validate(content["filing"])
        return cls(asker=content.get("asker", {}).get("email"), audiences=(NO_AUDIENCE,))


class Indexed(NamedTuple):
    """All that the index holds of one record."""

    entry: dict[str, Any] | None
    terms: frozenset[str]


def term(kind: str, name: object) -> str:
    text = str(name)
    # A key of the index has a limited size.
    return f"{kind}:{text if len(text) <= _NAME_CHARACTERS else hashlib.sha256(text.encode()).hexdigest()}"


def search_words(text: str) -> list[str]:
    return list(dict.fromkeys(word[:_WORD_CHARACTERS] for word in words(text)))


def indexed(outcome: str, content: Mapping[str, Any] | None) -> Indexed:
    """Without content, a record is still found by its outcome."""
    terms = {term("outcome", outcome)}
    if content is None:
        return Indexed(None, frozenset(terms))
    filing, is_question = Filing.of(content), outcome in QUESTIONS
    answer: Mapping[str, Any] = content.get("answer", {}) if is_question else {"reason": content.get("rating")}
    if is_question:
        summary = content.get("question", "")
        searched = [summary, content.get("conversation", {}).get("said", ""), answer.get("text", "")]
    else:
        searched = list(texts_in({key: value for key, value in content.items() if key != "filing"}))
        summary = content.get("summary") or content.get("comment") or content.get("resolution")
    named: dict[str, Iterable[object]] = {
        "person": filter(None, (filing.actor, filing.asker)),
        "document": filing.documents,
        "fact": filing.facts,
        "audience": filing.audiences,
        "word": search_words(" ".join(searched))[:_MOST_WORDS],
        "asked": [outcome] if is_question and not filing.is_aside else [],
    }
    entry = {
        "person": filing.actor or filing.asker,
        "asker": filing.asker,
        "thread": filing.thread,
        "documents": list(filing.documents),
        "grounds": list(filing.grounds),
        "audiences": list(filing.audiences),
        "summary": clean(str(summary or ""))[:_SUMMARY_CHARACTERS],
        **{key: answer.get(key) for key in ("verdict", "reason", "language")},
    }
    return Indexed(entry, frozenset(terms | {term(kind, name) for kind, names in named.items() for name in names}))


def add(connection: Connection, records: Mapping[int, Indexed]) -> None:
    """By sequence number, all of one block. Call with the chain locked."""
    values = ", ".join(f"%({column})s" for column in _ENTRY_COLUMNS.split(", "))
    connection.cursor().executemany(
        f"INSERT INTO audit_entries (sequence, {_ENTRY_COLUMNS}) VALUES (%(sequence)s, {values})",
        [{"sequence": sequence, **each.entry} for sequence, each in records.items() if each.entry],
    )
    sharing = grouped((bits, name) for name, bits in _bitmaps(records).items())
    connection.cursor().executemany(
        f"""INSERT INTO audit_terms AS t SELECT %s, unnest(%s::text[]), %s::bit({BLOCK})
            ON CONFLICT (block, term) DO UPDATE SET bits = t.bits | excluded.bits""",
        [(min(records) // BLOCK, names, _literal(bits)) for bits, names in sharing.items()],
    )


def remove(connection: Connection, sequences: Sequence[int]) -> None:
    """All but their outcomes. Call with the chain locked."""
    connection.execute("DELETE FROM audit_entries WHERE sequence = ANY(%s)", [list(sequences)])
    mask = f"%(mask)s::bit({BLOCK})"
    touched = f"block = %(block)s AND NOT starts_with(term, 'outcome:') AND bit_count(bits & {mask}) > 0"
    for block, own in groupby(sorted(set(sequences)), key=lambda sequence: sequence // BLOCK):
        given = {"block": block, "mask": _literal(sum(map(_bit, own)))}
        connection.execute(f"DELETE FROM audit_terms WHERE {touched} AND bit_count(bits & ~{mask}) = 0", given)
        connection.execute(f"UPDATE audit_terms SET bits = bits & ~{mask} WHERE {touched}", given)


def _bitmaps(records: Mapping[int, Indexed]) -> dict[str, int]:
    found: dict[str, int] = defaultdict(int)
    for sequence, each in records.items():
        bit = _bit(sequence)
        for name in each.terms:
            found[name] |= bit
    return found


def misfiled(connection: Connection, block: int, records: Mapping[int, Indexed]) -> set[int]:
    """The sequence numbers at which the stored block differs from these, its records."""
    text = f"SELECT sequence, {_ENTRY_COLUMNS} FROM audit_entries WHERE sequence BETWEEN %s AND %s"
    entries = {row.pop("sequence"): row for row in connection.execute(text, [min(records), max(records)])}
    differing = _bitmaps(records)
    for row in connection.execute("SELECT term, bit_send(bits) AS bits FROM audit_terms WHERE block = %s", [block]):
        differing[row["term"]] ^= _number(row["bits"])
    wrong = {sequence for bits in differing.values() for sequence in _sequences_in(block, bits)}
    return wrong | {sequence for sequence, each in records.items() if entries.get(sequence) != each.entry}


def _sequences_in(block: int, bits: int) -> Iterator[int]:
    """Newest first."""
    while bits:
        position = bits.bit_length() - 1
        yield block * BLOCK + position
        bits ^= 1 << position


def matching(
    connection: Connection,
    within: range,
    terms: Sequence[Sequence[str]],
    text: Sequence[str],
    audiences: Sequence[int] | None,
) -> Iterator[int]:
    """Newest first, the records with one of each list of terms, all the words, and no audience beyond these."""
    tests: list[tuple[str, list[object]]] = []
    for word in text:
        # A word also finds its inflections and compounds. A number or a code means only itself.
        is_prefix = len(word) >= _SHORTEST_PREFIX and word.isalpha()
        tests.append(("term BETWEEN %s AND %s", [term("word", word), term("word", word + "\U0010ffff" * is_prefix)]))
    tests += [("term = ANY(%s)", [list(each)]) for each in terms]
    if not tests:
        yield from reversed(within)
        return
    steps = [_step(n, "bit_or(bits)", test) for n, (test, _) in enumerate(tests)]
    values = [value for _, given in tests for value in given]
    if audiences is not None:
        hidden = "term > 'audience:' AND term < 'audience;' AND term <> ALL(%s)"
        steps.append(_step(len(steps), f"~coalesce(bit_or(bits), 0::bit({BLOCK}))", hidden))
        values.append([term("audience", each) for each in audiences])
    query = f"""SELECT b.block, bit_send(s{len(steps) - 1}.bits) AS bits
                FROM generate_series(%s::integer, %s::integer, -1) WITH ORDINALITY b (block, place) {" ".join(steps)}
                ORDER BY b.place LIMIT %s"""
    newest, blocks = (within.stop - 1) // BLOCK, 2
    while newest >= within.start // BLOCK:
        rows = connection.execute(query, [newest, within.start // BLOCK, *values, blocks], binary=True).fetchall()
        for row in rows:
            yield from (each for each in _sequences_in(row["block"], _number(row["bits"])) if each in within)
        if len(rows) < blocks:
            return
        newest, blocks = rows[-1]["block"] - 1, 64


def _step(n: int, bits: str, test: str) -> str:
    """Each step uses the one before, so a block is left at the first filter that empties it."""
    before = f"s{n - 1}.bits & " if n else ""
    found = f"SELECT {before}{bits} AS bits FROM audit_terms WHERE block = b.block AND {test}"
    return f"JOIN LATERAL ({found}) s{n} ON bit_count(s{n}.bits) > 0"


def _bit(sequence: int) -> int:
    return 1 << sequence % BLOCK


def _literal(bits: int) -> str:
    return f"x{bits:0{BLOCK // 4}x}"


def _number(sent: bytes) -> int:
    """Postgres sends the length first."""
    return int.from_bytes(sent[4:])
