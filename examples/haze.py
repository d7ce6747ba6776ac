"""Three-day ranges of PM10, forecast four days ahead from those of NO2.

The comparison is the haze paper's, on data from Leeds; its Nanjing table is lost. Run
``python examples/haze.py``, or add ``zh`` for Chinese. Figures go to ./figures.
"""

import sys
from pathlib import Path

import pandas as pd
from sklearn.linear_model import LinearRegression

from skgrey import LagIntervalGM1N, plotting, rolling_bounds
from skgrey.datasets import load_leeds_air

language = sys.argv[1] if len(sys.argv) > 1 else "en"
air = load_leeds_air()
pm10, no2 = rolling_bounds(air["pm10"]).dropna(), rolling_bounds(air["no2"]).dropna()
known, actual = pm10.iloc[:12], pm10.iloc[12:16]
past, future = no2.loc[known.index], no2.loc[actual.index]

models = {
    "Default": LagIntervalGM1N(),
    "Paper, lagged": LagIntervalGM1N.from_paper(),
    "Paper, unlagged": LagIntervalGM1N.from_paper(lags=0),
}
forecasts = {
    name: m.fit(known, past).predict(fh=4, X=future) for name, m in models.items()
}
forecasts["Linear regression"] = pd.DataFrame(
    {
        bound: LinearRegression()
        .fit(past[[driver]], known[bound])
        .predict(future[[driver]])
        for bound, driver in zip(pm10, no2, strict=True)
    },
    actual.index,
)
forecasts["Last interval repeated"] = known.iloc[-1]

model = models["Default"]
print(model.summary(fh=4, X=future, language=language))
print("\nMean relative error on the four held-out days (%). One window proves little.")
print(
    pd.DataFrame(
        {k: 100 * (f / actual - 1).abs().mean() for k, f in forecasts.items()}
    ).T.round(1)
)

Path("figures").mkdir(exist_ok=True)
for name, display in {
    "bounds": plotting.plot_bounds(model, fh=4, X=future, language=language),
    "lags": plotting.plot_lag_scores(model, language=language),
}.items():
    display.figure_.savefig(f"figures/haze_{name}.png", dpi=150)
