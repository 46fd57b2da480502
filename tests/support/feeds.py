"""Small fictional NVD replies, and a knowledge folder around them."""

import json
from dataclasses import dataclass, field

FEED = "feeds/all.json"
KETTLE, LADLE, WITHDRAWN = "CVE-2031-1001", "CVE-2031-1002", "CVE-2031-1003"

ACCESS = """
- {match: "feeds/**", readers: [everyone]}
- {match: inventory.csv, readers: [group:security]}
"""
INVENTORY = """application,criticality,team,product,version
till,tier1,shops,brasswork:kettle_server,2.4.9
menu,tier2,kitchen,brasswork:kettle_server,2.4.10
rota,tier3,kitchen,brasswork:kettle_server,nightly
pantry,tier1,stores,brasswork:ladle4k,1.9.3
cellar,tier2,stores,tinsmith:corkscrew,3.0
"""


def cpe(product, version="*", update="*", vulnerable=True, **bounds):
    return {"vulnerable": vulnerable, "criteria": f"cpe:2.3:a:{product}:{version}:{update}:*:*:*:*:*:*", **bounds}


def node(*matches, **more):
    return {"operator": "OR", "negate": False, "cpeMatch": list(matches), **more}


def metric(score, severity="HIGH", version="3.1", source="nvd@nist.gov", kind="Primary"):
    data = {"version": version, "baseScore": score}
    rating = {"baseSeverity": severity}
    parts = {"cvssData": data, **rating} if version == "2.0" else {"cvssData": data | rating}
    return {"source": source, "type": kind, **parts}


def record(cve, *matches, scores=(), weaknesses=(), modified="2031-02-01T08:00:00.000", **more):
    metrics = {}
    for each in scores:
        name = each["cvssData"]["version"].replace("2.0", "2").replace(".", "")
        metrics.setdefault(f"cvssMetricV{name}", []).append(each)
    return {
        "id": cve,
        "published": "2031-01-05T10:15:00.000",
        "lastModified": modified,
        "vulnStatus": "Analyzed",
        "descriptions": [{"lang": "en", "value": "A crafted request lets the lid come off."}],
        "metrics": metrics,
        "weaknesses": [{"description": [{"lang": "en", "value": each} for each in weaknesses]}],
        "configurations": [{"nodes": [node(*matches)]}],
    } | more


def kettle(score=7.5, version="2.4.9", **more):
    return record(
        KETTLE, cpe("brasswork:kettle_server", version), scores=[metric(score)], weaknesses=["CWE-22"], **more
    )


def ladle():
    affected = cpe("brasswork:ladle4k", versionStartIncluding="1.2", versionEndExcluding="1.10.0")
    return record(LADLE, affected, scores=[metric(9.1, "CRITICAL", source="psirt@example.org", kind="Secondary")])


def withdrawn():
    return record(WITHDRAWN, cpe("brasswork:kettle_server", "2.4.10"), scores=[metric(8.8)], vulnStatus="Rejected")


def reply(*records):
    return json.dumps({"format": "NVD_CVE", "version": "2.0", "vulnerabilities": [{"cve": each} for each in records]})


def _files():
    return {
        "ontology.yaml": "extends: vulnerabilities\n",
        "access.yaml": ACCESS,
        "people.csv": "email,groups\nanalyst@example.org,security\ncook@example.org,\n",
        "inventory.csv": INVENTORY,
        FEED: reply(kettle(), ladle(), withdrawn()),
    }


@dataclass
class FeedFolder:
    files: dict = field(default_factory=_files)

    def write(self, root):
        (root / "feeds").mkdir(exist_ok=True)
        for name, content in self.files.items():
            (root / name).parent.mkdir(exist_ok=True)
            (root / name).write_text(content, encoding="utf-8")
        return root
