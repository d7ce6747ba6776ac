"""Combination against its members: sMAPE from the last 12 points, 3 years ahead.

Run ``python benchmarks/combination.py world_bank.csv.xz``.
"""

import sys

import competitions as comp
import numpy as np
import pandas as pd
from common import publish
from windows import (
    AHEAD,
    KNOWN,
    as_panel,
    held_out_indicators,
    indicator_panels,
    read_statistics,
)

from skgrey import AutoGreyForecaster, CombinationForecaster, LinearCombinationRegressor

COMBINATIONS = {
    "Mean of the three": CombinationForecaster(
        regressor=LinearCombinationRegressor("equal")
    ),
    "Linear, on fitted values": CombinationForecaster(
        regressor=LinearCombinationRegressor(), train_on="fitted"
    ),
    "Linear, on forecasts": CombinationForecaster(
        regressor=LinearCombinationRegressor()
    ),
    "from_paper()": CombinationForecaster.from_paper(),
    "Default": CombinationForecaster(),
    'pooling="global"': CombinationForecaster(pooling="global"),
    "AutoGreyForecaster": AutoGreyForecaster(),
}


def compare(name, models):
    pairs = comp.load(name)
    panel, actual = (
        comp.as_panel([x[-12:] for x, _ in pairs]),
        np.array([future[:3] for _, future in pairs]),
    )
    members = CombinationForecaster().fit(panel).forecasters_
    fitted = {type(m).__name__: m for m in members.values()} | {
        k: m.fit(panel) for k, m in models.items()
    }
    forecasts = {"Naive": np.array([x[-1:] for x, _ in pairs])}
    forecasts |= {k: m.predict(3).to_numpy().reshape(-1, 3) for k, m in fitted.items()}
    return {k: comp.smape(actual, forecast).mean() for k, forecast in forecasts.items()}


def relative_error(model, panels):
    """Return the sMAPE on one indicator's panels, over the naive forecast's."""
    forecasts = [model.fit(as_panel(own[:, :KNOWN])).predict(AHEAD) for own in panels]
    history, actual = np.hsplit(np.vstack(panels), [KNOWN])
    errors = comp.smape(actual, np.vstack(forecasts).reshape(actual.shape))
    return errors.mean() / comp.smape(actual, history[:, -1:]).mean()


def compare_on_indicators(world_bank):
    rng = np.random.default_rng(0)
    names = sorted(held_out_indicators(world_bank))
    every = (list(indicator_panels(world_bank.loc[k].to_numpy(), rng)) for k in names)
    indicators = [panels for panels in every if panels]
    models = {name: COMBINATIONS[name] for name in ("Default", 'pooling="global"')}
    models["AutoGreyForecaster, pooled"] = AutoGreyForecaster(pooling="global")
    errors = pd.DataFrame(
        {k: [relative_error(m, own) for own in indicators] for k, m in models.items()}
    )
    means = {"Geometric mean": np.exp(np.log(errors).mean()), "Median": errors.median()}
    return pd.DataFrame(means).rename_axis(f"{len(indicators)} indicators")


if __name__ == "__main__":
    table = pd.DataFrame(
        {name: compare(name, COMBINATIONS) for name in ("M3", "M1", "Tourism")}
    )
    publish("combination", table.rename_axis("Method"), ".2f")
    publish(
        "combination_world_bank", compare_on_indicators(read_statistics(sys.argv[1]))
    )
