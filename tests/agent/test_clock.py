from datetime import UTC, date, datetime

from agent import clock
from tests.support.folders import MAY_LEND, library


def test_the_day_is_that_of_the_time_zone(monkeypatch):
    for zone, day in (("europe/zurich", date(2030, 7, 1)), ("America/New_York", date(2030, 6, 30))):
        monkeypatch.setenv("PROVISO_TIME_ZONE", zone)
        assert clock.day_of(datetime(2030, 6, 30, 22, 30, tzinfo=UTC)) == day


def test_a_rule_starts_on_the_organisation_s_day(new_site, monkeypatch, without_extraction):
    # These two are 25 hours apart, so they never have the same day.
    monkeypatch.setenv("PROVISO_TIME_ZONE", "Pacific/Kiritimati")
    folder = library()
    folder.find("rule.chief")["valid_from"] = str(clock.today())
    site = new_site(folder)
    assert site.ask(MAY_LEND, "chief").verdict == "yes"
    monkeypatch.setenv("PROVISO_TIME_ZONE", "Pacific/Pago_Pago")
    assert site.ask(MAY_LEND, "chief").verdict == "conditional"

    monkeypatch.setenv("PROVISO_TIME_ZONE", "Zurich")
    refused = site.command("ask", MAY_LEND)
    assert refused.returncode and "PROVISO_TIME_ZONE: 'Zurich' is not the IANA name" in refused.stderr
