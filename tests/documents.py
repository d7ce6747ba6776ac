"""A report of made-up numbers, with everything that a writer must handle."""

from functools import partial

import numpy as np
import pandas as pd

from skgrey.reports import Section, Summary, phrase
from skgrey.reports.figures import Figure
from skgrey.results import Formula

YEARS = pd.RangeIndex(2011, 2017)
DEATHS = np.array([2113.0, 1815, 1899, 1591, 1390, 1407])
MODELS = "GM(1,1)", "DGM", "NGM", "Verhulst", "FGM", "Markov", "ARIMA", "Naive"
COMPONENT = "Z1 = " + " - ".join(f"0.{500 + i} S{i}" for i in range(1, 16))


def draw_line(name, canvas):
    canvas.ax.plot(YEARS, DEATHS)
    return canvas.finish("t", canvas.value_label(name))


def figure_section(name="y", size=(3.0, 2.0)):
    figure = Figure(partial(draw_line, name), "en", size)
    return Section("curve", f"Curve of {name}", figure=figure)


def by_model(n_models, language="en"):
    say = partial(phrase, language=language)
    columns = {(say("actual"), ""): DEATHS}
    for number, model in enumerate(MODELS[:n_models], 1):
        fit = DEATHS + number * np.linspace(-30.17, 40.31, 6)
        columns[model, say("fit")] = fit
        columns[model, say("error_percent")] = 100 * (fit / DEATHS - 1)
    return pd.DataFrame(columns, YEARS.rename(say("year")))


def report_of(*sections, language="en"):
    return Summary("Title", list(sections), language)


def full_report(language="en"):
    steps = pd.MultiIndex.from_product(
        [["one", "two"], [1, 2]], names=["Steps", "From"]
    )
    mixed = pd.DataFrame({"Value": [-0.25, "passed", 1234567.0, None]}, steps)
    equations = [Formula("dX/dt - 0.0372 X = 3.0654", "Whitened"), Formula(COMPONENT)]
    return report_of(
        Section("fits", "Fits", by_model(2, language), ["a is -0.5."], chapter="Data"),
        figure_section(),
        Section("mixed", "Mixed", mixed, equations=equations, chapter="Working"),
        Section("wide", "Wide", by_model(8, language), chapter="Working"),
        Section("verdict", "Verdict", text=["One.", "Two."], chapter="Working"),
        language=language,
    )
