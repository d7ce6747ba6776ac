"""Three-day ranges of PM10, forecast four days ahead from those of NO2.

The comparison is the haze paper's, on data from Leeds; its Nanjing table is lost. Run
``python examples/haze.py``, or add ``zh`` for Chinese. It writes haze.docx.
"""

import sys

from sklearn.linear_model import LinearRegression
from sktime.forecasting.compose import YfromX

from skgrey import LagIntervalGM1N, compare, rolling_bounds
from skgrey.datasets import load_leeds_air

language = sys.argv[1] if len(sys.argv) > 1 else "en"
air = load_leeds_air().rename(columns=str.upper)
pm10 = rolling_bounds(air["PM10"]).dropna().iloc[:16]
no2 = rolling_bounds(air["NO2"]).dropna()

names = {
    "en": ["Lagged (paper)", "Unlagged (paper)", "Regression", "Lagged (default)"],
    "zh": ["时滞模型（原文）", "无时滞模型（原文）", "线性回归", "时滞模型（默认）"],
}[language]
models = [
    LagIntervalGM1N.from_paper(),
    LagIntervalGM1N.from_paper(lags=0),
    YfromX(LinearRegression()),
    LagIntervalGM1N(),
]
report = compare(
    dict(zip(names, models, strict=True)),
    pm10,
    no2,
    test_size=4,
    fh=None,
    language=language,
)
print(report)
report.to_docx("haze.docx")
