"""Errors against outcomes that the user supplies."""

from dataclasses import replace

import numpy as np

from skgrey.forecasting.base._panel_fit import PanelFit
from skgrey.panel import Table


def residuals(panel_fit: PanelFit, actual: Table, X: Table | None) -> Table:
    """Subtract the fits or forecasts from each cell of a table."""
    own = panel_fit.table
    owners = own.numbers_of(actual)[actual.owners]
    one_each = len(own.columns) == len(actual.columns) == 1
    columns = np.zeros(1, int) if one_each else own.columns.get_indexer(actual.columns)
    if min(owners.min(), columns.min()) < 0:
        raise ValueError("y has ids or columns that were not seen in fit. Drop them.")

    # Series have different times, so the unused slots ask for each one's start.
    series = columns[:, None] * len(own.counts) + owners
    slots = np.arange(len(owners)) - np.searchsorted(actual.owners, actual.owners)
    ticks = panel_fit.panel.stretches.start[:, None].repeat(actual.counts.max(), axis=1)
    wanted = ~np.isnan(actual.values)
    ticks[series, slots] = np.where(wanted, actual.ticks, ticks[series, slots])
    predicted = panel_fit.predict(ticks, X)[series, slots, 0]
    return replace(actual, values=actual.values - predicted)
