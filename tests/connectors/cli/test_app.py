import subprocess
import sys

import pytest

from connectors.cli.app import application
from tests.support.site import run_command

STORES, MODELS, SERVER = {"psycopg", "neo4j"}, {"ctranslate2", "langgraph"}, {"fastapi", "slack_bolt"}


@pytest.mark.parametrize("name", [each.name for each in application(None).registered_commands])
def test_each_command_loads(name):
    result = run_command(name, "--help")
    assert result.returncode == 0 and result.stdout.startswith(f"Usage: proviso {name} ")


@pytest.mark.parametrize(
    ("name", "needless"),
    [("init", STORES | MODELS | SERVER), ("stop", MODELS | SERVER), ("keys", MODELS | SERVER), ("ask", SERVER)],
)
def test_a_command_imports_only_what_it_needs(name, needless):
    script = f"import sys, connectors.cli.app as cli; cli.application({name!r}); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "typer" in loaded and not needless & set(loaded)
