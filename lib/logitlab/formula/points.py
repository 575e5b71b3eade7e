"""The rows at which effects are taken, and how their columns of X respond to each variable."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd

from logitlab import errors, validation
from logitlab.formula.columns import Columns, as_table, is_categorical
from logitlab.formula.design import Design, Product
from logitlab.links import Array

Update = tuple[list[int], Array]  # positions in X, and values for those columns
Settings = list[tuple[str, Update]]  # the base first, then what is compared with it


class Points:
    """Every row of the sample ("average"), or one row at the means ("mean" or a dict).

    At the means, a continuous variable is at its mean before any square or logarithm is taken,
    and each dummy is at its share. A dict sets some variables and leaves the rest at the means.
    """

    def __init__(self, design: Design, at: str | Mapping[str, Any]) -> None:
        if not isinstance(at, Mapping):
            validation.choice("at", at, ("average", "mean"))
        design.require_rowwise()
        self.design, self.columns, self.X = design, design.columns, design.X
        self.at_means = at != "average"
        self.binary = {name for name, values in self.columns.items() if _is_dummy(values)}
        self.continuous = [
            name
            for name, values in self.columns.items()
            if name not in self.binary and not is_categorical(values)
        ]
        self.values = {
            text: factor.evaluate(self.columns) for text, factor in design.factors.items()
        }
        self.steps = [text for text in design.factors if self._is_step(text)]
        self.uses = {
            name: [text for text in design.factors if name in design.variables_of(text)]
            for name in self.columns
        }
        if self.at_means:
            self._move_to_means(at if isinstance(at, Mapping) else {})

    def comparisons(self, discrete: bool) -> Iterator[tuple[str, Settings | None]]:
        """For each variable, the settings to compare, or None if its effect is a slope."""
        for name, values in self.design.columns.items():
            if is_categorical(values):
                levels = self._levels(name)
                yield name, [(f"{name}[T.{v}]", self._set(name, v)) for v in levels]
            elif name in self.binary and (discrete or self._categorised(name)):
                yield name, [(name, self._set(name, value)) for value in (0.0, 1.0)]
            elif set(self.uses[name]) - set(self.steps):
                yield name, None
        for text in self.steps:
            yield text, self._step_settings(text)

    def derivative(self, name: str) -> Update:
        """∂x/∂name, by the product rule."""
        slopes = {
            text: self.design.factors[text].derivative(self.columns, name)
            for text in self.uses[name]
            if text not in self.steps
        }
        parts = [
            (product, sum(self._multiply(product, {text: slopes[text]}) for text in moving))
            for product in self.design.products
            if (moving := [text for text in product.codings if text in slopes])
        ]
        return _side_by_side(parts)

    def _move_to_means(self, chosen: Mapping[str, Any]) -> None:
        for name, value in chosen.items():
            validation.choice("at", name, list(self.columns))
            if np.ndim(value) or pd.isna(value):
                raise errors.BadPoint(name=name, value=repr(value))
        means = {name: self.columns[name].mean(keepdims=True) for name in self.continuous}
        fixed = self.design.read(as_table(chosen), chosen)[0]
        self.columns = self.columns | means | fixed
        for text, factor in self.design.factors.items():
            if text not in self.steps:
                self.values[text] = factor.evaluate(self.columns)
            elif fixed.keys() & factor.expression.variables:
                self.values[text] = factor.evaluate(self.design.columns | fixed)
        self.X = np.hstack([self._multiply(product, {}) for product in self.design.products])
        validation.finite_columns(self.X, self.design.names)

    def _is_step(self, text: str) -> bool:
        """Whether the factor cuts a continuous variable into groups, as I(age > 40) does."""
        factor = self.design.factors[text]
        variables = factor.expression.variables
        if factor.expression.is_column or not any(name in self.continuous for name in variables):
            return False
        return factor.contrasts is not None or validation.is_binary(self.values[text])

    def _step_settings(self, text: str) -> Settings:
        contrasts = self.design.factors[text].contrasts
        if contrasts is None:
            return [(text, self._replace({text: np.full((1, 1), value)})) for value in (0.0, 1.0)]
        return [
            (f"{text}[T.{level}]", self._replace({text: np.array([contrasts.levels.index(level)])}))
            for level in _base_first(contrasts)
        ]

    def _categorised(self, name: str) -> list[Any]:
        """The codings of the categorical factors that a variable enters."""
        factors = [self.design.factors[text] for text in self.uses[name]]
        return [factor for factor in factors if factor.contrasts is not None]

    def _levels(self, name: str) -> list[Any]:
        for factor in self._categorised(name):
            if factor.expression.is_column or factor.expression.categorises:
                return _base_first(factor.contrasts)
        return self.design.columns[name].categories.tolist()

    def _set(self, name: str, value: Any) -> Update:
        values = self.design.columns[name]
        one = pd.Categorical([value], dtype=values.dtype) if is_categorical(values) else [value]
        columns: Columns = self.columns | {name: one if is_categorical(one) else np.array(one)}
        factors = self.design.factors
        return self._replace({text: factors[text].evaluate(columns) for text in self.uses[name]})

    def _replace(self, changed: dict[str, Array]) -> Update:
        touched = [part for part in self.design.products if changed.keys() & part.codings.keys()]
        return _side_by_side([(product, self._multiply(product, changed)) for product in touched])

    def _multiply(self, product: Product, changed: dict[str, Array]) -> Array:
        return product.multiply((self.values | changed).__getitem__, average=self.at_means)


def _is_dummy(values: Any) -> bool:
    return not is_categorical(values) and all(map(validation.is_binary, (values[:8], values)))


def _base_first(contrasts: Any) -> list[Any]:
    """The base is the category whose dummies are all zero or, failing that, the first."""
    levels = list(contrasts.levels)
    base = np.asarray(contrasts.get_coding_matrix(True)).any(axis=1).argmin()
    return [levels.pop(base), *levels]


def _side_by_side(parts: list[tuple[Product, Any]]) -> Update:
    columns = [j for part, _ in parts for j in range(part.columns.start, part.columns.stop)]
    if len(parts) == 1:
        return columns, parts[0][1]
    rows = max(len(block) for _, block in parts)
    return columns, np.hstack([np.broadcast_to(b, (rows, b.shape[1])) for _, b in parts])
