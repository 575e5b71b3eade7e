"""Figures for lecture 3: a latent variable behind a binary outcome."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from logitlab import LOGIT, PROBIT
from logitlab.language import _
from logitlab.plots.marks import HALO, income_label, outcomes, shares
from logitlab.plots.picture import Picture
from logitlab.plots.style import BLUE, GREEN, INK, ORANGE, PURPLE, canvas, styled


def index_label() -> str:
    return _("Index z")


def _latent_cloud(ax: Axes, income: np.ndarray, latent: np.ndarray, beta: np.ndarray) -> None:
    for side, colour in [(latent > 0, BLUE), (latent <= 0, ORANGE)]:
        ax.scatter(income[side], latent[side], s=12, color=colour, alpha=0.5, linewidths=0)
    ends = np.array([0, 80])
    ax.plot(ends, beta[0] + beta[1] * ends, color=INK)
    ax.axhline(0, color=INK, linestyle="--", linewidth=1.5)
    ax.set(xlim=(0, 80), xlabel=income_label())


@styled()
def two_bends(homes: pd.DataFrame, loans: pd.DataFrame) -> Picture:
    """Show shares that bend at the floor in one data set, and at the ceiling in another."""
    figure, (left, right) = canvas(2, sharey=True)
    shares(left, loans.pirat, loans.deny, bins=10)
    left.set(title=_("Mortgages denied: a floor"), xlabel=_("Debt payments as a share of income"))
    shares(right, homes.income, homes.owned, bins=10)
    right.set(title=_("Homes owned: a ceiling"), xlabel=income_label())
    left.set(ylim=(-0.04, 1.04), ylabel=_("Share of ones in the group"))
    left.axhline(0, color=ORANGE, linestyle="--")
    right.axhline(1, color=BLUE, linestyle="--")
    alt = _(
        "Left: the share of denied mortgages stays low, then climbs as debt payments rise. "
        "Right: the share of home owners climbs with income, then flattens just below one."
    )
    return Picture(figure, alt)


@styled()
def hidden_and_seen(income: pd.Series, beta: np.ndarray) -> Picture:
    """Simulate a latent gain for each household, and show the outcome that it leaves."""
    figure, (left, right) = canvas(2)
    x = income.to_numpy()[::3]
    latent = beta[0] + beta[1] * x + np.random.default_rng(1).logistic(size=len(x))
    _latent_cloud(left, x, latent, beta)
    left.text(79, -0.4, _("Threshold"), ha="right", va="top")
    left.set(title=_("Hidden: the gain (simulated)"), ylabel=_("Latent $y^*$"), ylim=(-7, 9))
    outcomes(right, x, latent > 0, alpha=0.5)
    right.set(title=_("Seen: only its sign"), xlabel=income_label(), ylabel=_("Observed $y$"))
    right.set(xlim=(0, 80), ylim=(-0.3, 1.3), yticks=[0, 1])
    alt = _(
        "Left: a simulated latent variable scatters around a rising line, blue above zero and "
        "orange below. Right: the same dots collapse into a band of ones and a band of zeros."
    )
    return Picture(figure, alt)


@styled()
def symmetry(z: float = 1.0) -> Picture:
    """Show that the area to the right of -z equals the area to the left of z."""
    figure, axes = canvas(2, height=3.4, sharey=True)
    panels = [
        (-z, 6, r"$P(\varepsilon>-z)=1-F(-z)$", -z, "$-z$"),
        (-6, z, r"$P(\varepsilon<z)=F(z)$", z, "$z$"),
    ]
    whole = np.linspace(-6, 6, 300)
    for ax, (low, high, title, edge, name) in zip(axes, panels, strict=True):
        part = np.linspace(low, high, 200)
        ax.plot(whole, LOGIT.pdf(whole), color=INK)
        ax.fill_between(part, LOGIT.pdf(part), color=BLUE, alpha=0.4, linewidth=0)
        ax.text(-0.6 * edge, 0.07, f"{LOGIT.cdf(z):.2f}", ha="center", fontsize=17)
        ax.set_xticks([edge, 0], [name, "0"], fontsize=15)
        ax.set_title(title, fontsize=17)
        ax.set(xlabel=_(r"Error $\varepsilon$"), ylim=(0, 0.27))
    axes[0].set_ylabel(_("Density"))
    alt = _(
        "The same bell-shaped density twice. The shaded area to the right of minus z is the "
        "mirror image of the shaded area to the left of z, so the two are equal."
    )
    return Picture(figure, alt)


@styled()
def logistic_and_normal() -> Picture:
    """Compare the two cdfs as they are, and after the normal one is stretched."""
    figure, axes = canvas(2, height=3.8, sharey=True)
    z = np.linspace(-5, 5, 300)
    panels = [
        (_("The normal cdf is steeper"), 1, r"$\Phi(z)$"),
        (_("Stretched, it nearly coincides"), 1.7, r"$\Phi(z/1.7)$"),
    ]
    for ax, (title, stretch, name) in zip(axes, panels, strict=True):
        ax.plot(z, LOGIT.cdf(z), color=BLUE, linewidth=3.5, label=r"$\Lambda(z)$")
        ax.plot(z, PROBIT.cdf(z / stretch), "--", color=ORANGE, linewidth=3, label=name)
        ax.set(title=title, xlabel=index_label())
        ax.legend(loc="upper left", fontsize=16)
    axes[0].set_ylabel(_("Probability"))
    alt = _(
        "Two S-curves through one half at zero. The normal is steeper than the logistic, but "
        "once it is stretched sideways the two can hardly be told apart."
    )
    return Picture(figure, alt)


@styled()
def simulated_and_real(homes: pd.DataFrame, simulated: np.ndarray, beta: np.ndarray) -> Picture:
    """Show simulated and real shares of owners around the same logistic curve."""
    figure, axes = canvas(2, height=3.8, sharey=True)
    grid = np.linspace(0, 120, 200)
    panels = [
        (_("Simulated households"), simulated, PURPLE),
        (_("Real households"), homes.owned.to_numpy(), GREEN),
    ]
    for ax, (title, y, colour) in zip(axes, panels, strict=True):
        ax.plot(grid, LOGIT.cdf(beta[0] + beta[1] * grid), color=colour, label=_("Logit model"))
        shares(ax, homes.income, y)
        ax.set(title=title, xlabel=income_label(), ylim=(0, 1.05))
        ax.legend(loc="lower right")
    axes[0].set_ylabel(_("Probability of owning"))
    alt = _(
        "Shares of owners by income, simulated on the left and real on the right. Both follow "
        "the same logistic curve, with scatter of a similar size."
    )
    return Picture(figure, alt)


@styled()
def rescaled(income: pd.Series, latent: pd.Series, beta: np.ndarray, factor: float) -> Picture:
    """Show that stretching the latent variable moves nobody across the threshold."""
    figure, axes = canvas(2, height=3.8, sharey=True)
    for ax, scale in zip(axes, [1, factor], strict=True):
        stretched = scale * np.asarray(latent)
        _latent_cloud(ax, np.asarray(income)[::3], stretched[::3], scale * np.asarray(beta))
        owners = _("Owners: {count}").format(count=np.sum(stretched > 0))
        ax.text(0.98, 0.04, owners, transform=ax.transAxes, ha="right", bbox=HALO)
        ax.set_title(rf"$\beta_1={scale * beta[1]:.3f},\ \ \sigma={scale:g}$", fontsize=17)
    axes[0].set(ylabel=_("Latent $y^*$"), ylim=(-6 * factor, 8 * factor))
    alt = _(
        "The same simulated cloud twice, the second stretched vertically. Its line is steeper "
        "and its scatter wider, but every dot stays on its own side of zero."
    )
    return Picture(figure, alt)
