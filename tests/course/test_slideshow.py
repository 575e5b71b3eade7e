"""A lecture as the lecturer gives it: in real JupyterLab, with jupyterlab-slideshow."""

import shutil

from playwright.sync_api import expect

from tests.course.jupyterlab import (
    ON_SCREEN,
    PATIENCE_SECONDS,
    each_slide,
    overflow,
    present,
    serve,
)
from tests.course.running import COURSE

LECTURE = "05_odds_ratios.ipynb"


def test_the_slides_fit_and_a_slider_changes_its_figure(browser, tmp_path):
    shutil.copy(COURSE / LECTURE, tmp_path)
    visited = []
    with serve(tmp_path) as address, present(browser, address(LECTURE)) as page:
        for cells in each_slide(page):
            visited += cells
            assert max(overflow(page).values()) <= 0, cells
            if "risk-widget" in cells:
                move_the_base_rate(page.locator(ON_SCREEN))
    assert "risk-widget" in visited
    assert visited[-1] == "assignment"


def move_the_base_rate(slide):
    figure, reading = slide.locator(".widget-html-content img"), slide.get_by_role("status")
    expect(reading).to_contain_text("From 9.0% to 27.8%")
    before = figure.screenshot()

    slide.locator(".noUi-base").first.click()  # the middle of the track

    expect(reading).to_contain_text("From 50.0% to 79.6%", timeout=PATIENCE_SECONDS * 1000)
    assert figure.screenshot() != before
