"""Small real tables for examples and tests."""

from importlib.resources import files

import pandas as pd

__all__ = [
    "load_china_fires",
    "load_highway_deaths",
    "load_leeds_air",
    "load_traffic_deaths",
]


def _load(name: str, index: str | list[str]) -> pd.DataFrame:
    with files(__name__).joinpath(f"{name}.csv").open("rb") as file:
        return pd.read_csv(file, index_col=index)


def load_china_fires() -> pd.DataFrame:
    """Load China's national fire statistics, 2013 to 2020.

    The figures for 2013 and 2017 to 2020 are from the fire service's yearly releases.
    Those for 2014 to 2016 are reconstructed from the year-on-year changes in later
    releases. The 2016 loss reconstructs to 41.24; the table has 41.3, the rounding
    that gives the grey-Markov paper's forecast.

    Returns
    -------
    DataFrame
        By year: ``fires`` (in 10,000), ``deaths``, ``injuries`` and ``loss`` (in 100
        million yuan).

    Examples
    --------
    >>> from skgrey.datasets import load_china_fires
    >>> load_china_fires().loc[2019].to_dict()
    {'fires': 23.3, 'deaths': 1335.0, 'injuries': 837.0, 'loss': 36.12}
    """
    return _load("china_fires", "year")


def load_leeds_air() -> pd.DataFrame:
    """Load 30 winter readings of air pollution in the centre of Leeds, England.

    These are the first rows of the winter table, collected from 1994 to 1998, of
    Heffernan and Tawn (2004), "A conditional approach for multivariate extreme
    values", JRSS B 66, by way of the R package texmex. The table has no dates and
    its authors removed some outliers, so the days are only numbered.

    Returns
    -------
    DataFrame
        By day: the maxima of ``pm10`` (micrograms per cubic metre) and ``no2`` (parts
        per billion).

    Examples
    --------
    >>> from skgrey.datasets import load_leeds_air
    >>> load_leeds_air().shape
    (30, 2)
    """
    return _load("leeds_air", "day")


def load_highway_deaths() -> pd.Series:
    """Load US highway deaths per 100 million vehicle miles, 1987 to 2007.

    From the National Highway Traffic Safety Administration, by way of the R package
    Stat2Data.

    Returns
    -------
    Series

    Examples
    --------
    >>> from skgrey.datasets import load_highway_deaths
    >>> load_highway_deaths().tail(2).to_dict()
    {2006: 1.42, 2007: 1.36}
    """
    return _load("highway_deaths", "year")["death_rate"]


def load_traffic_deaths() -> pd.DataFrame:
    """Load traffic deaths and related factors for 48 US states, 1982 to 1988.

    From the US Department of Transportation, the Bureau of Economic Analysis and the
    Bureau of Labor Statistics, as compiled by Ruhm (1996) and Stock and Watson
    (2007), by way of the R package AER.

    Returns
    -------
    DataFrame
        By state and year: ``deaths``, ``population``, ``vehicle_miles`` (millions),
        ``income`` (per head, in 1987 dollars), ``unemployment`` (percent),
        ``spirits`` (consumption), ``beer_tax`` and ``young_drivers`` (share aged 15
        to 24).

    Examples
    --------
    >>> from skgrey.datasets import load_traffic_deaths
    >>> load_traffic_deaths().loc["al", "deaths"].tolist()[:3]
    [839, 930, 932]
    """
    return _load("traffic_deaths", ["state", "year"])
