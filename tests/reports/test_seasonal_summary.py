"""Reports on seasonal series."""

import re

import numpy as np
import pytest
from helpers import ahead, panel_of, walk
from numpy.testing import assert_allclose
from seasonal import dated, noisy

from skgrey import AutoGreyForecaster

Y = dated(noisy(14, noise=0.06) * walk(14) / 100)


@pytest.mark.parametrize("y", [Y, Y - 200, dated(Y.to_numpy()[::-1])])
def test_the_printed_equations_give_the_forecast(y):
    model = AutoGreyForecaster().fit(y)
    report = model.summary()
    factor, offset = report.tables["seasons"].to_numpy().T
    assert report.tables["seasons"].index.equals(model.predict(4).index)

    def of_sample(own):
        return own[np.arange(-len(y), 0) % 4]

    x = ahead(
        AutoGreyForecaster(), (y.values - of_sample(offset)) / of_sample(factor), 6
    )
    lines = [line.text for own in report.sections for line in own.equations]
    assert lines[0] == "y(n+h) = F(h) T(h) + O(h)"
    formula = lines[1].removeprefix("T(h) = ").replace("x(n+h)", "* x")
    formula = (
        re.sub(r"(\d) \(", r"\1 * (", formula).replace("×", "*").replace("^", "**")
    )
    trend = eval(formula, {"x": x, "h": np.arange(1, 7)})
    expected = np.resize(factor, 6) * trend + np.resize(offset, 6)
    assert_allclose(model.predict(6), expected, atol=0.01)


@pytest.mark.parametrize(
    ("language", "name"), [("en", "repeating the last cycle"), ("zh", "季节朴素法")]
)
def test_the_verdict_is_against_the_last_cycle(language, name):
    report = AutoGreyForecaster().fit(Y).summary(language=language)
    own, naive, seasonal = report.tables["held_out"].iloc[:, 1]
    assert naive == pytest.approx(Y.diff().abs()[-8:].mean())
    assert seasonal == pytest.approx(Y.diff(4).abs()[-8:].mean())
    verdict = report.sections[-1].text[1]
    assert name in verdict
    assert (f"{own / seasonal:.2f}" in verdict) == (own < seasonal)


def test_a_panel_names_each_baseline():
    model = AutoGreyForecaster().fit(panel_of(a=Y, b=dated(walk(14))))
    overview = model.summary().tables["overview"]
    assert list(overview["Baseline"]) == [
        "Seasonal naive (last cycle)",
        "Naive (last value)",
    ]
    own, _, seasonal = model.summary(series="a").tables["held_out"].iloc[:, 1]
    assert overview.loc["a", "Held-out / naive"] == pytest.approx(own / seasonal)
