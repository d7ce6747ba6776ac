"""A comparison of forecasters, under the names that a report prints."""

from collections.abc import Hashable
from functools import cached_property

import numpy as np
import pandas as pd

from skgrey.reports._section import Section
from skgrey.reports.figures import Rivals
from skgrey.reports.sections._naming import model_title
from skgrey.reports.sections._wording import Wording
from skgrey.reports.writers.cells import label_text
from skgrey.results import Comparison, Forecast


class View:
    """Models bear their user's names, so no table here is translated whole."""

    def __init__(self, words: Wording, comparison: Comparison) -> None:
        self.words = words
        self.comparison = comparison
        self.is_single = len(comparison.names) == 1

    def model_name(self, name: Hashable) -> str:
        is_baseline = name in self.comparison.baselines
        return self.words.say(str(name)) if is_baseline else label_text(name)

    @cached_property
    def series_names(self) -> pd.Index:
        names = self.comparison.names.tolist()
        if names == [0]:
            return pd.Index([self.words.say("value")])
        return pd.Index(map(self.words.series_name, names))

    def series_name(self, series: int) -> str:
        return self.series_names[series]

    def models(self) -> Section:
        titles = {
            label_text(name): model_title(self.words, own.model, own.uneven)
            for name, own in self.comparison.entrants.items()
        }
        table = pd.Series(titles).to_frame(self.words.say("model_title"))
        return self.section("models", table.rename_axis(self.words.say("model")))

    def forecasts_by_model(self) -> dict[Hashable, Forecast]:
        entrants = self.comparison.entrants.items()
        return {name: own.forecast for name, own in entrants if own.forecast}

    def rivals(self, series: int) -> Rivals:
        observations = self.comparison.observations
        own = slice(*np.searchsorted(observations.series, [series, series + 1]))
        predictions = self.comparison.predictions.items()
        forecasts = self.forecasts_by_model()
        future = observations.times[:0]
        for forecast in list(forecasts.values())[:1]:
            n_times = forecast.values.shape[1]
            future = forecast.times[series * n_times : (series + 1) * n_times]
        return Rivals(
            name=self.series_name(series),
            times=observations.times[own],
            actual=observations.actual[own],
            n_fitted=int((~observations.held_out[own]).sum()),
            predictions={
                self.model_name(name): values[own] for name, values in predictions
            },
            future=future,
            forecasts={
                self.model_name(k): own.values[series] for k, own in forecasts.items()
            },
        )

    def section(
        self, key: str, table: pd.DataFrame, data: pd.DataFrame | None = None
    ) -> Section:
        return Section(key, self.words.say(key), table, data=data)
