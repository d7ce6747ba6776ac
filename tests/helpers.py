import re

import numpy as np
import pandas as pd
import pytest
from sklearn.base import BaseEstimator
from sktime.base import BaseEstimator as SktimeEstimator
from sktime.forecasting.base import BaseForecaster

import skgrey

LOSS = [48.5, 47.0, 43.6, 41.3, 36.0, 36.75]
YEARS = range(2013, 2019)

#: For tests in which repairs are beside the point.
repairs_allowed = pytest.mark.filterwarnings("ignore::skgrey.GreyWarning")


def public(base):
    """Find the public classes, so that a new one is tested without being listed."""
    found = (getattr(skgrey, name) for name in skgrey.__all__)
    return [c for c in found if isinstance(c, type) and issubclass(c, base)]


SKTIME, SKLEARN, FORECASTERS = map(
    public, (SktimeEstimator, BaseEstimator, BaseForecaster)
)
FAMILY = [c for c in FORECASTERS if "discount" in c.get_param_names()]


def yearly(values, start=2013, name=None):
    return pd.Series(values, range(start, start + len(values)), dtype=float, name=name)


def ahead(model, y, steps=1, X=None):
    return np.asarray(model.fit(y, X).predict(fh=steps))


def panel_of(**series):
    return pd.concat(series, names=["id", "year"])


def walk(n, seed=0, growth=0.04, noise=0.05):
    return 100 * np.exp(np.random.default_rng(seed).normal(growth, noise, n).cumsum())


def english_words(report):
    """Return the lower-case words in a Chinese report, outside formulas and code."""
    lines = [report.title]
    for section in report.sections:
        lines += [section.chapter, section.title, *section.text]
        lines += [formula.label for formula in section.equations]
        if section.table is not None:
            lines.append(section.table.to_csv())
    prose = re.sub(
        r"写法为 .*?。|\w+=\S+|\w+Forecaster|GreyVerhulst", "", "\n".join(lines)
    )
    symbols = {"Verhulst", "sktime", "backtest"}
    return set(re.findall(r"[A-Za-z][a-z]{2,}", prose)) - symbols
