"""Each lecture widget's redraw, beside what a plain `interact` does: rebuild the same figure."""

import sys
import time
from contextlib import ExitStack
from io import BytesIO
from statistics import median
from unittest.mock import patch

import numpy as np
from PIL import Image

from tests.course.running import LECTURES, extremes, run_cell, run_notebook

REPEATS = 5


def rebuild(cell, namespace, explorer) -> bytes:
    """Run the widget's cell as `interact` would: a new figure, drawn once and saved as a PNG."""
    values = {name: control.value for name, control in explorer.controls.items()}

    def draw_once(figure, *, moving, update, **rest):
        update(**values)
        for artist in moving:
            artist.set_in_layout(False)
        png = BytesIO()
        figure.savefig(png, format="png")
        return png.getvalue()

    module = sys.modules[explorer.move.__module__]
    with ExitStack() as patches:
        patches.enter_context(patch.object(module, "Explorer", draw_once))
        for control in {"slider", "choice"} & vars(module).keys():  # interact makes these once
            patches.enter_context(patch.object(module, control, lambda *args, **options: None))
        return run_cell(cell, namespace)


def share_of_pixels_that_differ(first: bytes, second: bytes) -> float:
    one, other = (np.array(Image.open(BytesIO(png)).convert("L"), int) for png in (first, second))
    return np.mean(np.abs(one - other) > 32)


def compare(cell, namespace, explorer) -> tuple[float, float]:
    """Return the median CPU seconds of a redraw and of a rebuild."""
    # Moving parts are painted last, so the two may differ where these cross fixed ones.
    differing = share_of_pixels_that_differ(explorer.png, rebuild(cell, namespace, explorer))
    assert differing < 0.01, f"{cell.id}: {differing:.1%} of the pixels differ"

    control = next(iter(explorer.controls.values()))
    ours, plain = [], []
    for _ in range(REPEATS):
        value = next(value for value in extremes(control) if value != control.value)
        start = time.process_time()
        control.value = value
        middle = time.process_time()
        rebuild(cell, namespace, explorer)
        ours.append(middle - start)
        plain.append(time.process_time() - middle)
    return median(ours), median(plain)


def main() -> None:
    print("| Lecture | Widget | Redraw (ms) | Rebuild (ms) | Ratio |\n|---|---|---|---|---|")
    for path in LECTURES:
        run = run_notebook(path)
        for cell in run.notebook.cells:
            if explorer := run.explorers.get(cell.id):
                ours, plain = compare(cell, run.namespace, explorer)
                name = explorer.move.__qualname__.partition(".")[0]
                times = f"{1000 * ours:.0f} | {1000 * plain:.0f} | {plain / ours:.1f}×"
                print(f"| {path.name[1]} | `{name}` | {times} |")


if __name__ == "__main__":
    main()
