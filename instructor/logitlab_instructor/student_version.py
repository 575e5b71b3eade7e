"""What students may see of a source notebook, and of the files beside it."""

import re
from pathlib import Path
from typing import Any

from nbformat import NotebookNode
from nbgrader import preprocessors, utils

Resources = dict[str, Any]

_MARKER = re.compile(r"(BEGIN|END) +(SOLUTIONS?|HIDDEN +TESTS?)\b", re.IGNORECASE)
_STEPS = (
    preprocessors.LockCells,
    preprocessors.ClearSolutions,
    preprocessors.ClearOutput,
    preprocessors.CheckCellMetadata,
    preprocessors.ClearHiddenTests,
    preprocessors.ClearMarkScheme,
    preprocessors.ComputeChecksums,
)


class StudentVersion(preprocessors.NbGraderPreprocessor):
    """nbgrader's steps, and then the leaks that they leave."""

    def preprocess(self, nb: NotebookNode, resources: Resources) -> tuple[NotebookNode, Resources]:
        for step in _STEPS:
            nb, resources = step(parent=self).preprocess(nb, resources)
        nb.metadata.pop("widgets", None)  # the saved outputs of the teacher's own run
        for number, cell in enumerate(nb.cells, start=1):
            if utils.is_solution(cell):
                cell.pop("attachments", None)  # pictures pasted into the model answer
            if cell.cell_type == "code" and (marker := _MARKER.search(cell.source)):
                raise ValueError(
                    f"cell {number} has the misspelt marker '{marker[0]}', "
                    "which would show its solution or hidden tests to students"
                )
        return nb, resources


def files_beside(folder: Path) -> dict[str, bytes]:
    """Everything in a notebook's folder but notebooks and litter, by its path from there."""
    paths = (path.relative_to(folder) for path in sorted(folder.rglob("*")))
    return {
        path.as_posix(): (folder / path).read_bytes()
        for path in paths
        if (folder / path).is_file()
        and path.suffix != ".ipynb"
        and not any(part.startswith((".", "__pycache__")) for part in path.parts)
    }


def files_used(notebook: NotebookNode, folder: Path) -> dict[str, bytes]:
    """The files that a notebook imports, quotes or links to. The rest stay private."""
    text = "\n".join(cell.source for cell in notebook.cells)

    def is_used(path: Path) -> bool:
        named = re.search(rf"""["'(](\./)?{re.escape(path.as_posix())}["')]""", text)
        imported = re.search(rf"^\s*(import|from) +{re.escape(path.stem)}\b", text, re.MULTILINE)
        return bool(named or (path.name == path.as_posix() and path.suffix == ".py" and imported))

    return {name: content for name, content in files_beside(folder).items() if is_used(Path(name))}
