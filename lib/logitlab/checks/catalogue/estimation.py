"""Mistakes in likelihoods and in maximising them."""

from ...language import N_

MISTAKES = {
    "wrong_link": (
        N_("Wrong link"),
        N_(
            "The result belongs to a different link. Check which distribution function F the task "
            "asks for: logistic, normal or another."
        ),
    ),
    "no_intercept": (
        N_("No intercept"),
        N_(
            "The intercept is left out. The first column of X is the ones, and its coefficient "
            "counts like any other."
        ),
    ),
    "wrong_direction": (
        N_("Step in the wrong direction"),
        N_(
            "The step goes downhill. The Hessian is negative definite, so Newton's method "
            "subtracts the solution d of H d = s; with the information matrix it adds it."
        ),
    ),
}
