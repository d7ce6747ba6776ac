"""Windows of real statistics: a short history, and the three values that followed.

The tables have a row per indicator and place, and a column per year.
"""

import numpy as np
import pandas as pd
from numpy.lib.stride_tricks import sliding_window_view

AHEAD = 3
#: The years, and the most and the fewest places, of a panel of official statistics.
KNOWN = 12
PLACES = 30
FEWEST_PLACES = 10
#: World Bank targets and their drivers. No default was chosen on these.
HELD_OUT_DRIVERS = {
    "en.atm.co2e.pc": ["eg.use.pcap.kg.oe"],
    "eg.use.elec.kh.pc": ["ny.gdp.pcap.pp.cd"],
    "eg.use.pcap.kg.oe": ["ny.gdp.pcap.pp.cd", "nv.ind.totl.zs"],
    "ag.prd.crop.xd": ["ag.yld.crel.kg", "ag.lnd.crel.ha"],
    "is.air.dprt": ["ny.gdp.mktp.cd", "sp.pop.totl"],
    "ne.imp.gnfs.zs": ["ne.exp.gnfs.zs"],
}
#: Those on which the defaults were chosen.
TUNING_DRIVERS = {
    "en.atm.meth.kt.ce": ["ag.prd.lvsk.xd"],
    "ag.prd.food.xd": ["ag.prd.lvsk.xd", "sp.rur.totl"],
    "ny.gnp.pcap.cd": ["ny.gdp.pcap.cd"],
    "sl.uem.1524.ma.zs": ["sl.uem.totl.zs"],
    "gc.xpn.totl.gd.zs": ["gc.rev.xgrt.gd.zs"],
    "fr.inr.lend": ["fr.inr.dpst"],
    "is.shp.good.tu": ["ny.gnp.atls.cd", "sp.urb.totl"],
    "ip.tmk.resd": ["ny.gnp.pcap.pp.cd"],
    "fs.ast.prvt.gd.zs": ["fm.lbl.bmny.gd.zs"],
    "ne.gdi.totl.zs": ["ny.gns.ictr.zs", "nv.agr.totl.zs"],
    "sp.dyn.imrt.in": ["ny.gnp.pcap.cd", "sp.urb.totl.in.zs"],
    "fi.res.totl.cd": ["ny.gnp.atls.cd"],
}


def read_statistics(path):
    return pd.read_csv(path, index_col=[0, 1])


def as_panel(values):
    """Label ``(window, time)`` or ``(window, column, time)`` values from time 0."""
    cells = values.reshape(len(values), -1, values.shape[-1])
    index = pd.MultiIndex.from_product([range(len(cells)), range(cells.shape[-1])])
    return pd.DataFrame(cells.swapaxes(1, 2).reshape(len(index), -1), index)


def random_windows(table, length, count, rng):
    """Draw unbroken ``(window, time)`` windows from the rows of an array."""
    if table.shape[1] < length + AHEAD:
        return np.empty((0, length + AHEAD))
    windows = sliding_window_view(table, length + AHEAD, axis=1)
    rows, starts = np.nonzero(np.isfinite(windows).all(axis=-1))
    chosen = rng.permutation(len(rows))[:count]
    return windows[rows[chosen], starts[chosen]]


def driver_windows(table, target, drivers, length):
    """Return ``(window, variable, time)``: positive, and ending every fourth year."""
    places = table.loc[target].index
    cells = np.stack(
        [table.loc[name].reindex(places) for name in (target, *drivers)], 1
    )
    windows = sliding_window_view(cells, length + AHEAD, axis=-1)[:, :, ::-4]
    windows = windows.swapaxes(1, 2).reshape(-1, *cells.shape[1:2], length + AHEAD)
    return windows[(windows > 0).all(axis=(1, 2))]


def is_absurd(history, actual, forecast):
    """Mark misses of over ten times the history's range and the naive miss."""
    naive_miss = np.abs(actual - history[:, -1:])
    yardstick = np.maximum(np.ptp(history, axis=1, keepdims=True), naive_miss)
    rounding = 1e-9 * np.abs(history).max(axis=1, keepdims=True)
    return (np.abs(forecast - actual) > 10 * yardstick + rounding).any(axis=1)


def held_out_indicators(world_bank):
    """Name the World Bank indicators on which nothing is trained or chosen."""
    every_third = sorted(world_bank.index.unique(0))[2::3]
    drivers = [name for names in HELD_OUT_DRIVERS.values() for name in names]
    return {*every_third, *HELD_OUT_DRIVERS, *drivers}


def indicator_panels(values, rng):
    """Yield the ``(place, time)`` windows of one indicator at four origins.

    The origins are spread over its years. Each has up to 30 places with 12 known
    years, not flat over the last 6, and the three years that followed.
    """
    windows = sliding_window_view(values, KNOWN + AHEAD, axis=1)
    moving = np.ptp(windows[..., KNOWN - 6 : KNOWN], axis=-1) > 0
    usable = np.isfinite(windows).all(axis=-1) & moving
    origins = np.flatnonzero(usable.sum(axis=0) >= FEWEST_PLACES)
    if not len(origins):
        return
    spread = np.linspace(0, len(origins) - 1, 4).round().astype(int)
    for origin in np.unique(origins[spread]):
        places = rng.permutation(np.flatnonzero(usable[:, origin]))[:PLACES]
        yield windows[places, origin]
