"""Time the estimators beside their peers: `make bench`. The method is in docs/performance.md."""

import os
import platform
import time
import tracemalloc
import warnings
from collections.abc import Callable
from functools import partial
from importlib.metadata import version

import numpy as np
import statsmodels.api as sm
from glum import GeneralizedLinearRegressor
from sklearn import linear_model, naive_bayes
from sklearn.model_selection import StratifiedShuffleSplit
from sklearn.preprocessing import StandardScaler

from utils import GaussianNB, LogisticRegression, learning_curve, load_cancer, sigmoid
from utils.maths import Array

ACCURACY = 1e-6
FITS = [(500, 2, 0.0, 101, 0.7), (100_000, 30, 0.0, 9, 1.0), (1_000_000, 30, 0.9, 3, 2.0)]
SIZES = [10, 20, 50, 100, 400]


def simulate(N: int, d: int, correlation: float) -> tuple[Array, Array]:
    rng = np.random.default_rng(0)
    X = np.sqrt(1 - correlation) * rng.normal(size=(N, d))
    X += np.sqrt(correlation) * rng.normal(size=(N, 1))
    z = X @ (2 * rng.normal(size=d) / np.sqrt(d)) - 0.5
    return X, (rng.uniform(size=N) < sigmoid(z)).astype(float)


def contenders(X: Array, y: Array) -> dict[str, Callable[[float], Array]]:
    """Each takes a tolerance and returns θ."""
    design = sm.add_constant(X)

    def theta(model: LogisticRegression) -> Array:
        model.fit(X, y)
        return np.append(model.intercept_, model.coef_)

    def scikit(solver: str, tol: float) -> Array:
        options = {"C": np.inf, "solver": solver, "tol": tol, "max_iter": 10_000}
        return theta(linear_model.LogisticRegression(**options))

    return {
        "utils": lambda tol: theta(LogisticRegression()),
        "scikit-learn lbfgs": partial(scikit, "lbfgs"),
        "scikit-learn newton-cholesky": partial(scikit, "newton-cholesky"),
        "statsmodels": lambda tol: sm.Logit(y, design).fit(disp=0, tol=tol).params,
        "glum": lambda tol: theta(
            GeneralizedLinearRegressor(family="binomial", alpha=0, gradient_tol=tol)
        ),
    }


def median_seconds(work: Callable[[], object], rounds: int) -> float:
    time.sleep(0.3)  # lets the previous contender's worker threads go idle
    times = []
    for _ in range(rounds):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return float(np.median(times))


def race(N: int, d: int, correlation: float, rounds: int, target: float) -> None:
    """Time each contender at the loosest tolerance that reaches the accuracy."""
    fits = contenders(*simulate(N, d, correlation))
    exact = fits["statsmodels"](1e-12)
    print(f"\nfit, {N:,} × {d}, correlation {correlation}")
    seconds = {}
    for name, fit in fits.items():
        for tol in 10.0 ** -np.arange(1, 13):
            if (error := np.abs(fit(tol) - exact).max()) < ACCURACY:
                break
        taken = median_seconds(partial(fit, tol), rounds)
        if error < ACCURACY:
            seconds[name] = taken
        note = "" if error < ACCURACY else ", never accurate enough"
        print(f"  {name:30}{1000 * taken:10.2f} ms   error {error:.0e}{note}", flush=True)
    ours = seconds.pop("utils")
    print(f"  {min(seconds.values()) / ours:.2f}× the fastest peer (target {target}×)")


def scikit_learn_loop(X: Array, y: Array) -> list[float]:
    errors = []
    for n in SIZES:
        for train, test in StratifiedShuffleSplit(200, train_size=n, random_state=0).split(X, y):
            U = StandardScaler().fit(X[train]).transform(X)
            for model in (naive_bayes.GaussianNB(), linear_model.LogisticRegression()):
                errors.append(np.mean(model.fit(U[train], y[train]).predict(U[test]) != y[test]))
    return errors


def curves() -> None:
    X, y = load_cancer()
    models = {"naive Bayes": GaussianNB(), "logistic": LogisticRegression(l2=1)}
    ours = median_seconds(lambda: learning_curve(models, X, y, SIZES), 5)
    theirs = median_seconds(lambda: scikit_learn_loop(X, y), 3)
    print(f"\nlearning_curve: {ours:.2f} s against {theirs:.2f} s")
    print(f"  {theirs / ours:.1f}× a scikit-learn loop (target 10×)")


def scaling() -> None:
    print("\ngrowth, 30 features, correlation 0.9")
    for N in (100_000, 300_000, 1_000_000):
        X, y = simulate(N, 30, 0.9)
        fit = partial(LogisticRegression().fit, X, y)
        seconds = median_seconds(fit, 5)
        tracemalloc.start()
        fit()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        print(
            f"  {N:>9,} rows: {1e6 * seconds / N:.2f} µs a row, {peak / X.nbytes:.0%} of X in extra"
        )


def main() -> None:
    libraries = ("numpy", "scipy", "scikit-learn", "statsmodels", "glum")
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    print(", ".join(f"{name} {version(name)}" for name in libraries))
    warnings.simplefilter("ignore")  # peers warn at the tolerances that turn out too loose
    for case in FITS:
        race(*case)
    curves()
    scaling()


if __name__ == "__main__":
    main()
