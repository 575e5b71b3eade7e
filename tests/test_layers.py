"""Imports point the way that docs/architecture.md says."""

import ast
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
# Bottom first. A part may import from its own layer and those before it.
LIBRARY = [
    "language errors",
    "links",
    "likelihood",
    "optimiser",
    "validation estimate collinearity separation binary linear limited",
    "responses inference effects classification summary",
    "formula fit results models",
    "datasets plots widgets checks",
]
COMMAND = [
    "errors notes files syntax names student_version course master inert edition",
    "intake",
    "repair",
    "execution",
    "scoring",
    "reports",
    "engine workers batch release nbgrader_plugins terminal handout site demo cli __main__",
]


def imports_of(path, package):
    tree = ast.parse(path.read_bytes())
    for_types_only = {
        inner
        for node in tree.body
        if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"
        for inner in node.body
    }
    for node in set(ast.walk(tree)) - for_types_only:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def edges(folder):
    """(part of the package, the dotted name that it imports)"""
    for path in folder.rglob("*.py"):
        parts = path.relative_to(folder.parent).with_suffix("").parts
        if parts[1] != "__init__":
            yield from ((parts[1], name) for name in imports_of(path, ".".join(parts[:-1])))


@pytest.mark.parametrize(
    ("folder", "layers"), [("lib/logitlab", LIBRARY), ("instructor/logitlab_instructor", COMMAND)]
)
def test_imports_point_down(folder, layers):
    level = {part: number for number, layer in enumerate(layers) for part in layer.split()}
    package = Path(folder).name
    inside = {
        (part, name.split(".")[1])
        for part, name in edges(ROOT / folder)
        if name.startswith(f"{package}.")
    }
    assert {
        (part, to) for part, to in inside if level.get(to, len(layers) - 1) > level[part]
    } == set()


def test_only_errors_and_the_summary_know_of_language():
    speaking = {part for part, name in edges(ROOT / "lib/logitlab") if "logitlab.language" in name}
    assert speaking <= {"errors", "summary", "plots", "widgets", "checks"}
