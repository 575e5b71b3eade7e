"""On the real data, the model answers agree with other libraries and with their own prose."""

import re

import numpy as np
import pytest
import statsmodels.api as sm
from sklearn import metrics

from tests.source.assignments import cell_of, master_of, solved


def close(expected):
    return pytest.approx(np.asarray(expected), rel=1e-6)


def test_the_linear_probability_model():
    own, _ = solved(master_of("ps1_lpm"))
    X, y, results = own["X_women"], own["works"], own["results"]
    ols = sm.OLS(y, X).fit()
    p = ols.fittedvalues.clip(0.05, 0.95)
    assert results["ols"] == close(ols.params)
    assert results["classical_se"] == close(ols.bse)
    assert results["robust_se"] == close(ols.HC0_se)
    assert results["wls_0.05"] == close(sm.WLS(y, X, 1 / (p * (1 - p))).fit().params)


def test_the_effects():
    own, _ = solved(master_of("ps4_effects"))
    X, y, effects = own["X_women"], own["works"], own["effects"]
    logit, probit = sm.Logit(y, X).fit(disp=False), sm.Probit(y, X).fit(disp=False)
    assert effects["effects_at_means"][1:] == close(logit.get_margeff("mean").margeff)
    assert effects["average_effects"][1:] == close(logit.get_margeff().margeff)
    assert effects["probit_effects"][1:] == close(probit.get_margeff().margeff)
    assert own["change"] == close(logit.get_margeff(dummy=True).margeff[-1])
    assert own["se"] == close(logit.get_margeff("mean").margeff_se[own["YOUNG"] - 1])


def test_the_measures_of_fit():
    own, _ = solved(master_of("ps5_fit"))
    y, p = own["y_holdout"], own["p_holdout"]
    full = sm.Logit(own["y_sample"], own["X_women"][~own["held_out"]]).fit(disp=False)
    assert [own["r2"], own["aic"], own["bic"]] == close([full.prsquared, full.aic, full.bic])
    assert own["lr_test"](full.llf, full.llnull, full.df_model) == close(
        [full.llr, full.llr_pvalue]
    )
    assert own["at_half"] == close(metrics.confusion_matrix(y, p >= 0.5))
    assert own["auc"](y, p) == close(metrics.roc_auc_score(y, p))


@pytest.mark.parametrize(
    ("name", "question", "figures"),
    [
        ("ps1_lpm", "reading", "-100 * beta_ols[3], 100 * beta_ols[8]"),
        ("ps4_effects", "headline", "ratio, swiss_share, probability_after(swiss_share, ratio)"),
        ("ps4_effects", "briefing", "100 * ageing, 100 * effects['average_effects'][YOUNG]"),
        ("ps4_effects", "briefing", "100 * effects['effects_at_means'][YOUNG]"),
        ("ps5_fit", "which_model", "r2, statistic, pvalue, np.log(len(y_sample))"),
        ("ps5_fit", "verdict", "count_r2(at_half), count_r2(by_cramer), by_cramer[0, 1], chosen"),
        ("ps5_fit", "verdict", "auc(y_holdout, p_holdout), false_alarms + 20 * misses"),
        ("project", "report", "*100 * shares, -odds_change, *100 * two_women, children_lr"),
        ("project", "report", "*foreign_interval, peak_age, 100 * np.trace(holdout_table) / 172"),
    ],
)
def test_a_model_answer_quotes_the_computed_figures(name, question, figures):
    own, _ = solved(master_of(name))
    prose = cell_of(master_of(name), question).source.split("===")[0].replace("−", "-")
    quoted = re.findall(r"-?\d+(?:\.\d+)?", prose)
    for figure in eval(f"[{figures}]", own):
        assert any(f"{figure:.{len(text.partition('.')[2])}f}" == text for text in quoted), figure
