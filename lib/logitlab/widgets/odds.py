"""The widget of lecture 5."""

import numpy as np

from logitlab.language import _
from logitlab.plots.odds import hundred, mark_share, risk_axes, shifted
from logitlab.plots.style import BLUE, INK, ORANGE, canvas, styled
from logitlab.widgets.explorer import Explorer, slider


@styled()
def base_rates() -> Explorer:
    """One odds ratio at different base rates."""
    figure, (base, other, ax) = canvas(3, height=3.4, width_ratios=[1, 1, 1.35])
    base_people, other_people = hundred(base), hundred(other)
    base.set_title(_("Base group"), loc="center")
    other.set_title(_("Other group"), loc="center")

    rates = np.linspace(0.001, 1, 200)
    level = ax.axhline(1, color=ORANGE, linestyle="--", label=_("Odds ratio"))
    (curve,) = ax.plot([], [], color=BLUE, label=_("Risk ratio"))
    (dot,) = ax.plot([], [], "o", color=INK)
    risk_axes(ax)
    ax.set(ylim=(0, 8), xlabel=_("Base rate"))
    ax.legend(loc="upper right", borderaxespad=0)

    def update(base_rate: float, odds_ratio: float) -> str:
        rate = float(shifted(base_rate, odds_ratio))
        mark_share(base_people, base_rate)
        mark_share(other_people, rate)
        level.set_ydata([odds_ratio, odds_ratio])
        curve.set_data(rates, shifted(rates, odds_ratio) / rates)
        dot.set_data([base_rate], [rate / base_rate])
        return _(
            "From {base:.1%} to {rate:.1%}: a risk ratio of {ratio:.2f} "
            "and a change of {change:+.1f} percentage points."
        ).format(base=base_rate, rate=rate, ratio=rate / base_rate, change=100 * (rate - base_rate))

    return Explorer(
        figure,
        controls={
            "base_rate": slider(_("Base rate"), 0.01, 0.99, 0.09, 0.01),
            "odds_ratio": slider(_("Odds ratio"), 0.1, 6, 3.9, 0.1, digits=1),
        },
        moving=[base_people, other_people, level, curve, dot],
        update=update,
        alt=_("Events in a hundred people in two groups, and the risk ratio by base rate."),
    )
