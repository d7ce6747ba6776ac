"""How each of the compared regressors was set, and what it found in training."""

from functools import partial

import pandas as pd

from skgrey.reports._section import Section
from skgrey.reports.figures import Figure, draw_convergence
from skgrey.reports.sections._wording import Wording
from skgrey.reports.sections.regression._cut import cut_section, numbered
from skgrey.reports.writers.cells import label_text
from skgrey.results import FittedRegressor

_CURVE_SIZE = 4.8, 3.0


def setting_sections(words: Wording, models: list[FittedRegressor]) -> list[Section]:
    steps = [
        (model.name, step.name, parameter, value)
        for model in models
        for step in model.steps
        for parameter, value in step.parameters.items() or [("", "")]
    ]
    chosen = [(own.name, *pair) for own in models for pair in own.chosen.items()]
    shares = [
        (model.name, name, share)
        for model in models
        if model.importances is not None
        for name, share in model.importances.items()
    ]
    return [
        *_listing(words, "settings", steps, ["step", "parameter", "value"]),
        *_listing(words, "searches", chosen, ["parameter", "value"]),
        *_networks(words, models),
        *_listing(words, "importances", shares, ["input", "importance"]),
        *_curves(words, models),
    ]


def _listing(
    words: Wording, key: str, rows: list[tuple], headings: list[str]
) -> list[Section]:
    """Return a table with some rows for each model, unless there are none."""
    if not rows:
        return []
    data = pd.DataFrame(rows, columns=["model", *headings])
    table = data.rename(columns=lambda heading: words.say(f"regressor_{heading}"))
    table = table.set_index(list(table.columns[:-1]))
    data = data.set_index(list(data.columns[:-1]))
    title = words.say(f"regressor_{key}")
    text = [words.say(f"regressor_{key}_note")]
    return [cut_section(words, key, title, table, text, data)]


def _networks(words: Wording, models: list[FittedRegressor]) -> list[Section]:
    networks = {model.name: model.network for model in models if model.network}
    if not networks:
        return []
    # The longest list of settings holds all others, in their order.
    settings = max((list(own) for own in networks.values()), key=len)
    cells = [[own.get(key) for own in networks.values()] for key in settings]
    data = pd.DataFrame(cells, settings, list(networks), dtype=object)
    table = data.copy()
    text = [words.say("elm_penalty_note")]
    if "swarm_fitness" in settings:
        fitness = data.loc["swarm_fitness"]
        table.loc["swarm_fitness"] = [key and words.say(key) for key in fitness]
    if "swarm_relevance_speed" in settings:
        text.append(words.say("swarm_relevance_note"))
    table = table.rename(index=words.say).rename_axis(words.say("regressor_parameter"))
    return [Section("networks", words.say("elm_settings"), table, text, data=data)]


def _curves(words: Wording, models: list[FittedRegressor]) -> list[Section]:
    sections: list[Section] = []
    for model in models:
        if model.convergence is None or not len(model.convergence.curve):
            continue
        key = numbered("convergence", len(sections) + 1)
        title = words.say("regressor_convergence", name=label_text(model.name))
        draw = partial(draw_convergence, model.convergence)
        figure = Figure(draw, words.language, _CURVE_SIZE)
        sections.append(Section(key, title, figure=figure))
    return sections
