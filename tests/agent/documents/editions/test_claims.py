from datetime import date

import pytest

from agent.documents.document import Original, read_document
from agent.documents.editions.claims import Claims, read_claims
from tests.support.folders import CLINIC, FREIGHT, HOTEL

START, END = date(2026, 3, 1), date(2027, 12, 31)
BODY = "\n\n## Hotels\n\nThe limit is CHF 180 a night.\n"


def claims(text, name="docs/policy.md"):
    document = read_document(Original(name, text if isinstance(text, bytes) else text.encode()))
    return read_claims(document.title, document.front_matter, document.passages)


def opening(text):
    return claims(f"# Travel policy\n\n{text}{BODY}")


@pytest.mark.parametrize(
    "text",
    [
        "Version 2, valid from 1 March 2026.",
        "Effective date: March 1, 2026",
        "**Owner:** Finance team\n**Valid from:** 2026-03-01",
        "Version 2.1 | In force since March 2026 | Finance",
        "| Field | Value |\n|---|---|\n| Valid from | 01.03.2026 |",
        "We travel a lot. This policy comes into force on 1st March 2026 and applies to everyone.",
        "This policy replaces the Travel policy 2024 from 1 March 2026.",
        "Gültig ab 1. März 2026, für alle Standorte.",
        "Text.\n\n## 9. Inkrafttreten\n\nDieses Spesenreglement tritt am 1.3.2026 in Kraft.",
        "Le présent règlement entre en vigueur le 1er mars 2026.",
        "In vigore dal 1° marzo 2026.",
    ],
)
def test_a_start(text):
    found = opening(text)
    assert (found.valid_from, found.valid_until, found.is_withdrawn) == (START, None, False)


@pytest.mark.parametrize(
    "text",
    [
        "Valid until 31/12/2027.",
        "Valid from 1 March 2026 to 31 December 2027.",
        "This policy applies until the end of 2027.",
        "This policy will be replaced by the Mobility policy on 1 January 2028.",
        "Diese Weisung gilt bis zum 31. Dezember 2027.",
        "Diese Weisung tritt am 1.1.2028 außer Kraft.",
        "Valable du 1er mars 2026 au 31 décembre 2027.",
        "Il presente regolamento è valido fino al 31 dicembre 2027.",
    ],
)
def test_an_end(text):
    found = opening(text)
    assert (found.valid_until, found.is_withdrawn) == (END, False)


@pytest.mark.parametrize(
    "text",
    [
        "This policy is no longer in force.",
        "> **Warning:** This page is obsolete, please see the new one.",
        "Status: withdrawn",
        "No longer in force.",
        "This document has been superseded by the Travel policy 2026.",
        "Dieses Reglement ist nicht mehr gültig.",
        "Diese Richtlinie wurde durch die Reiserichtlinie 2026 ersetzt.",
        "Cette directive n'est plus en vigueur.",
        "Questo documento non è più in vigore.",
        "Il presente regolamento è abrogato.",
    ],
)
def test_an_end_without_a_date(text):
    found = opening(text)
    assert (found.is_withdrawn, found.valid_until) == (True, None)


@pytest.mark.parametrize(
    ("text", "stem", "version", "years"),
    [
        ("Version 2, valid from 1 March 2026. It replaces version 1.", (), (1,), []),
        ("This policy supersedes all previous versions.", (), (), []),
        ("This policy replaces the Travel policy 2024 from 1 July 2026.", ("travel", "policy"), (), [2024]),
        ("Dieses Reglement tritt am 1.3.2026 in Kraft und ersetzt die Fassung vom 1. Januar 2019.", (), (), [2019]),
        ("Diese Weisung löst das Spesenreglement 2019 ab.", ("spesenreglement",), (), [2019]),
        ("Le présent règlement annule et remplace la version 1.0.", (), (1,), []),
        ("Il presente regolamento sostituisce quello del 2019.", (), (), [2019]),
    ],
)
def test_what_it_replaces(text, stem, version, years):
    (name,) = opening(text).replaces
    assert (name.stem, name.version, [each.first.year for each in name.periods]) == (stem, version, years)


