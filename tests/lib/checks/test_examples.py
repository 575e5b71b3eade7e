import contextlib

import pytest

from logitlab import checks
from logitlab.checks.record import recording
from tests.lib.checks.notebook import notebook

ODDS = "def odds(p): return p / (1 - p)"
CHECK_ODDS = 'result = checks.visible("odds", checks.example(p=[0.2, 0.5], gives=[0.25, 1]))'
LOGIT = "def logit(p): return np.log(odds(p))"
CHECK_LOGIT = 'checks.visible("logit", checks.example(p=0.8, gives=1.3863))'


@pytest.fixture
def said(capsys):
    def run(*cells):
        notebook(*cells)
        return capsys.readouterr()

    return run


def test_a_right_answer_gets_one_line_and_nothing_on_stderr(said):
    assert said(ODDS, CHECK_ODDS) == ("odds passes the visible check.\n", "")
    assert notebook(ODDS, CHECK_ODDS)["result"] is None


def test_an_unknown_mistake_shows_the_small_input(said):
    assert said("def odds(p): return p * 3", CHECK_ODDS).err.splitlines() == [
        "odds is not right yet. Work through this small example by hand.",
        "  p:        [0.2, 0.5]",
        "  Expected: [0.25, 1]",
        "  Yours:    [0.6, 1.5]",
    ]


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ("", "No answer yet"),
        ("def odds(p): raise NotImplementedError()", "No answer yet"),
        ("odds = 0.25", "should be a function"),
        ("def odds(p): return (1 - p) / p", "swap the numerator"),
        ("def odds(p): return p[:, None]", "(2, 1) in place of (2,)"),
        ("def odds(p): return p / q", "NameError: name 'q' is not defined"),
        ("def odds(p): return np.exp(lib.LOGIT.ppf(lib.LOGIT.cdf(p)))", "hands the work to"),
        ("def odds(p): return np.ones(10**5)", "..."),
        ("def odds(p): return 'long text ' * 10**4", "[...]"),
    ],
)
def test_a_failure_is_a_short_message_on_stderr(said, answer, words):
    out, err = said(answer, CHECK_ODDS)
    assert words in " ".join(err.split())
    assert (out, len(err) < 800) == ("", True)


def test_a_failure_that_may_be_inherited_points_to_the_helper(said):
    assert "It calls odds" in said("def odds(p): return p", CHECK_ODDS, LOGIT, CHECK_LOGIT).err
    wrong_logit = "def logit(p): return odds(p)"
    assert "It calls odds" not in said(ODDS, CHECK_ODDS, wrong_logit, CHECK_LOGIT).err


def test_the_summary_judges_the_answers_as_they_are_now(said):
    cells = "def odds(p): return p", CHECK_ODDS, "def logit(p): pass", CHECK_LOGIT, ODDS
    assert said(*cells, 'checks.summary("odds", "logit", "later")').out.splitlines()[:5] == [
        "odds   Passes",
        "logit  No return",
        "later  Not checked yet: run the cell below the answer",
        "",
        "Visible checks passed: 1 of 3.",
    ]


def test_a_given_cell_waits_for_a_helper_that_the_check_swapped_out(said):
    check = CHECK_LOGIT.replace("))", "), using={'odds': lambda p: p / (1 - p)})")
    cells = CHECK_ODDS, LOGIT, check, 'if checks.passed("logit"): print("results")'
    assert said(*cells).out.splitlines() == [
        "logit passes the visible check.",
        "This cell will run once these pass: odds.",
    ]
    assert said(ODDS, *cells).out.endswith("results\n")


@pytest.mark.parametrize("grader", ["ours", "stock"])
def test_visible_checks_do_nothing_during_grading(said, monkeypatch, grader):
    if grader == "stock":
        monkeypatch.setenv("NBGRADER_EXECUTION", "autograde")
    with recording() if grader == "ours" else contextlib.nullcontext():
        assert said(CHECK_ODDS, 'checks.summary("odds")') == ("", "")
        assert checks.passed("odds")


def test_a_check_without_an_example_is_refused():
    with pytest.raises(ValueError, match="needs an example"):
        checks.visible("odds")
