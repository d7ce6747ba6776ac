"""What all figures share: axes, fonts, time labels and safe text."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from skgrey._checks import check
from skgrey._optional import require
from skgrey._typing import Array
from skgrey.reports.figures._fonts import set_chinese_font
from skgrey.reports.phrases import phrase
from skgrey.reports.writers.cells import label_text

#: In inches. Two such figures and a table share an A4 page.
SIZE = 5.9, 3.2
#: By the unit of the ticks, from years to seconds. Digits suit any language.
_DATE_FORMATS = ["%Y", "%Y-%m", "%m-%d", "%H:%M", "%H:%M", "%S.%f"]
_DATE_OFFSETS = ["", "", "%Y", "%Y-%m-%d", "%Y-%m-%d", "%Y-%m-%d %H:%M"]
_MARKERS = "s^Dvx+P*"
_DASHES = "--", "-.", ":", (0, (6, 1.5)), (0, (3, 1, 1, 1, 1, 1))
_GREYS = "0", "0.45", "0.25"
_LETTERS_PER_INCH = 15
_LEGEND = {
    "loc": "lower left",
    "bbox_to_anchor": (0, 1),
    "frameon": False,
    "fontsize": "small",
    "columnspacing": 1,
    "borderpad": 0,
}


def rival_style(number: int) -> dict[str, Any]:
    """Return a line style that tells a model from its rivals in black and white."""
    return {
        "marker": _MARKERS[number % len(_MARKERS)],
        "linestyle": _DASHES[number % len(_DASHES)],
        "color": _GREYS[number % len(_GREYS)],
        "markerfacecolor": "white",
        "markersize": 4.5,
        "linewidth": 0.9,
    }


def _legend_columns(labels: list[str], inches: float) -> int:
    """Return the most columns that fit, as a wider legend would squeeze the axes."""
    # A Chinese character is as wide as two letters, and a line's sample as seven.
    widths = [7 + len(label) + sum(c >= "\u2e80" for c in label) for label in labels]
    for n_columns in range(min(len(labels), 5), 1, -1):
        columns = np.array_split(widths, n_columns)
        if sum(map(max, columns)) <= _LETTERS_PER_INCH * (inches - 0.7):
            return n_columns
    return 1


@dataclass(eq=False)
class Display:
    """A drawn figure.

    Attributes
    ----------
    figure_ : matplotlib Figure
    ax_ : matplotlib Axes
    artists_ : dict
        The lines, bands and bars, by name.

    Examples
    --------
    >>> from skgrey import GM11
    >>> from skgrey.plotting import plot_forecast
    >>> display = plot_forecast(GM11().fit([10, 12, 14, 16, 18, 20]))
    >>> display.artists_["forecast"].set_color("black")
    """

    figure_: Any
    ax_: Any
    artists_: dict[str, Any]


class Canvas:
    """Axes on which a figure is being drawn, in one language."""

    def __init__(self, ax: Any, language: str) -> None:
        check("language", language, "en", "zh")
        if ax is None:
            pyplot = require("matplotlib.pyplot")
            _, ax = pyplot.subplots(figsize=(6.4, 4), layout="constrained")
        self.ax = ax
        self.language = language
        self.artists: dict[str, Any] = {}

    def say(self, key: Hashable) -> str:
        return label_text(phrase(key, self.language))

    def time_label(self, times: pd.Index) -> str:
        return self.say("time" if times.name is None else times.name)

    def value_label(self, name: Hashable) -> str:
        return self.say("value") if name == 0 else label_text(name)

    def times(self, labels: pd.Index) -> Array | pd.DatetimeIndex:
        """Return plottable times, and make the x axis label them as what they are."""
        if isinstance(labels, pd.PeriodIndex):
            labels = labels.to_timestamp()
        if isinstance(labels, pd.DatetimeIndex):
            yearly = labels.year.is_unique and labels.month.nunique() == 1
            if not yearly:
                self._date_ticks()
                return labels
            labels = labels.year
        self.whole_ticks()
        return labels.to_numpy()

    def whole_ticks(self) -> None:
        ticker = require("matplotlib.ticker")
        locator = ticker.MaxNLocator(
            "auto", integer=True, steps=[1, 2, 5, 10], min_n_ticks=1
        )
        self.ax.xaxis.set_major_locator(locator)
        self.ax.xaxis.set_major_formatter(ticker.StrMethodFormatter("{x:.0f}"))

    def finish(
        self,
        xlabel: str,
        ylabel: str,
        legend: dict[str, Any] | None = None,
        names: Iterable[Any] = (),
    ) -> Display:
        """Label the axes; ``names`` are further texts that hold the user's words."""
        ax = self.ax
        ax.set(xlabel=xlabel, ylabel=ylabel)
        if isinstance(
            ax.yaxis.get_major_formatter(), require("matplotlib.ticker").ScalarFormatter
        ):
            # A common factor would be written where the legend is.
            ax.ticklabel_format(axis="y", scilimits=(-7, 13), useOffset=False)
        ax.spines[["top", "right"]].set_visible(False)
        texts = [ax.xaxis.label, ax.yaxis.label, *ax.texts, *names]
        if legend:
            n_columns = _legend_columns(list(legend), ax.figure.get_figwidth())
            box = ax.legend(legend.values(), legend, ncols=n_columns, **_LEGEND)
            texts += box.get_texts()
        for text in texts:
            text.set_parse_math(False)  # "$" in a name is money
        set_chinese_font(texts)
        return Display(ax.figure, ax, self.artists)

    def _date_ticks(self) -> None:
        dates = require("matplotlib.dates")
        locator = dates.AutoDateLocator(minticks=3)
        self.ax.xaxis.set_major_locator(locator)
        formatter = dates.ConciseDateFormatter(locator)
        if self.language != "en":
            formatter.formats = _DATE_FORMATS
            formatter.zero_formats = [*_DATE_FORMATS[:3], *_DATE_FORMATS[2:5]]
            formatter.offset_formats = _DATE_OFFSETS
        self.ax.xaxis.set_major_formatter(formatter)
