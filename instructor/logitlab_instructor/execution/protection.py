"""Undo what a student's own cell does to the assignment's names and to the process."""

import contextlib
import copy
import os
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

_CHANGEABLE = (np.ndarray, pd.DataFrame, pd.Series, list, dict)


@contextlib.contextmanager
def protecting(namespace: dict[str, Any], names: Collection[str]) -> Iterator[list[str]]:
    """Put these names back as they were. The yielded list receives those that needed it."""
    before = {name: namespace[name] for name in names if name in namespace}
    copies = {name: copy.copy(v) for name, v in before.items() if isinstance(v, _CHANGEABLE)}
    folder, floating_point_errors = Path.cwd(), np.geterr()
    restored: list[str] = []
    yield restored
    os.chdir(folder)
    np.seterr(**floating_point_errors)
    for name, value in before.items():
        now = namespace.get(name, restored)  # any value that the student cannot hold
        if not (_same_data(now, copies[name]) if name in copies else now is value):
            namespace[name] = copies.get(name, value)
            restored.append(name)


def _same_data(now: Any, before: Any) -> bool:
    if type(now) is not type(before):
        return False
    if isinstance(before, pd.DataFrame | pd.Series):
        return before.equals(now)
    if isinstance(before, np.ndarray):
        return now.shape == before.shape and now.tobytes() == before.tobytes()
    try:
        return bool(now == before)
    except ValueError:  # The container holds other arrays than it did.
        return False
