"""Every printed formula holds on the report's own numbers."""

import re
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import FAMILY, FORECASTERS, LOSS, repairs_allowed, walk, yearly
from numpy.testing import assert_allclose
from reader import Reader, as_python
from scipy.integrate import solve_ivp
from seasonal import dated, noisy

import skgrey as sg
from skgrey.datasets import load_leeds_air
from skgrey.equations import Continuous, Discrete, Drivers, Time

pytestmark = repairs_allowed

STEPS = 3
SERIES = {
    "growth": yearly(walk(9)),
    "loss": yearly(LOSS) * 1e6,
    "peak": yearly([2.0, 4.3, 8.1, 11.9, 12.6, 9.4, 5.2, 2.6]) / 1e4,
    "level": yearly([50, 50.2, 49.9, 50.1, 49.9, 50.2, 50.0]),
    "flat": yearly([7] * 6),
}
OPTIONS = [
    {},
    {"order": 0},
    {"order": 0.6},
    {"order": 2},
    {"order": "auto"},
    {"discount": 0.7},
    {"order": 1.3, "discount": 0.8},
    {"order": 0.7, "accumulation": "conformable"},
    {"order": 1.4, "accumulation": "conformable", "discount": 0.9},
    {"order": 0.7, "accumulation": "hausdorff"},
    {"order": 0.9, "accumulation": "damped"},
    {"background": 0.3},
    {"background": "auto"},
    {"initial": "last"},
    {"initial": "least_squares"},
    {"response": "recursion"},
    {"response": "recursion", "background": 0.7, "order": 0.8},
    {"shift": "ratio"},
    {"shift": 2.5},
    {"window": 5},
    {"power": 0.5},
    {"power": 1},
    {"power": 1.5, "basis": "trapezoid"},
    {"power": 3, "basis": "integral"},
    {"degree": 0},
    {"degree": 3, "basis": "end"},
]
CURVES = [
    cls(**{"shift": 0} | options, nonnegative=False)
    for cls, options in product(FAMILY, OPTIONS)
    if options.keys() <= set(cls.get_param_names())
]
DRIVERS = pd.DataFrame(
    {"a": yearly(walk(19, 1), 2010), "b": yearly(walk(19, 2, 0, 0.2), 2010)}
)
TARGET = (3 * DRIVERS["a"] ** 0.8 + DRIVERS["b"].shift() / 4).loc[2011:2024]


def sections_of(report):
    return {section.key: section for section in report.sections}


def texts(section, *labels):
    """Return the formulas under any of the labels, or without these, all of them."""
    found, label = [], ""
    for formula in section.equations:
        label = formula.label or label
        if not labels or any(own in label for own in labels):
            found.append(formula.text)
    return found


def close(found, expected, size=None, tolerance=3e-4):
    expected = np.asarray(expected, dtype=float)
    size = np.nanmedian(np.abs(expected)) if size is None else size
    assert_allclose(found, expected, rtol=tolerance, atol=tolerance * size)


def check_definitions(section):
    reader = Reader(texts(section), section.table)
    for name in reader.rules.keys() & reader.columns.keys():
        values, offset = reader.columns[name]
        given = np.flatnonzero(~np.isnan(values))
        by_rule = [reader.by_rule(name, k + 1 + offset) for k in given]
        close(by_rule, values[given], np.abs(values[given]).max(), 1e-9)


def check_least_squares(equation, reader, n):
    """The residuals must be orthogonal to each term that has a coefficient."""
    left, right = map(as_python, equation.split(" = "))
    times = range(1, n) if "(k+1)" in equation else range(2, n + 1)
    terms = [*left, *(f"-({term})" for term in right)]
    values = np.array([[reader.evaluate(term, k=k) for k in times] for term in terms])
    size = np.abs(values).max(axis=1).sum()
    for term, column in zip([*left, *right], values, strict=True):
        if re.match(r"[-+]?\d", term):
            overlap = column @ values.sum(axis=0)
            assert abs(overlap) <= 2e-5 * size * np.abs(column).sum(), equation


