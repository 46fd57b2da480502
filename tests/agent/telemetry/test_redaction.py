import pytest

from agent.errors import Refusal
from agent.telemetry.redaction import redactor


@pytest.mark.parametrize(
    ("text", "redacted"),
    [
        ("AHV 756.9217.0769.85.", "AHV [AHV]."),
        ("Nr.7569217076985, 756 9217 0769 86 und 756-9217-0769-85", "Nr.[AHV], [AHV] und [AHV]"),
        ("AVS756\u00a09217\u00a00769\u00a085et", "AVS[AHV]et"),
        ("auf CH93 0076 2011 6238 5295 7 bitte", "auf [IBAN] bitte"),
        ("ch9400762011623852957", "[IBAN]"),
        ("DE89 3704 0044 0532 0130 00 oder FR14 2004 1010 0505 0001 3M02 606 NOW", "[IBAN] oder [IBAN] NOW"),
        ("(it60x0542811101000000123456)", "([IBAN])"),
        ("AB12 BE68-5390-0754-7034", "AB12 [IBAN]"),
    ],
)
def test_identifiers_as_people_write_them(text, redacted):
    assert redactor().text(text) == redacted


@pytest.mark.parametrize(
    "text",
    [
        "CVE-2021-41773 and AB12 are not open to the whole team",
        "756 francs, 17569217076985",
        "a" * 19 + "7569217076985",
    ],
)
def test_other_codes_and_numbers_stay(text):
    assert redactor().text(text) == text


def test_own_patterns_name_what_they_take_and_leave_ids(monkeypatch):
    monkeypatch.setenv("PROVISO_REDACT", "none")
    monkeypatch.setenv("PROVISO_REDACT_PATTERN", r"(?P<patient>P-\d+)|\d{6}")
    given = {"said": ["P-17 123456 756.9217.0769.85"], "trace_id": "123456", "document": "docs/P-17.md", "n": 123456}
    assert redactor().within(given) == given | {"said": ["[patient] [redacted] 756.9217.0769.85"]}


@pytest.mark.parametrize(("name", "value"), [("REDACT", "ahv,ibna"), ("REDACT_PATTERN", "("), ("REDACT_PATTERN", "a*")])
def test_a_wrong_setting_is_refused_by_name(monkeypatch, name, value):
    monkeypatch.setenv(f"PROVISO_{name}", value)
    with pytest.raises(Refusal, match=f"PROVISO_{name}:"):
        redactor()
