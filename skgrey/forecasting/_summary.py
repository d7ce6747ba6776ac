"""The content of a forecaster's report."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from skgrey._typing import Array
from skgrey.bounds import Pairs
from skgrey.diagnostics import ratio_test
from skgrey.forecasting._method import Method
from skgrey.forecasting._result import Result
from skgrey.forecasting._rolling import Folds
from skgrey.kernels.grades import fit_measures, grades, mean_relative_error
from skgrey.kernels.intervals import central_levels
from skgrey.panel import Table
from skgrey.reports import Section, Summary, label_text, phrase

MAX_ORIGINS = 8
#: Indexes of these names hold phrase keys. All other labels are the user's own.
_OUR_LABELS = {"item", "measure", "method", "coefficient", "voter"}
_TEXTBOOK_SETTINGS = {"order": 1, "discount": 1, "background": 0.5, "shift": 0}


@dataclass(frozen=True, eq=False)
class Reporter:
    """Builds the report of a result; ``ticks`` and ``positions`` are the horizon."""

    method: Method
    result: Result
    ticks: Array
    positions: Array
    drivers: Table | None
    coverage: float
    language: str

    @np.errstate(all="ignore")
    def summary(self, series: Any) -> Summary:
        panel, model = self.result.panel, type(self.method).__name__
        if series is not None:
            chosen = panel.find(series)
        elif panel.n_ids == 1 and len(Pairs.of(panel.table).names) == 1:
            chosen = np.arange(len(panel))  # one series, or the two bounds of one
        else:
            title = self.say("panel_report", model=model, n=len(panel))
            return Summary(title, self.overview(), self.language)
        reports = {label_text(panel.key(k)): self.working(k) for k in chosen}
        name = "y" if list(reports) == ["0"] and len(panel) == 1 else ", ".join(reports)
        return Summary(
            self.say("report", model=model, name=name),
            self.merge(reports),
            self.language,
        )

    def say(self, key: str, **values: Any) -> str:
        return phrase(key, self.language).format(**values)

    def section(
        self, key: str, table: pd.DataFrame | None, *text: str, equations: Any = ()
    ) -> Section:
        if table is not None:
            if table.index.name in _OUR_LABELS:
                table = table.rename(index=lambda label: phrase(label, self.language))
            names = [
                phrase("time" if name is None else name, self.language)
                for name in table.index.names
            ]
            table = table.rename(
                columns=lambda c: phrase(c, self.language)
            ).rename_axis(index=names, columns=None)
        return Section(
            key, self.say(key), table, list(filter(None, text)), list(equations)
        )

    def forecasts(self, result: Result, series: Any) -> Array:
        """Return ``(series, time, [forecast, lower, upper])``."""
        levels = np.append(0.5, central_levels(self.coverage))
        return result.predict(self.positions, self.drivers, levels, quiet=True)[series]

    def held_out(self, series: int | None) -> tuple[Array, Array, Array]:
        """Return each fold's series, outcome, and own and naive forecasts."""
        step = np.ones(1, int)
        folds = Folds.rolling(
            self.result.panel, self.method._min_train(), step, MAX_ORIGINS
        )
        if series is not None and not self.method._is_pooled():
            own = folds.series == series
            folds = Folds(
                folds.panel, folds.series[own], folds.first[own], folds.stop[own]
            )
        actual = folds.actual(step)[:, 0]
        forecasts = np.hstack(
            [folds.forecast(self.method, step), folds.actual(step - 1)]
        ).T
        kept = np.isfinite(actual + forecasts[0]) & (
            series is None or folds.series == series
        )
        return folds.series[kept], actual[kept], forecasts[:, kept]

    def working(self, series: int) -> list[Section]:
        model, row = self.result.locate(series)
        n, skip = model.batch.length, model.warmup()[row]
        labels, actual, fitted = (
            model.batch.labels(row, 0, n),
            model.batch.values[row],
            model.fitted()[row],
        )
        test = ratio_test(actual, labels)
        facts: dict[str, Any] = {
            "points": n,
            "first": labels.astype(str)[0],
            "last": labels.astype(str)[-1],
            "ratio_bounds": f"[{test.lower:.4f}, {test.upper:.4f}]",
            "ratio_test": self.say("passed" if test.passed else "failed"),
        }
        if test.shift:
            facts["needed_shift"] = test.shift
        settings = {key: value[row, 0] for key, value in model.settings().items()}
        facts |= {
            k: settings[k]
            for k, usual in _TEXTBOOK_SETTINGS.items()
            if settings.get(k, usual) != usual
        }
        notes = [
            self.result.describe(key, series, self.language)
            for key, marked in self.result.notes().items()
            if marked[series]
        ]

        coef = {
            key: value[row, 0]
            for key, value in model.coefficients().items()
            if not np.isnan(value[row, 0])
        }
        equations = model.equations(row)
        is_grey = any(" z(k)" in line or "X(k" in line for line in equations)
        fit = {
            "actual": actual,
            "level_ratio": np.r_[
                np.nan, np.where(np.isfinite(test.ratios), test.ratios, np.nan)
            ],
            "fit": fitted,
            "residual": actual - fitted,
            "error_percent": 100
            * np.abs(fitted - actual)
            / np.where(actual, np.abs(actual), np.nan),
        }
        forecast = self.forecasts(replace(self.result, models=[model]), series)
        times = self.result.panel.table.axis.labels(self.ticks[series]).rename(
            labels.name
        )
        working = model.working(row)
        held_out, verdict = self.skill(series)
        verdict.insert(0, self.say("fit_is_not_skill"))
        if "markov_votes" in working:
            verdict.insert(1, self.say("known_states"))
        if is_grey and not test.passed:
            verdict.append(self.say("ratio_failed"))
        if self.positions[series].max() + 1 - n > n / 2:
            verdict.append(self.say("far_horizon"))

        sections = [
            self.section("sample", _listing(facts, "item"), *notes),
            self.section(
                "coefficients",
                _listing(coef, "coefficient"),
                self.say("symbols") if is_grey else "",
                equations=equations,
            ),
            *(
                self.section(
                    key, table, self.say("members_note") if key == "members" else ""
                )
                for key, table in working.items()
            ),
            self.section("fit_table", pd.DataFrame(fit, labels)[skip:]),
            self.section(
                "grades",
                self.grades(actual[skip:], fitted[skip:]),
                self.say("conventions"),
            ),
            self.section(
                "forecast_table",
                pd.DataFrame(forecast, times, ["forecast", "lower", "upper"]),
                *self.forecast_notes(forecast),
            ),
            *held_out,
            self.section("verdict", None, *verdict),
        ]
        return [s for s in sections if s.table is not None or s.text or s.equations]

    def forecast_notes(self, forecasts: Array) -> list[str]:
        blank = self.drivers is not None and np.isnan(forecasts).any()
        return [
            self.say("interval_note", share=100 * self.coverage),
            self.say("no_forecast") if blank else "",
        ]

    def grades(self, actual: Array, fitted: Array) -> pd.DataFrame:
        error, c, p = fit_measures(actual, fitted)
        rows = [
            [self.say("undefined")] * 2
            if np.isnan(grade)
            else [round(float(value), 4), self.grade(grade)]
            for value, grade in zip(
                (100 * error, c, p), grades(error, c, p), strict=True
            )
        ]
        index = pd.Index(
            ["mean_error_percent", "variance_ratio", "small_error"], name="measure"
        )
        return pd.DataFrame(rows, index, ["value", "grade"])

    def grade(self, grade: float) -> int | str | None:
        return (
            None
            if np.isnan(grade)
            else int(grade)
            if grade < 5
            else self.say("below_grades")
        )

    def skill(self, series: int) -> tuple[list[Section], list[str]]:
        _, actual, forecasts = self.held_out(series)
        if not len(actual):
            return [], [self.say("no_origins")]
        mae = np.abs(forecasts - actual).mean(axis=1)
        table = pd.DataFrame(
            {
                "origins": len(actual),
                "mae": mae,
                "mean_error_percent": 100 * mean_relative_error(actual, forecasts),
            },
            pd.Index(["this_model", "naive"], name="method"),
        )
        verdict = [
            self.say("beats_naive", ratio=mae[0] / mae[1])
            if mae[0] < mae[1]
            else self.say("loses_to_naive")
        ]
        if len(actual) < MAX_ORIGINS:
            verdict.append(self.say("few_origins", n=len(actual)))
        return [
            self.section("held_out", table, self.say("held_out_note", n=MAX_ORIGINS))
        ], verdict

    def merge(self, reports: dict[str, list[Section]]) -> list[Section]:
        """Join the reports of several series, saying once whatever they share."""
        by_key: dict[str, dict[str, Section]] = {}
        for name, sections in reports.items():
            for section in sections:
                by_key.setdefault(section.key, {})[name] = section
        merged = []
        for parts in by_key.values():
            first, *others = parts.values()
            table = first.table
            if table is not None and not all(
                table.equals(part.table) for part in others
            ):
                table = pd.concat(
                    {name: part.table for name, part in parts.items()},
                    names=[self.say("series")],
                )
            text = [
                line
                if all(line in other.text for other in parts.values())
                else f"{name}: {line}"
                for name, part in parts.items()
                for line in part.text
            ]
            equations = [line for part in parts.values() for line in part.equations]
            merged.append(
                replace(
                    first,
                    table=table,
                    text=[*dict.fromkeys(text)],
                    equations=[*dict.fromkeys(equations)],
                )
            )
        return merged

    def overview(self) -> list[Section]:
        panel = self.result.panel
        measures = self.result.stack(_fit_measures).T
        series, actual, forecasts = self.held_out(None)
        own, naive = (
            np.bincount(series, np.abs(f - actual), len(panel)) for f in forecasts
        )
        forecast = self.forecasts(self.result, slice(None))
        names = pd.Index(
            panel.keys().to_flat_index(), name="series", tupleize_cols=False
        )
        worst = pd.Series(np.fmax.reduce(grades(*measures), axis=-1))
        table = pd.DataFrame(
            {
                "points": panel.n_observed,
                "fit_percent": 100 * measures[0],
                "grade": worst.map({g: self.grade(g) for g in range(1, 6)}).array,
                "against_naive": own / np.where(naive > 0, naive, np.nan),
                "time": panel.table.axis.labels(self.ticks[:, 0]),
            }
            | dict(zip(("forecast", "lower", "upper"), forecast[:, 0].T, strict=True)),
            names,
        )
        verdict = [self.say("fit_is_not_skill")]
        verdict.append(
            self.say("panel_verdict", wins=(own < naive).sum(), n=len(set(series)))
            if len(series)
            else self.say("no_origins")
        )
        for key, marked in self.result.notes().items():
            first = int(marked.argmax())
            who = self.say(
                "panel_note", n=marked.sum(), name=label_text(panel.key(first))
            )
            verdict.append(who + self.result.describe(key, first, self.language))
        sections = [
            self.section(
                "overview",
                table,
                *self.forecast_notes(forecast),
                self.say("held_out_note", n=MAX_ORIGINS),
                self.say("conventions"),
            )
        ]
        if self.ticks.shape[1] > 1:
            times = panel.table.axis.labels(self.ticks.ravel())
            index = pd.MultiIndex.from_arrays(
                [names.repeat(self.ticks.shape[1]), times], names=["series", "time"]
            )
            sections.append(
                self.section(
                    "forecast_table",
                    pd.DataFrame(
                        forecast.reshape(-1, 3), index, ["forecast", "lower", "upper"]
                    ),
                )
            )
        return [
            *sections,
            self.section("verdict", None, *verdict, self.say("panel_hint")),
        ]


def _listing(values: dict[str, Any], name: str) -> pd.DataFrame | None:
    return (
        pd.DataFrame({"value": pd.Series(values, dtype=object)}).rename_axis(name)
        if values
        else None
    )


def _fit_measures(model: Any) -> Array:
    """Return ``(row, [error, C, P])``, leaving out each row's lag history."""
    actual, fitted, skips = model.batch.values, model.fitted(), model.warmup()
    measures = np.empty((len(actual), 3))
    for skip in np.unique(skips):
        rows = skips == skip
        measures[rows] = np.stack(
            fit_measures(actual[rows, skip:], fitted[rows, skip:]), axis=-1
        )
    return measures
