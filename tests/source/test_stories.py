"""The figures that the assignments quote are the ones that their model answers produce."""

import numpy as np
import pytest

from tests.source.assignments import cell_of, master_of, solved

# For each assignment: a cell of prose, the figures in it, and the given cell that prints them.
QUOTED = {
    "ps1_lpm": [("choice", ["-0.243", "0.030"], "comparison")],
    "ps2_likelihood": [("eight_rows", ["513"], "table")],
    "ps3_newton": [
        ("logit-table-text", ["-401.77"], "logit_table"),
        ("three_columns", ["-1.443", "-0.868"], "links_table"),
        ("separation-question", ["-1.510", "-0.071"], "ridge_table"),
    ],
    "ps4_effects": [("headline", ["3.2", "0.39", "0.67"], "headline_figures")],
    "ps5_fit": [
        ("which_model", ["0.219", "0.280", "18.7", "0.0009"], "likelihood_results"),
        ("verdict", ["0.934", "0.734", "76"], "holdout_results"),
        ("verdict", ["0.889", "0.04", "100", "271", "361"], "verdict_results"),
    ],
    "ps6_tobit": [
        ("title", ["895"], "data"),
        ("headline-question", ["505"], "estimates"),
        ("headline-question", ["402"], "in_hours"),
        ("repair-question", ["-0.505", "-0.473", "-0.634"], "spoilt"),
        ("repair", ["-0.505", "-0.473", "-0.634", "1.294", "1.071"], "spoilt"),
    ],
}


@pytest.mark.parametrize("name", QUOTED)
def test_quoted_figures_are_printed_by_the_solved_notebook(name):
    master = master_of(name)
    _, printed = solved(master)
    for prose, figures, given in QUOTED[name]:
        for figure in figures:
            assert figure in cell_of(master, prose).source.replace("−", "-"), (prose, figure)
            assert figure in printed[given][0], (given, figure)


def test_ps3_reproduces_the_published_table():
    namespace, _ = solved(master_of("ps3_newton"))
    published = namespace["published"]
    own = [namespace["logit_beta"], namespace["logit_se"], namespace["columns"]["your_probit"]]
    half_a_last_digit = np.where(published.index == "expersq", 0.00005, 0.0005)
    assert (np.abs(published.to_numpy().T - own) <= half_a_last_digit).all()


def test_ps6_reaches_the_maxima_that_lib_finds():
    namespace, _ = solved(master_of("ps6_tobit"))
    lib, homes = namespace["lib"], namespace["homes"]
    fit = lib.tobit(
        "thousands ~ education + age + child5", homes.assign(thousands=homes.hours / 1000)
    )
    np.testing.assert_allclose(np.r_[namespace["tobit_fit"]], [*fit.params, fit.sigma], atol=5e-4)
