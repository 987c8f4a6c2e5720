import pytest
from numpy.testing import assert_allclose
from sklearn import linear_model
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from utils import GaussianNB, LogisticRegression


# Many of the checks' small data sets really are separable, or have dependent columns.
@pytest.mark.filterwarnings("ignore::utils.SeparationWarning", "ignore:Constant or linearly")
@pytest.mark.parametrize(
    "model", [LogisticRegression(), LogisticRegression(l2=1), GaussianNB(), GaussianNB(True)]
)
def test_estimator_checks(model):
    results = check_estimator(model, on_skip=None)  # raises at the first failure
    assert sum(result["status"] == "passed" for result in results) > 50


def test_pipeline_and_cross_validation_on_a_dataframe():
    X, y = load_breast_cancer(return_X_y=True, as_frame=True)
    ours, theirs = (
        cross_val_score(make_pipeline(StandardScaler(), model), X, y, scoring="neg_log_loss")
        for model in (LogisticRegression(l2=1), linear_model.LogisticRegression(tol=1e-10))
    )
    assert_allclose(ours, theirs, rtol=1e-4)


@pytest.mark.parametrize("model", [LogisticRegression(l2=1), GaussianNB()])
def test_columns_in_another_order_are_refused(model):
    X, y = load_breast_cancer(return_X_y=True, as_frame=True)
    with pytest.raises(ValueError, match="same order"):
        model.fit(X, y).predict(X.iloc[:, ::-1])
