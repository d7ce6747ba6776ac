"""Putting a section into a language."""

import re
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from skgrey.reports._notes import note_text
from skgrey.reports._section import Section
from skgrey.reports.figures import SIZE, Canvas, Display, Figure
from skgrey.reports.phrases import fill, phrase
from skgrey.reports.writers.cells import label_text
from skgrey.results import Forecast, Formula, HeldOut, Note

#: Indexes of these names hold phrase keys. All other labels are the user's own.
_OUR_LABELS = {"item", "measure", "method", "coefficient", "voter"}
_BOUND = re.compile(r"(?:^|_|, )(lower|upper)$")
LOWEST_GRADE = 4


@dataclass(frozen=True)
class Wording:
    language: str

    def say(self, key: str, **values: object) -> str:
        return fill(phrase(key, self.language), values)

    def note(self, note: Note) -> str:
        return note_text(note, self.language)

    def section(
        self,
        key: str,
        table: pd.DataFrame | None,
        text: Sequence[str] = (),
        equations: Sequence[Formula] = (),
    ) -> Section:
        translated = None if table is None else self._translated(table)
        introduced = [own._replace(label=self.say(own.label)) for own in equations]
        return Section(
            key, self.say(key), translated, list(filter(None, text)), introduced
        )

    def figure(
        self,
        key: str,
        draw: Callable[[Canvas], Display],
        size: tuple[float, float] = SIZE,
    ) -> Section:
        return Section(key, self.say(key), figure=Figure(draw, self.language, size))

    def within(self, section: Section, key: str, label: str) -> Section:
        """Put a section under the name of the series or model that it belongs to."""
        title = self.say("titled", label=label, title=section.title)
        return replace(section, key=f"{key}: {section.key}", title=title)

    def paragraph(self, sentences: Iterable[str]) -> str:
        return self.say("sentence_gap").join(sentences)

    def listed(self, names: Iterable[Hashable]) -> str:
        return self.say("list_comma").join(map(label_text, names))

    def span(self, times: pd.Index) -> str:
        """Name the first and the last of some times."""
        first, last = times[[0, -1]].astype(str)
        are_years = (
            times.dtype.kind == "i" and times.min() >= 1000 and times.max() <= 3000
        )
        key = "years" if are_years else "times"
        return self.say(
            f"one_of_{key}" if first == last else f"span_of_{key}",
            first=first,
            last=last,
        )

    def time_name(self, times: pd.Index) -> Hashable:
        return phrase("time" if times.name is None else times.name, self.language)

    def series_name(self, label: Hashable) -> str:
        """Return a series' label, with the English word for a bound translated."""
        text = label_text(label)
        bound = _BOUND.search(text)
        if bound is None or self.language == "en":
            return text
        return f"{text[: bound.start()]} {self.say(bound[1])}".strip()

    def rating(self, grade: float) -> str | None:
        """Return the word for a grade."""
        return (
            None
            if np.isnan(grade)
            else self.say(f"grade_{min(grade, LOWEST_GRADE):.0f}")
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
