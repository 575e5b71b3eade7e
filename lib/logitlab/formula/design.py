"""The design matrix X, and how to rebuild its columns for other values of the variables.

Each term of a formula is a product of factors: `C(region):np.log(income)` has two. A factor gives
one column or several, and the term has a column for each way of picking one from every factor.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from formulaic import ModelSpec
from formulaic.errors import FormulaicError

from logitlab import errors, validation
from logitlab.formula import columns as cleaning
from logitlab.formula.columns import Column, Columns, is_categorical
from logitlab.formula.derivatives import Dual
from logitlab.formula.parsing import Expression, parse
from logitlab.links import Array


@dataclass(frozen=True)
class Factor:
    expression: Expression
    state: dict[str, Any] = field(repr=False)
    contrasts: Any  # formulaic's coding of the categories; None for numbers

    def evaluate(self, columns: Columns) -> Array:
        """Numbers of shape (rows, columns), or for categories each row's position among them."""
        values = self._compute(columns)
        if self.contrasts is None:
            if isinstance(values, dict):
                return np.column_stack(list(values.values()))
            return np.asarray(values, dtype=float).reshape(len(values), -1)
        known = self.contrasts.levels
        codes = pd.Index(known, dtype=object).get_indexer(pd.Index(values, dtype=object))
        if (codes < 0).any():
            unseen = pd.unique(np.asarray(values, dtype=object)[codes < 0])
            raise errors.UnseenCategory(
                column=self.expression.text, unseen=[*map(repr, unseen)], known=[*map(repr, known)]
            )
        return codes

    def derivative(self, columns: Columns, name: str) -> Array:
        """By the variable `name`, in the shape that `evaluate` gives."""
        if self.expression.is_column:
            return np.ones((1, 1))
        inputs = self._inputs(columns)
        values = np.asarray(inputs[name], dtype=float)
        inputs[name] = Dual(values, np.ones_like(values))
        try:
            with np.errstate(all="ignore"):
                slope = self.expression.evaluate(inputs, self.state).slope
        except (TypeError, ValueError, KeyError, AttributeError):
            slope = np.nan
        if not np.isfinite(slope).all():
            raise errors.NoDerivative(term=self.expression.text, name=name)
        return slope.reshape(len(slope), -1)

    def _compute(self, columns: Columns) -> Any:
        if self.expression.is_column:
            return columns[self.expression.text]
        values = _computed(self.expression, self._inputs(columns), self.state)
        return getattr(values, "__wrapped__", values)

    def _inputs(self, columns: Columns) -> dict[str, Any]:
        """The factor's variables as Series of one length. A single value is repeated."""
        used = {name: columns[name] for name in self.expression.variables}
        first = np.zeros(max(map(len, used.values())), dtype=int)
        return {
            name: cleaning.for_formula(values[first] if len(values) == 1 else values)
            for name, values in used.items()
        }


@dataclass(frozen=True)
class Product:
    """Adjacent columns of X that are a product of factors."""

    term: str
    columns: slice
    scale: float
    codings: dict[str, Array | None]  # for each categorical factor, a row of dummies per category

    def multiply(self, values: Callable[[str], Array], average: bool = False) -> Array:
        """The columns, from each factor's values. `average` puts each factor at its mean first."""
        product = np.full((1, 1), self.scale)
        for text, coding in self.codings.items():
            factor = values(text) if coding is None else coding[values(text)]
            if average:
                factor = factor.mean(axis=0, keepdims=True)
            product = factor[:, :, None] * product[:, None, :]
            product = product.reshape(len(product), -1)
        return product


@dataclass(frozen=True)
class Design:
    formula: str
    outcome: Expression
    outcome_values: Column
    X: Array
    names: list[str]
    factors: dict[str, Factor]
    products: list[Product]
    columns: Columns  # the regressors' variables, in the rows used
    index: pd.Index  # of all rows, used or not
    kept: Array

    def take(self, rows: Array) -> "Design":
        """The same design on some of its rows."""
        kept = self.kept.copy()
        kept[kept] = rows
        columns = {name: values[rows] for name, values in self.columns.items()}
        values = self.outcome_values[rows]
        return replace(self, outcome_values=values, X=self.X[rows], columns=columns, kept=kept)

    def read(self, table: pd.DataFrame, names: Iterable[str]) -> tuple[Columns, Array]:
        """The complete rows of new data, each variable of the kind that it had in the sample."""
        categorical = [name for name, values in self.columns.items() if is_categorical(values)]
        columns, kept = cleaning.complete_rows(table, names, categorical)
        for name in columns.keys() & self.columns.keys() - set(categorical):
            if is_categorical(columns[name]):
                columns[name] = validation.numbers(columns[name], name)
        return columns, kept

    def matrix(self, columns: Columns, rows: int) -> Array:
        """X for other values of the variables."""
        self.require_rowwise()
        X = np.empty((rows, len(self.names)))
        if rows:
            values = {text: factor.evaluate(columns) for text, factor in self.factors.items()}
            for product in self.products:
                X[:, product.columns] = product.multiply(values.__getitem__)
        validation.finite_columns(X, self.names)
        return X

    def require_rowwise(self) -> None:
        if self._not_rowwise:
            raise errors.DependsOnOtherRows(term=self._not_rowwise)

    @cached_property
    def _not_rowwise(self) -> str | None:
        """A factor such as I(x - x.mean()), whose value in a row changes when the row is alone."""
        for text, factor in self.factors.items():
            if factor.expression.is_column or factor.expression.categorises:
                continue
            values = factor.evaluate(self.columns).reshape(len(self.X), -1)
            for row in (values[:, 0].argmin(), values[:, 0].argmax()):
                alone = {name: column[row : row + 1] for name, column in self.columns.items()}
                tolerance = 1e-9 * np.abs(values).max()
                if not np.allclose(factor.evaluate(alone), values[row], rtol=0, atol=tolerance):
                    return text
        return None

    def positions(self, name: str) -> list[int]:
        """The columns of X that belong to a variable, a term or a column's own name."""
        found = []
        for product in self.products:
            variables = [v for text in product.codings for v in self.variables_of(text)]
            if name == product.term or name in variables:
                found += range(product.columns.start, product.columns.stop)
        if not found:
            validation.choice("terms", name, list(dict.fromkeys([*self.columns, *self.names])))
        return found or [self.names.index(name)]

    def variables_of(self, text: str) -> tuple[str, ...]:
        return self.factors[text].expression.variables


