"""Accuracy and coverage on official statistics that nothing was trained on.

Run ``python benchmarks/official.py FOLDER``. The folder holds ``kolada_test.csv.xz``
and ``world_bank.csv.xz``. The peers take some minutes, once.
"""

import sys
from pathlib import Path

import competitions as comp
import numpy as np
import pandas as pd
from accuracy import OURS, PEERS, forecaster, predicted, run_peers
from common import publish
from windows import (
    AHEAD,
    KNOWN,
    as_panel,
    held_out_indicators,
    indicator_panels,
    read_statistics,
)

from skgrey import AutoGreyForecaster

LENGTHS = 6, 8, 12
ALONE = "AutoGreyForecaster"
POOLED = 'AutoGreyForecaster(pooling="global")'
#: The peers are slow, so they are given every fourth window.
PEER_STRIDE = 4


class Windows:
    """The windows of all indicators; each panel has one indicator and one origin."""

    def __init__(self, table):
        rng = np.random.default_rng(0)
        named = [
            (name, panel)
            for name in sorted(table.index.unique(0))
            for panel in indicator_panels(table.loc[name].to_numpy(), rng)
        ]
        self.panels = [panel for _, panel in named]
        self.indicators = np.array([name for name, panel in named for _ in panel])
        self.history, self.actual = np.hsplit(np.vstack(self.panels), [KNOWN])

    def ours(self, name, length):
        if name != POOLED:
            y = as_panel(self.history[:, -length:])
            return predicted(forecaster(name).fit(y), AHEAD)
        model = AutoGreyForecaster(pooling="global")
        panels = (as_panel(own[:, KNOWN - length : KNOWN]) for own in self.panels)
        return np.vstack([predicted(model.fit(y), AHEAD) for y in panels])

    def measures(self, values, chosen=slice(None)):
        """Return the score and the coverages of forecasts of the chosen windows."""
        point, *bounds = np.moveaxis(values, -1, 0)
        history = self.history[chosen]
        actual = self.actual[chosen]
        scale = np.abs(np.diff(history)).mean(axis=1, keepdims=True)

        def errors(forecast):
            both = comp.smape(actual, forecast), comp.mase(actual, forecast, scale)
            by_indicator = pd.DataFrame(np.transpose(both), self.indicators[chosen])
            return by_indicator.groupby(level=0).mean()

        if np.isnan(point).any():  # a method that refuses any window gets no figure
            return dict.fromkeys(["Score", "95%", "80%"], np.nan)
        naive = errors(history[:, -1:])
        # An indicator that never moved leaves nothing to divide by.
        scores = (errors(point) / naive)[naive[0] > 0].mean(axis=1)
        found = {"Score": np.exp(np.log(scores).mean())}
        for key, (lower, upper) in ("95%", bounds[:2]), ("80%", bounds[2:]):
            found[key] = 100 * ((lower <= actual) & (actual <= upper)).mean()
        return found


def publish_measures(name, found):
    """Publish measures that are keyed by method and length."""
    table = pd.DataFrame(found).T.unstack(sort=False)
    table = table[[(key, n) for key in ("Score", "95%", "80%") for n in LENGTHS]]
    table.columns = [f"{key} at {length}" for key, length in table.columns]
    publish(name, table.rename_axis("Method"), ("", *[".3f"] * 3, *[".1f"] * 6))


def report(name, table, methods):
    windows = Windows(table)
    print(f"\n{len(set(windows.indicators))} indicators, {len(windows.actual)} windows")
    ours = {(m, n): windows.ours(m, n) for m in methods for n in LENGTHS}
    publish_measures(name, {key: windows.measures(own) for key, own in ours.items()})
    return windows, ours


def report_peers(windows, ours):
    chosen = slice(None, None, PEER_STRIDE)
    found = {(m, n): ours[m, n][chosen] for m in (POOLED, ALONE) for n in LENGTHS}
    for peer in PEERS:
        jobs = [(peer, windows.history[chosen, -n:], AHEAD) for n in LENGTHS]
        for length, (values, _) in zip(LENGTHS, run_peers(jobs), strict=True):
            found[peer, length] = np.array(values)
    measures = {key: windows.measures(own, chosen) for key, own in found.items()}
    publish_measures("official_peers", measures)


def main(folder):
    kolada = read_statistics(folder / "kolada_test.csv.xz")
    report_peers(*report("official_kolada", kolada, [POOLED, *OURS]))
    world_bank = read_statistics(folder / "world_bank.csv.xz")
    held_out = world_bank.index.isin(held_out_indicators(world_bank), level=0)
    report("official_world_bank", world_bank[held_out], [POOLED, ALONE, "GM11"])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