def check_whitened(equation, reader, name, times):
    """The response must solve the differential equation."""
    left, right = ("".join(as_python(side)) for side in equation.split(" = "))
    response = np.array([reader.value(f"{name}\u0302", t) for t in times])

    def slope(t, X, curvature=0.0, first=0.0):
        state = {name: X[0], f"d{name}/dt": first, f"d^2{name}/dt^2": curvature}

        def f(symbol, at):
            return state[symbol] if symbol in state else reader.value(symbol, at)

        return reader.evaluate(f"{right} - ({left})", t=t, f=f)

    size = np.abs(response).max()
    if "d^2" in equation:

        def solve(first):
            def rates(t, state):
                return [state[1], slope(t, state, first=state[1])]

            start = [response[0], first]
            return solve_ivp(rates, times[[0, -1]], start, t_eval=times, rtol=1e-9).y[0]

        # The equation is linear, so two shots find the slope that meets the end.
        low, high = solve(0), solve(size)
        solved = low + (high - low) * (response[-1] - low[-1]) / (high[-1] - low[-1])
    else:
        options = {"t_eval": times, "rtol": 1e-7, "atol": 1e-9 * size}
        solved = solve_ivp(slope, times[[0, -1]], response[:1], **options).y[0]
    close(solved, response, size, 2e-3)


def recomputed(report, n_steps=STEPS, prefix="", letter="x"):
    """Check a grey model's formulas, and return the values that they give."""
    sections = sections_of(report)
    data, estimates = (sections[prefix + key] for key in ("sequences", "coefficients"))
    n = data.table[f"{letter}(k)"].count()
    check_definitions(data)
    reader = Reader(texts(estimates, "time-response", "restored"), data.table)
    (equation,) = texts(estimates, "grey equation")
    check_least_squares(equation, reader, n)
    printed = np.array(re.findall(r"(?<![\w^(])[\d.]+(?:e[-+]\d+)?", equation), float)
    for value in estimates.table["Value"]:
        assert not value or np.isclose(printed, abs(value), 1e-5, 0).any(), equation
    if texts(estimates, "The time-response"):
        for whitened in texts(estimates, "whitened"):
            check_whitened(whitened, reader, letter.upper(), np.arange(1, 4))
    return reader.path(f"{letter}\u0302", 1, n + n_steps)


def reported(report, series=None):
    fit, forecast = report.tables["fit_table"], report.tables["forecast_table"]
    if series is not None:
        fit, forecast = fit.loc[series], forecast.loc[series]
    return np.append(fit["Fit"], forecast["Forecast"])


