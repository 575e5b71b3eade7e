"""Run the Python columns of the table of four programs.

The results printed in the table are those of its gretl and R columns, in gretl 2022c and R 4.2.2.
"""

import re

import numpy as np
import pandas as pd
import pytest
from nbformat.v4 import new_code_cell

import logitlab as lib
from tests.course.running import COURSE, read, run_cell


def steps():
    (table,) = (cell for cell in read(COURSE / "same_analysis.ipynb").cells if cell.id == "table")
    header, _rule, *rows = (line.split("|")[1:-1] for line in table.source.splitlines())
    return [dict(zip(map(str.strip, header), row, strict=True)) for row in rows]


def pick(result, step):
    """The number that a step's label points to."""
    if "`n11`" in step:
        return result[1, 1] if isinstance(result, np.ndarray) else result.n11
    if "`educ`" in step:
        return result.loc["educ"].iloc[0] if isinstance(result, pd.DataFrame) else result["educ"]
    return result


@pytest.mark.parametrize(("program", "results"), [("lib", 12), ("statsmodels", 11)])
def test_a_column_gives_the_printed_results(program, results, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lib.datasets.load("mroz").to_csv("mroz.csv", index=False)
    namespace, printed, computed = {}, [], []
    for step in steps():
        code = "\n".join(re.findall("`(.*?)`", step[program]))
        result = run_cell(new_code_cell(code), namespace) if code else None
        for number in re.findall(r"\*\*(.*?)\*\*", step["Step"]) if code else []:
            printed.append(number)
            computed.append(f"{pick(result, step['Step']):.{len(number.partition('.')[2])}f}")
    assert computed == printed
    assert len(printed) == results
