import asyncio
import json

from agent.chat.intake import Inbox
from agent.domain.chat_events import ChatAddress, Event, Said
from agent.stores.audit import chain, erasure
from agent.stores.audit.verification import verify
from agent.stores.reports import record_feedback
from agent.stores.tickets import resolve, ticket_called
from tests.support.folders import MAY_LEND, library

AHV, IBAN = "756.9217.0769.85", "CH93 0076 2011 6238 5295 7"


def tables_with(site, word):
    """Of all there are, so that a new one that keeps an asker's words is noticed."""
    tables = [row["tablename"] for row in site.sql("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")]
    holds = "SELECT 1 FROM {} t WHERE t::text ILIKE %s OR t::text LIKE %s LIMIT 1"
    return {each for each in tables if site.sql(holds.format(each), f"%{word}%", f"%{word.encode().hex()}%")}


def converse(site, person, word):
    """A chat message with its ticket, feedback and resolution; a second ticket and a message that still wait."""
    database = site.runtime.database
    for n in (1, 2):
        said = Said(text=f"How tall is a {word}?")
        event = Event(
            id=f"{word[0]}{n}", platform="slack", account=person, address=ChatAddress(), setting="private", body=said
        )
        asyncio.run(Inbox(database, {}, 60).accept(event))
    answer = site.ask(said.text, person, event_id=event.key, conversation="c")
    record_feedback(database, answer.trace_id, f"{person}@example.org", "wrong", f"A {word} is tall")
    resolve(database, ticket_called(database, answer.ticket.id), "m", f"A {word} is five metres tall")
    site.ask(f"How heavy is a {word}?", person)
    return answer


def test_erasure_takes_one_persons_words_from_every_table_and_the_chain_holds(site):
    answer, other = converse(site, "clerk", "giraffe"), converse(site, "chief", "okapi")
    kept, jobs = tables_with(site, "okapi"), len(site.sql("SELECT 1 FROM procrastinate_jobs"))
    assert kept >= {"audit_contents", "audit_terms", "replies", "tickets", "chat_events", "checkpoints", "feedback"}

    done = site.command("audit", "erase", "Clerk@example.org", "--reason", "request 7", "--yes")
    assert done.returncode == 0 and "2 tickets" in done.stdout
    assert tables_with(site, "giraffe") == set() and tables_with(site, "okapi") == kept
    assert tables_with(site, "clerk@") <= {"people", "source_files"} and tables_with(site, "slack:clerk") == set()
    assert len(site.sql("SELECT 1 FROM procrastinate_jobs")) == jobs / 2
    assert (site.audit(answer)["erased"], site.audit(answer)["intact"], site.audit(other)["erased"]) == (
        True,
        True,
        False,
    )
    result = verify(site.runtime.database, "tester")
    assert result.fault is None and result.erased >= 4
    assert "erased" in site.command("audit", "replay", answer.trace_id).stderr
    assert "no content" in site.command("audit", "erase", "clerk@example.org", "--reason", "again", "--yes").stderr
    assert site.ask(MAY_LEND, "clerk", conversation="c").verdict == "conditional"


def test_retention_erases_what_is_old_and_nothing_else(site, monkeypatch):
    converse(site, "clerk", "giraffe")
    # A month passes: the chain is written again with earlier times.
    site.sql("ALTER TABLE audit_records DISABLE TRIGGER append_only")
    site.sql("UPDATE audit_records SET recorded_at = recorded_at - interval '31 days'")
    site.sql("UPDATE chat_events SET received_at = received_at - interval '31 days'")
    previous = chain.FIRST_PREVIOUS_HASH
    for row in site.sql("SELECT * FROM audit_records ORDER BY sequence"):
        link, previous = previous, chain.StoredRecord(**row, text=None, salt=None).hash_after(previous)
        site.sql(
            "UPDATE audit_records SET previous_hash = %s, hash = %s WHERE sequence = %s",
            link,
            previous,
            row["sequence"],
        )
    converse(site, "chief", "okapi")
    kept = tables_with(site, "okapi")
    assert site.command("audit", "expire").returncode == 2

    monkeypatch.setenv("PROVISO_RETENTION_DAYS", "30")
    monkeypatch.setattr(erasure, "_EXPIRED_AT_ONCE", 3)
    assert f"content of {row['sequence']} records" in site.command("audit", "expire").stdout
    assert "content of 0 records" in site.command("audit", "expire").stdout
    assert tables_with(site, "giraffe") == set() and tables_with(site, "okapi") == kept
    assert verify(site.runtime.database, "tester").fault is None


def test_identifiers_reach_only_the_conversations_memory(module_site):
    site = module_site(library())
    answer = site.ask(f"Is {AHV} paid to {IBAN} tall?", "clerk")
    assert site.audit(answer)["question"] == "Is [AHV] paid to [IBAN] tall?" and site.audit(answer)["intact"]
    assert "[AHV]" in json.dumps(site.sql("SELECT content FROM tickets"))
    record_feedback(site.runtime.database, answer.trace_id, "clerk@example.org", "wrong", f"I meant {AHV}.")
    assert site.sql("SELECT comment FROM feedback") == [{"comment": "I meant [AHV]."}]
    assert tables_with(site, "9217.0769") | tables_with(site, "6238 5295") == {"checkpoints"}
