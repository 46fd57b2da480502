from tests.support.folders import RULES, library
from tests.support.reviews import candidate, propose, rule

LONGER, DUTY = "Clerks keep a book for 28 days.", "Clerks must shred catalogue cards."


def test_a_changed_value_and_a_new_duty_are_worded_as_such(new_site):
    folder = library()
    folder.entity("qty.loan", "Quantity", "Loan period", unit="days")
    folder.rule(
        "rule.loan", "set", RULES, "Staff keep a book for 14 days.", GOVERNS="qty.loan", APPLIES_TO="role.staff"
    )
    folder.find("rule.loan")["value"] = 14
    folder.state(RULES, f"{LONGER} {DUTY}")
    site = new_site(folder)
    entity = {"key": "exc.longer", "type": "Exception", "name": "Longer", "properties": {"effect": "set", "value": 28}}
    links = [("exc.longer", "OVERRIDES", "rule.loan"), ("exc.longer", "APPLIES_TO", "role.clerk")]
    duty = rule("rule.shred", "require", RULES, DUTY, GOVERNS="act.shred", APPLIES_TO="role.clerk")
    items = propose(site, candidate("exception", RULES, LONGER, entity, links), duty)
    shown = [site.command("review", "preview", item, "--as", "clerk@example.org").stdout for item in items]
    assert [each.splitlines()[0].strip() for each in shown] == [
        "Clerk, Loan period: 14 days → 28 days",
        "Clerk, Shred catalogue cards: duty: none → required",
    ]
