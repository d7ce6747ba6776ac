"""The overview of a panel, with a row for each series."""

import numpy as np
import pandas as pd

from skgrey._typing import Array
from skgrey.kernels.grades import grades
from skgrey.reports._section import Section
from skgrey.reports.sections._wording import LOWEST_GRADE, Wording, forecast_frame
from skgrey.reports.writers.cells import label_text
from skgrey.results import Forecast, HeldOut, PanelResult


def panel_sections(
    words: Wording,
    model: str,
    panel: PanelResult,
    forecast: Forecast,
    held_out: HeldOut,
) -> list[Section]:
    n_series, n_times = forecast.values.shape
    own, naive = (
        np.bincount(held_out.series, np.abs(values - held_out.actual), n_series)
        for values in (held_out.forecast, held_out.baseline)
    )
    worst = pd.Series(np.fmax.reduce(grades(*panel.measures.T), axis=-1))
    grade_words = {grade: words.grade(grade) for grade in range(1, LOWEST_GRADE + 2)}
    columns = {
        "points": panel.n_observed,
        "fit_percent": 100 * panel.measures[:, 0],
        "grade": worst.map(grade_words).array,
        "against_naive": own / np.where(naive > 0, naive, np.nan),
        **_baseline_column(words, held_out, n_series),
        "time": forecast.times[::n_times],
        "forecast": forecast.values[:, 0],
        "lower": forecast.lower[:, 0, 0],
        "upper": forecast.upper[:, 0, 0],
    }
    text = [
        words.say("variant", model=model),
        *words.about_forecast(forecast),
        *words.about_held_out(held_out),
        words.say("conventions"),
    ]
    sections = [words.section("overview", pd.DataFrame(columns, panel.names), text)]
    if n_times > 1:
        levels = panel.names.repeat(n_times), forecast.times
        index = pd.MultiIndex.from_arrays(levels, names=["series", "time"])
        sections.append(
            words.section("forecast_table", forecast_frame(forecast, index))
        )
    return [*sections, _verdict(words, panel, held_out, n_wins=(own < naive).sum())]


def _baseline_column(
    words: Wording, held_out: HeldOut, n_series: int
) -> dict[str, Array]:
    """Name each series' baseline, if any of them is seasonal."""
    if not held_out.seasonal.any():
        return {}
    seasonal = np.bincount(held_out.series, held_out.seasonal, n_series) > 0
    names = np.where(seasonal, words.say("seasonal_naive"), words.say("naive"))
    return {"baseline": names}


def _verdict(
    words: Wording, panel: PanelResult, held_out: HeldOut, n_wins: int
) -> Section:
    text = [words.say("fit_is_not_skill")]
    n_tested = len(np.unique(held_out.series))
    if n_tested:
        key = "seasonal_panel_verdict" if held_out.seasonal.any() else "panel_verdict"
        text.append(words.say(key, wins=n_wins, n=n_tested))
    else:
        text.append(words.say("no_origins"))
    for own in panel.notes:
        who = words.say("panel_note", n=own.n_series, name=label_text(own.first))
        text.append(who + words.note(own.note))
    return words.section("verdict", None, [*text, words.say("panel_hint")])
