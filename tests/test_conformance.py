"""Every public estimator passes its frameworks' own checks, with nothing excluded."""

import pytest
from helpers import FORECASTERS, SKLEARN, SKTIME
from sklearn.utils.estimator_checks import check_estimator as sklearn_checks
from sktime.utils.estimator_checks import check_estimator as sktime_checks

from skgrey import ForecasterRegressor

# The suites feed noise, which draws our repair warnings and their own notices.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.mark.parametrize("cls", SKTIME)
def test_sktime_checks(cls):
    results = sktime_checks(cls, raise_exceptions=True, verbose=False)
    assert set(results.values()) == {"PASSED"}


@pytest.mark.parametrize(
    "estimator",
    [c() for c in SKLEARN] + [ForecasterRegressor(c()) for c in FORECASTERS],
    ids=repr,
)
def test_sklearn_checks(estimator):
    results = sklearn_checks(estimator)
    assert [r["check_name"] for r in results if r["status"] != "passed"] == []
