"""The rules of the source that import-linter cannot hold."""

import ast
import re
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[1]
SOURCE = {
    path.relative_to(ROOT).as_posix(): list(ast.walk(ast.parse(path.read_bytes())))
    for package in ("agent", "connectors", "graph_schema", "proviso")
    for path in (ROOT / package).rglob("*.py")
}


def files_with(is_wanted):
    return {name for name, nodes in SOURCE.items() if any(map(is_wanted, nodes))}


def test_only_the_stores_run_statements():
    def runs_one(node):
        methods = ("execute", "executemany", "cursor", "query")
        return isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and node.func.attr in methods

    def is_one(node):
        statement = r"\b(SELECT .* FROM|INSERT INTO|DELETE FROM|UPDATE \w+ SET|MATCH \()"
        return isinstance(node, ast.Constant) and re.search(statement, str(node.value), re.DOTALL)

    for found in (files_with(runs_one), files_with(is_one)):
        assert "agent/stores/snapshot.py" in found
        assert [name for name in found if not name.startswith("agent/stores/")] == []


def test_one_store_knows_the_queue_s_tables():
    found = files_with(lambda node: isinstance(node, ast.Constant) and "procrastinate_" in str(node.value))
    assert found == {"agent/stores/queue.py"}


def test_no_two_classes_have_one_name():
    names = Counter(node.name for nodes in SOURCE.values() for node in nodes if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []


def test_each_folder_of_tests_mirrors_one_of_the_source():
    tested = (path.parent for top in ("agent", "connectors") for path in (ROOT / "tests" / top).rglob("test_*.py"))
    folders = {each.relative_to(ROOT / "tests") for each in tested}
    assert [str(each) for each in folders if not (ROOT / each / "__init__.py").exists()] == []
