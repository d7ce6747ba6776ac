"""What all figures share: axes, fonts, time labels and safe text."""

from typing import Any, Self

import numpy as np
import pandas as pd

from skgrey._checks import check
from skgrey._optional import require
from skgrey.exceptions import warn
from skgrey.forecasting._base import BasePanelForecaster
from skgrey.reports import label_text, phrase

_CHINESE_FONTS = (
    "Noto Sans CJK SC",
    "Source Han Sans SC",
    "Microsoft YaHei",
    "SimHei",
    "PingFang SC",
    "Heiti SC",
    "WenQuanYi Micro Hei",
    "WenQuanYi Zen Hei",
    "Arial Unicode MS",
    "Noto Sans CJK JP",
)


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

    def __init__(self, ax: Any, language: str) -> None:
        check("language", language, "en", "zh")
        if ax is None:
            _, ax = require("matplotlib.pyplot").subplots(
                figsize=(6.4, 4), layout="constrained"
            )
        self.ax_, self.figure_, self.language = ax, ax.figure, language
        self.artists_: dict[str, Any] = {}

    def _say(self, key: Any) -> str:
        return label_text(phrase(key, self.language))

    def _times(self, labels: pd.Index) -> Any:
        """Return plottable times, and make the x axis label them as what they are."""
        if isinstance(labels, pd.PeriodIndex):
            labels = (
                labels.year
                if isinstance(labels.freq, pd.offsets.YearEnd)
                else labels.to_timestamp()
            )
        if isinstance(labels, pd.DatetimeIndex):
            if labels.year.is_unique and labels.month.nunique() == 1:
                labels = labels.year
            else:
                dates = require("matplotlib.dates")
                self.ax_.xaxis.set_major_locator(
                    locator := dates.AutoDateLocator(minticks=3)
                )
                self.ax_.xaxis.set_major_formatter(dates.ConciseDateFormatter(locator))
                return labels
        self._whole_ticks()
        return labels.to_numpy()

    def _whole_ticks(self) -> None:
        ticker = require("matplotlib.ticker")
        self.ax_.xaxis.set_major_locator(
            ticker.MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10], min_n_ticks=1)
        )
        self.ax_.xaxis.set_major_formatter(ticker.StrMethodFormatter("{x:.0f}"))

    def _finish(
        self,
        xlabel: str,
        ylabel: str,
        legend: dict[str, Any] | None = None,
        names: Any = (),
    ) -> Self:
        """Label the axes; ``names`` are further texts that hold the user's words."""
        ax = self.ax_
        ax.set(xlabel=xlabel, ylabel=ylabel)
        ax.spines[["top", "right"]].set_visible(False)
        texts = [ax.xaxis.label, ax.yaxis.label, *ax.texts, *names]
        if legend:
            options = {
                "loc": "lower left",
                "bbox_to_anchor": (0, 1),
                "ncols": min(len(legend), 5),
                "frameon": False,
                "fontsize": "small",
                "columnspacing": 1,
                "borderpad": 0,
            }
            texts += ax.legend(legend.values(), legend, **options).get_texts()
        for text in texts:
            text.set_parse_math(False)  # "$" in a name is money
        chinese = [
            text for text in texts if any(c >= "\u2e80" for c in text.get_text())
        ]
        if chinese:
            installed = require("matplotlib.font_manager").get_font_names()
            fonts = [font for font in _CHINESE_FONTS if font in installed][:1]
            if not fonts:
                warn(
                    "Chinese labels need a font such as "
                    "Noto Sans CJK SC or SimHei. Install one."
                )
            for text in chinese:
                text.set_fontfamily([*text.get_fontfamily(), *fonts])
        return self


def choose(forecaster: Any, series: Any, count: int = 1) -> Any:
    """Return the numbers of the series to draw."""
    if not isinstance(forecaster, BasePanelForecaster):
        raise TypeError(f"Expected a fitted skgrey forecaster; got {forecaster!r}.")
    panel = forecaster._fitted.panel
    chosen = np.arange(len(panel)) if series is None else panel.find(series)
    if len(chosen) > count:
        raise ValueError(
            f"There are {len(chosen):,} series. Choose "
            f"one, as in series={panel.key(chosen[0])!r}."
        )
    return chosen
