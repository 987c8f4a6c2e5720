"""Gradient descent and ascent with a fixed step size (chapters 4 and 5)."""

from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .maths import Array

FAR = 1e50  # no path of interest comes back from here, and its fourth power is still a float


class Run(NamedTuple):
    """Every point visited, shape (updates + 1, dimensions), and why the run ended."""

    path: Array
    status: Literal["converged", "diverged", "out of steps"]


def gradient_descent(
    grad: Callable[[Array], ArrayLike],
    start: ArrayLike,
    h: float,
    steps: int = 1000,
    tol: float = 1e-8,
) -> Run:
    """Repeat x ← x − h·grad(x), at most `steps` times (eq. 4.5).

    Returns `(path, status)`. `path` has one row for the start and one for each update. `status` is
    "converged" once the gradient is shorter than `tol`, "diverged" if the next point would pass
    1e50 or not be a number, and otherwise "out of steps", which includes a run that oscillates.
    """
    if not 0 < h < np.inf or steps < 0:
        raise ValueError(f"h must be positive and steps at least 0; got h={h} and steps={steps}.")
    path = [np.array(start, dtype=float, ndmin=1)]
    with np.errstate(over="ignore", invalid="ignore"):  # reported as "diverged" instead
        while True:
            x = path[-1]
            g = np.array(grad(x), dtype=float, ndmin=1)
            if g.shape != x.shape:
                raise ValueError(f"The gradient has shape {g.shape}, but the point has {x.shape}.")
            if np.linalg.norm(g) < tol:
                return Run(np.array(path), "converged")
            if len(path) > steps:
                return Run(np.array(path), "out of steps")
            x = x - h * g
            if not np.abs(x).max() < FAR:
                return Run(np.array(path), "diverged")
            path.append(x)


def gradient_ascent(
    grad: Callable[[Array], ArrayLike],
    start: ArrayLike,
    h: float,
    steps: int = 1000,
    tol: float = 1e-8,
) -> Run:
    """Repeat x ← x + h·grad(x) (eq. 4.6). Otherwise the same as `gradient_descent`."""
    return gradient_descent(lambda x: np.negative(grad(x)), start, h, steps, tol)
