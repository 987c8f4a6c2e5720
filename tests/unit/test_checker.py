import math

import numpy as np
import pytest

from utils import check

CASES = [(np.array([1.0, 2.0, 6.0]), 3), (np.array([1000.0, 1000.0]), 1000)]


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        (lambda x: ..., "not attempted yet"),
        (lambda x: x.mean(), "correct"),
        (lambda x: -x.mean(), "sign"),
        (lambda x: x.sum(), "a sum where a mean"),
        (lambda x: x.mean() / len(x), "a mean where a sum"),
        (lambda x: x, "shape is (3,)"),
        (lambda x: np.log(np.exp(x)).mean(), "overflow"),
        (lambda x: math.log(math.exp(x.mean())), "overflow"),
        (lambda x: None, "`return` missing"),
        (lambda x: "3", "Return a number"),
        (lambda x: x.men(), "AttributeError"),
        (lambda x: x.max(), "our own hint"),
    ],
)
def test_verdicts(answer, verdict, capsys):
    check(answer, CASES, hint="our own hint")
    assert verdict in capsys.readouterr().out


def test_a_wrong_answer_shows_the_case_and_cannot_alter_it(capsys):
    def spoil(x):
        x[:] = 0
        return 4

    check(spoil, CASES)
    assert capsys.readouterr().out.splitlines() == [
        "spoil: not right yet",
        "  input:    array([1., 2., 6.])",
        "  expected: 3",
        "  received: 4",
    ]
