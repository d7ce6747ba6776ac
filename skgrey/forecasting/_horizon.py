"""Forecasting horizons as positions in each series."""

from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from sktime.forecasting.base import ForecastingHorizon

from skgrey._typing import Array
from skgrey.limits import MAX_CELLS, MAX_HORIZON, MAX_LENGTH
from skgrey.panel import Panel, parse_times


def read_horizon(fh: Any, panel: Panel) -> ForecastingHorizon:
    """Accept what sktime does, and also times written as text, dates or periods."""
    if isinstance(fh, str | pd.Period | pd.Timestamp):
        fh = [fh]
    if isinstance(fh, Integral):
        _check_steps(np.array([fh]), panel)
    elif hasattr(fh, "__len__") and not 0 < len(fh) <= MAX_HORIZON + MAX_LENGTH:
        raise ValueError(
            f"fh must hold at least one step and at most {MAX_HORIZON:,} ahead."
        )
    elif isinstance(fh, list | tuple | np.ndarray | pd.Index):
        fh = pd.Index(fh) if not isinstance(fh, pd.Index) else fh
        if fh.dtype.kind not in "iufm":
            fh = ForecastingHorizon(parse_times(fh, "fh"), is_relative=False)
    if not isinstance(fh, ForecastingHorizon):
        fh = ForecastingHorizon(fh)
    if fh.is_relative:
        if fh.to_pandas().dtype.kind not in "iu":
            raise TypeError("A relative fh must count whole steps, as in fh=[1, 2].")
        _check_steps(fh.to_numpy(), panel)
    return fh


def _check_steps(steps: Array, panel: Panel) -> None:
    nearest = steps.min()
    if 1000 <= nearest <= 3000:
        (last,) = labels = panel.table.axis.labels(panel.end[:1])
        if abs(nearest - getattr(last, "year", last)) <= 200:
            times = str([int(nearest)])
            if not isinstance(last, Integral):
                times = f"pd.{type(labels).__name__}(['{nearest}']"
                times += (
                    f", freq='{last.freqstr}')" if isinstance(last, pd.Period) else ")"
                )
            raise ValueError(
                f"fh counts steps after the last observation ({last}), so {nearest} is "
                "not read as a year. Use fh=[1] for the next step, or name the time "
                f"with ForecastingHorizon({times}, is_relative=False)."
            )
    if steps.max() > MAX_HORIZON:
        raise ValueError(
            f"fh reaches {steps.max():,} steps ahead; the limit is {MAX_HORIZON:,}."
        )


def horizon_ticks(fh: ForecastingHorizon, panel: Panel, ends: Array) -> Array:
    """Return ``(series, time)`` ticks; relative steps count from each series' end."""
    if len(fh) * len(panel) > MAX_CELLS:
        raise ValueError(
            f"{len(fh):,} steps for {len(panel):,} series exceed the limit of "
            f"{MAX_CELLS:,} values. Forecast the panel in parts."
        )
    if fh.is_relative:
        return ends[:, None] + fh.to_numpy() * panel.step[:, None]
    ticks = panel.table.axis.ticks(fh.to_pandas(), "fh")
    return np.broadcast_to(ticks, (len(panel), len(ticks)))


def positions_of(ticks: Array, panel: Panel, fh: ForecastingHorizon) -> Array:
    """Count ticks from each series' start, refusing those between its steps."""
    positions = ticks - panel.start[:, None]
    if (panel.step != 1).any() or not fh.is_relative:
        positions, between = np.divmod(positions, panel.step[:, None])
        between[~panel.usable] = 0
        if between.any():
            series, time = np.argwhere(between)[0]
            steps = panel.table.axis.text(panel.ticks(np.arange(3), series[None])[0])
            raise ValueError(
                f"{fh.to_pandas()[time]} in fh falls between the steps of "
                f"{panel.name(series)} ({steps}, ...). Ask for times on those steps."
            )
    if positions[:, 0].max() < 0:
        raise ValueError(
            f"fh asks for {fh.to_pandas()[0]}, which is before y starts or between its "
            "steps. Ask for a time in the sample or after it."
        )
    return positions
