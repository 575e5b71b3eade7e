"""Separation: a direction d in which the likelihood rises for ever, so that it has no maximum.

In a binary model that is a d with q_i x_i′d ≥ 0 in every row and > 0 in some: moving β along d
improves the fit of those rows and harms none. Linear programming finds d or shows there is none.
"""

from collections.abc import Sequence

import numpy as np

from logitlab.errors import CensoredSeparation, CompleteSeparation, QuasiSeparation
from logitlab.estimate import triangle
from logitlab.links import Array

SLACK = 1e-9  # on rows of unit length, a margin this small is rounding


def refuse_separation(X: Array, y: Array, names: Sequence[str]) -> None:
    """Raise if the regressors predict a binary outcome perfectly, in all rows or in some."""
    q = 2.0 * y - 1.0
    if found := _culprits(X, q):
        culprits, constant = found
        complete = _separates(X[:, constant + culprits], q, strictly=True)
        error = CompleteSeparation if complete else QuasiSeparation
        raise error(variables=[names[j] for j in culprits], complete=complete) from None


def refuse_censored_separation(X: Array, censored: Array, names: Sequence[str]) -> None:
    """In a Tobit, d must lower the index of censored rows and leave the others' where it is."""
    signs = np.concatenate([-np.ones(len(X)), np.ones((~censored).sum())])
    if found := _culprits(np.vstack([X, X[~censored]]), signs):
        raise CensoredSeparation(variables=[names[j] for j in found[0]], complete=False)


def _culprits(X: Array, q: Array) -> tuple[list[int], list[int]] | None:
    """The columns that separate, each alone or else together, and the intercept's column."""
    if not _separates(X, q):
        return None
    constant = np.flatnonzero(np.ptp(X, axis=0) == 0).tolist()
    needed = [j for j in range(X.shape[1]) if j not in constant]
    if alone := [j for j in needed if _separates(X[:, [*constant, j]], q)]:
        return alone, constant
    for j in reversed(needed.copy()):
        others = [column for column in needed if column != j]
        if _separates(X[:, constant + others], q):
            needed = others
    return needed, constant


def _separates(X: Array, q: Array, strictly: bool = False) -> bool:
    """Whether some d has q_i x_i′d ≥ 0 throughout and > 0 somewhere, or (strictly) everywhere."""
    from scipy.optimize import linprog  # slow to import, and seldom needed

    A = _in_standard_units(X) * q[:, None]
    k = A.shape[1]
    # The unknowns are d and a margin t, with Ad ≥ t. Maximise t, or else Σ Ad at t = 0.
    gain = np.append(np.zeros(k), 1) if strictly else np.append(A.sum(axis=0), 0)
    bounds = [(-1, 1)] * k + [(0, int(strictly))]
    # Few rows bind, so start with some and add those that the answer violates.
    active = np.arange(0, len(A), len(A) // 200 + 1)
    while True:
        constraints = np.column_stack([-A[active], np.ones(len(active))])
        options = {"primal_feasibility_tolerance": SLACK / 10}
        best = linprog(-gain, constraints, np.zeros(len(active)), bounds=bounds, options=options)
        if not best.success:
            return False
        margins = A @ best.x[:k] - best.x[k]
        violated = np.setdiff1d(np.flatnonzero(margins < -SLACK), active)
        if not violated.size:
            return bool(best.x[k] > SLACK if strictly else margins.max() > 1e-6)
        active = np.append(active, violated[np.argsort(margins[violated])[:200]])


def _in_standard_units(X: Array) -> Array:
    """Orthogonal columns and rows of unit length. Neither change affects separation."""
    varying = np.ptp(X, axis=0) > 0
    if not varying.all():
        X = X - X[0] * varying
    X = X @ np.linalg.inv(triangle(X))
    lengths = np.linalg.norm(X, axis=1, keepdims=True)
    return X / np.where(lengths > 0, lengths, 1)
