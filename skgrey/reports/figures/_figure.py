"""A figure in a report, which is drawn only when a writer asks for it."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from io import BytesIO
from typing import Any

from skgrey._optional import require
from skgrey.exceptions import warn
from skgrey.reports.figures._canvas import SIZE, Canvas, Display
from skgrey.reports.figures._fonts import NO_FONT, chinese_fonts

#: What journals ask of a raster figure.
DPI = 300


@dataclass(frozen=True, eq=False)
class Figure:
    draw: Callable[[Canvas], Display]
    language: str
    #: In inches.
    size: tuple[float, float] = SIZE

    def build(self, language: str | None = None) -> Any:
        """Return a matplotlib figure, which pyplot neither shows nor keeps."""
        figure = require("matplotlib.figure").Figure(self.size, layout="constrained")
        self.draw(Canvas(figure.subplots(), language or self.language))
        return figure

    def image(self, extension: str) -> bytes:
        """Return a PNG or PDF file. English labels are better than empty boxes."""
        if self.language == "en" or chinese_fonts():
            return _saved(self.build(), extension)
        warn(f"{NO_FONT} Until then, figures are labelled in English.")
        return _saved(self.build("en"), extension)

    def svg(self) -> bytes:
        """Return an SVG file, whose text the reader's own fonts will draw."""
        with (
            require("matplotlib").rc_context({"svg.fonttype": "none"}),
            warnings.catch_warnings(),
        ):
            warnings.filterwarnings("ignore", "Glyph|Chinese labels")
            return _saved(self.build(), "svg")


def _saved(figure: Any, extension: str) -> bytes:
    buffer = BytesIO()
    figure.savefig(buffer, format=extension, dpi=DPI)
    return buffer.getvalue()
