"""The construction paper's workflow: three members and their combinations.

US highway deaths stand in for its lost series. Run ``python examples/construction.py``,
or add ``zh`` for Chinese. Figures go to ./figures.
"""

import sys
from pathlib import Path

import pandas as pd

from skgrey import CombinationForecaster, LinearCombinationRegressor, plotting
from skgrey.datasets import load_highway_deaths

language = sys.argv[1] if len(sys.argv) > 1 else "en"
rate = load_highway_deaths()
known, actual = rate.iloc[:12], rate.iloc[12:15]

paper = CombinationForecaster.from_paper().fit(known)
models = paper.forecasters_ | {
    "linear combination": CombinationForecaster(
        regressor=LinearCombinationRegressor(), train_on="fitted"
    ).fit(known),
    "BP, as in the paper": paper,
    "BP, default": CombinationForecaster().fit(known),
}
results = {name: (m.fitted_values_, m.predict(fh=3)) for name, m in models.items()}
results["naive"] = known.shift(), known.iloc[-1]
errors = {
    name: {
        "fit": (fit / known - 1).abs().mean(),
        "forecast": (forecast / actual - 1).abs().mean(),
    }
    for name, (fit, forecast) in results.items()
}
print("Mean relative error (%): fit to 1987-1998, and forecast of 1999-2001")
print((100 * pd.DataFrame(errors).T).round(2), end="\n\n")

model = CombinationForecaster().fit(rate)
print(model.summary(fh=3, language=language))

Path("figures").mkdir(exist_ok=True)
for name, display in {
    "forecast": plotting.plot_forecast(model, fh=3, language=language),
    "training": plotting.plot_convergence(paper, language=language),
}.items():
    display.figure_.savefig(f"figures/construction_{name}.png", dpi=150)
