"""China's fires in 2019, forecast from 2013 to 2018 by the grey-Markov method.

Run ``python examples/fires.py``, or add ``zh`` for Chinese. It writes fires.docx.

The paper forecasts 636 injuries and a loss of 31.63, as here. Its state table is lost,
and its 21.79 fires and 1,240 deaths are not reproduced.
"""

import sys

from skgrey import GM11, GreyMarkovForecaster, compare
from skgrey.datasets import load_china_fires

language = sys.argv[1] if len(sys.argv) > 1 else "en"
names = {
    "en": ["fires (10,000)", "deaths", "injuries", "loss (100 million yuan)"],
    "zh": ["火灾起数（万起）", "死亡人数", "受伤人数", "直接财产损失（亿元）"],
}[language]
fires = load_china_fires().loc[:2019].set_axis(names, axis=1)

report = compare(
    [GM11(), GreyMarkovForecaster()],
    fires,
    test_size=1,
    fh=None,
    series=names[-1],
    language=language,
)
print(report)
report.to_docx("fires.docx")