@pytest.mark.parametrize(
    "text",
    [
        "The parking permit is valid until 31 December 2020.",
        "Permits are issued at reception. Valid until 31 December 2020.",
        "Valid until 31 December 2020, the old badges open the side door.",
        "This card is valid until 31 December 2020.",
        "This code expires on 31 December 2020.",
        "Until 31 December 2020.",
        "Badges have a chip. It replaces version 1.",
        "This policy is no longer valid for contractors.",
        "This policy is no longer in force, except in Berlin.",
        "This policy applies from 1 January 2090 to contractors.",
        "This policy is superseded by local law.",
        "This policy will be replaced by a new version.",
        "This policy is not obsolete.",
        "Is this policy obsolete?",
        "This section of the policy is obsolete.",
        "This policy replaces section 3 of the Travel policy 2024.",
        "This policy replaces the Travel policy 2024 for staff in Berlin.",
        "Valid from 01/02/2090.",
        "Valid until 31 February 2020.",
        "A page has one of these states:\n\n- Draft\n- Archived",
        "| Permit | Holder | End |\n|---|---|---|\n| A | Ann | Valid until 1.1.2020 |",
        "Text.\n\n## Masks\n\nThis policy is no longer in force.",
        "Text.\n\n## Masks\n\n### Validity\n\nThese rules apply until 31 December 2020.",
        "Text.\n\n## Gültigkeit des Ausweises\n\nDiese Regelung gilt bis 31.12.2020.",
        "Text.\n\n## Schlussvorschriften\n\n(weggefallen)\n\n§ 12 tritt am 1. Januar 2020 außer Kraft.",
        "Der Ausweis ist bis 31.12.2020 gültig.",
        "L'article 4 est abrogé.",
        "La tessera non è più valida.",
    ],
)
def test_what_is_not_about_the_whole_document_claims_nothing(text):
    assert opening(text) == Claims()


@pytest.mark.parametrize(
    ("front", "expected"),
    [
        ("valid_from: 2026-03-01\nvalid-until: 2027-12-31T00:00:00Z", {"valid_from": START, "valid_until": END}),
        ("status: Archived", {"is_withdrawn": True}),
        ("deprecated: true", {"is_withdrawn": True}),
        ("superseded_by: travel-2026.md", {"is_withdrawn": True}),
        ("draft: true", {"is_draft": True}),
        ("supersedes: [docs/a.md, b.md]", {"replaces_files": ["docs/a.md", "b.md"]}),
        ("scopes: [site.berlin]", {"scopes": ["site.berlin"]}),
        ("archived: false\nstatus: approved\ndescription: Obsolete hardware", {}),
    ],
)
def test_front_matter(front, expected):
    found = claims(f"---\n{front}\n---\n# Travel policy{BODY}")
    assert found.model_dump(exclude_defaults=True, exclude={"quotes", "replacing"}) == expected


@pytest.mark.parametrize(
    ("title", "is_withdrawn"),
    [
        ("Travel (obsolete)", True),
        ("ARCHIVED: Travel", True),
        ("Archived projects", False),
        ("Passwords (expired)", False),
        ("Expired: what now", False),
    ],
)
def test_a_title(title, is_withdrawn):
    assert claims(f"# {title}{BODY}").is_withdrawn == is_withdrawn


@pytest.mark.parametrize(("heading", "is_withdrawn"), [("Travel policy", True), ("Masks", False)])
def test_a_first_heading_among_equals(heading, is_withdrawn):
    assert claims(f"## {heading}\n\nThis policy is obsolete.\n\n## Hotels\n\nBook early.").is_withdrawn == is_withdrawn


def test_no_sample_document_is_taken_out_of_force():
    paths = [path for folder in (CLINIC, FREIGHT, HOTEL) for path in (folder / "docs").rglob("*.*")]
    assert len(paths) > 30
    assert [path.name for path in paths if claims(path.read_bytes(), path.name).quotes] == []
