"""A stand-in for a notebook: one namespace, in which cells run."""

import numpy as np
import pandas as pd
from scipy import special

import logitlab as lib
from logitlab import checks
from logitlab.checks.record import recording


def notebook(*cells, **names):
    given = {"np": np, "pd": pd, "special": special, "lib": lib, "checks": checks}
    namespace = {"__name__": "__main__", **given, **names}
    for cell in cells:
        exec(cell, namespace)
    return namespace


def graded(namespace, name, *criteria, **rules):
    """The points and the criteria of a hidden test that is run in the notebook."""
    test = {"name": name, "criteria": criteria, "rules": rules}
    with recording() as record:
        points = eval("checks.hidden(name, *criteria, **rules)", namespace, test)
    return points, record.criteria
