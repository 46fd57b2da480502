"""The names in the `vulnerabilities` pack that carry meaning in code."""

from graph_schema.ontology import Ontology

PACK = "vulnerabilities"

VULNERABILITY, PRODUCT, WEAKNESS, APPLICATION, TEAM = "Vulnerability", "Product", "Weakness", "Application", "Team"
AFFECTS, HAS_WEAKNESS, USES, OWNS = "AFFECTS", "HAS_WEAKNESS", "USES", "OWNS"

SCORE, SEVERITY, CVSS_VERSION, SCORED_BY = "score", "severity", "cvss_version", "scored_by"
STATUS, PUBLISHED, LAST_MODIFIED = "status", "published", "last_modified"
CRITICALITY, VERSIONS, VERSION = "criticality", "versions", "version"
# The properties that are worded together, since one of them misleads without the others.
SCORE_PROPERTIES = (SCORE, SEVERITY, CVSS_VERSION, SCORED_BY)

REJECTED = "Rejected"


def is_used(ontology: Ontology) -> bool:
    """A class that merely is called Vulnerability in another ontology has none of the pack's meaning."""
    return ontology.extends == PACK
