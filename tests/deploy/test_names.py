"""What deploy/ names exists in the code. deploy/validate.sh checks the files' own formats."""

import importlib
import re
import tomllib
from pathlib import Path
from unittest import mock

import typer
import yaml

from agent.settings import EnvironmentSettings
from agent.stores.gauges import GAUGES, observe
from agent.telemetry.metrics import Metrics
from connectors.api import probe_router
from connectors.cli.app import application

ROOT = Path(__file__).parents[2]
DEPLOY = ROOT / "deploy"
FILES = [DEPLOY / "Dockerfile", *DEPLOY.rglob("*.yaml"), *DEPLOY.rglob("*.tpl")]
TEXT = "\n".join(path.read_text(encoding="utf-8") for path in FILES)
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))


def found(pattern, text=TEXT):
    matches = set(re.findall(pattern, text))
    assert matches
    return matches


def test_the_settings_exist():
    for path in (path for package in ("agent", "connectors") for path in (ROOT / package).rglob("settings.py")):
        importlib.import_module(".".join(path.relative_to(ROOT).with_suffix("").parts))
    classes = [leaf for each in EnvironmentSettings.__subclasses__() for leaf in each.__subclasses__() or [each]]
    assert found(r"\b(?:PROVISO|SLACK)_\w+") <= {each.variable(name) for each in classes for name in each.model_fields}


def test_the_commands_take_their_arguments():
    lines = [yaml.safe_load(each) for each in found(r"(?m)^ *(?:args:|command:|CMD) (\[.*\])$")]
    lines += [each.split() for each in found(r"(?:`|bin/)proviso ([a-z -]+)")]
    for words in lines:
        command = typer.main.get_command(application(words[0]))
        while hasattr(command, "commands"):
            command = command.commands[words.pop(0)]
        command.make_context("proviso", words)


def test_the_probes_exist():
    routes = {route.path for route in probe_router(mock.Mock(), {}).routes}
    assert found(r"(?:httpGet: \{path: |:8000)(/\w+)") == routes


def test_the_metrics_and_their_labels_exist():
    meter = mock.Mock()
    Metrics(meter)
    observe(meter, mock.Mock(), mock.Mock())
    # As the collector's Prometheus exporter names them.
    suffixes = {"s": "_seconds", "1": "_ratio"}
    names = {call.args[0] + "_total" for call in meter.create_counter.call_args_list}
    names |= {call.args[0] + suffixes.get(call.args[2], "") for call in meter.create_observable_gauge.call_args_list}
    assert found(r"\bproviso_\w+(?=[\[({),]| offset)") - found(r"by \((\w+)\)") <= {n.replace(".", "_") for n in names}
    for label, name in found(r"by \(proviso_(\w+)\) \((\w+)"):
        (gauge,) = (gauge for each, gauge in GAUGES.items() if name.startswith(f"proviso.{each}".replace(".", "_")))
        assert gauge.label == label


def test_the_image_gets_every_package_and_has_the_projects_version():
    let_in = found(r"!(\S+)", (ROOT / ".dockerignore").read_text(encoding="utf-8"))
    assert let_in >= set(PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"])
    assert found(r"(?:appVersion: |proviso:)(\d[\d.]+)") == {PROJECT["project"]["version"]}