def outcome_values(outcome: Expression, columns: Columns) -> Column:
    if outcome.is_column:
        return columns[outcome.text]
    inputs = {name: cleaning.for_formula(columns[name]) for name in outcome.variables}
    values = _computed(outcome, inputs, {})
    return cleaning.plain(pd.Series(getattr(values, "__wrapped__", values)), outcome.text)


def _computed(expression: Expression, inputs: dict[str, Any], state: dict[str, Any]) -> Any:
    try:
        with np.errstate(all="ignore"):  # the log of zero is reported later, with its column
            return expression.evaluate(inputs, state)
    except Exception as error:  # the expression is the user's own code
        raise errors.CannotEvaluate(detail=f"{expression.text}: {error}") from None


def build(formula: str, data: Any) -> Design:
    """Read the formula, drop incomplete rows, and have formulaic compute X."""
    table = cleaning.as_table(data) if isinstance(formula, str) else pd.DataFrame()
    parsed = parse(formula, table.columns)
    expressions = parsed.factors.values()
    variables = list(dict.fromkeys(name for part in expressions for name in part.variables))
    declared = {part.variables[0] for part in expressions if part.categorises}
    used = [*parsed.outcome.variables, *variables]
    columns, kept = cleaning.complete_rows(table, used, declared)
    if not kept.any():
        raise errors.NoCompleteRows(columns=used)
    for part in expressions:
        if (part.is_column or part.categorises) and is_categorical(columns[part.variables[0]]):
            name = part.variables[0]
            few = len(columns[name].categories) <= 20
            deliberate = part.categorises or (few and table[name].dtype == "category")
            cleaning.check_categories(columns[name], name, deliberate)

    frame = pd.DataFrame(
        {name: _for_formulaic(columns[name], name, parsed.factors) for name in columns}, copy=False
    )
    try:
        with np.errstate(all="ignore"):
            matrix = ModelSpec(parsed.terms, na_action="ignore", output="numpy").get_model_matrix(
                frame
            )
    except (FormulaicError, ValueError, TypeError) as error:
        raise errors.CannotEvaluate(detail=str(error)) from None
    spec = matrix.model_spec
    contrasts = {factor.expr: state for factor, state in spec.factor_contrasts.items()}
    factors = {
        text: Factor(part, spec.transform_state, contrasts.get(text))
        for text, part in parsed.factors.items()
    }
    for text, coding in contrasts.items():
        if len(coding.levels) == 1:
            raise errors.ConstantColumn(columns=[text], column=text)
    X = validation.numbers(matrix.__wrapped__, "X")
    return Design(
        formula=formula,
        outcome=parsed.outcome,
        outcome_values=outcome_values(parsed.outcome, columns),
        X=X,
        names=list(spec.column_names),
        factors=factors,
        products=_products(spec, factors, columns),
        columns={name: columns[name] for name in variables},
        index=table.index,
        kept=kept,
    )


def _for_formulaic(values: Column, name: str, factors: dict[str, Expression]) -> Any:
    return cleaning.for_formula(values) if is_categorical(values) else values


def _products(spec: ModelSpec, factors: dict[str, Factor], columns: Columns) -> list[Product]:
    products, first = [], 0
    for term, scoped_terms, _ in spec.structure:
        for scoped in scoped_terms:
            codings: dict[str, Array | None] = {}
            width = 1
            for part in scoped.factors:
                factor = factors[part.factor.expr]
                if factor.contrasts is not None:
                    coding = np.asarray(factor.contrasts.get_coding_matrix(part.reduced), float)
                    width *= coding.shape[1]
                else:
                    coding = None
                    width *= factor.evaluate(columns).shape[1]
                codings[part.factor.expr] = coding
            products.append(Product(str(term), slice(first, first + width), scoped.scale, codings))
            first += width
    return products
