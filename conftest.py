"""Settings for the tests and the doctests alike."""

import os
import sys

import pytest
from hypothesis import settings

# The workers of pytest-xdist inherit these before they import anything.
os.environ["SCIPY_ARRAY_API"] = "1"  # scikit-learn skips a check without it
os.environ["MPLBACKEND"] = "Agg"
os.environ.setdefault("OMP_NUM_THREADS", "1")

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=40
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def close_figures():
    yield
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")
