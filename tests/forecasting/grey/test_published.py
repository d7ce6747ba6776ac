"""Printed tables, with default settings apart from each table's own."""

import numpy as np
import pytest

from skgrey import GM11, NDGM11, NGBM11, NGM11, GreyVerhulst

# fmt: off
# Eur. J. Pure Appl. Math. 18(4), 2025, article 6875, Table 5.
PHILIPPINES = (
    [4266797, 4641825, 4426630, 5204832, 4611219, 4990934, 4767549, 5575902, 4907013,
     5203455, 5051396]
)
# Lianziya cliff displacement, Tables 1-2 of a paper on the fractional GSA-TSGM(1,1).
# The 1985 value, 10.3, is its printed fit minus its printed error.
LIANZIYA = (
    [0.2, 4.2, 5, 6.2, 9.8, 9.8, 12.6, 10.3, 15.9, 15.4]
)
# Mathematical Problems in Engineering, 2017, article 9728587, Table 1.
MPE2017 = (
    [5.08, 4.8, 4.67, 4.5, 7.12, 9.67, 12.8, 15.88, 19.49]
)
# Mathematical Problems in Engineering, 2021, article 5598709, Table 2. Its NGBM power
# is not printed; 0.287 matches the column. One misprinted value is left out.
OIL2 = (
    [12.4, 12.9, 14.4, 18.5, 19.2, 18.7, 16.6, 18.1, 18.1]
)

#: Model, data, tolerance, and the printed fits followed by the printed forecasts.
TABLES = [
    (GM11(), PHILIPPINES, 1.0,
     [np.nan, 4664919, 4723610, 4783039, 4843217, 4904151, 4965852, 5028329, 5091592,
      5155651, 5220516, 5286198, 5352705, 5420049, 5488241, 5557291]),
    (NGBM11(power=0.013), PHILIPPINES, 1.0,
     [np.nan, 4641810, 4721235, 4789839, 4853679, 4914964, 4974757, 5033651, 5092018,
      5150100, 5208070, 5266053, 5324144, 5382416, 5440929, 5499730]),
    (GM11(), LIANZIYA, 0.0001,
     [0.2, 5.2883, 6.1051, 7.0481, 8.1367, 9.3934, 10.8443, 12.5193, 14.453, 16.6853,
      19.2625, 22.2377, 25.6724, 29.6377, 34.2154, 39.5002]),
    (GM11(order=0.706), LIANZIYA, 0.003,
     [0.2, 4.1999, 5.8055, 7.1535, 8.454, 9.7788, 11.1657, 12.6402, 14.2229, 15.9324,
      17.7868, 19.8046, 22.0047, 24.4077, 27.0355, 29.9117]),
    (GM11(), MPE2017, 0.011,
     [5.08, 3.55, 4.52, 5.76, 7.34, 9.34, 11.9, 15.15, 19.3, 24.57, 31.29]),
    (NDGM11(), MPE2017, 0.011,
     [5.08, 3.65, 4.61, 5.84, 7.42, 9.45, 12.04, 15.37, 19.65, 25.13, 32.16]),
    (GM11(), OIL2, 0.0002,
     [12.4, 15.2246, 15.7179, 16.2272, 16.753, 17.2959, 17.8563, 18.4349, 19.0322,
      19.649, 20.2856, 20.943, 21.6216, 22.3222, 23.0455]),
    (GreyVerhulst(), OIL2, 0.0002,
     [12.4, 6.4967, 9.3351, 12.7894, 16.4237, 19.4232, 20.8529, 20.1871, 17.677,
      14.1695, 10.5746, 7.4784, 5.0897, 3.3742, 2.1982]),
    (NGM11(), OIL2, 0.0006,
     [12.4, 7.8722, 13.6896, 16.2658, 17.4067, 17.912, 18.1357, 18.2348, 18.2787,
      18.2981, 18.3067, 18.3105, 18.3122, 18.313, 18.3133]),
    (NGM11(response="recursion"), OIL2, 0.0002,
     [12.4, 12.7664, 15.9771, 17.3294, 17.8991, 18.139, 18.24, 18.2826, 18.3005,
      18.3081, 18.3113, 18.3126, 18.3132, 18.3134, 18.3135]),
    (NGBM11(power=0.287), OIL2, 0.0002,
     [12.4, 13.9921, 15.8268, 16.9431, 17.6239, 18.01, 18.1844, np.nan, 18.0992,
      17.9052, 17.6402, 17.3204, 16.9585, 16.5645, 16.1466]),
]
# fmt: on


@pytest.mark.parametrize(("model", "y", "tolerance", "printed"), TABLES)
def test_printed_table(model, y, tolerance, printed):
    path = model.fit(y).predict(np.arange(len(printed)) + 1 - len(y))
    assert np.nanmax(np.abs(path - printed)) <= tolerance
    assert np.isfinite(path).all()


def test_printed_coefficients():
    textbook = GM11().fit([2.874, 3.278, 3.337, 3.39, 3.679])  # Liu Sifeng's example
    assert textbook.coef_.tolist() == pytest.approx([-0.0372, 3.0653], abs=1e-4)
    assert GM11().fit(LIANZIYA).coef_.tolist() == pytest.approx(
        [-0.14363, 4.8889], abs=1e-4
    )
