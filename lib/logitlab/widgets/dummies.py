"""The widget for lecture 1."""

import numpy as np
import pandas as pd

from logitlab.language import _
from logitlab.plots.dummies import hours_label, occupation_ticks, occupations
from logitlab.plots.marks import HALO
from logitlab.plots.style import BLUE, INK, RED, canvas, styled
from logitlab.widgets.explorer import Explorer, choice


@styled()
def base_category(homes: pd.DataFrame) -> Explorer:
    """Refit hours on the occupation dummies with the chosen category left out."""
    names = occupations()
    dummies = pd.get_dummies(homes.occupation, dtype=float)[list(names)]
    places = np.arange(len(names))

    figure, ax = canvas(height=3.6)
    ax.set_xticks(places, list(occupation_ticks().values()))
    ax.set(xlim=(-0.5, 3.6), ylim=(780, 1310), ylabel=hours_label())
    ax.set_title(_("The coefficients move; the fitted values stay"))
    baseline = ax.axhline(0, color=RED, linestyle="--", linewidth=2)
    sticks = [ax.plot([], [], color=BLUE, linewidth=7, solid_capstyle="butt")[0] for __ in names]
    labels = [ax.text(place + 0.09, 0, "", va="center", bbox=HALO) for place in places]
    (dots,) = ax.plot([], [], "o", color=INK, markersize=13, mec="white")

    def update(base: str) -> str:
        X = dummies.assign(**{base: 1.0})  # the intercept takes the base category's column
        beta = np.linalg.solve(X.T @ X, X.T @ homes.hours)
        fitted = (X @ beta).groupby(homes.occupation).mean()[list(names)]
        baseline.set_ydata([fitted[base]] * 2)
        dots.set_data(places, fitted)
        for place, code in enumerate(names):
            sticks[place].set_data([place, place], [fitted[base], fitted[code]])
            labels[place].set_y((fitted[base] + fitted[code]) / 2)
            labels[place].set_text(_("base") if code == base else f"${beta[place]:+.0f}$")
        return _(
            "The intercept (dashed) is the base's mean, {intercept:.0f} hours. "
            "The bars are the coefficients."
        ).format(intercept=fitted[base])

    return Explorer(
        figure,
        controls={
            "base": choice(_("Base category"), [(name, code) for code, name in names.items()])
        },
        moving=[baseline, *sticks, *labels, dots],
        update=update,
        alt=_(
            "Four dots mark the fitted hours for each occupation. A dashed line runs through the "
            "base category's dot, and bars from it to the other dots are the coefficients."
        ),
    )
