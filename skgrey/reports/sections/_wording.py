"""Putting a section into a language."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from skgrey.reports._notes import note_text
from skgrey.reports._section import Section
from skgrey.reports.phrases import phrase
from skgrey.results import Forecast, Formula, HeldOut, Note

#: Indexes of these names hold phrase keys. All other labels are the user's own.
_OUR_LABELS = {"item", "measure", "method", "coefficient", "voter"}
LOWEST_GRADE = 4


@dataclass(frozen=True)
class Wording:
    language: str

    def say(self, key: str, **values: object) -> str:
        return phrase(key, self.language).format(**values)

    def note(self, note: Note) -> str:
        return note_text(note, self.language)

    def section(
        self,
        key: str,
        table: pd.DataFrame | None,
        text: Sequence[str] = (),
        equations: Sequence[str] = (),
    ) -> Section:
        translated = None if table is None else self._translated(table)
        return Section(
            key, self.say(key), translated, list(text), list(map(Formula, equations))
        )

    def grade(self, grade: float) -> int | str | None:
        if np.isnan(grade):
            return None
        return int(grade) if grade <= LOWEST_GRADE else self.say("below_grades")

    def about_forecast(self, forecast: Forecast) -> list[str]:
        share = self.say("interval_note", share=100 * forecast.coverage[0])
        return [share, *map(self.note, forecast.notes)]

    def about_held_out(self, held_out: HeldOut) -> list[str]:
        key = "held_out_known_drivers" if held_out.drivers_known else "held_out_note"
        text = [self.say(key, n=held_out.max_origins)]
        if held_out.seasonal.any():
            text.append(self.say("seasonal_baseline"))
        return text

    def _translated(self, table: pd.DataFrame) -> pd.DataFrame:
        def translate(label: object) -> object:
            return phrase(label, self.language)

        if table.index.name in _OUR_LABELS:
            table = table.rename(index=translate)
        names = [
            translate("time" if name is None else name) for name in table.index.names
        ]
        return table.rename(columns=translate).rename_axis(index=names, columns=None)


def forecast_frame(forecast: Forecast, index: pd.Index) -> pd.DataFrame:
    columns = {
        "forecast": forecast.values,
        "lower": forecast.lower,
        "upper": forecast.upper,
    }
    return pd.DataFrame(
        {name: values.ravel() for name, values in columns.items()}, index
    )
