"""Present lectures in real JupyterLab, photograph every slide and name those that overflow.

python -m tests.course.look_at_slides OUT_FOLDER LECTURE.ipynb ...
"""

import shutil
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.conftest import BROWSER_FLAGS
from tests.course.jupyterlab import each_slide, overflow, present, serve


def look_at(page, name, out):
    """Whether every slide fits."""
    fits = True
    for number, cells in enumerate(each_slide(page), start=1):
        excess = overflow(page)
        page.screenshot(path=out / f"{name}-{number:02}.png", animations="disabled")
        if max(excess.values()) > 0:
            fits = False
            print(f"{name}, slide {number} (cell {cells[0]}) overflows, in pixels: {excess}")
    print(f"{name}: {number} slides, {'all fit' if fits else 'not all fit'}", flush=True)
    return fits


def main(out, *lectures):
    out.mkdir(parents=True, exist_ok=True)
    verdicts = []
    with tempfile.TemporaryDirectory() as copies, serve(copies) as address, sync_playwright() as p:
        browser = p.chromium.launch(executable_path=shutil.which("chromium"), args=BROWSER_FLAGS)
        for lecture in lectures:
            shutil.copy(lecture, copies)
            with present(browser, address(lecture.name)) as page:
                verdicts.append(look_at(page, lecture.stem, out))
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main(*map(Path, sys.argv[1:])))
