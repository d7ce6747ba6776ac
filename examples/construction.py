"""The construction paper's comparison: three members and their combinations.

US highway deaths stand in for its lost series. Run ``python examples/construction.py``,
or add ``zh`` for Chinese. It writes construction.docx.
"""

import sys

from skgrey import (
    GM11,
    BrownForecaster,
    CombinationForecaster,
    ExponentialCurveForecaster,
    LinearCombinationRegressor,
    compare,
)
from skgrey.datasets import load_highway_deaths

language = sys.argv[1] if len(sys.argv) > 1 else "en"
quantity = {"en": "deaths per 100 million miles", "zh": "每亿英里死亡人数"}[language]
rate = load_highway_deaths().loc[:2001].rename(quantity)

names = {
    "en": ["Curve", "Smoothing", "GM(1,1)", "Linear", "BP (paper)", "BP (default)"],
    "zh": ["指数曲线", "指数平滑", "GM(1,1)", "线性组合", "BP（原文）", "BP（默认）"],
}[language]
models = [
    ExponentialCurveForecaster(),
    BrownForecaster(0.48),
    GM11(),
    CombinationForecaster(regressor=LinearCombinationRegressor(), train_on="fitted"),
    CombinationForecaster.from_paper(),
    CombinationForecaster(),
]
report = compare(
    dict(zip(names, models, strict=True)), rate, test_size=3, fh=3, language=language
)
print(report)
report.to_docx("construction.docx")
