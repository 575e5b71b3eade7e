"""What can go wrong, and what we tell the student. An error carries facts; its text is here."""

from typing import Any

from logitlab.language import N_, _

LONGEST_LIST = 12


class ModelError(ValueError):
    """The model cannot be fitted or used as asked. The keyword arguments become attributes."""

    text: str

    def __init__(self, **facts: Any) -> None:
        super().__init__()
        vars(self).update(facts)

    def __str__(self) -> str:
        return _(self.text).format_map({name: _shown(fact) for name, fact in vars(self).items()})


def _shown(fact: Any) -> Any:
    if not isinstance(fact, list | tuple):
        return fact
    more = ["…"] if len(fact) > LONGEST_LIST else []
    return ", ".join([*map(str, fact[:LONGEST_LIST]), *more])


# No estimate exists


class SeparationError(ModelError):
    variables: list[str]
    complete: bool


class CompleteSeparation(SeparationError):
    text = N_(
        "Complete separation: the outcome is predicted perfectly in every row by {variables}. "
        "Larger coefficients always fit better, so the likelihood has no maximum. Check that no "
        "regressor restates the outcome; then drop the culprit or use more data."
    )


class QuasiSeparation(SeparationError):
    text = N_(
        "Quasi-complete separation: in some rows the outcome is predicted perfectly by "
        "{variables}, as when everyone in one group has the same outcome. Larger coefficients "
        "always fit better, so the likelihood has no maximum. Drop the culprit, merge that group "
        "with another, or leave its rows out."
    )


class CensoredSeparation(SeparationError):
    text = N_(
        "Separation: every row of a group marked out by {variables} is censored. A lower index "
        "for that group always fits better, so the likelihood has no maximum. Drop the culprit, "
        "merge that group with another, or leave its rows out."
    )


class CollinearityError(ModelError):
    columns: list[str]
    text = N_(
        "These columns are perfectly collinear: {columns}. Each can be computed from the rest, "
        "so their effects cannot be told apart. Drop one of them."
    )


class DummyTrap(CollinearityError):
    text = N_(
        "The dummy trap: {dummies} add up to 1 in every row, so they are collinear with the "
        "intercept. Drop one of them: it becomes the base category."
    )


class ConstantColumn(CollinearityError):
    text = N_(
        "{column} is constant in the rows used, so it is collinear with an intercept and its "
        "effect cannot be estimated. Drop it, or use rows in which it varies."
    )


class ConvergenceError(ModelError):
    path: Any


class OutOfIterations(ConvergenceError):
    text = N_(
        "No convergence: the search was still moving at iteration {iterations}, so there is no "
        "estimate. Try another start or a larger max_iter. If the path keeps drifting, the "
        "likelihood has no maximum."
    )


class Stuck(ConvergenceError):
    text = N_(
        "No convergence: at iteration {iterations} the log-likelihood or Newton's step is not a "
        "finite number. Start nearer to the maximum, at zeros for instance, and use step halving."
    )


class NoTruncatedMaximum(ConvergenceError):
    text = N_(
        "No convergence: the likelihood keeps rising as sigma grows. The outcome has a longer "
        "right tail than a truncated normal distribution can have. Try modelling its logarithm."
    )


# The outcome


class OutcomeError(ModelError):
    pass


class ConstantOutcome(OutcomeError):
    text = N_(
        "The outcome {outcome} is constant: it is {value} in every row used, so there is nothing "
        "to explain."
    )


class FractionalOutcome(OutcomeError):
    text = N_(
        "The outcome {outcome} has fractional values, such as {example}. A binary model needs "
        "0 or 1 in each row, not a share or a probability."
    )


class ManyValuedOutcome(OutcomeError):
    text = N_(
        "The outcome {outcome} is not binary: its number of different values is {count} "
        "({values}). Recode it as 0 and 1, or use a model for ordered or nominal outcomes."
    )


class WhichEvent(OutcomeError):
    text = N_(
        "The outcome {outcome} has the values {values}. Which one is the event, y = 1? Say so "
        "with event={example}, or recode the outcome as 0 and 1."
    )


class TextOutcome(OutcomeError):
    text = N_("The outcome {outcome} holds text ({values}), but this model needs numbers.")


class BelowLimit(OutcomeError):
    text = N_(
        "The outcome {outcome} is below the limit lower={lower} (rows: {count}), which cannot "
        "happen in a sample censored there. Give the right limit, or raise those values to it."
    )


class NotTruncated(OutcomeError):
    text = N_(
        "The outcome {outcome} is at or below the limit lower={lower} (rows: {count}), but a "
        "truncated sample has no such rows. Use tobit if they are censored, or leave them out."
    )


class PerfectFit(OutcomeError):
    text = N_(
        "The regressors reproduce the outcome exactly, so there is no error variance to "
        "estimate. Check that no regressor restates the outcome."
    )


# The data


class DataError(ModelError):
    pass


class NotATable(DataError):
    text = N_("The data must be a DataFrame or a dict of columns of equal length. {detail}")


class RepeatedColumn(DataError):
    text = N_("The data have more than one column named {column}. Rename or drop the extra ones.")


class NoCompleteRows(DataError):
    text = N_("No rows are left once those with a missing value in {columns} are dropped.")


class TooFewRows(DataError):
    text = N_(
        "Too few rows: the model needs more rows than parameters (complete rows: {rows}, "
        "parameters: {parameters}). Use more data or fewer regressors."
    )


