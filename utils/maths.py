"""The equations of chapters 2 and 3, one function each."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]
Result = TypeVar("Result")


def sigmoid(z: ArrayLike) -> Array:
    """The logistic function σ(z), elementwise and without overflow (eq. 2.1)."""
    z = np.asarray(z, dtype=float)
    e = np.exp(-np.abs(z))
    return np.where(z >= 0, 1, e) / (1 + e)


def logit(p: ArrayLike) -> Array:
    """The log-odds of p, elementwise: the inverse of `sigmoid` (eq. 2.4).

    It is −∞ at 0 and +∞ at 1. A value outside [0, 1] raises `ValueError`.
    """
    p = np.asarray(p, dtype=float)
    if np.any((p < 0) | (p > 1)):
        raise ValueError("logit needs probabilities between 0 and 1.")
    with np.errstate(divide="ignore"):
        return np.log(p) - np.log1p(-p)


def checked(
    equation: Callable[[Array, Array, Array], Result],
) -> Callable[[ArrayLike, ArrayLike, ArrayLike], Result]:
    """Refuse input that numpy would broadcast into a wrong answer."""

    @wraps(equation)
    def guarded(theta: ArrayLike, X: ArrayLike, y: ArrayLike) -> Result:
        theta, X, y = (np.asarray(a, dtype=float) for a in (theta, X, y))
        if X.ndim != 2 or theta.shape != X.shape[1:] or y.shape != X.shape[:1]:
            raise ValueError(
                "Expected the shapes theta (d + 1,), X (N, d + 1) and y (N,); "
                f"got {theta.shape}, {X.shape} and {y.shape}."
            )
        if np.any((y != 0) & (y != 1)):
            raise ValueError("y must hold only the labels 0 and 1.")
        return equation(theta, X, y)

    return guarded


@checked
def log_likelihood(theta: Array, X: Array, y: Array) -> float:
    """The summed log-likelihood ℓ, in the form that cannot overflow (eq. 3.6).

    `theta` is (d + 1,), `X` is (N, d + 1) with a first column of ones, and `y` is (N,) of 0 and 1.
    """
    return float(-np.logaddexp(0, (1 - 2 * y) * (X @ theta)).sum())


@checked
def gradient(theta: Array, X: Array, y: Array) -> Array:
    """The gradient of ℓ, shape (d + 1,): each feature weighted by the errors (eq. 3.7)."""
    return X.T @ (y - sigmoid(X @ theta))


@checked
def hessian(theta: Array, X: Array, y: Array) -> Array:
    """The Hessian of ℓ, −XᵀWX, shape (d + 1, d + 1). It does not depend on y (eq. 3.8)."""
    z = X @ theta
    return -(X.T * (sigmoid(z) * sigmoid(-z))) @ X
