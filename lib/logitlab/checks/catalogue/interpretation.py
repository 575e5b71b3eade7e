"""Mistakes in coding variables, in the linear model, and in reading effects and fit."""

from ...language import N_

MISTAKES = {
    "odds_for_odds_ratio": (
        N_("Odds in place of an odds ratio"),
        N_(
            "These are odds, p / (1 - p). An odds ratio divides the odds of one case by the odds "
            "of another."
        ),
    ),
    "average_for_at_means": (
        N_("Average effect in place of the effect at the means"),
        N_(
            "This is the average of the observations' effects. The effect at the means averages "
            "the regressors first, and then takes one effect."
        ),
    ),
}