class InfiniteValues(DataError):
    text = N_(
        "{column} is infinite (rows: {count}). The usual causes are the logarithm of zero and "
        "division by zero. Correct those rows or leave them out."
    )


class UndefinedValues(DataError):
    text = N_(
        "{column} is missing or undefined, NaN (rows: {count}). The logarithm or root of a "
        "negative number also gives NaN. Correct those rows or leave them out."
    )


class HugeValues(DataError):
    text = N_("The values of {column} are so large that their squares overflow. Rescale it.")


class NumbersAsText(DataError):
    text = N_(
        "{column} holds numbers that were read as text ({examples}), so each value would get a "
        "dummy of its own. For decimal commas, read the file with decimal=','; name any marks "
        "of missing values in na_values; or convert the column with pd.to_numeric. If these "
        "really are categories, write C({column})."
    )


class TooManyCategories(DataError):
    text = N_(
        "{column} has too many categories to give each a dummy (categories: {count}, rows: "
        "{rows}). If it is an identifier, drop it; if it is a number, enter it as one."
    )


class UnusableColumn(DataError):
    text = N_(
        "{column} holds values of type {kind}, which are neither numbers nor categories. "
        "Convert them to numbers first: dates to years or days, for instance."
    )


class UnseenCategory(DataError):
    text = N_(
        "{column} has a category that the model has not seen: {unseen}. It has no coefficient, "
        "so its rows cannot be predicted. The known categories are {known}."
    )


class NotNumbers(DataError):
    text = N_("{name} must hold numbers, not text: {detail}")


class BadShapes(DataError):
    text = N_("X must have the shape (n, k) and y the shape (n,), but they have {X} and {y}.")


class UnpairedPredictions(DataError):
    text = N_("y and p must both have the shape (n,), with n > 0, but they have {y} and {p}.")


class DifferentIndexes(DataError):
    text = N_(
        "The two inputs have different indexes, so their rows may not match. Take both from "
        "the same table, in the same order."
    )


class FullLeverage(DataError):
    text = N_(
        "{cov_type} errors do not exist here: one row alone determines a coefficient, as when a "
        "category has a single member. Use HC1, or merge that category with another."
    )


class ZeroRobustErrors(DataError):
    text = N_(
        "The robust standard error of {columns} would be zero, because the rows that determine "
        "it are fitted exactly, as when everyone in a group has the same outcome. Use classical "
        "errors, or merge that group with another."
    )


# The formula


class FormulaError(ModelError):
    pass


class BadFormula(FormulaError):
    text = N_(
        "A formula is a text with one outcome, a tilde and the regressors, such as "
        "'y ~ x1 + x2', and it comes before the data. {detail}"
    )


class UnknownVariable(FormulaError):
    text = N_(
        "The data have no column named {name}. The closest names are: {closest}. A formula can "
        "use the data's columns, but not the notebook's own variables."
    )


class BarePower(FormulaError):
    text = N_(
        "In a formula, a power of {name} means an interaction with itself and adds nothing. "
        "For its square, write I({name}**2)."
    )


class CannotEvaluate(FormulaError):
    text = N_(
        "The formula could not be computed from the data. It may use columns, np and functions "
        "such as I, C and log; a power is written I(x**2). {detail}"
    )


class DependsOnOtherRows(FormulaError):
    text = N_(
        "{term} depends on the other rows of the data, so it would mean something else on new "
        "values. Use center or scale, or compute it as a column before fitting."
    )


class NoDerivative(FormulaError):
    text = N_(
        "{term} has no derivative by {name} that this library knows, so there is no marginal "
        "effect. Compute it as a column before fitting, or use poly or bs."
    )


class RepeatedTerm(FormulaError):
    text = N_("Two coefficients would both be named {column}. Rename that column of the data.")


class NoRegressors(FormulaError):
    text = N_("The model has no regressors and no intercept, so there is nothing to estimate.")


class NoIntercept(FormulaError):
    text = N_(
        "The model has no intercept, so the usual null model, with an intercept alone, is not "
        "nested in it. R² and tests of all slopes would mean nothing. Add the intercept, or test "
        "chosen terms."
    )


class NothingToTest(FormulaError):
    text = N_("There is nothing to test: the model has no slopes, or no terms were chosen.")


# Options


class UnknownChoice(ModelError):
    text = N_("{option} cannot be {value}. Choose from: {choices}.")


class BadLink(ModelError):
    text = N_("link must be lib.LOGIT, lib.PROBIT or another lib.Link, not {value}.")


class BadAlpha(ModelError):
    text = N_("alpha must lie between 0 and 1, not {value}. For a 95% interval it is 0.05.")


class BadThreshold(ModelError):
    text = N_("The threshold must be a number from 0 to 1 or 'cramer', not {value}.")


class BadLimit(ModelError):
    text = N_("The limit lower must be a finite number, not {value}.")


class BadStart(ModelError):
    text = N_("start must hold one finite number for each coefficient, {k} in all.")


class BadNames(ModelError):
    text = N_("names must hold one name for each column of X, {k} in all.")


class BadPoint(ModelError):
    text = N_("In at, give {name} a single value, not {value}.")


class NoOddsRatios(ModelError):
    text = N_(
        "Only in a logit is exp(coefficient) an odds ratio. For this model, use marginal_effects."
    )
