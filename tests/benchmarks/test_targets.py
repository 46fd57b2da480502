import importlib
import math
from pathlib import Path

import pytest

from tests.benchmarks.targets import Targets

ROOT = Path(__file__).parents[2]
BENCHMARKS = sorted(
    path.stem for path in Path(__file__).parent.glob("*.py") if "\ndef main(" in path.read_text("utf-8")
)


@pytest.mark.parametrize(("value", "bound"), [(2, "at most"), (1.9, "under"), (2, "at least"), (2.1, "over")])
def test_a_target_that_is_met_passes(value, bound, capsys):
    with Targets() as targets:
        targets.check("ratio", value, bound, 2)
    assert capsys.readouterr().out == f"met     ratio: {value}, and must be {bound} 2\n"


@pytest.mark.parametrize(
    ("value", "bound"), [(2.1, "at most"), (2, "under"), (1.9, "at least"), (2, "over"), (math.nan, "at most")]
)
def test_a_miss_fails_the_run_after_the_rest_is_measured(value, bound, capsys):
    with pytest.raises(SystemExit, match=f"^Missed:\nratio: {value}, and must be {bound} 2$"), Targets() as targets:
        targets.check("ratio", value, bound, 2)
        targets.require("all is answered", True)
    assert capsys.readouterr().out.endswith("met     all is answered\n")


def test_a_run_that_checks_nothing_fails():
    with pytest.raises(SystemExit, match="No target"), Targets():
        pass


def test_an_error_is_not_taken_for_a_miss():
    with pytest.raises(ZeroDivisionError), Targets() as targets:
        targets.check("ratio", 1 / 0, "at most", 2)


@pytest.mark.parametrize("name", BENCHMARKS)
def test_each_benchmark_loads_and_has_its_targets_in_the_manual(name):
    assert f"\n| `{name}` |" in (ROOT / "docs/speed.md").read_text(encoding="utf-8")
    if name == "retrievers":
        pytest.importorskip("neo4j_graphrag")
    assert importlib.import_module(f"tests.benchmarks.{name}").Targets is Targets
