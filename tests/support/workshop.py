"""A small folder with an amount, an approval, a duty, an entitlement and sites."""

from tests.support.folders import RULES, Folder

SITES = "docs/sites.md"
PEOPLE = """email,roles,scopes,hired
clerk@example.org,role.staff,site.berlin,2019-03-17
chief@example.org,role.chief,,
"""


def workshop():
    folder = Folder({"people.csv": PEOPLE})
    for key, kind, name, more in (
        ("role.staff", "Role", "Staff", {}),
        ("role.chief", "Role", "Chief", {}),
        ("act.order", "Action", "Order materials", {}),
        ("act.offers", "Action", "Obtain three offers", {}),
        ("qty.order", "Quantity", "Order value", {"unit": "CHF"}),
        ("qty.leave", "Quantity", "Annual leave", {"unit": "days"}),
        ("qty.tenure", "Quantity", "Years of service", {"unit": "years", "profile": "hired"}),
        ("cond.small", "Condition", "Small order", {"at_most": 5000}),
        ("cond.approved", "Condition", "Approval by the chief", {}),
        ("site.germany", "Scope", "Germany", {"dimension": "site"}),
        ("site.berlin", "Scope", "Berlin", {"dimension": "site"}),
        ("site.basel", "Scope", "Basel", {"dimension": "site"}),
        ("contract.fixed", "Scope", "Fixed term", {"dimension": "contract"}),
    ):
        folder.entity(key, kind, name, **more)
    folder.state(SITES, "Our German site is in Berlin.")
    folder.relate("site.berlin", "PART_OF", "site.germany", SITES)
    folder.relate("role.chief", "INHERITS", "role.staff", RULES)
    folder.relate("cond.small", "MEASURES", "qty.order", RULES)
    folder.relate("cond.approved", "APPROVED_BY", "role.chief", RULES)
    staff, order = {"APPLIES_TO": "role.staff"}, "Staff may order materials up to CHF 5,000 if the chief approves."
    folder.rule("rule.order", "permit", RULES, order, GOVERNS="act.order", REQUIRES="cond.small cond.approved", **staff)
    folder.rule("rule.offers", "require", RULES, "Staff must obtain three offers.", GOVERNS="act.offers", **staff)
    folder.rule("rule.leave", "set", RULES, "Staff may take 25 days of annual leave.", GOVERNS="qty.leave", **staff)
    folder.rule("exc.berlin", "set", RULES, "In Germany it is 28.", OVERRIDES="rule.leave", LIMITED_TO="site.germany")
    folder.find("rule.leave")["value"], folder.find("exc.berlin")["value"] = 25, 28
    return folder
