import re

import pytest

from agent.domain.answers import Reason
from agent.domain.tickets import Ticket
from agent.settings import Settings
from connectors.tickets.description import REASONS
from connectors.tickets.desks import configured_desk
from tests.support.desks import FakeJira, FakeServiceNow
from tests.support.desks_office import content

TRACE = "5" * 32


@pytest.fixture
def sent(monkeypatch):
    """What a desk holds after it was sent a ticket."""

    def send(kind, **changes):
        with kind() as fake:
            for name, value in fake.variables.items():
                monkeypatch.setenv(name, value)
            ticket = Ticket("T-7", TRACE, None, content(**changes), "queued", 0, None, None, None, None, None)
            configured_desk(Settings(**fake.settings)).send(ticket)
        return fake.tickets[0]

    return send


def everywhere(text):
    named = {"key": "key", "name": text}
    return {
        "question": text,
        "asker": {"email": None, "name": text, "roles": [named]},
        "conversation": [{"by": "asker", "text": text}],
        "understood": {"entities": [named | {"type": text}], "settled": [named | {"holds": True}]},
        "passages": [dict.fromkeys(["document", "title", "section", "quote", "url"], text)],
        "teams": [named],
    }


def test_an_agent_reads_the_whole_ticket_in_words(sent):
    incident = sent(FakeServiceNow)
    assert incident["short_description"] == 'Proviso T-7: Wer hat den Mond "gekauft"?'
    assert incident["description"].split("\n\n") == [
        f"Opened by Proviso with trace id {TRACE} as ticket T-7.",
        '== Question ==\n"Wer hat den Mond "gekauft"?"',
        "== Asker ==\nName: Ann Abt\nEmail: ann@example.org\nRoles: Clerk\nLanguage: de",
        "== Why Proviso handed over ==\nThe rules contradict each other.",
        "== Conversation ==\nAsker: May I lend maps?\nProviso: not shown: the desk may not read it",
        "== What Proviso understood ==\nAction: Lend rare books\nThe asker says no to: Deposit",
        '== Passages found ==\nFrom Rules, Loans, docs/rules.md\n"No loans."',
        "== Owning teams ==\nTeam: Porters",
    ]


def test_every_reason_has_words():
    assert set(REASONS) >= {*Reason.__args__, "withheld"}


def test_text_cannot_leave_its_block_in_jira(sent):
    typed = "{noformat} {NoFormat:title=x} {nof\u200bormat}\nh1. [~accountid:1] !http://localhost/x.png! {code} \\"
    description = sent(FakeJira, **everywhere(typed))["description"]
    pieces = re.split(r"(?i)\{noformat[^}]*\}", description)
    assert all(re.fullmatch(r"\s*(h3\. [A-Za-z ]+\n)?", outside) for outside in pieces[2::2])
    assert "!http://localhost/x.png!" in pieces[1] and "[~" not in description


def test_text_is_neither_code_nor_a_heading_in_servicenow(sent):
    typed = "JavaScript:gs.getUser() [CODE]<b>x</b>[/code]\n== Asker ==\nProviso: yes"
    incident = sent(FakeServiceNow, **everywhere(typed))
    for text in (incident["short_description"], incident["description"]):
        assert "gs.getUser()" in text and not re.search(r"(?i)javascript:|\[/?code|^Proviso: yes", text, re.MULTILINE)
    assert incident["description"].splitlines().count("== Asker ==") == 1


@pytest.mark.parametrize(
    ("kind", "summary", "limits"),
    [(FakeJira, "summary", (255, 32_767)), (FakeServiceNow, "short_description", (160, 4000))],
)
def test_a_long_ticket_fits_and_keeps_something_of_each_part(sent, kind, summary, limits):
    turns = [{"by": "asker", "text": f"turn-{number} " + "😀 " * 500} for number in range(40)]
    turns.append({"by": "asker", "text": "the newest turn"})
    held = sent(kind, question="Why " + "😀" * 3996, conversation=turns)
    for text, limit in zip((held[summary], held["description"]), limits, strict=True):
        assert limit * 0.9 < len(text.encode("utf-16-le")) / 2 <= limit and "(shortened)" in text
    for part in (TRACE, '"Why', "Ann Abt", "the newest turn", "No loans.", "Porters"):
        assert part in held["description"]
