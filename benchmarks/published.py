"""Check a file of worked examples against the package.

Run ``python benchmarks/published.py CASES.json``. Each case has a ``model``, its
``params``, an ``input``, the ``expected`` results and their ``tolerance``.
"""

import json
import sys
from pathlib import Path

import numpy as np

import skgrey

FORECASTERS = {
    "gm11": skgrey.GM11(),
    "fgm11": skgrey.GM11(),
    "dgm11": skgrey.DGM11(),
    "ndgm11": skgrey.NDGM11(),
    "ngm11kc": skgrey.NGM11(),
    "tdgm11": skgrey.NGM11(response="recursion"),
    "ngbm11": skgrey.NGBM11(),
    "verhulst": skgrey.GreyVerhulst(),
    "gm21": skgrey.GM21(),
    "dgm21": skgrey.DGM21(),
    "gm1n": skgrey.GM1N(response="approximate"),
}


def results(model, params, x, drivers=None, other=None, others=None):
    if model == "gra_deng":
        return {
            "grades": skgrey.grey_relational_grade(np.transpose(others), x, **params)
        }
    if model == "gra_absolute":
        degree = skgrey.grey_relational_grade(other, x, method="absolute")
        return {"degree": degree, "s0": np.trapezoid(np.subtract(x, x[0]))}
    horizon = params.pop("h", 0)
    fit = (
        FORECASTERS[model]
        .clone()
        .set_params(**params)
        .fit(x, drivers and np.transpose(drivers))
    )
    found = {
        "fitted": fit.fitted_values_,
        "abs_coef": fit.coef_.abs(),
        "forecast": horizon and fit.predict(horizon),
    }
    return (
        found | fit.coef_.to_dict() | vars(skgrey.accuracy_grade(x, fit.fitted_values_))
    )


if __name__ == "__main__":
    cases, wrong = json.loads(Path(sys.argv[1]).read_bytes()), []
    for case in cases:
        found = results(case["model"], case["params"], **case["input"])
        for key, expected in case["expected"].items():
            printed = np.array(expected, float)
            close = np.abs(np.asarray(found[key]) - printed) <= case["tolerance"][key]
            if not (close | np.isnan(printed)).all():
                wrong.append(f"{case['id']}: {key} is {found[key]}, not {expected}")
    sys.exit("\n".join(wrong) or print(f"All {len(cases)} cases match."))
