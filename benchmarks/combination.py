"""Combination against its members: sMAPE from the last 12 points, 3 years ahead.

Run ``python benchmarks/combination.py``. Defaults were chosen on M3 alone.
"""

import competitions as comp
import numpy as np
import pandas as pd
from common import publish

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


if __name__ == "__main__":
    table = pd.DataFrame(
        {name: compare(name, COMBINATIONS) for name in ("M3", "M1", "Tourism")}
    )
    publish("combination", table.rename_axis("Method"), ".2f")
