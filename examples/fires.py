"""China's fires in 2019, forecast from 2013 to 2018 by the grey-Markov method.

Run ``python examples/fires.py``, or add ``zh`` for Chinese. Figures go to ./figures.
"""

import sys
from pathlib import Path

import pandas as pd

from skgrey import GM11, AutoGreyForecaster, GreyMarkovForecaster, backtest, plotting
from skgrey.datasets import load_china_fires

PAPER = pd.Series({"fires": 21.79, "deaths": 1240, "injuries": 636, "loss": 31.63})

language = sys.argv[1] if len(sys.argv) > 1 else "en"
fires = load_china_fires()
known = fires.loc[:2018]

loss = GreyMarkovForecaster().fit(known["loss"])
print(loss.summary(language=language))

models = {
    "GM(1,1)": GM11(),
    "Grey-Markov": GreyMarkovForecaster(),
    "AutoGrey": AutoGreyForecaster(),
}
table = pd.DataFrame(
    {name: m.fit(known).predict(fh=[1]).loc[2019] for name, m in models.items()}
)
print("\n2019: fires in 10,000, and the loss in 100 million yuan")
print(table.assign(Paper=PAPER, Actual=fires.loc[2019]).round(2))
print("The paper's state table is lost, and its fires and deaths are not reproduced.")

Path("figures").mkdir(exist_ok=True)
for name, display in {
    "forecast": plotting.plot_forecast(loss, fh=2, language=language),
    "states": plotting.plot_markov_states(loss, language=language),
    "transitions": plotting.plot_transitions(loss, language=language),
    "backtest": plotting.plot_backtest(backtest(models, fires), language=language),
}.items():
    display.figure_.savefig(f"figures/fires_{name}.png", dpi=150)
print("\nFigures are in", Path("figures").resolve())
