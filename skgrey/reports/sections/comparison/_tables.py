"""The tables and figures of a comparison of forecasters."""

from collections.abc import Hashable
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from skgrey._typing import Array
from skgrey.kernels.grades import fit_measures, grades, percent_errors
from skgrey.reports._section import Section
from skgrey.reports.figures import Rivals, draw_errors, draw_rivals
from skgrey.reports.sections._naming import model_title
from skgrey.reports.sections._wording import Wording
from skgrey.reports.writers.cells import label_text
from skgrey.results import Comparison, Forecast

#: The printed scores. Only the first means anything over different series.
_MEASURES = "mape", "rmse", "mae"


class ComparisonTables:
    """Models bear their user's names, so no table here is translated whole."""

    def __init__(self, words: Wording, comparison: Comparison) -> None:
        self.words = words
        self.comparison = comparison
        self.is_single = len(comparison.names) == 1

    def model_name(self, name: Hashable) -> str:
        is_baseline = name in self.comparison.baselines
        return self.words.say(str(name)) if is_baseline else label_text(name)

    def series_name(self, series: int) -> str:
        name = self.comparison.names[series]
        return (
            self.words.say("value")
            if self.is_single and name == 0
            else self.words.series_name(name)
        )

    def models(self) -> Section:
        titles = {
            label_text(name): model_title(self.words, own.model, own.uneven)
            for name, own in self.comparison.entrants.items()
        }
        table = pd.Series(titles).to_frame(self.words.say("model_title"))
        return self._section("models", table.rename_axis(self.words.say("model")))

    def values(self, series: int) -> Section:
        """Tabulate one series time by time."""
        rivals = self._rivals(series)
        say = self.words.say
        columns: dict[tuple[Hashable, str], Array] = {("actual", ""): rivals.actual}
        for name, values in zip(
            self.comparison.predictions, rivals.predictions.values(), strict=True
        ):
            columns[name, "value"] = values
            columns[name, "error_percent"] = percent_errors(rivals.actual, values)
        stages = np.where(np.arange(len(rivals.times)) < rivals.n_fitted, "fit", "test")
        index = pd.MultiIndex.from_arrays(
            [stages, rivals.times], names=["stage", "time"]
        )
        data = pd.DataFrame(columns, index)

        shown = data.loc[
            :, [key for key in data if key[0] not in self.comparison.baselines]
        ]
        headings = [(say("actual"), "")] + [
            (label_text(name), say(f"compared_{kind}"))
            for name, kind in shown.columns[1:]
        ]
        labels = [[say(f"{stage}_stage") for stage in stages], rivals.times]
        names = [say("stage"), self.words.time_name(rivals.times)]
        table = pd.DataFrame(
            shown.to_numpy(),
            pd.MultiIndex.from_arrays(labels, names=names),
            pd.MultiIndex.from_tuples(headings),
        )
        return self._of_series(self._section("values", table, data), series)

    def figures(self, series: int, with_errors: bool) -> list[Section]:
        rivals = self._rivals(series)
        drawn = {self.model_name(name) for name in self.comparison.entrants}
        models = {k: own for k, own in rivals.predictions.items() if k in drawn}
        rivals = replace(rivals, predictions=models)
        found = [self.words.figure("comparison_figure", partial(draw_rivals, rivals))]
        if rivals.forecasts:
            found[0] = replace(
                found[0], title=self.words.say("comparison_figure_ahead")
            )
        if with_errors:
            found.append(
                self.words.figure("errors_figure", partial(draw_errors, rivals))
            )
        return [self._of_series(own, series) for own in found]

    def scores(self) -> Section:
        data = self.comparison.scores
        measures = _MEASURES if self.is_single else _MEASURES[:1]
        table = self._printed_scores(data, measures).rename(index=self.model_name)
        key = "scores_note" if self.is_single else "mean_scores_note"
        text = [self.words.say("fit_scores_note"), self._ratio_note(key)]
        section = self._section(
            "scores", table.rename_axis(self.words.say("model")), data
        )
        return replace(section, text=[self.words.paragraph(text)])

    def scores_by_series(self, shown: Array) -> Section:
        by_number = self.comparison.scores_by_series
        is_shown = np.isin(by_number.index.get_level_values("series"), shown)
        table = self._printed_scores(by_number[is_shown], _MEASURES)
        table = table.rename(index=self.series_name, level=0)
        table = table.rename(index=self.model_name, level=1)
        names = [self.words.say("series"), self.words.say("model")]
        data = by_number.set_axis(
            by_number.index.set_levels(self.comparison.names, level=0)
        )
        return self._section("scores_by_series", table.rename_axis(names), data)

    def grades(self, shown: Array) -> Section:
        say = self.words.say
        rows = {}
        for series in shown:
            rivals = self._rivals(series)
            for name in map(self.model_name, self.comparison.entrants):
                fitted = rivals.predictions[name][: rivals.n_fitted]
                actual = np.where(
                    np.isnan(fitted), np.nan, rivals.actual[: rivals.n_fitted]
                )
                error, c, p = fit_measures(actual, fitted)
                worst = np.fmax.reduce(grades(error, c, p))
                rows[self.series_name(series), name] = {
                    say("mean_error_percent"): 100 * float(error),
                    say("variance_ratio"): float(c),
                    say("small_error"): float(p),
                    say("grade"): self.words.grade(worst),
                    say("rating"): self.words.rating(worst),
                }
        table = pd.DataFrame(rows, dtype=object).T.infer_objects()
        table = table.rename_axis([say("series"), say("model")])
        section = self._section(
            "grades", table.droplevel(0) if self.is_single else table
        )
        return replace(
            section,
            text=[self.words.paragraph([say("conventions"), say("worst_grade")])],
        )

    def forecasts(self, shown: Array) -> Section:
        say = self.words.say
        forecasts = self._forecasts()
        first = next(iter(forecasts.values()))
        n_series, n_times = first.values.shape
        columns = {
            (name, key): values.ravel()
            for name, own in forecasts.items()
            for key, values in {
                "forecast": own.values,
                "lower": own.lower,
                "upper": own.upper,
            }.items()
        }
        numbers = np.arange(n_series).repeat(n_times)
        levels = self.comparison.names[numbers], first.times
        data = pd.DataFrame(
            columns, pd.MultiIndex.from_arrays(levels, names=["series", "time"])
        )

        is_shown = np.isin(numbers, shown)
        labels = [map(self.series_name, numbers[is_shown]), first.times[is_shown]]
        names = [say("series"), self.words.time_name(first.times)]
        table = pd.DataFrame(
            data.to_numpy()[is_shown],
            pd.MultiIndex.from_arrays([list(labels[0]), labels[1]], names=names),
            pd.MultiIndex.from_tuples(
                [(label_text(name), say(key)) for name, key in columns]
            ),
        )
        if self.is_single:
            table = table.droplevel(0)
            data = data.droplevel(0)
        section = self._section("forecasts", table, data)
        return replace(section, text=[say("refit_note", share=100 * first.coverage[0])])

    def _forecasts(self) -> dict[Hashable, Forecast]:
        entrants = self.comparison.entrants.items()
        return {name: own.forecast for name, own in entrants if own.forecast}

    def _rivals(self, series: int) -> Rivals:
        observations = self.comparison.observations
        own = slice(*np.searchsorted(observations.series, [series, series + 1]))
        predictions = self.comparison.predictions.items()
        forecasts = self._forecasts()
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

    def _printed_scores(
        self, data: pd.DataFrame, measures: tuple[str, ...]
    ) -> pd.DataFrame:
        say = self.words.say
        keys = {
            f"{stage}_{measure}": (say(f"{stage}_stage"), say(f"short_{measure}"))
            for stage in ("fit", "test")
            for measure in measures
        }
        keys["relative_mae"] = say("test_stage"), say("short_relative")
        return data[list(keys)].set_axis(
            pd.MultiIndex.from_tuples(keys.values()), axis=1
        )

    def _ratio_note(self, key: str) -> str:
        baseline = self.words.say(f"by_{self.comparison.baselines[-1]}")
        return self.words.say(key, baseline=baseline, n=self.comparison.n_scored)

    def _section(
        self, key: str, table: pd.DataFrame, data: pd.DataFrame | None = None
    ) -> Section:
        return Section(key, self.words.say(key), table, data=data)

    def _of_series(self, section: Section, series: int) -> Section:
        if self.is_single:
            return section
        key = label_text(self.comparison.names[series])
        return self.words.within(section, key, self.series_name(series))
