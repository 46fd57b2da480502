"""A chain of garden nurseries with typed rules: tiers in euros, branches, duties, values and a change of day."""

from tests.support.folders import Folder

PEOPLE = """email,roles,scopes,language,joined
gardener@example.org,role.gardener,branch.ghent,en,2000-01-10
newcomer@example.org,role.gardener,branch.graz,en,
florist@example.org,role.florist,branch.ghent,en,
"""
_MONEY, _STAFF, _GRAZ = "docs/money.md", "docs/staff.md", "docs/graz.md"
# In English, German, French and Italian.
_NAMES = {
    "Role": {
        "role.staff": "Staff|Mitarbeitende|personnel|personale",
        "role.gardener": "Gardener|Gärtner|jardinier|giardiniere",
        "role.florist": "Florist|Floristin|fleuriste|fiorista",
        "role.owner": "Proprietor|Inhaberin|propriétaire|titolare",
    },
    "Action": {
        "act.hire": "Rent machinery|Maschinen mieten|louer une machine|noleggiare un macchinario",
        "act.gloves": "Wear gloves|Handschuhe tragen|porter des gants|indossare i guanti",
        "act.log": "Submit a trip log|Fahrtenbuch abgeben|remettre un carnet de route|consegnare il diario",
        "act.peat": "Sell peat|Torf verkaufen|vendre de la tourbe|vendere torba",
        "act.dog": "Bring a dog|Hund mitbringen|amener un chien|portare un cane",
    },
    "Condition": {
        "cond.small": "Rent of up to EUR 300|Miete bis EUR 300|loyer jusqu'à EUR 300|noleggio fino a EUR 300",
        "cond.large": "Rent over EUR 300 up to EUR 4000|Miete über EUR 300 bis EUR 4000|loyer moyen|noleggio medio",
        "cond.far": "Long trip|Lange Fahrt|long trajet|viaggio lungo",
        "cond.veteran": "Long service|Lange dabei|longue ancienneté|lunga anzianità",
        "cond.ok": "Proprietor's consent|Zustimmung der Inhaberin|accord du propriétaire|consenso del titolare",
    },
    "Quantity": {
        "qty.rent": "Rental price|Mietpreis|prix de location|prezzo del noleggio",
        "qty.trip": "Trip distance|Fahrstrecke|distance du trajet|distanza del viaggio",
        "qty.service": "Years of service|Dienstjahre|ancienneté|anzianità",
        "qty.boots": "Boot allowance|Stiefelgeld|indemnité de bottes|indennità per gli stivali",
        "qty.study": "Study days per year|Bildungstage pro Jahr|jours d'étude par an|giorni di studio all'anno",
    },
    "Scope": {"branch.ghent": "Ghent|Gent|Gand|Gand", "branch.graz": "Graz|Graz|Graz|Graz"},
}
_PROPERTIES = {
    "qty.rent": {"unit": "EUR"},
    "qty.trip": {"unit": "km"},
    "qty.service": {"unit": "years", "profile": "joined"},
    "qty.boots": {"unit": "EUR"},
    "qty.study": {"unit": "days"},
    "cond.small": {"at_most": 300},
    "cond.large": {"more_than": 300, "at_most": 4000},
    "cond.far": {"more_than": 50},
    "cond.veteran": {"at_least": 8},
    "branch.ghent": {"dimension": "branch"},
    "branch.graz": {"dimension": "branch"},
}


def nursery():
    folder = Folder({"people.csv": PEOPLE})
    for kind, entities in _NAMES.items():
        for key, names in entities.items():
            labels = dict(zip(("en", "de", "fr", "it"), names.split("|"), strict=True))
            folder.entity(key, kind, labels["en"], labels=labels, **_PROPERTIES.get(key, {}))

    def rule(key, effect, source, quote, properties=(), **links):
        folder.rule(
            key, effect, source, quote, **({} if "OVERRIDES" in links else {"APPLIES_TO": "role.staff"}) | links
        )
        folder.find(key).update(properties)

    hire = {"GOVERNS": "act.hire"}
    rule("rule.a", "permit", _MONEY, "Staff may rent machinery for up to EUR 300.", REQUIRES="cond.small", **hire)
    quote = "Up to EUR 4000, staff may rent machinery with the proprietor's consent."
    rule("rule.b", "permit", _MONEY, quote, REQUIRES="cond.large cond.ok", **hire)
    quote = "After a trip of more than 50 km, staff must submit a trip log."
    rule("rule.c", "require", _MONEY, quote, GOVERNS="act.log", REQUIRES="cond.far")
    rule("rule.d", "require", _STAFF, "Staff must wear gloves.", GOVERNS="act.gloves")
    until, since = {"valid_until": "2024-06-14"}, {"valid_from": "2024-06-15"}
    rule("rule.e", "permit", _STAFF, "Until mid-June 2024, staff may sell peat.", until, GOVERNS="act.peat")
    rule("rule.f", "forbid", _STAFF, "Since mid-June 2024, staff must not sell peat.", since, GOVERNS="act.peat")
    rule("rule.g", "permit", _GRAZ, "In Graz, staff may bring a dog.", GOVERNS="act.dog", LIMITED_TO="branch.graz")
    boots = {"GOVERNS": "qty.boots"}
    rule("rule.h", "set", _MONEY, "The boot allowance was EUR 70.", until | {"value": 70}, **boots)
    rule("rule.i", "set", _MONEY, "The boot allowance is EUR 90.", since | {"value": 90}, **boots)
    quote = "In Graz, the boot allowance is EUR 110."
    rule("exc.j", "set", _GRAZ, quote, {"value": 110}, OVERRIDES="rule.i", LIMITED_TO="branch.graz")
    study = {"GOVERNS": "qty.study"}
    rule("rule.k", "set", _STAFF, "Staff have 3 study days per year; 1 can be carried over.", {"value": 3}, **study)
    quote = "After eight years of service, there are 5 study days."
    rule("exc.l", "set", _STAFF, quote, {"value": 5}, OVERRIDES="rule.k", REQUIRES="cond.veteran")
    rule("rule.m", "set", _STAFF, "Florists have 4 study days.", {"value": 4}, APPLIES_TO="role.florist", **study)
    measured = {
        "cond.small": "qty.rent",
        "cond.large": "qty.rent",
        "cond.far": "qty.trip",
        "cond.veteran": "qty.service",
    }
    for condition, quantity in measured.items():
        folder.relate(condition, "MEASURES", quantity, _MONEY)
    folder.relate("cond.ok", "APPROVED_BY", "role.owner", _MONEY)
    for role in ("role.gardener", "role.florist", "role.owner"):
        folder.relate(role, "INHERITS", "role.staff", _STAFF)
    return folder