def report_of(model, y, X=None, fh=STEPS, **options):
    """Report without the held-out refits, which are beside the point here."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("skgrey.forecasting.base._results.MAX_ORIGINS", 0)
        return model.clone().fit(y, X).summary(fh, **options)


@np.errstate(all="ignore")
@pytest.mark.parametrize("model", CURVES, ids=repr)
def test_every_curve_with_every_option(model):
    n_checked = 0
    for y in SERIES.values():
        report = report_of(model, y)
        expected = reported(report)
        is_sane = np.abs(expected).max() < 1000 * y.max()
        if not is_sane or "sequences" not in report.tables or "ends" in str(report):
            continue
        n_checked += 1
        data = report.tables["sequences"]["x(k)"]
        assert data.equals(y[-len(data) :].rename_axis("Time"))
        if model.window:
            close(recomputed(report, 1)[-1], expected[-STEPS], y.mean())
        else:
            close(recomputed(report), expected, y.mean())
    assert n_checked >= 1


def test_the_response_has_the_textbooks_form():
    report = sg.GM11().fit([2.874, 3.278, 3.337, 3.390, 3.679]).summary()
    (response,) = texts(sections_of(report)["coefficients"], "time-response")
    assert re.fullmatch(r"X̂\(k\+1\) = 85.2\d+ exp\(0.0372\d+ k\) - 82.3\d+", response)


def test_a_curve_that_ends_says_so():
    report = report_of(sg.GreyVerhulst(shift=0), [1, 1.2, 2, 5, 30], fh=10)
    assert "The response ends" in str(report)
    assert "The response ends" not in str(report_of(sg.GreyVerhulst(), SERIES["peak"]))


def test_a_changed_response_is_listed_and_not_written_falsely():
    class Halved(Continuous):
        def respond(self, coef, accumulated, n_times):
            return super().respond(coef, accumulated, n_times) / 2

    report = report_of(sg.GreyForecaster(Halved(), shift=0), SERIES["growth"])
    assert "time-response" not in str(report)
    close(recomputed(report), reported(report))


@pytest.mark.parametrize("lags", [0, {"a": 1, "b": 2}, "auto"])
@pytest.mark.parametrize(
    "model",
    [
        sg.GM1N(estimation="least_squares"),
        sg.GM1N(estimation="least_squares", response="approximate"),
        sg.GMC1N(estimation="least_squares"),
        sg.DGM1N(estimation="least_squares"),
        sg.GreyForecaster(Continuous(forcing=(Drivers("b"),), order=0.7), shift=0),
        sg.GreyForecaster(Continuous(forcing=(Drivers("b"), Time("c", 2))), shift=0),
        sg.GreyForecaster(
            Discrete(forcing=(Drivers("b", True), Time("c", 2, "integral"))), shift=0
        ),
    ],
    ids=repr,
)
def test_textbook_drivers(model, lags):
    model = model.clone().set_params(lags=lags, max_lag=2, nonnegative=False)
    report = report_of(model, TARGET, DRIVERS)
    close(recomputed(report), reported(report))
    first = report.tables["lags"].loc["a", "Lag"]
    column = report.tables["sequences"][f"x1(k{-first:+})".replace("+0", "")]
    assert_allclose(column, DRIVERS["a"].shift(first)[column.index])


@pytest.mark.parametrize("cls", [sg.GM1N, sg.GMC1N, sg.DGM1N])
def test_a_driver_model_without_drivers(cls):
    report = report_of(cls(), SERIES["growth"])
    close(recomputed(report), reported(report))


def stable_values(report, prefix="", letter="x"):
    sections = sections_of(report)
    reader = Reader(
        texts(sections[prefix + "coefficients"]), sections[prefix + "model_data"].table
    )
    known = reader.columns[letter][0].copy()
    reader.columns[letter] = known, 0
    path = [known[0]]
    for k in range(2, len(known) + 1):
        path.append(reader.by_rule(letter, k))
        if np.isnan(known[k - 1]):
            known[k - 1] = path[-1]
    return np.array(path)


@pytest.mark.parametrize("below", [0, 150])
def test_the_stable_model(below):
    model = sg.GM1N({"a": 0, "b": 1}, estimation="stable")
    report = report_of(model, TARGET - below, DRIVERS - [0, below / 1.5])
    close(stable_values(report), reported(report))


@pytest.mark.parametrize(
    "model",
    [
        sg.LagIntervalGM1N(),
        sg.LagIntervalGM1N(1, possibility=(0.1, 0.4)),
        sg.LagIntervalGM1N.from_paper(lags=1),
        sg.LagIntervalGM1N.from_paper(lags=0, response="recursion", possibility=(0, 0)),
    ],
    ids=repr,
)
def test_interval_data(model):
    air = load_leeds_air()
    y, X = (sg.rolling_bounds(air[name]).dropna() for name in air)
    report = report_of(model, y[:12], X)
    sections = sections_of(report)
    numbers = sections.get("grey_numbers") or sections["log_grey_numbers"]
    table = numbers.table
    reader = Reader(texts(numbers))
    for letter, name in ("r", "Kernel"), ("g", "Greyness"):
        prefix = f"{name.lower()}: "
        if model.estimation == "stable":
            values = stable_values(report, prefix, letter)
        else:
            values = recomputed(report, STEPS, prefix, letter)
        close(values[-len(table) :], table[f"{name} fit"])
        reader.columns[f"{letter}\u0302"] = values[-len(table) :], 0
    reader.columns["L"], reader.columns["U"] = (
        (y[side].loc[table.index].to_numpy(), 0) for side in y
    )
    n = len(table) - STEPS
    close(reader.path("r", 1, n), table["Kernel"][:n])
    close(reader.path("g", 1, n), table["Greyness"][:n])
    for name, side in zip(["L̂", "Û"], y, strict=True):
        label = ", ".join(side) if isinstance(side, tuple) else side
        close(reader.path(name, 1, len(table)).clip(0, 500), reported(report, label))


@pytest.mark.parametrize(
    "options", [{}, {"trend": True}, {"terms": [[1, 0, 1], [1, 1, 0]]}]
)
def test_a_system(options):
    y = DRIVERS[:10]
    report = report_of(
        sg.MGM(**options, fallback=False, nonnegative=False), y, series="b"
    )
    data, estimates = (
        sections_of(report)[key] for key in ("sequences", "coefficients")
    )

    def for_each(formulas):
        return [own.replace("_j", j) for own in formulas for j in "12"]

    reader = Reader(
        for_each(texts(data) + texts(estimates, "response", "restored")), data.table
    )
    for name in "X1", "X2", "z1", "z2":
        close(
            [reader.by_rule(name, k) for k in range(2, 11)],
            data.table[f"{name}(k)"][1:],
        )
    for equation in texts(estimates, "grey equation"):
        check_least_squares(equation, reader, len(y))

    def rates(t, X):
        sides = (own.split(" = ")[1] for own in texts(estimates, "whitened"))
        codes = ("".join(as_python(side)) for side in sides)
        return [
            reader.evaluate(code, t=t, f=lambda name, _: X[int(name[1]) - 1])
            for code in codes
        ]

    solved = solve_ivp(rates, (1, 4), y.iloc[0], t_eval=[1, 2, 3, 4], rtol=1e-8).y
    close(solved[1], reader.path("X̂2", 1, 4))
    close(reader.path("x̂2", 1, 10 + STEPS), reported(report))


@pytest.mark.parametrize("flat", [False, True])
@pytest.mark.parametrize(
    "model",
    [sg.GM11(), sg.GM11(shift=3), sg.GreyVerhulst(shift=0), sg.GreyVerhulst(order=0)],
    ids=repr,
)
def test_uneven_times(model, flat):
    values = [5] * 7 if flat else [3.1, 4.6, 6.8, 8.3, 9.9, 10.8, 11.4]
    y = pd.Series(values, [100, 103, 110, 118, 131, 147, 170], dtype=float)
    report = report_of(model, y, fh=pd.Index(["181", "200"]))
    data, estimates = (
        sections_of(report)[key] for key in ("sequences", "coefficients")
    )
    check_definitions(data)
    reader = Reader(texts(estimates, "response", "restored"), data.table)
    check_least_squares(*texts(estimates, "grey equation"), reader, 7)
    check_whitened(*texts(estimates, "whitened"), reader, "X", np.array([0, 5, 40]))
    times = np.append(data.table["t(k)"], [81, 100])
    reader.columns |= {"t": (times, 0), "Δ": (np.diff(times, prepend=np.nan), 0)}
    close(reader.path("x̂", 2, 9), reported(report)[1:])


@pytest.mark.parametrize("degree", [1, 2, 3])
def test_smoothing(degree):
    report = report_of(sg.BrownForecaster(degree=degree), SERIES["growth"])
    smoothing, estimates = (
        sections_of(report)[k] for k in ("smoothing", "coefficients")
    )
    fits = Reader(texts(smoothing), smoothing.table).path("x̂", 2, 9)
    forecasts = Reader(texts(estimates), n=9).path("x̂", 10, 9 + STEPS)
    close(np.append(fits, forecasts), reported(report)[1:])


@pytest.mark.parametrize("y", [walk(9), -walk(9), walk(9) - 120])
def test_the_exponential_curve(y):
    report = report_of(sg.ExponentialCurveForecaster(), y)
    reader = Reader(texts(sections_of(report)["coefficients"]))
    close(reader.path("x̂", 1, 9 + STEPS), reported(report))


@pytest.mark.parametrize(
    ("model", "y"),
    [
        (sg.AutoGreyForecaster(), walk(9)),
        (sg.AutoGreyForecaster(), -walk(7, 1, 0.3)),
        (sg.AutoGreyForecaster(), [3, -1, 2, 0, 1, 4]),
        (sg.GM11(), [2, 1, 2, 2, 3, 2, 45]),  # degenerate
    ],
)
def test_the_automatic_forecast(model, y):
    report = report_of(model, y)
    reader = Reader(texts(sections_of(report)["coefficients"]), n=len(y))
    close(reader.path("x̂", len(y) + 1, len(y) + STEPS), reported(report)[-STEPS:])


QUARTERS = dated(noisy(18, noise=0.06) * walk(18) / 100)


@pytest.mark.parametrize(
    "y", [QUARTERS, QUARTERS - 200, dated(QUARTERS.to_numpy()[::-1])]
)
def test_the_automatic_seasons(y):
    report = report_of(sg.AutoGreyForecaster(), y, fh=6)
    reader = Reader(texts(sections_of(report)["coefficients"]), n=18)
    for name, column in zip("FO", report.tables["seasons"].to_numpy().T, strict=True):
        reader.columns[name] = np.resize(column, 6), 0
    close(reader.path("ŷ", 19, 24), reported(report)[-6:])


@pytest.mark.parametrize("y", [QUARTERS, QUARTERS - 200])
@pytest.mark.parametrize("method", ["moving_average", "mean"])
def test_textbook_seasons(method, y):
    report = report_of(sg.SeasonalForecaster(sg.GM11(shift=0), method=method), y)
    seasons = sections_of(report)["seasons"]
    reader = Reader(texts(seasons))
    reader.columns |= {"y": (y.to_numpy(), 0), "x̂": (recomputed(report), 0)}
    for name, column in zip("FO", seasons.table.to_numpy().T, strict=True):
        reader.columns[name] = column[np.arange(-18, STEPS) % 4], 0
    close(reader.path("x", 1, 18), report.tables["sequences"]["x(k)"])
    close(reader.path("ŷ", 1, 18 + STEPS), reported(report))


def test_grouped_seasons():
    report = report_of(sg.SeasonalForecaster(method="grouped"), QUARTERS, fh=4)
    for first, label in enumerate(QUARTERS.index[:4]):
        close(recomputed(report, 1, f"{label}: "), reported(report)[first::4])
        table = report.tables[f"{label}: sequences"]
        assert table.index.equals(QUARTERS.index[first::4])


@pytest.mark.parametrize("y", [yearly(LOSS), yearly([3, -1, 2, 0, 1, 4, 3])])
@pytest.mark.parametrize("correction", ["vote", "weighted"])
def test_the_markov_correction(correction, y):
    base = sg.GM11(shift=0, nonnegative=False)
    report = report_of(sg.GreyMarkovForecaster(base, correction=correction), y)
    tables = report.tables
    states = tables.get("markov_states", tables.get("markov_states_additive"))
    midpoints = states["Midpoint (%)"]
    ahead = tables["markov_forecast"]["Correction (%)"]
    votes = tables["markov_votes"].loc["Total"]
    by_vote = (
        midpoints[votes.idxmax()] if correction == "vote" else votes @ midpoints / 3
    )
    assert ahead.iloc[0] == pytest.approx(by_vote)
    reader = Reader(texts(sections_of(report)["markov_forecast"]))
    shares = np.append(midpoints[tables["markov_sequence"]["State"]], ahead) / 100
    reader.columns |= {"B": (recomputed(report), 0), "m": (shares, 0)}
    close(reader.path("F", 1, len(y) + STEPS), reported(report))


@pytest.mark.parametrize("method", ["grey", "fourier"])
def test_the_residual_correction(method):
    report = report_of(sg.ResidualCorrectionForecaster(method=method), walk(11, 3))
    if method == "grey":
        lift = re.search(r"residual\s+plus\s+([\d.]+),", str(report))[1]
        corrections = recomputed(report, prefix="residuals: ") - float(lift)
    else:
        harmonics = sections_of(report)["harmonics"]
        reader = Reader(texts(harmonics))
        reader.columns = {
            k[0]: (own.to_numpy(), -1) for k, own in harmonics.table.items()
        }
        corrections = reader.path("e", 2, 11 + STEPS)
    close(recomputed(report) + np.append(0, corrections), reported(report))
    close(report.tables["residual_correction"]["Corrected"], reported(report))


@pytest.mark.parametrize("kind", ["weakening", "strengthening"])
@pytest.mark.parametrize("mean", ["arithmetic", "weighted", "geometric"])
def test_the_buffer_operators(mean, kind):
    y = SERIES["growth"]
    section = sections_of(report_of(sg.BufferOperator(kind, mean) * sg.GM11(), y))[
        "buffered"
    ]
    close(
        Reader(texts(section), {"y(k)": y}, n=9).path("x", 1, 9), section.table["Value"]
    )


def test_a_buffer_and_the_members_of_a_combination():
    y = SERIES["growth"]
    report = report_of(sg.BufferOperator() * sg.GM11(), y)
    assert_allclose(
        report.tables["sequences"]["x(k)"], report.tables["buffered"]["Value"]
    )
    close(recomputed(report), reported(report))
    report = report_of(sg.CombinationForecaster({"mine": sg.GM11(order=0.8)}), y)
    next_forecast = report.tables["members"].loc["mine", "Next forecast"]
    close(recomputed(report, 1, "mine: ")[-1], next_forecast)


@pytest.mark.parametrize(
    "model", [sg.GM11(), sg.GM11(shift=80), sg.DGM11(shift="ratio")]
)
def test_the_level_ratios(model):
    y = yearly([12, 30, 18, 45, 26, 60])
    section = sections_of(report_of(model, y))["level_ratios"]
    reader = Reader(texts(section), {"x(k)": y})
    close(reader.path("λ", 2, 6), section.table.iloc[:, -2])
    close(reader.path("ρ", 2, 6), section.table["Level-ratio deviation"])


def test_every_forecaster_is_recomputed_here():
    source = Path(__file__).read_text("utf-8")
    assert [
        c for c in FORECASTERS if c not in FAMILY and c.__name__ not in source
    ] == []
