"""Schemathesis against the API's own description, on a replica of the cluster."""

import subprocess
import sys
from pathlib import Path

from tests.soak.traffic import STAFF, email

SCHEMATHESIS = Path(sys.executable).with_name("schemathesis")
# A request can fit the schema and still name an unknown person, or have no word in its question.
_UNFIT_CHECKS = "positive_data_acceptance"


def test_the_api_keeps_to_its_description(cluster, tmp_path):
    key = cluster.run("keys", "create", "--as", email(next(iter(STAFF)))).split()[0]
    command = [
        SCHEMATHESIS,
        "run",
        f"{cluster.replicas[0].url}/openapi.json",
        "--header",
        f"Authorization: Bearer {key}",
    ]
    command += ["--checks=all", f"--exclude-checks={_UNFIT_CHECKS}", "--seed=1", "--max-examples=100"]
    assert subprocess.run([*command, "--no-color"], cwd=tmp_path, timeout=900).returncode == 0
