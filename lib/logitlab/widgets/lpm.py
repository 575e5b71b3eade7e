"""The widget for lecture 2."""

import numpy as np
import pandas as pd

from logitlab.language import _
from logitlab.plots.lpm import fitted_line
from logitlab.plots.marks import impossible, outcomes, shares
from logitlab.plots.style import BLUE, INK, RED, canvas, styled
from logitlab.widgets.explorer import Explorer, slider


@styled()
def prediction(homes: pd.DataFrame, beta: np.ndarray) -> Explorer:
    """Move a household's income and read its fitted value off the line."""
    figure, ax = canvas(height=3.8)
    impossible(ax, -0.15, 1.55)
    outcomes(ax, homes.income, homes.owned, alpha=0.15)
    shares(ax, homes.income, homes.owned)
    fitted_line(ax, beta, (-15, 210))
    ax.set(ylabel=_("Fitted value"), title=_("Nothing stops a line at one"))
    ax.legend(loc="upper left", ncols=2)
    (guide,) = ax.plot([], [], ":", color=INK, linewidth=2)
    (dot,) = ax.plot([], [], markersize=16, mec="white")

    def update(income: float) -> str:
        fitted = beta[0] + beta[1] * income
        possible = 0 <= fitted <= 1
        guide.set_data([income, income, -15], [-0.15, fitted, fitted])
        dot.set_data([income], [fitted])
        dot.set(color=BLUE if possible else RED, marker="o" if possible else "X")
        if possible:
            text = _("At {income:.0f} thousand dollars, the probability of owning is {p:.3f}.")
        else:
            text = _("At {income:.0f} thousand dollars, the line gives {p:.3f}: not a probability.")
        return text.format(income=income, p=fitted)

    return Explorer(
        figure,
        controls={"income": slider(_("Income (thousands of dollars)"), 0, 200, 30, 1, digits=0)},
        moving=[guide, dot],
        update=update,
        alt=_(
            "A dot slides along the OLS line as income changes. Past about a hundred thousand "
            "dollars it enters the shaded region above one."
        ),
    )
