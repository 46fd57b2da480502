"""A folder with tiers, approvals, a duty, an entitlement by site and service, and a site's own document."""

from tests.support.folders import ACCESS, Folder

ORDERS, LEAVE, SITES, BOARD = "docs/orders.md", "docs/leave.md", "docs/sites.md", "docs/board/freeze.md"
PEOPLE = """email,name,roles,scopes,groups,language,hired
lyon@example.org,Lea Martin,role.staff,site.lyon,,en,2001-06-15
graz@example.org,Gerd Huber,role.staff,site.graz,,en,2020-06-15
new@example.org,Nina Neu,role.staff,,,en,
"""
_ENTITIES = (
    ("role.staff", "Role", "Staff", {}),
    ("role.lead", "Role", "Team lead", {}),
    ("team.finance", "Team", "Finance", {}),
    ("act.order", "Action", "Order materials", {}),
    ("act.bids", "Action", "Obtain three bids", {}),
    ("act.park", "Action", "Park in the yard", {}),
    ("qty.order", "Quantity", "Order value", {"unit": "EUR"}),
    ("qty.leave", "Quantity", "Annual leave", {"unit": "days"}),
    ("qty.service", "Quantity", "Years of service", {"unit": "years", "profile": "hired"}),
    ("cond.small", "Condition", "Up to EUR 1,000", {"at_most": 1000}),
    ("cond.medium", "Condition", "Over EUR 1,000 up to EUR 20,000", {"more_than": 1000, "at_most": 20000}),
    ("cond.large", "Condition", "Over EUR 20,000", {"more_than": 20000}),
    ("cond.veteran", "Condition", "Twenty years of service", {"at_least": 20}),
    ("cond.lead", "Condition", "The team lead's approval", {}),
    ("cond.finance", "Condition", "Approval by Finance", {}),
    ("cond.sole", "Condition", "Sole supplier", {}),
    ("site.france", "Scope", "France", {"dimension": "site"}),
    ("site.lyon", "Scope", "Lyon", {"dimension": "site"}),
    ("site.lille", "Scope", "Lille", {"dimension": "site"}),
    ("site.graz", "Scope", "Graz", {"dimension": "site"}),
)


def foundry():
    folder = Folder({"people.csv": PEOPLE, "access.yaml": ACCESS})
    for key, kind, name, more in _ENTITIES:
        folder.entity(key, kind, name, **more)
    folder.state(SITES, "The French sites are Lyon and Lille.")
    for site in ("site.lyon", "site.lille"):
        folder.relate(site, "PART_OF", "site.france", SITES)
    for tier in ("cond.small", "cond.medium", "cond.large"):
        folder.relate(tier, "MEASURES", "qty.order", ORDERS)
    folder.relate("cond.veteran", "MEASURES", "qty.service", LEAVE)
    folder.relate("cond.lead", "APPROVED_BY", "role.lead", ORDERS)
    folder.relate("cond.finance", "APPROVED_BY", "team.finance", ORDERS)

    def rule(key, effect, source, quote, value=None, **links):
        folder.rule(
            key, effect, source, quote, **links, **({} if "OVERRIDES" in links else {"APPLIES_TO": "role.staff"})
        )
        folder.find(key).update({} if value is None else {"value": value})

    for tier, needs, quote in (
        ("small", "", "Up to EUR 1,000, staff order materials on their own."),
        ("medium", "cond.lead", "Up to EUR 20,000, the team lead signs."),
        ("large", "cond.lead cond.finance", "Above that, Finance signs as well."),
    ):
        rule(f"rule.{tier}", "permit", ORDERS, quote, GOVERNS="act.order", REQUIRES=f"cond.{tier} {needs}")
    bids = "Three bids are obtained for large orders; Finance helps."
    rule("rule.bids", "require", ORDERS, bids, GOVERNS="act.bids", REQUIRES="cond.large", REFERS_TO="team.finance")
    rule("exc.sole", "waive", ORDERS, "A sole supplier is exempt.", OVERRIDES="rule.bids", REQUIRES="cond.sole")
    rule("rule.leave", "set", LEAVE, "Annual leave is 25 days.", 25, GOVERNS="qty.leave")
    rule("exc.france", "set", LEAVE, "In France it is 28 days.", 28, OVERRIDES="rule.leave", LIMITED_TO="site.france")
    veteran = "After twenty years there, it is 31 days."
    rule("exc.veteran", "set", LEAVE, veteran, 31, OVERRIDES="exc.france", REQUIRES="cond.veteran")
    rule(
        "rule.park", "permit", SITES, "In France, staff park in the yard.", GOVERNS="act.park", LIMITED_TO="site.france"
    )
    rule(
        "exc.lille",
        "forbid",
        SITES,
        "The yard in Lille is for lorries.",
        OVERRIDES="rule.park",
        LIMITED_TO="site.lille",
    )
    return folder


def foundry_of(email):
    """With this person, whose site is not known."""
    folder = foundry()
    folder.files["people.csv"] = PEOPLE.replace("new@example.org", email)
    return folder
