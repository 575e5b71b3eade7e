import pytest

from tests.course.quoted import misquotations, numbers_in

TEXT = {"effect": "A child lowers it by 26.1 points, so $b = -0.26$."}
QUOTES = {"effect": {"26.1": "-100 * b", "-0.26": "b"}}


def test_right_numbers_pass():
    assert misquotations(TEXT, QUOTES, {"b": -0.2612}) == []


@pytest.mark.parametrize("b", [-0.2616, 0.2612, float("nan")])
def test_a_changed_result_fails(b):
    assert "the text says 26.1" in misquotations(TEXT, QUOTES, {"b": b})[0]


def test_an_edited_number_fails():
    edited = {"effect": TEXT["effect"].replace("26.1", "27.1")}
    assert misquotations(edited, QUOTES, {"b": -0.2612}) == [
        "effect: 27.1 is not checked",
        "effect: 26.1 is not in the text",
    ]


def test_a_number_in_a_new_cell_fails():
    more = TEXT | {"new": "It takes 7 steps."}
    assert misquotations(more, QUOTES, {"b": -0.2612}) == ["new: 7 is not checked"]


def test_a_table_for_a_deleted_cell_fails():
    assert misquotations({}, QUOTES, {}) == ["effect: no such cell"]


@pytest.mark.parametrize(
    ("markdown", "required"),
    [
        ("# 4. Title\n2. See lectures 5 and 6, [part 3](04_x.ipynb) and `x[20]`.", set()),
        ("$q = 2y - 1$ and $n_{11}^2$ lie between 0 and 1.", set()),
        (r"$e^{0.19} \approx1.21$, or 21%.", {"0.19", "1.21", "21"}),
        ("From −3 to 12.", {"-3", "12"}),
    ],
)
def test_which_numbers_need_a_check(markdown, required):
    assert numbers_in(markdown)[1] == required
